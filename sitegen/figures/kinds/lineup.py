"""The real residual plot, hidden among plots of what chance alone gives."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import Frame, Placed, Size
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.fits.against import plotted_residuals, read_against
from sitegen.figures.fits.outcomes import RANDOMISED
from sitegen.figures.live.page import Live
from sitegen.figures.live.points import in_order, worst_flagged
from sitegen.figures.options import FitFigure
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Positions, rms
from sitegen.stats.slices import equal_count_edges, slices
from sitegen.wording import words
from sitegen.wording.numbers import fixed, grouped

_SIZE = Size("chart", 260, 240, 20, 0.8)
_MOST_POINTS = 400
_MOST_FLAGGED = 10
_MOST_SORTED = 20_000

MESSAGES = {
    "right": "Yes, plot {real} is the real one. If it stood out, the {noun} misses something; "
    "a blind guess is right one time in {panels}.",
    "wrong": "Plot {picked} is only chance. The real one is plot {real}. "
    "If it does not stand out, its residuals look like chance too.",
    "picked": "You picked plot {picked}.",
}


class Options(FitFigure):
    panels: int = Field(9, ge=4, le=20)
    seed: int = Field(1, ge=0, lt=2**32)


@dataclass(frozen=True)
class _Bare(Frame):
    """With no labels on the axes, there is no need for margins."""

    @cached_property
    def left(self) -> int:
        return 10

    @cached_property
    def bottom(self) -> int:
        return 10

    @property
    def placed_headings(self) -> list[Placed]:
        return [Placed(self.heading, 0, -16, "left")]


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    if model.overall.is_exact:
        with in_option("fit"):
            raise SitegenError("every residual of this fit is zero, so there is nothing to hide.")
    # The place of the real plot must not be the same in every line-up.
    random = RandomState([options.seed, model.n, int(1000 * model.overall.explained)])
    against, (variable, residuals) = read_against(model, None), plotted_residuals(model)
    named = f"{variable.label}s" if model.discrete else "residuals"
    rows = in_order(model, _rows(model, against.values, random), against.values, residuals)
    x, real = against.values[rows], int(random.randint(options.panels))
    panels = [model.rows.by_chance(rows, random) for _ in range(options.panels - 1)]
    panels.insert(real, residuals[rows])

    bare = Ticks([], [])
    axes = (
        Axis(*span(x), chosen_ticks=bare),
        Axis(*span(*panels, symmetric=True), chosen_ticks=bare),
    )
    unit = 1.0 if model.discrete else rms(residuals)
    shapes = [_shape(x, heights / unit) for heights in panels]
    plots = []
    for number, (heights, (means, sds, largest)) in enumerate(zip(panels, shapes, strict=True), 1):
        plot = Plot(_Bare(*axes, _SIZE, str(number)))
        plot.level(0, styles.FIT)
        plot.cloud(x, heights)
        said = f"Plot {number}. By thirds, averages {means}, and SDs {sds}; largest {largest}."
        plots.append((plot, said))

    description = describe.sentences(
        f"{options.panels} plots of {named} against {against.variable.label}, on the same axes.",
        "One is real. The others are simulated from the fit"
        + ("." if model.discrete else ", with normal errors."),
    )
    headings = ("Plot", "Average in each third", "SD in each third", "Largest")
    table = [(str(number), *shape) for number, shape in enumerate(shapes, 1)]
    part = f"Each plot shows the same {len(rows)} of the {grouped(model.n)} rows."
    return Live(
        kind="lineup",
        template="live/lineup.html",
        instruction="One plot shows the real residuals, and the rest are chance. Pick it out.",
        plots=plots,
        description=description,
        values=Values(headings, table, "" if model.discrete else "Sizes are in rms errors."),
        messages={
            k: text.replace("{panels}", str(options.panels)).replace("{noun}", model.noun)
            for k, text in MESSAGES.items()
        },
        notes=[
            describe.provenance(model, options.invented),
            words.capitalised(f"{named} against {against.variable.label}."),
            RANDOMISED if model.discrete else "",
            part if len(rows) < model.n else "",
        ],
        data={"real": real} if context.reveal else {},
    ).figure(context)


def _rows(model: DataModel, x: Floats, random: RandomState) -> Positions:
    """All the rows, or as many as a small plot can show, with the furthest flagged among them."""
    if model.n <= _MOST_POINTS:
        return np.arange(model.n)
    flagged = worst_flagged(model)
    flagged = flagged[np.argsort(-np.abs(plotted_residuals(model)[1][flagged]))[:_MOST_FLAGGED]]
    # Drawn by value and not by place in the file, unless they are too many to sort quickly.
    pool = np.arange(0, model.n, -(-model.n // _MOST_SORTED))
    pool = pool[np.lexsort((model.y.values[pool], x[pool]))]
    drawn = pool[random.permutation(len(pool))[:_MOST_POINTS]].tolist()
    return np.array(list(dict.fromkeys([*flagged.tolist(), *drawn]))[:_MOST_POINTS])


def _shape(x: Floats, heights: Floats) -> tuple[str, str, str]:
    """What an eye would take from a plot, for someone who cannot see it."""
    thirds = slices(x, heights, equal_count_edges(x, 3))
    means, sds = (words.listing(fixed(v, 1) for v in part) for part in (thirds.mean_y, thirds.sd_y))
    return means, sds, fixed(heights[np.argmax(np.abs(heights))], 1)
