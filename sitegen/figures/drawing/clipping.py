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


def cut_to_frame(frame: Frame, *corners: ArrayLike) -> Floats:
    """The visible part of each upright box or segment, as rows of x, y, x2 and y2."""
    ends = finite_rows(*corners).reshape(-1, 2, 2)
    low, high = np.array([[frame.x.low, frame.y.low], [frame.x.high, frame.y.high]])
    seen = ((ends.max(1) >= low) & (ends.min(1) <= high)).all(1)
    return np.asarray(ends[seen].clip(low, high).reshape(-1, 4))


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
