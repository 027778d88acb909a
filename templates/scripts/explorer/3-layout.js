// Where the headings and the data are, among titles, units and notes. See sitegen/data/layout.
{
  const { cellOf, checkSize, quoted, refuse, split } = sitegen.pasted;
  const SIGN = /^\s*([#%;!*@&$'/\\]+|--+|REM\b)(?![,|]| ?[-+.(]?\d)/;
  const UNIT =
    /^([([].*|.*[°%$£€²³µμΩ/].*|[nucdmkMG]?([mgslLVAWJN]|Pa|Hz|mol)[23]?|[KCFhd]|in|ft|lbs?|mpg|mph|ppm|(min|sec|hr|yr|second|minute|hour|day|week|month|year)s?)$/;
  // Such as <1 or #DIV/0!, which belong in a row of data.
  const SPOILT = /^([<>~≤≥=-]? ?\d[\d.,]*\S?$|#[A-Z])/;
  const CREDIT = /^(((data )?sources?|notes?) ?:|©)/i;
  const YEAR = /^(1[89]|20)\d\d$/;
  const EMPTY = cellOf("");

  const at = (row, place) => row.cells[place] ?? EMPTY;
  const filled = (row) => row.cells.filter((cell) => cell.text);
  const numbersIn = (cells) => cells.filter((cell) => cell.isNumber);
  const wordsIn = (cells) => cells.filter((cell) => cell.isWord);
  const differ = (cells) => new Set(cells.map((cell) => cell.text)).size === cells.length;

  /** Among the rows that have a number, these columns have no more words than numbers. */
  function numberPlaces(rows) {
    const counted = rows.filter((row) => numbersIn(row.cells).length);
    const leads = new Map();
    for (const { cells } of counted.slice(Math.min(counted.length / 4, 50))) {
      cells.forEach(({ isNumber, isWord }, k) => {
        if (isNumber || isWord) leads.set(k, (leads.get(k) ?? 0) + (isNumber ? 1 : -0.999));
      });
    }
    return [...leads.keys()].filter((k) => leads.get(k) > 0).sort((a, b) => a - b);
  }

  class Layout {
    constructor({ rows, comments, delimiter }, first) {
      Object.assign(this, { delimiter, places: numberPlaces(rows) });
      const { head, units, start } = first === "data" ? { start: 0 } : this.#top(rows, first);
      const repeats = [head?.text, units?.text];
      const below = rows.slice(start).filter((row) => !repeats.includes(row.text));
      this.body = below.slice(0, this.#footnoteIn(below));
      if (!this.body.length) refuse(`There are no rows of numbers under line ${rows[0].line}.`);
      this.head = head ?? (first === "data" ? undefined : this.#inComment(rows, comments));
      this.units = units;
      const used = new Set([this.head?.line, units?.line, ...this.body.map((row) => row.line)]);
      this.passed = [...rows, ...comments].filter((row) => !used.has(row.line));
      this.#checkShape();
    }

    #over(row) {
      return this.places.map((k) => at(row, k));
    }

    #isData(row, least) {
      return !wordsIn(this.#over(row)).length && numbersIn(this.#over(row)).length >= least;
    }

    #spans(row) {
      const named = this.#over(row).filter((cell) => cell.text).length;
      return 2 * named > this.places.length - (this.places[0] === 0 && !at(row, 0).text);
    }

    #isText(row) {
      const words = wordsIn(this.#over(row));
      const numbers = numbersIn(row.cells).length;
      return words.length > 2 * numbers && !words.every((cell) => SPOILT.test(cell.text));
    }

    #isUnits(row) {
      const words = wordsIn(this.#over(row));
      return 2 * words.filter((cell) => UNIT.test(cell.text)).length > words.length;
    }

    /** As in `country,2019,2020`, above values that are not years. */
    #namesYears(row, later) {
      const years = this.#over(row).map((cell) => cell.text);
      const below = later.flatMap((other) => this.#over(other));
      const inOrder = years.every((year, k) => YEAR.test(year) && !(year <= years[k - 1]));
      return years.length > 1 && inOrder && !below.some((cell) => YEAR.test(cell.text));
    }

    /** `% done,x,y` is a line of headings, but `% x,y` could as well be a comment. */
    #isSigned(row, rows) {
      const sign = SIGN.exec(row.text)?.[1];
      const isShared = rows.some((other) => other !== row && SIGN.exec(other.text)?.[1] === sign);
      return sign && sign !== this.delimiter
        ? isShared || at(row, 0).text === sign || this.delimiter === " " || !this.#spans(row)
        : false;
    }

    /** The lines of headings and units, and the place of the first row of data. */
    #top(rows, first) {
      const plain = rows.findIndex((row) => this.#isData(row, (this.places.length + 1) / 2));
      const top = rows.slice(0, plain < 0 ? 1 : plain);
      const above = top.filter((row) => !this.#isSigned(row, top));
      const isWorded = (row) => this.#spans(row) && this.#isText(row);
      const from = above.findIndex(isWorded);
      // Words below a row of data, however full of gaps that is, are never headings.
      const end = above.findIndex((row, k) => k > from && numbersIn(this.#over(row)).length > 1);
      const worded = above.slice(0, end < 0 ? undefined : end).filter(isWorded);
      if (worded.length) return this.#among(worded, rows);

      const place = rows.indexOf([...above, ...rows.slice(top.length)].find((r) => this.#spans(r)));
      const row = rows[Math.max(place, 0)];
      if (first || this.#namesYears(row, rows.slice(place + 1, place + 6)))
        return { head: row, start: rows.indexOf(row) + 1 };
      const [word] = wordsIn(this.#over(row));
      if (word && numbersIn(this.#over(row)).length)
        refuse(
          `Line ${row.line} has ${quoted(word.text)} beside a number. Say under “First line” whether it holds headings; if it is data, correct it.`,
        );
      const start = above.length ? rows.indexOf(above[0]) : top.length;
      const isText = above.length && !numbersIn(above[0].cells).length && !this.#spans(above[0]);
      return isText ? { head: above[0], start: start + 1 } : { start };
    }

    /** The headings are the last line of words, or one above it that could as well be. */
    #among(worded, rows) {
      let head = worded.at(-1);
      for (const upper of worded.slice(0, -1).reverse()) {
        const isProse = upper.text.includes(", ") && !head.text.includes(", ");
        const isLike = filled(upper).length >= filled(head).length && differ(this.#over(upper));
        const isUnlikely = this.#isUnits(head) || !differ(wordsIn(this.#over(head)));
        if (upper.line + 1 < head.line || !isLike) break;
        if (!isUnlikely && (isProse || filled(head).length < 3)) break;
        head = upper;
      }
      const next = rows.indexOf(head) + 1;
      const isMore = (row) =>
        !numbersIn(row.cells).length &&
        this.#isText(row) &&
        (this.#isUnits(row) || (this.#spans(row) && differ(wordsIn(this.#over(row)))));
      let start = next;
      while (rows[start] && isMore(rows[start])) start += 1;
      return { head, start, units: start > next && this.#isUnits(rows[next]) ? rows[next] : null };
    }

    /** Headings are taken from a comment only if it alone has one word for each column. */
    #inComment(rows, comments) {
      const [{ line, cells }] = this.body;
      const fitting = [...rows, ...comments]
        .filter((row) => row.line < line && SIGN.test(row.text))
        .map((row) => ({ ...row, cells: split(row.text.replace(SIGN, ""), this.delimiter) }))
        .filter((row) => row.cells.length === cells.length)
        .filter((row) => row.cells.every(({ text }) => /^\p{L}(.*[^:,])?$/u.test(text)));
      return fitting.length === 1 ? fitting[0] : undefined;
    }

    /** Where the last lines start, if they have no numbers and are not just rows with gaps. */
    #footnoteIn(rows) {
      let found = rows.length;
      for (let k = rows.length - 1; k > 0; k -= 1) {
        const [{ text, isWord }, ...others] = filled(rows[k]);
        const isCredit = CREDIT.test(text) || CREDIT.test(rows[k].text);
        if (!isWord || (numbersIn(others).length && !isCredit)) break;
        const isProse = isCredit || /^[*†]/.test(text) || rows[k].text.split(" ").length > 5;
        const isMisfit = !others.length && (this.places[0] === 0 || rows[k].cells.length === 1);
        if (isProse || isMisfit || rows[k].line > rows[k - 1].line + 1) found = k;
      }
      return found;
    }

    /** A row with too many or too few cells would put its numbers in the wrong columns. */
    #checkShape() {
      const { body, delimiter, places } = this;
      const model = this.head ?? body[0];
      const width = model.cells.length;
      checkSize(body, width);
      const endsEmpty = body.some((row) => row.cells.length === width && !row.cells.at(-1).text);
      // A tab after the last cell of a line is easily lost. A missing comma could be anywhere.
      const isShort = ({ cells }) =>
        cells.length < width &&
        (delimiter !== "\t" || cells.some((cell, k) => cell.isNumber && !places.includes(k)));
      const isLong = ({ cells }) =>
        cells.length > width && cells.slice(width - endsEmpty).some((cell) => cell.text);
      const odd = body.find((row) => isShort(row) || isLong(row));
      if (!odd) return;
      const advice =
        delimiter === " " || (delimiter === "," && isLong(odd))
          ? `If cells have ${delimiter === " " ? "spaces" : "commas"} in them, copy them straight from your spreadsheet.`
          : "Give every column a cell, even if it is empty.";
      const cells = sitegen.numbers.count(odd.cells.length, "cell");
      refuse(`Line ${odd.line} has ${cells}, but line ${model.line} has ${width}. ${advice}`);
    }
  }

  Object.assign(sitegen.pasted, { Layout, at });
}
