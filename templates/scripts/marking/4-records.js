// What the teacher has added: the students' files, and scores, comments and typed-in sheets.
{
  const sitegen = window.sitegen;

  const [FORMAT, VERSION] = ["sitegen-marking", 1];
  const place = `sitegen:${document.documentElement.dataset.course}:marking`;
  const identity = ({ name, wording, label, kind }) => ({ name, wording, label, kind });
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  function parsed(read) {
    try {
      return JSON.parse(read());
    } catch {
      return null;
    }
  }

  /** A term's files would fill localStorage, and leave no room for scores. */
  function inDatabase(mode, request) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("sitegen-marking");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = reject;
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("files", mode);
        const made = request(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(made.result);
        transaction.onabort = reject;
        opening.result.close();
      };
    });
  }

  /** A file is {name, saved} or {name, fault}. A student is {id, scores, paper, chosen}. */
  sitegen.Records = class {
    unkept = new Set();

    constructor(assignment, changedElsewhere) {
      this.assignment = assignment;
      addEventListener("storage", ({ key }) => key === place && this.load().then(changedElsewhere));
    }

    async load() {
      const files = await inDatabase("readonly", (store) => store.get(place)).catch(() => null);
      const students = parsed(() => localStorage.getItem(place));
      this.isNewer = [files, students].some((kept) => kept?.version > VERSION);
      this.files = (!this.isNewer && files?.files) || [];
      this.students = (!this.isNewer && students?.students) || [];
    }

    keepStudents() {
      if (this.isNewer) return;
      try {
        // The time makes it a change, which is what tells other tabs.
        const kept = { version: VERSION, changed: Date.now(), students: this.students };
        localStorage.setItem(place, JSON.stringify(kept));
        this.unkept.delete("students");
      } catch {
        this.unkept.add("students");
      }
    }

    async keepFiles(files) {
      this.files = files;
      if (this.isNewer) return;
      await inDatabase("readwrite", (store) => store.put({ version: VERSION, files }, place)).then(
        () => this.unkept.delete("files"),
        () => this.unkept.add("files"),
      );
      this.keepStudents();
    }

    of(id) {
      return this.students.find((student) => student.id === id) ?? { id, scores: [], paper: [] };
    }

    change(id, edit) {
      const record = this.of(id);
      if (!this.students.includes(record)) this.students.push(record);
      edit(record);
      this.keepStudents();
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
      return this.keepFiles([...this.files, ...files.filter((file) => !isKnown(file))]);
    }

    removeFile(file) {
      return this.keepFiles(this.files.filter((other) => other !== file));
    }

    forget() {
      this.students = [];
      return this.keepFiles([]);
    }

    backup() {
      const { assignment, students, files } = this;
      return JSON.stringify({ format: FORMAT, version: VERSION, assignment, students, files });
    }

    /** Adds what is not here already. False if the text is no backup of this page. */
    async restore(text) {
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
      await this.addFiles(backup.files);
      return true;
    }
  };
}
