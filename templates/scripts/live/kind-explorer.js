// The student's table lives only in this page's memory: it is neither sent nor stored.
{
  const { add, kinds, removal } = sitegen.live;
  const numbers = sitegen.numbers;
  const MOST_BYTES = 4_000_000;
  const AXES = ["x", "y"];

  /** The first columns that can be read, with a column of row numbers last. */
  function usualIn({ columns }) {
    const sound = [...columns.keys()].filter((k) => !columns[k].problem);
    return sound.sort((a, b) => columns[a].isIndex - columns[b].isIndex);
  }

  /** A chosen column is followed by its heading, or by its place if only that heading changed. */
  function chosenIn(table, figure) {
    const { columns } = table;
    const before = figure.table === figure.data.table ? [] : figure.table.columns;
    const changed = before.filter(({ title }, k) => title !== columns[k]?.title);
    const isEdit = before.length === columns.length && changed.length < 2;
    const kept = AXES.map((axis) => {
      const was = Number(figure.value(axis));
      const k = isEdit ? was : columns.findIndex(({ title }) => title === before[was]?.title);
      if (isEdit && columns[k].problem) sitegen.pasted.refuse(columns[k].problem);
      return k < 0 || columns[k].problem ? undefined : k;
    });
    const spare = usualIn(table).filter((k) => !kept.includes(k));
    return kept.map((k) => k ?? spare.shift());
  }

  function offer(figure, table) {
    const [usual, chosen] = [usualIn(table), chosenIn(table, figure)];
    AXES.forEach((axis, n) => {
      const options = table.columns.map(({ title, problem }, k) => {
        const option = new Option(title, k, k === usual[n], k === chosen[n]);
        return Object.assign(option, { disabled: Boolean(problem) });
      });
      figure.control(axis).replaceChildren(...options);
    });
    const most = figure.data.mostListed;
    const { length } = table.names;
    const list = figure.one(".live-rows > div");
    list.replaceChildren();
    for (let row = 0; row < Math.min(length, most); row += 1) {
      const label = add(list, "label", "live-switch");
      const box = Object.assign(add(label, "input", ""), { type: "checkbox", value: row });
      box.dataset.control = "row";
      label.append(table.names[row]);
    }
    if (length > most) add(list, "p", "", figure.say("unlisted", { most }));
  }

  /** The example's note no longer applies, and it is the student's chart that prints. */
  function showAsOwn(figure) {
    figure.root.classList.add("live-own");
    for (const stale of figure.all(".print-only, .chart-note")) stale.remove();
    for (const part of figure.all("[data-changes]")) part.classList.remove("screen-only");
  }

  kinds.explorer = (figure) => {
    const paste = figure.one("textarea");
    const notice = figure.one(".live-notice");
    let [removable, inner, timer] = [];

    function explore(table) {
      figure.table = table;
      figure.point = -1;
      removable = removal(figure);
      inner = kinds.explore(figure, table, removable);
    }

    function tell(text, isProblem) {
      notice.textContent = text;
      notice.classList.toggle("live-problem", isProblem);
      paste.setAttribute("aria-invalid", isProblem);
    }

    function read(text) {
      const asked = new Set();
      // A question that few tables raise is shown only when one does.
      const setting = (name) => {
        const menu = figure.one(`[data-reading="${name}"]`);
        asked.add(menu);
        menu.parentElement.hidden = false;
        return menu.value;
      };
      try {
        const table = sitegen.pasted.readTable(text, setting);
        offer(figure, table);
        explore(table);
        for (const menu of figure.all("[data-seldom]").filter((one) => !asked.has(one))) {
          menu.value = "";
          menu.parentElement.hidden = true;
        }
        const summary = figure.say(table.headings ? "read-headed" : "read-bare", {
          rows: numbers.count(table.names.length, "row"),
          columns: table.columns.length,
          line: table.headings ?? table.start,
        });
        tell([summary, ...table.notes].join(" "), false);
        showAsOwn(figure);
        figure.change();
      } catch (error) {
        if (!(error instanceof sitegen.pasted.Unreadable)) throw error;
        tell(`${error.message} ${figure.say("unchanged")}`, true);
      }
    }

    function open(picker) {
      const [file] = picker.files;
      if (!file) return;
      // Unlike Blob.text, a FileReader follows the byte-order mark of a UTF-16 file.
      const reader = new FileReader();
      reader.addEventListener("error", () => tell(figure.say("unopened"), true));
      reader.addEventListener("load", () => {
        const isText = !reader.result.includes("\0") && file.size <= MOST_BYTES;
        paste.value = isText ? reader.result : "";
        picker.value = "";
        read(reader.result);
      });
      reader.readAsText(file.slice(0, MOST_BYTES + 2));
    }

    figure.one(".live-paste").oninput = ({ target, inputType }) => {
      clearTimeout(timer);
      // What was said of one table's totals and gaps does not hold for the next.
      if (target.type === "file" || /^insertFrom/.test(inputType))
        for (const menu of figure.all("[data-seldom]")) menu.value = "";
      if (target.type === "file") open(target);
      else
        timer = setTimeout(
          () => read(paste.value),
          /^(insertText|insertLine|delete)/.test(inputType) ? 600 : 0,
        );
    };
    // Choosing another column is one way out of a fault in the chosen one.
    for (const axis of AXES) {
      figure.control(axis).onchange = () => notice.matches(".live-problem") && read(paste.value);
    }
    // A reset makes the kind anew, and must not lose the student's table.
    explore(figure.table ?? figure.data.table);

    const delegated =
      (name) =>
      (...given) =>
        removable.handlers[name](...given);
    return {
      ...Object.fromEntries(Object.keys(removable.handlers).map((name) => [name, delegated(name)])),
      listed: () => inner.listed(),
      facts: (point) => inner.facts(point),
      update: () => inner.update(),
    };
  };
}
