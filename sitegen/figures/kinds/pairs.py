"""A scatterplot matrix: each of some columns against each of the others."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

import numpy as np
from pydantic import model_validator

from sitegen.figures import styles
from sitegen.figures.axes.lettering import printable, shorten, wrap
from sitegen.figures.drawing.matrix import Matrix, tiles
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot, figure_of
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.cells import few_enough, in_use, keys_of
from sitegen.figures.fits.describe import first_of, sentences
from sitegen.figures.fits.source import Series, Source, SourceFigure
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import variable_axis
from sitegen.problems import SitegenError, closest, in_option
from sitegen.settings.schema import OneOrMore
from sitegen.stats.arrays import correlation
from sitegen.wording import words
from sitegen.wording.numbers import fixed

_MOST = 6

Correlations = dict[tuple[int, int], float | None]


class Options(SourceFigure):
    columns: OneOrMore[str] = ()
    group: str | None = None
    correlations: bool = False
    log: OneOrMore[str] = ()

    @model_validator(mode="after")
    def _have_columns(self) -> Self:
        if (self.data or self.columns) and not 2 <= len(self.columns) <= _MOST:
            raise ValueError(f'name from 2 to {_MOST} "columns", as in [height, weight, age].')
        return self


def draw(options: Options, context: FigureContext) -> Picture:
    source = options.source(context)
    every, group = _columns(options, source), _group(options, source)
    kept, notes = source.complete([*every[:_MOST], *([group] if group else [])])
    columns, n = [each.take(kept) for each in every[:_MOST]], int(kept.sum())
    weights = None if source.weights is None else source.weights[kept]
    found: Correlations = {
        (a, b): correlation(columns[a].values, columns[b].values, weights)
        for a, b in combinations(range(len(columns)), 2)
    }
    clouds = [(np.arange(n), styles.POINT, "")]
    if group:
        variable, places, *_ = in_use(group.take(kept))
        clouds = [
            (np.flatnonzero(places == k), styles.GROUPS[k], key)
            for k, key in enumerate(keys_of(variable))
        ]
    # Each cloud is sized by its own largest weight, so those of groups could not be compared.
    sizes = source.model.sample.row_weights if source.model and not group else None
    sizes = None if sizes is None else sizes[kept]
    parted = [[each.values[rows] for rows, _, _ in clouds] for each in columns]

    panels, with_r = [], options.correlations and context.reveal
    for row, frames in enumerate(tiles([variable_axis(c.variable, c.values) for c in columns])):
        for column, frame in enumerate(frames):
            plot = Plot(frame)
            if row == column:
                _name(plot, columns[row])
            elif row < column and with_r:
                plot.centre([f"r = {_shown(found[row, column])}"])
            else:
                for x, y, (_, style, key) in zip(parted[column], parted[row], clouds, strict=True):
                    plot.cloud(x, y, style, sizes, among=n)
                    plot.key(style, key)
            panels.append((plot, ""))

    labels = [each.variable.label for each in columns]
    said = [f"Scatterplot matrix of {words.listing(labels)}, for {words.count(n, source.unit)}."]
    said += [f"Points are marked by {group.variable.label}."] if group else []
    said += [_strongest(found, labels)] * context.reveal
    notes.append(first_of(_MOST, len(every), "column"))
    notes += ["Each r is for all groups together."] * bool(with_r and group)
    notes += ["Each r is weighted."] * (context.reveal and source.has_precisions)
    table = _table(found, labels) if context.reveal else None
    made = figure_of(context, panels, sentences(*said), table, notes)
    return Matrix(context, panels, made.legend, made.description, table, made.note, len(columns))


def _columns(options: Options, source: Source) -> list[Series]:
    with in_option("columns"):
        found = [source.amounts(name) for name in options.columns]
    if not found and source.model:
        own = [source.role("y"), *(Series(x, x.values) for x in source.model.predictors)]
        found = [each for each in own if not each.variable.levels]
        if len(found) < 2:
            raise SitegenError(
                'a scatterplot matrix needs two amounts, but the fit has fewer. Name "columns".'
            )
    names = [each.variable.name for each in found]
    with in_option("log"):
        for name in options.log:
            own_name = source.dataset.resolve(name) if source.dataset.has_column(name) else name
            if own_name not in names:
                raise SitegenError(f'"{name}" is not one of the columns.{closest(name, names)}')
            found[names.index(own_name)] = found[names.index(own_name)].logged()
    return found


def _group(options: Options, source: Source) -> Series | None:
    """A fit's own group or its yes or no, unless another is named."""
    if options.group == "none" and not source.dataset.has_column("none"):
        return None
    if options.group:
        with in_option("group"):
            return few_enough(source.categories(options.group))
    if not source.model:
        return None
    sample = source.model.sample
    own = [source.column(sample.group_variable.name)] if sample.group_variable else []
    own.append(source.role("y"))
    return next((s for s in own if 0 < len(s.variable.levels) <= len(styles.GROUPS)), None)


def _name(plot: Plot, column: Series) -> None:
    """What follows the label is needed to read the numbers, so it has lines of its own."""
    frame, variable = plot.frame, column.variable
    named = variable.original if variable.log_base else variable
    unit = named.title.removeprefix(named.label).strip()
    scale = "log scale" * bool(variable.log_base) + frame.x_ticks.remark
    room, size = frame.width, frame.size.text
    parts = (heading(named).removesuffix(unit), unit, scale.removeprefix(", "))
    label, units, scales = (wrap(part, room, size) if part else [] for part in parts)
    if len(label + units + scales) * frame.line_height > frame.height:
        units = [shorten(unit, room, size)] if unit else []
    plot.centre([*label, *units, *scales])


def _shown(r: float | None) -> str:
    return "–" if r is None else fixed(r, 2)


def _strongest(found: Correlations, labels: Sequence[str]) -> str:
    if not (known := {pair: r for pair, r in found.items() if r is not None}):
        return ""
    a, b = max(known, key=lambda pair: abs(known[pair]))
    which = "strongest correlation" if len(known) > 1 else "correlation"
    return f"The {which} is {_shown(known[a, b])}, between {labels[a]} and {labels[b]}."


def _table(found: Correlations, labels: Sequence[str]) -> Values:
    rows = [[printable(f"{labels[a]} and {labels[b]}"), _shown(r)] for (a, b), r in found.items()]
    return Values(["Columns", "Correlation"], rows, named=True, is_summary=True)
