// The rows that sum up each question and each student.
{
  const sitegen = window.sitegen;
  const { make, shown, outOf } = sitegen.cards;
  const { percent } = sitegen.numbers;

  const MOST_MISTAKES = 3;

  const number = (text) => make("td.number", {}, text);
  const toScore = (count) => count > 0 && make("span.marking-due", {}, `${count} to score`);
  const opener = (text, onclick) => make("button", { type: "button", onclick }, text);

  function commonest(marks) {
    const tally = new Map();
    for (const { fields } of marks) {
      for (const text of new Set(fields.flatMap((field) => field.mistakes))) {
        // A teacher's note may quote each student's own numbers.
        const same = text.startsWith("Chose") ? text : text.replace(/[−-]?\d[\d.,'\u00a0\u202f]*/g, "");
        tally.set(same, { text, count: 1 + (tally.get(same)?.count ?? 0) });
      }
    }
    return [...tally.values()].sort((a, b) => b.count - a.count).slice(0, MOST_MISTAKES);
  }

  sitegen.overview = {
    /** `marks` are those of the students who have handed in. What is still to score is left out. */
    question(question, marks, open) {
      const settled = marks.filter((mark) => mark.state !== "due");
      const having = (state) => marks.filter((mark) => mark.state === state).length;
      const mean = (sum) => sum / settled.length;
      const line = ({ count, text }) => make("li", {}, make("strong", {}, `${count} × `), text);
      const followed = { count: having("follows"), text: "Full marks for following an earlier mistake." };
      return make(
        "tr",
        {},
        make("th", { scope: "row" }, opener(question.label, open), toScore(having("due"))),
        number(shown(question.points)),
        number(settled.length ? percent(mean(having("right"))) : "–"),
        number(settled.length ? shown(mean(settled.reduce((sum, mark) => sum + mark.points, 0))) : "–"),
        make("td", {}, make("ul", {}, commonest(marks).map(line), followed.count > 0 && line(followed))),
      );
    },

    student(result, open) {
      const { student, file, hasWork, total, due } = result;
      return make(
        "tr",
        {},
        make("th", { scope: "row" }, opener(sitegen.intake.nameOf(student), open)),
        make("td", {}, hasWork ? (file?.name ?? "Typed in") : "Missing", hasWork && toScore(due)),
        number(hasWork ? outOf(total, sitegen.downloads.possible(result)) : "–"),
      );
    },
  };
}
