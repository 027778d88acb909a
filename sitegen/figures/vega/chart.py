"""A chart drawn for a page: its spec is compiled and painted, and its crowds merged in."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup

from sitegen.figures.axes.frame import Frame
from sitegen.figures.figure import FigureContext
from sitegen.figures.layer import Layer
from sitegen.figures.painter import compile_chart, paint
from sitegen.figures.vega.finishing import HEADINGS, finish
from sitegen.figures.vega.merging import MERGED, merged_paths
from sitegen.figures.vega.spec import Spec, chart_spec, parts
from sitegen.storage.cache import digest, installation, user_cache


@dataclass(frozen=True)
class Chart:
    css_class: str
    width: int
    height: int
    # Everything inside the svg element.
    drawing: Markup
    description: str


def draw_chart(
    frame: Frame, layers: Sequence[Layer], context: FigureContext, description: str, number: int
) -> Chart:
    """`number` tells the charts of one figure apart. The last layer must not be one to merge."""
    spec = chart_spec(frame, [layer for layer in layers if layer.mark not in MERGED])
    names, waiting, before = iter(spec["layer"]), [], {}
    for layer in layers:
        if layer.mark in MERGED:
            waiting += merged_paths(layer, frame)
        else:
            before[next(names)["name"]], waiting = waiting, []
    # Panels that differ only in their headings are then painted once.
    headings = [
        row for part in spec["layer"] if part["name"] == HEADINGS for row in part["data"]["values"]
    ]
    words = [row["text"] for row in headings]
    for row in headings:
        row["text"] = "?"
    source = json.dumps(_vega(spec, frame), allow_nan=False, separators=(",", ":"))
    # Merged paths are not in the source, so moving a point within the same axes paints nothing.
    svg = context.cache.remember_text(digest("svg", installation(), source), lambda: paint(source))
    return Chart(
        frame.size.css_class,
        frame.size.width,
        frame.top + frame.height + frame.bottom,
        Markup(finish(svg, f"{context.id}-chart{number}", before, words)),
        description,
    )


@cache
def live_vega() -> Spec:
    """What a live figure's script fills in."""

    def make() -> str:
        from sitegen.figures.vega.layout import live_chart

        return compile_chart(live_chart().to_json(indent=None))

    found: Spec = json.loads(user_cache().remember_text(digest("live", installation()), make))
    return found


def _vega(spec: Spec, frame: Frame) -> Spec:
    """Compiled without its rows and its params' values, since many charts differ only in those."""
    given = {param["name"]: param["value"] for param in spec["params"]}
    given |= {layer["name"]: layer["data"]["values"] for layer in spec["layer"]}
    bare = {
        "params": [{"name": param["name"], "value": []} for param in spec["params"]],
        "encoding": spec["encoding"],
        "layer": [layer | {"data": {"name": layer["name"]}} for layer in spec["layer"]],
    }
    vega = _compiled(json.dumps(bare))

    def filled(entries: list[Spec], key: str) -> list[Spec]:
        return [{**e, key: given[e["name"]]} if e["name"] in given else e for e in entries]

    return vega | {
        "width": spec["width"],
        "height": spec["height"],
        "padding": {side: getattr(frame, side) for side in ("left", "top", "right", "bottom")},
        "signals": filled(vega["signals"], "value"),
        "data": filled(vega["data"], "values"),
    }


@lru_cache(maxsize=256)
def _compiled(bare: str) -> Spec:
    def make() -> str:
        page = {"width": 1, "height": 1, "config": parts()["page"]}
        return compile_chart(json.dumps(json.loads(bare) | page))

    found: Spec = json.loads(user_cache().remember_text(digest(bare, installation()), make))
    return found
