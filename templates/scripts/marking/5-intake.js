// Whose each file is, which of a student's files counts, and what to say about all the others.
{
  const sitegen = window.sitegen;
  const { answersFile, listed } = sitegen;

  const PAPER = "paper";
  // A zip's folders, and what macOS adds to one.
  const NOT_A_FILE = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

  const nameOf = ({ id, name }) => (name ? `${name} (${id})` : `Sheet ${id}`);
  const tagOf = (file) => `${file.saved.saved} ${file.name}`;
  const when = (file) =>
    new Date(file.saved.saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

  async function opened(file) {
    try {
      if (!/\.zip$/i.test(file.name)) return [{ name: file.name, ...answersFile.read(await file.text()) }];
      const inside = (await sitegen.zip.read(file)).filter(({ name }) => !NOT_A_FILE.test(name));
      const read = async ({ name, text }) => ({ name, ...answersFile.read(await text().catch(() => "")) });
      return inside.length ? await Promise.all(inside.map(read)) : [{ name: file.name, fault: "other" }];
    } catch {
      return [{ name: file.name, fault: "damaged" }];
    }
  }

  function whyForeign({ name, saved, fault }, scheme, student) {
    if (fault) return answersFile.FAULTS[fault](name);
    if (saved.assignment !== scheme.assignment && saved.data !== student?.data) {
      return `${name} holds the answers of ${nameOf(saved)} to other work: “${saved.title}”.`;
    }
    return student ? null : `${name} is from ${nameOf(saved)}, who is not on the roster.`;
  }

  /** The teacher's choice, else a typed-in sheet, else the latest file that had this data. */
  function counted(student, files, record) {
    const chosen = files.find((file) => tagOf(file) === record.chosen);
    if (chosen) return chosen;
    if (record.paper.some((answer) => answer.given.flat().length)) return PAPER;
    const usable = files.filter((file) => file.saved.data === student.data);
    const [latest] = usable.sort((a, b) => Date.parse(b.saved.saved) - Date.parse(a.saved.saved));
    return latest ?? (record.scores.some((score) => score.isPaper && score.points != null) ? PAPER : null);
  }

  function aboutVersion(student, { name, saved }) {
    const found = answersFile.match(student.questions, saved.answers);
    const labels = (test) => student.questions.filter((q, at) => test(q, found[at])).map((q) => q.label);
    const reworded = labels((question, answer) => answer && answer.wording !== question.wording);
    const added = labels((_, answer) => !answer);
    const dropped = saved.answers.filter((answer) => !found.includes(answer)).map((a) => a.label);
    return [
      `${name}, from ${nameOf(student)}, is from an earlier version of the sheet.`,
      saved.data === student.data ? "It is marked by today’s key." : "It is marked against other data.",
      reworded.length && `Reworded since: ${listed(reworded)}.`,
      added.length && `Not in it: ${listed(added)}.`,
      dropped.length && `No longer asked: its ${listed(dropped)}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  function aboutUnused(student, file, used) {
    const whose = `${file.name}, from ${nameOf(student)},`;
    if (file.saved.data !== student.data) {
      return `${whose} is from an earlier version of the sheet, with other data, so it is not marked.`;
    }
    if (used === PAPER) return `${whose} is not marked, because you typed in their sheet.`;
    const given = ({ saved }) => JSON.stringify(saved.answers.map((a) => [a.given, a.sketch]));
    if (given(file) === given(used)) return `${whose} is repeated: it has the same answers as ${used.name}.`;
    const counts = `The file that counts is ${used.name}, saved on ${when(used)}.`;
    return `${whose} is repeated. It was saved on ${when(file)}. ${counts}`;
  }

  sitegen.intake = {
    nameOf,
    tagOf,

    open: async (files) => (await Promise.all([...files].map(opened))).flat(),

    /** Each student's files, by id, and a notice for each file that is no one's. */
    sort(files, scheme) {
      const students = new Map(scheme.students.map((student) => [student.id, student]));
      const [own, notices] = [new Map(scheme.students.map(({ id }) => [id, []])), []];
      for (const file of files) {
        const text = whyForeign(file, scheme, students.get(file.saved?.id));
        if (text) notices.push({ text, file });
        else own.get(file.saved.id).push(file);
      }
      return { own, notices };
    },

    /** A student's marks and notices. `file` is the one that counts, if any does. */
    assess(student, files, record) {
      const used = counted(student, files, record);
      const file = used === PAPER ? null : used;
      const notices = files
        .filter((other) => other !== file)
        .map((other) => ({ text: aboutUnused(student, other, used), file: other, student }));
      if (file && (file.saved.text !== student.text || file.saved.data !== student.data)) {
        notices.unshift({ text: aboutVersion(student, file), file });
      }
      const answers = file?.saved.answers ?? record.paper;
      const marked = sitegen.markStudent(student.questions, answers, record.scores, !file);
      return { student, file, hasWork: Boolean(used), notices, ...marked };
    },
  };
}
