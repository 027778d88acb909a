"""The columns that a model leaves out, on as many rows as can be looked at quickly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.check import UNNAMED
from sitegen.analysis.variables import FEW_VALUES
from sitegen.data.dataset import Dataset
from sitegen.formulas.tree import columns_in
from sitegen.problems import SitegenError
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.stats.probing import Probe, ranks
from sitegen.wording import words
from sitegen.wording.numbers import grouped

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

MOST_COLUMNS = 200
MOST_ROWS = 20_000
_MOST_CELLS, _MOST_PRODUCTS, _FEWEST_ROWS = 400_000, 40_000_000, 2_000
# Rows are taken in runs, since a file keeps a group's rows together more often than not.
_RUN = 50
_SAME_RANKS, _KINDRED_RANKS = 0.97, 0.7
_TIME = re.compile(
    r"(time(stamp)?|trend|date(time)?|period|year|yr|quarter|qtr|month|week|day|hour|minute)s?"
)
_ID = re.compile(r"id(ent(ifier)?)?|code|key|subject|participant|patient|person|cluster|unit|site")


@dataclass(frozen=True, eq=False)
class Other:
    name: str
    # What a page may call it.
    label: str
    is_private: bool
    # For text, each cell's place among the column's categories. NaN for a gap.
    values: Floats
    is_amount: bool
    is_date: bool = False
    # Numbers among which some cell is not one can still name groups.
    is_readable: bool = True

    @cached_property
    def present(self) -> Mask:
        return ~np.isnan(self.values)

    @cached_property
    def codes(self) -> Positions:
        """Of the rows that are present, from 0 and in order."""
        return np.unique(self.values[self.present], return_inverse=True)[1]

    @cached_property
    def count(self) -> int:
        return int(self.codes.max(initial=-1)) + 1

    @cached_property
    def is_whole(self) -> bool:
        return not (self.values[self.present] % 1).any()

    @property
    def is_category(self) -> bool:
        return not self.is_amount or (self.is_whole and self.count <= FEW_VALUES)

    @property
    def is_id(self) -> bool:
        return not self.is_amount or names_an_id(self.name)


def words_in(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def names_a_time(name: str) -> bool:
    found = words_in(name)
    return found == ["t"] or any(map(_TIME.fullmatch, found))


def names_an_id(name: str) -> bool:
    return any(map(_ID.fullmatch, words_in(name)))


class Others:
    def __init__(self, model: DataModel) -> None:
        self.model, sample = model, model.sample
        dataset, options = sample.dataset, model.options
        roles = {*model.formula.columns, *columns_in(model.formula.response), dataset.row_names}
        for name in (options.weights, options.trials, options.exposure):
            if name and dataset.has_column(name):
                roles.add(dataset.resolve(name))
        self.names = [name for name in dataset.columns if name not in roles]
        likely = sorted(self.names, key=lambda name: not (names_an_id(name) or names_a_time(name)))
        chosen = set(likely[:MOST_COLUMNS])
        self._chosen = [name for name in self.names if name in chosen]
        cost = max(len(chosen), 1)
        most = min(MOST_ROWS, _MOST_CELLS // cost, _MOST_PRODUCTS // cost // model.design.width)
        self._most_rows = max(most, _FEWEST_ROWS, 5 * model.design.width)
        # A row that a lesson added has no other columns, and a row of counts is one row here.
        self._usable = int(np.searchsorted(sample.rows, dataset.n_rows, "right"))
        self.positions = _spread_runs(self._usable, self._most_rows)

    @cached_property
    def probe(self) -> Probe:
        if not self.model.discrete:
            return Probe(self.model.solution, self.positions)
        from sitegen.stats.likelihood_probe import LikelihoodProbe

        return LikelihoodProbe(self.model.reweighted, self.positions)

    @cached_property
    def ordinary(self) -> Mask:
        """Which rows are not flagged, since one odd row can fake any finding."""
        flagged = self.model.sample.whole_rows(self.model.checks.outliers.positions)
        return ~np.isin(self.positions, flagged)

    @cached_property
    def columns(self) -> list[Other]:
        """Those that could be read in some way, less any with one value."""
        return [column for column in self._all.values() if column and column.count > 1]

    @cached_property
    def unread(self) -> list[str]:
        return [name for name, column in self._all.items() if not (column and column.is_readable)]

    def label_of(self, name: str) -> tuple[str, bool]:
        """What a page may call a column, and whether its name must be kept from the page."""
        model, dataset = self.model, self.model.sample.dataset
        roles = (model.options.group, model.options.order, model.options.cluster)
        is_given = name in model.formula.columns or name in (dataset.resolve(r) for r in roles if r)
        if model.private and not (is_given or dataset.is_described(name)):
            return UNNAMED, True
        return dataset.label(name), False

    def is_copy(self, column: Other, as_groups: bool = False) -> bool:
        """Of y or of a predictor: in other units, logged, rounded or cut into classes.

        Groups are no copy of a predictor that is fixed in each, which is when they matter most.
        """
        y, *amounts = (v for v in (self.model.y, *self.model.predictors) if not v.levels)
        if not column.is_amount or (as_groups and column.is_id):
            amounts = []
        counts = self.model.sample.y[self.positions]
        if self.model.sample.sizes is not None and _follows(column, y.name, counts, True):
            return True
        return any(
            _follows(column, v.name, v.values[self.positions], v is y or not as_groups)
            for v in (y, *amounts)
        )

    def limits(self) -> Iterator[str]:
        """Sentences on what was not looked at."""
        if self.unread:
            named = [label for label, hidden in map(self.label_of, self.unread) if not hidden]
            which = (
                words.listing(named, 6)
                if len(named) == len(self.unread)
                else words.count(len(self.unread), "other column")
            )
            yield f"Passed over, since some cells could not be read: {which}."
        if len(self._chosen) < len(self.names):
            yield (
                f"Of {grouped(len(self.names))} other columns, {len(self._chosen)} were looked at: "
                "those named like a time or an id, and then the first."
            )
        sampled = ["other columns"] * bool(self.names) + ["interactions"] * bool(
            self.model.predictors[1:]
        )
        if sampled and len(self.positions) < self._usable:
            rows = f"{grouped(len(self.positions))} rows spread through the table"
            yield f"{words.capitalised(words.listing(sampled))} were looked at on {rows}."

    @cached_property
    def _all(self) -> dict[str, Other | None]:
        sample = self.model.sample
        dataset, rows = sample.dataset, sample.rows[self.positions].astype(np.intp) - 1
        if dataset.n_rows > self._most_rows and self._chosen:
            wanted, rows = np.unique(rows, return_inverse=True)
            dataset = dataset.on_rows(wanted)
        return {name: self._read(dataset, name, rows) for name in self._chosen}

    def _read(self, dataset: Dataset, name: str, rows: Positions) -> Other | None:
        about = (name, *self.label_of(name))
        try:
            is_coded = dataset.is_categorical(name) or dataset.holds_codes(name)
            if dataset.is_numeric(name) and not is_coded:
                values = dataset.numbers(name)[rows]
                return Other(*about, values, True, bool(dataset.about(name).dates))
            return Other(*about, dataset.categories(name).places[rows], False)
        except SitegenError:
            try:
                return Other(
                    *about, dataset.categories(name).places[rows], False, is_readable=False
                )
            except SitegenError:
                return None


def _spread_runs(n: int, most: int) -> Positions:
    if n <= most:
        return np.arange(n)
    starts = np.linspace(0, n - _RUN, most // _RUN).astype(np.intp)
    return np.unique(starts[:, None] + np.arange(_RUN))


def _follows(column: Other, name: str, modelled: Floats, if_fixed: bool) -> bool:
    modelled, codes = modelled[column.present], column.codes
    # `spending` beside `log_spending_per_head` is the same thing, though not in the same order.
    short, long = sorted((name.casefold(), column.name.casefold()), key=len)
    limit = _KINDRED_RANKS if len(short) > 2 and short in long else _SAME_RANKS
    agreement = arrays.correlation(ranks(codes * 1.0), ranks(modelled)) or 0
    if column.is_amount and abs(agreement) > limit:
        return True
    if column.count > len(codes) / 2:
        return False
    low, high = np.full(column.count, np.inf), np.full(column.count, -np.inf)
    np.minimum.at(low, codes, modelled)
    np.maximum.at(high, codes, modelled)
    if not (high - low).any():
        return if_fixed
    order = np.argsort(low + high)
    gaps = low[order][1:] - high[order][:-1]
    # Classes of a column meet end to end. Groups that merely lie apart leave a gap.
    return bool(gaps.min() >= 0 and np.median(gaps) <= np.median(high - low) / 10)
