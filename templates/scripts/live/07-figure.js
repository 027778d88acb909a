// One live figure: its controls, numbers and words. What is particular to a kind is in its own
// script, which adds a function to sitegen.live.kinds. See docs/live-figures.md.
{
  const { Canvas, Frame, Plot, Pointing, add, kinds } = sitegen.live;
  // Speech and long tables wait for a drag to pause.
  const PAUSE = 400;

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  class Figure {
    point = -1;
    chart = 0;
    #canvases;
    #drawing = null;
    #stale = false;
    #changed = false;
    #speech;
    #listing;

    constructor(root) {
      const source = root.querySelector(":scope > script").textContent;
      const { spec, frames, looks, messages, reveal, data } = JSON.parse(source);
      Object.assign(this, { root, spec, looks, messages, reveal, data });
      this.frames = frames.map((frame) => new Frame(frame));
      this.stages = this.all(".live-charts > .chart");
      this.pointings = this.stages.map((stage, chart) => new Pointing(this, stage, chart));
      this.description = this.one(".chart-values > p").textContent;
      this.kind = kinds[root.dataset.kind](this);
      this.#update();
      root.addEventListener("input", ({ target }) => this.#input(target));
      root.addEventListener("keydown", (event) => this.#step(event));
      root.addEventListener("click", (event) => this.#click(event));
      this.one(".chart-values").addEventListener("toggle", () => this.#changed && this.#list());
    }

    one(selector) {
      return this.root.querySelector(selector);
    }

    all(selector) {
      return [...this.root.querySelectorAll(selector)];
    }

    control(name) {
      return this.one(`[data-control="${name}"]:is(:not([type="radio"]), :checked)`);
    }

    /** What a control is set to, or undefined if this figure does not offer it. */
    value(name) {
      const control = this.control(name);
      if (control?.type === "checkbox") return control.checked;
      return /range|number/.test(control?.type) ? control.valueAsNumber : control?.value;
    }

    plot(frame = this.frames[0]) {
      return new Plot(frame, this.looks);
    }

    /** One of the kind's messages, with its {blanks} filled in. */
    say(name, blanks = {}) {
      return this.messages[name].replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]);
    }

    choose(point, chart = this.chart, { aloud = false } = {}) {
      Object.assign(this, { point, chart });
      const facts = point < 0 ? undefined : this.kind.facts?.(point);
      this.pointings.forEach((pointing, k) => pointing.mark(point, k === chart && facts));
      if (aloud) this.#speak(this.#pointAloud(), 0);
    }

    /** Follow a change that the student has made. */
    change() {
      if (!this.#changed) this.#keepForPrint();
      this.#changed = true;
      const { shown = {}, status = "", description, gauge } = this.#update();
      for (const element of this.all("[data-show]")) {
        const text = shown[element.dataset.show];
        if (text === undefined) continue;
        setText(element, text);
        if (element.dataset.for) this.control(element.dataset.for).ariaValueText = text;
      }
      for (const key of this.all("[data-look]")) {
        key.classList.toggle(
          "live-off",
          !this.plots.some((plot) => plot.used.has(key.dataset.look)),
        );
      }
      this.one("[data-gauge]")?.setAttribute("width", `${100 * gauge}%`);
      setText(this.one("[data-status]"), status);
      this.#describe(description ?? `As first drawn: ${this.description}`);
      clearTimeout(this.#listing);
      this.#listing = setTimeout(() => this.#list(), PAUSE / 4);
      this.choose(this.point);
      this.#speak(`${this.#pointAloud()} ${status} ${this.#numbersAloud()}`, PAUSE);
      this.draw();
    }

    /** Resolves when the charts show the latest state. */
    draw() {
      this.#stale = true;
      this.#drawing ??= this.#drawUntilFresh().finally(() => (this.#drawing = null));
      return this.#drawing;
    }

    async #drawUntilFresh() {
      if (this.spec) {
        try {
          await sitegen.loadVega();
        } catch {
          setText(this.one("[data-status]"), this.say("unloaded"));
          return;
        }
        this.#canvases ??= this.plots.map((_, k) => new Canvas(this.stages[k], this.spec));
        while (this.#stale) {
          this.#stale = false;
          await Promise.all(this.plots.map((plot, k) => this.#canvases[k].draw(plot)));
        }
      }
      this.root.dataset.alive = "";
    }

    /** Whether the still has been replaced by a student's own data. */
    get #isOwn() {
      return this.root.classList.contains("live-own");
    }

    #update() {
      const view = this.kind.update();
      this.plots = view.plots;
      return view;
    }

    #input(control) {
      if (control.dataset.control === undefined) return;
      this.kind.input?.(control.dataset.control, control);
      this.change();
    }

    /** A box with a `step` of its own would call every value between two steps invalid. */
    #step(event) {
      const [box, way] = [event.target, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
      if (!way || !box.dataset.step) return;
      event.preventDefault();
      const next = (box.valueAsNumber || 0) + way * box.dataset.step;
      box.value = Number(next.toPrecision(12));
      this.#input(box);
    }

    #click({ target, detail }) {
      const button = target.closest("[data-press]");
      if (!button) return;
      if (button.dataset.press !== "reset") {
        this.kind.press(button.dataset.press, button, detail === 0);
        this.change();
        return;
      }
      this.kind.stop?.();
      for (const control of this.all("[data-control]")) {
        if (control.options) for (const one of control.options) one.selected = one.defaultSelected;
        else if (/checkbox|radio/.test(control.type)) control.checked = control.defaultChecked;
        else control.value = control.defaultValue;
      }
      this.kind = kinds[this.root.dataset.kind](this);
      this.point = -1;
      this.change();
      if (!this.#isOwn) this.#describe(this.description);
    }

    /** The still is what prints, so its numbers must print with it. */
    #keepForPrint() {
      if (this.#isOwn) return;
      for (const part of this.all("[data-changes]")) {
        const copy = part.cloneNode(true);
        for (const element of [copy, ...copy.querySelectorAll("*")]) {
          for (const name of Object.keys(element.dataset)) delete element.dataset[name];
        }
        copy.classList.add("print-only");
        part.classList.add("screen-only");
        part.after(copy);
      }
    }

    #describe(text) {
      setText(this.one(".chart-values > p"), text);
      this.stages[0]?.querySelector(":scope > svg").setAttribute("aria-label", text);
    }

    /** While the table of values is open, it follows the chart. */
    #list() {
      const details = this.one(".chart-values");
      const table = details.querySelector("table");
      if (!details.open || !table || !(this.kind.values ?? this.kind.listed)) return;
      const { headings, rows, named = false } = this.kind.values?.() ?? this.#pointValues();
      table.replaceChildren();
      table.classList.toggle("named", named);
      const [head, body] = [table.createTHead().insertRow(), table.createTBody()];
      for (const heading of headings) add(head, "th", "", heading).scope = "col";
      for (const cells of rows) {
        const row = add(body, "tr", "");
        for (const text of cells) add(row, "td", "", text);
      }
      details.querySelector("p + p")?.remove();
    }

    #pointValues() {
      const facts = this.kind.listed().map((point) => this.kind.facts(point));
      const [named, marked] = ["name", "state"].map((part) => facts.some((one) => one[part]));
      const line = (first = "", cells = [], last = "") =>
        [named && first, ...cells, marked && last].filter((cell) => cell !== false);
      return {
        named,
        headings: line(
          "Name",
          facts[0]?.rows.map(([label]) => label),
          "State",
        ),
        rows: facts.map(({ name, rows, state }) =>
          line(
            name,
            rows.map(([, value]) => value),
            state,
          ),
        ),
      };
    }

    #pointAloud() {
      if (this.point < 0) return "";
      const { name, rows, remark } = this.kind.facts(this.point);
      const said = [name, ...rows.map((row) => row.join(" ")), remark].filter(Boolean);
      return `${sitegen.numbers.separated(said)}.`;
    }

    #numbersAloud() {
      return this.all("[data-label]")
        .map((cell) => `${cell.dataset.label} ${cell.textContent}.`)
        .join(" ");
    }

    #speak(text, pause) {
      clearTimeout(this.#speech);
      this.#speech = setTimeout(() => setText(this.one("[aria-live]"), text.trim()), pause);
    }
  }

  sitegen.live.Figure = Figure;
}
