"""A scatter or residual plot whose points say who they are."""

from typing import Literal, Self

from pydantic import model_validator

from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.values import Field, data_fields, fit_fields, heading
from sitegen.figures.live.facts import point_facts
from sitegen.figures.live.page import Live
from sitegen.figures.live.points import worst_flagged
from sitegen.figures.live.readouts import fit_notes, fit_numbers
from sitegen.figures.views.residuals import ResidualOptions, Residuals
from sitegen.figures.views.scatter import Scatter
from sitegen.figures.views.scatter_options import ScatterOptions

_SUITED = {
    "data": {*ScatterOptions.model_fields},
    "residuals": {*ResidualOptions.model_fields, "residuals"} - {"line"},
}


class Options(ScatterOptions):
    view: Literal["data", "residuals"] = "data"
    numbers: bool = True
    smooth: bool = False
    segments: bool = False

    @model_validator(mode="after")
    def _suit_the_view(self) -> Self:
        if foreign := self.model_fields_set - {"view", "numbers", *_SUITED[self.view]}:
            raise ValueError(f'"{min(foreign)}" cannot be used with "view: {self.view}".')
        if not self.points:
            raise ValueError('with "points: false" there is nothing to identify.')
        return self


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    view: Scatter | Residuals
    if options.view == "data":
        view, y = Scatter(options, context), model.y.values
    else:
        given = options.model_dump(
            include=options.model_fields_set & {*ResidualOptions.model_fields}
        )
        given["segments"] = options.segments or bool(options.residuals)
        view = Residuals(ResidualOptions(**given), context)
        y = view.residuals
    plot, description = view.draw()
    assert view.against is not None
    x = view.against.values
    reveal = context.reveal and options.line

    marked = list(view.picked.highlighted) if view.picked else []
    if plot.crowded and options.flagged and context.reveal:
        marked += worst_flagged(model).tolist()
    fields = data_fields(model) + (fit_fields(model) if reveal else [])
    if reveal and model.discrete and isinstance(view, Residuals):
        fields.append(Field(heading(view.variable), y))
    summary = ["slope", "intercept", "r"] if model.is_straight else ["r_squared"]
    summary = ["deviance", "null_deviance"] if model.discrete else [*summary, "rms_error"]
    numbers = fit_numbers(model, "n", *(summary if reveal else []))
    which = "a point that stands apart" if plot.crowded else "any point"
    return Live(
        kind="identify",
        instruction=f"Point at or tap {which} to see its values.",
        plots=[(plot, description)],
        description=description,
        values=view.values(),
        numbers=numbers if options.numbers else [],
        notes=fit_notes(model, options.invented),
        data=point_facts(plot, model, x, y, fields, marked),
    ).figure(context)
