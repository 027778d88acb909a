"""The fit along one predictor, with the others held, on y's own scale."""

from dataclasses import dataclass

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.contrasts import commonest, few_settings
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.effects import Held
from sitegen.stats.arrays import Floats

MOST_LEVELS = 12
# Odd, so that there is a middle point.
_STEPS = 61


@dataclass(frozen=True, eq=False)
class EffectLine:
    held: Held
    # On the predictor's fitted scale.
    x: Floats
    fitted: Floats
    low: Floats
    high: Floats


def effect_lines(model: DataModel, place: int, level: float) -> list[EffectLine]:
    """One for each setting of the predictors that it is crossed with."""
    lines = []
    for held in few_settings(model, place):
        grid = _grid(model, place, held)
        at = effects.along(model, place, grid, held)
        fitted = model.line_at(at)
        if (kept := np.isfinite(fitted)).any():
            # A category keeps its place, even with no estimate.
            kept |= bool(model.predictors[place].levels)
            ends = (fitted, *model.rows.limits_at(at, level))
            heights = (model.y.to_original_scale(each[kept]) for each in ends)
            lines.append(EffectLine(held, grid[kept], *heights))
    return lines


def _grid(model: DataModel, place: int, held: Held) -> Floats:
    """A line runs only as far as the rows of its own categories."""
    x = model.predictors[place]
    if x.levels:
        return np.array(commonest(x, MOST_LEVELS), dtype=float)
    inside = np.ones(model.n, dtype=bool)
    for k in (k for k in held if model.predictors[k].levels):
        inside &= model.predictors[k].values == held[k]
    own = x.values[inside] if inside.any() else x.values
    return np.linspace(own.min(), own.max(), _STEPS)
