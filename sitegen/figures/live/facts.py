"""For a chart on which nothing moves: where each point is, and what it says when pointed at."""

from collections.abc import Sequence

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.figures.drawing.density import density
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.fits.values import Field, table_of
from sitegen.figures.live.points import clipped, in_order
from sitegen.stats.arrays import Floats


def point_facts(
    plot: Plot,
    model: DataModel,
    x: Floats,
    y: Floats,
    fields: Sequence[Field],
    marked: Sequence[int] = (),
) -> dict[str, object]:
    """The data for the `identify` script. Of a crowd, only the `marked` and those apart."""
    frame, singly = plot.frame, np.arange(model.n)
    if plot.crowded:
        singly = np.array([*density(x, y, frame).apart, *marked])
    positions = in_order(model, singly, x, y)
    facts = table_of(model, fields, positions.tolist())
    return {
        "across": np.round(frame.across(x[positions]), 1).tolist(),
        "down": np.round(frame.down(y[positions]), 1).tolist(),
        "headings": facts.headings,
        "rows": [[clipped(row[0]), *row[1:]] for row in facts.rows],
        "named": facts.named,
    }
