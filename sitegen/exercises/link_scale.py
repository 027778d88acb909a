"""What an answer is, where it comes from a fit to chances or counts, however it is written."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import Discrete
from sitegen.analysis.quantity import Quantity, Working
from sitegen.exercises.lenses import Change, read_by, reworked
from sitegen.expressions.scope import Scope
from sitegen.stats.arrays import Floats

COEFFICIENTS = ("slope", "intercept", "estimate")
Shape = Literal["link", "power", "chance", "change"]

_OF_LINK: dict[Shape, Callable[[float], float]] = {
    "link": float,
    "power": math.exp,
    "chance": lambda link: 1 / (1 + math.exp(-link)),
    "change": math.expm1,
}
_GREATEST_LINK = 200


@dataclass(frozen=True)
class Linked:
    """An answer that is `times` a function of `link`, which is a sum of coefficients."""

    model: DataModel
    discrete: Discrete
    shape: Shape
    link: float
    times: float
    # Whether it compares two cases, so that the intercept drops out.
    compares: bool

    @property
    def is_chance(self) -> bool:
        return self.shape == "chance" and math.isclose(self.times, 1)

    @property
    def is_ratio(self) -> bool:
        return self.shape == "power" and self.compares and math.isclose(self.times, 1)


def linked(scope: Scope, source: str) -> Linked | None:
    """Each shape is known by how the answer moves as every coefficient shrinks to nothing."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    if (model := next(filter(None, map(family_fit, read)), None)) is None or not model.discrete:
        return None
    none, quarter, half = (reworked(scope, source, _shrunk(share)) for share in (0, 0.25, 0.5))
    if none is None or quarter is None or half is None or math.isclose(none, exact):
        return None
    for shape, link, times in _candidates(none, half, exact):
        if abs(link) < _GREATEST_LINK and all(
            math.isclose(times * _OF_LINK[shape](share * link), answer, rel_tol=1e-10)
            for share, answer in ((0.25, quarter), (0.5, half))
        ):
            raised = reworked(scope, source, with_intercept_moved(lambda fit: 1.0))
            compares = raised is not None and math.isclose(raised, exact)
            return Linked(model, model.discrete, shape, link, times, compares)
    return None


def family_fit(quantity: Quantity) -> DataModel | None:
    """The fit that a number was read from, unless that is linear."""
    model = quantity.model
    return model if isinstance(model, DataModel) and model.discrete else None


def is_chance(quantity: Quantity) -> bool:
    discrete = quantity.model.discrete if quantity.model else None
    return quantity.role == "expected" and discrete is not None and discrete.is_chance


def link_of(expected: Quantity, fit: DataModel) -> float:
    return float(fit.rows.link_at(as_point(expected.at))[0])


def from_link(link: float, fit: DataModel) -> float:
    return float(fit.rows.from_link(np.array(link)))


def as_point(at: Sequence[float]) -> list[Floats]:
    return [np.array([x]) for x in at]


def with_intercept_moved(by: Callable[[DataModel], float]) -> Change:
    def change(quantity: Quantity) -> float | None:
        if (fit := family_fit(quantity)) is None:
            return None
        if quantity.role == "expected":
            return from_link(link_of(quantity, fit) + by(fit), fit)
        if quantity.role == "intercept" or quantity.axis == "intercept":
            moved = {"ratio": quantity * math.exp(min(by(fit), _GREATEST_LINK)), "se": None}
            return moved.get(quantity.role, quantity + by(fit))
        working = quantity.working
        # An interval for a prediction starts from the link there, and not from a coefficient.
        if working and quantity.role == "limit" and not isinstance(working.estimate, Quantity):
            return working.undo(_end_of(working) + by(fit))
        return None

    return change


def _candidates(none: float, half: float, exact: float) -> Iterator[tuple[Shape, float, float]]:
    if not none:
        yield "link", exact, 1.0
        if half and 1 < exact / half != 2:
            link = 2 * math.log(exact / half - 1)
            yield "change", link, exact / math.expm1(min(link, _GREATEST_LINK))
    elif (ratio := exact / none) > 0:
        yield "power", math.log(ratio), none
        if ratio < 2:
            yield "chance", math.log(ratio / (2 - ratio)), 2 * none


def _shrunk(share: float) -> Change:
    def change(quantity: Quantity) -> float | None:
        if (fit := family_fit(quantity)) is None:
            return None
        if quantity.role == "expected":
            return from_link(share * link_of(quantity, fit), fit)
        if quantity.role == "limit" and quantity.working:
            return quantity.working.undo(share * _end_of(quantity.working))
        if quantity.role == "ratio":
            return math.pow(quantity, share)
        return share * quantity if quantity.role in (*COEFFICIENTS, "se", "margin") else None

    return change


def _end_of(working: Working) -> float:
    """On the link's scale."""
    return working.estimate + working.side * working.multiplier * working.se
