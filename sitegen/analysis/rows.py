"""One row of a fit, and a vertical slice of its rows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from sitegen.analysis.quantity import (
    Quantity,
    figures_as_recorded,
    quantity,
    quantity_if_defined,
)
from sitegen.analysis.variables import Column
from sitegen.problems import SitegenError

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel


@dataclass(frozen=True)
class Row:
    """Values are on the fitted scale, so that y − fitted is the residual."""

    NOUN: ClassVar[str] = "a row"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"x", "y", "fitted", "residual", "leverage", "studentised", "cooks_distance"}
        | {"label", "number", "original_x", "original_y"}
    )

    model: DataModel
    position: int

    @property
    def number(self) -> int:
        return int(self.model.sample.rows[self.position])

    @property
    def label(self) -> str:
        return self.model.row_name(self.position)

    @property
    def x(self) -> Quantity:
        return self._recorded(self.model.x.values[self.position], "x")

    @property
    def y(self) -> Quantity:
        return self._recorded(self.model.y.values[self.position], "y")

    @property
    def original_x(self) -> Quantity:
        place = self.model.predictors.index(self.model.x)
        return self._recorded(self.model.sample.x[place][self.position], "original_x")

    @property
    def original_y(self) -> Quantity:
        return self._recorded(self.model.sample.y[self.position], "original_y")

    @property
    def fitted(self) -> Quantity:
        value = float(self.model.rows.fitted[self.position])
        figures = self.model.figures_for(value)
        if self.model.overall.is_separated:
            value = float(self.model.height_at([np.array([at]) for at in self._at])[0])
        role = "expected" if self.model.discrete else "fitted"
        return quantity(value, role, self.model, at=self._at, figures=figures)

    @property
    def residual(self) -> Quantity:
        value = self.model.rows.residual[self.position]
        return quantity(value, "residual", self.model, at=self._at, observed=float(self.y))

    @property
    def leverage(self) -> Quantity:
        return quantity(self.model.rows.leverage[self.position], "leverage", self.model)

    @property
    def studentised(self) -> Quantity | None:
        value = self.model.rows.studentised[self.position]
        return quantity_if_defined(value, "studentised", self.model)

    @property
    def cooks_distance(self) -> Quantity | None:
        value = self.model.rows.cooks_distance[self.position]
        return quantity_if_defined(value, "cooks_distance", self.model)

    @property
    def _at(self) -> tuple[float, ...]:
        return tuple(float(column.values[self.position]) for column in self.model.predictors)

    def _recorded(self, value: float, role: str) -> Quantity:
        return quantity(value, role, self.model, figures=figures_as_recorded(value))


class Slice:
    """The rows whose x lies from `low` to `high`, both included. Its mean and SD are those of y."""

    NOUN = "a slice"
    EXPOSED = frozenset({"n", "mean", "sd", "x", "y", "residuals", "fitted", "rms_error"})

    def __init__(self, model: DataModel, low: float, high: float) -> None:
        inside = (model.x.values >= low) & (model.x.values <= high)
        self.n = int(inside.sum())
        if not self.n:
            x = model.x
            raise SitegenError(
                f"no point lies in this slice: {x.label} runs from "
                f"{x.reading(x.min)} to {x.reading(x.max)}."
            )

        def part(column: Column) -> Column:
            weights = None if column.weights is None else column.weights[inside]
            return Column.holding(
                column, column.values[inside], weights, sample_sd=column.sample_sd
            )

        self.x, self.y = part(model.x), part(model.y)
        self.residuals, self.fitted = part(model.residuals), part(model.fitted)
        self.mean, self.sd, self.rms_error = self.y.mean, self.y.sd, self.residuals.rms
