"""Each group's mean or share with its interval. Split by a second category, an interaction plot."""

from dataclasses import dataclass, replace

import numpy as np

from sitegen.analysis.discrete import yes_or_no
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import figure_of
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.cells import Cells, CellsFigure, written
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.source import Series, Source, as_categories, drawable
from sitegen.figures.fits.variables import prefixed, read_range, variable_axis
from sitegen.figures.options import Level, Limits
from sitegen.figures.styles import Style
from sitegen.figures.views.slots import Slots
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.stats.distributions import t_multiplier
from sitegen.stats.rate_intervals import share_limits
from sitegen.wording import words
from sitegen.wording.numbers import percent, show


class Options(CellsFigure):
    split: str | None = None
    level: Level = 0.95
    success: str | None = None
    lines: bool | None = None
    points: bool = False
    log: bool = False
    y_range: Limits | None = None


@dataclass(frozen=True)
class _Estimates:
    """An entry for each cell, which is NaN if it has too few rows."""

    middle: Floats
    low: Floats
    high: Floats
    # Shares have none.
    sd: Floats | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    source = options.source(context)
    shown = options.shown(source)
    dividers = options.dividers(source, shown, options.split)
    with in_option(options.chooser):
        share = _as_share(source, shown, options)
        shown = share or drawable(shown)
    with in_option("log"):
        if options.log and share:
            raise SitegenError("a share cannot be put on a log scale.")
        shown = shown.logged() if options.log else shown
    cells = Cells.of(source, shown, dividers)
    variable, values, weights = shown.variable, shown.values[cells.kept], cells.weights_for(shown)
    if options.sort:
        cells = cells.ranked(cells.average(values, weights))
    found = (_shares if share else _means)(cells, values, weights, options.level)

    noun = "share" if share else "geometric mean" if variable.log_base else "mean"
    if not variable.log_base:
        # The mean of a square root is no mean of the amount, so it stays on its own scale.
        variable = Variable(variable.name, variable.label, variable.unit, variable.dates)
    named = variable if share else prefixed(noun, variable)
    held: tuple[Floats, ...] = (found.middle, found.low, found.high, *[values] * options.points)
    limits = read_range("y_range", options.y_range, variable)
    axis = variable_axis(variable if options.points else named, *held, limits=limits)
    slots = Slots.of(cells, axis, 0.8 if options.points else 0.1 * cells.shape[1] + 0.05)
    plot, notes = slots.plot, list(cells.notes)
    if shown.role == "residual":
        slots.zero_line()
    if options.points:
        slots.scatter(values, np.ones(len(values), bool), 0.35)
    _draw_estimates(slots, found, cells.is_split if options.lines is None else options.lines)
    plot.hidden += int((~axis.holds(found.middle[cells.n > 0])).sum())

    interval = f"{percent(options.level)} {'Wilson' if share else 't'} interval"
    notes.append(f"Each {noun} has its {interval}, from that group alone.")
    if (np.isnan(found.low) & (cells.n > 0)).any():
        notes.append("A group of one has no interval.")
    notes += [f"The {noun}s are weighted."] * (source.has_precisions and shown.role != "residual")
    if source.model and source.model.sample.clusters is not None:
        notes.append("The intervals take the rows as independent, and ignore the fit’s clusters.")

    said, table = [f"The {named.original.title}{cells.scope()}, with {interval}s."], None
    if context.reveal:
        margins = (found.high - found.middle)[found.high > found.middle]
        spread = float(np.median(margins) if len(margins) else np.ptp(values))
        texts = written(variable, found.middle, spread, with_unit=True)
        said.append(cells.in_words(f"The {noun}", found.middle, texts))
        numbers = {words.capitalised(noun): found.middle, "Low": found.low, "High": found.high}
        columns = {name: written(variable, each, spread) for name, each in numbers.items()}
        if found.sd is not None and not (variable.log_base or variable.dates):
            columns["SD"] = ["–" if np.isnan(sd) else show(sd) for sd in found.sd]
        table = cells.table(columns)
    description = sentences(*said)
    return figure_of(context, [(plot, description)], description, table, notes)


def _as_share(source: Source, shown: Series, options: Options) -> Series | None:
    """A yes or no as 1 or 0, or a row's share of its trials. None for an amount."""
    variable, values, model = shown.variable, shown.values, source.model
    present = ~np.isnan(values)
    if shown.role == "y" and model and model.discrete and not options.success:
        if not model.discrete.is_chance:
            return None
        label = model.discrete.predicted.label.replace("chance that ", "share where ", 1)
        return Series(Variable(variable.name, label), model.y.values, role="y")
    if options.success:
        with in_option("success"):
            variable, values, *_ = as_categories(shown)
            counted = variable.parse(options.success)[0]
        hits = (values[present] == counted).astype(float)
        event = f"{variable.label} is {variable.reading(counted)}"
    else:
        seen = np.unique(values[present])
        if not variable.levels and (variable.scale or variable.dates or seen.tolist() != [0, 1]):
            return None
        if len(seen) != 2:
            raise SitegenError(
                f'"{variable.name}" holds categories, and not just a yes and a no. '
                'Name the one to count as "success".'
            )
        rows = np.flatnonzero(present).astype(np.int32) + 1
        sample = Sample(source.dataset, rows, (), (), variable, values[present])
        hits, _, event = yes_or_no(sample, None)
    shares = np.full(len(values), np.nan)
    shares[present] = hits
    return Series(Variable(variable.name, f"share where {event}"), shares)


def _shares(cells: Cells, values: Floats, weights: Floats | None, level: float) -> _Estimates:
    share = cells.average(values, weights)
    trials = np.where(cells.n > 0, cells.n if weights is None else cells.total(weights), np.nan)
    low, high = share_limits(share, trials, t_multiplier(level, np.inf))
    return _Estimates(share, low + 0 * share, high + 0 * share)


def _means(cells: Cells, values: Floats, weights: Floats | None, level: float) -> _Estimates:
    mean, n = cells.average(values, weights), cells.n
    variance = cells.average((values - mean[cells.place]) ** 2, weights)
    spare = np.where(n >= 2, n - 1, np.nan)
    t = np.array([t_multiplier(level, df) if df > 0 else np.nan for df in spare.tolist()])
    margin = t * np.sqrt(variance / spare)
    sd = np.sqrt(variance * n / spare if cells.source.sample_sd else variance)
    return _Estimates(mean, mean - margin, mean + margin, sd)


def _draw_estimates(slots: Slots, found: _Estimates, joined: bool) -> None:
    plot = slots.plot
    for mine, style, name in slots.parts():
        at, middle = slots.middles[mine], found.middle[mine]
        # A line stops at an empty cell.
        runs = np.split(np.arange(len(at)), np.flatnonzero(np.isnan(middle))) if joined else []
        for run in runs:
            if np.isfinite(middle[run]).sum() > 1:
                plot.curve(*slots.at(at[run], middle[run]), Style(style.fill, 1.4))
        ends = slots.between(at, found.low[mine], at, found.high[mine])
        plot.segments(*ends, Style(style.fill, 2.2), on_top=True)
        mark = replace(styles.SLICE, fill=style.fill, shape=style.shape.replace("dot", "circle"))
        plot.marks(*slots.at(at, middle), mark, name)
