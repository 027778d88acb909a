// The explorer uses this too, on a table of the student's own, with points that can be removed.
sitegen.live.kinds.explore = (figure, table = figure.data.table, removal = undefined) => {
  const { axisOver, describeFit, pointFacts, stats, withGaps } = sitegen.live;
  const numbers = sitegen.numbers;
  const STANDARD = " in standard units";
  const [base] = figure.frames;
  const values = table.columns.map((column) => withGaps(column.values));
  const isOn = (name) => figure.value(name) ?? figure.data.show.includes(name);
  let [columns, points, line, standard] = [];

  const pick = (axis, usual) => Number(figure.value(axis) ?? usual);
  const sdLine = (about) => stats.through(about, ((about.r < 0 ? -1 : 1) * about.sdY) / about.sdX);

  function inStandardUnits({ x, y, weights }, { n, meanX, meanY, sdX, sdY }) {
    const factor = stats.sdFactor(n, figure.data.sampleSd);
    const units = (values, mean, sd) => values.map((value) => (value - mean) / (sd * factor));
    return { x: units(x, meanX, sdX), y: units(y, meanY, sdY), weights };
  }

  function frameFor(shown, heights, chosen, isStandard, isResiduals) {
    const { start } = figure.data;
    const hasFirstPoints = table === figure.data.table && !removal?.removed.size;
    const hasFirstView = isStandard === start.standard && isResiduals === start.residuals;
    if (hasFirstPoints && hasFirstView && chosen[0] === 0 && chosen[1] === 1) return base;

    const isDrawn = (_, i) => Number.isFinite(shown.x[i] + shown.y[i]);
    const [x, y] = columns.map((column, k) => {
      if (!isStandard)
        return column.axis ?? axisOver(values[chosen[k]].filter(isDrawn), column.title);
      const name = (column.logged ?? column.title).replace(/ \(.*\)$/, "");
      return axisOver([...shown.x, ...shown.y], name + STANDARD, { symmetric: true });
    });
    const title = isStandard ? `Residual${STANDARD}` : (columns[1].residual ?? "Residual");
    return base.withAxes(x, isResiduals ? axisOver(heights, title, { symmetric: true }) : y);
  }

  /** In standard units, a point's place on the axes comes after its recorded values. */
  function facts(i) {
    const [name, x, y] = [table.names?.[i], points.x[i], points.y[i]];
    const said = pointFacts(figure, { name, columns, x, y, line });
    for (const axis of standard ? ["x", "y"] : []) {
      said.rows.push([axis + STANDARD, numbers.fixed(standard[axis][i], 2)]);
    }
    return { ...said, ...removal?.remarks(i) };
  }

  /** Everything but the points. `less` is what the residual plot takes off a height at x. */
  function addLines(plot, shown, fit, less) {
    const { x, y } = shown;
    const { ends } = plot.frame;
    const keep = removal?.isIn;
    const along = (one, lift = 0) =>
      ends.map((at) => one.intercept + one.slope * at + lift - less(at));
    const heights = y.map((value, i) => value - less(x[i]));
    if (isOn("bands")) {
      plot.band(ends, along(fit, -2 * fit.rms), along(fit, 2 * fit.rms), "outer");
      plot.band(ends, along(fit, -fit.rms), along(fit, fit.rms), "inner");
    }
    if (isOn("residuals")) {
      plot.segments(
        x,
        heights,
        x,
        heights.map((height, i) => height - fit.residual(x[i], y[i])),
        "residual",
        keep,
      );
    }
    plot.curve(ends, along(fit), "fit");
    if (isOn("sd-line") && fit.sdY) plot.curve(ends, along(sdLine(fit)), "sd");
    if (isOn("reverse-line") && fit.sdY) {
      const back = stats.fit({ ...shown, x: y, y: x }, keep);
      if (back.slope) plot.curve(ends, along(stats.through(fit, 1 / back.slope)), "reverse");
      else plot.upright(fit.meanX, "reverse");
      const reached = x.map((at, i) => at - back.residual(y[i], at));
      if (figure.value("view") !== "residuals") plot.segments(x, y, reached, y, "sideways", keep);
    }
    if (isOn("averages")) {
      const strips = stats.averages(shown, fit);
      const [across, up] = [strips.map((s) => s.meanX), strips.map((s) => s.meanY - less(s.meanX))];
      plot.curve(across, up, "joined").marks(across, up, "average");
    }
  }

  function remarks(shown, fit) {
    if (fit.problem) return figure.say(fit.problem);
    const { percent, show } = numbers;
    const back = stats.fit({ ...shown, x: shown.y, y: shown.x }, removal?.isIn);
    const within = (errors) => percent(stats.shareWithin(shown, fit, errors));
    return [
      isOn("sd-line") && figure.say("sd-line", { slope: show(sdLine(fit).slope) }),
      isOn("reverse-line") && figure.say("reverse-line", stats.inWords(back)),
      isOn("bands") && figure.say("bands", { one: within(1), two: within(2) }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  return {
    listed: () => line.used,
    facts,
    update() {
      const chosen = [pick("x", 0), pick("y", 1)];
      columns = chosen.map((k) => table.columns[k]);
      const [x, y] = chosen.map((k) => values[k]);
      const { names, weights, sizes = weights } = table;
      points = { x, y, names, weights, sizes };
      line = stats.fit(points, removal?.isIn);
      const isStandard = isOn("standard-units") && !line.problem;
      const isResiduals = figure.value("view") === "residuals" && Boolean(line.residual);
      standard = isStandard ? inStandardUnits(points, line) : undefined;
      const shown = standard ?? points;
      const [fit, all] = [stats.fit(shown, removal?.isIn), stats.fit(shown)];
      const less = (at) => (isResiduals ? fit.intercept + fit.slope * at : 0);
      const heights = isResiduals
        ? shown.y.map((value, i) => fit.residual(shown.x[i], value))
        : shown.y;
      const plot = figure.plot(frameFor(shown, heights, chosen, isStandard, isResiduals));
      plot.targets(shown.x, heights).dots(shown.x, heights, "point", points.sizes, removal?.isIn);
      if (removal?.removed.size && all.residual) {
        const { ends } = plot.frame;
        plot.curve(
          ends,
          ends.map((at) => all.intercept + all.slope * at - less(at)),
          "old",
        );
      }
      if (fit.residual) addLines(plot, shown, fit, less);
      if (removal) plot.marks(shown.x, heights, "removed", removal.isOut);
      const gaps = points.x.length - all.n;
      const lacking = gaps ? figure.say("gaps", { rows: numbers.count(gaps, "row") }) : "";
      return {
        plots: [plot],
        shown: {
          ...stats.inWords(fit),
          ...stats.inWords(fit, "now_"),
          ...stats.inWords(all, "all_"),
        },
        status: `${remarks(shown, fit)} ${lacking}`.trim(),
        description:
          describeFit(figure, points, line, columns) +
          (isResiduals ? ` ${figure.say("flipped")}` : ""),
      };
    },
  };
};
