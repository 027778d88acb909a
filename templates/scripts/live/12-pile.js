// Lines from many draws, beside a histogram of their slopes: see sitegen/figures/live/pile.py.
{
  /** The fit's points and line, and the last few of `lines`. The kind adds its latest points. */
  function linesOverPoints(figure, { x, y, sizes }, all, lines) {
    const plot = figure.plot().targets(x, y).dots(x, y, "outside", sizes);
    for (const line of lines.slice(-figure.data.mostLines, -1)) plot.line(line, "earlier");
    return plot.line(all, "old").line(lines.at(-1) ?? {}, "latest");
  }

  const countsIn = (edges, slopes) =>
    edges.slice(1).map((high, k) => slopes.filter((one) => one >= edges[k] && one < high).length);

  function histogram(figure, countAxis, counts, real, latest) {
    const [, frame] = figure.frames;
    return figure
      .plot(frame.withAxes(frame.x, countAxis))
      .bars(figure.data.edges, counts, "bar")
      .upright(real, "old")
      .upright(latest, "latest");
  }

  sitegen.live.pile = { countsIn, histogram, linesOverPoints };
}
