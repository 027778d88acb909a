// The marking page: it keeps everyone's results up to date, and joins them to its controls.
{
  const { Records, cards, download, downloads, intake, listed, overview } = window.sitegen;
  const { make, outOf } = cards;
  const { count } = sitegen.numbers;

  const scheme = JSON.parse(document.getElementById("scheme").textContent);
  const { questions } = scheme.students[0];
  const dialog = document.querySelector(".marking dialog");
  const records = new Records(scheme.assignment, () => {
    dialog.close();
    markAll();
  });
  const loaded = records.load();
  let sorted, results;

  const place = (name) => document.querySelector(`[data-show=${name}]`);
  const on = (action, listener) =>
    document.querySelector(`[data-action=${action}]`)?.addEventListener("click", listener);
  const button = (text, onclick, disabled = false) => make("button", { type: "button", onclick, disabled }, text);
  const reveals = () => document.querySelector("[data-option=reveal]").checked;
  const assess = (student) => intake.assess(student, sorted.own.get(student.id), records.of(student.id));

  function markAll() {
    sorted = intake.sort(records.files, scheme);
    results = scheme.students.map(assess);
    showAll();
  }

  function notice({ text, file, student }) {
    function act(label, action) {
      const onclick = async () => {
        await action();
        markAll();
      };
      return make("button.screen-only", { type: "button", onclick }, label);
    }
    const choose = () => records.change(student.id, (record) => (record.chosen = intake.tagOf(file)));
    const remove = () => records.removeFile(file);
    return make("li", {}, text, student && act("Count this one", choose), file && act("Remove", remove));
  }

  function storageTrouble() {
    if (records.isNewer) return "A newer copy of this page has marking in this browser. Nothing done here is kept.";
    if (records.unkept.has("students")) return "This browser will not keep your scores. Save a backup before you leave.";
    return records.unkept.size ? "This browser cannot keep the files. Add them again when you come back." : "";
  }

  function showAll() {
    const done = results.filter((result) => result.hasWork);
    const missing = results.filter((result) => !result.hasWork).map(({ student }) => intake.nameOf(student));
    const due = done.reduce((sum, result) => sum + result.due, 0);
    const hasBegun = done.length + records.files.length > 0;
    const notices = [
      ...(hasBegun && missing.length ? [{ text: `Missing: ${listed(missing)}.` }] : []),
      ...sorted.notices,
      ...results.flatMap((result) => result.notices),
    ];
    place("summary").textContent = `Marked ${done.length} of ${count(results.length, "student")}.`;
    place("storage").textContent = storageTrouble();
    place("unfinished").textContent = due
      ? `You have ${count(due, "answer")} still to score, so some totals may be too low.`
      : "";
    place("notices").replaceChildren(...notices.map(notice));
    place("questions").replaceChildren(
      ...questions.map((question, at) =>
        overview.question(question, done.map(({ marks }) => marks[at]), () => showQuestion(at)),
      ),
    );
    place("students").replaceChildren(...results.map((result, who) => overview.student(result, () => showStudent(who))));
  }

  function cardFor(heading, who, at, changed) {
    const { student, file } = results[who];
    return cards.forTeacher(heading, () => results[who].marks[at], !file, (list, values) => {
      records.enter(student, at, list, values);
      results[who] = assess(student);
      changed();
    });
  }

  /** `row` finds the button that opened it, which is made afresh when the dialog closes. */
  function showView(heading, { list, row, show }, ...content) {
    const last = place(list).children.length - 1;
    const steps = [button("Previous", () => show(row - 1), !row), button("Next", () => show(row + 1), row === last)];
    heading.id = "marking-view";
    const actions = make("div.marking-actions", {}, steps, button("Close", () => dialog.close()));
    dialog.replaceChildren(make("header", {}, heading, actions), ...content.filter(Boolean));
    dialog.onclose = () => {
      showAll();
      place(list).children[row].querySelector("button").focus();
    };
    if (!dialog.open) dialog.showModal();
    dialog.querySelector(".marked :is(input, select)")?.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }

  function showStudent(who) {
    const { student, file } = results[who];
    const heading = make("h2");
    const shown = student.questions.map(({ label }, at) => cardFor(label, who, at, update));
    function update() {
      heading.textContent = `${intake.nameOf(student)}: ${outOf(results[who].total, downloads.possible(results[who]))}`;
      for (const card of shown) card.update();
    }
    update();
    const href = `../students/${encodeURIComponent(student.stem)}.html`;
    const source = file ? `From ${file.name}. ` : "No file counts. Type in the answers from their paper sheet. ";
    showView(
      heading,
      { list: "students", row: who, show: showStudent },
      make("p.marking-note", {}, source, make("a", { href, target: "_blank" }, "See their sheet")),
      ...shown.map((card) => card.element),
      button("Save feedback page", () => downloads.feedback(scheme, results[who], reveals())),
    );
  }

  function showQuestion(at) {
    const isDue = (who) => results[who].marks[at].state === "due";
    const order = [...results.keys()].filter((who) => results[who].hasWork).sort((a, b) => isDue(b) - isDue(a));
    const shown = order.map((who) => {
      const card = cardFor(intake.nameOf(results[who].student), who, at, () => card.update());
      return card.element;
    });
    const view = { list: "questions", row: at, show: showQuestion };
    showView(make("h2", {}, questions[at].label), view, !shown.length && make("p", {}, "No one has handed in yet."), ...shown);
  }

  const input = document.querySelector(".marking-files input");
  input.addEventListener("change", async () => {
    await loaded;
    await records.addFiles(await intake.open(input.files));
    input.value = "";
    markAll();
  });

  on("marks", () => downloads.marks(scheme, results));
  on("gradebook", ({ target }) => downloads.gradebook(scheme, results, target.dataset.system));
  on("feedback", () => downloads.allFeedback(scheme, results, reveals()));
  on("back-up", () => download(`${scheme.stem}-marking.json`, records.backup(), "application/json"));
  // Not through the students' input, where a student could hand in a backup with scores in it.
  const picker = make("input", { type: "file" });
  on("restore", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const isRestored = await records.restore(await file.text());
    place("backup").textContent = isRestored
      ? `${file.name} is added. Where you had already given a score, it stands.`
      : `${file.name} is not a backup of this page.`;
    picker.value = "";
    markAll();
  });
  on("forget", async () => {
    if (!confirm("Forget every file, score and comment on this page?")) return;
    await records.forget();
    markAll();
  });

  loaded.then(() => {
    markAll();
    document.querySelector(".marking-work").hidden = false;
  });
}
