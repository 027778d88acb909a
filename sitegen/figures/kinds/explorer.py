"""Explore a table of your own, which never leaves the browser."""

from sitegen.analysis.data_model import DataModel, Setting
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.values import row_values
from sitegen.figures.live import exploring, scene
from sitegen.figures.live.controls import Switch
from sitegen.figures.live.exploring import Views
from sitegen.figures.live.page import REMOVAL, REMOVAL_KEYS, Live
from sitegen.figures.live.points import clipped
from sitegen.figures.live.readouts import fit_notes, side_by_side
from sitegen.figures.live.suitable import MOST_HELD, straight_fit
from sitegen.figures.live.table import Table
from sitegen.figures.options import FigureOptions, FitFigure
from sitegen.settings.schema import validate
from sitegen.wording.words import capitalised

_MOST_CHECKBOXES = 200
_EXAMPLE: dict[str, list[float]] = {
    "hours of study": [1, 2, 2.5, 3, 4, 4.5, 5, 6, 7, 7.5, 8, 10],
    "test score": [44, 55, 49, 61, 58, 70, 64, 73, 71, 82, 79, 62],
}

MESSAGES = {
    **exploring.MESSAGES,
    "read-headed": "Read {rows} and {columns} number columns, with headings from line {line}.",
    "read-bare": "Read {rows} and {columns} number columns, taking line {line} as data.",
    "unchanged": "The chart below has not changed.",
    "unopened": "That file could not be opened.",
    "unlisted": "Only the first {most} rows are listed. Click any other point on the chart.",
}


class Options(FigureOptions):
    fit: str | None = None

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit,) if self.fit else ()


def draw(options: Options, context: FigureContext) -> Picture:
    if options.fit:
        model = straight_fit(FitFigure(fit=options.fit), context, MOST_HELD)
        notes = fit_notes(model, options.invented)
    else:
        model, notes = (
            _example(context.sample_sd),
            ["Invented data, shown until you give your own."],
        )
    table = Table.of(model)
    across, up = table.axes
    views = Views.of(model, (), (across, up))
    shown = views.draw("data", context.reveal)
    rows = table.order[:_MOST_CHECKBOXES].tolist()
    return Live(
        kind="explorer",
        template="live/explorer.html",
        instruction=REMOVAL,
        keys=REMOVAL_KEYS,
        plots=[shown],
        other_view=views.draw("residuals", context.reveal),
        description=shown[1],
        values=row_values(model, context.reveal),
        comparison=side_by_side(
            model, model, "Kept", "n", "slope", "intercept", "r", "r_squared", "rms_error"
        ),
        status=views.status(),
        controls=exploring.controls(table.titles, "data", list(exploring.SWITCHES), ()),
        controls_first=True,
        checklist=[
            Switch("row", clipped(capitalised(model.row_name(row))), value=k)
            for k, row in enumerate(rows)
        ],
        looks={**exploring.LOOKS, "old": scene.OLD, "removed": scene.REMOVED},
        messages=MESSAGES,
        notes=notes,
        data={
            "table": table.for_script(),
            "show": [],
            "sampleSd": context.sample_sd,
            "start": {"standard": False, "residuals": False},
            "mostListed": _MOST_CHECKBOXES,
        },
    ).figure(context)


def _example(sample_sd: bool) -> DataModel:
    return fit_dataset(
        dataset_from_columns(_EXAMPLE),
        validate(FitOptions, {}),
        Setting(private=True, sample_sd=sample_sd),
    )
