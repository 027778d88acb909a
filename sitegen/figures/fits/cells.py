"""Rows divided by one category, and perhaps split by a second."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.axes.lettering import printable
from sitegen.figures.figure import Values
from sitegen.figures.fits.source import MOST_CATEGORIES, Series, Source, SourceFigure
from sitegen.figures.fits.values import heading
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.wording import words
from sitegen.wording.numbers import grouped, show

_MOST_SAID = 6
_NO_CATEGORY = Variable("", "", levels=("",))


class CellsFigure(SourceFigure):
    column: str | None = None
    of: Literal["x", "y", "residual"] | None = None
    by: str | None = None
    sort: bool = False

    @model_validator(mode="after")
    def _have_one_column(self) -> Self:
        if self.data and (self.of or not self.column):
            raise ValueError('with "data", name a "column". "of" is for a fit.')
        if self.of and self.column:
            raise ValueError('give either "of" or "column".')
        return self

    @property
    def chooser(self) -> str:
        """The option to blame if the column will not do."""
        return "column" if self.column else "of" if self.of else "fit"

    def shown(self, source: Source) -> Series:
        with in_option(self.chooser):
            return source.column(self.column) if self.column else source.role(self.of or "y")

    def dividers(self, source: Source, shown: Series, split: str | None = None) -> list[Series]:
        """Unless one is named, a fit is divided by its first category. "none" leaves it whole."""
        found = []
        if self.by is None:
            taken = {shown.variable.name}
            if split:
                with in_option("split"):
                    taken.add(source.column(split).variable.name)
            found = [each for each in source.categorical if each.variable.name not in taken][:1]
        elif self.by != "none" or source.dataset.has_column("none"):
            with in_option("by"):
                found = [source.categories(self.by)]
        if split:
            with in_option("split"):
                found.append(
                    few_enough(source.categories(split)) if found else source.categories(split)
                )
        return found


def few_enough(series: Series) -> Series:
    """For categories that are told apart by colour."""
    present, room = len(np.unique(series.values[~np.isnan(series.values)])), len(styles.GROUPS)
    if present > room:
        raise SitegenError(
            f'"{series.variable.name}" has {grouped(present)} categories, and only {room} colours '
            "can be told apart."
        )
    return series


@dataclass(frozen=True, eq=False)
class Cells:
    """A cell is a category and a part of it. Arrays of results have an entry for each, in turn."""

    source: Source
    by: Variable
    split: Variable
    # Which of the source's rows take part, and the cell of each that does.
    kept: Mask
    place: Positions
    notes: tuple[str, ...]
    # The size of all the categories together, even those with no room.
    whole: float

    @classmethod
    def of(cls, source: Source, shown: Series, dividers: Sequence[Series]) -> Cells:
        kept, notes = source.complete([shown, *dividers])
        whole = float(_cases(source, kept).sum())
        if dividers:
            by, places, *_ = dividers[0]
            sizes = np.bincount(places[kept].astype(np.intp))
            if (present := np.count_nonzero(sizes)) > MOST_CATEGORIES:
                kept &= np.isin(places, np.argsort(-sizes, kind="stable")[:MOST_CATEGORIES])
                total = f"{grouped(present)} categories of {by.label}"
                notes.append(f"Only the commonest {MOST_CATEGORIES} of the {total} are shown.")
        variables, place = [_NO_CATEGORY] * 2, np.zeros(int(kept.sum()), np.intp)
        for number, divider in enumerate(dividers):
            variables[number], places, *_ = in_use(divider.take(kept))
            place = place * len(variables[number].levels) + places.astype(np.intp)
        return cls(source, variables[0], variables[1], kept, place, tuple(notes), whole)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.by.levels), len(self.split.levels)

    @property
    def is_split(self) -> bool:
        return self.split is not _NO_CATEGORY

    def weights_for(self, shown: Series) -> Floats | None:
        """As in the fit. A residual has had its precision already, and a rate has an exposure."""
        model, weights = self.source.model, self.source.weights
        if shown.role == "residual":
            return self.cases
        if shown.role == "y" and model and (sizes := model.sample.sizes) is not None:
            weights = sizes if weights is None else sizes * weights
        return None if weights is None else weights[self.kept]

    @cached_property
    def cases(self) -> Floats:
        """How many each row counts for. A precision is no count."""
        return _cases(self.source, self.kept)

    @cached_property
    def n(self) -> Floats:
        return self.total(self.cases).round(9)

    def total(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.place, values, math.prod(self.shape)), dtype=float)

    def average(self, values: Floats, weights: Floats | None) -> Floats:
        """NaN for an empty cell."""
        weights = np.ones(len(values)) if weights is None else weights
        # Measured from one of them, so that equal values have exactly their own average.
        least = np.full(len(self.n), np.inf)
        np.minimum.at(least, self.place, values)
        above = self.total((values - least[self.place]) * weights) / self.total(weights)
        mean: Floats = least + above
        return np.where(np.abs(mean) < 1e-12 * above, 0.0, mean)

    def rows(self) -> Iterator[tuple[int, Positions]]:
        """Each cell that has any."""
        order = np.argsort(self.place.astype(np.int16), kind="stable")
        parts = np.split(order, np.cumsum(np.bincount(self.place))[:-1])
        return ((cell, part) for cell, part in enumerate(parts) if len(part))

    def ranked(self, results: Floats) -> Cells:
        """With the category whose cells have the highest average result first."""
        order = np.argsort(-np.nanmean(results.reshape(self.shape), axis=1), kind="stable")
        by = replace(self.by, levels=tuple(self.by.levels[level] for level in order))
        level, part = np.divmod(self.place, self.shape[1])
        return replace(self, by=by, place=np.argsort(order)[level] * self.shape[1] + part)

    def name(self, cell: int, in_prose: bool = False) -> str:
        """In prose, a category that is a number follows its column's label."""
        places = zip((self.by, self.split), divmod(cell, self.shape[1]), strict=True)
        named = ((variable.label, variable.levels[k]) for variable, k in places if variable.label)
        return ", ".join(
            f"{label} {level}" if in_prose and not level[:1].isalpha() else level
            for label, level in named
        )

    def scope(self) -> str:
        """Such as ` by species and sex, for 333 rows`."""
        labels = words.listing(filter(None, (self.by.label, self.split.label)))
        size = words.count(round(self.n.sum()), self.source.unit)
        return f"{f' by {labels}' if labels else ''}, for {size}"

    def in_words(self, subject: str, results: Floats, texts: Sequence[str]) -> str:
        filled = np.flatnonzero(self.n).tolist()
        each = {
            k: f"{texts[k]} for {self.name(k, in_prose=True)}".removesuffix(" for ") for k in filled
        }
        if len(filled) <= _MOST_SAID:
            listed = "; ".join(each.values()) if self.is_split else words.listing(each.values())
            return f"{subject} is {listed}."
        low, high = (each[pick(filled, key=results.__getitem__)] for pick in (min, max))
        return f"{subject} runs from {low} to {high}."

    def table(self, columns: Mapping[str, Sequence[str]]) -> Values:
        named = " and ".join(heading(each) for each in (self.by, self.split) if each.label)
        headings = [*[named] * bool(named), f"{self.source.unit.title()}s", *columns]
        rows = [
            [
                *[printable(self.name(k))] * bool(named),
                show(self.n[k], 6),
                *(column[k] for column in columns.values()),
            ]
            for k in np.flatnonzero(self.n).tolist()
        ]
        return Values(headings, rows, named=bool(named), is_summary=True)


def in_use(series: Series) -> Series:
    """Without the categories that have no row. It must have no gaps."""
    variable, places = series.variable, series.values.astype(np.intp)
    used = np.bincount(places) > 0
    levels = tuple(variable.levels[level] for level in np.flatnonzero(used))
    return Series(
        Variable(variable.name, variable.label, levels=levels), (used.cumsum() - 1.0)[places]
    )


def keys_of(variable: Variable) -> list[str]:
    """A legend's entry for each category."""
    label = words.capitalised(variable.label)
    return [f"{label}: {level}" if label else "" for level in variable.levels]


def written(
    variable: Variable, values: Floats, spread: float, with_unit: bool = False
) -> list[str]:
    """Places on a variable's scale, in its own units, with figures enough to show `spread`."""

    def write(value: float) -> str:
        if math.isnan(value):
            return "–"
        if variable.dates:
            return variable.reading(value)
        at, beside = variable.to_original_scale(np.array([value, value + spread])).tolist()
        ratio = abs(at / (beside - at)) if at != beside else 0
        figures = math.ceil(math.log10(ratio) + 1.3) if 0 < ratio < math.inf else 0
        shown = show(at, min(max(figures, 3), 14))
        return words.amount(shown, variable.original.unit) if with_unit else shown

    return list(map(write, values.tolist()))


def _cases(source: Source, kept: Mask) -> Floats:
    if source.model and source.model.sample.counted and source.weights is not None:
        return source.weights[kept]
    return np.ones(int(kept.sum()))
