// A lesson's seeded pile of slopes, built up again: see sitegen/figures/live/replay.py.
{
  const { axisOver, pile, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;

  /** A low pile gets a short axis, so that its first slopes can be seen. */
  function axisFor(counts, finished) {
    const high = [5, 20, 50, 200].find((step) => step >= Math.max(...counts));
    const isLow = high < finished.high / 2;
    return isLow ? axisOver([high], finished.name, { fromZero: true }) : finished;
  }

  /**
   * A whole kind. `draw(points, number)` gives the x and y of one of the stream's draws.
   * `finish(view)` adds the kind's own marks, and returns its numbers and status.
   */
  function replay(figure, { draw, finish }) {
    const { edges, headings, many, mostLines, real, skipped, slopes } = figure.data;
    const points = pointsOf(figure);
    const tall = figure.frames[1].y;
    const all = stats.fit(points);
    const numberOf = (k) => skipped.reduce((number, gap) => number + (gap <= number), k);
    const drawn = (k) => draw(points, numberOf(k));
    // The finished pile's lines come ready, so that the figure wakes quickly.
    const known = new Map(
      figure.data.lines.map(([intercept, slope], k, { length }) => [
        slopes.length - length + k,
        { intercept, slope },
      ]),
    );
    let size = slopes.length;

    function lineOf(k) {
      if (!known.has(k)) {
        const { intercept, slope } = stats.fit(drawn(k));
        known.set(k, { intercept, slope });
      }
      return known.get(k);
    }

    return {
      facts: (point) => points.facts(point, all),
      values: () => ({
        headings,
        rows: pile
          .countsIn(edges, slopes.slice(0, size))
          .flatMap((count, k) =>
            count
              ? [[...edges.slice(k, k + 2).map(numbers.exact), numbers.grouped(count)]]
              : [],
          ),
      }),
      press(name) {
        const more = { one: 1, many, all: Infinity }[name];
        size = Math.min((size % slopes.length) + more, slopes.length);
      },
      update() {
        const soFar = slopes.slice(0, size);
        const lines = [...soFar.keys()].slice(-mostLines).map(lineOf);
        const counts = pile.countsIn(edges, soFar);
        const scatter = pile.linesOverPoints(figure, points, all, lines);
        const axis = size < slopes.length ? axisFor(counts, tall) : tall;
        const bars = pile.histogram(figure, axis, counts, real, soFar.at(-1));
        const view = { points, latest: drawn(size - 1), slopes: soFar, scatter, bars };
        const { shown, status } = finish(view);
        const counted = { draws: numbers.grouped(size), latest: numbers.show(soFar.at(-1)) };
        return { plots: [scatter, bars], shown: { ...counted, ...shown }, status };
      },
    };
  }

  sitegen.live.replay = replay;
}
