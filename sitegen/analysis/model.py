"""What every fitted line has, and the two kinds that have no rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast

import numpy as np

from sitegen.analysis import needs
from sitegen.analysis.design import Design
from sitegen.analysis.digits import figures_needed
from sitegen.analysis.quantity import Quantity, figures_as_recorded, quantity
from sitegen.analysis.variables import Summarised, Variable
from sitegen.problems import SitegenError, closest
from sitegen.stats.arrays import Floats
from sitegen.stats.moments import Moments
from sitegen.wording import equations, numbers, words
from sitegen.wording.equations import Written

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel
    from sitegen.analysis.discrete import Discrete

Origin = Literal["data", "simulate", "points", "from_summary", "line"]


class Model(ABC):
    """Coefficients and residuals are on the fitted scale; `predict` works in original units."""

    NOUN: ClassVar[str] = "a line with no data"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"x", "y", "slope", "intercept", "equation", "named_equation", "predict", "residual"}
    )

    origin: Origin
    predictors: tuple[Variable, ...]
    y: Variable
    design: Design
    discrete: Discrete | None = None
    symbols = ("x", "y")  # swapped in the line of x on y

    @property
    @abstractmethod
    def estimates(self) -> Sequence[numbers.Precise]:
        """The intercept, if there is one, then each term's coefficient, with the digits to show."""

    @property
    def x(self) -> Variable:
        self.require("one predictor", '"x"')
        return self.predictors[0]

    def has(self, need: needs.Need) -> bool:
        return needs.has(self, need)

    def require(self, need: needs.Need, asker: str = "this", advice: str = "") -> None:
        needs.require(self, need, asker, advice)

    @property
    def has_intercept(self) -> bool:
        return self.design.has_intercept

    @property
    def is_straight(self) -> bool:
        """Whether this is one straight line in one numeric predictor, on the fitted scale."""
        return self.design.is_straight and not self.discrete

    @property
    def has_one_x(self) -> bool:
        """Whether there is one numeric predictor, so that the fit can be drawn against it."""
        return self.design.has_one_x

    @property
    def scale(self) -> str:
        """What y, or failing that every predictor, is fitted on: "log", "square-root" or ""."""
        scales = {x.scale for x in self.predictors if not x.levels}
        return self.y.scale or (scales.pop() if len(scales) == 1 else "")

    @property
    def noun(self) -> str:
        """What sentences call the fit."""
        return "line" if self.is_straight else "curve" if self.has_one_x else "fit"

    @property
    def intercept(self) -> Quantity:
        value = self.estimates[0] if self.has_intercept else numbers.Precise(0.0)
        return quantity(value, "intercept", self, figures=value.figures)

    @property
    def slope(self) -> Quantity:
        if not self.design.is_straight:
            self.require("straight", '"slope"', 'Use coefficient("name").')
        return quantity(self.estimates[-1], "slope", self, figures=self.estimates[-1].figures)

    @property
    def equation(self) -> Written:
        """In x and y, or by name where there are several predictors, categories or dates."""
        if self.discrete or self.predictors[1:] or self.x.levels or self.x.dates or self.y.dates:
            return self.named_equation
        y = self.y.written(self.symbols[1])
        left = Written(f"predicted {y.text}", rf"\widehat{{{y.latex}}}")
        if not self.y.scale:
            left = Written({"x": "x̂", "y": "ŷ"}[y.text], rf"\hat{{{y.latex}}}")
        return self._equation(left, self.symbols[0])

    @property
    def named_equation(self) -> Written:
        if self.discrete:
            return self._equation(self.discrete.left_side, None)
        y = self.y.written()
        return self._equation(
            Written(f"predicted {y.text}", rf"\text{{predicted }}{y.latex}"), None
        )

    def line_at(self, x: Sequence[Floats]) -> Floats:
        """The line's height, from one array for each predictor. All on the fitted scale."""
        return self._from_coefficients([float(value) for value in self.estimates], x)

    def rounded_line_at(self, x: Sequence[Floats]) -> Floats:
        """What a reader gets from the equation as it is shown."""
        return self._from_coefficients([numbers.as_shown(value) for value in self.estimates], x)

    def at(self, *values: Any, **by_name: Any) -> list[Floats]:
        """Predictors in original units, in order or by name, as arrays on the fitted scale."""
        names = [variable.name for variable in self.predictors]
        if len(values) == 1 and hasattr(table := values[0], "columns"):
            values, by_name = (), {str(c): table[c] for c in table.columns if str(c) in names}
        elif len(values) == 1 and np.ndim(values[0]) == 2:
            values = tuple(np.asarray(values[0]).T)
        for name in by_name.keys() - set(names):
            raise SitegenError(f'this fit has no predictor "{name}".{closest(name, names)}')
        given = [*values, *(by_name[name] for name in names[len(values) :] if name in by_name)]
        if len(given) != len(names) or len(values) + len(by_name) != len(names):
            raise SitegenError(f"give one value for {words.listing(names)}.")
        pairs = zip(self.predictors, given, strict=True)
        return list(np.broadcast_arrays(*(v.to_fitted_scale(v.parse(value)) for v, value in pairs)))

    def height_at(self, x: Sequence[Floats]) -> Floats:
        """As `line_at`, for a point that someone asked about."""
        heights = self.line_at(x)
        if (~np.isfinite(heights) & np.isfinite(np.array(x)).all(axis=0)).any():
            raise SitegenError("the model has no value there, as when it divides by zero.")
        return heights

    def predict(self, *values: Any, **by_name: Any) -> Any:
        """y in its original units: a number for numbers, and an array for arrays."""
        x = self.at(*values, **by_name)
        heights = self.height_at(x)
        # Where the line crosses zero, its terms cancel and leave only rounding noise.
        is_noise = np.abs(heights) < 4e-15 * abs(self.intercept)
        predicted = self.y.to_original_scale(np.where(is_noise, 0.0, heights))
        if any(np.ndim(value) for value in (*values, *by_name.values())):
            return predicted
        role = "expected" if self.discrete else "prediction" if self.y.scale else "fitted"
        at = tuple(float(column[0]) for column in x)
        return quantity(predicted[0], role, self, at=at, figures=self.figures_for(predicted[0]))

    def residual(self, *point: object) -> Quantity:
        """Observed minus predicted for any point, given as x then y in original units."""
        if len(point) != len(self.predictors) + 1:
            raise SitegenError("a residual needs the point's x and y, as in residual(220, 22).")
        x = self.at(*point[:-1])
        observed = float(self.y.to_fitted_scale(self.y.parse(point[-1]))[0])
        miss = observed - float(self.height_at(x)[0])
        miss = miss if abs(miss) > 1e-13 * abs(observed) else 0.0
        at = tuple(float(column[0]) for column in x)
        return quantity(miss, "residual", self, at=at, observed=observed)

    def figures_for(self, fitted: float) -> int:
        """Three, or more where that would hide the errors: 1002.4 give or take 0.3."""
        error = getattr(self, "rms_error", 0.0)
        if self.y.scale or not error or not fitted or not np.isfinite(fitted):
            return 3
        return max(3, int(np.ceil(np.log10(abs(fitted) / error) + 1)))

    def with_rows(self) -> DataModel:
        """This model, for a figure or table that needs its points."""
        self.require("rows")
        return cast("DataModel", self)

    def with_moments(self) -> Estimated:
        self.require("moments")
        return cast("Estimated", self)

    def _equation(self, left: Written, symbol: str | None) -> Written:
        if not np.isfinite(self.estimates).all():
            said = "has no finite estimate"
            return Written(f"{left.text} {said}", rf"{left.latex} \text{{ {said}}}")
        terms = self.design.written(symbol)
        estimates = [
            quantity(value, "slope" if term else "intercept", self, figures=value.figures)
            for value, term in zip(self.estimates, terms, strict=True)
        ]
        return equations.equation(left, list(zip(estimates, terms, strict=True)))

    def _from_coefficients(self, coefficients: list[float], x: Sequence[Floats]) -> Floats:
        return np.asarray((self.design.columns_at(x) * coefficients).sum(axis=1))


class GivenLine(Model):
    """A line that the author typed."""

    origin = "line"

    def __init__(self, intercept: float, slope: float, x: Variable, y: Variable) -> None:
        self._line, self.predictors, self.y = (intercept, slope), (x,), y
        self.design = Design.line(x)

    @property
    def estimates(self) -> Sequence[numbers.Precise]:
        return [numbers.Precise(value, 12) for value in self._line]


class Estimated(Model):
    """A model that comes from data, and so has means, SDs and errors."""

    EXPOSED = Model.EXPOSED | {"r", "r_squared", "rms_error", "covariance", "reverse", "sd_line"}

    y: Summarised

    @property
    @abstractmethod
    def moments(self) -> Moments: ...

    @property
    @abstractmethod
    def r_squared(self) -> Quantity | None: ...

    @property
    @abstractmethod
    def rms_error(self) -> Quantity: ...

    @property
    def x(self) -> Summarised:
        return cast("Summarised", super().x)

    @property
    def r(self) -> Quantity | None:
        r = self.moments.r
        figures = figures_as_recorded(r) if r and self.origin == "from_summary" else 3
        return None if r is None else quantity(r, "r", self, figures=max(figures, _below_one(r)))

    @property
    def covariance(self) -> Quantity:
        return quantity(self.moments.covariance, "covariance", self)

    @property
    def sd_line(self) -> Model:
        about = self.moments
        sign = -1.0 if (about.r or 0) < 0 else 1.0
        perfect = Moments(about.mean_x, about.sd_x, about.mean_y, about.sd_y, sign)
        return SummaryModel(perfect, self.x, self.y)

    def _reversing[Reversed: Model](self, other: Reversed) -> Reversed:
        other.symbols = self.symbols[::-1]
        return other

    def _share(self, share: float | None, role: str = "r_squared") -> Quantity | None:
        return None if share is None else quantity(share, role, self, figures=_below_one(share))


class SummaryModel(Estimated):
    """The line from two means, two SDs and r."""

    NOUN = "a fit from summary numbers"

    origin = "from_summary"

    def __init__(self, moments: Moments, x: Variable, y: Variable) -> None:
        self._moments = moments
        about_x, about_y = (moments.mean_x, moments.sd_x), (moments.mean_y, moments.sd_y)
        self.predictors = (Summarised(**x.described(), moments=about_x, model=self, axis="x"),)
        self.y = Summarised(**y.described(), moments=about_y, model=self, axis="y")
        self.design = Design.line(x)

    @property
    def moments(self) -> Moments:
        return self._moments

    @cached_property
    def estimates(self) -> Sequence[numbers.Precise]:
        about = self.moments
        reach = (about.mean_x - 3 * about.sd_x, about.mean_x + 3 * about.sd_x)
        figures = figures_needed(about.line, [(1, 1), reach], about.rms_error or about.sd_y / 100)
        return [numbers.Precise(*pair) for pair in zip(about.line, figures, strict=True)]

    @property
    def r_squared(self) -> Quantity | None:
        return self._share(None if self.moments.r is None else self.moments.r**2)

    @property
    def rms_error(self) -> Quantity:
        return quantity(self.moments.rms_error, "rms_error", self)

    @property
    def reverse(self) -> Model:
        """x on y."""
        return self._reversing(SummaryModel(self.moments.swapped, self.y, self.x))


def _below_one(share: float) -> int:
    """Enough figures that 0.9997 does not show as 1.00."""
    return next((n for n in range(3, 9) if abs(numbers.as_shown(share, n)) < 1), 3)
