// One student's marks: the page's own marker on each answer, and then the teacher's scores.
{
  const sitegen = window.sitegen;

  function markField(field, given, trail) {
    const choice = (name) => field.choices.find(([own]) => own === name)?.[1];
    const shown = field.choices ? given.map((name) => choice(name) ?? "(a choice that has gone)") : given;
    const isGone = field.choices && given.some((name) => choice(name) === undefined);
    const result = isGone ? { again: true } : sitegen.mark(field.key, given, field.after);
    const follows = trail.follows(field, given, result);
    let state = result.right ? "right" : follows ? "follows" : "wrong";
    if (result.empty || result.again) state = result.empty ? "blank" : "unread";
    const named = state === "wrong" ? result.feedback.filter((n) => !field.key.right.includes(n)) : [];
    const notes = [...named.map((name) => field.notes[name]), result.doubt].filter(Boolean);
    const mistakes = field.choices ? named.map((name) => `Chose “${choice(name)}”.`) : notes;
    return { state, shown: shown.join("; "), notes, mistakes };
  }

  function markQuestion(question, answer, score, trail, isPaper) {
    const [given, sketch] = [answer?.given ?? [], answer?.sketch ?? []];
    const fields = question.fields.map((field, at) => markField(field, given[at] ?? [], trail));
    const count = (...states) => fields.filter((field) => states.includes(field.state)).length;
    const isBlank = !given.flat().length && !sketch.length;
    let automatic = (question.points * count("right", "follows")) / fields.length;
    if (!fields.length) automatic = isBlank && !isPaper ? 0 : null;
    // A score is for the answer that the teacher saw, and a later file may hold another.
    const stamp = isBlank ? "" : JSON.stringify([given, sketch.flat().reduce((a, b) => a + b, 0)]);
    const own = score?.stamp === stamp ? (score.points ?? null) : null;
    const outdated = own === null ? (score?.points ?? null) : null;
    const points = own ?? automatic;
    const isDue = own === null && (points === null || outdated !== null || count("unread") > 0);
    const isFull = points >= question.points - 0.005 && (question.points > 0 || !count("wrong", "blank"));
    let state = isFull ? "right" : points ? "partly" : "wrong";
    if (isFull && own === null && count("follows")) state = "follows";
    if (isDue) state = "due";
    const comment = score?.comment ?? "";
    return { question, fields, given, sketch, isBlank, stamp, own, outdated, points, state, comment };
  }

  /** `answers` and `scores` are lists that name their questions. Written work has no points yet. */
  sitegen.markStudent = (questions, answers, scores, isPaper) => {
    const [given, scored] = [answers, scores].map((list) => sitegen.answersFile.match(questions, list));
    const trail = new sitegen.Trail();
    const marks = questions.map((q, at) => markQuestion(q, given[at], scored[at], trail, isPaper));
    return {
      marks,
      total: sitegen.numbers.rounded(marks.reduce((sum, mark) => sum + mark.points, 0), 2),
      due: marks.filter((mark) => mark.state === "due").length,
    };
  };
}
