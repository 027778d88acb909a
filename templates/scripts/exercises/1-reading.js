// What a student typed, as a number or as words to compare.
{
  const sitegen = window.sitegen;

  const NUMERAL = String.raw`(?:\d[\d.,' ]*\d|\d)[.,]?|[.,]\d+`;
  const POWER = String.raw`(?:e| ?[x×*·] ?10 ?\^ ?)([+-]?\d+)`;
  const ANSWER = new RegExp(
    String.raw`^(?:[\p{L}\p{M}^2 ]*[=≈] ?|~ ?)?(?:\p{Sc} ?)?([+-]?) ?(?:\p{Sc} ?|(%) ?)?` +
      String.raw`(?:(\d+) (?=\d+ ?/ ?\d))?(${NUMERAL})(?:${POWER})?(?: ?/ ?(${NUMERAL}))? ?(.*)$`,
    "u",
  );
  // A remark on rounding cannot change what the number means.
  const ROUNDING =
    /,? ?\(?\b(?:approx(?:imately)?|roughly|(?:to )?\d ?(?:d\.?p|s\.?f|decimal places?))\.?\)?$/;
  const PERCENT = /^(?:%|per ?cent|pct)/;

  const GROUPED = /^([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
  const IN_LAKHS = /^([1-9]\d?(,)(?:\d\d,)+\d{3})(?:\.(\d+))?$/;

  // Unicode keeps the ten digits of every script in order.
  function asLatin(digit) {
    let below = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - below - 1))) below += 1;
    return below % 10;
  }

  const tidy = (text) =>
    text
      .replace(/\p{Nd}/gu, asLatin)
      .replace(/[\u061c\u200e\u200f]/g, "")
      .replace(/[٫٬٪]/g, (sign) => ".'%"["٫٬٪".indexOf(sign)])
      .replaceAll("º", "°")
      .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
      .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/[‘’′]/g, "'")
      .replace(/[“”]|''/g, '"')
      .replaceAll("⁄", "/")
      .replace(/\s+/g, " ")
      .trim();

  /**
   * Every value that a numeral could have: "1,234" has two, and "1,2,3" has none. One is `usual` if
   * the course's language or a calculator would write it so.
   */
  function readingsOf(numeral) {
    const { decimal, group } = sitegen.notation;
    const digits = numeral.replace(/[.,]$/, "");
    const mark = digits.match(/[.,]/)?.[0];
    const found = [];
    if (/^\d*[.,]?\d+$/.test(digits)) {
      found.push({ value: Number(digits.replace(",", ".")), usual: mark === "." || mark === decimal });
    }
    const grouped = digits.match(GROUPED) ?? digits.match(IN_LAKHS);
    // Where a point is the decimal mark, no one means 1234 by 1.234.
    if (grouped && !(found.length && mark === "." && decimal === ".")) {
      const value = Number(`${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`);
      found.push({ value, usual: mark === group || (mark === "," && decimal === ".") });
    }
    return found.length === 1 ? [{ ...found[0], usual: true }] : found;
  }

  // Capitals are passed over, except the one that tells MW from mW.
  function swapsMegaAndMilli(text, unit) {
    const [typed, own] = [text, unit].map((words) => words.match(/(?<!\p{L})[mM](?=[A-Z])/u)?.[0]);
    return Boolean(typed && own) && typed !== own;
  }

  function mayFollow(rest, unit, after) {
    const words = rest.replace(/[.!]+$/, "");
    const isEcho = after.startsWith(words) && !/^[\p{L}\d^/]/u.test(after.slice(words.length));
    return !words || isEcho || [unit, "%"].some((own) => sitegen.isUnit(words, own));
  }

  /**
   * {readings, percent}; {otherUnit} if words that are not `unit` come with the number; or null if
   * the text is not one number. `after` is how the sentence goes on from a blank.
   */
  sitegen.readNumber = (text, unit = "", after = "") => {
    const own = tidy(unit);
    let typed = tidy(text).replace(ROUNDING, "");
    // In a unit such as "10⁸ m³", the power of ten is no part of the number.
    if (own.startsWith("10^") && typed.endsWith(own)) {
      typed = typed.slice(0, -own.length).replace(/ ?[x×*·]? ?$/, "");
    }
    const match = typed.match(ANSWER);
    if (!match) return null;
    const [, sign, percentFirst, whole = 0, numeral, power = 0, below, rest] = match;
    const money = typed.match(/\p{Sc}/u)?.[0];
    if (!mayFollow(rest, own, tidy(after))) {
      return /^[\p{L}\p{Sc}%°("']/u.test(rest) && !/ \d/.test(rest) ? { otherUnit: true } : null;
    }
    if (swapsMegaAndMilli(text, unit) || (money && sitegen.isOtherMoney(money, own))) {
      return { otherUnit: true };
    }
    const signed = (size) => (sign === "-" ? -size : size);
    const readings = readingsOf(numeral)
      .flatMap((top) =>
        readingsOf(below ?? "1").map((bottom) => ({
          value: signed((Number(whole) + top.value / bottom.value) * 10 ** power),
          usual: top.usual && bottom.usual,
        })),
      )
      .filter(({ value }) => Number.isFinite(value));
    const percent = Boolean(percentFirst) || PERCENT.test(rest.replace("(", ""));
    return readings.length ? { readings, percent } : null;
  };

  /** Words without their case, accents, hyphens, quotation marks or final full stop. */
  sitegen.readWords = (text) =>
    tidy(text)
      .normalize("NFD")
      .replace(/(?<=\p{Script=Latin})\p{M}|["'^]|[.!]+$/gu, "")
      .replace(/(?<=\p{L})-(?=\p{L})/gu, " ")
      .trim();
}
