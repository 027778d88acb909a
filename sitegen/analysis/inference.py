"""Intervals and tests as lessons and Python read them: numbers that remember their working."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np

from sitegen.analysis.quantity import Quantity, Working, quantity
from sitegen.analysis.result import Test
from sitegen.analysis.weights import is_formula
from sitegen.data import rowwise
from sitegen.data.dataset import dataset_from_columns
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import Precise, defined, show

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel
    from sitegen.analysis.discrete_result import DiscreteRows


@dataclass(frozen=True)
class Interval:
    """Its ends are in the original units. The rest is on the fitted scale."""

    NOUN: ClassVar[str] = "an interval"
    IS_SHOWN: ClassVar[bool] = True
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"low", "high", "margin", "se", "multiplier"})

    model: DataModel
    working: Working

    @property
    def se(self) -> Quantity:
        return quantity(self.working.se, "se", self.model)

    @property
    def multiplier(self) -> Quantity:
        return quantity(self.working.multiplier, "multiplier", self.model, working=self.working)

    @property
    def margin(self) -> Quantity:
        size = self.working.multiplier * self.working.se
        return quantity(size, "margin", self.model, working=self.working)

    @property
    def low(self) -> Quantity:
        return self._end(-1)

    @property
    def high(self) -> Quantity:
        return self._end(1)

    def __iter__(self) -> Any:
        return iter((self.low, self.high))

    def __repr__(self) -> str:
        return f"{show(self.low)} to {show(self.high)}"

    def _end(self, side: int) -> Quantity:
        working = replace(self.working, side=side)
        end, margin = working.end, working.multiplier * working.se
        # Three figures would show a narrow interval as one number twice.
        needed = (
            np.log10(abs(working.estimate) / margin) + 1.5
            if 0 < margin < abs(working.estimate) < np.inf
            else 0
        )
        figures = max(getattr(working.estimate, "figures", 3), min(int(needed), 15))
        return quantity(end, "limit", self.model, figures=figures, working=working)


@dataclass(frozen=True, repr=False)
class CountInterval(Interval):
    """For one new count. Its ends are whole numbers, and no multiple of an SE."""

    EXPOSED: ClassVar[frozenset[str]] = frozenset({"low", "high"})

    ends: tuple[float, float]

    def _end(self, side: int) -> Quantity:
        return quantity(self.ends[side > 0], "count_limit", self.model)


def interval_at(model: DataModel, x: list[Floats], level: float, is_new: bool) -> Interval:
    if len(x[0]) != 1:
        raise SitegenError("an interval is for one point at a time.")
    height, se = float(model.height_at(x)[0]), float(model.rows.se_at(x)[0])
    if model.discrete:
        return _discrete_interval(model, x, checked_level(level), is_new)
    working = Working(
        Precise(height, model.figures_for(height)),
        float(model.rows.se_of_new(x, weight_at(model, x))[0]) if is_new else se,
        model.overall.df_errors,
        checked_level(level),
        se_of_mean=se if is_new else None,
        undo=lambda end: float(model.y.to_original_scale(np.array(end))),
    )
    return Interval(model, working)


def _discrete_interval(model: DataModel, x: list[Floats], level: float, is_new: bool) -> Interval:
    rows = cast("DiscreteRows", model.rows)
    link, se = float(rows.link_at(x)[0]), float(rows.se_at(x)[0])
    working = Working(
        link,
        se,
        model.overall.df_errors,
        level,
        undo=lambda end: float(rows.from_link(np.array(end))),
    )
    if not is_new:
        return Interval(model, working)
    if not has_new_row_interval(model):
        raise SitegenError(
            "only a plain count has an interval for one new row. Use confidence_interval."
        )
    return CountInterval(model, working, rows.limits_of_count(x, level))


def has_new_row_interval(model: DataModel) -> bool:
    """A yes or no needs none, and a share or a rate would need the new row's size."""
    return not model.discrete or not (model.discrete.is_chance or model.sample.size_variable)


def weight_at(model: DataModel, x: list[Floats]) -> float | None:
    """A new point's weight is known only if the weights are a formula of the predictors."""
    formula, sample = model.options.weights, model.sample
    if sample.counted:
        return 1.0
    if not formula or not is_formula(sample.dataset, formula):
        return None
    pairs = zip(model.predictors, x, strict=True)
    columns = {v.name: v.to_original_scale(at) for v, at in pairs if not v.levels}
    try:
        weight = rowwise.calculate(formula, dataset_from_columns(columns))[0] if columns else 0.0
    except SitegenError:
        return None
    return float(weight) if 0 < weight < np.inf else None


def checked_level(level: object) -> float:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise SitegenError(f"a level is between 0 and 1, as in level=0.9, not {level}.")
    return float(level)


@dataclass(frozen=True)
class FTest:
    """For a whole fit, for one of its terms, or for one fit against another."""

    NOUN: ClassVar[str] = "a test"
    OF_A_LINE: ClassVar[frozenset[str]] = frozenset({"f", "df2", "sum_of_squares", "mean_square"})
    EXPOSED: ClassVar[frozenset[str]] = OF_A_LINE | {
        "term",
        "statistic",
        "p",
        "df",
        "df1",
        "chi_square",
    }

    model: DataModel
    test: Test

    def lacks(self, name: str) -> str:
        if self.model.discrete and name in self.OF_A_LINE:
            return f'this is a χ² test, which has no "{name}". Use chi_square, df and p.'
        is_foreign = name == "chi_square" and not self.model.discrete
        return 'this is an F test, which has no "chi_square".' * is_foreign

    @property
    def term(self) -> str:
        return self.test.term

    @property
    def f(self) -> Quantity | None:
        return self._number_if_defined(self.test.f, "f")

    @property
    def p(self) -> Quantity | None:
        return self._number_if_defined(self.test.p, "p")

    @property
    def df(self) -> int:
        return self.test.df

    df1 = df

    @property
    def df2(self) -> int | None:
        return None if self.model.discrete else int(self.model.overall.df_errors)

    @property
    def chi_square(self) -> Quantity | None:
        return self._number_if_defined(self.test.chi_square, "chi_square")

    @property
    def statistic(self) -> Quantity | None:
        return self.chi_square if self.model.discrete else self.f

    @property
    def sum_of_squares(self) -> Quantity:
        return self._number(self.test.sum_of_squares, "term_squares")

    @property
    def mean_square(self) -> Quantity:
        return self._number(self.test.sum_of_squares / self.df, "mean_square")

    def _number(self, value: float, role: str) -> Quantity:
        made = quantity(value, role, self.model)
        made.test = self
        return made

    def _number_if_defined(self, value: float | None, role: str) -> Quantity | None:
        return None if value is None or not np.isfinite(value) else self._number(value, role)

    def to_dict(self) -> dict[str, Any]:
        f, p = defined(self.f), defined(self.p)
        own = {"chi_square": defined(self.chi_square), "method": self.test.method}
        own = own if self.model.discrete else {}
        if not self.term:
            degrees = {"df1": self.df1, "df2": self.df2}
            return {"statistic": defined(self.statistic), **degrees, "p": p, **own}
        squares = defined(self.test.sum_of_squares)
        return {"term": self.term, "df": self.df, "sum_of_squares": squares, "f": f, "p": p, **own}

    def __repr__(self) -> str:
        name = f"χ²({self.df})" if self.model.discrete else f"F({self.df1}, {self.df2})"
        subject = f"{self.term}: " if self.term else ""
        return f"<{subject}{name} = {show(self.statistic)}, p {show(self.p)}>"
