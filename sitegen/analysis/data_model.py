"""A fit to rows of data: the one result behind prose, figures, keys and JSON."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from sitegen.analysis import solving
from sitegen.analysis.coefficients import Coefficient
from sitegen.analysis.digits import figures_needed
from sitegen.analysis.model import Origin, SummaryModel
from sitegen.analysis.options import BASE_WITHOUT_LOG, FitOptions, Form
from sitegen.analysis.quantity import Quantity, quantity
from sitegen.analysis.rows import Row, Slice
from sitegen.analysis.sample import Sample
from sitegen.analysis.terms import terms_of
from sitegen.analysis.variables import Column, Variable
from sitegen.problems import SitegenError, closest
from sitegen.settings.schema import validate
from sitegen.stats import classic_tests
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.moments import Moments
from sitegen.wording.numbers import Precise, defined

if TYPE_CHECKING:
    from sitegen.analysis.checks.verdicts import Checks

RowName = str | int


class DataModel(SummaryModel):
    NOUN = "a fit"
    EXPOSED = SummaryModel.EXPOSED | {
        "n", "dropped", "residual_se", "sum_of_squares", "coefficients", "coefficient", "tests",
        "checks", "residuals", "fitted", "row", "furthest_above", "furthest_below", "without",
        "slice", "group", "share_within",
    }  # fmt: skip

    predictors: tuple[Column, ...]
    y: Column

    def __init__(
        self, sample: Sample, options: FitOptions, origin: Origin = "data", private: bool = False
    ) -> None:
        """A `private` model is for a course site, where row numbers could identify people."""
        self.sample = sample = solving.with_levels_in_use(sample)
        self.options, self.origin, self.private = options, origin, private
        self.n, self.dropped, self.has_intercept = sample.n, sample.dropped, options.intercept

        solving.check_shape(sample, options)
        x_variables = [v.logged(options.log_base_of("x")) for v in sample.x_variables]
        y_variable = sample.y_variable.logged(options.log_base_of("y"))
        pairs = zip(x_variables, sample.x, strict=True)
        x = [solving.on_fitted_scale(sample, variable, values) for variable, values in pairs]
        y = solving.on_fitted_scale(sample, y_variable, sample.y)
        self.terms = terms_of(x_variables, options.degree, options.intercept)
        self.core = solving.solve(sample, self.terms, x, y, options.intercept)
        self.predictors = tuple(self._column(v, x[k], "x") for k, v in enumerate(x_variables))
        self.y = self._column(y_variable, y, "y")

    def refit(self, **changes: object) -> DataModel:
        """The same rows with another `log`, `log_base`, `degree` or `intercept`."""
        checked = validate(Form, changes).model_dump(exclude_unset=True)
        if "log_base" in checked and not checked.get("log", self.options.log):
            raise SitegenError(BASE_WITHOUT_LOG)
        return self.on(self.sample, **checked)

    def on(self, sample: Sample, **changes: object) -> DataModel:
        """The same model on other rows, with any options changed. Those are not checked."""
        options = self.options.model_copy(update=changes)
        return type(self)(sample, options, self.origin, self.private)

    def with_rows(self) -> DataModel:
        return self

    @property
    def x(self) -> Column:
        x = super().x
        assert isinstance(x, Column)
        return x

    @cached_property
    def moments(self) -> Moments:
        if len(self.predictors) > 1 or self.x.levels:
            self._need_straight("correlation")
        return Moments.of(self.x.values, self.y.values, self.sample.weights)

    @cached_property
    def estimates(self) -> Sequence[Precise]:
        reaches = [(1.0, 1.0)] * self.has_intercept
        for term in self.terms:
            values = self.predictors[term.predictor].values
            low, high = (0.0, 1.0) if term.level is not None else (values.min(), values.max())
            ends = [float(end) ** term.power for end in (low, high, np.clip(0, low, high))]
            reaches.append((min(ends), max(ends)))
        coefficients = self.core.coefficients.tolist()
        error = self.core.rms_error or (self.y.sd or abs(self.y.mean)) / 100
        return list(
            map(Precise, coefficients, figures_needed(coefficients, reaches, error), strict=True)
        )

    @cached_property
    def coefficients(self) -> list[Coefficient]:
        names = [("intercept", "intercept")] * self.has_intercept
        names += [(term.name, term.written().text) for term in self.terms]
        return [Coefficient(self, place, *name) for place, name in enumerate(names)]

    def coefficient(self, term: str) -> Coefficient:
        by_term = {coefficient.term: coefficient for coefficient in self.coefficients}
        if term not in by_term:
            raise SitegenError(f'this fit has no term "{term}".{closest(str(term), by_term)}')
        return by_term[term]

    @property
    def r_squared(self) -> Quantity | None:
        return None if (share := self.core.r_squared) is None else self._share(share)

    @property
    def rms_error(self) -> Quantity:
        return quantity(self.core.rms_error, "rms_error", self)

    @property
    def residual_se(self) -> Quantity:
        return quantity(self.core.residual_se, "residual_se", self)

    @property
    def sum_of_squares(self) -> Quantity:
        return quantity(self.core.sum_of_squares, "sum_of_squares", self)

    @cached_property
    def residuals(self) -> Column:
        variable = Variable("residual", "residual", self.y.unit)
        column = self._column(variable, self.core.residuals, "residuals")
        return replace(column, moments=(self.core.mean_residual, column.moments[1]))

    @cached_property
    def fitted(self) -> Column:
        variable = replace(Variable(**self.y.described()), label=f"fitted {self.y.label}")
        return self._column(variable, self.core.fitted, "fitted")

    @cached_property
    def checks(self) -> Checks:
        from sitegen.analysis.checks.verdicts import run_checks

        return run_checks(self)

    @cached_property
    def tests(self) -> dict[str, classic_tests.Outcome]:
        return {
            "breusch_pagan": classic_tests.breusch_pagan(self.core),
            "reset": classic_tests.reset(self.core),
        }

    def line_at(self, x: Sequence[Floats]) -> Floats:
        return self.core.predict(self.core_columns(x))

    def core_columns(self, x: Sequence[Floats]) -> list[Floats]:
        """Predictors as `core` takes them, with a 0/1 column for each category."""
        return [term.base(x) for term in self.terms if term.power == 1]

    def share_within(self, rms_errors: float) -> Quantity:
        """The share of points within so many rms errors of the line."""
        reach = _number(rms_errors) * self.core.rms_error * (1 + 1e-12)
        return self.residuals.share_between(-reach, reach)

    def row(self, label: RowName | None = None, *, number: int | None = None) -> Row:
        return Row(self, *self.positions([] if label is None else [label], number, most=1))

    @property
    def furthest_above(self) -> Row:
        return Row(self, int(np.argmax(self.core.residuals)))

    @property
    def furthest_below(self) -> Row:
        return Row(self, int(np.argmin(self.core.residuals)))

    def positions(
        self, rows: Sequence[Any], number: Any = None, most: int | None = None
    ) -> list[int]:
        """Places in the sample, from labels, row numbers or rows, alone or in lists."""
        given = [*rows, *([] if number is None else [number])]
        flat = [
            row for item in given for row in (item if isinstance(item, list | tuple) else [item])
        ]
        if not flat or len(flat) > (most or len(flat)):
            raise SitegenError('name a row by its label, as in "Cat", or as number=12.')
        names = (row.number if isinstance(row, Row) else row for row in flat)
        return [self.sample.position(n if isinstance(n, str) else _number(n)) for n in names]

    def without(self, *rows: Any, number: int | list[int] | None = None) -> DataModel:
        return self.without_positions(self.positions(rows, number))

    def without_positions(self, positions: list[int] | Positions) -> DataModel:
        return self.on(self.sample.excluding(positions))

    def group(self, name: str) -> DataModel:
        """The same model fitted to one group alone."""
        variable = self.sample.group_variable
        if variable is None:
            raise SitegenError('this fit has no groups. Give it a "group" column.')
        return self.on(self.sample.take(self.sample.groups == variable.parse(name)[0]))

    def slice(self, low: float, high: float) -> Slice:
        """`low` and `high` are in the original units of x."""
        return Slice(self, float(self.at(low)[0][0]), float(self.at(high)[0][0]))

    @cached_property
    def reverse(self) -> DataModel:
        """x on y."""
        self._need_straight("reverse line")
        old, log = self.sample, self.options.log
        swapped = replace(
            old,
            x=(old.y,),
            y=old.x[0],
            x_variables=(old.y_variable,),
            y_variable=old.x_variables[0],
        )
        return self._reversing(self.on(swapped, log={"x": "y", "y": "x"}.get(log or "", log)))

    def row_label(self, position: int) -> str | None:
        """The row's own label, or its number where that may be published."""
        if self.sample.labels is not None and self.sample.labels[position]:
            return str(self.sample.labels[position])
        return None if self.private else f"row {self.sample.rows[position]}"

    def row_name(self, position: int) -> str:
        """What a sentence calls a row. With no label, it is known by its values."""
        if label := self.row_label(position):
            return label
        sample = self.sample
        pairs = zip((*sample.x_variables, sample.y_variable), (*sample.x, sample.y), strict=True)
        return f"the point ({', '.join(v.reading(c[position], with_unit=False) for v, c in pairs)})"

    def to_dict(self) -> dict[str, Any]:
        def about(column: Column) -> dict[str, Any]:
            facts = {"name": column.name, "mean": float(column.mean), "sd": float(column.sd)}
            return facts | _units(column)

        result: dict[str, Any] = {"n": self.n, "dropped": self.dropped.to_dict()}
        if self.is_straight:
            result |= {"x": about(self.x), "slope": float(self.slope), "r": defined(self.r)}
        elif units := {x.name: _units(x) for x in self.predictors if _units(x)}:
            result["predictor_units"] = units
        return result | {
            "y": about(self.y),
            "intercept": float(self.intercept),
            "r_squared": defined(self.r_squared),
            "rms_error": float(self.rms_error),
            "residual_se": float(self.residual_se),
            "coefficients": [coefficient.to_dict() for coefficient in self.coefficients],
        }

    def __repr__(self) -> str:
        return f"<fit to {self.n:,} {self.sample.unit}s: {self.named_equation}>"

    def _column(self, variable: Variable, values: Floats, axis: str) -> Column:
        return Column.holding(variable, values, self.sample.weights, self, axis)


def _number(given: object) -> float:
    if not isinstance(given, Real) or not np.isfinite(float(given)):
        raise SitegenError(f"a number is needed here, not {given!r}.")
    return float(given)


def _units(variable: Variable) -> dict[str, Any]:
    """For JSON: the unit on the fitted scale and, for dates, what it is counted from."""
    units = {"unit": variable.unit} if variable.unit else {}
    return units | {"origin": variable.origin} if variable.dates else units
