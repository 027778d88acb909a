// The logistic curve that a student sets. See sitegen/figures/live/curve_controls.py.
sitegen.live.curveControls = (figure) => {
  const { clamp, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const { exact, rounded, show } = numbers;
  const { start, level, base, decimals, steepest, wildest } = figure.data.curve;
  const [low, high] = figure.frames[0].ends;
  const GREATEST_POWER = 700;
  let { crossing, slope } = start;
  // The fit's own curve, while the student stays on it.
  let best = null;
  // How far the tilting handle is from the other, once it has been dragged.
  let dragged = null;

  const asTyped = (place) => (base ? Number((base ** place).toPrecision(4)) : place);
  const curve = () => best?.curve ?? { intercept: level - slope * crossing, slope };
  const linkAt = (x) =>
    best ? best.curve.intercept + best.curve.slope * x : level + slope * (x - crossing);

  function set(place, rise, source) {
    [crossing, slope, best] = [place, rise, null];
    const values = { crossing: asTyped(crossing), slide: crossing, slope, tilt: slope };
    for (const [name, value] of Object.entries(values)) {
      if (name !== source) figure.control(name).value = value;
    }
  }

  const slide = (place) => set(rounded(clamp(place, low, high), decimals.crossing), slope);

  /** Turn the curve about its crossing, towards this point. */
  function tilt({ x, y }) {
    const side = Math.sign(handles()[1] - crossing);
    dragged = side * Math.max(side * (x - crossing), (high - low) / 100);
    // The room to move in depends on the level: one for a rare outcome lies close to the edge.
    const edge = Math.min(0.01, stats.chance(-Math.abs(level)) / 10);
    const rise = (stats.logOdds(clamp(y, edge, 1 - edge)) - level) / dragged;
    set(crossing, rounded(clamp(rise, -steepest, steepest), decimals.slope));
  }

  function goTo(goal) {
    set(goal.crossing, goal.slope);
    [best, dragged] = [goal, null];
  }

  function input(name) {
    const value = figure.value(name);
    if (name === "slope" || name === "tilt") {
      if (!(Math.abs(value) <= wildest)) return;
      dragged = null;
      set(crossing, value, name);
    } else if (name === "crossing" || name === "slide") {
      const place = name === "crossing" && base ? Math.log(value) / Math.log(base) : value;
      if (Math.abs(place - low) <= 1e6 * (high - low)) set(place, slope, name);
    }
  }

  /** One slides the curve, and one tilts it. */
  function handles() {
    const arm = dragged ?? (high - low) / Math.max(4, (Math.abs(slope) * (high - low)) / 1.5);
    const isRoom = crossing + arm <= high && crossing + arm >= low;
    return [crossing, crossing + (isRoom ? arm : -arm)];
  }

  /** Enough places to draw a curve smoothly, however steep it is, and its heights there. */
  function trace({ intercept, slope: rise }) {
    const even = Array.from({ length: 61 }, (_, k) => low + (k * (high - low)) / 60);
    const bend = Array.from({ length: 65 }, (_, k) => (k / 4 - 8 - intercept) / rise);
    const x = [...even, ...bend.filter((at) => at >= low && at <= high)].sort((a, b) => a - b);
    return [x, x.map((at) => stats.chance(intercept + rise * at))];
  }

  function ratio() {
    if (Math.abs(slope) >= GREATEST_POWER) return `exp(${show(slope)})`;
    const gap = Math.abs(Math.exp(slope) - 1);
    const figures = gap > 0 && gap < 1 ? (slope > 0) + 1 - Math.floor(Math.log10(gap)) : 3;
    return show(Math.exp(slope), clamp(figures, 3, 12));
  }

  function shown() {
    const rise = `${slope < 0 ? "−" : "+"} ${exact(Math.abs(slope))}x`;
    return {
      slide: exact(asTyped(crossing)),
      tilt: exact(slope),
      equation: best?.equation ?? `log odds = ${exact(rounded(curve().intercept, 3))} ${rise}`,
      ratio: best?.ratio ?? ratio(),
    };
  }

  const isBest = () => Boolean(best);
  return { curve, goTo, handles, input, isBest, linkAt, shown, slide, tilt, trace };
};
