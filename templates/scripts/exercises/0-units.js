// Whether the words after a number are the question's own unit, however that is spelt.
{
  const sitegen = (window.sitegen ??= {});

  // The first of each is the name that the rest stand for. A regular plural needs no entry.
  const SPELLINGS = `
    second s sec, minute min, hour h hr hrs, day d, week wk wks, month mo mth, year y yr yrs,
    metre m meter, inch in ins inches ", foot ft feet ', yard yd yds, mile mi,
    gram g gm gms gramme, kilogram kg kgs kilo, microgram mcg ug, tonne t, pound lb lbs, ounce oz,
    litre l liter, gallon gal, hectare ha, calorie cal, kilocalorie kcal, joule j, watt w, volt v,
    horsepower hp, degree ° deg, celsius centigrade, point pt pts, person people, century centuries,
    % percent pct, $ dollar usd, £ gbp, € euro eur, ¥ yen, ₹ rupee, billion bn, million mn,
    sd sds, / per a an each every`;
  const NAMES = new Map(
    SPELLINGS.split(",").flatMap((line) => {
      const words = line.trim().split(" ");
      return words.map((word) => [word, words[0]]);
    }),
  );
  const PREFIXES = { k: "kilo", c: "centi", m: "milli", μ: "micro", n: "nano" };
  const PHRASES = [
    [/per cent\b/g, "%"],
    [/standard deviations?|\bs\.d\b/g, "sd"],
    [/\bmpg\b/g, "mile/gallon"],
    [/\bmph\b/g, "mile/hour"],
    [/\bkph\b/g, "km/hour"],
    [/\bppm\b/g, "part/million"],
    [/\bcc\b/g, "cm^3"],
    [/(?:°|\bdeg(?:rees?)?) ?(?:c|celsius|centigrade)\b/g, "celsius"],
    [/(?:°|\bdeg(?:rees?)?) ?(?:f|fahrenheit)\b/g, "fahrenheit"],
    [/\b(?:square|sq\.?) (\p{L}+)|(\p{L}+) squared/gu, "$1$2^2"],
    [/\b(?:cubic|cu\.?) (\p{L}+)|(\p{L}+) cubed/gu, "$1$2^3"],
  ];
  // These could mean several things, so each counts only where the question settles which.
  const SHORT_FOR = new Map([
    ["thousand", ["k"]],
    ["million", ["metre"]],
    ["pound", ["£"]],
    ["£", ["pound"]],
    ["celsius", ["c", "degree"]],
    ["fahrenheit", ["f", "degree"]],
  ]);
  const MONEY = /^(\p{Sc}|pound|franc|cent|penny|pence)$/u;

  function nameOf(word) {
    const single = word.length > 3 ? word.replace(/(?<!s)s$/, "") : word;
    const known = NAMES.get(word) ?? NAMES.get(single);
    if (known) return known;
    for (const [letter, prefix] of Object.entries(PREFIXES)) {
      const base = single.match(`^(?:${prefix}|${letter}(?=[gmlsjwv]$))(.+)`)?.[1];
      if (NAMES.has(base)) return prefix + NAMES.get(base);
    }
    return single;
  }

  function names(unit) {
    const spelt = PHRASES.reduce((text, phrase) => text.replace(...phrase), unit);
    return (spelt.match(/\p{L}+|-?\d+|[^\s.()^]/gu) ?? []).map(nameOf);
  }

  const isSame = (typed, own) => typed === own || Boolean(SHORT_FOR.get(own)?.includes(typed));

  /** Both in lower case. A rate may be given without its "per …". */
  sitegen.isUnit = (typed, unit) => {
    const [given, own] = [names(typed), names(unit)];
    const isWhole = given.length === own.length || own[given.length] === "/";
    return isWhole && given.every((name, at) => isSame(name, own[at]));
  };

  /** Whether a sign such as $ is at odds with a unit that is some other money. */
  sitegen.isOtherMoney = (sign, unit) => {
    const monies = names(unit).filter((name) => MONEY.test(name));
    return monies.length > 0 && !monies.some((name) => isSame(sign, name));
  };
}
