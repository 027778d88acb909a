"""For one amount and one category or dummy: each group's points and line, in its own colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.figures import styles
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.fits import describe
from sitegen.figures.fits.against import Against
from sitegen.figures.styles import Style
from sitegen.figures.views.binned import faint
from sitegen.figures.views.lines import interval, steps_for
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import percent


@dataclass(frozen=True)
class LinesByGroup:
    model: DataModel
    options: ScatterOptions
    place: int
    group: int
    levels: Sequence[str]

    @staticmethod
    def suit(model: Model) -> bool:
        """More shapes and colours than these could not be told apart."""
        grouping = _grouping(model)
        return grouping is not None and len(grouping[2]) <= len(styles.GROUPS)

    @classmethod
    def of(cls, model: Model, options: ScatterOptions) -> LinesByGroup | None:
        grouping = _grouping(model)
        if grouping is None or not cls.suit(model) or options.chosen("against", "rms_bands"):
            return None
        return cls(model.with_rows(), options, *grouping)

    @property
    def against(self) -> Against:
        x = self.model.predictors[self.place]
        return Against(x, x.values, "predictor")

    @property
    def _noun(self) -> str:
        return "curve" if self.model.discrete else "line"

    def draw_bands(self, plot: Plot) -> str:
        options = self.options
        for level, style in self._styles():
            at = self._along(level)
            for kind in options.band if not self.model.overall.is_exact else ():
                ends = interval(self.model, kind, options.level, *at)
                plot.band(
                    at[self.place], *ends, replace(styles.INNER_BAND, fill=style.fill, opacity=0.13)
                )
        return f"Each {self._noun} has its {percent(options.level)} band."

    def draw(self, plot: Plot, reveal: bool) -> list[str]:
        model, options = self.model, self.options
        x, groups = model.predictors[self.place], model.predictors[self.group]
        for level, style in self._styles():
            if options.points:
                inside = groups.values == level
                look = faint(style, model) if model.discrete else style
                plot.cloud(x.values[inside], model.y.values[inside], look, among=model.n)
            plot.key(style, self.levels[level])
        said = [
            f"Each {groups.label} has its own colour" + f" and {self._noun}" * options.line + "."
        ]
        is_straight = effects.is_linear_in(model, self.place)
        for level, style in self._styles() if options.line else ():
            at, name = self._along(level), self.levels[level]
            grid, heights = at[self.place], model.line_at(at)
            plot.curve(grid, heights, Style(styles.PAPER, 5))
            plot.curve(grid, heights, Style(style.fill, 2.6))
            last = np.flatnonzero(plot.frame.holds(grid, heights))[-1:]
            plot.name(grid[last], heights[last], [name] * len(last))
            if model.discrete:
                if reveal and np.ptp(grid) and np.isfinite(heights).all():
                    ends = " to ".join(map(model.discrete.reading, heights[[0, -1]]))
                    said.append(f"For {name} the curve {describe.course(heights)}, from {ends}.")
            elif reveal and is_straight and np.ptp(grid):
                slope = float((heights[-1] - heights[0]) / np.ptp(grid))
                said.append(f"For {name} the line {describe.rate_in_words(slope, x, model.y)}.")
        return said

    def _styles(self) -> list[tuple[int, Style]]:
        return list(enumerate(styles.GROUPS[: len(self.levels)]))

    def _along(self, level: int) -> list[Floats]:
        """Each line runs only as far as its own group's rows."""
        x, groups = (self.model.predictors[k].values for k in (self.place, self.group))
        own = x[groups == level]
        grid = np.linspace(own.min(), own.max(), steps_for(self.model))
        return effects.along(self.model, self.place, grid, {self.group: level})


def _grouping(model: Model) -> tuple[int, int, Sequence[str]] | None:
    """The places of the amount and of the groups, and the groups' names."""
    if places := model.design.x_and_group:
        return *places, model.predictors[places[1]].levels
    if len(model.predictors) != 2 or not isinstance(model, DataModel):
        return None
    dummies = [not x.levels and bool(np.isin(x.values, (0, 1)).all()) for x in model.predictors]
    if sorted(dummies) != [False, True]:
        return None
    group = dummies.index(True)
    return 1 - group, group, [f"{model.predictors[group].label} = {code}" for code in (0, 1)]
