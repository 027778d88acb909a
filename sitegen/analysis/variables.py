"""What a model's x and y are called, and their summary statistics."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from sitegen.analysis.quantity import Quantity, figures_as_recorded, quantity
from sitegen.data.categories import level_named
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError, closest
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.wording import latex, numbers, words
from sitegen.wording.equations import Written

if TYPE_CHECKING:
    from sitegen.analysis.model import Model

FEW_VALUES = 8
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Variable:
    NOUN: ClassVar[str] = "a variable with no data"
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"name", "label", "unit", "origin", "date"})

    name: str  # the header
    label: str  # for sentences; "log₁₀ population" once logged
    unit: str = ""
    dates: Any = None  # the data's DateScale, where the numbers stand for dates
    levels: tuple[str, ...] = ()  # for categories, whose values are places in this list
    names: Mapping[str, str] = field(default_factory=dict)  # the level that each code stands for
    log_base: float | None = None
    # What it is the log of, or with no `log_base` the square root of.
    unscaled: Variable | None = None

    @classmethod
    def of(cls, dataset: Dataset, column: str) -> Variable:
        about = dataset.about(column)
        return cls(dataset.resolve(column), about.label, about.unit, about.dates)

    @property
    def original(self) -> Variable:
        return self.unscaled or self

    @property
    def scale(self) -> str:
        """What sentences call the fitted scale, if it is not the original one."""
        return "log" if self.log_base else "square-root" if self.unscaled else ""

    @property
    def origin(self) -> str:
        """The date that the numbers are counted from."""
        return self.date(0)

    def date(self, value: float) -> str:
        if not self.dates:
            raise SitegenError(f"{self.label} does not hold dates.")
        return self.reading(value)

    @property
    def title(self) -> str:
        """For an axis or a table heading: `gestation (days)`."""
        unit = "" if self.dates else self.original.unit
        unit = f"√{unit}" if unit and self.scale == "square-root" else unit
        return f"{self.label} ({unit})" if unit and unit != self.label else self.label

    @property
    def function(self) -> Written | None:
        if self.log_base is None:
            return Written("√", r"\surd") if self.unscaled else None
        if self.log_base == math.e:
            return Written("ln", r"\ln")
        base = f"{self.log_base:g}"
        return Written("log" + base.translate(_SUBSCRIPTS), rf"\log_{{{base}}}")

    def written(self, symbol: str | None = None) -> Written:
        """In an equation: by its label, or as `symbol`."""
        label = self.original.label
        if self.dates:
            label += f" ({self.dates.since})"
        plain = Written(symbol, symbol) if symbol else Written(label, latex.text(label))
        if function := self.function:
            return Written(f"{function.text}({plain.text})", f"{function.latex}({plain.latex})")
        return plain

    def amount(self, value: float | None, figures: int = 3) -> str:
        """A size or difference with its unit: `4.2 years`."""
        return words.amount(numbers.show(value, figures), self.unit)

    def reading(self, value: float, with_unit: bool = True) -> str:
        """One value as the table has it: `63 days`, a date or a category."""
        if self.levels:
            return self.levels[int(value)]
        if self.dates:
            return str(self.dates.to_text(value))
        shown = numbers.show(value, figures_as_recorded(value))
        return words.amount(shown, self.unit) if with_unit else shown

    def logged(self, base: float | None) -> Variable:
        if base is None or self.levels:
            return self
        result = Variable(self.name, self.label, log_base=base, unscaled=self)
        return replace(result, label=f"{result.function} {self.label}")

    def rooted(self) -> Variable:
        return Variable(self.name, f"√{self.label}", unscaled=self)

    def to_fitted_scale(self, values: Floats) -> Floats:
        if self.log_base is None:
            if self.unscaled and (values < 0).any():
                raise SitegenError(f"{self.original.label} has no square root below zero.")
            return np.sqrt(values) if self.unscaled else values
        if (values <= 0).any():
            raise SitegenError(f"{self.original.label} must be above zero to have a logarithm.")
        return np.log10(values) if self.log_base == 10 else np.log(values) / math.log(self.log_base)

    def to_original_scale(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            if self.log_base is not None:
                return np.power(self.log_base, values)
            return np.maximum(values, 0) ** 2 if self.unscaled else values

    def parse(self, given: object) -> Floats:
        """Values in the original units, from numbers, dates or names of categories."""
        values = np.atleast_1d(np.asarray(given))
        if self.levels:
            places = {name: self._level(name) for name in set(map(str, values))}
            return np.array([places[str(name)] for name in values], dtype=float)
        dates = self.original.dates
        if dates and values.dtype.kind not in "fiu":
            return np.array([dates.from_text(str(day)) for day in values], dtype=float)
        try:
            return values.astype(float)
        except TypeError, ValueError:
            raise SitegenError(
                f'{self.original.label} should be a number, not "{given}".'
            ) from None

    def described(self) -> dict[str, Any]:
        """The fields that a subclass's constructor needs to describe the same variable."""
        return {part.name: getattr(self, part.name) for part in fields(Variable)}

    def _level(self, name: str) -> int:
        if (level := level_named(name, self.levels, self.names)) is None:
            raise SitegenError(f'{self.label} has no "{name}".{closest(name, self.levels)}')
        return self.levels.index(level)


@dataclass(frozen=True, eq=False, kw_only=True)
class Summarised(Variable):
    """A variable whose mean and SD are known."""

    NOUN = "a summarised variable"
    EXPOSED = Variable.EXPOSED | {"mean", "sd", "variance", "standard_units"}

    moments: tuple[float, float]
    model: Model | None = field(default=None, repr=False)
    axis: str | None = None

    @property
    def mean(self) -> Quantity:
        centre, spread = self.moments
        # A mean of 100.46 beside an SD of 0.2 needs more than three figures to be of use.
        needed = math.ceil(math.log10(abs(centre) / spread) + 1.3) if centre and spread else 0
        return self._measure(centre, "mean", max(3, needed))

    @property
    def sd(self) -> Quantity:
        return self._measure(self.moments[1], "sd")

    @property
    def variance(self) -> Quantity:
        return self._measure(self.moments[1] ** 2, "variance")

    def standard_units(self, value: float) -> float:
        return (value - self.moments[0]) / self.moments[1]

    def _measure(self, value: float, role: str, figures: int = 0) -> Quantity:
        was_typed = role in ("min", "max", "median") or not isinstance(self, Column)
        figures = max(figures, figures_as_recorded(value) if was_typed else 3)
        return quantity(value, role, self.model, figures=figures, axis=self.axis)


@dataclass(frozen=True, eq=False, kw_only=True)
class Column(Summarised):
    """A variable with its values."""

    NOUN = "a column"
    EXPOSED = Summarised.EXPOSED | {
        "n", "median", "min", "max", "sum", "rms", "percentile", "share_between", "correlation",
    }  # fmt: skip

    values: Floats = field(repr=False)
    weights: Floats | None = field(default=None, repr=False)
    sample_sd: bool = False  # whether its SD divides by n − 1

    @classmethod
    def holding(
        cls,
        variable: Variable,
        values: Floats,
        weights: Floats | None = None,
        model: Model | None = None,
        axis: str | None = None,
        sample_sd: bool = False,
    ) -> Column:
        spread = arrays.sd(values, weights) * arrays.sd_factor(len(values), sample_sd)
        return cls(
            **variable.described(),
            moments=(arrays.mean(values, weights), spread),
            values=values,
            weights=weights,
            model=model,
            axis=axis,
            sample_sd=sample_sd,
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    @property
    def n(self) -> int:
        return len(self.values)

    @property
    def median(self) -> Quantity:
        return self._measure(self.percentile(50), "median")

    @property
    def min(self) -> Quantity:
        return self._measure(float(self.values.min()), "min")

    @property
    def max(self) -> Quantity:
        return self._measure(float(self.values.max()), "max")

    @property
    def sum(self) -> Quantity:
        total = self.n if self.weights is None else float(self.weights.sum())
        return self._measure(self.moments[0] * total, "sum")

    @property
    def rms(self) -> Quantity:
        mean, sd = self.moments
        return self._measure(math.hypot(mean, sd / arrays.sd_factor(self.n, self.sample_sd)), "rms")

    @cached_property
    def quartiles(self) -> tuple[float, float]:
        low, high = np.quantile(self._some, [0.25, 0.75], method="nearest")
        return float(low), float(high)

    @cached_property
    def typical(self) -> float:
        """Where a predictor is held while another moves: its median, or its commonest level."""
        if self.levels:
            return float(np.bincount(self.values.astype(np.intp)).argmax())
        return float(np.quantile(self._some, 0.5, method="nearest"))

    @cached_property
    def whole_values(self) -> int:
        """How many different values an amount has, if they are whole numbers and few. Else 0."""
        if self.levels or self.scale or self.dates or (self.values[:100] % 1).any():
            return 0
        seen = np.unique(self._some)
        return (
            len(seen) if len(seen) <= FEW_VALUES and np.isin(self.values, seen.round()).all() else 0
        )

    @property
    def _some(self) -> Floats:
        """Rows enough for a round number to come out right."""
        return self.values[:: 1 + 2 * (self.n // 200_000)]

    def in_standard_units(self) -> Floats:
        mean, sd = self.moments
        return (self.values - mean) / sd if sd else np.zeros(self.n)

    def percentile(self, rank: float) -> float:
        if self.weights is None:
            return float(np.percentile(self.values, rank))
        return float(np.percentile(self.values, rank, weights=self.weights, method="inverted_cdf"))

    def share_between(self, low: float, high: float) -> Quantity:
        inside = (self.values >= low) & (self.values <= high)
        return self._measure(float(np.average(inside, weights=self.weights)), "share")

    def correlation(self, other: object) -> float | None:
        if not isinstance(other, Column) or other.model is None or other.model is not self.model:
            raise SitegenError("correlation needs two columns of one fit, so that rows pair up.")
        r = arrays.correlation(self.values, other.values, self.weights)
        return 0.0 if r is not None and abs(r) < 1e-10 else r
