"""What each predictor does to y, with its interval, on one scale for all."""

import math
from collections import Counter

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.contrasts import Contrast, contrasts
from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import FULL, Frame
from sitegen.figures.axes.lettering import printable
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.describe import beyond_own_rows, provenance, sentences, settings_left_out
from sitegen.figures.fits.outcomes import separation_note
from sitegen.figures.fits.predictor_options import PredictorsFigure
from sitegen.stats.distributions import t_multiplier
from sitegen.wording import words
from sitegen.wording.numbers import grouped, percent, show

_MOST_ROWS = 20
_MOST_SAID = 6
_LINE_HEIGHT = 21


Options = PredictorsFigure


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    places = {model.predictors.index(x) for x in options.chosen(model)}
    found = [each for each in contrasts(model) if each.place in places]
    rows = _with_room(found)
    changes, errors = np.array([(row.change, row.se) for row in rows]).reshape(-1, 2).T
    margins = errors * t_multiplier(options.level, model.overall.df_errors)
    lows, highs = changes - margins, changes + margins

    y, interval = model.y, f"{percent(options.level)} interval"
    title = f"Ratio of {y.original.label}" if y.log_base else f"Change in {y.title}"
    log_base = y.log_base
    if discrete := model.discrete:
        title, log_base = words.capitalised(discrete.ratio), math.e
    lines = [_lines(model, row) for row in rows]
    # Each interval has a line to itself, under its words.
    depths = np.cumsum([len(own) + 1.05 for own in lines])
    depth = float(depths.max(initial=2)) + 0.7
    x_title = title + ", log scale" * bool(log_base)
    x_axis = Axis(*span(changes, lows, highs, 0), x_title, log_base=log_base)
    y_axis = Axis(-depth, -0.4, chosen_ticks=Ticks([], []))
    plot = Plot(Frame(x_axis, y_axis, FULL.with_plot_height(round(depth * _LINE_HEIGHT))))
    between = -depths[:-1] - 0.6
    plot.segments(x_axis.low, between, x_axis.high, between, styles.Style(styles.RULE, 1))
    plot.upright(0, styles.ONE_OUT, "No change")
    plot.segments(lows, -depths, highs, -depths, styles.STEM)
    plot.marks(changes, -depths, styles.SLICE, "Estimate")
    plot.key(styles.STEM, interval)
    for own, below in zip(lines, depths, strict=True):
        for above, line in enumerate(reversed(own)):
            plot.write(above + 0.8 - below, line)
    plot.notes += _notes(model, rows, len(found))
    plot.notes.append(separation_note(model, context.reveal))

    said = [f"{title}, for {words.count(len(rows), 'comparison')}, each with its {interval}."]
    values = None
    if context.reveal:
        numbers = np.column_stack([changes, lows, highs])
        numbers = np.power(log_base, numbers) if log_base else numbers
        pairs = zip(lines, numbers.tolist(), strict=True)
        table = [[printable(" ".join(own)), *map(show, row)] for own, row in pairs]
        values = Values(["Comparison", printable(title), "Low", "High"], table, named=True)
        said += [f"{name}: {at} ({low} to {high})." for name, at, low, high in table[:_MOST_SAID]]
        said += ["The table has the rest."] * (len(table) > _MOST_SAID)
    return plot.figure(context, sentences(*said), values, provenance(model, options.invented))


def _with_room(found: list[Contrast]) -> list[Contrast]:
    """The largest of each predictor in turn, so that one with many levels crowds out no other."""
    turns, seen = {}, Counter[int]()
    for k in sorted(range(len(found)), key=lambda k: -abs(found[k].change)):
        turns[k] = seen[found[k].place]
        seen[found[k].place] += 1
    return [found[k] for k in sorted(sorted(turns, key=turns.__getitem__)[:_MOST_ROWS])]


def _lines(model: DataModel, row: Contrast) -> list[str]:
    first = f"{words.capitalised(row.label)}, {row.step}"
    return [first, effects.when(model, row.held)] if row.held else [first]


def _notes(model: DataModel, rows: list[Contrast], total: int) -> list[str]:
    notes = [f"Each ratio multiplies the {model.discrete.multiplied}."] if model.discrete else []
    if any(row.step.startswith("from") for row in rows):
        notes.append("An amount moves between its quartiles, or its ends if those are the same.")
    if model.predictors[1:]:
        notes.append("The other predictors are held fixed.")
    if curved := dict.fromkeys(row.label for row in rows if row.is_curved):
        names = words.listing(curved, most=4)
        notes.append(f"The fit is curved in {names}, so other steps give other changes.")
    points = ({**row.held, row.place: end} for row in rows for end in row.ends)
    notes.append(beyond_own_rows(model, points))
    notes.append(settings_left_out(model, (row.place for row in rows if row.held)))
    if total > len(rows):
        notes.append(
            f"These are {len(rows)} of {grouped(total)} comparisons: the largest for each "
            "predictor."
        )
    return notes
