"""The outlines of markers."""

import numpy as np

_ARM = 0.34
# Corners, for shapes of about the area of a circle of radius 1.
_CORNERS = {
    "square": [(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    "diamond": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    "triangle": [(0, -1.4), (1.25, 0.8), (-1.25, 0.8)],
    "wedge": [(0, 1.4), (-1.25, -0.8), (1.25, -0.8)],
    "plus": [
        corner
        for x, y in [(1, 0), (0, 1), (-1, 0), (0, -1)]
        for corner in [
            (1.2 * x + _ARM * y, 1.2 * y - _ARM * x),
            (1.2 * x - _ARM * y, 1.2 * y + _ARM * x),
            (_ARM * (x - y), _ARM * (x + y)),
        ]
    ],
}


def outline(shape: str, radius: float) -> str:
    """A shape's path, relative to its centre. A dot is the round cap of a line of no length."""
    if shape == "dot":
        return "h0"
    if shape == "circle":
        arc = f"a{radius:g} {radius:g} 0 1 0"
        return f"m{-radius:g} 0{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"
    corners = np.round(np.array(_CORNERS[shape]) * radius, 1)
    steps = np.round(np.diff(corners, axis=0, prepend=[[0, 0]]), 1) + 0.0
    return "m" + " ".join(f"{step:g}" for step in steps.ravel()) + "z"
