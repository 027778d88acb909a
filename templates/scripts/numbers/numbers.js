// Numbers as text, by the rules of sitegen/wording/numbers.py. Tests hold the two together.
// sitegen/render/assets.py puts this and the course's notation before each script that needs them.
{
  const { notation } = sitegen;
  const UNDEFINED = "undefined";
  const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  const GROUPS = new RegExp(String.raw`\B(?=(\d{${notation.group_size}})*\d{3}$)`, "g");

  // Fifteen digits hide binary noise, so 2.675 rounds up as it does on paper.
  const parts = (value) => Math.abs(value).toExponential(14).split("e");
  const powerOf = (value) => Number(parts(value)[1]);

  function rounded(value, decimals) {
    const [digits, power] = parts(value);
    if (Number(power) + decimals >= 14) return Number(value.toPrecision(15));
    const units = Number(`${digits}e${Number(power) + decimals}`);
    const whole = Math.round(Number(units.toFixed(9)));
    return Math.sign(value) * Number(`${whole}e${-decimals}`) + 0;
  }

  /** Grouping otherwise starts at five digits, so that years look like years. */
  function fixed(value, decimals, isAlwaysGrouped = false) {
    if (!Number.isFinite(value)) return UNDEFINED;
    const near = rounded(value, decimals);
    const [significant, power] = parts(near);
    const places = Math.max(decimals, 0);
    const size = Number(power) + 1 + places;
    const all = significant.replace(".", "").padEnd(size, "0").slice(0, size).padStart(places + 1, "0");
    const [whole, fraction] = [all.slice(0, all.length - places), all.slice(all.length - places)];
    const isLong = whole.length > (isAlwaysGrouped ? 3 : 4);
    const text = isLong ? whole.replace(GROUPS, notation.group) : whole;
    return (near < 0 ? "−" : "") + text + (fraction && notation.decimal + fraction);
  }

  function tenTo(power) {
    return `10${String(power)
      .replace("-", "⁻")
      .replace(/\d/g, (digit) => SUPERSCRIPTS[digit])}`;
  }

  function show(value, figures = 3) {
    if (!Number.isFinite(value)) return UNDEFINED;
    if (!value) return "0";
    const places = (of) => Math.max(figures - 1 - powerOf(of), powerOf(of) < 15 ? 0 : -Infinity);
    // The second rounding is for 9.996, which gains a whole digit in the first.
    let decimals = places(rounded(value, places(value)));
    const near = rounded(value, decimals);
    const [digits, power] = [parts(near)[0], powerOf(near)];
    if (Math.abs(near - value) <= Math.abs(value) * 1e-9) {
      decimals = digits.replace(/0+$/, "").length - 2 - power;
    }
    if (power > -6 && power < 15) return fixed(near, Math.max(decimals, 0));
    return `${fixed(Math.sign(near) * digits, decimals + power)} × ${tenTo(power)}`;
  }

  const exact = (value) => show(value, 12);
  const grouped = (n) => fixed(n, 0, notation.group === ",");
  const count = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;
  const withDecimalMark = (code) => String(code).replace(/(?<=\d)\.(?=\d)/g, notation.decimal);

  function percent(share) {
    if (!Number.isFinite(share)) return UNDEFINED;
    return fixed(100 * share, 0).replace(/[^−]+/, (size) => notation.percent.replace("#", size));
  }

  function separated(items) {
    const hasCommas = notation.decimal === "," && items.some((item) => /\d,\d/.test(item));
    return items.join(hasCommas ? "; " : ", ");
  }

  const writers = { count, exact, fixed, grouped, percent, separated, show, tenTo, withDecimalMark };
  sitegen.numbers = { ...writers, rounded };
}
