"""What a check saw in the rest of the table. Another column shows only by rank or in bins."""

from dataclasses import replace
from typing import Literal

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.checks.check import Evidence
from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import FULL, SHORT, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.against import Against, plotted_residuals
from sitegen.figures.fits.bins import link_bins
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import RANDOMISED, link_variable, separation_note
from sitegen.figures.fits.variables import prefixed, variable_axis
from sitegen.figures.options import FitFigure
from sitegen.figures.styles import Style
from sitegen.figures.views.binned import draw_bins
from sitegen.problems import SitegenError, in_option
from sitegen.stats.moments import Moments
from sitegen.stats.slices import slices
from sitegen.wording import words
from sitegen.wording.numbers import grouped, percent

_MOST_GROUPS = 40
_MOST_IN_TURN = 300
_OVERALL = Style(styles.INK, 2.2, (7, 4))


class Options(FitFigure):
    check: Literal["dependence", "interaction", "omitted_column"]


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    check = getattr(model.checks, options.check)
    if check.evidence is None:
        with in_option("check"):
            raise SitegenError(f"this figure needs a finding, but there is none. {check.message}")
    if options.check != "dependence":
        plot, said = _within_bins(model, check.evidence, context.reveal)
    else:
        plot, said = (_in_turn if check.kind == "order" else _by_group)(model, check.evidence)
        plot.notes += [RANDOMISED] * bool(model.discrete)
    description = sentences(said, check.message if context.reveal else "")
    return plot.figure(context, description, None, provenance(model, options.invented))


def _in_turn(model: DataModel, evidence: Evidence) -> tuple[Plot, str]:
    variable, residuals = plotted_residuals(model)
    own = residuals[evidence.positions]
    # Runs could not be seen in more rows than these.
    y = own[np.lexsort((own, evidence.ranks))][:_MOST_IN_TURN]
    x = np.arange(1.0, len(y) + 1)
    first = f"the first {len(y)} " if len(y) < len(own) else ""
    title = f"Place in order of {evidence.label}" + f" ({first.strip()})" * bool(first)
    axis = Axis(*span(x), title, whole_numbers=True)
    plot = Plot(Frame(axis, variable_axis(variable, limits=span(y, symmetric=True)), SHORT))
    plot.level(0, styles.FIT)
    plot.curve(x, y, styles.TRAIL)
    plot.cloud(x, y)
    return plot, f"{first}residuals in order of {evidence.label}, each joined to the next."


def _by_group(model: DataModel, evidence: Evidence) -> tuple[Plot, str]:
    variable, residuals = plotted_residuals(model)
    y, codes = residuals[evidence.positions], evidence.ranks.astype(np.intp)
    sizes = np.bincount(codes)
    means = np.bincount(codes, y) / sizes
    repeated = np.flatnonzero(sizes > 1)
    ranked = repeated[np.argsort(means[repeated])]
    chosen = ranked[np.unique(np.linspace(0, len(ranked) - 1, _MOST_GROUPS).round().astype(int))]
    places = np.zeros(len(sizes))
    places[chosen] = np.arange(1, len(chosen) + 1)
    shown, at = places[codes] > 0, places[chosen]
    some = (
        f"{len(chosen)} of {grouped(len(ranked))} groups" if len(chosen) < len(ranked) else "groups"
    )
    title = words.capitalised(f"{some} by {evidence.label}, from the lowest average to the highest")
    axis = Axis(0.2, len(chosen) + 0.8, title, whole_numbers=True)
    plot = Plot(Frame(axis, variable_axis(variable, limits=span(y[shown], symmetric=True)), SHORT))
    plot.level(0, styles.FIT)
    plot.cloud(places[codes][shown], y[shown], replace(styles.POINT, opacity=0.5))
    plot.marks(at, means[chosen], styles.AVERAGE, "Average of a group")
    return plot, f"Residuals in {some} by {evidence.label}, with each group’s average."


def _within_bins(model: DataModel, evidence: Evidence, reveal: bool) -> tuple[Plot, str]:
    """y against one predictor, with the model's other predictors allowed for."""
    predictor, positions = model.predictors[evidence.place], evidence.positions
    x = predictor.values[positions]
    effect = model.rows.link_at(effects.along(model, evidence.place, x))
    y, height = effect + model.rows.link_residual[positions], link_variable(model)
    height = prefixed("adjusted", height) if model.predictors[1:] else height
    averages, weights = None, np.ones(len(x))
    if model.discrete and model.rows.link_weights is not None:
        weights, along = model.rows.link_weights[positions], Against(predictor, x, "predictor")
        # Rows of a group that is too small to be shown have no bin.
        kept = (evidence.ranks >= 0) & (evidence.ranks < len(evidence.bins))
        along = replace(along, values=x[kept])
        averages = link_bins(model, along, effect[kept], positions[kept], evidence.ranks[kept])
    heights = [averages.low, averages.high, effect] if averages else [y]
    plot = Plot(Frame(variable_axis(predictor, x), variable_axis(height, *heights), FULL))
    bins = [
        (name, style, inside)
        for code, (name, style) in enumerate(zip(evidence.bins, styles.GROUPS, strict=False))
        if (inside := (evidence.ranks == code) & np.isfinite(y)).any()
    ]
    for name, style, inside in bins:
        if not averages:
            plot.cloud(x[inside], y[inside], replace(style, opacity=0.55), among=len(x))
        plot.key(style, f"{name} of {evidence.label}" if name.endswith("third") else name)
    if averages:
        legend = f"Average in a bin, with its {percent(0.95)} interval"
        draw_bins(plot, averages, reveal, legend, evidence.bins)
        plot.notes.append(separation_note(model, reveal))
    for _, style, inside in bins:
        if predictor.levels:
            edges = np.arange(-0.5, len(predictor.levels))
            means = slices(x[inside], y[inside], edges, weights[inside])
            plot.curve(means.mean_x, means.mean_y, Style(style.fill, 2.6))
        elif (about := Moments.of(x[inside], y[inside], weights[inside])).sd_x:
            ends = np.array([x[inside].min(), x[inside].max()])
            plot.curve(ends, about.line[0] + about.line[1] * ends, Style(style.fill, 2.6))
    grid = np.unique(x) if predictor.levels else np.linspace(x.min(), x.max(), 60)
    plot.curve(
        grid, model.rows.link_at(effects.along(model, evidence.place, grid)), _OVERALL, "This fit"
    )
    split = f"with a line for each of {words.count(len(bins), 'set')} of rows by {evidence.label}"
    return plot, f"{height.label} against {predictor.label}, {split}."
