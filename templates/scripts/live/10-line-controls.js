// The slope and intercept that a student sets. See sitegen/figures/live/line_controls.py.
sitegen.live.lineControls = (figure) => {
  const { pivot, decimals, start, most } = figure.data.line;
  const { exact, rounded } = sitegen.numbers;
  const line = { ...start };
  const height = () => line.intercept + line.slope * pivot;

  function set(intercept, slope, typedIn) {
    Object.assign(line, { intercept, slope });
    const values = { intercept, slope, height: height(), tilt: slope };
    for (const [name, value] of Object.entries(values)) {
      if (name !== typedIn) figure.control(name).value = value;
    }
  }

  /** The nearest line with round coefficients to the one through (x, y) with this slope. */
  function aim(x, y, slope, source) {
    const near = rounded(slope, decimals.slope);
    set(rounded(y - near * x, decimals.intercept), near, source);
  }

  function input(name) {
    const value = figure.value(name);
    if (!(Math.abs(value) <= most[name === "tilt" || name === "slope" ? "slope" : "intercept"]))
      return;
    if (name === "tilt") aim(pivot, height(), value, name);
    if (name === "height") aim(pivot, value, line.slope, name);
    if (name === "slope") set(line.intercept, value, name);
    if (name === "intercept") set(value, line.slope, name);
  }

  function shown() {
    const [slope, intercept] = [exact(line.slope), exact(line.intercept)];
    const rise = `${line.slope < 0 ? "−" : "+"} ${exact(Math.abs(line.slope))}x`;
    return { tilt: slope, height: intercept, equation: `ŷ = ${intercept} ${rise}` };
  }

  return { line, aim, input, shown };
};
