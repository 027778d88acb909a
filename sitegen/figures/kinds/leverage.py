"""How unusual each point's x is, against how far the point lies from the line."""

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import fitted_if_known, separation_note
from sitegen.figures.fits.values import Field, data_fields, tabulate
from sitegen.figures.options import FitFigure, Marking
from sitegen.figures.views.picked import Picked
from sitegen.problems import SitegenError, in_option
from sitegen.wording import words
from sitegen.wording.numbers import fixed, show


class Options(FitFigure, Marking):
    flagged: bool = True


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    leverage, studentised = model.rows.leverage, model.rows.studentised
    known = np.isfinite(fitted_if_known(model))
    if not known.any():
        with in_option("fit"):
            raise SitegenError("the outcome is separated in every row, so none has a leverage.")
    leverage, studentised = (np.where(known, each, np.nan) for each in (leverage, studentised))
    limit = model.checks.leverage_limit
    low, high = span(studentised, [-2.5, 2.5])
    notes = [separation_note(model, context.reveal)]
    heights = studentised
    if not np.isfinite(studentised).all():
        heights = np.nan_to_num(studentised, nan=0, posinf=high, neginf=low)
        low, high = span([low, high])
        if np.isnan(studentised[known]).any():
            notes.append("A point whose studentised residual is undefined is drawn at zero.")
        if np.isinf(studentised).any():
            notes.append("A point off an otherwise exact line is drawn at the edge.")

    name = "Studentised deviance residual" if model.discrete else "Studentised residual"
    x_axis = Axis(*span(leverage, min(limit, 1), from_zero=True), "Leverage")
    plot = Plot(Frame(x_axis, Axis(low, high, name), SHORT))
    plot.level(0, styles.FIT)
    plot.cloud(leverage[known], heights[known])
    picked = Picked.of(model, options, context.reveal)
    picked.draw(plot, leverage, heights)
    plot.upright(limit, styles.ONE_OUT, "High leverage beyond this")
    plot.notes += notes

    said = [f"{name} against leverage, for {words.count(int(known.sum()), 'point')}."]
    fields = data_fields(model)
    highest = model.checks.high_leverage
    highest = highest[known[highest]]
    if context.reveal:
        fields += [Field("Leverage", leverage), Field(name, studentised)]
        least, most = (show(end(leverage), 2) for end in (np.nanmin, np.nanmax))
        said.append(f"Leverage runs from {least} to {most}.")
        if np.isfinite(studentised).all():
            ends = (fixed(end, 1) for end in (studentised.min(), studentised.max()))
            said.append(f"The studentised residuals run from {' to '.join(ends)}.")
        if len(highest):
            said.append(
                f"It is high, above {show(limit, 2)}, for {words.count(len(highest), 'point')}, "
                f"and highest for {model.row_name(highest[0])}."
            )
    description = sentences(*said, *picked.in_words(context.reveal))
    extremes = [int(heights.argmin()), int(heights.argmax())]
    keep = [*picked.named, *extremes, *highest[:10].tolist()] if context.reveal else picked.named
    note = provenance(model, options.invented)
    return plot.figure(context, description, tabulate(model, fields, keep), note)
