// A teacher's chart that has params stays a picture until a reader comes near it.
{
  const refuse = () => Promise.reject(new Error("a chart loads nothing"));
  const loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

  function rowsOf({ size, columns }) {
    const row = (_, i) => Object.fromEntries(columns.map(([name, cells]) => [name, cells[i]]));
    return Array.from({ length: size }, row);
  }

  const { withDecimalMark } = sitegen.numbers;
  const written = (cell) => (typeof cell === "number" ? withDecimalMark(cell) : String(cell));

  /** Vega writes the value beside a slider, and in a menu, as a program would. */
  function rewriteControls(bind) {
    for (const label of bind.querySelectorAll("[type=range] + span, option, [type=radio] + label")) {
      const rewrite = () => {
        const [text] = label.childNodes;
        if (/^-?\d+\.\d+$/.test(text?.data)) text.data = withDecimalMark(text.data);
      };
      new MutationObserver(rewrite).observe(label, { childList: true });
      rewrite();
    }
  }

  function tipText(value) {
    if (typeof value !== "object") return written(value);
    const own = Object.entries(value).filter(([name]) => !name.startsWith("_"));
    return own.map(([name, cell]) => `${name}: ${written(cell)}`).join("\n");
  }

  class LiveChart {
    #tip = Object.assign(document.createElement("div"), { className: "own-chart-tip" });
    #queue = Promise.resolve();
    #layout;
    #view;
    drawing;

    constructor(root) {
      this.root = root;
      this.given = JSON.parse(root.querySelector("script").textContent);
      this.stage = root.querySelector(".own-chart-stage");
      this.controls = root.querySelector(".own-chart-controls");
      this.controls.querySelector("button").addEventListener("click", () => this.draw(true));
      this.stage.addEventListener("pointerleave", () => this.#tip.remove());
      new ResizeObserver(() => this.draw(false)).observe(root);
    }

    draw(afresh) {
      const unloaded = this.root.querySelector("[data-unloaded]");
      this.#queue = this.#queue
        .then(() => this.#draw(afresh))
        .then(
          () => (unloaded.hidden = true),
          () => (unloaded.hidden = false),
        );
    }

    async #draw(afresh) {
      // The style sheet changes pictures at the same width.
      const layout = this.root.clientWidth < 440 ? this.given.specs.length - 1 : 0;
      if (!this.root.clientWidth || (layout === this.#layout && !afresh)) return;
      await Promise.all([sitegen.loadVega(), document.fonts.load('1em "Sitegen Labels"')]);
      const { specs, tables, dragged } = this.given;
      const data = (specs[layout].data ?? []).map((entry) =>
        entry.name in tables ? { ...entry, values: rowsOf(tables[entry.name]) } : entry,
      );
      const [drawing, bind] = [document.createElement("div"), document.createElement("div")];
      const view = new window.vega.View(window.vega.parse({ ...specs[layout], data }), {
        renderer: "svg",
        container: drawing,
        bind,
        loader,
        hover: true,
        tooltip: (handler, event, item, value) => this.#showTip(event, value),
      });
      await view.runAsync();
      const svg = drawing.querySelector("svg");
      const fit = () => drawing.style.setProperty("--width", `${svg.getAttribute("width")}px`);
      new MutationObserver(fit).observe(svg, { attributeFilter: ["width"] });
      fit();
      drawing.className = `own-chart-live${dragged ? " own-chart-dragged" : ""}`;
      drawing.setAttribute("aria-hidden", "true");
      // Radio buttons are grouped by name, which another chart may share.
      for (const input of bind.querySelectorAll("[type=radio]")) {
        input.name += `-${roots.indexOf(this.root)}`;
      }
      rewriteControls(bind);
      this.#view?.finalize();
      this.drawing?.remove();
      this.#tip.remove();
      [this.#view, this.drawing, this.#layout] = [view, drawing, layout];
      this.stage.append(drawing);
      this.controls.firstElementChild.replaceWith(bind);
      this.root.classList.add("own-chart-awake");
    }

    #showTip(event, value) {
      const tip = this.#tip;
      if (value == null || value === "") return tip.remove();
      tip.textContent = tipText(value);
      this.root.append(tip);
      const box = this.root.getBoundingClientRect();
      const left = Math.min(event.x - box.left + 12, box.width - tip.offsetWidth);
      tip.style.left = `${Math.max(0, left)}px`;
      tip.style.top = `${event.y - box.top + 16}px`;
    }
  }

  const roots = [...document.querySelectorAll(".own-chart:has(> script)")];
  const charts = [];
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        nearing.unobserve(target);
        charts.push(new LiveChart(target));
      }
    },
    { rootMargin: "300px" },
  );
  roots.forEach((root) => nearing.observe(root));

  // Vega takes a pointer's place to be in its own pixels, but the page may have shrunk the chart.
  let held;
  function rescale(event) {
    const over = charts.find(({ drawing }) => drawing?.contains(event.target));
    if (event.type === "pointerdown" || (event.type === "pointermove" && !event.buttons)) {
      held = over;
    }
    const svg = (held ?? over)?.drawing.querySelector("svg");
    const box = svg?.getBoundingClientRect();
    if (!box?.width) return;
    const scale = svg.getAttribute("width") / box.width;
    Object.defineProperties(event, {
      clientX: { value: box.left + (event.clientX - box.left) * scale },
      clientY: { value: box.top + (event.clientY - box.top) * scale },
    });
  }
  const moves = ["down", "move", "up", "over"].flatMap((move) => [`pointer${move}`, `mouse${move}`]);
  for (const type of [...moves, "click", "dblclick", "wheel"]) {
    addEventListener(type, rescale, { capture: true, passive: true });
  }
}
