"""Keeping what is drawn finite, and within reach of the axes."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from sitegen.figures.axes.frame import Frame
from sitegen.stats.arrays import Floats


def finite_rows(*columns: ArrayLike) -> Floats:
    """Columns side by side, where a single number stands for a whole column."""
    rows = np.column_stack(np.broadcast_arrays(*(np.atleast_1d(column) for column in columns)))
    return np.asarray(rows[np.isfinite(rows).all(axis=1)], dtype=float)


def cut_to_frame(frame: Frame, *corners: ArrayLike) -> tuple[Floats, Floats, Floats, Floats]:
    """The visible part of each upright box or segment, in the plotting area's units."""
    x, y, x2, y2 = finite_rows(*corners).T
    across, down = frame.across([x, x2]), frame.down([y, y2])
    seen = (across.max(0) >= 0) & (across.min(0) <= frame.width)
    seen &= (down.max(0) >= 0) & (down.min(0) <= frame.height)
    across, down = across[:, seen].clip(0, frame.width), down[:, seen].clip(0, frame.height)
    return across[0], down[0], across[1], down[1]


def near_frame(frame: Frame, line: Floats) -> Floats:
    """A line without its far-flung parts, whose every dash a browser would otherwise work out."""
    low, high = np.array([[frame.x.low, frame.y.low], [frame.x.high, frame.y.high]])
    low, high = low - (high - low), high + (high - low)
    if ((line >= low) & (line <= high)).all():
        return line
    kept = []
    for start, end in pairwise(line):
        step = end - start
        moving = step != 0
        if ((start < low) | (start > high))[~moving].any() or not moving.any():
            continue
        meets = (np.array([low, high]) - start)[:, moving] / step[moving]
        enter, leave = max(0, meets.min(0).max()), min(1, meets.max(0).min())
        if enter <= leave:
            kept += [start + enter * step, start + leave * step]
    return np.array(kept).reshape(-1, 2).clip(low, high)
