"""Narrow the range of x or y, and watch r and the slope change."""

from typing import Literal

import numpy as np

from sitegen.analysis.variables import Column
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.values import row_values
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Choice, Slider
from sitegen.figures.live.page import POINT_KEYS, Live
from sitegen.figures.live.places import place_on, round_places
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import NO_LINE, fit_notes, part_of, problem_with, side_by_side
from sitegen.figures.live.scene import Scene
from sitegen.figures.live.suitable import MOST_HELD, straight_fit
from sitegen.figures.options import FitFigure, Limits
from sitegen.problems import in_option
from sitegen.stats.arrays import Floats

_MOST_STOPS = 100

LOOKS = {
    "point": scene.POINT,
    "outside": scene.OUTSIDE,
    "strip": scene.STRIP,
    "edge": scene.EDGE,
    "handle": scene.HANDLE,
    "fit": scene.KEPT,
    "old": scene.OLD,
}
MESSAGES = {**NO_LINE, "kept": "Kept: {name} from {low} to {high}."}


class Options(FitFigure):
    by: Literal["x", "y"] = "x"
    range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_HELD)
    columns = {"x": model.x, "y": model.y}
    column = columns[options.by]
    asked = read_range("range", options.range, column)
    stops = {name: _stops(one, asked if one is column else None) for name, one in columns.items()}
    own = stops[options.by]
    low, high = np.clip(asked or own[[0, -1]], own[0], own[-1]).tolist()
    kept = (column.values >= low) & (column.values <= high)
    with in_option("range"):
        now = part_of(model, kept)

    points = Points.of(model)
    frame = Frame(variable_axis(model.x, stops["x"]), variable_axis(model.y, stops["y"]))
    plot, inside = Scene(frame), kept[points.positions]
    if options.by == "x":
        plot.band([low, high], frame.y.low, frame.y.high, *scene.STRIP)
    else:
        plot.band(frame.x.along(), low, high, *scene.STRIP)
    plot.dots(points.x, points.y, scene.OUTSIDE, points.sizes, ~inside)
    plot.dots(points.x, points.y, scene.POINT, points.sizes, inside)
    plot.line(model.intercept, model.slope, scene.OLD)
    plot.line(now.intercept, now.slope, LOOKS["fit"])
    for end in (low, high):
        (plot.upright if options.by == "x" else plot.level)(end, *scene.EDGE)
    if context.live:
        handles = {"x": frame.x.along(3)[[1, 1]], "y": frame.y.along(3)[[1, 1]]}
        handles[options.by] = np.array([low, high])
        plot.handles(handles["x"], handles["y"])

    texts = {"low": place_on(column, low), "high": place_on(column, high)}
    start = {"low": int(np.searchsorted(own, low)), "high": int(np.searchsorted(own, high))}
    status = MESSAGES["kept"].format(name=column.original.title, **texts)
    description = describe.sentences(
        describe.describe_scatter(model, context.reveal),
        status,
        f"There the line {describe.slope_in_words(now)}." if asked and context.reveal else "",
    )
    sliders = (("low", "From"), ("high", "To"))
    return Live(
        kind="restrict",
        instruction="Drag the handles inwards to keep only part of the range.",
        keys=f"{POINT_KEYS} The sliders narrow the range.",
        plots=[(plot, description)],
        description=description,
        values=row_values(model, context.reveal),
        comparison=side_by_side(model, now, "Kept", "n", "slope", "r", "rms_error"),
        status=problem_with(now) or status,
        controls=[
            *(
                Slider(end, name, start[end], 0, len(own) - 1, text=texts[end], on_paper=False)
                for end, name in sliders
            ),
            Choice("by", "What to narrow", {"x": "Narrow x", "y": "Narrow y"}, options.by),
        ],
        looks=LOOKS,
        messages=MESSAGES,
        notes=fit_notes(model, options.invented),
        data={
            "points": points.for_script(),
            "start": start,
            "stops": {
                name: {
                    "name": one.original.title,
                    "values": stops[name].tolist(),
                    "labels": [place_on(one, value) for value in stops[name].tolist()],
                }
                for name, one in columns.items()
            },
        },
    ).figure(context)


def _stops(column: Column, asked: tuple[float, float] | None) -> Floats:
    """Where the ends of the range can be: round places, and any that the author chose."""
    ends = (float(column.min), float(column.max)) if column.sd else span(column.values)
    places = round_places(*ends, _MOST_STOPS)
    return np.union1d(places, np.clip(asked or [], places[0], places[-1]))
