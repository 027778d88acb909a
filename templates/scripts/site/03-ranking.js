// Finds and ranks passages. Each word typed must start a word of the passage, or be another name
// for something in it.
window.sitegen ??= {};
{
  const WEIGHTS = { term: 3, page: 2, section: 1.2, data: 1, report: 0.4 };
  const LONGEST_NAME = 8;
  const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega";
  // Symbols, and how they are said.
  const SPOKEN = [
    [/²|\^2\b/g, " squared "],
    [/³|\^3\b/g, " cubed "],
    [/√|\bsqrt\b/g, " square root "],
    [/∑/g, " sigma sum "],
    [/ŷ|y\u0302/g, " y hat "],
    [/\b([xy])(hat|bar)\b/g, "$1 $2"],
    [/(?<=[bα-ω])\u0302/g, " hat "],
    [/ȳ|y\u0304/g, " y bar "],
    [/x\u0304/g, " x bar "],
    // A Greek letter by itself, and not in a Greek word.
    [/(?<!\p{sc=Greek})[α-ω](?!\p{sc=Greek})/gu, (letter) => ` ${GREEK.split(" ")[letter.charCodeAt(0) - "α".charCodeAt(0)]} `],
  ];
  // The words that only make a question of a query.
  const ASKING = new Set("a an and are calculate can compute define definition do does explain find for how i in is it meaning of the to vs what when why".split(" "));

  const spoken = (text) => SPOKEN.reduce((said, [symbol, words]) => said.replace(symbol, words), text);
  const fold = (text) => spoken(text.toLowerCase()).normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "");
  // "standardized" should find "standardised".
  const wordsOf = (text) => fold(text).toLowerCase().replace(/(?<=\w{2}[iy])z/g, "s").match(/[\p{L}\p{N}]+/gu) ?? [];
  // "residuals" should find "residual", and "extrapolate" "extrapolation".
  const stem = (word) =>
    word.replace(/(?<=.{3})(ies|es|s)$/, "").replace(/(?<=.{4})(at(e|ed|ing|ion)?|ic(ity)?|ing)$/, "");
  // Scripts that put no spaces between words can match anywhere.
  const unspaced = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  const haystack = (text) => ` ${wordsOf(text).join(" ")} `;
  const stems = (words) => words.map(stem).join(" ");
  let passages, groups;

  /** A word as short as "r" or "SE" must be the whole word, unless none is. */
  function needle(words) {
    const start = words.slice(0, -1).concat(stem(words.at(-1))).join(" ");
    if (unspaced.test(start)) return start;
    const whole = ` ${start} `;
    const isShort = words.at(-1).length < 3;
    return isShort && passages.some(({ textWords }) => textWords.includes(whole)) ? whole : ` ${start}`;
  }

  const otherNames = (words) =>
    groups.filter((group) => group.some((name) => stems(name) === stems(words))).flat();

  /** What a query asks for: a list of things, each with the needles that would find it. */
  function wanted(words) {
    const things = [];
    for (let at = 0; at < words.length; ) {
      const typed = words.slice(at, at + LONGEST_NAME);
      while (typed.length > 1 && !otherNames(typed).length) typed.pop();
      const names = [typed, ...otherNames(typed)];
      at += typed.length;
      things.push({ needles: [...new Set(names.map(needle))], isAsking: names.length === 1 && ASKING.has(typed[0]) });
    }
    const telling = things.filter(({ isAsking }) => !isAsking);
    return (telling.length ? telling : things).map(({ needles }) => needles);
  }

  function judge(passage, things, phrase) {
    const { titleWords, textWords, kind } = passage;
    let [total, met, named] = [0, 0, 0];
    for (const needles of things) {
      const inTitle = needles.find((one) => titleWords.includes(one));
      const inText = needles.reduce((sum, one) => sum + textWords.split(one).length - 1, 0);
      if (inTitle || inText) met += 1;
      if (inTitle) named += inTitle.trim().split(" ").length;
      total += (inTitle ? 10 : 0) + Math.log2(1 + inText);
    }
    const share = named / Math.max(named, titleWords.trim().split(" ").length);
    const together = things.length > 1 && textWords.includes(phrase);
    const weight = named ? WEIGHTS[kind] : Math.min(WEIGHTS[kind], 1);
    return { passage, met, score: (total + 12 * share + (together ? 15 : 0)) * weight };
  }

  sitegen.search = (query) => {
    passages ??= sitegen.searchIndex.map(([kind, url, title, within, text]) => ({
      kind, url, title, within, text,
      titleWords: haystack(title),
      textWords: haystack(`${text} ${within}`),
    }));
    groups ??= sitegen.searchNames.map((group) => group.map(wordsOf).filter((name) => name.length));
    const words = wordsOf(query);
    const things = wanted(words);
    const phrase = words.length ? needle(words) : "";
    const hits = passages.map((passage) => judge(passage, things, phrase));
    const most = hits.reduce((best, { met }) => Math.max(best, met), 1);
    const found = hits
      .filter(({ met }) => met === most)
      .sort((a, b) => b.score - a.score)
      .map((hit) => hit.passage);
    /** Which of these words of a passage are part of something that was looked for. */
    const marks = (shown) => {
      const folded = shown.map((word) => haystack(word).trimEnd());
      const text = `${folded.join("")} `;
      const spans = things.flat().flatMap((one) =>
        [...text.matchAll(new RegExp(`(?=${one})`, "g"))].map(({ index }) => [index, index + one.trimEnd().length]),
      );
      let end = 0;
      return folded.map(({ length }) => {
        end += length;
        return length > 0 && spans.some(([from, to]) => from < end && to > end - length);
      });
    };
    return { found, marks, isPartial: most < things.length };
  };
}
