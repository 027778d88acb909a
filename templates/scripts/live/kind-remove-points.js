sitegen.live.kinds["remove-points"] = (figure) => {
  const { describeFit, pointsOf, removal, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const { backdrop, named } = figure.data;
  const points = pointsOf(figure);
  const { x, y } = points;
  const { removed, isIn, isOut, remarks, handlers } = removal(figure, figure.data.removed);
  const all = stats.fit(points);
  let now;

  function status() {
    if (now.problem) return figure.say(now.problem);
    if (!removed.size) return figure.say("none");
    const names = [...removed].map((point) => points.names?.[point]);
    const areNamed = names.length <= 2 && names.every(Boolean);
    const rows = areNamed ? names.join(" and ") : numbers.count(removed.size, "point");
    return figure.say("removed", { rows });
  }

  return {
    ...handlers,
    listed: points.all,
    facts: (point) => ({ ...points.facts(point, now), ...remarks(point) }),
    update() {
      now = stats.fit(points, isIn);
      const plot = figure.plot().targets(x, y).backdrop(backdrop);
      plot.dots(x, y, "point", points.sizes, isIn);
      if (removed.size) plot.line(all, "old");
      plot.line(now, "fit");
      plot.marks(x, y, "named", (i) => isIn(i) && named.includes(i)).marks(x, y, "removed", isOut);
      return {
        plots: [plot],
        shown: stats.inWords(now, "now_"),
        status: status(),
        description: describeFit(figure, points, now, figure.data.points.columns),
      };
    },
  };
};
