sitegen.live.kinds.likelihood = (figure) => {
  const { curveControls, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const { best, goal, logOrders, outcome, outcomes, trials } = figure.data;
  const points = pointsOf(figure);
  const { x, y, weights } = points;
  const [frame] = figure.frames;
  const own = curveControls(figure);
  const heightAt = (at) => stats.chance(own.linkAt(at));
  const logChance = (i) =>
    stats.logChance(own.linkAt(x[i]), y[i], trials?.[i]) + (logOrders?.[i] ?? 0);
  const score = (value) => (value <= -1 ? numbers.fixed(value, 2) : numbers.show(value));
  // A yes or a no has its segment from the far edge, so that it is as long as its chance.
  const feet = trials ? y : y.map((value) => 1 - value);
  const groups = trials
    ? [[() => true, "gap", "point"]]
    : [
        [(i) => y[i] === 1, "yes", "point"],
        [(i) => y[i] === 0, "no", "other"],
      ];
  let highest = -Infinity;

  function grab({ across, down, reach, x: fromX }) {
    const distance = (at) => Math.hypot(frame.across(at) - across, frame.down(heightAt(at)) - down);
    const [crossing, lever] = own.handles();
    if (distance(lever) < Math.min(1.3 * reach, distance(crossing)))
      return { move: own.tilt, firm: true, cursor: "move" };
    // It may be as steep as a step, so its whole rise on either side of the pointer counts.
    const near = 0.6 * reach;
    const sides = [across - near, across + near].map((at) => frame.down(heightAt(frame.xAt(at))));
    const isOnCurve = down > Math.min(...sides) - near && down < Math.max(...sides) + near;
    if (!isOnCurve && distance(crossing) > 1.3 * reach) return null;
    return { move: (to) => own.slide(crossing + to.x - fromX), firm: true, cursor: "ew-resize" };
  }

  function facts(i) {
    const { name, rows } = points.facts(i);
    const count = (value) => numbers.exact(Math.round(value));
    const happened = trials ? `${count(y[i] * trials[i])} of ${count(trials[i])}` : outcomes[y[i]];
    const chances = [
      ["Curve", numbers.show(heightAt(x[i]))],
      [figure.say("chance"), numbers.show(Math.exp(logChance(i)))],
    ];
    return { name, rows: [rows[0], [outcome, happened], ...(figure.reveal ? chances : [])] };
  }

  function status(short) {
    if (own.isBest()) return figure.say("there");
    if (!figure.value("best")) return figure.say("resting");
    const times = Math.exp(short);
    const verdict = times < 1.1 ? "close" : times > 1e6 ? "far" : "short";
    const roughly = numbers.show(Number(times.toPrecision(2)), 2);
    return `${figure.say("best", best)} ${figure.say(verdict, { times: roughly })}`;
  }

  return {
    grab,
    facts,
    input: own.input,
    listed: points.all,
    press: () => own.goTo(best),
    update() {
      const total = x.reduce((sum, _, i) => sum + (weights?.[i] ?? 1) * logChance(i), 0);
      const short = goal && Math.max(goal.most - total, 0);
      const [plot, heights] = [figure.plot().targets(x, y), x.map(heightAt)];
      highest = Math.max(highest, total);
      plot.curve(...own.trace(own.curve()), "own");
      if (figure.value("best")) plot.curve(...own.trace(best.curve), "best");
      for (const [keep, segment, dot] of groups) {
        if (figure.value("segments")) plot.segments(x, feet, x, heights, segment, keep);
        plot.dots(x, y, dot, points.sizes, keep);
      }
      plot.marks(own.handles(), own.handles().map(heightAt), "handle");
      return {
        plots: [plot],
        shown: { ...own.shown(), likelihood: score(total), highest: score(highest) },
        gauge: goal && goal.halfway / (goal.halfway + short),
        status: status(short),
      };
    },
  };
};
