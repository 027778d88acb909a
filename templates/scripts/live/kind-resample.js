sitegen.live.kinds.resample = (figure) => {
  const { following, pile, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const { edges, mostSamples, sizes } = figure.data;
  const points = pointsOf(figure);
  const { x, y } = points;
  const [, bars] = figure.frames;
  const all = stats.fit(points);
  const size = () => sizes[figure.value("size")];
  let lines = figure.data.lines.map(([intercept, slope]) => ({ intercept, slope }));
  let [sample, skipped, countAxis] = [figure.data.sample, 0, bars.y];

  function draw(times) {
    skipped = 0;
    for (let k = 0; k < times && lines.length < mostSamples; k += 1) {
      const drawn = Array.from({ length: size() }, () => Math.floor(Math.random() * x.length));
      const line = stats.fit({ x: drawn.map((i) => x[i]), y: drawn.map((i) => y[i]) });
      if (line.residual) {
        lines.push({ intercept: line.intercept, slope: line.slope });
        sample = drawn;
      } else skipped += 1;
    }
  }

  function status(beyond) {
    return [
      skipped && figure.say("skipped", { samples: numbers.count(skipped, "sample") }),
      beyond && figure.say("beyond", { slopes: numbers.count(beyond, "slope") }),
      lines.length >= mostSamples && figure.say("full"),
    ]
      .filter(Boolean)
      .join(" ");
  }

  return {
    values: () => ({
      headings: ["Sample", "Intercept", "Slope"],
      rows: lines.map(({ intercept, slope }, k) => [
        k + 1,
        numbers.show(intercept),
        numbers.show(slope),
      ]),
    }),
    facts: (point) => points.facts(point, all),
    press: (name) => draw(name === "one" ? 1 : 100),
    input() {
      // Slopes from samples of different sizes do not belong in one histogram.
      const times = Math.min(Math.max(lines.length, 1), 200);
      [lines, sample] = [[], []];
      draw(times);
    },
    update() {
      const slopes = lines.map(({ slope }) => slope);
      const counts = pile.countsIn(edges, slopes);
      const drawn = new Set(sample);
      const scatter = pile.linesOverPoints(figure, points, all, lines);
      scatter.marks(x, y, "drawn", (i) => drawn.has(i));
      countAxis = following(bars.y, countAxis, counts, { fromZero: true });
      const histogram = pile.histogram(figure, countAxis, counts, all.slope, slopes.at(-1));
      const spread = stats.fit({ x: slopes, y: slopes });
      const shown = {
        size: String(size()),
        samples: numbers.grouped(spread.n),
        latest: numbers.show(slopes.at(-1)),
        mean: numbers.show(spread.n ? spread.meanX : NaN),
        sd: numbers.show(spread.sdX * stats.sdFactor(spread.n, figure.data.sampleSd)),
      };
      return {
        plots: [scatter, histogram],
        shown,
        status: status(slopes.length - counts.reduce((a, b) => a + b)),
      };
    },
  };
};
