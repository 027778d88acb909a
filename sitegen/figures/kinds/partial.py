"""For each predictor, y against it once the other predictors have been allowed for."""

import functools

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.axes.frame import FULL, MOST_PANELS, PANEL, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot, figure_of
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.against import Against, read_predictor
from sitegen.figures.fits.bins import link_bins
from sitegen.figures.fits.describe import first_of, provenance, sentences
from sitegen.figures.fits.outcomes import link_variable, separation_note
from sitegen.figures.fits.values import row_values
from sitegen.figures.fits.variables import prefixed, residual_variable, variable_axis
from sitegen.figures.options import FitFigure, Marking
from sitegen.figures.views.binned import draw_bins
from sitegen.figures.views.lines import CURVE_STEPS
from sitegen.figures.views.picked import Picked
from sitegen.problems import in_option
from sitegen.settings.schema import OneOrMore
from sitegen.stats.arrays import Floats, mean, spread_through
from sitegen.stats.smoothing import smooth
from sitegen.wording.numbers import grouped, percent

# Enough for the grid of an interpolation, or more if the design is narrow.
_ROWS_AT_ONCE, _CELLS_AT_ONCE = 5_000, 500_000
_MOST_BINNED = 50_000


class Options(FitFigure, Marking):
    predictors: OneOrMore[str] = ()
    smooth: bool = False


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    with in_option("predictors"):
        chosen = [read_predictor(model, name) for name in options.predictors] or model.predictors
    for name in (name for name in Marking.model_fields if getattr(options, name)):
        with in_option(name):
            model.require("linear", "picking out rows", "This figure shows its rows in bins.")
    y, left, weights = link_variable(model), model.rows.link_residual, model.rows.link_weights
    # Bins need no more rows than these to be narrow.
    rows = spread_through(model.n, _MOST_BINNED) if model.discrete else slice(None)
    left, weights = left[rows], None if weights is None else weights[rows]
    own_weights = None if model.sample.weights is None else model.sample.weights[rows]
    picked = Picked.of(model, options, context.reveal)
    panels, crossed = [], []
    for predictor in chosen[:MOST_PANELS]:
        x, place = predictor.values[rows], model.predictors.index(predictor)
        effect_at = functools.partial(_effect, model, place)
        grid = np.arange(len(predictor.levels), dtype=float)
        if not predictor.levels:
            ends = [x.min(), x.max()] if x.min() < x.max() else [x[0] - 1, x[0] + 1]
            steps = 2 if effects.is_linear_in(model, place) else CURVE_STEPS
            grid = np.linspace(ends[0], ends[1], steps)
        line, effect = effect_at(grid), effect_at(x)
        centre = _centre(effect, own_weights)
        line, partial = line - centre, effect - centre + left
        bins, height = None, residual_variable(y, "partial residual")
        if model.discrete:
            bins = link_bins(model, Against(predictor, x, "predictor"), effect - centre, rows)
            height = prefixed("effect on", y)

        y_axis = variable_axis(height, line, *([bins.low, bins.high] if bins else [partial]))
        plot = Plot(Frame(variable_axis(predictor, x), y_axis, PANEL if chosen[1:] else FULL))
        if bins:
            legend = f"Average partial residual, with its {percent(0.95)} interval"
            draw_bins(plot, bins, context.reveal, legend)
        else:
            plot.cloud(x, partial, weights=model.sample.weights)
            picked.draw(plot, x, partial)
        key = "Fitted effect"
        if predictor.levels:
            plot.steps(line, styles.FIT, key)
        else:
            plot.curve(grid, line, styles.FIT, key)
            if options.smooth and not model.overall.is_exact:
                # Only the residuals are smoothed, or a curve that fits would seem too sharp.
                at, shift = smooth(x, left, weights)
                plot.curve(at, effect_at(at) - centre + shift, styles.SMOOTH, "Average, smoothed")
        held = {k: model.predictors[k].typical for k in model.design.partners(place)}
        said = f"Partial residuals against {predictor.title}."
        if held:
            crossed.append(f"The effect of {predictor.label} is drawn {effects.when(model, held)}.")
            said += f" {crossed[-1]}"
        if context.reveal and np.isfinite(line).all():
            said += f" Its effect on {y.label} spans {y.amount(np.ptp(line), 2)}"
            straight = len(line) == 2 and not predictor.levels and line[0] != line[1]
            said += f", {'rising' if line[1] > line[0] else 'falling'}." if straight else "."
        panels.append((plot, sentences(said)))

    notes = [provenance(model, options.invented), *crossed]
    notes += ["Elsewhere it differs, since the model has an interaction."] * bool(crossed)
    if len(left) < model.n:
        notes.append(f"The bins hold {grouped(len(left))} rows from across the table.")
    notes.append(separation_note(model, context.reveal))
    notes.append(first_of(MOST_PANELS, len(chosen), "predictor"))
    description = sentences(*(said for _, said in panels), *picked.in_words(context.reveal))
    values = row_values(model, context.reveal, picked.named)
    return figure_of(context, panels, description, values, notes)


def _centre(effect: Floats, weights: Floats | None) -> float:
    known = np.isfinite(effect)
    return mean(effect[known], None if weights is None else weights[known]) if known.any() else 0.0


def _effect(model: DataModel, place: int, at: Floats) -> Floats:
    """The fit as one predictor moves and the others are held at their typical values."""
    if len(at) <= max(_ROWS_AT_ONCE, _CELLS_AT_ONCE // model.design.width):
        return model.rows.link_at(effects.along(model, place, at))
    if model.predictors[place].levels:
        return _effect(model, place, np.arange(at.max() + 1))[at.astype(np.intp)]
    grid = np.union1d(np.linspace(at.min(), at.max(), 1000), at[:: len(at) // 1000])
    return np.interp(at, grid, _effect(model, place, grid))
