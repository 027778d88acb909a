"""Weights that might even out the scatter, each with the formula that reproduces it."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.sample import Sample
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats

_RESERVED = {"and", "or", "not", "if", "else", "in", "is", "true", "false", "none", "self", "col"}
# A straight line through the scatter's size may reach zero within the data; stop short of that.
_CLEARANCE = 0.02


@dataclass(frozen=True)
class Weighting:
    """Weights of 1 / |x − origin| ** power, where x is one predictor in its original units."""

    place: int
    power: int
    origin: float = 0.0
    falling: bool = False  # the origin lies above the data

    def values(self, sample: Sample) -> Floats:
        weights: Floats = 1 / np.abs(sample.x[self.place] - self.origin) ** self.power
        return weights

    def formula(self, sample: Sample) -> str:
        name = sample.x_variables[self.place].name
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or name.lower() in _RESERVED:
            name = f"col({json.dumps(name, ensure_ascii=False)})"
        return f"1 / {self._distance(name)}" + (f" ** {self.power}" if self.power > 1 else "")

    def in_words(self, sample: Sample) -> str:
        distance = self._distance(sample.x_variables[self.place].label)
        return f"1/{distance}".replace(" - ", " − ").replace("(-", "(−") + "²" * (self.power == 2)

    def _distance(self, name: str) -> str:
        if self.falling:
            return f"({self.origin:.15g} - {name})"
        if self.origin:
            return f"({name} {'-' if self.origin > 0 else '+'} {abs(self.origin):.15g})"
        return name


def weightings(model: DataModel, whole: Sample) -> Iterator[Weighting]:
    """`model` may be fitted to part of `whole`, for every row of which the weights must exist."""
    sizes = np.abs(model.rows.residual)
    links = {
        place: arrays.correlation(values, sizes) or 0.0
        for place, values in enumerate(model.sample.x)
        if not model.predictors[place].levels
    }
    if not any(links.values()):
        return
    place = max(links, key=lambda k: abs(links[k]))
    x, low, high = model.sample.x[place], whole.x[place].min(), whole.x[place].max()
    falling = links[place] < 0
    if low > 0 and not falling and not whole.x_variables[place].dates:
        yield Weighting(place, 2)
        yield Weighting(place, 1)
    # Where a straight line through the sizes of the residuals comes down to zero.
    origin = arrays.mean(x) - arrays.mean(sizes) * arrays.sd(x) / links[place] / arrays.sd(sizes)
    gap = _CLEARANCE * (high - low)
    origin = max(origin, high + gap) if falling else min(origin, low - gap)
    origin = float(f"{round(origin, -math.floor(math.log10(gap / 2))):.15g}")
    if origin > high or (origin < low and (origin or low <= 0)):
        yield Weighting(place, 2, origin, falling)
