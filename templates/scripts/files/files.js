// Gives each figure's links their files, which sitegen/reports/captioned.py has packed.
{
  const START = 40;
  const address = (type, text) => `data:${type};charset=utf-8,${encodeURIComponent(text)}`;

  async function unpacked(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }

  function withCrowds(svg, figure) {
    const paths = [...figure.querySelectorAll("path")].map((path) => path.getAttribute("d") ?? "");
    const known = new Map(paths.map((path) => [`@${path.length}${path.slice(0, START)}`, path]));
    // Some programs draw nothing for a line of no length.
    const whole = (_, start, key) => start + known.get(key).replaceAll(/h0(?=M|$)/g, "h.01");
    return svg.replaceAll(/(<path class="[a-z]+" d=")(@[^"]*)/g, whole);
  }

  function withRows(key, value) {
    if (key !== "data" || !value.columns) return value;
    const columns = Object.entries(value.columns);
    const row = (_, i) => Object.fromEntries(columns.map(([field, cells]) => [field, cells[i]]));
    return { values: columns[0]?.[1].map(row) ?? [] };
  }

  async function offer(report) {
    const { ids, svgs, specs } = await unpacked(report.dataset.packed);
    ids.forEach((id, k) => {
      const figure = document.getElementById(id);
      const [svg, spec] = figure.querySelectorAll(".chart-files a");
      svg.href = address("image/svg+xml", withCrowds(svgs[k], figure));
      spec.href = address("application/json", JSON.stringify(specs[k], withRows));
    });
  }

  document.querySelectorAll("[data-packed]").forEach(offer);
}
