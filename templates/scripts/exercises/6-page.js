// The page's exercises: their state, "Try another", and the line that counts and clears answers.
{
  const { Part, progress } = window.sitegen;

  class Exercise {
    constructor(element, changed) {
      Object.assign(this, { element, changed });
      this.versions = [...element.querySelectorAll(".exercise-version")].map((version, index) => ({
        element: version,
        parts: [...version.querySelectorAll(".part")].map(
          (part, place) => new Part(part, `${element.id}/${index}/${place}`, () => this.sumUp()),
        ),
      }));
      this.parts = this.versions.flatMap((version) => version.parts);
      this.canBeChecked = this.parts.some((part) => part.canBeChecked);
      element.querySelector("[data-action=another]")?.addEventListener("click", () => this.next());
    }

    restore(savedFor = (part) => progress.load(part.name)) {
      for (const part of this.parts) part.restore(savedFor(part));
      const saved = progress.load(this.element.id);
      this.turnTo(Number.isInteger(saved) && saved in this.versions ? saved : 0);
    }

    next() {
      this.turnTo((this.shown + 1) % this.versions.length);
      progress.save(this.element.id, this.shown);
      this.versions[this.shown].element.focus();
    }

    turnTo(shown) {
      this.shown = shown;
      this.versions.forEach((version, index) => (version.element.hidden = index !== shown));
      this.sumUp();
    }

    sumUp() {
      const { dataset } = this.element;
      const isDone = ({ parts }) => this.canBeChecked && parts.every((part) => part.isDone);
      const shown = this.versions[this.shown];
      if (shown.parts.some((part) => part.state === "incorrect")) dataset.state = "incorrect";
      else if (isDone(shown)) dataset.state = "correct";
      else delete dataset.state;
      this.done = this.versions.some(isDone);
      this.element.querySelector(".exercise-done").hidden = !this.done;
      this.changed();
    }
  }

  function footer(exercises) {
    const element = document.querySelector("template.exercise-progress").content.firstElementChild;
    const find = (name) => element.querySelector(`[data-progress=${name}]`);
    const [count, undo] = [find("count"), find("undo")];
    let putBack;

    function clear(wholeCourse) {
      const before = new Map(exercises.flatMap((e) => e.parts.map((p) => [p, p.snapshot()])));
      const restoreStorage = progress.clear(wholeCourse);
      for (const exercise of exercises) exercise.restore();
      putBack = () => {
        restoreStorage();
        for (const exercise of exercises) exercise.restore((part) => before.get(part));
        find("page").focus();
      };
      count.textContent = "Your answers are cleared.";
      undo.hidden = false;
      undo.focus();
    }

    const isKept = progress.isKept();
    find(isKept ? "forgotten" : "kept").remove();
    if (!progress.hasNewer()) find("newer")?.remove();
    find("page").addEventListener("click", () => clear(false));
    const course = find("course");
    course.addEventListener("click", () => clear(true));
    if (!isKept || !("root" in document.documentElement.dataset)) course.remove();
    const offerCourse = () => (course.hidden = !progress.reachesCourse());
    offerCourse();
    for (const event of ["pageshow", "storage"]) addEventListener(event, offerCourse);
    undo.addEventListener("click", () => putBack());
    exercises.at(-1).element.after(element);

    return () => {
      const total = exercises.filter((exercise) => exercise.canBeChecked).length;
      const done = exercises.filter((exercise) => exercise.done).length;
      const text = total ? `${done} of ${total} exercise${total > 1 ? "s" : ""} done.` : "";
      if (count.textContent !== text) count.textContent = text;
      undo.hidden = true;
    };
  }

  // An author's own HTML may use the class name too, but has no versions.
  const elements = [...document.querySelectorAll(".exercise:has(> .exercise-version)")];
  if (elements.length) {
    const exercises = elements.map((element) => new Exercise(element, () => recount()));
    const recount = footer(exercises);
    for (const exercise of exercises) exercise.restore();
    window.sitegen.parts = exercises.flatMap((exercise) => exercise.parts);
  }
}
