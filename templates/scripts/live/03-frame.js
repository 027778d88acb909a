// Axes and margins. Python lays out the first frame; these are for axes that a student changes.
{
  const { fixed, rounded, tenTo } = sitegen.numbers;
  const PADDING = 0.05;
  const TICK_GAP = 9;

  /** The first of 1, 2, 5, 10, 20 and so on that is at least `least`. */
  function roundStep(least) {
    const power = Math.floor(Math.log10(least));
    return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least);
  }

  /** An axis with a little to spare around the finite values. */
  function axisOver(values, title, { symmetric = false, fromZero = false } = {}) {
    const finite = values.filter(Number.isFinite);
    let [low, high] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
    if (symmetric) [low, high] = [Math.min(low, -high), Math.max(high, -low)];
    if (fromZero) return ticked(0, high * (1 + PADDING) || 1, title);
    const size = Math.max(Math.abs(low), Math.abs(high));
    const spare = high - low > size * 1e-12 ? (high - low) * PADDING : size / 10 || 1;
    return ticked(low - spare, high + spare, title);
  }

  function ticked(low, high, title) {
    const size = Math.max(Math.abs(low), Math.abs(high));
    const power = size >= 1e6 || size < 1e-3 ? 3 * Math.floor(Math.log10(size) / 3) : 0;
    const step = roundStep((high - low) / (size > (high - low) * 1e3 ? 3 : 6.5));
    const decimals = -Math.floor(Math.log10(step) + 1e-9);
    const first = Math.ceil(low / step);
    const length = Math.floor(high / step) - first + 1;
    const ticks = Array.from({ length }, (_, k) => rounded((first + k) * step, decimals));
    // Four digits are grouped only beside five, since they may be years.
    const isLong = ticks.some((tick) => Math.abs(tick) / 10 ** power >= 1e4);
    const places = Math.max(0, decimals + power);
    const label = (tick) => (tick ? fixed(tick / 10 ** power, places, isLong) : "0");
    const remark = power ? `, in units of ${tenTo(power)}` : "";
    return { low, high, ticks, labels: ticks.map(label), title: title + remark };
  }

  /** An axis for values that move. It changes seldom, and goes back to `first` when it can. */
  function following(first, current, values, shape) {
    const reach = Math.max(0, ...values.filter(Number.isFinite).map(Math.abs));
    if (reach <= first.high) return first;
    if (reach <= current.high && reach > current.high / 3) return current;
    return axisOver([1.4 * reach], first.name, shape);
  }

  class Frame {
    constructor(layout) {
      Object.assign(this, layout);
    }

    across(x) {
      return ((x - this.x.low) / (this.x.high - this.x.low)) * this.width;
    }

    down(y) {
      return ((this.y.high - y) / (this.y.high - this.y.low)) * this.height;
    }

    xAt(across) {
      return this.x.low + (across / this.width) * (this.x.high - this.x.low);
    }

    yAt(down) {
      return this.y.high - (down / this.height) * (this.y.high - this.y.low);
    }

    get ends() {
      return [this.x.low, this.x.high];
    }

    get outerWidth() {
      return this.left + this.width + this.right;
    }

    get outerHeight() {
      return this.top + this.height + this.bottom;
    }

    /** The same outer box around other axes. */
    withAxes(x, y) {
      if (x === this.x && y === this.y) return this;
      const room = (text) => 0.54 * this.text * text.length;
      const left = Math.max(
        this.left,
        ...y.labels.map((label) => Math.ceil(room(label)) + TICK_GAP),
      );
      const lastLabel = x === this.x ? 0 : Math.ceil(room(x.labels.at(-1) ?? "") / 2);
      const right = Math.max(this.right, lastLabel);
      const width = this.outerWidth - left - right;
      const most = Math.floor(width / (0.47 * this.text));
      const cut = (text) =>
        text.length > most ? `${text.slice(0, most - 21)}…${text.slice(-20)}` : text;
      const [first, last] = [this.titles[0], this.titles.find((line) => line.align === "center")];
      const titles = [
        { ...first, text: cut(y.title), x: 1 - left },
        { ...last, text: cut(x.title), x: width / 2 },
      ];
      return new Frame({ ...this, x, y, left, right, width, titles });
    }
  }

  Object.assign(sitegen.live, { Frame, axisOver, following });
}
