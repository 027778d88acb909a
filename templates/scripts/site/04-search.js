// The search dialog. Its index is a script, since a page opened from disk may not fetch.
{
  const MOST_RESULTS = 30;
  const WORDS_BEFORE = 6;
  const WORDS_SHOWN = 26;
  const dialog = document.querySelector(".site-search");
  const root = document.documentElement.dataset.root;

  const start = () => {
    const input = dialog.querySelector("input");
    const status = dialog.querySelector(".site-search-status");
    const list = dialog.querySelector("ul");
    let loader;

    const load = () => {
      loader = document.createElement("script");
      loader.src = `${root}assets/search-index.js`;
      loader.onload = update;
      loader.onerror = () => {
        status.textContent = "The search index could not be loaded.";
        loader = undefined;
      };
      document.head.append(loader);
    };

    const marked = (words, found) =>
      words.flatMap((word, k) => [
        found[k] ? Object.assign(document.createElement("mark"), { textContent: word }) : word,
        " ",
      ]);

    const excerpt = (text, marks, isNamed) => {
      const words = text.split(" ");
      const found = marks(words);
      const first = isNamed ? 0 : found.indexOf(true);
      const from = first > WORDS_SHOWN / 2 ? first - WORDS_BEFORE : 0;
      const shown = marked(words.slice(from, from + WORDS_SHOWN), found.slice(from));
      return [from ? "… " : "", ...shown, from + WORDS_SHOWN < words.length ? "…" : ""];
    };

    const result = (passage, marks) => {
      const item = dialog.querySelector("template").content.cloneNode(true);
      item.querySelector("a").href = root + passage.url;
      const title = passage.title.split(" ");
      item.querySelector("strong").append(...marked(title, marks(title)));
      item.querySelector("small").append(passage.within, " ");
      // A definition of what was asked for is read from its start.
      const isNamed = passage.kind === "term" && marks(title).includes(true);
      item.querySelector("span").append(...excerpt(passage.text, marks, isNamed));
      return item;
    };

    const count = (n, query, isPartial) => {
      if (!query) return "Type a word or two. The arrow keys move through the results.";
      if (n === 0) return `Nothing matches “${query}”.`;
      if (isPartial) return "Nothing has all those words. These come nearest.";
      if (n > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${n} results`;
      return n === 1 ? "1 result" : `${n} results`;
    };

    const update = () => {
      if (!sitegen.searchIndex) return;
      const { found, marks, isPartial } = sitegen.search(input.value);
      list.replaceChildren(...found.slice(0, MOST_RESULTS).map((one) => result(one, marks)));
      status.textContent = count(found.length, input.value.trim(), isPartial);
    };

    const open = () => {
      if (!loader) load();
      dialog.showModal();
      input.select();
    };

    document.querySelector(".site-search-button")?.addEventListener("click", open);
    document.addEventListener("keydown", (event) => {
      if (event.key === "k" && (event.ctrlKey || event.metaKey) && !dialog.open) {
        event.preventDefault();
        open();
      }
    });
    if (navigator.userAgent.includes("Mac")) {
      document.querySelector(".site-search-button kbd")?.replaceChildren("⌘ K");
    }
    input.addEventListener("input", update);
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || target.closest("a, button")) dialog.close();
    });
    dialog.addEventListener("keydown", (event) => {
      const stops = [input, ...list.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing) return;
      if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
      else if (event.key === "Escape") dialog.close();
      else if (event.key === "Enter" && event.target === input) stops[1]?.click();
      else return;
      event.preventDefault();
    });
  };

  if (dialog) start();
}
