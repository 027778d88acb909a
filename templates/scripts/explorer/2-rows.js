// Pasted text as rows of cells, with its comment lines set apart.
{
  const { cellOf, refuse } = sitegen.pasted;
  const MOST = { characters: 2_000_000, rows: 10_000, columns: 50 };
  const ROW_LIMIT = sitegen.numbers.count(MOST.rows, "row");
  // A tie goes to the earlier one: a comma is often inside a cell, and a tab hardly ever.
  const DELIMITERS = ["\t", ";", "|", " ", ","];
  const COMMENT = /^ *(#(?! of )[ #]|#$|\/\/|```)|^(?=.*[-=_]{3})[-=_\s,;|:+]*$/;

  function checkText(text) {
    if (text.startsWith("PK\x03\x04") || text.includes("\0"))
      refuse("This is not a text file. Save it as CSV, or copy its cells and paste them here.");
    if (text.length > MOST.characters)
      refuse(`This is more than 2 MB of text. The limit is ${ROW_LIMIT}.`);
    const garbled = text.split("\n").findIndex((line) => line.includes("\ufffd"));
    if (garbled >= 0)
      refuse(
        `Line ${garbled + 1} has letters that are not in UTF-8. Save the file as “CSV UTF-8”, or copy its cells and paste them here.`,
      );
  }

  const split = (line, delimiter) =>
    (delimiter === " " ? line.trim().split(/[ \t]+/) : line.split(delimiter)).map(cellOf);

  /** The right one gives the rows and their headings one width, and leaves digits in numbers. */
  function delimiterOf(text) {
    const all = text
      .replace(/"([^"\n]*)"/g, (_, inside) => (cellOf(inside).isNumber ? "9" : "q"))
      .split("\n")
      .filter((line) => line.trim() && !COMMENT.test(line));
    const spread = all.filter((_, k) => (all.length - 1 - k) % Math.ceil(all.length / 400) === 0);
    // Titles and notes may outnumber the rows, but seldom have two numbers.
    const numbered = spread.filter((line) => /\d\D+\d/.test(line));
    const sample = numbered.length > 1 ? numbered : spread;
    const worded = all.filter((line) => !/\d/.test(line)).slice(0, 20);
    const share = (among, test) => among.filter(test).length / (among.length || 1);
    const scores = DELIMITERS.map((delimiter) => {
      const rows = sample.map((line) => split(line, delimiter));
      const widths = [...new Set(rows.map((row) => row.length))].filter((width) => width > 1);
      const withDigits = rows.flat().filter((cell) => /\d/.test(cell.text));
      return (
        Math.max(0, ...widths.map((width) => share(rows, (row) => row.length === width))) +
        share(withDigits, (cell) => cell.isNumber) +
        share(rows, (row) => row.filter((cell) => cell.isNumber).length > 1) +
        worded.some((line) => widths.includes(split(line, delimiter).length))
      );
    });
    return DELIMITERS[scores.indexOf(Math.max(...scores))];
  }

  /** The rows that hold anything, each with the line it starts on and that line's text. */
  function records(text, delimiter) {
    const source = delimiter === " " ? text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "") : text;
    const typed = source.split("\n");
    const field = new RegExp(
      `(?: *"((?:[^"]|"")*)" *?|([^${delimiter}\\n]*))([${delimiter}\\n]|$)`,
      "y",
    );
    const [rows, comments] = [[], []];
    for (let line = 1; line <= typed.length; ) {
      const row = { line, text: typed[line - 1], cells: [] };
      if (COMMENT.test(row.text) || !row.text) {
        if (row.text) comments.push(row);
        field.lastIndex += row.text.length + 1;
        line += 1;
        continue;
      }
      for (let end = delimiter; end === delimiter; ) {
        const [whole, inQuotes, plain, after] = field.exec(source);
        if (/^ *"[^"]*$/.test(plain ?? ""))
          refuse(`Line ${line} opens a quotation mark that is never closed.`);
        row.cells.push(cellOf(plain ?? inQuotes.replaceAll('""', '"')));
        line += whole.split("\n").length - 1 + !after;
        end = after;
      }
      // Two stray marks, such as ditto marks, make one cell of all the rows between them.
      const spanned = typed.slice(row.line - 1, line - 1);
      if (spanned[1] && spanned.every((one) => one.split(delimiter).length === row.cells.length))
        refuse(`A quotation mark on line ${row.line} swallows the next line. Remove it.`);
      if (row.cells.some((cell) => cell.text)) rows.push(row);
    }
    return { rows, comments };
  }

  function rowsOf(given) {
    const text = given
      .replace(/^\ufeff/, "")
      .replace(/\r\n?/g, "\n")
      .replace(/^sep=.$/m, "");
    checkText(text);
    const delimiter = delimiterOf(text);
    return { delimiter, ...records(text, delimiter) };
  }

  function checkSize(body, width) {
    if (body.length > MOST.rows)
      refuse(`Line ${body[MOST.rows].line} is past the limit of ${ROW_LIMIT}.`);
    if (width > MOST.columns) refuse(`Line ${body[0].line} has more than ${MOST.columns} columns.`);
  }

  Object.assign(sitegen.pasted, { checkSize, rowsOf, split });
}
