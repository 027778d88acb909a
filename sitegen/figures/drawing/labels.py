"""Names beside points, each where it covers least and touches no other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from sitegen.figures.axes.frame import Frame
from sitegen.figures.axes.lettering import shorten, text_width
from sitegen.stats.arrays import Floats, Mask

MOST_LABELS = 60

# Right, left, above, below and then the diagonals, in order of preference.
_WAYS = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
_DISTANCES = (3, 16, 32, 52)
_DIRECTIONS = np.tile(_WAYS, (len(_DISTANCES), 1))
_UNITS = _DIRECTIONS / np.hypot(*_DIRECTIONS.T)[:, None]
_GAPS = np.repeat(_DISTANCES, len(_WAYS))[:, None]
_RELUCTANCE = _GAPS[:, 0] / 7 + np.tile([0, 0.1, 0.3, 0.4, 0.8, 0.8, 0.9, 0.9], len(_DISTANCES))
_ALIGNS = {1: "left", 0: "center", -1: "right"}
_ALONG_LEADER = np.linspace(0.15, 1, 8)[:, None, None]


@dataclass(frozen=True)
class Label:
    """In the plotting area's units."""

    text: str
    x: float
    y: float
    align: str = "left"
    # The radius of whatever marks the point.
    clearance: float = field(default=0, compare=False)
    # From the point to a label that had to stand off from it.
    leader: tuple[float, float, float, float] | None = None


def place_labels(wanted: Sequence[Label], obstacles: Floats, frame: Frame) -> Iterator[Label]:
    """`wanted` sit on their points, the most important first. One that fits nowhere is left out."""
    size, wanted = frame.size.text, wanted[:MOST_LABELS]
    points = np.array([(label.x, label.y) for label in wanted])
    markers, crowd, taken = _boxes(points, 4), _boxes(obstacles, 3), np.empty((0, 4))
    for label, point in zip(wanted, points, strict=True):
        text = shorten(label.text, frame.width * 0.48, size)
        half = np.array([text_width(text, size), 1.1 * size]) / 2
        starts = point + _UNITS * label.clearance
        ends = starts + _UNITS * _GAPS
        centres = ends + _DIRECTIONS * half
        boxes = _boxes(centres, half)
        leaders = _boxes(starts + (ends - starts) * _ALONG_LEADER, 1)
        free = (boxes[:, :2] >= (1, -8)).all(1)
        free &= (boxes[:, 2:] <= (frame.width + frame.right, frame.height)).all(1)
        free &= ~_meet(boxes, np.vstack([markers, taken])).any(1) & ~_meet(leaders, taken).any(
            (0, 2)
        )
        if not free.any():
            continue
        cost = 2 * np.sqrt(_meet(boxes, crowd).sum(1)) + _RELUCTANCE
        best = int(np.argmin(np.where(free, cost, np.inf)))
        stands_off = best >= len(_WAYS)
        taken = np.vstack([taken, boxes[best], *([leaders[:, best]] * stands_off)])
        (x, y), (x2, y2) = starts[best].tolist(), ends[best].tolist()
        yield Label(
            text,
            round(x2, 1),
            round(float(centres[best, 1]), 1),
            _ALIGNS[_DIRECTIONS[best, 0]],
            leader=(x, y, x2, y2) if stands_off else None,
        )


def _boxes(centres: Floats, half: Floats | float) -> Floats:
    """Left, top, right and bottom."""
    return np.concatenate([centres - half, centres + half], axis=-1)


def _meet(boxes: Floats, others: Floats) -> Mask:
    """For each box, whether it meets each of the others."""
    left, top, right, bottom = (boxes[..., side, None] for side in range(4))
    across = (left < others[:, 2]) & (right > others[:, 0])
    meets: Mask = across & (top < others[:, 3]) & (bottom > others[:, 1])
    return meets
