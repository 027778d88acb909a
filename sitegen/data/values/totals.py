"""Rows that sum up the others. One of these left in the data would drag the line to itself."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sitegen.data.cells import Kind, kind_of, tidy
from sitegen.data.values.column import Column, split
from sitegen.data.values.sums import is_counted_over, summing_rows
from sitegen.problems import SitegenError

_TOTAL = re.compile(
    r"(?i)(?:(?:grand|sub|overall|column)[- ]?)?totals?(?: ?\(.*\)| (?:of )?all\b.*)? ?[:=*]?"
    r"|.{1,40} (?:sub-? ?)?total:?|sub-? ?totals?\b.{1,40}"
)
_SUMMARY = re.compile(
    r"(?i)(?:(?:class|overall|grand) )?(?:sum|Σ|mean|average|avg|median|sd|st\.? ?d(?:ev)?"
    r"|std\.? ?dev|standard deviation|variance|min|max|minimum|maximum|count|all|overall"
    r"|slope|intercept|correlation"
    r"|summe|gesamt|insgesamt|mittelwert|totaal|totale|somme|suma|moyenne|promedio)\.?:?"
)
_HINT = re.compile(r"(?i)\b(?:totals?|sum|all|both|overall|whole|world|combined)\b")
_MEAN = re.compile(r"(?i)\b(?:means?|averages?|avg)\b")
_FULL_MARKS = re.compile(
    r"(?i)(?:(?:points|marks) (?:possible|available)|(?:max(?:imum|\.)?|possible|full) "
    r"(?:points|marks?|score)|out of):?"
)
_EDGE = 8
_LONG = 100_000
_COLUMNS_CHECKED = 12
# Sums are looked for among this many rows at the top, and in the whole table if any is found.
_ROWS_CHECKED = 3_000

Reader = Callable[[Column], NDArray[np.float64]]


def find_totals(columns: list[Column], read: Reader) -> dict[int, str]:
    """Each suspect row, with the reason."""
    within = _subtotals(columns, read, _ROWS_CHECKED)
    at_foot = _labelled(columns) or _summed(columns, read) or within or _averaged(columns, read)
    found = _full_marks(columns) | at_foot
    if (
        columns[0].origin.settings.totals
        and (within or found)
        and len(columns[0].rows) > _ROWS_CHECKED
    ):
        within = _subtotals(columns, read, None)
    return within | found


def _subtotals(columns: list[Column], read: Reader, most: int | None) -> dict[int, str]:
    rows = columns[0].rows
    some = columns[: 2 * _COLUMNS_CHECKED]
    if most and len(rows) > most:
        some = [replace(column, rows=rows[:most]) for column in some]
    numbers = []
    for column in [c for c in some if c.kind is Kind.NUMBER][:_COLUMNS_CHECKED]:
        with suppress(SitegenError):
            numbers.append(read(column))
    if not numbers:
        return {}
    table, labels = np.column_stack(numbers), [c.text() for c in some[:4] if c.kind is Kind.WORD]
    # A gap in a column that is otherwise full is a hint too.
    gaps = np.column_stack([np.isnan(table), *(cells == "" for cells in labels)])
    hinted = gaps[:, gaps.mean(axis=0) < 0.4].any(axis=1) & (gaps.mean() < 0.2)
    means = np.zeros(len(table), bool)
    for cells in labels:
        hinted |= _matching(cells, _HINT)
        means |= _matching(cells, _MEAN)
    with np.errstate(all="ignore"):
        sums = summing_rows(table, hinted)
        for row in sums[:1] + sums[-1:] if columns[0].origin.settings.totals else ():
            others, left = np.delete(table, row, axis=0), np.delete(table, sums, axis=0)
            if is_counted_over(table[row], others) and not is_counted_over(table[row], left, (1,)):
                raise columns[0].origin.error(
                    "the other rows add up to a multiple of this total, so some are subtotals, but "
                    "which cannot be told. Delete them, or leave them out with `where` or "
                    f"`exclude` and {columns[0].origin.setting('totals', 'keep')}.",
                    rows[row],
                )
        found = dict.fromkeys(sums, "it is the sum of other rows")
        return found | dict.fromkeys(_group_means(table, means), "it is the mean of other rows")


def _matching(cells: NDArray[np.object_], word: re.Pattern[str]) -> NDArray[np.bool_]:
    hits = set(filter(word.search, set(cells))) if word.search("\n".join(cells)) else ()
    return np.array([cell in hits for cell in cells]) if hits else np.zeros(len(cells), bool)


def _group_means(table: NDArray[np.float64], labelled: NDArray[np.bool_]) -> list[int]:
    """Rows labelled as means, if most hold the means of the rows since the one before."""
    rows = np.flatnonzero(labelled).tolist()
    groups = [table[start + 1 : end + 1].T for start, end in zip([-1, *rows], rows, strict=False)]
    right = sum(2 * sum(map(_ends_in_its_mean, group)) >= len(group) for group in groups[:50])
    return rows if right > max(1, len(groups[:50]) / 2) else []


def _labelled(columns: list[Column]) -> dict[int, str]:
    grid, rows = columns[0].grid, columns[0].rows
    found: dict[int, str] = {}
    # "Average" or "Max" can be a rating or a name, so these count only at the foot, used once.
    for row in range(len(rows) - 1, max(len(rows) - _EDGE, 1), -1):
        cells = [tidy(cell) for cell in grid.record(rows[row])]
        place = next((c for c, cell in enumerate(cells) if kind_of(cell) is Kind.WORD), None)
        if place is None or not (
            _TOTAL.fullmatch(cells[place]) or _SUMMARY.fullmatch(cells[place])
        ):
            break
        label = cells[place]
        is_a_name = (
            label == "Max" and not found and kind_of(_above(columns, row, place)) is Kind.WORD
        )
        if is_a_name or (replace(columns[0], position=place).text() == label).sum() > 1:
            break
        found[row] = "its label says so"
    start = grid.start(rows[0])
    if any(grid.holds(word, start) for word in (b"otal", b"OTAL")):
        for column in [columns[0], *(c for c in columns[1:4] if c.kind is Kind.WORD)]:
            done = 0
            for piece in column.pieces():
                cells = split(piece)
                if totals := {cell for cell in set(cells) if _TOTAL.fullmatch(cell.strip())}:
                    hits = [(done + row, cell) for row, cell in enumerate(cells) if cell in totals]
                    uses = Counter(cell for _, cell in hits)
                    # "Total" is an oil company and a cereal too.
                    sure = (r for r, cell in hits if uses[cell] > 1 or _could_sum(columns, r))
                    found |= dict.fromkeys(sure, "its label says so")
                done += len(cells)
    return found


def _could_sum(columns: list[Column], row: int) -> bool:
    """Whether a row is near an end of the table, or is large enough for a total where it is."""
    if not 2 < row < len(columns[0].rows) - _EDGE:
        return True
    counted = [c for c in columns[:_COLUMNS_CHECKED] if kind_of(c.cell(row)) is Kind.NUMBER]
    return any(2 * len(_largest_in(counted, row, step, 2)) >= len(counted) for step in (1, -1))


def _above(columns: list[Column], row: int, place: int) -> str:
    cell = replace(columns[0], position=place).cell(row - 1)
    return "" if _SUMMARY.fullmatch(cell) else cell


def _summed(columns: list[Column], read: Reader) -> dict[int, str]:
    """A first or last row that is the sum of the rest in most of its number columns."""
    size = len(columns[0].rows)
    for row, others in ((size - 1, slice(-1)), (0, slice(1, None))) if size > 4 else ():
        cells = columns[0].grid.record(columns[0].rows[row])
        present = [c for c in columns[:_COLUMNS_CHECKED] if c.position < len(cells)]
        filled = [c for c in present if kind_of(cells[c.position]) is Kind.NUMBER]
        has_gap = any(not cells[c.position].strip() and all(c.sample[1:-1]) for c in present)
        needed = max(1 if has_gap else 2, (len(filled) + 1) // 2)
        large = _largest_in(filled, row, 1 if row == 0 else -1, 3)
        if len(large) >= needed and sum(_is_sum(c, row, others, read) for c in large) >= needed:
            return {row: "it is the sum of the other rows"}
    return {}


def _averaged(columns: list[Column], read: Reader) -> dict[int, str]:
    """A row near the foot that is set apart and holds the means, with any that follow it."""
    rows, some = columns[0].rows, columns[:_COLUMNS_CHECKED]
    for row in range(max(3, len(rows) - _EDGE), len(rows)):
        labels = [c.cell(row) for c in some if kind_of(c.cell(row - 1)) is Kind.WORD]
        is_apart = rows[row] > rows[row - 1] + 1 and rows[row - 1] == rows[row - 2] + 1
        if not (is_apart or any(not label or _MEAN.search(label) for label in labels)):
            continue
        filled = [column for column in some if kind_of(column.cell(row)) is Kind.NUMBER]
        with suppress(SitegenError), np.errstate(all="ignore"):
            if len(filled) > 1 and all(_ends_in_its_mean(read(c)[: row + 1]) for c in filled):
                return dict.fromkeys(range(row, len(rows)), "it is the mean of the other rows")
    return {}


def _ends_in_its_mean(numbers: NDArray[np.float64]) -> bool:
    others = numbers[:-1][~np.isnan(numbers[:-1])]
    return len(others) > 2 and bool(abs(numbers[-1] - others.mean()) <= 0.01 * others.std())


def _full_marks(columns: list[Column]) -> dict[int, str]:
    """A gradebook's row of the marks that could be had, which is nobody's."""
    rows = range(min(3, len(columns[0].rows)))
    found = (row for row in rows if any(_FULL_MARKS.fullmatch(c.cell(row)) for c in columns[:3]))
    return dict.fromkeys(found, "it gives the full marks")


def _largest_in(columns: list[Column], row: int, step: int, neighbours: int) -> list[Column]:
    """A quick look at some neighbours spares most tables the reading of whole columns."""
    if not columns:
        return []
    grid, rows = columns[0].grid, columns[0].rows
    near = [grid.record(rows[row + step * k]) for k in range(neighbours + 1)]

    def is_largest(position: int) -> bool:
        cells = [record[position] if position < len(record) else "" for record in near]
        try:
            edge, *others = (float(cell or 0) for cell in cells)
        except ValueError:
            return True
        # Among so many signed numbers, even their sum by chance is far larger than any one.
        if min(others) < 0 and len(rows) > _LONG:
            return abs(edge) > 3 * max(map(abs, others))
        return min(others) < 0 or edge >= 0.99 * sum(others)

    return [column for column in columns if is_largest(column.position)]


def _is_sum(column: Column, row: int, others: slice, read: Reader) -> bool:
    with suppress(SitegenError), np.errstate(all="ignore"):
        numbers = read(column)
        is_shared = np.count_nonzero(np.nan_to_num(numbers[others])) >= 3
        total = np.nansum(numbers[others])
        return bool(is_shared and total and abs(numbers[row] - total) <= 1e-3 * abs(total))
    return False
