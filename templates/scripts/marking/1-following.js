// Whether a wrong answer follows from the student's own earlier ones, by the key's formulas.
// sitegen/exercises/following.py describes those.
{
  const sitegen = window.sitegen;

  const OPERATIONS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "**": Math.pow,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
    negative: (a) => -a,
    and: (...all) => all.every(Boolean),
    or: (...all) => all.some(Boolean),
    not: (a) => !a,
    if: (test, then, otherwise) => (test ? then : otherwise),
    abs: Math.abs,
    exp: Math.exp,
    log: (a, base = Math.E) => Math.log(a) / Math.log(base),
    max: Math.max,
    min: Math.min,
    sqrt: Math.sqrt,
    ...sitegen.areas,
  };
  const MOST_WAYS = 64;

  /** What each way through a formula comes to. The first uses all that the student gave. */
  function outcomes(formula, given) {
    if (!Array.isArray(formula)) return [formula];
    const [operation, ...rest] = formula;
    if (operation === "given") return [given(rest[0]) ?? rest[1]];
    const lists = rest.map((operand) => outcomes(operand, given));
    if (operation === "either") return lists.flat();
    const extend = (rows, list) =>
      rows.flatMap((row) => list.map((value) => [...row, value])).slice(0, MOST_WAYS);
    return lists.reduce(extend, [[]]).map((row) => OPERATIONS[operation](...row));
  }

  function numberFollows(field, { values = [], bound }, earlier) {
    const used = new Set();
    const centres = outcomes(field.follows, (box) => used.add(box) && earlier.get(box)?.value);
    const drifts = centres.map(() => ({ reach: 0, fromWrong: false }));
    // The student may have gone on with more digits than they wrote down.
    for (const [moved, { rounding, right }] of earlier) {
      if (!used.has(moved)) continue;
      const nudged = (box) => (box === moved ? earlier.get(box).value - rounding : earlier.get(box)?.value);
      outcomes(field.follows, nudged).forEach((outcome, way) => {
        const drift = Math.abs(outcome - centres[way]) || 0;
        drifts[way].reach += drift;
        drifts[way].fromWrong ||= !right && drift > 0;
      });
    }
    return centres.some((centre, way) => {
      const expected = centre * field.scale;
      const digit = 10 ** (Math.floor(Math.log10(Math.abs(expected))) + 1 - field.figures);
      const reach = Math.max(field.reach, field.figures ? digit / 2 : 0) + drifts[way].reach * field.scale;
      const isNear = (value) => Math.abs(value - expected) <= reach * (1 + 1e-9);
      return drifts[way].fromWrong && Number.isFinite(reach) && (expected < bound || values.some(isNear));
    });
  }

  function choiceFollows(field, given, earlier) {
    const fromWrong = (box) => (earlier.get(box)?.right ? undefined : earlier.get(box)?.value);
    const holds = field.follows.map((condition) => outcomes(condition, fromWrong)[0]);
    const isRight = (_, at) => holds[at] ?? !holds.some(Boolean);
    const right = field.choices.filter(isRight).map(([name]) => name);
    return sitegen.mark({ type: "choices", right }, given).right;
  }

  /** One student's number answers, box by box. */
  sitegen.Trail = class {
    #earlier = new Map();
    #box = 0;

    /** Take the next box and its mark, and say whether that is wrong but follows. */
    follows(field, given, mark) {
      const { right, bound, values = bound && [bound / 2] } = mark;
      const follows =
        right === false &&
        Boolean(field.follows) &&
        (field.choices
          ? choiceFollows(field, given, this.#earlier)
          : numberFollows(field, mark, this.#earlier));
      const distance = (value) => Math.abs(value - field.key.answer);
      const value = values?.reduce((a, b) => (distance(b) < distance(a) ? b : a), Infinity) / field.scale;
      // Everything follows from a 0 with no work, so it earns nothing.
      if (value && Number.isFinite(value)) {
        const rounding = Math.sign(value) * Math.min(field.rounding / field.scale, Math.abs(value) / 20);
        this.#earlier.set(this.#box, { value, rounding, right });
      }
      this.#box++;
      return follows;
    }
  };
}
