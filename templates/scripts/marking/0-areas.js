// The areas behind a p-value, named as in a lesson. Each is an area of the F distribution.
{
  // Degrees of freedom at which t is z, and F a multiple of χ².
  const ENDLESS = 1e8;

  /** By Stirling's series, from where that is accurate. */
  function logGamma(x) {
    if (x < 15) return logGamma(x + 1) - Math.log(x);
    const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
    return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
  }

  /** The incomplete beta function at x = 1 − y, by the continued fraction of DLMF 8.17.22. */
  function betaArea(x, y, a, b) {
    if (x > (a + 1) / (a + b + 2)) return 1 - betaArea(y, x, b, a);
    let fraction = 1;
    for (let m = 200; m >= 0; m--) {
      const even = ((m + 1) * (b - m - 1) * x) / ((a + 2 * m + 1) * (a + 2 * m + 2));
      const odd = -((a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1));
      fraction = 1 + odd / (1 + even / fraction);
    }
    const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
    return Math.exp(a * Math.log(x) + b * Math.log(y) - logBeta) / (a * fraction);
  }

  function above(f, df1, df2) {
    // A student may give a negative F or df, which has no area.
    if (!(f >= 0 && df1 > 0 && df2 > 0)) return NaN;
    const whole = df2 + df1 * f;
    return betaArea(df2 / whole, (df1 * f) / whole, df2 / 2, df1 / 2);
  }

  function belowT(t, df) {
    const tail = above(t * t, 1, df) / 2;
    return t < 0 ? tail : 1 - tail;
  }

  (window.sitegen ??= {}).areas = {
    t_cdf: belowT,
    normal_cdf: (z) => belowT(z, ENDLESS),
    f_cdf: (f, df1, df2) => 1 - above(f, df1, df2),
    chi_squared_cdf: (x, df) => 1 - above(x / df, df, ENDLESS),
  };
}
