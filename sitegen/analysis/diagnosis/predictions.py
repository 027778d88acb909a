"""Predictions in the original units, with 95% intervals and a warning on extrapolation."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.questions import Point
from sitegen.analysis.inference import has_new_row_interval, interval_at, weight_at
from sitegen.problems import Problems, SitegenError
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import MINUS, defined
from sitegen.wording.words import separated

_LARGEST = 1e100


@dataclass(frozen=True)
class Prediction:
    at: dict[str, float | str]  # dates and categories as text
    where: str
    value: float | None
    confidence: tuple[float | None, float | None]  # for the average y there
    prediction: tuple[float | None, float | None]  # for one new row
    own_weight: bool  # whether the weights' formula gave this point a weight
    warning: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "at": self.at,
            "predicted": self.value,
            "confidence_interval": list(self.confidence),
            "prediction_interval": list(self.prediction),
            "extrapolation": bool(self.warning),
        }


def predict(model: DataModel, points: Sequence[Point]) -> list[Prediction]:
    problems, made = Problems(), []
    for point in points:
        with problems.catching():
            made.append(_prediction(model, _values(model, point)))
    problems.raise_any()
    return made


def says_where_a_row_falls(model: DataModel) -> bool:
    """No standard error mends the scatter of single counts, if the family has that wrong."""
    checks = model.checks
    return has_new_row_interval(model) and not (
        checks.overdispersion.found or checks.excess_zeros.found
    )


def _values(model: DataModel, point: Point) -> list[Floats]:
    """One value for each predictor, in original units."""
    variables = model.sample.x_variables
    names = [variable.name for variable in variables]
    if isinstance(point, str):
        cells = next(
            csv.reader(
                [point[:10_000].replace("\n", " ").replace("\r", " ")], skipinitialspace=True
            ),
            [],
        )
        point = tuple(cells) if len(names) > 1 else (point,)
        if point and all("=" in cell for cell in point):
            point = dict(cell.rpartition("=")[::2] for cell in point)
    if isinstance(point, Mapping):
        named = {model.sample.dataset.resolve(name): value for name, value in point.items()}
        point = tuple(named[name] for name in names) if set(named) == set(names) else ()
    if len(point) != len(names):
        raise SitegenError(
            f"a prediction needs a value for {words.listing(names, 8)}, "
            "in that order with commas between, or each as NAME=VALUE."
        )
    values = []
    for variable, text in zip(variables, point, strict=True):
        typed = text.strip() if variable.levels else text.strip().replace(MINUS, "-")
        values.append(variable.parse(typed))
        if not abs(values[-1][0]) < _LARGEST:
            raise SitegenError(f'cannot predict where {variable.label} is "{text}".')
    return values


def _prediction(model: DataModel, values: list[Floats]) -> Prediction:
    variables = model.sample.x_variables
    x = [column.to_fitted_scale(v) for column, v in zip(model.predictors, values, strict=True)]
    with np.errstate(all="ignore"):
        value: float | None = None
        limits: list[float | None] = [None] * 4
        if not (model.overall.is_separated and np.isnan(model.line_at(x)).any()):
            value = defined(float(model.y.to_original_scale(model.height_at(x))[0]))
            limits[:2] = map(defined, interval_at(model, x, 0.95, is_new=False))
            if says_where_a_row_falls(model):
                limits[2:] = map(defined, interval_at(model, x, 0.95, is_new=True))
        warning = _extrapolation(model, values, x)
    pairs = [(variable, float(v[0])) for variable, v in zip(variables, values, strict=True)]
    return Prediction(
        {v.name: v.reading(at) if v.levels or v.dates else at for v, at in pairs},
        separated(variable.reading(at) for variable, at in pairs),
        value,
        (limits[0], limits[1]),
        (limits[2], limits[3]),
        weight_at(model, x) is not None,
        warning,
    )


def _extrapolation(model: DataModel, values: list[Floats], x: list[Floats]) -> str:
    sample, rows = model.sample, model.rows
    outside = [
        f"{v.label} runs only from {v.reading(seen.min())} to {v.reading(seen.max())}"
        for v, seen, at in zip(sample.x_variables, sample.x, values, strict=True)
        if not seen.min() <= at[0] <= seen.max()
    ]
    if outside:
        return f"in the data, {words.listing(outside, 3)}"
    if len(values) > 1:
        furthest = np.max(rows.leverage / (1 if rows.link_weights is None else rows.link_weights))
        if rows.leverage_at(x)[0] > furthest * (1 + 1e-9):
            return "each value is within its own range, but no row has a combination like it"
    return ""
