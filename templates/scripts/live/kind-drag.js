sitegen.live.kinds.drag = (figure) => {
  const { clamp, describeFit, following, pointFacts, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  // In a thicker cloud a finger could never miss, so it must tap a point before dragging it.
  const MOST_GRABBED_AT_ONCE = 60;
  const { columns } = figure.data.points;
  const points = pointsOf(figure);
  const { x, y, names, weights, sizes } = points;
  const [main, strip] = figure.frames;
  const usualWeight = weights && weights.reduce((sum, weight) => sum + weight) / weights.length;
  let [line, carried, residualAxis] = [undefined, -1, strip?.y];

  // Round places are easier to read, and make it possible to line points up exactly.
  const decimals = ({ low, high }) => Math.ceil(-Math.log10((high - low) / 150));
  const snapped = (value, axis) => {
    const unit = 10 ** -decimals(axis);
    return numbers.rounded(clamp(value, axis.low + unit, axis.high - unit), decimals(axis));
  };

  function addPoint(atX, atY) {
    figure.point = x.length;
    x.push(snapped(atX, main.x));
    y.push(snapped(atY, main.y));
    names?.push("Added point");
    weights?.push(usualWeight);
    sizes?.push(usualWeight ?? 1);
    return true;
  }

  function deletePoint(point) {
    for (const column of [x, y, names, weights, sizes]) column?.splice(point, 1);
    figure.point = Math.min(point, x.length - 1);
    carried = -1;
    return true;
  }

  function nudge(point, [right, up]) {
    if (right) x[point] = snapped(x[point] + (right * (main.x.high - main.x.low)) / 50, main.x);
    if (up) y[point] = snapped(y[point] + (up * (main.y.high - main.y.low)) / 50, main.y);
    return true;
  }

  function residualPlot(residuals, withSegments) {
    residualAxis = following(strip.y, residualAxis, residuals, { symmetric: true });
    const plot = figure.plot(strip.withAxes(strip.x, residualAxis)).targets(x, residuals);
    if (withSegments) plot.segments(x, residuals, x, 0, "residual");
    return plot.dots(x, residuals, "point", sizes).level(0, "fit");
  }

  return {
    listed: points.all,
    cursor: ({ chart, inside }) => (chart === 0 && inside ? "copy" : ""),
    facts: (i) => ({
      ...pointFacts(figure, { name: names?.[i], columns, x: x[i], y: y[i], line }),
      remark: i === carried ? figure.say("carrying") : "",
    }),
    grab({ chart, point, device }) {
      const mustTapFirst = device === "touch" && x.length > MOST_GRABBED_AT_ONCE;
      if (chart || point < 0 || (mustTapFirst && point !== figure.point)) return null;
      const move = (to) => ([x[point], y[point]] = [snapped(to.x, main.x), snapped(to.y, main.y)]);
      return { point, move, firm: true };
    },
    tap(at) {
      carried = -1;
      return at.chart === 0 && at.inside && at.point < 0 && addPoint(at.x, at.y);
    },
    key({ key, shiftKey }, point) {
      if (point !== carried || key === "Escape" || key === "Tab") carried = -1;
      if (point < 0) return false;
      if (key === "Delete" || key === "Backspace") return deletePoint(point);
      if (key in ARROWS && (point === carried || shiftKey)) return nudge(point, ARROWS[key]);
      if (key !== "Enter" && key !== " ") return false;
      carried = point === carried ? -1 : point;
      return true;
    },
    press(name, button, byKeyboard) {
      if (name === "delete") {
        if (x.length) deletePoint(x.length - 1);
        figure.point = -1;
        return;
      }
      addPoint(main.xAt(main.width / 2), main.yAt(main.height / 2));
      figure.chart = 0;
      if (!byKeyboard) return;
      carried = figure.point;
      figure.stages[0].focus();
    },
    update() {
      line = stats.fit(points);
      const residuals = x.map((at, i) => line.residual?.(at, y[i]) ?? NaN);
      const fitted = y.map((value, i) => value - residuals[i]);
      const withSegments = figure.value("residuals") && line.residual;
      const plot = figure.plot().targets(x, y);
      if (withSegments) plot.segments(x, y, x, fitted, "residual");
      plot.dots(x, y, "movable", sizes).line(line, "fit");
      return {
        plots: strip ? [plot, residualPlot(residuals, withSegments)] : [plot],
        shown: stats.inWords(line),
        status: line.problem ? figure.say(line.problem) : "",
        description: describeFit(figure, points, line, columns),
      };
    },
  };
};
