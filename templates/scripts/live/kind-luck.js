sitegen.live.kinds.luck = (figure) => {
  const { stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const { ability, firstLuck, laterLuck, mean, sd, decimals } = figure.data;
  const DURATION = 700;
  const show = (value) => numbers.fixed(value, decimals);
  let [retests, progress, animation] = [0, 1];
  let [first, retest, picked] = [];

  function scores(luckOf) {
    const share = figure.value("ability") / 100;
    return ability.map(
      (own, i) => mean + sd * (Math.sqrt(share) * own + Math.sqrt(1 - share) * luckOf(i)),
    );
  }

  /** Everyone starts on the diagonal, with the same score again, and slides to the new one. */
  function slide(start) {
    animation = requestAnimationFrame((now) => {
      progress = Math.min(Math.max((now - start) / DURATION, 0), 1);
      figure.change();
      if (progress < 1) slide(start);
    });
  }

  const stop = () => cancelAnimationFrame(animation);

  return {
    stop,
    listed: () => [...picked],
    facts: (i) => ({
      rows: [
        ["First test", show(first[i])],
        ["Retest", show(retest[i])],
      ],
      remark: picked.has(i) ? "Picked" : "",
    }),
    press() {
      retests += 1;
      stop();
      progress = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 0;
      if (progress < 1) slide(performance.now() + 250);
    },
    update() {
      first = scores((i) => firstLuck[i]);
      // People are in no order, so passing the luck along the row deals it afresh.
      retest = scores((i) => laterLuck[(i + retests) % ability.length]);
      const way = figure.value("pick") === "best" ? 1 : -1;
      const ranked = first.map((_, i) => i).sort((i, j) => way * (first[j] - first[i]));
      const chosen = ranked.slice(0, Math.ceil((figure.value("top") * first.length) / 100));
      picked = new Set(chosen);
      const group = stats.fit({ x: first, y: retest }, (i) => picked.has(i));
      const eased = (from, to) => from + (to - from) * (1 - (1 - progress) ** 3);
      const heights = first.map((score, i) => eased(score, retest[i]));
      const average = eased(group.meanX, group.meanY);
      const plot = figure.plot().targets(first, heights);
      plot.dots(first, heights, "outside", undefined, (i) => !picked.has(i));
      plot
        .line({ intercept: 0, slope: 1 }, "same")
        .level(mean, "mean")
        .upright(first[chosen.at(-1)], "edge");
      plot.curve([group.meanX, group.meanX], [group.meanX, average], "drop");
      plot
        .marks(first, heights, "picked", (i) => picked.has(i))
        .marks([group.meanX], [average], "average");
      const moved = chosen.filter((i) => way * (first[i] - retest[i]) > 0).length;
      const shown = {
        ability: numbers.percent(figure.value("ability") / 100),
        top: numbers.percent(figure.value("top") / 100),
        first: show(group.meanX),
        retest: show(group.meanY),
        everyone: show(stats.fit({ x: first, y: retest }).meanY),
        r: numbers.fixed(stats.fit({ x: first, y: retest }).r, 3),
      };
      const outcome = figure.value("ability") === 100 ? "no-luck" : figure.value("pick");
      const status = figure.reveal ? figure.say(outcome, { moved, picked: chosen.length }) : "";
      return { plots: [plot], shown, status };
    },
  };
};
