"""Layers and their frame as a Vega-Lite spec, which a page, a file and altair all start from."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from sitegen.figures.axes.frame import Frame
from sitegen.figures.layer import FIELDS, Layer
from sitegen.figures.vega.units import Units
from sitegen.storage.cache import digest, installation, user_cache

Spec = dict[str, Any]

# Vega-Lite's name for each shape, and its width in radii.
SHAPES = {
    "dot": ("circle", 2),
    "circle": ("circle", 2),
    "square": ("square", 1.76),
    "diamond": ("diamond", 2.6),
    "triangle": ("triangle-up", 2.5),
    "wedge": ("triangle-down", 2.5),
    "plus": ("cross", 2.4),
}


@cache
def parts() -> Spec:
    """The result is shared, so copy what you change."""

    def make() -> str:
        from sitegen.figures.vega import layout

        return json.dumps(layout.parts())

    found: Spec = json.loads(user_cache().remember_text(digest("parts", installation()), make))
    return found


def chart_spec(frame: Frame, layers: Sequence[Layer], exact: bool = True) -> Spec:
    """The axes refer to its `params`. Its colours are a page's variables."""
    units = {"x": Units(frame.x, exact), "y": Units(frame.y, exact)}
    params, encoding, times = frame.params(), {}, Counter[str]()
    for name, own in units.items():
        part, scale = parts()["axes"][name], own.scale
        params[f"{name}_domain"] = own.places(params[f"{name}_domain"])
        params[f"{name}_ticks"] = own.places(params[f"{name}_ticks"])
        encoding[name] = part | {
            "type": "temporal" if scale == "utc" else part["type"],
            "scale": {"type": scale, "domain": part["scale"]["domain"]}
            | ({"nice": False} if scale != "linear" else part["scale"]),
            "axis": part["axis"]
            | {"title": {"expr": f"{name}_title"}, "titleLineHeight": frame.line_height},
        }

    def named(layer: Layer) -> Spec:
        times[name := layer.name or layer.depth] += 1
        return {
            "name": f"{name}{times[name]}",
            **parts()["marks"][layer.mark],
            "mark": parts()["marks"][layer.mark]["mark"] | _look(layer),
            "data": {"values": _rows(layer, units)},
        }

    return {
        "width": frame.width,
        "height": frame.height,
        "params": [{"name": name, "value": value} for name, value in params.items()],
        "encoding": encoding,
        "layer": list(map(named, layers)),
    }


def _rows(layer: Layer, units: dict[str, Units]) -> list[Spec]:
    """Sorted by place, so that the order of a file's rows is not published."""
    rows, columns = layer.rows, dict[str, list[Any]]()
    if layer.mark in ("point", "rule", "rect"):
        rows = rows[np.lexsort(rows.T[::-1])]
    for field, values in zip(FIELDS[layer.mark], rows.T, strict=True):
        own = units.get(field.removesuffix("2"))
        columns[field] = own.cells(values) if own else values.astype(int).tolist()
        if own and own.exact and own.axis.categories and layer.mark == "point":
            places = np.clip(values.round().astype(int), 0, len(own.axis.categories) - 1)
            columns[f"{field}_category"] = [own.axis.categories[place] for place in places]
    if layer.texts:
        columns["text"], columns["align"] = map(list, zip(*layer.texts, strict=True))
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _look(layer: Layer) -> Spec:
    style = layer.style
    if layer.mark == "text":
        return {"fontWeight": "bold"} if layer.depth == "headings" else {}
    look: Spec = {"opacity": style.opacity}
    if layer.mark not in ("line", "rule"):
        look["fill"] = "transparent" if style.fill == "none" else style.fill
    if style.stroke != "none":
        look |= {"stroke": style.stroke, "strokeWidth": style.width}
        look |= {"strokeDash": list(style.dash)} if style.dash else {}
    if layer.mark == "point":
        shape, width = SHAPES[style.shape]
        look |= {"shape": shape, "size": round((width * style.radius) ** 2, 1), "filled": True}
    return look
