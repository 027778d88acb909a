"""How often each count occurs, beside how often the fit expects it."""

import itertools
import math
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.axes.lettering import text_width
from sitegen.figures.axes.ticks import Ticks, round_steps
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import is_yes_or_no
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import read_range
from sitegen.figures.options import FitFigure, Limits
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import fixed, grouped, show

if TYPE_CHECKING:
    from sitegen.analysis.discrete_result import DiscreteRows

_MOST_SINGLE, _MOST_GROUPED = 24, 12
# The few rows beyond this share go in the last bar.
_MOST_ROWS = 0.995
_ROWS_IN_A_BAR = 4
_GROUPED = (
    "A bar holds the counts from its left edge to just short of its right. The last has the rest."
)
_BAR = replace(styles.BAR, opacity=0.55)


class Options(FitFigure):
    y_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    with in_option("fit"):
        model.require("discrete", "this figure")
        if is_yes_or_no(model):
            raise SitegenError(
                'this figure needs counts, but each row here is yes or no. Use "calibration".'
            )
    assert model.discrete is not None
    counts, variable, unit = (
        model.discrete.events.counts,
        model.sample.y_variable,
        model.sample.unit,
    )
    greatest = float(np.max(model.discrete.events.size)) if model.discrete.is_chance else math.inf
    starts = _starts(counts)
    starts = starts[starts <= greatest]
    observed = np.bincount(np.searchsorted(starts, counts, "right") - 1, minlength=len(starts))
    below = cast("DiscreteRows", model.rows).rows_expected_below(starts[1:])
    expected = np.maximum(np.diff(below, prepend=0, append=model.n), 0)
    labels, places = _labels(starts, greatest), np.arange(len(starts), dtype=float)

    limits = read_range("y_range", options.y_range) or span(observed, expected, from_zero=True)
    x_axis = Axis(-0.6, len(starts) - 0.4, heading(variable))
    frame = Frame(x_axis, Axis(*limits, f"Number of {unit}s", whole_numbers=True), SHORT)
    ticks, is_grouped = _ticks(labels, frame), bool((np.diff(starts[1:]) > 1).any())
    if is_grouped:
        # Ranges are too long to stand under every bar.
        ticks = _ticks([show(start) for start in starts.tolist()], frame, shift=-0.5)
    plot = Plot(replace(frame, x=replace(x_axis, chosen_ticks=ticks)))
    least = limits[1] * 2 / frame.height
    plot.bars(
        np.append(places, len(places)) - 0.5, np.maximum(observed, least * (observed > 0)), _BAR
    )
    plot.key(replace(_BAR, stroke="none", width=0), "Observed")
    plot.curve(places, expected, replace(styles.FIT, width=1.5))
    plot.marks(places, expected, styles.EXPECTED, "Expected by the fit")
    plot.notes += [_GROUPED] * is_grouped

    said = [
        f"How many of the {words.count(model.n, unit)} have each count of {variable.label}, in "
        f"{words.count(len(starts), 'bar')}, with the number that the fit expects."
    ]
    columns = {heading(variable): labels, "Observed": [grouped(n) for n in observed]}
    if context.reveal:
        columns["Expected"] = [fixed(n, 1 if n < 100 else 0) for n in expected]
        worst = int(np.argmax(np.abs(observed - expected)))
        for k in dict.fromkeys([0, worst]):
            where = f"At {labels[k]}" + ", where the gap is widest," * (k == worst)
            said.append(
                f"{where} there are {grouped(observed[k])}, and the fit expects "
                f"{columns['Expected'][k]}."
            )
    values = Values(list(columns), list(zip(*columns.values(), strict=True)), named=True)
    return plot.figure(context, sentences(*said), values, provenance(model, options.invented))


def _starts(counts: Floats) -> Floats:
    """The least count in each bar. The first and last bars take all that lie beyond them."""
    low, middle, high = np.quantile(counts, [0, 0.5, _MOST_ROWS], method="lower").tolist()
    room = int(np.clip(len(counts) / _ROWS_IN_A_BAR, _MOST_GROUPED, _MOST_SINGLE))
    if high - low < room:
        return np.union1d([0], np.arange(low, high + 2))
    width = float(next(round_steps((high - low) / _MOST_GROUPED)))
    if middle < width:
        # Most rows would share one bar.
        steps = itertools.takewhile(lambda step: step <= high, map(float, round_steps(1)))
        starts = np.array([step for step in steps if step > low])
    else:
        starts = np.arange(low // width + 1, high // width + 1) * width
    # Zeros stand alone, since too many of them is a fault of its own.
    return np.union1d([0, 1] if low == 0 else [0], starts)


def _labels(starts: Floats, greatest: float) -> list[str]:
    ends = [*(starts[1:] - 1).tolist(), greatest]
    return [
        show(start) + ("" if start >= end else "+" if end == greatest else f"–{show(end)}")
        for start, end in zip(starts.tolist(), ends, strict=True)
    ]


def _ticks(labels: list[str], frame: Frame, shift: float = 0) -> Ticks:
    """From the first bar on, each label that has room."""
    size, each = frame.size.text, (frame.width - frame.size.text) / (len(labels) + 0.2)
    halves = [text_width(label, size) / 2 + 0.2 * size for label in labels]
    for every in range(1, len(labels) + 1):
        chosen = range(0, len(labels), every)
        if all(halves[a] + halves[b] <= each * every for a, b in itertools.pairwise(chosen)):
            break
    return Ticks([float(k + shift) for k in chosen], [labels[k] for k in chosen])
