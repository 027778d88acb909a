"""Pick x and y, flip to the residual plot, and switch on the other lines of a scatter."""

from pydantic import Field

from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.values import row_values
from sitegen.figures.live import exploring
from sitegen.figures.live.exploring import Extra, View, Views
from sitegen.figures.live.page import Live
from sitegen.figures.live.readouts import fit_notes, fit_numbers
from sitegen.figures.live.suitable import MOST_HELD, straight_fit
from sitegen.figures.live.table import Table
from sitegen.figures.options import FitFigure
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import OneOrMore
from sitegen.wording.words import capitalised, count, listing


class Options(FitFigure):
    columns: OneOrMore[str] = Field((), max_length=20)
    view: View = "data"
    flip: bool = True
    switches: OneOrMore[Extra] = tuple(exploring.SWITCHES)
    show: OneOrMore[Extra] = ()

    def for_paper(self) -> dict[str, object]:
        """The switches that a teacher lists are what the figure is about."""
        listed = self.switches if "switches" in self.model_fields_set else ()
        return {"show": tuple(dict.fromkeys((*self.show, *listed)))}


def draw(options: Options, context: FigureContext) -> Picture:
    if options.view == "residuals" and not options.flip:
        with in_option("flip"):
            raise SitegenError('"flip: false" shows only the data, so leave out "view".')
    model = straight_fit(options, context, MOST_HELD)
    table = Table.of(model, options.columns)
    across, up, *_ = table.axes
    views = Views.of(model, options.show, (across, up))
    shown = views.draw(options.view, context.reveal)
    other: View = "data" if options.view == "residuals" else "residuals"
    gaps = len(table.names) - model.n
    lacking = exploring.MESSAGES["gaps"].format(rows=count(gaps, "row")) if gaps else ""
    titles = table.titles if options.columns else []
    offers = {
        "choose x and y": titles,
        "flip to the residual plot": options.flip,
        "tick what to show": options.switches,
        "pick a point to see its values": True,
    }
    doing = listing([action for action, offered in offers.items() if offered][:3], joiner="or")
    return Live(
        kind="explore",
        instruction=f"{capitalised(doing)}.",
        plots=[shown],
        other_view=views.draw(other, context.reveal) if options.flip else None,
        description=shown[1],
        values=row_values(model, context.reveal),
        numbers=fit_numbers(views.model, "n", "slope", "intercept", "r", "rms_error"),
        status=f"{views.status()} {lacking}".strip(),
        controls=exploring.controls(
            titles, options.view if options.flip else None, options.switches, options.show
        ),
        controls_first=True,
        looks=exploring.LOOKS,
        messages=exploring.MESSAGES,
        notes=fit_notes(model, options.invented),
        data={
            "table": table.for_script(),
            "show": options.show,
            "sampleSd": model.y.sample_sd,
            "start": {
                "standard": views.model is not model,
                "residuals": options.view == "residuals",
            },
        },
    ).figure(context)
