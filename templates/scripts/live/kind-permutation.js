sitegen.live.kinds.permutation = (figure) => {
  const { numbers, pile, replay, stream } = sitegen.live;
  const { edges, real, seed } = figure.data;
  const whole = (count) => count.toLocaleString("en-US");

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
        shown: { steep: whole(steep.length), p: numbers.show(part / all) },
        status: figure.say("counted", { steep: whole(part), all: whole(all) }),
      };
    },
  });
};
