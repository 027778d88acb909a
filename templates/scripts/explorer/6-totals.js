// Rows that sum up the others, by the rules of sitegen/data/values/totals.py.
{
  const { at, isCountedOver, lines, refuse, sum, summingRows } = sitegen.pasted;
  const TOTAL =
    /^(((grand|sub|overall|column)[- ]?)?totals?( ?\(.*\)| (of )?all\b.*)? ?[:=*]?|.{1,40} (sub-? ?)?total:?|sub-? ?totals?\b.{1,40})$/i;
  const SUMMARY =
    /^((class|overall|grand) )?(sum|Σ|mean|average|avg|median|sd|st\.? ?d(ev)?|std\.? ?dev|standard deviation|variance|min|max|minimum|maximum|count|all|overall|slope|intercept|correlation|summe|gesamt|insgesamt|mittelwert|totaal|totale|somme|suma|moyenne|promedio)\.?:?$/i;
  const FULL_MARKS =
    /^((points|marks) (possible|available)|(max(imum|\.)?|possible|full) (points|marks?|score)|out of):?$/i;
  const HINT = /\b(totals?|sum|all|both|overall|whole|world|combined)\b/i;
  const MEAN = /\b(means?|averages?|avg)\b/i;
  const EDGE = 8;

  const says = (row, form) => row.cells.slice(0, 4).some((c) => c.isWord && form.test(c.text));
  const present = (values) => values.filter((value) => !Number.isNaN(value));

  /** "Total" is an oil company and a cereal too, so far from the foot it must be large enough. */
  function couldSum(columns, row, size) {
    const filled = columns.filter((values) => !Number.isNaN(values[row]));
    const isLargest = (step) => (values) => {
      const near = [1, 2].map((k) => values[row + k * step] || 0);
      return Math.min(...near) < 0 || values[row] >= 0.99 * sum(near);
    };
    const isLarge = (step) => 2 * filled.filter(isLargest(step)).length >= filled.length;
    return row < 3 || row >= size - EDGE || [1, -1].some(isLarge);
  }

  function labelled(body, columns) {
    const found = [];
    // "Average" or "Max" can be a rating or a name, so these count only at the foot, used once.
    for (let k = body.length - 1; k > Math.max(body.length - EDGE, 1); k -= 1) {
      const place = body[k].cells.findIndex((cell) => cell.isWord);
      const [{ text }, above] = [at(body[k], place), at(body[k - 1], place)];
      const isName = text === "Max" && !found.length && above.isWord && !SUMMARY.test(above.text);
      if (!(SUMMARY.test(text) || TOTAL.test(text)) || isName) break;
      if (body.filter((row) => at(row, place).text === text).length > 1) break;
      found.push(k);
    }
    const totals = [...body.keys()].filter((k) => says(body[k], TOTAL));
    return [
      ...found,
      ...totals.filter((k) => totals.length > 1 || couldSum(columns, k, body.length)),
      ...[0, 1, 2].filter((k) => body[k] && says(body[k], FULL_MARKS)),
    ];
  }

  /** A first or last row that is the sum of the rest in most of its number columns. */
  function summed(columns, hasGap) {
    return (hasGap.length > 4 ? [0, hasGap.length - 1] : []).filter((row) => {
      const filled = columns.filter((values) => !Number.isNaN(values[row]));
      const sums = filled.filter((values) => {
        const others = values.filter((value, k) => value && k !== row);
        return others.length > 2 && Math.abs(values[row] / sum(others) - 1) <= 1e-3;
      });
      return sums.length >= Math.max(hasGap[row] ? 1 : 2, filled.length / 2);
    });
  }

  function isMeanOf(values, start, row) {
    const others = present(values.slice(start, row));
    const mean = sum(others) / others.length;
    const sd = Math.sqrt(sum(others.map((value) => (value - mean) ** 2)) / others.length);
    return others.length > 2 && Math.abs(values[row] - mean) <= sd / 100;
  }

  /** Rows labelled as means of their groups, or a row of means set apart and any that follow it. */
  function averaged(body, columns) {
    const rows = [...body.keys()];
    const named = rows.filter((k) => says(body[k], MEAN));
    const right = named.filter((row, k) => {
      const agreeing = columns.filter((values) => isMeanOf(values, (named[k - 1] ?? -1) + 1, row));
      return 2 * agreeing.length >= Math.max(columns.length, 1);
    });
    if (right.length > Math.max(1, named.length / 2)) return named;
    const first = rows.slice(Math.max(3, rows.length - EDGE)).find((k) => {
      const [row, above] = [body[k], body[k - 1]];
      const isApart = row.line > above.line + 1 && above.line === body[k - 2].line + 1;
      const isUnnamed = above.cells.some((cell, place) => cell.isWord && !at(row, place).text);
      const filled = columns.filter((values) => !Number.isNaN(values[k]));
      const holdsMeans = filled.length > 1 && filled.every((values) => isMeanOf(values, 0, k));
      return (isApart || isUnnamed || named.includes(k)) && holdsMeans;
    });
    return first ? rows.slice(first) : [];
  }

  /** The rows of `body` to leave out. `columns` has the values of those that can be read. */
  function totalsIn(body, columns, setting) {
    const rows = [...body.keys()];
    // A gap in a column that is otherwise full hints at a total.
    const gaps = body[0].cells.map((_, place) => body.map((row) => !at(row, place).text));
    const rare = gaps.filter((column) => sum(column) < 0.4 * body.length);
    const hasGap = rows.map((k) => rare.some((column) => column[k]));
    const hinted = rows.map((k) => hasGap[k] || says(body[k], HINT));
    const sums = [...summingRows(columns, hinted), ...summed(columns, hasGap)];
    const found = new Set([...labelled(body, columns), ...sums, ...averaged(body, columns)]);
    if (!found.size || setting("totals") === "keep") return [];

    const totals = body.filter((_, k) => found.has(k));
    const left = rows.filter((k) => !found.has(k));
    const over = [...found]
      .slice(0, 20)
      .find((k) => [2, 3].some((times) => isCountedOver(columns, k, left, times)));
    if (!setting("totals"))
      refuse(
        `There seem to be totals, averages or full marks on ${lines(totals)}. Say under “Totals” whether to leave them out.`,
      );
    if (sums.includes(over) && !sums.some((k) => isCountedOver(columns, k, left, 1)))
      refuse(
        `The other rows add up to a multiple of line ${body[over].line}, so some are subtotals, but which cannot be told. Delete them.`,
      );
    if (!left.length) refuse("Every row looks like a total. Choose to keep them under “Totals”.");
    return totals;
  }

  sitegen.pasted.totalsIn = totalsIn;
}
