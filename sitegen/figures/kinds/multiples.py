"""Several fits side by side, lettered so that an exercise can ask about them."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Literal

from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import PANEL, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import figure_of
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.against import plotted_residuals
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.values import MOST_ROWS, data_fields, fit_fields, tabulate
from sitegen.figures.fits.values import Field as TableField
from sitegen.figures.options import FigureOptions, Ranges, RmsWidths, TitledFits
from sitegen.figures.views.residuals import ResidualOptions, Residuals
from sitegen.figures.views.scatter import Scatter
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.problems import SitegenError, in_option


class Options(FigureOptions, Ranges):
    fits: TitledFits = Field(min_length=1, max_length=12)
    show: Literal["scatter", "residuals", "both"] = "scatter"
    shared_axes: bool = False
    letters: bool = True
    line: bool = True
    smooth: bool = False
    flagged: bool = False
    rms_bands: RmsWidths = ()

    def fit_names(self) -> tuple[str, ...]:
        return tuple(self.fits)


def draw(options: Options, context: FigureContext) -> Picture:
    with in_option("fits"):
        models = [context.model(name).with_rows() for name in options.fits]
        views = ("scatter", "residuals") if options.show == "both" else (options.show,)
        columns = [[_view(view, name, options, context) for name in options.fits] for view in views]
        frames = [_frames(column, options.shared_axes) for column in columns]

    # A fit's name, such as "fan", could answer the question, so it is never shown.
    headings = [
        ". ".join(filter(None, (letter if options.letters else "", title)))
        for letter, title in zip(ascii_uppercase, options.fits.values(), strict=False)
    ]
    panels = []
    for place, heading in enumerate(headings):
        for column, column_frames in zip(columns, frames, strict=True):
            plot, said = column[place].draw(replace(column_frames[place], heading=heading))
            panels.append((plot, sentences(f"{heading or f'Plot {place + 1}'}: {said}")))
    notes = [provenance(model, options.invented) for model in models]
    if len(set(notes)) > 1:
        notes = [
            f"{h or f'Plot {k + 1}'}: {n.lower()}"
            for k, (h, n) in enumerate(zip(headings, notes, strict=True))
            if n
        ]
    has_residuals = options.show != "scatter"
    with_fit = context.reveal and (options.line or has_residuals)
    values = _values(models, headings, with_fit, has_residuals)
    return figure_of(context, panels, " ".join(said for _, said in panels), values, notes)


def _view(view: str, name: str, options: Options, context: FigureContext) -> Scatter | Residuals:
    shared = options.model_dump(
        include={"x_range", "y_range", "original_units", "flagged", "rms_bands"}
    )
    if view == "scatter":
        return Scatter(ScatterOptions(fit=name, line=options.line, **shared), context, PANEL)
    if options.show == "both":
        shared["y_range"] = None
    return Residuals(ResidualOptions(fit=name, smooth=options.smooth, **shared), context, PANEL)


def _frames(views: list[Scatter | Residuals], shared: bool) -> list[Frame]:
    frames = [view.frame for view in views]
    if not shared:
        return frames
    xs, ys = _widened([f.x for f in frames]), _widened([f.y for f in frames])
    return [replace(frame, x=x, y=y) for frame, x, y in zip(frames, xs, ys, strict=True)]


def _widened(axes: list[Axis]) -> list[Axis]:
    if len({(axis.log_base, axis.categories, bool(axis.dates)) for axis in axes}) > 1:
        raise SitegenError("these fits are on different kinds of scale, so they cannot share axes.")
    first = axes[0].dates
    shifted = [(axis, axis.dates.shift_to(first) if axis.dates and first else 0.0) for axis in axes]
    low = min(axis.low + shift for axis, shift in shifted)
    high = max(axis.high + shift for axis, shift in shifted)
    return [replace(axis, low=low - shift, high=high - shift) for axis, shift in shifted]


def _values(
    models: list[DataModel], headings: list[str], with_fit: bool, as_plotted: bool
) -> Values:
    """The fits' variables differ, so the columns are named by role."""
    rows, cut = [], False
    for place, (model, heading) in enumerate(zip(models, headings, strict=True)):
        x, *_, y = data_fields(model)
        residuals = fit_fields(model)[-1]
        if model.discrete and as_plotted:
            residuals = TableField("", plotted_residuals(model)[1])
        fields = [x, y, residuals] if with_fit else [x, y]
        table = tabulate(model, fields, most=max(MOST_ROWS // 2, 2 * MOST_ROWS // len(models)))
        name = heading.partition(". ")[0] or str(place + 1)
        rows += [[name, *(row[1:] if table.named else row)] for row in table.rows]
        cut = cut or bool(table.remark)
    remark = "The table has some of the rows, from across the range." if cut else ""
    columns = ["Plot", "x", "y", "Residual"] if with_fit else ["Plot", "x", "y"]
    return Values(columns, rows, remark, named=True)
