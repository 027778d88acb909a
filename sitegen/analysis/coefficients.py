"""One row of a fit's table of coefficients."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from sitegen.analysis.inference import Interval, checked_level
from sitegen.analysis.quantity import Quantity, Working, quantity, quantity_if_defined
from sitegen.wording.numbers import defined, fixed, show

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

NUMBERS = ("estimate", "se", "se_robust", "t", "p", "ci_low", "ci_high")


@dataclass(frozen=True)
class Coefficient:
    """Each figure is worked out only when it is read."""

    NOUN: ClassVar[str] = "a coefficient"
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"term", "interval", *NUMBERS})

    model: DataModel
    place: int
    term: str
    label: str

    @property
    def estimate(self) -> Quantity:
        value = self.model.estimates[self.place]
        return quantity(value, "estimate", self.model, figures=value.figures, axis=self.term)

    @property
    def estimate_decimals(self) -> int | None:
        """For a table, where its usual figures would be too few beside its SE."""
        if not 1e-5 < self.se < 1e12 or abs(self.estimate) > 1e15:
            return None
        places = max(0, 1 - math.floor(math.log10(self.se)))
        return places if len(fixed(self.estimate, places)) > len(show(self.estimate)) else None

    @property
    def se(self) -> Quantity:
        return quantity(
            self.model.result.coefficients.se[self.place], "se", self.model, axis=self.term
        )

    @property
    def se_robust(self) -> Quantity | None:
        value = self.model.result.coefficients.se_robust[self.place]
        return quantity_if_defined(value, "se_robust", self.model)

    @property
    def t(self) -> Quantity | None:
        value = self.model.result.coefficients.t[self.place]
        return quantity_if_defined(value, "t", self.model, self._working())

    @property
    def p(self) -> Quantity | None:
        value = self.model.result.coefficients.p[self.place]
        return quantity_if_defined(value, "p", self.model, self._working())

    def interval(self, level: float = 0.95) -> Interval:
        return Interval(self.model, self._working(checked_level(level)))

    @property
    def ci_low(self) -> Quantity:
        return self.interval().low

    @property
    def ci_high(self) -> Quantity:
        return self.interval().high

    def to_dict(self) -> dict[str, Any]:
        return {"term": self.term} | {name: defined(getattr(self, name)) for name in NUMBERS}

    def __repr__(self) -> str:
        return f"Coefficient({self.term!r}, estimate={self.estimate:.6g}, se={self.se:.3g})"

    def _working(self, level: float = 0.95) -> Working:
        return Working(self.estimate, self.se, self.model.overall.df_errors, level)
