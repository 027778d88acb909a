// A table as a spreadsheet copies or saves it.
{
  const { pasted } = sitegen;
  const { Layout, Unreadable, at, lines, quoted, readColumn, refuse, rowsOf, totalsIn } = pasted;
  const COLUMNS_SUMMED = 12;

  const cellsAt = (rows, place) => rows.map((row) => ({ ...at(row, place), line: row.line }));
  const share = (cells, test) =>
    cells.filter(test).length / cells.filter((cell) => cell.isNumber || cell.isWord).length;

  /** A column of dates or measurements was probably meant, and a column of names was not. */
  function refuseTooFew({ body, head }, places, others) {
    const isFigures = (cell) => /^\P{L}*\d/u.test(cell.text);
    const meant = others
      .filter((cells) => share(cells, isFigures) > 0.5 || cells.some((cell) => cell.isNumber))
      .at(-1)
      ?.find((cell) => cell.isWord);
    const name = head && places.length ? quoted(at(head, places[0]).text) : "one";
    const found = meant
      ? `On line ${meant.line}, ${quoted(meant.text)} is not a plain number.`
      : `From line ${body[0].line} on, ${places.length ? `only ${name}` : "no column"} has plain numbers.`;
    refuse(`Two columns of numbers are needed. ${found}`);
  }

  function titleOf({ head, units, passed }, place, places) {
    const unit = units ? at(units, place).text.replace(/^[([]|[)\]]$/g, "") : "";
    // A line that was passed over may call the first column y.
    const isPair = places.length === 2 && !head && !passed.length;
    const unnamed = isPair ? "xy"[places.indexOf(place)] : `Column ${place + 1}`;
    return ((head && at(head, place).text) || unnamed) + (unit && ` (${unit})`);
  }

  /** A column that cannot be read has a `problem`, which stops only those who need it. */
  function columnsOf(layout, rows, places, setting) {
    const cells = places.map((place) => cellsAt(rows, place));
    const table = { ...layout, allNumbers: cells.flat().filter((cell) => cell.isNumber) };
    return places.map((place, k) => {
      const title = titleOf(layout, place, places);
      const isIndex = place === 0 && layout.head && !at(layout.head, 0).text;
      try {
        return { title, place, isIndex, ...readColumn(title, cells[k], table, setting) };
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        return { title, place, values: [], marks: [], problem: error.message };
      }
    });
  }

  /**
   * `setting(name)` gives the student's answer, or "". "first" is headings or data, and "decimal"
   * point or comma. Only if they matter is it asked for "totals", drop or keep, and "gaps", gaps
   * or values.
   */
  function readTable(text, setting) {
    const typed = rowsOf(text);
    if (!typed.rows.length) refuse("There is nothing to read yet. Paste two columns of numbers.");
    if (typed.rows.length < 2)
      refuse(`Two columns of numbers are needed. Line ${typed.rows[0].line} is the only row.`);
    const layout = new Layout(typed, setting("first"));
    const { body, head, passed, delimiter } = layout;
    const all = (head ?? body[0]).cells.map((_, place) => cellsAt(body, place));
    const places = [...all.keys()].filter((k) => share(all[k], (cell) => cell.isNumber) >= 0.5);
    const others = all.filter((_, place) => !places.includes(place));
    if (places.length < 2) refuseTooFew(layout, places, others);
    if (!head && !setting("first") && delimiter === "," && places[2] && !text.includes("."))
      refuse(
        `On line ${body[0].line}, the commas could part columns or mark decimals. If they part columns, say under “First line” what it holds. If not, copy the cells straight from your spreadsheet.`,
      );

    const isSound = (column) => !column.problem;
    let columns = columnsOf(layout, body, places, setting);
    const summable = columns.filter(isSound).slice(0, COLUMNS_SUMMED);
    const totals = new Set(totalsIn(body, summable.map((column) => column.values), setting));
    const rows = body.filter((row) => !totals.has(row));
    if (totals.size) columns = columnsOf(layout, rows, places, setting);
    if (columns.filter(isSound).length < 2) refuse(columns.filter((c) => c.problem).at(-1).problem);

    const marks = [...new Set(columns.flatMap((column) => column.marks))].map(quoted);
    const isNames = (cells) => 2 * new Set(cells.map((cell) => cell.text)).size > cells.length;
    const label = all.indexOf(others.find(isNames));
    return {
      columns,
      headings: head?.line,
      start: rows[0].line,
      names: rows.map((row) => at(row, label).text || `Line ${row.line}`),
      notes: [
        passed.length && `Passed over as text: ${lines(passed)}.`,
        totals.size && `Left out as totals: ${lines([...totals])}.`,
        marks.length && `Taken as gaps: ${marks.slice(0, 12).join(", ")}${marks[12] ? "…" : "."}`,
        ...columns
          .filter((column) => column.problem)
          .map(({ title, problem }) => `${quoted(title)} cannot be chosen. ${problem}`),
      ].filter(Boolean),
    };
  }

  pasted.readTable = readTable;
}
