// One answer against its key. Keys and known wrong answers were computed when the page was built.
{
  const sitegen = window.sitegen;
  const { exact, separated, withDecimalMark } = sitegen.numbers;

  const BOUND = /^[\p{L}\s=-]*(?:<=?|≤|less than|below|under)(.*)$/iu;

  const within = (ranges, values) =>
    ranges.some(([low, high]) => values.some((value) => low <= value && value <= high));

  // A bound says enough only if it is as small as the usual ones.
  function markBound([p, largest], text) {
    const bound = sitegen.readNumber(text)?.readings?.[0].value;
    if (!(bound > 0) || (p < bound && bound > largest)) {
      return { again: `Give the p-value itself, or <${exact(0.0001)} if it is smaller than that.` };
    }
    return { right: p < bound, feedback: [], ...(bound <= largest && { bound }) };
  }

  /** 25.000 is right if either of its meanings is, but the student may have meant the other. */
  function doubtBetween(...readings) {
    const [taken, other] = readings.map(({ value }) => withDecimalMark(Number(value.toPrecision(12))));
    return `This was read as ${taken}. If you meant ${other}, that is not the answer.`;
  }

  function markNumber(key, [text], after) {
    const bound = key.p && text.normalize("NFKC").match(BOUND);
    if (bound) return markBound(key.p, bound[1]);
    const read = sitegen.readNumber(text, key.unit, after);
    if (!read) {
      return { again: `Type one number in digits, such as ${separated([12.5, -0.6].map(exact))} or 3/4.` };
    }
    if (read.otherUnit) {
      const how = key.unit ? `Give the answer in ${key.unit}` : "Type just the number";
      return { again: `${how}, with no other words. Use a minus sign if it is negative.` };
    }
    const scales = read.percent ? key.percent : key.plain;
    // Twelve figures, so that 73.35% is 0.7335 and not a hair below it.
    const scaled = ({ value }) => scales.map((scale) => Number((value * scale).toPrecision(12)));
    const values = read.readings.flatMap(scaled);
    const isRight = (reading) => within(key.right, scaled(reading));
    const taken = read.readings.find(isRight);
    const other = read.readings.find((reading) => reading.usual && !isRight(reading));
    if (taken) return { right: true, feedback: [], values, doubt: other && doubtBetween(taken, other) };
    const mistake = key.wrong.findIndex((ranges) => within(ranges, values));
    return { right: false, feedback: mistake < 0 ? [] : [String(mistake)], values };
  }

  const markWords = (key, [text]) => ({
    right: key.right.map(sitegen.readWords).includes(sitegen.readWords(text)),
    feedback: [],
  });

  function markChoices(key, chosen) {
    const allRight = chosen.every((value) => key.right.includes(value));
    return {
      right: allRight && chosen.length === key.right.length,
      incomplete: allRight && chosen.length < key.right.length,
      feedback: chosen,
    };
  }

  const MARKERS = { number: markNumber, words: markWords, choices: markChoices };

  /**
   * `given` lists what was typed or ticked. `feedback` names the notes that apply, and `again` asks
   * for an answer that can be marked. `values` are the numbers that the text could mean.
   * `bound` is what a small p-value was said to be below.
   * `doubt` says how a right answer was read, if the student could have meant a wrong one.
   */
  sitegen.mark = (key, given, after) =>
    given.length ? MARKERS[key.type](key, given, after) : { empty: true };
}
