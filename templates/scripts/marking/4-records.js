// What the teacher has added: the students' files, and scores, comments and typed-in sheets.
{
  const sitegen = window.sitegen;

  const [FORMAT, VERSION] = ["sitegen-marking", 1];
  // Apart, so that files which fill the browser's storage cannot cost the teacher's own work.
  const LISTS = ["students", "files"];
  const prefix = `sitegen:${document.documentElement.dataset.course}:marking:`;
  const identity = ({ name, wording, label, kind }) => ({ name, wording, label, kind });
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  function parsed(read) {
    try {
      return JSON.parse(read());
    } catch {
      return null;
    }
  }

  const stored = (list) => parsed(() => localStorage.getItem(prefix + list));

  /** A file is {name, saved} or {name, fault}. A student is {id, scores, paper, chosen}. */
  sitegen.Records = class {
    unkept = new Set();

    constructor(assignment, changedElsewhere) {
      this.assignment = assignment;
      this.load();
      addEventListener("storage", ({ key }) => {
        if (!key?.startsWith(prefix)) return;
        this.load();
        changedElsewhere();
      });
    }

    load() {
      this.isNewer = LISTS.some((list) => stored(list)?.version > VERSION);
      for (const list of LISTS) this[list] = (!this.isNewer && stored(list)?.[list]) || [];
    }

    keep(list) {
      if (this.isNewer) return;
      try {
        localStorage.setItem(prefix + list, JSON.stringify({ version: VERSION, [list]: this[list] }));
        this.unkept.delete(list);
      } catch {
        this.unkept.add(list);
        if (list === "students") this.makeRoom();
      }
    }

    makeRoom() {
      if (!stored("files")) return;
      localStorage.removeItem(`${prefix}files`);
      this.unkept.add("files");
      this.keep("students");
    }

    of(id) {
      return this.students.find((student) => student.id === id) ?? { id, scores: [], paper: [] };
    }

    change(id, edit) {
      const record = this.of(id);
      if (!this.students.includes(record)) this.students.push(record);
      edit(record);
      this.keep("students");
    }

    /** Set some of what `list`, "scores" or "paper", holds for one of a student's questions. */
    enter(student, at, list, values) {
      this.change(student.id, (record) => {
        const old = sitegen.answersFile.match(student.questions, record[list])[at];
        const entry = { ...old, ...identity(student.questions[at]), ...values };
        record[list] = [...record[list].filter((other) => other !== old), entry];
      });
    }

    /** Choosing the same file again adds nothing. */
    addFiles(files) {
      const isKnown = (file) => this.files.some((old) => old.name === file.name && isSame(old, file));
      this.files = [...this.files, ...files.filter((file) => !isKnown(file))];
      this.keep("files");
    }

    removeFile(file) {
      this.files = this.files.filter((other) => other !== file);
      this.keep("files");
    }

    forget() {
      for (const list of LISTS) {
        this[list] = [];
        this.keep(list);
      }
    }

    backup() {
      const { assignment, students, files } = this;
      return JSON.stringify({ format: FORMAT, version: VERSION, assignment, students, files });
    }

    /** Adds what is not here already. False if the text is no backup of this page. */
    restore(text) {
      const backup = parsed(() => text);
      const about = [backup?.format, backup?.version, backup?.assignment];
      if (!isSame(about, [FORMAT, VERSION, this.assignment])) return false;
      for (const theirs of backup.students) {
        this.change(theirs.id, (record) => {
          record.chosen ??= theirs.chosen;
          for (const list of ["scores", "paper"]) {
            const own = sitegen.answersFile.match(theirs[list], record[list]);
            const merged = theirs[list].map((entry, at) => ({ ...entry, ...own[at] }));
            record[list] = [...record[list].filter((entry) => !own.includes(entry)), ...merged];
          }
        });
      }
      this.addFiles(backup.files);
      return true;
    }
  };
}
