"""Rows whose numbers are the sums of other rows', too exactly and too often to be chance.

Each match is weighed by how unlikely it is, as minus the log of its chance. Small or round
numbers weigh little, and so does a column that follows from the others. A lone match must hold
in most columns. Subtotals that follow one another down much of a table add up their weights.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

_BEYOND_CHANCE = math.log(30_000)
# Under a total that the other rows add up to twice, subtotals are known to be there.
_WHEN_EXPECTED = math.log(20)
# What a blank label, or a word such as "all", adds to a row that also adds up.
_HINT = math.log(100)
_LEVELS = 4
_DIGITS = 9
# Long decimals are often fractions in disguise, such as 119ths, which add up far more readily.
_MOST_DECIMALS, _ODDS_OF_FRACTIONS = 4, 100


def summing_rows(numbers: Floats, hinted: NDArray[np.bool_]) -> list[int]:
    """`numbers` has a column for each of the table's. Totals of subtotals are found too."""
    left, found = np.arange(len(numbers)), list[int]()
    for _ in range(_LEVELS):
        if len(left) < 4:
            break
        is_expected = any(is_counted_over(numbers[row], numbers[left]) for row in found[:20])
        columns, needed = _Columns.of(numbers[left]), _WHEN_EXPECTED if is_expected else None
        above = _Table(columns, 1, hinted[left]).totals(needed)
        below = _Table(columns, -1, hinted[left]).totals(needed)
        if not (new := sorted(above | {len(left) - 1 - row for row in below})):
            break
        found, left = left[new].tolist() + found, np.delete(left, new)
    # Where there are subtotals, a grand total at either end needs no more proof.
    for row, others in (
        ((left[0], left[1:]), (left[-1], left[:-1])) if found and left[2:].any() else ()
    ):
        found += [int(row)] * is_counted_over(numbers[row], numbers[others], (1,))
    return sorted(found)


def is_counted_over(total: Floats, rows: Floats, times: tuple[int, ...] = (2, 3)) -> bool:
    """Whether the rows add up to so many times a total, in most of its columns."""
    used = np.nan_to_num(total) != 0
    ratios = np.nansum(rows[:, used], axis=0) / total[used]
    return any(2 * np.isclose(ratios, each, 1e-4).sum() > used.sum() for each in times)


@dataclass(frozen=True)
class _Columns:
    """Those that could hold amounts, each in units of its last digit."""

    cells: NDArray[np.int64]
    # How much of each does not follow from those before it.
    fresh: Floats
    # The longest odds against a match that each can give.
    most_odds: Floats

    @classmethod
    def of(cls, numbers: Floats) -> _Columns:
        filled = np.nan_to_num(numbers)
        steps = np.diff(filled, axis=0)
        # A constant or a row counter is no amount.
        filled = filled[:, (steps != steps[0]).any(axis=0)]
        cells = _in_last_digits(filled)
        distinct = 1 + np.count_nonzero(np.diff(np.sort(cells, axis=0), axis=0), axis=0)
        is_short = np.isclose(filled, filled.round(_MOST_DECIMALS), 1e-12, 0).all(axis=0)
        most = np.minimum(
            np.where(2 * distinct < len(cells), distinct, np.inf),
            np.where(is_short, np.inf, _ODDS_OF_FRACTIONS),
        )
        return cls(cells, _fresh_shares(cells), most)


class _Match(NamedTuple):
    weight: float
    holds_in_most: bool
    # The rows of totals run from `first` up to `last`, and their parts up to `end`.
    first: int
    last: int
    end: int


class _Table:
    """Looks for totals above their parts. A `direction` of -1 turns the table upside down."""

    def __init__(self, columns: _Columns, direction: int, hinted: NDArray[np.bool_]) -> None:
        self._columns, self._cells = columns, columns.cells[::direction]
        self._hinted, self._size = hinted[::direction], len(hinted)
        self._rows = np.arange(self._size)
        self._sums, self._sizes, self._filled = (
            np.vstack([np.zeros(self._cells.shape[1]), np.cumsum(values, axis=0)])
            for values in (self._cells, np.abs(self._cells), self._cells != 0)
        )
        # Where a run could end is found in one column, whose sums must rise.
        self._rising = self._sums[:, (self._cells >= 0).all(axis=0)].T

    def totals(self, needed: float | None) -> set[int]:
        def is_enough(weight: float, anywhere: bool) -> bool:
            return weight > (needed or _BEYOND_CHANCE + anywhere * math.log(self._size))

        leading, found = self._above_their_parts(), set[int]()
        for match in (*leading, *self._of_the_rest(), *self._listed_together()):
            if match.holds_in_most and is_enough(match.weight, match.last > 1):
                found.update(range(match.first, match.last))
        for weight, rows in self._chains(leading):
            if is_enough(weight, rows[0] > 0):
                # The pattern is settled, so its weaker links count too.
                weak = [m for m in self._above_their_parts(-math.inf) if m.holds_in_most]
                every = [match._replace(weight=max(match.weight, 0.1)) for match in weak + leading]
                longer = (more for _, more in self._chains(every) if rows[0] in more)
                return found.union(next(longer, rows))
        return found

    def _above_their_parts(self, least: float = 0) -> list[_Match]:
        rows = self._rows
        ends = [_nearest(sums, 2 * sums[1:] - sums[:-1]) for sums in self._rising]
        first, end = _distinct_pairs(rows, ends, rows + 3)
        return list(self._weighed(first, first + 1, first + 1, end, least=least))

    def _of_the_rest(self) -> Iterator[_Match]:
        """Anywhere, the sum of all the others. On top, the others may hold subtotals too."""
        for times, rows in ((1, self._rows), (2, self._rows[:1]), (3, self._rows[:1])):
            yield from self._weighed(rows, rows + 1, 0 * rows, 0 * rows + self._size, times)

    def _listed_together(self) -> Iterator[_Match]:
        """Regions at the top, above districts that add up to the same, perhaps region by region."""
        lasts = self._rows[2:]
        ends = [_nearest(sums, 2 * sums[lasts]) for sums in self._rising]
        last, end = _distinct_pairs(lasts, ends, 3 * lasts)
        for match in self._weighed(0 * last, last, last, end, least=-math.inf):
            rows, weights = self._rows[: match.last], [match.weight]
            for sums in self._rising if match.holds_in_most and match.last <= 100 else ():
                ends_in_turn = _nearest(sums, sums[match.last] + sums[rows + 1])
                starts = np.append(match.last, ends_in_turn[:-1])
                each = list(self._weighed(rows, rows + 1, starts, ends_in_turn, least=-math.inf))
                weights += [sum(one.weight for one in each)] * (2 * len(each) > len(rows))
            yield match._replace(weight=max(weights))

    def _chains(self, matches: list[_Match]) -> Iterator[tuple[float, list[int]]]:
        """Subtotals that each start where the last one's parts end, for over half of the table."""
        links = {match.first: (match.weight, match.end) for match in sorted(matches)}
        # A group of one row has a subtotal that only repeats it.
        repeats = np.flatnonzero((self._cells[1:] == self._cells[:-1]).all(axis=1)).tolist()
        links = {row: (0.0, row + 2) for row in repeats if links} | links
        chained: dict[int, tuple[float, int]] = {}
        for row, (weight, end) in sorted(links.items(), reverse=True):
            further, reach = chained.get(end, (0.0, end))
            chained[row] = weight + further, reach
        for row, (weight, reach) in sorted(chained.items()):
            if 2 * (reach - row) > self._size and weight > links[row][0] > 0:
                rows = [row]
                while links[rows[-1]][1] in links:
                    rows.append(links[rows[-1]][1])
                yield weight, rows

    def _weighed(
        self,
        first: Places,
        last: Places,
        start: Places,
        end: Places,
        times: int = 0,
        least: float = 0,
    ) -> Iterator[_Match]:
        """With `times`, the parts are all the other rows, and add up to so many times the total."""

        def split(sums: Floats) -> tuple[Floats, Floats]:
            own = sums[last] - sums[first]
            return own, sums[end] - sums[start] - own * bool(times)

        total, parts = split(self._sums)
        filled, size = split(self._filled)[1], split(self._sizes)[1]
        misses = np.abs((times or 1) * total - parts)
        # Published totals are often rounded apart from their parts.
        agree = (filled > (times or 1)) & (misses <= np.sqrt(filled)) & (misses < 0.01 * size)
        if not agree.any():
            return
        # Shares add up to the same round number in every group.
        is_round = np.abs(total - 10 ** np.log10(np.abs(total) + 1).round()) <= filled
        agree &= ~(is_round & (last - first > 1)[:, None])
        # A run that may end anywhere comes within one part's size of any total.
        spread = size if times else size / np.maximum(filled, 1)
        odds = np.where(agree, spread * self._columns.fresh / (2 * misses + 1), 0)
        hints, most = _HINT * self._hinted[first], self._columns.most_odds
        for k in np.flatnonzero(_weight(np.minimum(odds, most)) > least).tolist():
            cells = self._cells[start[k] : end[k]]
            roundness = np.maximum(np.gcd.reduce(cells, axis=0), 1)
            if (weight := float(_weight(np.minimum(odds[k] / roundness, most)))) > least:
                # Rates and years do not add up, and a total may leave them empty.
                in_most = bool(2 * agree[k].sum() >= np.count_nonzero(total[k]))
                yield _Match(weight + hints[k], in_most, int(first[k]), int(last[k]), int(end[k]))


def _distinct_pairs(rows: Places, ends: list[Places], least: Places) -> tuple[Places, Places]:
    """Each row with each end that some column gives it, if that is far enough down."""
    size = max((int(end.max(initial=0)) for end in ends), default=0) + 1
    pairs = [(rows * size + end)[end >= least] for end in ends]
    return np.divmod(np.unique(np.concatenate([rows[:0], *pairs])), size)


def _weight(odds: Floats) -> Floats:
    """The evidence of the columns that agree, less what the choice of those columns explains."""
    width = odds.shape[-1]
    choices = np.log([math.comb(width, agreeing) for agreeing in range(width + 1)])
    weight = np.log(np.maximum(odds, 1)).sum(axis=-1) - choices[(odds > 0).sum(axis=-1)] - 1
    return np.where((odds > 0).any(axis=-1), weight, -np.inf)


def _nearest(rising: Floats, wanted: Floats) -> Places:
    """The last place that has the nearest value, so that a run takes in the zeros at its end."""
    after = np.clip(np.searchsorted(rising, wanted), 1, len(rising) - 1)
    place = after - (wanted - rising[after - 1] < rising[after] - wanted)
    return np.asarray(np.searchsorted(rising, rising[place], "right") - 1)


def _in_last_digits(numbers: Floats) -> NDArray[np.int64]:
    largest = np.abs(numbers).max(axis=0, initial=0)
    is_whole = (numbers == numbers.round()).all(axis=0) & (largest < 1e14)
    scale = np.where(is_whole, 1, 10 ** np.clip(_DIGITS - np.ceil(np.log10(largest)), -300, 300))
    cells = (numbers * scale).round().astype(np.int64)
    return np.asarray(cells // np.maximum(np.gcd.reduce(cells, axis=0), 1))


def _fresh_shares(cells: NDArray[np.int64]) -> Floats:
    lengths, shares = np.linalg.norm(cells, axis=0), np.zeros(cells.shape[1])
    if cells.size:
        own = np.abs(np.diagonal(np.linalg.qr(cells / np.maximum(lengths, 1), mode="r")))
        shares[: len(own)] = own
    return shares
