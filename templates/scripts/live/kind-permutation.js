sitegen.live.kinds.permutation = (figure) => {
  const { pile, replay, stream } = sitegen.live;
  const numbers = sitegen.numbers;
  const { edges, real, seed } = figure.data;

  return replay(figure, {
    draw: ({ x, y }, number) => ({ x, y: stream.shuffle(seed, number, x.length).map((i) => y[i]) }),
    finish({ latest, slopes, scatter, bars }) {
      const steep = slopes.filter((slope) => Math.abs(slope) >= Math.abs(real));
      scatter.dots(latest.x, latest.y, "drawn");
      bars.upright(-real, "mirror");
      if (steep.length) bars.bars(edges, pile.countsIn(edges, steep), "steep");
      if (!figure.reveal) return {};
      const [part, all] = [steep.length + 1, slopes.length + 1];
      return {
        shown: { steep: numbers.grouped(steep.length), p: numbers.show(part / all) },
        status: figure.say("counted", { steep: numbers.grouped(part), all: numbers.grouped(all) }),
      };
    },
  });
};
