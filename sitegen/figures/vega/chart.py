"""One chart: a layout filled in, painted and finished."""

import json
from dataclasses import dataclass

from markupsafe import Markup

from sitegen.figures.axes.frame import Frame
from sitegen.figures.figure import FigureContext
from sitegen.figures.painter import paint
from sitegen.figures.vega.easel import drawing
from sitegen.figures.vega.finishing import Paths, finish
from sitegen.figures.vega.spec import Spec
from sitegen.storage.cache import digest, installation


@dataclass(frozen=True)
class Chart:
    css_class: str
    width: int
    height: int
    # Everything inside the svg element.
    drawing: Markup
    description: str


def draw_chart(
    spec: Spec,
    frame: Frame,
    context: FigureContext,
    description: str,
    *,
    number: int = 1,
    paths: Paths | None = None,
) -> Chart:
    """`number` tells the charts of one figure apart."""
    source = json.dumps(spec, allow_nan=False, separators=(",", ":"))
    # Merged paths are not in the spec, so moving a point within the same axes paints nothing.
    key = digest("svg", installation(), source)
    merged = {layer: tuple(marks) for layer, marks in (paths or {}).items()}

    def make() -> str:
        svg = context.cache.remember_text(key, lambda: paint(source))
        return finish(svg, f"{context.id}-chart{number}", merged)

    return Chart(
        frame.size.css_class,
        frame.size.width,
        frame.top + frame.height + frame.bottom,
        drawing(make),
        description,
    )
