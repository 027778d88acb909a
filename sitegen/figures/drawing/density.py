"""Too many points to draw, reduced in linear time to shaded cells and those that stand apart."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitegen.figures.axes.frame import Frame
from sitegen.stats.arrays import Floats, Mask, Positions

MOST_POINTS = 3000

_SHADES = 7
_CELL = 5
# A point stands apart when its own cell and the eight around it hold no more than this.
_SPARSE = 8
# Small enough for the processor's cache.
_CHUNK = 1 << 15

Grid = NDArray[np.int64]


@dataclass(frozen=True)
class Density:
    # The rectangles of each shade, in the plotting area's units. Each lies within the one before.
    shades: list[Floats]
    # The positions of the points that stand apart.
    apart: Positions
    # The x, y and relative size of each pile of points with little around it. Ratings and other
    # coarse data are all piles, which a small shaded cell would hardly show.
    heaps: Floats
    hidden: int


def is_crowd(n: int, frame: Frame) -> bool:
    """Whether these are too many points to draw singly. A small chart has room for fewer."""
    return n > MOST_POINTS * frame.size.marker_scale**3


def density(x: Floats, y: Floats, frame: Frame) -> Density:
    shape = frame.height // _CELL + 1, frame.width // _CELL + 1
    cells, counts = _count(x, y, frame, shape)
    grid = counts[:-1].reshape(shape)
    around = _neighbourhood(grid)
    sparse = around <= _SPARSE
    joined = (grid > 0) & (_neighbourhood((grid > 0).astype(np.int64)) > 2)
    # The end of a run of cells is part of that run.
    heaped = ~sparse & (grid > 0) & (_neighbourhood(joined.astype(np.int64)) == 0)

    def rows_in(chosen: Mask) -> Positions:
        return np.flatnonzero(np.append(chosen, False).take(cells) if chosen.any() else False)

    piled = rows_in(heaped)
    sizes = grid[heaped]
    centres = [np.bincount(cells[piled], v[piled], len(counts))[:-1] for v in (x, y)]
    heaps = np.column_stack(
        [*(c[heaped.ravel()] / sizes for c in centres), sizes / (grid.max() or 1)]
    )
    # Neighbours lend a cell some of their count, so that shades form regions and not speckle.
    level = np.where((grid > 0) & ~sparse & ~heaped, (grid + around) / 10, 0)
    level = np.where(
        (grid == 0) & (_neighbourhood((level > 0).astype(np.int64)) >= 5), around / 10, level
    )
    return Density(_shades(level), rows_in(sparse), heaps, int(counts[-1]))


def _count(
    x: Floats, y: Floats, frame: Frame, shape: tuple[int, int]
) -> tuple[NDArray[np.uint16], Grid]:
    """Each point's cell, and each cell's count. The last cell is for all beyond the axes."""
    outside = shape[0] * shape[1]
    cells = np.empty(len(x), dtype=np.uint16)
    counts = np.zeros(outside + 1, dtype=np.int64)
    across = frame.width / _CELL / (frame.x.high - frame.x.low)
    down = frame.height / _CELL / (frame.y.high - frame.y.low)
    for start in range(0, len(x), _CHUNK):
        part = slice(start, start + _CHUNK)
        cell = np.floor((frame.y.high - y[part]) * down) * shape[1]
        cell += np.floor((x[part] - frame.x.low) * across)
        cells[part] = np.where(frame.holds(x[part], y[part]), cell, outside)
        counts += np.bincount(cells[part], minlength=outside + 1)
    return cells, counts


def _neighbourhood(grid: Grid) -> Grid:
    """The total of each cell and the eight around it."""
    (rows, columns), padded = grid.shape, np.pad(grid, 1)
    shifted = [padded[i : i + rows, j : j + columns] for i in range(3) for j in range(3)]
    total: Grid = np.sum(shifted, axis=0)
    return total


def _shades(level: Floats) -> list[Floats]:
    if not level.any():
        return []
    # Equal steps in the square root, from no points at all to the fullest cell.
    steps = level.max() * (np.arange(_SHADES) / _SHADES) ** 2
    return [_runs(level > step) for step in steps]


def _runs(filled: Mask) -> Floats:
    """Each unbroken run of cells along a row, as one rectangle."""
    row, column = np.nonzero(np.diff(filled, axis=1, prepend=False, append=False))
    return np.column_stack([column[::2], row[::2], column[1::2], row[::2] + 1]) * float(_CELL)
