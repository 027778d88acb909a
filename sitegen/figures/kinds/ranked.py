"""Who does better than the line predicts, and who does worse."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np
from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import FULL, Frame
from sitegen.figures.axes.lettering import shorten
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import fitted_if_known
from sitegen.figures.fits.values import Field as TableField
from sitegen.figures.fits.values import data_fields, fit_fields, heading, table_of
from sitegen.figures.fits.variables import read_range, residual_variable, variable_axis
from sitegen.figures.options import FitFigure, Limits
from sitegen.figures.views.picked import point_name
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import OneOrMore
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import grouped, show

if TYPE_CHECKING:
    from sitegen.analysis.discrete_result import DiscreteRows

_USUAL = 8
_ROW_HEIGHT = 21
_NAME_ROOM = 190
# Enough of the rows that tie at the cut to choose among them by name and not by file order.
_MOST_TIED = 1000


class Options(FitFigure):
    top: int | None = Field(None, ge=0, le=50)
    bottom: int | None = Field(None, ge=0, le=50)
    highlight: OneOrMore[str] = ()
    x_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    variable, residuals = _misses(model)
    top, bottom = (_USUAL if count is None else count for count in (options.top, options.bottom))
    if options.top is None and options.bottom is None and model.n <= 2.5 * _USUAL:
        top = model.n
    if not top + bottom:
        raise SitegenError('"top" and "bottom" cannot both be 0.')
    with in_option("highlight"):
        highlighted = model.positions(options.highlight) if options.highlight else []
    above, below = _highest(model, residuals, top), _highest(model, -residuals, bottom)
    rows = sorted(
        {*above, *below, *highlighted}, key=lambda p: (-residuals[p], point_name(model, p))
    )

    labels = [shorten(point_name(model, p), _NAME_ROOM, FULL.text) for p in rows]
    places = -np.arange(len(rows), dtype=float)
    between = model.n - len(rows)
    if between and top and bottom:
        places[len(above) :] -= 0.6
    y_axis = Axis(places[-1] - 0.7, 0.7, chosen_ticks=Ticks(places.tolist(), labels))
    limits = read_range("x_range", options.x_range) or span(residuals[rows], 0)
    x_axis = variable_axis(variable, limits=limits)
    size = FULL.with_plot_height(round((y_axis.high - y_axis.low) * _ROW_HEIGHT))
    plot = Plot(Frame(x_axis, y_axis, size))
    misses = residuals[rows]
    for side, colour in ((misses >= 0, styles.BLUE), (misses < 0, styles.ORANGE)):
        plot.segments(
            0, places[side], misses[side], places[side], replace(styles.STEM, stroke=colour)
        )
        plot.marks(misses[side], places[side], replace(styles.SLICE, fill=colour))
    marked = np.isin(rows, highlighted)
    plot.marks(misses[marked], places[marked], replace(styles.FLAGGED, stroke=styles.INK))
    plot.upright(0, styles.Style(styles.INK, 1))
    if between:
        plot.notes.append(
            f"{words.count(between, 'other point is', 'other points are')} not shown."
        )

    noun = "Pearson residuals" if model.discrete else "residuals"
    said = [
        f"The {noun} of {len(rows)} of {grouped(model.n)} points, from the highest to the lowest."
    ]
    if context.reveal:
        for where, chosen, sign in (("above", above, 1), ("below", below, -1)):
            far = [p for p in chosen[:3] if sign * residuals[p] > 0]
            names = words.listing(f"{model.row_name(p)} ({show(residuals[p])})" for p in far)
            said.append(
                f"Furthest {where} the {'fit' if model.discrete else 'line'}: {names}."
                if far
                else ""
            )
    fields = data_fields(model) + fit_fields(model)
    fields += [TableField(heading(variable), residuals)] * bool(model.discrete)
    # The ranking itself would give the residuals away.
    values = table_of(model, fields, rows) if context.reveal else None
    return plot.figure(context, sentences(*said), values, provenance(model, options.invented))


def _misses(model: DataModel) -> tuple[Variable, Floats]:
    """A family's are in each row's own SDs, with nothing random to decide a rank."""
    if not model.discrete:
        return residual_variable(model.y), model.rows.residual
    misses = cast("DiscreteRows", model.rows).pearson_residual
    if model.overall.is_separated:
        misses = np.where(np.isnan(fitted_if_known(model)), 0.0, misses)
    return Variable("residual", "Pearson residual", "SDs"), misses.round(9)


def _highest(model: DataModel, scores: Floats, count: int) -> list[int]:
    if not (count := min(count, model.n)):
        return []
    cut = np.partition(scores, -count)[-count]
    found = [
        *np.flatnonzero(scores > cut).tolist(),
        *np.flatnonzero(scores == cut)[:_MOST_TIED].tolist(),
    ]
    return sorted(found, key=lambda p: (-scores[p], point_name(model, p)))[:count]
