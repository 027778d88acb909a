"""For each predictor, the fitted y as it moves and the others stay at typical values."""

from dataclasses import replace

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.contrasts import from_to
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import FULL, MOST_PANELS, PANEL, Frame, Size
from sitegen.figures.axes.lettering import printable, shorten
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot, figure_of
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.fits.outcomes import fitted_variable, separation_note
from sitegen.figures.fits.predictor_options import PredictorsFigure
from sitegen.figures.fits.values import MOST_ROWS, heading
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.styles import Style
from sitegen.figures.views.effect_lines import MOST_LEVELS, EffectLine, effect_lines
from sitegen.wording import words
from sitegen.wording.numbers import as_shown, grouped, percent, show

_DASHES = ((), (7, 3), (2, 3), (10, 3, 2, 3), (14, 4), (4, 4))
_MOST_SAID = 4
_LEVEL_HEIGHT = 20


Options = PredictorsFigure


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    chosen = options.chosen(model)
    lines = {
        x: effect_lines(model, model.predictors.index(x), options.level)
        for x in chosen[:MOST_PANELS]
    }
    every = [line for own in lines.values() for line in own]
    settings = list(dict.fromkeys(_setting(model, line) for line in every if line.held))
    y = fitted_variable(model).original

    panels = []
    for x, own in lines.items():
        # Under a log, one predictor's range can flatten all the rest.
        spanned = own if model.y.log_base else every
        y_axis = variable_axis(y, *(ends for e in spanned for ends in (e.fitted, e.low, e.high)))
        size = PANEL if chosen[1:] else FULL
        partners = dict.fromkeys(model.predictors[k].original.label for e in own for k in e.held)
        by = f"By {words.listing(partners)}" if partners else ""
        names = [_setting(model, line) for line in own]
        looks = [(settings.index(name) % len(_DASHES) if name else 0, name) for name in names]
        plot = (_levels if x.levels else _curves)(x, own, looks, y_axis, size, by)
        said = [f"{y.label} against {x.original.label}."]
        said += [_in_words(model, x, line) for line in own if context.reveal]
        panels.append((plot, describe.sentences(*said)))
    if not model.overall.is_exact:
        shade = replace(styles.INNER_BAND, fill=styles.MUTED if settings else styles.BLUE)
        panels[-1][0].key(shade, f"{percent(options.level)} interval")

    notes = [describe.provenance(model, options.invented), _held(model, chosen)]
    for x in (x for x in lines if x.levels):
        place = model.predictors.index(x)
        points = ({**e.held, place: at} for e in lines[x] for at in e.x)
        notes.append(describe.beyond_own_rows(model, points))
    notes.append(describe.settings_left_out(model, map(model.predictors.index, lines)))
    notes.append(separation_note(model, context.reveal))
    if model.y.scale:
        notes.append(f"Back from the {model.y.scale} scale, the fit is a median and not a mean.")
    if model.y.log_base and chosen[1:]:
        notes.append("Each panel has its own scale.")
    notes.append(describe.first_of(MOST_PANELS, len(chosen), "predictor"))
    description = describe.sentences(*(said for _, said in panels))
    values = _values(model, lines) if context.reveal else None
    return figure_of(context, panels, description, values, notes)


def _curves(
    x: Column, lines: list[EffectLine], looks: list[tuple[int, str]], y: Axis, size: Size, by: str
) -> Plot:
    axis = replace(variable_axis(x, x.values), whole_numbers=bool(x.whole_values))
    plot = Plot(Frame(axis, y, size, by))
    for line, (look, name) in zip(lines, looks, strict=True):
        colour = styles.GROUPS[look].fill
        plot.band(line.x, line.low, line.high, Style(fill=colour, opacity=0.18))
        plot.curve(line.x, line.fitted, Style(colour, 2.2, _DASHES[look]), name)
    return plot


def _levels(
    x: Column, lines: list[EffectLine], looks: list[tuple[int, str]], y: Axis, size: Size, by: str
) -> Plot:
    """Levels stand side by side, or go down the page if their names would not fit."""
    names = tuple(x.levels[int(level)] for level in lines[0].x) if lines else x.levels[:1]
    places = np.arange(len(names), dtype=float)
    frame = Frame(variable_axis(replace(x, levels=names)), y, size, by)
    if is_turned := tuple(frame.x_ticks.labels) != names:
        places = -places
        ticks = Ticks(places.tolist(), [shorten(n, 0.4 * size.width, size.text) for n in names])
        axis = Axis(0.5 - len(names), 0.5, frame.x.title, chosen_ticks=ticks)
        height = max(size.plot_height, len(names) * max(_LEVEL_HEIGHT, 9 * len(lines)))
        frame = Frame(y, axis, size.with_plot_height(height), by)
    plot, order = Plot(frame), -1 if is_turned else 1
    for number, (line, (look, name)) in enumerate(zip(lines, looks, strict=True)):
        at = places + order * 0.7 * (number - (len(lines) - 1) / 2) / len(lines)
        group = styles.GROUPS[look]
        style = replace(styles.SLICE, fill=group.fill, shape=group.shape.replace("dot", "circle"))
        (x1, y1), (x2, y2), (across, up) = (
            (each, at) if is_turned else (at, each) for each in (line.low, line.high, line.fitted)
        )
        plot.segments(x1, y1, x2, y2, Style(style.fill, 4, opacity=0.4))
        plot.marks(across, up, style, name)
    if len(x.levels) > MOST_LEVELS:
        total = f"{grouped(len(x.levels))} categories of {x.label}"
        plot.notes.append(f"Only the commonest {MOST_LEVELS} of the {total} are shown.")
    return plot


def _setting(model: DataModel, line: EffectLine) -> str:
    return words.capitalised(effects.when(model, line.held))


def _held(model: DataModel, chosen: list[Column]) -> str:
    held = [x for x in model.predictors if any(x is not shown for shown in chosen)]
    said = (
        f"{x.original.label} at {x.original.reading(effects.original(x, x.typical))}" for x in held
    )
    return f"Held fixed where not shown: {words.listing(said, 6)}." if held else ""


def _shown(model: DataModel, value: float) -> str:
    return show(value, 3 if model.y.scale else model.figures_for(value))


def _in_words(model: DataModel, x: Column, line: EffectLine) -> str:
    it, unit = f"{_setting(model, line)} it".strip(), model.y.original.unit
    heights = [words.amount(_shown(model, height), unit) for height in line.fitted]
    if discrete := model.discrete:
        heights = ["unknown" if np.isnan(each) else discrete.reading(each) for each in line.fitted]
    if len(line.x) == 1 and not x.levels:
        at = x.original.reading(effects.original(x, line.x[0]))
        return f"{it} is known only at {at}, where it is {heights[0]}."
    if not x.levels:
        course = describe.course(line.fitted)
        over = from_to(x, *(_round(x, end) for end in line.x[[0, -1]]))
        ends = f"from {heights[0]} to {heights[-1]}"
        return f"{it} {course}, going {ends} as {x.original.label} goes {over}."
    each = [f"{height} for {x.reading(at)}" for height, at in zip(heights, line.x, strict=True)]
    if len(each) <= _MOST_SAID:
        return f"{it} is {words.listing(each)}."
    return f"{it} runs from {each[np.nanargmin(line.fitted)]} to {each[np.nanargmax(line.fitted)]}."


def _round(x: Column, value: float) -> float:
    """To as many figures as tell it from its neighbours."""
    if x.dates or x.levels:
        return value
    at = effects.original(x, value)
    figures = 4 if x.log_base else 3 + max(0, int(np.log10(abs(at) / (x.sd or 1) or 1)))
    return float(x.to_fitted_scale(np.array([as_shown(at, figures + 1)]))[0])


def _values(model: DataModel, lines: dict[Column, list[EffectLine]]) -> Values:
    rows = []
    for x, own in lines.items():
        for line in own:
            spaced = np.unique(np.linspace(0, len(line.x) - 1, 3).astype(int))
            for k in range(len(line.x)) if x.levels else spaced:
                at = x.original.reading(effects.original(x, _round(x, line.x[k])))
                name = f"{x.original.label} is {at} {effects.when(model, line.held)}"
                heights = (_shown(model, each[k]) for each in (line.fitted, line.low, line.high))
                rows.append([printable(words.capitalised(name)), *heights])
    headings = ["Where", heading(fitted_variable(model).original), "Low", "High"]
    remark = f"The table has the first {MOST_ROWS} of {len(rows)} values." * (len(rows) > MOST_ROWS)
    return Values(headings, rows[:MOST_ROWS], remark, named=True)
