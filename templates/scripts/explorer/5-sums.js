// Rows that are the sums of other rows, too exactly and too often to be chance. Each match is
// weighed by minus the log of its chance, as in sitegen/data/values/sums.py.
{
  const { sum } = sitegen.pasted;
  const [BEYOND_CHANCE, WHEN_EXPECTED, HINT] = [30_000, 20, 100].map(Math.log);

  const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));
  const range = (length) => Array.from({ length }, (_, k) => k);
  const running = (values, total = 0) => [0, ...values.map((value) => (total += value))];
  const ways = (n, k) => (k ? (ways(n - 1, k - 1) * n) / k : 1);

  /** The columns that could hold amounts, in units of their last digits. */
  function amounts(columns) {
    const basis = [];
    const varied = columns.filter((c) => c.some((v, k) => k && v - c[k - 1] !== c[1] - c[0]));
    return varied.map((values) => {
      const scale = 10 ** (9 - Math.ceil(Math.log10(Math.max(...values.map(Math.abs)))));
      const whole = values.map((value) => Math.round(value * scale));
      const unit = whole.reduce(gcd);
      const cells = whole.map((value) => value / unit);
      // A column counts only for the share of it that does not follow from those before it.
      let own = cells;
      for (const axis of basis) {
        const along = sum(own.map((value, k) => value * axis[k]));
        own = own.map((value, k) => value - along * axis[k]);
      }
      const length = Math.hypot(...own);
      basis.push(own.map((value) => value / (length || 1)));
      // Few distinct values add up readily, and so do fractions disguised as long decimals.
      const distinct = new Set(cells).size;
      const isShort = values.every((value) => Number(value.toFixed(4)) === value);
      const most = Math.min(2 * distinct < cells.length ? distinct : Infinity, isShort ? Infinity : 100);
      return { cells, most, fresh: length / Math.hypot(...cells) };
    });
  }

  /** The last place in some rising sums that has the nearest value. */
  function nearest(sums, wanted) {
    const lastUpTo = (value) => {
      let [low, high] = [0, sums.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (sums[middle] <= value) low = middle;
        else high = middle - 1;
      }
      return low;
    };
    const below = lastUpTo(wanted);
    return sums[below + 1] - wanted <= wanted - sums[below] ? lastUpTo(sums[below + 1]) : below;
  }

  /** The totals that stand above their parts. */
  function totalsAbove(given, hinted, isExpected) {
    const columns = given.map((column) => ({
      ...column,
      sums: running(column.cells),
      sizes: running(column.cells.map(Math.abs)),
      counts: running(column.cells.map(Boolean)),
    }));
    const rising = columns.filter(({ cells }) => Math.min(...cells) >= 0).map(({ sums }) => sums);
    const [size, rows, found] = [hinted.length, range(hinted.length), []];
    const isEnough = (weight, anywhere) =>
      weight > (isExpected ? WHEN_EXPECTED : BEYOND_CHANCE + anywhere * Math.log(size));

    /** Rows `first` to `last` against `start` to `end`, or so many `times` against all the rest. */
    function weigh(first, last, start, end, times = 0) {
      let [weight, agreeing, stated] = [-1, 0, 0];
      for (const { cells, sums, sizes, counts, fresh, most } of columns) {
        const parts = (of) => of[end] - of[start] - (times ? of[last] - of[first] : 0);
        const [total, n, bulk] = [sums[last] - sums[first], parts(counts), parts(sizes)];
        const miss = Math.abs((times || 1) * total - parts(sums));
        stated += total !== 0;
        // Published totals are often rounded apart from their parts.
        if (n <= (times || 1) || miss > Math.sqrt(n) || miss >= bulk / 100) continue;
        // Shares add up to the same round number in every group.
        if (last > first + 1 && Math.abs(total - 10 ** Math.round(Math.log10(total))) <= n) continue;
        let roundness = 0;
        for (let k = start; k < end && roundness !== 1; k += 1) roundness = gcd(roundness, cells[k]);
        const odds = ((times ? bulk : bulk / n) * fresh) / (2 * miss + 1) / roundness;
        weight += Math.log(Math.max(1, Math.min(odds, most)));
        agreeing += 1;
      }
      weight -= Math.log(ways(columns.length, agreeing));
      if (weight > 0 && hinted[first]) weight += HINT;
      return { first, last, end, weight, holds: agreeing > 0 && 2 * agreeing >= stated };
    }

    const withNext = (first, last, least) =>
      [...new Set(rising.map((sums) => nearest(sums, 2 * sums[last] - sums[first])))]
        .filter((end) => end >= least)
        .map((end) => weigh(first, last, last, end))
        .filter(({ holds, weight }) => holds || weight > 0);

    /** Regions listed together say more if the districts below add up to each in turn. */
    function inTurn(match) {
      const weights = (match.holds && match.last <= 100 ? rising : []).map((sums) => {
        const edge = (k) => (k ? nearest(sums, sums[match.last] + sums[k]) : match.last);
        const each = range(match.last).map((k) => weigh(k, k + 1, edge(k), edge(k + 1)));
        const held = each.filter(({ holds }) => holds);
        return 2 * held.length > match.last ? sum(held.map(({ weight }) => weight)) : 0;
      });
      return { ...match, weight: Math.max(match.weight, ...weights) };
    }

    const leading = rows.map((row) => withNext(row, row + 1, row + 3));
    for (const { first, last, weight, holds } of [
      ...leading.flat(),
      ...rows.map((row) => weigh(row, row + 1, 0, size, 1)),
      ...[2, 3].map((times) => weigh(0, 1, 0, size, times)),
      ...rows.slice(2).flatMap((last) => withNext(0, last, 3 * last).map(inTurn)),
    ]) {
      if (holds && isEnough(weight, last > 1)) found.push(...rows.slice(first, last));
    }

    // Subtotals that each start where the last one's parts end add up their weights.
    const chains = [];
    for (let row = size - 2; row >= 0; row -= 1) {
      // A group of one row has a subtotal that only repeats it.
      const repeats = columns.every(({ cells }) => cells[row] === cells[row + 1]);
      const [link = repeats && { weight: 0, end: row + 2 }] = leading[row].sort(
        (a, b) => b.weight - a.weight,
      );
      if (!link) continue;
      const [own, next] = [Math.max(link.weight, 0), chains[link.end]];
      chains[row] = { row, own, next, weight: own + (next?.weight ?? 0), reach: next?.reach ?? link.end };
    }
    const isLong = (c) => c && 2 * (c.reach - c.row) > size && c.weight > c.own;
    let chain = chains.find((one) => isLong(one) && isEnough(one.weight, one.row > 0));
    for (; chain; chain = chain.next) found.push(chain.row);
    return found;
  }

  /** Whether some rows add up to so many times a total, in most of its columns. */
  function isCountedOver(columns, total, rows, times) {
    const ratios = columns
      .filter((values) => values[total])
      .map((values) => sum(rows.map((row) => values[row] || 0)) / values[total]);
    return 2 * ratios.filter((ratio) => Math.abs(ratio / times - 1) < 1e-4).length > ratios.length;
  }

  /** `hinted` says which rows have a gap or a word such as "all". Totals of totals are found too. */
  function summingRows(columns, hinted) {
    let [left, found] = [range(hinted.length), []];
    for (let level = 0; level < 4 && left.length > 3; level += 1) {
      const isExpected = found
        .slice(0, 20)
        .some((row) => [2, 3].some((times) => isCountedOver(columns, row, left, times)));
      const inOrder = (rows) => {
        const taken = amounts(columns.map((values) => rows.map((row) => values[row] || 0)));
        const hints = rows.map((row) => hinted[row]);
        return totalsAbove(taken, hints, isExpected).map((k) => rows[k]);
      };
      const fresh = new Set([...inOrder(left), ...inOrder([...left].reverse())]);
      if (!fresh.size) break;
      [left, found] = [left.filter((row) => !fresh.has(row)), [...fresh, ...found]];
    }
    // Where there are subtotals, a grand total at either end needs no more proof.
    const ends = found.length && left.length > 2 ? [left[0], left.at(-1)] : [];
    return [...found, ...ends.filter((row) => isCountedOver(columns, row, left, 2))];
  }

  Object.assign(sitegen.pasted, { isCountedOver, summingRows });
}
