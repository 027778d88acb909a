"""A fit's coefficients with their uncertainty."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from sitegen.analysis.quantity import Quantity, quantity, quantity_if_defined
from sitegen.wording.numbers import Precise, defined

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

_NUMBERS = ("estimate", "se", "se_robust", "t", "p", "ci_low", "ci_high")


@dataclass(frozen=True)
class Coefficient:
    """Each figure is worked out only when it is read. Intervals are at 95%."""

    NOUN: ClassVar[str] = "a coefficient"
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"term", *_NUMBERS})

    model: DataModel
    place: int
    term: str
    label: str

    @property
    def estimate(self) -> Quantity:
        value = self.model.estimates[self.place]
        return quantity(value, "estimate", self.model, figures=value.figures)

    @property
    def se(self) -> Quantity:
        return quantity(self.model.core.se[self.place], "se", self.model)

    @property
    def se_robust(self) -> Quantity | None:
        return quantity_if_defined(self.model.core.se_robust[self.place], "se_robust", self.model)

    @property
    def t(self) -> float | None:
        return defined(self.model.core.t[self.place])

    @property
    def p(self) -> float | None:
        return defined(self.model.core.p[self.place])

    @property
    def ci_low(self) -> Precise:
        return self._limit(-1)

    @property
    def ci_high(self) -> Precise:
        return self._limit(1)

    def to_dict(self) -> dict[str, Any]:
        return {"term": self.term} | {name: defined(getattr(self, name)) for name in _NUMBERS}

    def __repr__(self) -> str:
        return f"Coefficient({self.term!r}, estimate={self.estimate:.6g}, se={self.se:.3g})"

    def _limit(self, side: int) -> Precise:
        margin = self.model.core.margins()[self.place]
        return Precise(self.estimate + side * margin, self.estimate.figures)
