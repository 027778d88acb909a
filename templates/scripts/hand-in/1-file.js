// The file of answers that a sheet saves, and that a sheet or the marking page opens.
{
  const sitegen = window.sitegen;

  const [FORMAT, VERSION] = ["sitegen-answers", 1];
  // From the surest sign that two questions are the same one to the least sure.
  const SIGNS = [["name", "wording"], ["wording"], ["name"], ["label"]];

  const isText = (value) => typeof value === "string";
  const listOf = (isItem) => (list) => Array.isArray(list) && list.every(isItem);
  const isAnswer = (answer) =>
    [answer?.name, answer?.wording, answer?.label, answer?.kind].every(isText) &&
    listOf(listOf(isText))(answer.given) &&
    listOf(listOf(Number.isFinite))(answer.sketch ?? []);
  const isWhole = (file) =>
    file.version === VERSION &&
    [file.assignment, file.title, file.id, file.name, file.text, file.data].every(isText) &&
    isText(file.saved) &&
    !Number.isNaN(Date.parse(file.saved)) &&
    listOf(isAnswer)(file.answers);

  sitegen.answersFile = {
    write: (content) =>
      JSON.stringify({ format: FORMAT, version: VERSION, saved: new Date(), ...content }),

    /** {saved}, or else {fault}: "damaged", "newer", "sheet" or "other". */
    read(text) {
      let file;
      try {
        file = JSON.parse(text);
      } catch {
        if (text.includes('id="hand-in"')) return { fault: "sheet" };
        return { fault: !text.trim() || text.includes(FORMAT) ? "damaged" : "other" };
      }
      if (file?.format !== FORMAT) return { fault: "other" };
      if (file.version > VERSION) return { fault: "newer" };
      return isWhole(file) ? { saved: file } : { fault: "damaged" };
    },

    FAULTS: {
      damaged: (name) => `${name} is damaged, and cannot be read.`,
      newer: (name) => `${name} was saved from a sheet that a newer sitegen made.`,
      sheet: (name) => `${name} is the sheet itself, and not the answers that it saves.`,
      other: (name) => `${name} is not a file of saved answers.`,
    },

    /** For each question, the entry that belongs to it, though it may have been moved or reworded. */
    match(questions, entries) {
      const [found, left] = [questions.map(() => undefined), new Set(entries)];
      for (const signs of SIGNS) {
        questions.forEach((question, at) => {
          const fits = (entry) => ["kind", ...signs].every((sign) => entry[sign] === question[sign]);
          found[at] ??= [...left].find(fits);
          left.delete(found[at]);
        });
      }
      return found;
    },
  };

  sitegen.listed = (names) => new Intl.ListFormat("en-GB").format(names);

  sitegen.download = (name, content, type) => {
    const href = URL.createObjectURL(new Blob([content], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // Safari reads the address only once its user has agreed to the download.
    setTimeout(() => URL.revokeObjectURL(href), 600_000);
  };
}
