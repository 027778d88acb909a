"""Each group in its own shape and colour, with its own line beside the line for all."""

from contextlib import suppress

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.frame import FULL, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.against import read_against
from sitegen.figures.fits.outcomes import observed_variable, outcome_variable, separation_note
from sitegen.figures.fits.values import Field, data_fields, tabulate
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import FitFigure, Marking, Ranges
from sitegen.figures.styles import Style
from sitegen.figures.views.binned import Binned, faint
from sitegen.figures.views.lines import draw_fit
from sitegen.figures.views.picked import Picked
from sitegen.problems import SitegenError, in_option
from sitegen.wording import words
from sitegen.wording.numbers import grouped

_OVERALL = Style(styles.INK, 2.2, (7, 4))


class Options(FitFigure, Ranges, Marking):
    lines: bool = True
    overall: bool = True


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    variable, groups = model.sample.group_variable, model.sample.groups
    with in_option("fit"):
        model.require("groups")
    assert variable is not None and groups is not None
    against, y, units = read_against(model, None), model.y.values, options.original_units
    x, one_x = against.values, against.role == "predictor" and not against.variable.levels
    x_limits = read_range("x_range", options.x_range, against.variable, units)
    y_limits = read_range("y_range", options.y_range, model.y, units)
    x_axis = variable_axis(against.variable, x, limits=x_limits, original_units=units)

    sizes = np.bincount(groups.astype(np.intp))
    room = len(styles.GROUPS)
    largest = sorted(range(len(sizes)), key=lambda level: (-sizes[level], variable.levels[level]))
    # More shapes and colours than these could not be told apart, so the last takes the rest.
    own = sorted(
        largest if len(sizes) <= room else largest[: room - 1], key=variable.levels.__getitem__
    )
    binned, height = None, outcome_variable(model)
    if model.discrete:
        looks = np.full(len(sizes), room - 1.0)
        looks[own] = range(len(own))
        names = [*(variable.levels[level] for level in own), "Others"][: min(len(sizes), room)]
        binned = Binned.of(model, against, groups=looks[groups.astype(np.intp)], names=names)
        height = observed_variable(model) if against.role == "fitted" else height
    reach = binned.heights(with_fit=False) if binned else y
    y_axis = variable_axis(height, y, reach, limits=y_limits, original_units=units)
    plot = Plot(Frame(x_axis, y_axis, FULL))
    dots = [faint(style, model) if binned else style for style in styles.GROUPS]
    said = [
        describe.opening(model),
        f"There are {words.count(len(sizes), 'group')} by {variable.label}.",
    ]
    if rest := len(sizes) - len(own):
        others = ~np.isin(groups, own)
        plot.cloud(x[others], y[others], dots[-1], among=model.n)
    for level, style, dot in zip(own, styles.GROUPS, dots, strict=False):
        name, inside = variable.levels[level], groups == level
        plot.cloud(x[inside], y[inside], dot, among=model.n)
        plot.key(style, name)
        if not (options.lines and one_x):
            continue
        # A group that is too small, or has one x, has no line of its own.
        with suppress(SitegenError):
            within = model.group(name)
            plot.notes.append(separation_note(within, context.reveal))
            ends = np.array([within.x.min, within.x.max])
            if plot.crowded:
                draw_fit(plot, within, Style(styles.PAPER, 5), "", ends)
            draw_fit(plot, within, Style(style.fill, 2.6), "", ends)
            along = np.linspace(ends[0], ends[1], 50)
            heights = within.line_at([along])
            last = np.flatnonzero(plot.frame.holds(along, heights))[-1:]
            plot.name(along[last], heights[last], [name] * len(last))
            if context.reveal and within.is_straight:
                said.append(f"Within {name} the line {describe.slope_in_words(within)}.")
    if rest:
        plot.key(styles.GROUPS[-1], f"{grouped(rest)} other groups")
    if options.overall and one_x:
        draw_fit(plot, model, _OVERALL, "All groups together")
        if context.reveal and model.is_straight:
            said.append(f"For all together it {describe.slope_in_words(model)}.")
    elif options.overall and against.role == "fitted":
        plot.curve(x_axis.along(), x_axis.along(), _OVERALL, "Observed = fitted")

    if binned:
        said.append(binned.draw(plot, context.reveal))
        plot.notes.append(separation_note(model, context.reveal, against.role == "fitted"))
    picked = Picked.of(model, options, context.reveal)
    picked.draw(plot, x, y)
    description = describe.sentences(*said, *picked.in_words(context.reveal))
    values = tabulate(model, [Field.observed(variable, groups), *data_fields(model)], picked.named)
    return plot.figure(context, description, values, describe.provenance(model, options.invented))
