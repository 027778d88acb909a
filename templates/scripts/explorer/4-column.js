// One column's cells as numbers: its decimal mark, its unit and its gaps. See sitegen/data/values.
{
  const { quoted, refuse } = sitegen.pasted;
  // 999, 9998, -99.99, -888, and the ends of the integers and floats that loggers store.
  const CODE =
    /^(-?(9+[6-9](\.9+)?|9{5,}\.\d+|9\.99+|8{3,}|7{3,}|3276[78]|65535|214748364[78]|10{20}|(1|9\.9\d*|3\.40\d*)e\+[23]\d)|-9(\.9+)?)$/;
  // These are codes only below zero, and only where several rows have them.
  const ROUND = /^-([1-9]0{2,}|[1-8])$/;
  const DATE = /^(1[89]|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])?$/;
  const DATE_TITLE = /dat[eu]|day|time|ymd|month|period|yymm/i;

  const where = (cell) => `On line ${cell.line}, ${quoted(cell.text)}`;
  const both = (one, other) =>
    `Line ${one.line} has ${quoted(one.text)} but line ${other.line} has ${quoted(other.text)}.`;
  const written = (value) => String(Number(value.toPrecision(10)));

  /** For each decimal mark, a cell that can have no other. */
  const proofs = (cells) => ({
    point: cells.find((cell) => Number.isNaN(cell.comma)),
    comma: cells.find((cell) => Number.isNaN(cell.point)),
  });

  /** Ask the column's own cells, then the other columns', and last the kind of text. */
  function markFor(cells, { allNumbers, delimiter }) {
    const { point, comma } = proofs(cells);
    if (point && comma) refuse(`${both(point, comma)} Use one decimal mark throughout a column.`);
    const doubtful = cells.filter((cell) => cell.point !== cell.comma);
    if (point || comma || !doubtful.length) return comma ? "comma" : "point";
    const elsewhere = proofs(allNumbers);
    if (!elsewhere.point !== !elsewhere.comma) return elsewhere.comma ? "comma" : "point";
    const has = (form, among = cells) => among.some((cell) => form.test(cell.text));
    const readerUsesPoints = (0.5).toLocaleString().includes(".");
    const hasWholes = has(/^-?[1-9]\d\d+$/, allNumbers) || doubtful.length < cells.length;
    const isUsual = has(/,/)
      ? !has(/\./) && (has(/[$£¥₹]/) || (delimiter === "," && !elsewhere.comma && hasWholes))
      : delimiter === "," || (delimiter !== ";" && readerUsesPoints && !has(/^\D*\d{3}\D*$/));
    if (isUsual && !has(/€/)) return "point";
    const [cell] = doubtful;
    const [one, other] = [cell.point, cell.comma].map(sitegen.numbers.withDecimalMark);
    return refuse(`${where(cell)} could be ${one} or ${other}. Choose under “Decimal mark”.`);
  }

  /** Accounts put a currency on some rows only. But 0.5 among percentages could be 50%. */
  function checkUnit(cells) {
    const hasPercent = cells.some((cell) => cell.unit === "%");
    const [first, ...rest] = cells.filter((cell) => cell.unit || hasPercent);
    const other = rest.find((cell) => cell.unit !== first.unit);
    if (other) refuse(`${both(first, other)} Write the whole column in one unit.`);
  }

  /** The more that it looks like a code, the less far from the others it need be. */
  function standsApart(code, rows, others) {
    if (others.length < 2 || code * (others[0] - code) > 0) return false;
    const from = (value) => Math.abs(value - others[0]);
    const middle = (others[(others.length - 1) >> 1] + others[others.length >> 1]) / 2;
    const [gap, span] = [from(code), from(others.at(-1))];
    const isOnlyNegative = code <= -99 && others[0] >= 0;
    const isLoneNegative = isOnlyNegative && gap > from(middle) / 4;
    if (ROUND.test(written(code)))
      return rows > 1 && others.length > 3 && (gap > 2 * span || isLoneNegative);
    if (isOnlyNegative) return rows > 1 || isLoneNegative;
    const isPlain = written(code).replace(/\D/g, "").length > 2;
    return gap > (span * (isPlain ? 1 : 3)) / (rows > 1 ? 2 : 1);
  }

  /** The values at either end that look like codes and stand far from the rest. */
  function gapCodes(values) {
    const leading = (inwards) => {
      const looks = inwards.slice(0, 4).map((v) => CODE.test(written(v)) || ROUND.test(written(v)));
      return [...looks, false].indexOf(false);
    };
    const far = (inwards, most) => {
      for (let size = most; size > 0; size -= 1) {
        const rows = values.filter((value) => value === inwards[size - 1]).length;
        if (standsApart(inwards[size - 1], rows, inwards.slice(size))) return inwards.slice(0, size);
      }
      return [];
    };
    const sorted = [...new Set(values)].sort((a, b) => a - b);
    const low = leading(sorted);
    const high = leading(sorted.slice(low).reverse());
    const found = far(sorted.slice(0, sorted.length - high), low);
    return [...found, ...far(sorted.slice(found.length).reverse(), high)];
  }

  /** The column's `values`, and the `marks`, such as ? or -999, that the student says are gaps. */
  function readColumn(title, cells, table, setting) {
    const words = cells.filter((cell) => cell.isWord);
    const stray = words.find((cell) => /\p{Nd}/u.test(cell.text));
    if (stray) refuse(`${where(stray)} is not a plain number. Correct it, or leave it empty.`);
    if (words.length && setting("gaps") !== "gaps")
      refuse(
        `${where(words[0])} is not a number. Correct it, or if it marks a gap, say so under “Gap marks”.`,
      );
    const numbers = cells.filter((cell) => cell.isNumber);
    if (DATE_TITLE.test(title) && numbers.length && numbers.every((cell) => DATE.test(cell.text)))
      refuse(`${where(numbers[0])} is a date. Give days or years as plain numbers.`);
    checkUnit(numbers);
    const mark = setting("decimal") || markFor(numbers, table);
    for (const cell of numbers) {
      const size = Math.abs(cell[mark]);
      if (Number.isNaN(size)) refuse(`${where(cell)} is not a number with a decimal ${mark}.`);
      if (size > 1e60 || (size && size < 1e-60))
        refuse(`${where(cell)} is too large or too small to fit.`);
    }
    const codes = gapCodes(numbers.map((cell) => cell[mark]));
    const coded = numbers.filter((cell) => codes.includes(cell[mark]));
    if (coded.length && !setting("gaps"))
      refuse(
        `${where(coded[0])} looks like a code for a gap: it stands far from the other values. Say under “Gap marks” whether it is one.`,
      );
    const gaps = new Set([...words, ...(coded.length && setting("gaps") === "gaps" ? coded : [])]);
    return {
      values: cells.map((cell) => (gaps.has(cell) ? NaN : cell[mark])),
      marks: [...gaps].map((cell) => cell.text),
    };
  }

  sitegen.pasted.readColumn = readColumn;
}
