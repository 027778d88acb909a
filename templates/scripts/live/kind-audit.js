sitegen.live.kinds.audit = (figure) => {
  const { following, lineControls, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const points = pointsOf(figure);
  const { x, y } = points;
  const [, strip] = figure.frames;
  const { line, input, shown } = lineControls(figure);
  const best = stats.fit(points);
  const residual = (at, value) => value - line.intercept - line.slope * at;
  let residualAxis = strip.y;

  function verdict({ offset, trend }) {
    const { tolerance } = figure.data;
    if (Math.abs(trend) * best.sdX > tolerance) return trend > 0 ? "rising" : "falling";
    if (Math.abs(offset) > tolerance) return offset > 0 ? "above" : "below";
    return "sound";
  }

  return {
    input,
    listed: points.all,
    facts: (point) => points.facts(point, { rms: best.rms, residual }),
    update() {
      const found = stats.against(best, line);
      const residuals = x.map((at, i) => residual(at, y[i]));
      residualAxis = following(strip.y, residualAxis, residuals, { symmetric: true });
      const data = figure.plot().targets(x, y).dots(x, y, "point", points.sizes).line(line, "own");
      const misses = figure.plot(strip.withAxes(strip.x, residualAxis)).targets(x, residuals);
      misses.dots(x, residuals, "point", points.sizes).level(0, "own");
      const texts = shown();
      if (figure.reveal) {
        misses.line(
          stats.through({ meanX: best.meanX, meanY: found.offset }, found.trend),
          "trend",
        );
        for (const name of ["offset", "trend", "rms"]) texts[name] = numbers.show(found[name]);
      }
      return {
        plots: [data, misses],
        shown: texts,
        status: figure.reveal ? figure.say(verdict(found)) : "",
      };
    },
  };
};
