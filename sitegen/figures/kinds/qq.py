"""Sorted values against those that a normal curve would give."""

import numpy as np

from sitegen.analysis.variables import Column
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.distribution import ColumnFigure
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.options import Marking
from sitegen.figures.views.picked import Picked
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.distributions import normal_quantile
from sitegen.wording import words
from sitegen.wording.numbers import fixed, grouped, show

_ALL_DRAWN = 1000
_TAIL = 150
_SHARES = np.array([0, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 1])
# About a tenth of the values lie beyond this score at each end.
_TAIL_SCORE = 1.25
# Of the plot's height: more than the width of a point.
_VISIBLE = 0.05
_SIDES = (("above", 1), ("below", -1))
_X_TITLE = "Normal score (SDs from the mean)"


class Options(ColumnFigure, Marking):
    pass


def draw(options: Options, context: FigureContext) -> Picture:
    shown = options.distribution(context)
    column, n = shown.column, shown.column.n
    ordered = np.sort(column.values)
    ranks = _ranks_to_draw(ordered)
    scores = _scores(ranks, n)
    reference = scores if shown.is_standard else scores[:0]
    y_axis = variable_axis(column, ordered[[0, -1]], reference, original_units=False)
    plot = Plot(Frame(Axis(*span(scores), _X_TITLE), y_axis, SHORT))
    plot.cloud(scores, ordered[ranks])

    # Through the quartiles, as R draws it, so that a few far points do not tilt it.
    low, high = np.quantile(
        ordered[np.linspace(0, n - 1, min(n, 10_001)).astype(int)], [0.25, 0.75]
    )
    slope = float((high - low) / (2 * float(normal_quantile(0.75))) or column.sd)
    middle, key = float(low + high) / 2, "Where normal values would lie"
    if shown.is_standard:
        # Fixed, so that too much scatter shows as a steeper slope.
        middle, slope, key = 0.0, 1.0, "Where they would lie if the fit were right"
    ends = plot.frame.x.along()
    plot.curve(ends, middle + slope * ends, styles.FIT, key)

    said = [f"Normal Q-Q plot of {column.title}, for {words.count(n, 'value')}."]
    said += ["The line is that of the standard normal curve."] * shown.is_standard
    if shown.is_standard and context.reveal:
        said.append(f"Their SD is {fixed(column.sd, 2)}, where a right fit gives about 1.")
    if context.reveal and slope and n >= 10:
        gaps = ordered[ranks] - (middle + slope * scores)
        said += _course(scores, gaps, _VISIBLE * (y_axis.high - y_axis.low), column)
    if shown.model:
        picked = Picked.of(shown.model, options, context.reveal)
        places = np.array([*picked.named, *picked.outliers, *picked.influential], dtype=np.intp)
        x = np.zeros(n)
        x[places] = _scores(np.searchsorted(ordered, column.values[places]), n)
        if picked.name_all:
            x[np.argsort(column.values)] = _scores(np.arange(n), n)
        picked.draw(plot, x, column.values)
        said += picked.in_words(context.reveal and shown.of_residuals)
    elif options.highlight or options.names or options.flagged:
        raise SitegenError('points can be picked out only in the Q-Q plot of a "fit".')

    listed = np.unique(np.round(_SHARES * (n - 1)).astype(np.intp))
    rows = [
        [grouped(rank + 1), fixed(score, 2), show(ordered[rank], 4)]
        for rank, score in zip(listed, _scores(listed, n), strict=True)
    ]
    values = Values(["Rank", "Normal score", heading(column)], rows)
    return plot.figure(
        context, sentences(*said), None if shown.secret(context) else values, shown.note
    )


def _scores(ranks: Positions, n: int) -> Floats:
    """R's plotting positions, for ranks counted from 0."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return normal_quantile((ranks + 1 - offset) / (n + 1 - 2 * offset))


def _ranks_to_draw(ordered: Floats) -> Positions:
    """Both tails in full, and enough between that no gap across or up the plot can be seen."""
    n = len(ordered)
    if n <= _ALL_DRAWN:
        return np.arange(n)
    low = np.geomspace(_TAIL, n / 2, _TAIL).astype(np.intp)
    up = np.searchsorted(ordered, np.linspace(ordered[0], ordered[-1], _TAIL)[:-1])
    tail = np.arange(_TAIL)
    return np.unique(np.concatenate([tail, low, up, n - 1 - low, n - 1 - tail]))


def _course(scores: Floats, gaps: Floats, visible: float, column: Column) -> list[str]:
    """Where the drawn points leave the line by a gap that can be seen at this scale."""
    parts = {
        "lowest": gaps[scores < -_TAIL_SCORE],
        "middle": gaps[np.abs(scores) <= _TAIL_SCORE],
        "highest": gaps[scores > _TAIL_SCORE][::-1],
    }
    said, near = [], []
    for name, own in parts.items():
        off = np.abs(own) > visible
        if not off.any():
            near.append(name)
            continue
        sides = [side for side, sign in _SIDES if (sign * own > visible).any()]
        where, size = f"{' and '.join(sides)} the line", column.amount(np.abs(own).max(), 2)
        if name != "middle" and off[0] and off.sum() == 1:
            said.append(f"The {name} value lies {size} {where}.")
        else:
            which = "The" if off.mean() > 0.75 else "Some of the"
            said.append(f"{which} {name} values lie {where}, by up to {size}.")
    if not said:
        return ["Every point lies near the line."]
    return [*said, *[f"The {words.listing(near)} values lie near the line."] * bool(near)]
