// What the kinds that hold a table of points have in common.
{
  const { count, exact, fixed, show } = sitegen.numbers;

  /** JSON has no NaN, so a missing value arrives as null. */
  const withGaps = (values) => values.map((value) => value ?? NaN);

  /** A value as its table has it: in full if it was recorded, and rounded if it was computed. */
  function reading(column, value) {
    const text = column.texts?.[column.values.indexOf(value)];
    const original = column.base ? Number((column.base ** value).toPrecision(12)) : value;
    return (
      text ?? (Number(original.toPrecision(8)) === original ? exact(original) : show(original))
    );
  }

  /** What a tooltip and the table of values say of a point. `line` may be absent. */
  function pointFacts(figure, { name, columns, x, y, line }) {
    const rows = [
      [columns[0].title, reading(columns[0], x)],
      [columns[1].title, reading(columns[1], y)],
    ];
    if (figure.reveal && line?.residual) {
      const residual = line.residual(x, y);
      const fitted = y - residual;
      const digits =
        line.rms && fitted ? Math.ceil(Math.log10(Math.abs(fitted) / line.rms) + 1) : 3;
      if (columns[1].logged) rows.push([columns[1].logged, show(y)]);
      rows.push(
        ["Fitted", show(fitted, columns[1].logged ? 3 : Math.min(Math.max(3, digits), 15))],
        ["Residual", show(residual)],
      );
    }
    return { name, rows };
  }

  /** A figure's own points, as sitegen/figures/live/points.py sends them. */
  function pointsOf(figure) {
    const { columns, names, weights, sizes = weights, rest } = figure.data.points;
    const [x, y] = columns.map(({ values }) => withGaps(values));
    const facts = (i, line) =>
      pointFacts(figure, { name: names?.[i], columns, x: x[i], y: y[i], line });
    return {
      x,
      y,
      weights: weights?.slice(),
      sizes: sizes?.slice(),
      names: names?.slice(),
      rest,
      facts,
      all: () => x.map((_, i) => i),
    };
  }

  /** Names the point that lies furthest from the line, if the points have names. */
  function furthest({ x, y, names }, line) {
    if (!names || !line.rms || !line.used.length) return "";
    const miss = (i) => line.residual(x[i], y[i]);
    const worst = line.used.reduce((i, j) => (Math.abs(miss(j)) > Math.abs(miss(i)) ? j : i));
    const where = `${show(Math.abs(miss(worst)), 2)} ${miss(worst) > 0 ? "above" : "below"} it`;
    return names[worst] ? ` Furthest from the line is ${names[worst]}, ${where}.` : "";
  }

  function describeFit(figure, points, line, columns) {
    const [x, y] = columns.map((column) => column.logged ?? column.title);
    const opening = `Scatter plot of ${y} against ${x}, with ${count(line.n, "point")}.`;
    if (line.problem) return `${opening} ${figure.say(line.problem)}`;
    if (!figure.reveal) return opening;
    const step = `by about ${show(Math.abs(line.slope), 2)} for each unit across`;
    const way = line.slope ? `${line.slope > 0 ? "rises" : "falls"} ${step}` : "is level";
    const closeness = `r is ${fixed(line.r, 2)}, and points miss it by about ${show(line.rms, 2)}`;
    return `${opening} The line ${way}; ${closeness}.${furthest(points, line)}`;
  }

  Object.assign(sitegen.live, { describeFit, pointFacts, pointsOf, withGaps });
}
