// "Save my answers" and "Open saved answers", at the end of a student's own sheet.
{
  const { answersFile, download, listed } = window.sitegen;

  function setUp(panel) {
    const { file: fileName, questions, ...sheet } = JSON.parse(panel.dataset.sheet);
    const parts = questions.map(({ name }) => window.sitegen.parts.find((part) => part.name === name));
    const [input, undo] = ["input", "[data-action=undo]"].map((query) => panel.querySelector(query));
    let before;

    function say(...sentences) {
      panel.querySelector("[aria-live]").textContent = sentences.filter(Boolean).join(" ");
      undo.hidden = true;
    }

    function fill(answers) {
      parts.forEach((part, at) => {
        part.restore(answers[at]);
        part.save();
      });
    }

    function save() {
      const answers = parts.map((part, at) => ({ ...questions[at], ...part.snapshot() }));
      download(fileName, answersFile.write({ ...sheet, answers }), "application/json");
      const open = questions.filter((_, at) => !parts[at].isAnswered).map(({ label }) => label);
      say(
        `Saved as ${fileName}, with your other downloads.`,
        open.length && `You have not finished ${listed(open)}.`,
        "If you change an answer, save again.",
      );
    }

    async function open(file) {
      const { saved, fault } = answersFile.read(await file.text());
      if (fault) return say(answersFile.FAULTS[fault](file.name));
      if (saved.assignment !== sheet.assignment && saved.data !== sheet.data) {
        return say(`${file.name} holds answers to other work: “${saved.title}”.`);
      }
      if (saved.id !== sheet.id) return say(`${file.name} belongs to another student’s sheet.`);
      before = parts.map((part) => part.snapshot());
      fill(answersFile.match(questions, saved.answers));
      const isSame = saved.text === sheet.text && saved.data === sheet.data;
      say(
        `The answers in ${file.name} are now on this sheet.`,
        !isSame && "They were saved from another version of it, so check each one.",
      );
      undo.hidden = false;
    }

    panel.querySelector("[data-action=save]").addEventListener("click", save);
    input.addEventListener("change", async () => {
      if (input.files.length) await open(input.files[0]);
      input.value = "";
    });
    undo.addEventListener("click", () => {
      fill(before);
      say("Your answers are as they were before.");
      input.focus();
    });
  }

  document.querySelectorAll(".hand-in[data-sheet]").forEach(setUp);
}
