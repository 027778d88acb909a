// One student's answer to one question, as the teacher and the student's feedback page show it.
{
  const sitegen = window.sitegen;
  const { exact, rounded } = sitegen.numbers;

  const VERDICTS = {
    right: "Right.",
    follows: "Follows correctly from an earlier wrong answer.",
    wrong: "Wrong.",
    unread: "Could not be marked automatically.",
  };

  /** Strings become text and never markup, which is what keeps a student's words harmless. */
  function make(tag, properties, ...children) {
    const [name, ...classes] = tag.split(".");
    const element = Object.assign(document.createElement(name), properties);
    if (classes.length) element.className = classes.join(" ");
    element.append(...children.flat().filter((child) => child && child !== true));
    return element;
  }

  const shown = (points) => exact(rounded(points, 2));
  const outOf = (points, most) => `${points === null ? "–" : shown(points)} / ${shown(most)}`;
  const note = (text) => text && make("p.marking-note", {}, text);

  function sketchOf({ question, sketch }) {
    const axes = document.querySelectorAll("[data-axes]")[question.axes].content.cloneNode(true);
    const pad = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    pad.setAttribute("class", "sketch-pad");
    pad.setAttribute("viewBox", "0 0 1000 1000");
    pad.setAttribute("preserveAspectRatio", "none");
    pad.append(sitegen.sketchPath(sketch));
    axes.querySelector(".chart").append(pad);
    return make("div.sketch-area", {}, axes);
  }

  function fieldOf(field, marked, place, reveal) {
    const accepted = field.accepted && ` (accept ${field.accepted})`;
    return [
      make(
        "p",
        {},
        place,
        marked.state === "blank" ? "No answer." : [make("bdi.marked-given", {}, marked.shown), " · "],
        VERDICTS[marked.state],
        reveal && make("span.marking-note", {}, ` Key: ${field.text}${accepted}`),
      ),
      ...marked.notes.map(note),
    ];
  }

  function answerOf(mark, isPaper, reveal) {
    const { question, fields, given } = mark;
    if (fields.length) {
      const place = (at) => fields.length > 1 && `(${at + 1}) `;
      const lines = fields.flatMap((marked, at) => fieldOf(question.fields[at], marked, place(at), reveal));
      return [...lines, fields.some(({ state }) => state === "wrong") && note(question.feedback)];
    }
    return [
      mark.isBlank && make("p", {}, isPaper ? "On paper." : "No answer."),
      mark.sketch.length > 0 && sketchOf(mark),
      given.flat().length > 0 && make("p.marked-given.prose", { dir: "auto" }, given.flat().join("\n")),
    ];
  }

  const labelled = (text, control) => make("label", {}, text, control);

  function paperBox(field, kind, given, label, changed) {
    if (kind === "multiple") {
      const ticks = field.choices.map(([value]) =>
        make("input", { type: "checkbox", value, checked: given.includes(value) }),
      );
      const read = () => ticks.filter((tick) => tick.checked).map((tick) => tick.value);
      for (const tick of ticks) tick.oninput = () => changed(read());
      return ticks.map((tick, at) => make("label", {}, tick, field.choices[at][1]));
    }
    const options = field.choices?.map(([value, text]) => new Option(text, value));
    const box = options
      ? make("select", {}, new Option("(none)", ""), options)
      : make("input", { type: "text", autocomplete: "off", spellcheck: false });
    box.value = given[0] ?? "";
    box.oninput = () => changed(box.value.trim() ? [box.value] : []);
    return [labelled(label, box)];
  }

  function paperBoxes({ question, given }, enter) {
    const typed = question.fields.map((_, at) => given[at] ?? []);
    const boxes = question.fields.flatMap((field, at) =>
      paperBox(field, question.kind, typed[at], typed.length > 1 ? `Blank ${at + 1}` : "Answer", (now) => {
        typed[at] = now;
        enter("paper", { given: [...typed] });
      }),
    );
    return boxes.length > 0 && make("div.marked-inputs", {}, boxes);
  }

  function scoreBoxes(current, isPaper, enter) {
    const { question, own, comment } = current();
    // Not of type "number", which a turn of the mouse wheel would change.
    const value = own === null ? "" : shown(own);
    const score = make("input", { type: "text", inputMode: "decimal", autocomplete: "off", value });
    score.oninput = () => {
      const fits = (points) => points >= 0 && points <= question.points + 0.005;
      const typed = sitegen.readNumber(score.value)?.readings?.map(({ value }) => value).find(fits);
      const isRefused = typed === undefined && score.value.trim();
      score.setCustomValidity(isRefused ? `Give a number from 0 to ${shown(question.points)}.` : "");
      score.reportValidity();
      const points = typed && Math.min(typed, question.points);
      enter("scores", { points, stamp: current().stamp, isPaper });
    };
    const words = make("textarea", { rows: 1, value: comment });
    words.oninput = () => enter("scores", { comment: words.value });
    const label = question.fields.length ? "Override" : "Score";
    return make("div.marked-inputs", {}, labelled(label, score), labelled("Comment", words));
  }

  function card(heading, ...children) {
    const element = make("section.marked", {}, make("h3", {}, make("bdi", {}, heading), make("span")), ...children);
    const show = (mark) => {
      element.dataset.state = mark.state;
      element.querySelector("h3 > span").textContent = outOf(mark.points, mark.question.points);
    };
    return { element, show };
  }

  const modelAnswer = ({ solution }) => solution && note(`Solution: ${solution}`);

  sitegen.cards = {
    make,
    shown,
    outOf,

    forStudent(mark, isPaper, reveal) {
      const { element, show } = card(
        mark.question.label,
        note(mark.question.prompt),
        answerOf(mark, isPaper, reveal),
        mark.own !== null && mark.fields.length > 0 && make("p", {}, "Your teacher set this mark."),
        reveal && modelAnswer(mark.question),
        mark.comment && make("p.marked-given", {}, `Comment: ${mark.comment}`),
      );
      show(mark);
      return element;
    },

    /** `current` gives the latest mark, and `update` shows it without disturbing the boxes. */
    forTeacher(heading, current, isPaper, enter) {
      const [answer, { question }] = [make("div"), current()];
      const { element, show } = card(
        heading,
        note(question.prompt),
        isPaper && paperBoxes(current(), enter),
        answer,
        !question.fields.length && modelAnswer(question),
        scoreBoxes(current, isPaper, enter),
      );
      function update() {
        const mark = current();
        const outdated = mark.outdated !== null && `You gave ${shown(mark.outdated)} to a different answer. Score it again.`;
        answer.replaceChildren(
          make("div", {}, answerOf(mark, isPaper, true), outdated && make("p.marking-due", {}, outdated)),
        );
        show(mark);
      }
      update();
      return { element, update };
    },
  };
}
