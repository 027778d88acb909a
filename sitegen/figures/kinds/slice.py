"""Slide a vertical strip, and compare its points with the line and with all the rest."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.rows import Slice
from sitegen.analysis.variables import Column
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.axes.ticks import round_steps
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.fits.variables import read_value, residual_variable, variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Slider
from sitegen.figures.live.page import POINT_KEYS, Live
from sitegen.figures.live.places import place_on, round_places
from sitegen.figures.live.points import Points, compact
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.scene import HALF, Look, Scene
from sitegen.figures.options import FitFigure
from sitegen.figures.styles import Style
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import grouped, show

_MOST_STOPS = 60
_MOST_BARS = 18
_FEW = 10

LOOKS = {
    "point": scene.POINT,
    "outside": scene.OUTSIDE,
    "strip": scene.STRIP,
    "edge": scene.EDGE,
    "fit": Look(styles.FIT, "Fitted line"),
    "average": Look(
        Style(styles.PAPER, 1.2, fill=styles.INK, shape="diamond", radius=7), "Slice’s mean"
    ),
    "inside": Look(Style(fill=styles.BLUE, opacity=0.6), "In the slice"),
    "overall": Look(Style(styles.INK, 1), "All points"),
}


class Options(FitFigure):
    at: str | None = None
    width: float | None = Field(None, gt=0)
    of: Literal["y", "residual"] = "y"


@dataclass(frozen=True)
class _Stop:
    """One place where the strip can be."""

    low: float
    high: float
    n: int
    mean: float | None
    shares: list[float]
    shown: dict[str, str]
    status: str


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    with in_option("fit"):
        model.require("linear", "a slice")
        model.require("one x", "a slice")
    column = model.y if options.of == "y" else model.residuals
    variable = model.y if options.of == "y" else residual_variable(model.y)
    x, y = model.x.values, column.values
    edges = round_places(*span(y), _MOST_BARS)
    strips, start = _strips(model.x, options)
    stops = [_stop(model, options.of, ends, edges, context.reveal) for ends in strips]
    stop, overall = stops[start], _shares(column, edges)

    frame = Frame(variable_axis(model.x, x), variable_axis(variable, y), HALF)
    scatter = Scene(frame)
    points = Points.of(model, scatter.shade(x, y))
    heights, inside = y[points.positions], (points.x >= stop.low) & (points.x <= stop.high)
    scatter.band([stop.low, stop.high], frame.y.low, frame.y.high, *scene.STRIP)
    scatter.dots(points.x, heights, scene.OUTSIDE, points.sizes, ~inside)
    scatter.dots(points.x, heights, scene.POINT, points.sizes, inside)
    along = frame.x.along(2 if model.is_straight else 60)
    curve = model.line_at([along]) if options.of == "y" else np.zeros_like(along)
    scatter.curve(along, curve, *LOOKS["fit"])
    for end in (stop.low, stop.high):
        scatter.upright(end, *scene.EDGE)
    if stop.mean is not None:
        scatter.marks((stop.low + stop.high) / 2, stop.mean, *LOOKS["average"])

    tallest = max(max(s.shares) for s in stops if s.n >= _FEW or s is stop)
    share_axis = Axis(*span([tallest], overall, from_zero=True), "Per cent of points")
    bars = Scene(
        Frame(variable_axis(variable, limits=(float(edges[0]), float(edges[-1]))), share_axis, HALF)
    )
    for name, shares in (("inside", stop.shares), ("overall", overall)):
        bars.bars(edges, np.array(shares), LOOKS[name].style)
        bars.key(*LOOKS[name])

    labels = {"n": "Points in slice", "mean": "Their mean", "line": "The line there"}
    labels |= {"sd": "Their SD", "rms": "rms error"}
    numbers = [
        Number(name, label, stop.shown[name])
        for name, label in labels.items()
        if name in stop.shown
    ]
    held = f"A strip from {stop.shown['stop']} holds {stop.shown['n']} of the points"
    summary = (
        f", with mean {stop.shown['mean']} and SD {stop.shown['sd']}."
        if context.reveal and stop.n
        else "."
    )
    opening = describe.sentences(describe.opening(model), held + summary)
    beside = f"A histogram of {variable.label} in the strip is drawn over that for all the points."
    table = [[s.shown[name] for name in ("stop", *(n.name for n in numbers))] for s in stops]
    residuals = model.rows.residual[points.positions]
    return Live(
        kind="slice",
        instruction="Drag the strip sideways, and compare its points with all the rest.",
        keys=f"{POINT_KEYS} The slider moves the strip.",
        plots=[(scatter, opening), (bars, beside)],
        description=f"{opening} {beside}",
        values=Values(["Slice", *(n.label for n in numbers)], table, named=True),
        numbers=numbers,
        status=stop.status,
        controls=[
            Slider(
                "stop",
                f"Slice of {model.x.original.title}",
                start,
                0,
                len(stops) - 1,
                text=stop.shown["stop"],
            )
        ],
        looks=LOOKS,
        notes=fit_notes(model, options.invented),
        data={
            "points": points.for_script(),
            "of": options.of,
            "residuals": compact(residuals) if context.reveal or options.of == "residual" else None,
            "rms": float(model.rms_error) if context.reveal else None,
            "curve": [along.tolist(), curve.tolist()],
            "edges": edges.tolist(),
            "overall": overall,
            "stops": [vars(s) for s in stops],
            "backdrop": scatter.backdrop(),
        },
    ).figure(context)


def _strips(x: Column, options: Options) -> tuple[list[tuple[float, float]], int]:
    """The ends of the strip at each stop, and which stop it starts at."""
    low, high = float(x.min), float(x.max)
    step = float(next(round_steps((high - low) / _MOST_STOPS)))
    width = options.width or float(next(round_steps((high - low) / 12)))
    centre = round((low + high) / 2 / step) * step
    if options.at is not None:
        with in_option("at"):
            centre = float(read_value(options.at, x)[0])
            if not low <= centre <= high:
                ends = " to ".join(place_on(x, end) for end in (low, high))
                raise SitegenError(f'"at" is outside the data, which runs from {ends}.')
    first, last = math.ceil((low - centre) / step), math.floor((high - centre) / step)
    centres = [centre + step * k for k in range(first, last + 1)]
    # Without binary noise, a point on the edge of a strip is inside it, as it is on paper.
    return [(_clean(c - width / 2, step), _clean(c + width / 2, step)) for c in centres], -first


def _clean(value: float, step: float) -> float:
    return float(f"{round(value, 6 - math.floor(math.log10(step))):.15g}")


def _stop(
    model: DataModel, of: str, ends: tuple[float, float], edges: Floats, reveal: bool
) -> _Stop:
    shown = {"stop": " to ".join(place_on(model.x, end) for end in ends), "n": "0"}
    shown |= dict.fromkeys(("mean", "sd", "line"), "–") | {"rms": show(model.rms_error)}
    n, mean, shares = 0, None, [0.0] * (len(edges) - 1)
    status = "No point lies in this slice."
    if ((model.x.values >= ends[0]) & (model.x.values <= ends[1])).any():
        part = Slice(model, *ends)
        column = part.y if of == "y" else part.residuals
        n, mean, shares = part.n, float(column.mean), _shares(column, edges)
        height = float(part.fitted.mean) if of == "y" else 0.0
        line = show(height, model.figures_for(height))
        shown |= {"n": grouped(n), "mean": show(column.mean), "sd": show(column.sd), "line": line}
        status = "So few points give only a rough mean and SD." if n < _FEW else ""
    if not reveal:
        shown = {name: text for name, text in shown.items() if name not in ("line", "rms")}
    return _Stop(*ends, n, mean, shares, shown, status)


def _shares(column: Column, edges: Floats) -> list[float]:
    counts = np.histogram(column.values, edges, weights=column.weights)[0]
    return list(np.round(100 * counts / counts.sum(), 1).tolist())
