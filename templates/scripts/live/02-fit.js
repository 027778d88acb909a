// All the statistics that a page computes. Tests compare each function with the Python core.
{
  const { rounded, show, fixed, grouped } = sitegen.numbers;
  const NONE = { n: 0, weight: 0, meanX: 0, meanY: 0, xx: 0, yy: 0, xy: 0 };
  const NOISE = 1e-13;
  const SHARE_OF_ERROR = 0.05;

  /**
   * The least-squares line through the points that have both values and that `keep` accepts.
   * `rest` sums up rows that the page does not hold. Where there is no line, `problem` says why.
   */
  function fit({ x, y, weights, rest }, keep) {
    let { n, weight, meanX, meanY, xx, yy, xy } = rest ?? NONE;
    let [low, high] = rest?.ends ?? [Infinity, -Infinity];
    const used = x
      .map((_, i) => i)
      .filter((i) => Number.isFinite(x[i] + y[i]) && (keep?.(i) ?? true));
    for (const i of used) {
      // Updating the means keeps full precision far from zero, and equal values exactly equal.
      const [w, dx, dy] = [weights?.[i] ?? 1, x[i] - meanX, y[i] - meanY];
      const share = w / (weight + w);
      xx += weight * share * dx * dx;
      yy += weight * share * dy * dy;
      xy += weight * share * dx * dy;
      meanX += share * dx;
      meanY += share * dy;
      weight += w;
      n += 1;
      [low, high] = [Math.min(low, x[i]), Math.max(high, x[i])];
    }
    const spread = (sum, mean) => unlessNoise(Math.sqrt(sum / weight), Math.abs(mean) / 100);
    const [sdX, sdY] = [spread(xx, meanX), spread(yy, meanY)];
    [meanX, meanY] = [unlessNoise(meanX, sdX), unlessNoise(meanY, sdY)];
    const about = { n, weight, meanX, meanY, sdX, sdY, ends: [low, high], used };
    if (n < 2 || !sdX) return { ...about, problem: n < 2 ? "too-few" : "upright" };

    const r = sdY
      ? Math.max(-1, Math.min(1, unlessNoise(xy / Math.sqrt(xx) / Math.sqrt(yy), 1)))
      : NaN;
    const slope = r ? xy / xx : 0;
    const size = Math.abs(meanY) + sdY + Math.abs(slope * meanX);
    const intercept = unlessNoise(meanY - slope * meanX, size);
    const residual = (atX, atY) => unlessNoise(atY - meanY - slope * (atX - meanX), size / 10);
    const squares = used.reduce(
      (sum, i) => sum + (weights?.[i] ?? 1) * residual(x[i], y[i]) ** 2,
      0,
    );
    const sumOfSquares = rest ? Math.max(0, yy - slope * xy) : squares;
    const rms = Math.sqrt(sumOfSquares / weight);
    return {
      ...about,
      r,
      slope,
      intercept,
      residual,
      sumOfSquares,
      rms,
      problem: sdY ? undefined : "flat",
    };
  }

  function unlessNoise(value, size) {
    return Math.abs(value) <= NOISE * size ? 0 : value;
  }

  /** How another line's residuals differ from those of the best one. */
  function against(best, { intercept, slope }) {
    const height = intercept + slope * best.meanX;
    const size = Math.abs(intercept) + Math.abs(slope * best.meanX) + best.sdY;
    const offset = unlessNoise(best.meanY - height, size);
    const trend = unlessNoise(best.slope - slope, Math.abs(slope));
    const sumOfSquares = best.sumOfSquares + best.weight * (offset ** 2 + (trend * best.sdX) ** 2);
    return { offset, trend, sumOfSquares, rms: Math.sqrt(sumOfSquares / best.weight) };
  }

  /** The line through the point of averages with this slope. */
  const through = ({ meanX, meanY }, slope) => ({ slope, intercept: meanY - slope * meanX });

  /** The share of the points within so many rms errors of their line. */
  function shareWithin({ x, y, weights }, line, errors) {
    const near = (i) => Math.abs(line.residual(x[i], y[i])) <= errors * line.rms * (1 + 1e-12);
    return line.used.filter(near).reduce((sum, i) => sum + (weights?.[i] ?? 1), 0) / line.weight;
  }

  /** The point of averages in each of ten equal strips, or at each x where x takes few values. */
  function averages(points, line, strips = 10) {
    const [low, high] = line.ends;
    const levels = [...new Set(line.used.map((i) => points.x[i]))].sort((a, b) => a - b);
    const starts =
      levels.length <= strips
        ? levels
        : Array.from({ length: strips }, (_, k) => low + k * ((high - low) / strips));
    const stripOf = new Map(
      line.used.map((i) => [i, starts.findLastIndex((start) => points.x[i] >= start)]),
    );
    return starts.map((_, k) => fit(points, (i) => stripOf.get(i) === k)).filter(({ n }) => n);
  }

  /** A slope and intercept, with the digits to keep predictions within 5% of the rms error. */
  function coefficients(line) {
    const values = [line.intercept, line.slope];
    const figures = [3, 3];
    const error = line.rms || (line.sdY || Math.abs(line.meanY)) / 100;
    const slip = (k) => {
      const power = values[k] && Math.floor(Math.log10(Math.abs(values[k])));
      return rounded(values[k], Math.max(0, figures[k] - 1 - power)) - values[k];
    };
    const isClose = () =>
      line.ends.every((x) => Math.abs(slip(0) + slip(1) * x) <= SHARE_OF_ERROR * error);
    while (line.residual && !isClose() && Math.max(...figures) < 15) {
      const tilt = Math.max(...line.ends.map((x) => Math.abs(slip(1) * x)));
      figures[Math.abs(slip(0)) >= tilt ? 0 : 1] += 1;
    }
    return values.map((value, k) => show(value, figures[k]));
  }

  /** A fit's numbers as text, named as in sitegen/figures/live/readouts.py. */
  function inWords(line, prefix = "") {
    const [intercept, slope] = coefficients(line);
    const texts = {
      n: grouped(line.n),
      slope,
      intercept,
      r: fixed(line.r, 3),
      r_squared: fixed(line.r ** 2, 3),
      rms_error: show(line.rms),
    };
    return Object.fromEntries(Object.entries(texts).map(([name, text]) => [prefix + name, text]));
  }

  const sdFactor = (n, ofSample) => (ofSample && n > 1 ? Math.sqrt(n / (n - 1)) : 1);

  /** The ends of the middle share of some values, found between neighbours as numpy does. */
  function middle(values, share) {
    const sorted = Float64Array.from(values).sort();
    const tail = (1 - share) / 2;
    return [tail, 1 - tail].map((below) => {
      const place = below * (sorted.length - 1);
      const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
      return low + (high - low) * (place % 1);
    });
  }

  const chance = (link) => 1 / (1 + Math.exp(-link));
  const logOdds = (share) => Math.log(share / (1 - share));

  /** Of this share of successes in one given order. No chance is formed, so none is lost as 0. */
  function logChance(link, share, trials = 1) {
    const [wrong, size] = [link > 0 ? 1 - share : share, Math.abs(link)];
    return -trials * (wrong * size + Math.log1p(Math.exp(-size)));
  }

  sitegen.live.stats = {
    ...{ against, averages, fit, inWords, middle, sdFactor, shareWithin, through },
    ...{ chance, logChance, logOdds },
  };
}
