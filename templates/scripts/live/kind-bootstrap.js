sitegen.live.kinds.bootstrap = (figure) => {
  const { replay, stats, stream } = sitegen.live;
  const numbers = sitegen.numbers;
  const { fewest, figures, level, sampleSd, seed } = figure.data;

  return replay(figure, {
    draw({ x, y }, number) {
      const rows = stream.resample(seed, number, x.length);
      return { rows, x: rows.map((i) => x[i]), y: rows.map((i) => y[i]) };
    },
    finish({ points: { x, y }, latest, slopes, scatter, bars }) {
      const times = x.map(() => 0);
      for (const row of latest.rows) times[row] += 1;
      scatter.dots(x, y, "drawn", times, (i) => times[i]);
      if (!figure.reveal) return {};
      const sd = stats.fit({ x: slopes, y: slopes }).sdX * stats.sdFactor(slopes.length, sampleSd);
      const early = figure.say("early");
      const shown = { se: slopes.length > 1 ? numbers.show(sd) : early, interval: early };
      if (slopes.length >= fewest) {
        const ends = stats.middle(slopes, level);
        for (const end of ends) bars.upright(end, "end");
        const [low, high] = ends.map((end) => numbers.show(end, figures));
        shown.interval = figure.say("interval", { low, high });
      }
      return { shown };
    },
  });
};
