sitegen.live.kinds["own-line"] = (figure) => {
  const { clamp, lineControls, pointsOf, stats } = sitegen.live;
  const numbers = sitegen.numbers;
  const points = pointsOf(figure);
  const { x, y, weights } = points;
  const [frame] = figure.frames;
  const { line, aim, input, shown } = lineControls(figure);
  const best = stats.fit(points);
  const heightAt = (at) => line.intercept + line.slope * at;
  let lowest = Infinity;

  /** The two handles, which slide along the line when their ends of it leave the plot. */
  function handles() {
    return figure.data.handles.map((at) => {
      const held = clamp(heightAt(at), frame.yAt(frame.height - 4), frame.yAt(4));
      return line.slope && held !== heightAt(at) ? (held - line.intercept) / line.slope : at;
    });
  }

  function grab({ across, down, reach, x: fromX, y: fromY }) {
    const ends = handles();
    const isNear = (at) =>
      Math.hypot(frame.across(at) - across, frame.down(heightAt(at)) - down) < 1.3 * reach;
    const held = ends.findIndex(isNear);
    if (held >= 0 && ends[0] !== ends[1]) {
      const [pivot, pivotY] = [ends[1 - held], heightAt(ends[1 - held])];
      const move = (to) => aim(pivot, pivotY, (to.y - pivotY) / (ends[held] - pivot));
      return { move, firm: true, cursor: "ns-resize" };
    }
    if (Math.abs(frame.down(heightAt(fromX)) - down) > reach * 0.7) return null;
    const gap = heightAt(fromX) - fromY;
    return { move: (to) => aim(to.x, to.y + gap, line.slope), firm: true, cursor: "move" };
  }

  function addSquares(plot, residuals) {
    const shape = (frame.xAt(1) - frame.xAt(0)) / (frame.yAt(0) - frame.yAt(1));
    const usual = best.weight / best.n;
    // Each square stands on its residual, on the side away from the line; its area is weighted.
    const side = (i) =>
      residuals[i] * (line.slope < 0 ? 1 : -1) * ((weights?.[i] ?? usual) / usual);
    plot.boxes(
      x,
      y,
      x.map((at, i) => at + side(i) * shape),
      x.map(heightAt),
      "square",
    );
  }

  function status(sum) {
    if (!figure.value("best")) return "";
    const extra = sum / best.sumOfSquares - 1;
    if (sum <= best.sumOfSquares || extra < 0.01) return figure.say("close");
    // A difference could disagree in its last digit with the two rounded sums on show.
    const gap = best.sumOfSquares ? numbers.percent(extra) : numbers.show(sum);
    return figure.say("short", { extra: gap });
  }

  return {
    grab,
    input: (name) => !["best", "squares"].includes(name) && input(name),
    listed: points.all,
    facts: (point) =>
      points.facts(point, { rms: best.rms, residual: (at, value) => value - heightAt(at) }),
    update() {
      const { sumOfSquares } = stats.against(best, line);
      const plot = figure.plot().targets(x, y);
      lowest = Math.min(lowest, sumOfSquares);
      if (figure.value("squares"))
        addSquares(
          plot,
          y.map((value, i) => value - heightAt(x[i])),
        );
      plot
        .segments(x, y, x, x.map(heightAt), "residual")
        .dots(x, y, "point", points.sizes)
        .line(line, "own");
      if (figure.value("best")) plot.line(best, "best");
      plot.marks(handles(), handles().map(heightAt), "handle");
      const texts = {
        ...shown(),
        sum: numbers.show(sumOfSquares),
        lowest: numbers.show(lowest),
        least: figure.value("best") ? numbers.show(best.sumOfSquares) : "?",
      };
      const equation = figure.value("best") ? figure.say("best", stats.inWords(best)) : "";
      return { plots: [plot], shown: texts, status: `${equation} ${status(sumOfSquares)}`.trim() };
    },
  };
};
