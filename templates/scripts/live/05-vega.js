// Vega draws each chart exactly over its still.
{
  class Canvas {
    #view;
    #element = document.createElement("div");
    #given = new Map();

    constructor(stage, spec) {
      this.#element.className = "live-drawing";
      this.#element.inert = true;
      const options = { renderer: "svg", container: this.#element, bind: null };
      this.#view = new window.vega.View(window.vega.parse(spec), options);
      this.stage = stage;
    }

    async draw({ frame, rows, paths }) {
      const view = this.#view;
      const { left, top, right, bottom, width, height, titles, headings } = frame;
      const signals = { width, height, padding: { left, top, right, bottom } };
      for (const name of ["x", "y"]) {
        signals[`${name}_domain`] = [frame[name].low, frame[name].high];
        signals[`${name}_ticks`] = frame[name].ticks;
        signals[`${name}_labels`] = frame[name].labels;
      }
      for (const [name, value] of Object.entries(signals)) {
        if (this.#isNew(name, value)) view.signal(name, value);
      }
      for (const [name, values] of Object.entries({ ...rows, titles, headings })) {
        // Vega marks each row as its own, so it gets copies.
        if (this.#isNew(name, values))
          view.data(
            name,
            values.map((row) => ({ ...row })),
          );
      }
      await view.runAsync();
      // As in a still, a crowd of marks is one path, put in after Vega has styled it.
      for (const [layer, merged] of Object.entries(paths)) {
        const marks = this.#element.querySelectorAll(`.${layer}_marks > path`);
        merged.forEach(({ kind, d }, i) => {
          marks[i].removeAttribute("transform");
          marks[i].setAttribute("class", kind);
          if (marks[i].getAttribute("d") !== d) marks[i].setAttribute("d", d);
        });
      }
      if (!this.#element.isConnected) this.stage.prepend(this.#element);
    }

    #isNew(name, value) {
      const text = JSON.stringify(value);
      const isNew = this.#given.get(name) !== text;
      this.#given.set(name, text);
      return isNew;
    }
  }

  Object.assign(sitegen.live, { Canvas });
}
