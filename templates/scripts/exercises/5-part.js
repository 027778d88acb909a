// One question: its answer boxes, its Check button and its feedback.
{
  const sitegen = window.sitegen;

  const isGroup = (field) => field.matches("fieldset");
  const ticks = (field) => [...field.querySelectorAll(".choice > input")];

  function read(field) {
    if (!isGroup(field)) return field.value.trim() ? [field.value] : [];
    return ticks(field).flatMap((tick) => (tick.checked ? [tick.value] : []));
  }

  function write(field, saved) {
    const given = Array.isArray(saved) ? saved : [];
    if (isGroup(field)) for (const tick of ticks(field)) tick.checked = given.includes(tick.value);
    else field.value = given[0] ?? "";
  }

  function markField(field) {
    const after = field.closest(".blank")?.nextSibling?.nodeValue ?? "";
    return sitegen.mark(JSON.parse(field.dataset.key), read(field), after);
  }

  function paragraph(text, className = "") {
    return Object.assign(document.createElement("p"), { textContent: text, className });
  }

  function verdictOn(results) {
    const wrong = results.flatMap((result, index) => (result.right ? [] : [index + 1]));
    if (!wrong.length) return "Correct.";
    if (results[0].incomplete) return "Not yet. What you ticked is right, but there is more.";
    if (results.length === 1) return "Not quite.";
    const listed = new Intl.ListFormat("en-GB").format(wrong.map(String));
    return `Not quite. Look again at blank${wrong.length > 1 ? "s" : ""} ${listed}.`;
  }

  const whichBlank = (fields, at) => (fields.length > 1 ? `Blank ${at + 1}: ` : "");

  function whatIsMissing(fields, results) {
    const at = results.findIndex((result) => result.empty || result.again);
    if (at < 0) return null;
    const field = fields[at];
    const which = whichBlank(fields, at);
    if (results[at].again) return { field, text: which + results[at].again };
    return { field, text: `${which}${field.matches("input") ? "Type" : "Choose"} an answer first.` };
  }

  sitegen.Part = class {
    constructor(element, name, changed) {
      Object.assign(this, { element, name, changed });
      this.fields = [...element.querySelectorAll("[data-answer]")];
      this.status = element.querySelector(".part-status");
      this.selfCheck = element.querySelector(".self-check");
      this.canBeChecked = Boolean(element.querySelector("[data-action=check]"));
      if (element.querySelector(".sketch-pad")) {
        this.pad = sitegen.sketchPad(element, () => this.save());
      }
      for (const field of this.fields) {
        field.addEventListener("input", () => this.edited());
        field.addEventListener("keydown", (event) => {
          const submits = event.key === "Enter" && !event.isComposing && event.target.matches("input");
          if (submits && this.canBeChecked) this.check();
        });
      }
      this.on("check", () => this.check());
      this.on("agree", () => this.judge("correct"));
      this.on("disagree", () => this.judge("incorrect"));
    }

    on(action, listener) {
      this.element.querySelector(`[data-action=${action}]`)?.addEventListener("click", listener);
    }

    get state() {
      return this.element.dataset.state;
    }

    /** Marked right or, where nothing can mark it, at least answered. */
    get isDone() {
      return this.canBeChecked ? this.state === "correct" : this.isAnswered;
    }

    get isAnswered() {
      return this.fields.every((field) => read(field).length) || Boolean(this.pad?.read().length);
    }

    snapshot() {
      return { given: this.fields.map(read), state: this.state, sketch: this.pad?.read().slice() };
    }

    // A saved answer is marked afresh, since the data, and so the key, may have changed.
    restore(saved) {
      this.fields.forEach((field, index) => write(field, saved?.given?.[index]));
      this.pad?.write(saved?.sketch);
      this.show();
      if (this.selfCheck) this.selfCheck.hidden = true;
      if (!saved?.state || !this.canBeChecked) return;
      if (this.selfCheck) this.showJudgement(saved.state);
      else this.mark();
    }

    save() {
      sitegen.progress.save(this.name, this.snapshot());
      this.changed();
    }

    edited() {
      this.show();
      this.save();
    }

    check() {
      if (this.selfCheck) return this.compare();
      const missing = this.mark();
      if (missing) (isGroup(missing) ? ticks(missing)[0] : missing).focus();
      this.save();
    }

    /** Show the verdict, or else ask for the field that stands in the way of one, and return it. */
    mark() {
      const results = this.fields.map(markField);
      const missing = whatIsMissing(this.fields, results);
      if (missing) {
        this.show(undefined, [paragraph(missing.text)]);
        return missing.field;
      }
      const state = results.every((result) => result.right) ? "correct" : "incorrect";
      const names = results.flatMap((result, at) => result.feedback.map((name) => `${at}-${name}`));
      const notes = [...names, state === "correct" ? "" : "wrong"].flatMap((name) => {
        const note = this.element.querySelector(`template[data-feedback="${name}"]`);
        return note ? [note.content.cloneNode(true)] : [];
      });
      // The same mistake in two blanks is named once.
      const distinct = notes.filter((note, at) => notes.findIndex((n) => n.isEqualNode(note)) === at);
      const doubts = results.flatMap(({ doubt }, at) =>
        doubt ? [paragraph(whichBlank(this.fields, at) + doubt)] : [],
      );
      this.show(state, [paragraph(verdictOn(results), "verdict"), ...doubts, ...distinct]);
      this.fields.forEach((field, index) => {
        field.dataset.mark = results[index].right ? "right" : "wrong";
        if (!isGroup(field)) field.setAttribute("aria-invalid", String(!results[index].right));
      });
      return null;
    }

    // Prose and sketches are for the student to judge, against the model answer.
    compare() {
      const version = this.element.closest(".exercise-version");
      const shared = ":scope > .exercise-solution details";
      const own = this.element.querySelector(".exercise-solution details");
      (own ?? version.querySelector(shared)).open = true;
      this.selfCheck.hidden = false;
      this.show(undefined, [paragraph("Compare your answer with the model answer below.")]);
      this.save();
    }

    judge(state) {
      this.showJudgement(state);
      this.save();
    }

    showJudgement(state) {
      const agreed = state === "correct";
      const text = agreed ? "You marked this as right." : "You marked this to try again.";
      this.show(agreed ? "correct" : "incorrect", [paragraph(text, "verdict")]);
    }

    show(state, feedback = []) {
      if (state) this.element.dataset.state = state;
      else delete this.element.dataset.state;
      for (const field of this.fields) {
        delete field.dataset.mark;
        field.removeAttribute("aria-invalid");
      }
      this.status?.replaceChildren(...feedback);
    }
  };
}
