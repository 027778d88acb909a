// Numbers as text, by the rules of sitegen/wording/numbers.py. Tests hold the two together.
{
  const UNDEFINED = "undefined";
  const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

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

  function fixed(value, decimals) {
    if (!Number.isFinite(value)) return UNDEFINED;
    const near = rounded(value, decimals);
    const digits = Math.abs(near).toFixed(decimals);
    // Grouping starts at five digits, so that years look like years.
    const text = digits.replace(/^\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
    return near < 0 ? `−${text}` : text;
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
  const percent = (share) => (Number.isFinite(share) ? `${fixed(100 * share, 0)}%` : UNDEFINED);
  const count = (n, noun) => `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;

  window.sitegen ??= {};
  sitegen.live = { kinds: {}, numbers: { count, exact, fixed, percent, rounded, show, tenTo } };
}
