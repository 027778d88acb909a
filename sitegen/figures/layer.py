"""One layer of a chart: a mark, its rows in the axes' units, and its look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sitegen.figures.shapes import outline
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats

Mark = Literal["area", "bar", "line", "point", "rule", "rect", "text"]
# From the back to the front.
DEPTHS = ("bands", "bars", "under", "points", "lines", "over", "labels", "headings")
FIELDS: Mapping[Mark, tuple[str, ...]] = {
    "area": ("x", "y", "y2"),
    "bar": ("x", "y", "x2", "y2"),
    "line": ("x", "y", "step", "series"),
    "point": ("x", "y"),
    "rule": ("x", "y", "x2", "y2"),
    "rect": ("x", "y", "x2", "y2"),
    "text": ("x", "y"),
}


@dataclass(frozen=True, eq=False)
class Layer:
    mark: Mark
    depth: str
    # With a column for each of the mark's `FIELDS`.
    rows: Floats
    style: Style
    # What it is, for a style sheet and for whoever reads the spec.
    name: str = ""
    # For text: each row's words, and their alignment.
    texts: Sequence[tuple[str, str]] = ()
    # Points within one path do not darken where they overlap, so a cloud is dealt among several.
    sheets: int = 1


@dataclass(frozen=True)
class Key:
    """An entry in a legend."""

    style: Style
    text: str

    @property
    def marker(self) -> str:
        shape = self.style.shape.replace("dot", "circle")
        return outline(shape, min(1.15 * self.style.radius, 6.5)) if shape else ""
