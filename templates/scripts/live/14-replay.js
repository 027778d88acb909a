// A lesson's seeded pile of slopes, built up again: see sitegen/figures/live/replay.py.
{
  const { axisOver, numbers, pile, pointsOf, stats } = sitegen.live;

  /** A low pile gets a short axis, so that its first slopes can be seen. */
  function axisFor(counts, finished) {
    const high = [5, 20, 50, 200].find((step) => step >= Math.max(...counts));
    return high < finished.high / 2 ? axisOver([high], finished.name, { fromZero: true }) : finished;
  }

  /**
   * A whole kind. `draw(points, number)` gives the x and y of one of the stream's draws.
   * `finish(view)` adds the kind's own marks, and returns its numbers and status.
   */
  function replay(figure, { draw, finish }) {
    const { edges, headings, many, mostLines, real, skipped, slopes } = figure.data;
    const points = pointsOf(figure);
    const all = stats.fit(points);
    const numberOf = (k) => skipped.reduce((number, gap) => number + (gap <= number), k);
    let size = slopes.length;

    return {
      facts: (point) => points.facts(point, all),
      values: () => ({
        headings,
        rows: pile
          .countsIn(edges, slopes.slice(0, size))
          .flatMap((count, k) =>
            count
              ? [[...edges.slice(k, k + 2).map(numbers.exact), count.toLocaleString("en-US")]]
              : [],
          ),
      }),
      press(name) {
        const more = { one: 1, many, all: Infinity }[name];
        size = Math.min((size % slopes.length) + more, slopes.length);
      },
      update() {
        const soFar = slopes.slice(0, size);
        const recent = [...soFar.keys()].slice(-mostLines).map((k) => draw(points, numberOf(k)));
        const lines = recent.map((drawn) => stats.fit(drawn));
        const counts = pile.countsIn(edges, soFar);
        const scatter = pile.linesOverPoints(figure, points, all, lines);
        const axis = size < slopes.length ? axisFor(counts, figure.frames[1].y) : figure.frames[1].y;
        const bars = pile.histogram(figure, axis, counts, real, soFar.at(-1));
        const view = { points, latest: recent.at(-1), slopes: soFar, scatter, bars };
        const { shown, status } = finish(view);
        const counted = { draws: size.toLocaleString("en-US"), latest: numbers.show(soFar.at(-1)) };
        return { plots: [scatter, bars], shown: { ...counted, ...shown }, status };
      },
    };
  }

  sitegen.live.replay = replay;
}
