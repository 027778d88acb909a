// Answers kept in the browser: one entry for each part, under its course, page and exercise.
{
  // The format of an entry. One that names no version is of version 1.
  const VERSION = 1;
  const { course = "", root = "." } = document.documentElement.dataset;
  const folder = new URL(root || ".", location.href).pathname;
  // Servers offer one page as "a/", "a/index" and "a/index.html".
  const page = location.pathname.slice(folder.length).replace(/((^|\/)index)?(\.html)?$/, "");
  const inCourse = `sitegen:${course}:answers:`;
  const isAtTop = root === "";
  const onPage = `${inCourse}${page || (isAtTop ? "index" : "")}#`;
  // Entries of version 1 may name no page, if theirs is at the top of the site.
  const onNoPage = `${inCourse}#`;

  // Storage can be refused, full or damaged. The exercises then simply forget.
  function attempt(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key)), null);
  const keysFrom = (prefix) =>
    attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));
  // An old copy of a page can meet what a later one saved. It neither reads nor touches that.
  const isNewer = (key) => stored(key)?.version > VERSION;
  const store = (key, text) => isNewer(key) || attempt(() => localStorage.setItem(key, text));

  function adopt(name) {
    const text = localStorage.getItem(onNoPage + name);
    if (text === null || isNewer(onNoPage + name)) return;
    localStorage.setItem(onPage + name, localStorage.getItem(onPage + name) ?? text);
    localStorage.removeItem(onNoPage + name);
  }

  window.sitegen.progress = {
    load(name) {
      if (isAtTop) attempt(() => adopt(name));
      return isNewer(onPage + name) ? null : stored(onPage + name);
    },

    /** `value` is a part's answers, or the bare number of the question that "Try another" is at. */
    save(name, value) {
      const entry = Number.isInteger(value) ? value : { version: VERSION, ...value };
      store(onPage + name, JSON.stringify(entry));
    },

    hasNewer: () => keysFrom(onPage).some(isNewer),

    isKept: () =>
      attempt(() => {
        localStorage.setItem(onPage, "");
        localStorage.removeItem(onPage);
        return true;
      }, false),

    /** Some browsers give each file on a disk its own storage, and no page can ask if they do. */
    reachesCourse: () =>
      location.protocol.startsWith("http") ||
      keysFrom(inCourse).some((key) => !key.startsWith(onPage) && !key.startsWith(onNoPage)),

    /** Returns a function that puts the entries back. */
    clear(wholeCourse) {
      const keys = keysFrom(wholeCourse ? inCourse : onPage).filter((key) => !isNewer(key));
      const entries = keys.map((key) => [key, localStorage.getItem(key)]);
      for (const key of keys) localStorage.removeItem(key);
      return () => entries.forEach((entry) => store(...entry));
    },
  };
}
