"""One row of a fit's table of coefficients."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from sitegen.analysis.inference import Interval, checked_level
from sitegen.analysis.quantity import Quantity, Working, quantity, quantity_if_defined
from sitegen.wording.numbers import defined, fixed, show

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

_GREATEST_POWER = 700
NUMBERS = ("estimate", "se", "se_robust", "t", "p", "ci_low", "ci_high")
OF_A_FAMILY = ("z", "ratio", "ratio_low", "ratio_high")


@dataclass(frozen=True)
class Coefficient:
    """Each figure is worked out only when it is read."""

    NOUN: ClassVar[str] = "a coefficient"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"term", "interval", "ratio_interval", *NUMBERS, *OF_A_FAMILY}
    )

    model: DataModel
    place: int
    term: str
    label: str

    def lacks(self, name: str) -> str:
        """Why one of the `EXPOSED` names has no meaning here, if it has none."""
        if not (discrete := self.model.discrete):
            is_foreign = name == "z" or name.startswith("ratio")
            return f'"{name}" has no meaning for a linear fit.' * is_foreign
        if name != "term" and math.isnan(self.estimate):
            return f'the outcome is separated, so "{self.term}" has no finite estimate.'
        return f'a {discrete.title} fit has "z" in place of "t".' * (name == "t")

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
        return None if self.model.discrete else self._standardised

    @property
    def z(self) -> Quantity | None:
        return self._standardised if self.model.discrete else None

    @property
    def ratio(self) -> Quantity | None:
        """Of the odds or the rates, for one more of this column."""
        if not self.model.discrete or not abs(self.estimate) < _GREATEST_POWER:
            return None
        value = math.exp(self.estimate)
        return quantity(value, "ratio", self.model, figures=ratio_figures(value), axis=self.term)

    def ratio_interval(self, level: float = 0.95) -> Interval:
        self.model.require("discrete", "a ratio")
        return Interval(self.model, replace(self._working(checked_level(level)), undo=_exp))

    @property
    def ratio_low(self) -> Quantity | None:
        return self.ratio_interval().low if self.model.discrete else None

    @property
    def ratio_high(self) -> Quantity | None:
        return self.ratio_interval().high if self.model.discrete else None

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
        names = (*NUMBERS, *OF_A_FAMILY)
        return {"term": self.term} | {name: defined(getattr(self, name)) for name in names}

    def __repr__(self) -> str:
        return f"Coefficient({self.term!r}, estimate={self.estimate:.6g}, se={self.se:.3g})"

    @property
    def _standardised(self) -> Quantity | None:
        value = self.model.result.coefficients.t[self.place]
        return quantity_if_defined(value, "t", self.model, self._working())

    def _working(self, level: float = 0.95) -> Working:
        return Working(self.estimate, self.se, self.model.overall.df_errors, level)


def ratio_figures(ratio: float) -> int:
    """Enough to show two figures of how far it is from 1."""
    gap = abs(ratio - 1)
    return min(max(3, (ratio > 1) + 1 - math.floor(math.log10(gap))), 12) if 0 < gap < 1 else 3


def _exp(power: float) -> float:
    return math.inf if power > _GREATEST_POWER else math.exp(power)
