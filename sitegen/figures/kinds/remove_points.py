"""Take points out, and compare the old line with the new."""

import numpy as np
from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.values import row_values
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Switch
from sitegen.figures.live.page import REMOVAL, REMOVAL_KEYS, Live
from sitegen.figures.live.points import Points, clipped, worst_flagged
from sitegen.figures.live.readouts import NO_LINE, fit_notes, part_of, problem_with, side_by_side
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.live.suitable import straight_fit
from sitegen.figures.options import FitFigure, Marking
from sitegen.figures.views.picked import Picked, point_name
from sitegen.problems import in_option
from sitegen.settings.schema import OneOrMore
from sitegen.wording.words import capitalised, count

_ALL_LISTED = 100
_MOST_LISTED = 40
_INFLUENTIAL_LISTED = 10

LOOKS = {
    "point": scene.POINT,
    "named": Look(styles.NAMED),
    "fit": scene.KEPT,
    "old": scene.OLD,
    "removed": scene.REMOVED,
}
MESSAGES = {
    **NO_LINE,
    "none": "No point is removed, so the two fits agree.",
    "removed": "Removed: {rows}.",
}


class Options(FitFigure):
    listed: OneOrMore[str] = Field((), alias="rows")
    removed: OneOrMore[str] = ()
    highlight: OneOrMore[str] | None = None
    flagged: bool = False


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context)
    asked = _positions(model, "rows", options.listed)
    removed = _positions(model, "removed", options.removed)
    named = (
        asked if options.highlight is None else _positions(model, "highlight", options.highlight)
    )
    listed = list(dict.fromkeys([*(asked or _worth_listing(model, context.reveal)), *removed]))
    kept = np.ones(model.n, dtype=bool)
    kept[removed] = False
    with in_option("removed"):
        now = part_of(model, kept)

    x, y = model.x.values, model.y.values
    plot = Scene(Frame(variable_axis(model.x, x), variable_axis(model.y, y)))
    singly = plot.shade(x, y)
    Picked.of(model, Marking(flagged=options.flagged), context.reveal).draw(plot, x, y)
    plot.fix()
    flagged = worst_flagged(model) if plot.crowded and context.reveal else singly[:0]
    points = Points.of(model, np.concatenate([singly, flagged, listed, named]).astype(np.intp))
    plot.dots(points.x, points.y, scene.POINT, points.sizes, kept[points.positions])
    if removed:
        plot.line(model.intercept, model.slope, scene.OLD)
    plot.line(now.intercept, now.slope, LOOKS["fit"])
    marked = [position for position in named if kept[position]]
    plot.marks(x[marked], y[marked], styles.NAMED)
    plot.marks(x[removed], y[removed], *scene.REMOVED)
    plot.name(x[named], y[named], (point_name(model, position) for position in named))

    names = [clipped(model.row_label(points.positions[k])) for k in points.numbered(removed)]
    rows = " and ".join(names) if len(names) <= 2 and all(names) else count(len(names), "point")
    gone = MESSAGES["removed"].format(rows=rows)
    description = describe.sentences(
        describe.describe_scatter(model, context.reveal),
        gone if removed else "",
        f"The new line {describe.slope_in_words(now)}." if removed and context.reveal else "",
    )
    numbers = {position: number for number, position in enumerate(points.positions.tolist())}
    checklist = [
        Switch("row", clipped(capitalised(model.row_name(row))), not kept[row], numbers[row])
        for row in listed
    ]
    if len(listed) == model.n:
        by_name = model.sample.labels is not None
        checklist.sort(key=lambda box: (box.label.casefold() * by_name, box.value))
    return Live(
        kind="remove-points",
        instruction=REMOVAL,
        keys=REMOVAL_KEYS,
        plots=[(plot, description)],
        description=description,
        values=row_values(model, context.reveal, [*removed, *named, *asked]),
        comparison=side_by_side(model, now, "Kept", "n", "slope", "intercept", "r", "r_squared"),
        status=problem_with(now) or (gone if removed else MESSAGES["none"]),
        checklist=checklist,
        looks=LOOKS,
        messages=MESSAGES,
        notes=fit_notes(model, options.invented),
        data={
            "points": points.for_script(),
            "removed": points.numbered(removed),
            "named": points.numbered(named),
            "backdrop": plot.backdrop(),
        },
    ).figure(context)


def _positions(model: DataModel, option: str, rows: tuple[str, ...]) -> list[int]:
    with in_option(option):
        return list(dict.fromkeys(model.positions(rows))) if rows else []


def _worth_listing(model: DataModel, reveal: bool) -> list[int]:
    """All of a few rows. Of many, those that pull the line most, the strongest first."""
    if model.n <= _ALL_LISTED:
        return list(range(model.n))
    if not reveal:
        # A flag is a verdict, so only the ends of the data are offered.
        ends = (model.x.values, model.y.values)
        return [int(end(values)) for values in ends for end in (np.argmin, np.argmax)]
    pull = np.nan_to_num(model.rows.cooks_distance, nan=np.inf)
    strongest = np.argpartition(-pull, _INFLUENTIAL_LISTED)[:_INFLUENTIAL_LISTED]
    worst = np.union1d(worst_flagged(model), strongest)
    ranked = np.lexsort((model.y.values[worst], model.x.values[worst], -pull[worst]))
    return list(worst[ranked[:_MOST_LISTED]].tolist())
