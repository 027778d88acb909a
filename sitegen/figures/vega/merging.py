"""Many marks as one SVG path: a tenth of the bytes, and Vega need not visit each."""

from typing import NamedTuple

import numpy as np

from sitegen.figures.axes.frame import Frame
from sitegen.figures.layer import Layer
from sitegen.figures.shapes import outline
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats

MERGED = ("point", "rule", "rect")


class Merged(NamedTuple):
    name: str
    path: str
    style: Style


def merged_paths(layer: Layer, frame: Frame) -> list[Merged]:
    """Each mark is where the layer's spec puts it, to a tenth of a unit."""
    places = np.empty_like(layer.rows)
    places[:, ::2], places[:, 1::2] = (
        frame.across(layer.rows[:, ::2]),
        frame.down(layer.rows[:, 1::2]),
    )
    style = layer.style
    if layer.mark == "point":
        mark, rows = outline(style.shape, style.radius), _in_order(places)
        sheets = (rows[sheet :: layer.sheets] for sheet in range(min(layer.sheets, len(rows))))
        paths = ["".join(f"M{a:g} {b:g}{mark}" for a, b in sheet) for sheet in sheets]
    elif layer.mark == "rule":
        paths = ["".join(f"M{a:g} {b:g} {c:g} {d:g}" for a, b, c, d in _in_order(places))]
    else:
        # All are wound the same way, or those that overlap would cut holes in each other.
        first, second = places[:, :2], places[:, 2:]
        rows = _in_order(np.hstack([np.minimum(first, second), np.maximum(first, second)]))
        paths = ["".join(f"M{a:g} {b:g}H{c:g}V{d:g}H{a:g}z" for a, b, c, d in rows)]
    return [Merged(layer.name, path, style) for path in paths]


def _in_order(places: Floats) -> list[list[float]]:
    """Sorted by position, so that the order of a file's rows is not published."""
    rows: list[list[float]] = (np.round(places, 1) + 0.0).tolist()
    return sorted(rows)
