// The explorer's reader follows sitegen/data, and says so where it cannot. What could be read two
// ways is never guessed. This part tells what one cell is, by the rules of sitegen/data/cells.py.
{
  const MISSING = /^(|na|#?n\/a|n\.a\.|<na>|#nv|#null!|-?nan|null|\\n|\.)$/i;
  const NUMBER = /^([+-]?)([$£€¥₹]?)\s*([+-]?)([\d.,](?:[\d.,']| (?=\d))*)(e[+-]?\d+)? ?([$£€%]?)$/i;
  const STYLES = {
    point: /^([1-9]\d{0,2}([,' ]\d{3})+(\.\d*)?|\d+(\.\d*)?|\.\d+)$/,
    comma: /^([1-9]\d{0,2}([.' ]\d{3})+(,\d+)?|\d+(,\d+)?|,\d+)$/,
  };

  class Unreadable extends Error {}

  function refuse(message) {
    throw new Unreadable(message);
  }

  const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

  /** A number's unit, and its value with each decimal mark: NaN if it cannot have that mark. */
  function readings(text) {
    const plain = text
      .replace(/[−–]/g, "-")
      .replace(/\s/g, " ")
      .replaceAll("’", "'")
      .replace(/^\((.*)\)$/, "-$1");
    const [, sign, before, inner, digits, power = "", after] = NUMBER.exec(plain) ?? [];
    if (!digits || (before && after)) return { point: NaN, comma: NaN };
    const value = (style, thousands) =>
      style.test(digits) && !(power && digits.match(thousands))
        ? Number(sign + inner + digits.replace(thousands, "").replace(",", ".") + power)
        : NaN;
    const unit = before || after;
    return { unit, point: value(STYLES.point, /[,' ]/g), comma: value(STYLES.comma, /[.' ]/g) };
  }

  function cellOf(typed) {
    const text = typed.trim();
    const { unit, point, comma } = readings(text);
    const isNumber = !Number.isNaN(point) || !Number.isNaN(comma);
    return { text, unit, point, comma, isNumber, isWord: !isNumber && !MISSING.test(text) };
  }

  /** As in "lines 2, 5 and 9". */
  function lines(rows) {
    const all = rows.map(({ line }) => line).sort((a, b) => a - b);
    const some = all.length > 8 ? [...all.slice(0, 7), `${all.length - 7} more`] : all;
    return `line${all.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(some.map(String))}`;
  }

  const sum = (values) => values.reduce((total, value) => total + value, 0);

  window.sitegen ??= {};
  sitegen.pasted = { Unreadable, cellOf, lines, quoted, refuse, sum };
}
