"""A fit to rows of data: the one result behind prose, figures, keys and JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from sitegen.analysis import solving
from sitegen.analysis.as_json import fit_as_json
from sitegen.analysis.coefficients import Coefficient
from sitegen.analysis.design import Design
from sitegen.analysis.digits import figures_needed, reach_of
from sitegen.analysis.discrete import discrete_of
from sitegen.analysis.errors import errors_for
from sitegen.analysis.inference import FTest, Interval, interval_at
from sitegen.analysis.model import Estimated, Origin
from sitegen.analysis.options import BASE_WITHOUT_LOG, OF_METHOD, FitOptions, Form
from sitegen.analysis.quantity import Quantity, quantity_if_defined
from sitegen.analysis.resampling import Bootstrap, Permutation
from sitegen.analysis.result import Result
from sitegen.analysis.rows import Row, Slice
from sitegen.analysis.sample import Sample
from sitegen.analysis.selection import reselect, response_variable
from sitegen.analysis.specification import formula_for, shorthand
from sitegen.analysis.variables import Column, Variable
from sitegen.formulas.arithmetic import logged
from sitegen.formulas.model import Factor, Formula
from sitegen.formulas.tree import Name
from sitegen.problems import SitegenError, closest, in_option
from sitegen.settings.schema import validate
from sitegen.stats import arrays, classic_tests
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.moments import Moments
from sitegen.wording.numbers import Precise, grouped
from sitegen.wording.words import separated

if TYPE_CHECKING:
    from sitegen.analysis.checks.verdicts import Checks
    from sitegen.stats.reweighting import Reweighted

RowName = str | int
_OF_A_LINE = frozenset({
    "r", "r_squared", "adjusted_r_squared", "rms_error", "residual_se", "sum_of_squares", "f",
    "covariance", "sd_line", "reverse", "share_within", "tests", "slice",
})  # fmt: skip
_OF_A_FAMILY = frozenset({"deviance", "null_deviance", "dispersion", "theta", "likelihood_ratio"})
# What stands for the scatter in choosing digits, so that a shown equation is good to 1%.
_LINK_ERROR = 0.2
_SWAPPED = {"x": "y", "y": "x", "both": "both", None: None}


@dataclass(frozen=True)
class Setting:
    """Where a fit is made, which its refits share."""

    origin: Origin = "data"
    # On a course site, row numbers could identify people.
    private: bool = False
    # Whether SDs divide by n − 1.
    sample_sd: bool = False


ALONE = Setting()


def _of_fit(name: str) -> Any:
    """A number from the table of the fit as a whole. None where its family has no such thing."""

    def read(model: DataModel) -> Quantity | None:
        value = None if model.lacks(name) else getattr(model.overall, name)
        return quantity_if_defined(value, name, model)

    return property(read)


class DataModel(Estimated):
    NOUN = "a fit"
    EXPOSED = Estimated.EXPOSED | {
        "n", "dropped", "residual_se", "sum_of_squares", "coefficients", "coefficient", "tests",
        "checks", "residuals", "fitted", "row", "furthest_above", "furthest_below", "without",
        "slice", "group", "share_within", "model", "family", "df_residual", "adjusted_r_squared",
        "f", "log_likelihood", "aic", "bic", "anova", "term_tests", "confidence_interval",
        "prediction_interval", "permutation", "bootstrap", *_OF_A_FAMILY,
    }  # fmt: skip

    predictors: tuple[Column, ...]
    y: Column

    def __init__(
        self, sample: Sample, formula: Formula, options: FitOptions, setting: Setting = ALONE
    ) -> None:
        """The sample has the formula's columns, in its order."""
        self.sample = sample = solving.with_levels_in_use(sample)
        self.formula, self.options, self.setting = formula, options, setting
        self.origin, self.private = setting.origin, setting.private
        self.n, self.dropped = sample.n, sample.dropped

        with in_option("model" if options.model else "log"):
            self.design = design = Design(formula, sample.x_variables, sample.x)
            pairs = zip(design.predictors, sample.x, strict=True)
            x = [solving.on_fitted_scale(sample, variable, values) for variable, values in pairs]
            solving.check_defined(sample, sample.y_variable.label, sample.y)
            y_variable = response_variable(formula, sample)
            y = solving.on_fitted_scale(sample, y_variable, sample.y)
        self.discrete = discrete = discrete_of(sample, formula, options)
        if discrete and y_variable.scale:
            with in_option("model" if options.model else "log"):
                raise SitegenError(f"a {discrete.title} fit takes y as it is, and logs it itself.")
        # Only `analysis` reads the solution. All else reads the result's three tables.
        self.solution = solving.solve(sample, design, x, discrete or y, bool(options.penalty))
        self.errors = errors_for(self.solution, sample, options)
        if discrete:
            from sitegen.analysis.discrete_result import discrete_result

            y_variable, y = discrete.observed, discrete.events.rates
            self.result = discrete_result(self.errors, self.reweighted, design, discrete.name)
        else:
            self.result = Result.of(self.errors, design, sample.counted)
        self.overall, self.rows = self.result.overall, self.result.rows
        self.predictors = tuple(self._column(v, x[k], "x") for k, v in enumerate(design.predictors))
        self.y = self._column(y_variable, y, "y")

    @property
    def reweighted(self) -> Reweighted:
        """The solution, where the outcome is discrete."""
        return cast("Reweighted", self.solution)

    def lacks(self, name: str) -> str:
        """Why one of the `EXPOSED` names has no meaning for this fit's family, if it has none."""
        if name in (_OF_A_LINE if self.discrete else _OF_A_FAMILY) or (
            name == "theta" and self.family != "negative-binomial"
        ):
            title = self.discrete.title if self.discrete else "linear"
            instead = " Use likelihood_ratio." * (name == "f")
            return f'"{name}" has no meaning for a {title} fit.{instead}'
        return ""

    def refit(self, model: str | None = None, **changes: object) -> Self:
        """The same rows with another formula, or another `log`, `degree` or `intercept`."""
        given = changes if model is None else {"model": model, **changes}
        checked = validate(Form, given).model_dump(exclude_unset=True)
        if "log_base" in checked and not checked.get("log", self.options.log):
            raise SitegenError(BASE_WITHOUT_LOG)
        return type(self)(*self.reformed(self.sample, checked), self.setting)

    def reformed(
        self, sample: Sample, changes: Mapping[str, object], may_drop: bool = False
    ) -> tuple[Sample, Formula, FitOptions]:
        """All that it takes to fit some of these rows in another form."""
        options = self.options.changed(changes)
        if changes.keys() <= {*OF_METHOD}:
            formula = self.formula
        elif options.model is None:
            names = [variable.name for variable in sample.x_variables]
            categories = [variable.name for variable in sample.x_variables if variable.levels]
            formula = shorthand(sample.y_variable.name, names, categories, options)
        else:
            formula = formula_for(sample.dataset, options)
        if changes.keys() & {"model", *OF_METHOD} - {"errors", "penalty"}:
            with in_option(min(changes)):
                sample = reselect(sample, formula, options, changes, may_drop)
        return sample, formula, options

    def on(self, sample: Sample, formula: Formula | None = None) -> Self:
        """The same model on other rows, or another on a sample that has its columns."""
        options = self.options.changed({"model": str(formula)}) if formula else self.options
        return type(self)(sample, formula or self.formula, options, self.setting)

    def line_through(self, x: tuple[Variable, Floats], y: tuple[Variable, Floats]) -> Self:
        """A straight line for the same rows, between two columns that stand in for x and y."""
        sample = replace(self.sample, x_variables=(x[0],), x=(x[1],), y_variable=y[0], y=y[1])
        return self.on(
            sample,
            shorthand(
                y[0].name, [x[0].name], (), validate(Form, {"intercept": self.has_intercept})
            ),
        )

    @property
    def x(self) -> Column:
        return cast("Column", super().x)

    @cached_property
    def moments(self) -> Moments:
        self.require("linear", "a correlation")
        self.require("one x", "a correlation", "Use r_squared.")
        x, y = self.x, self.y
        return Moments(*x.moments, *y.moments, arrays.correlation(x.values, y.values, y.weights))

    @cached_property
    def estimates(self) -> Sequence[Precise]:
        reaches = [
            reach_of(product, self.solution.ends) for product in self.solution.basis.products
        ]
        coefficients = self.result.coefficients.estimate.tolist()
        error = _LINK_ERROR if self.discrete else self.overall.rms_error
        error = error or (self.y.sd or abs(self.y.mean)) / 100
        figures = figures_needed(coefficients, reaches, error)
        return list(map(Precise, coefficients, figures, strict=True))

    @cached_property
    def coefficients(self) -> list[Coefficient]:
        labels = (term.text if term else "intercept" for term in self.design.written())
        names = zip(self.design.names, labels, strict=True)
        return [Coefficient(self, place, *name) for place, name in enumerate(names)]

    def coefficient(self, term: str) -> Coefficient:
        names = self.design.names
        loose = [name for name in names if _loosely(name) == _loosely(str(term))]
        if term not in names and len(loose) != 1:
            raise SitegenError(f'this fit has no term "{term}".{closest(str(term), names)}')
        return self.coefficients[names.index(term if term in names else loose[0])]

    @property
    def model(self) -> str:
        return str(self.formula)

    @property
    def family(self) -> str:
        return self.overall.family

    @property
    def df_residual(self) -> int:
        return self.overall.df_residual

    @property
    def r_squared(self) -> Quantity | None:
        return self._share(self.overall.r_squared)

    @property
    def adjusted_r_squared(self) -> Quantity | None:
        return self._share(self.overall.adjusted_r_squared, "adjusted_r_squared")

    rms_error: Quantity = _of_fit("rms_error")
    residual_se: Quantity = _of_fit("residual_se")
    sum_of_squares: Quantity = _of_fit("sum_of_squares")
    log_likelihood: Quantity | None = _of_fit("log_likelihood")
    aic: Quantity | None = _of_fit("aic")
    bic: Quantity | None = _of_fit("bic")

    deviance: Quantity | None = _of_fit("deviance")
    null_deviance: Quantity | None = _of_fit("null_deviance")
    dispersion: Quantity | None = _of_fit("dispersion")
    theta: Quantity | None = _of_fit("theta")

    @property
    def f(self) -> FTest:
        return FTest(self, self.overall.f)

    likelihood_ratio = f

    @property
    def anova(self) -> list[FTest]:
        return [FTest(self, test) for test in self.overall.anova]

    @property
    def term_tests(self) -> list[FTest]:
        return [FTest(self, test) for test in self.overall.term_tests]

    def confidence_interval(self, *values: Any, level: float = 0.95, **by_name: Any) -> Interval:
        """For the average y at one point, which is given as for `predict`."""
        return interval_at(self, self.at(*values, **by_name), level, is_new=False)

    def prediction_interval(self, *values: Any, level: float = 0.95, **by_name: Any) -> Interval:
        """For one new y there."""
        return interval_at(self, self.at(*values, **by_name), level, is_new=True)

    @cached_property
    def permutation(self) -> Permutation:
        """The slope's test by shuffling y. Call it for other `draws` or another `seed`."""
        return Permutation(self)

    @cached_property
    def bootstrap(self) -> Bootstrap:
        """The slope's interval by resampling rows. Call it to set `draws`, `seed` or `level`."""
        return Bootstrap(self)

    @cached_property
    def residuals(self) -> Column:
        variable = Variable("residual", "residual", self.y.unit)
        column = self._column(variable, self.rows.residual, "residuals")
        return replace(column, moments=(self.overall.mean_residual, column.moments[1]))

    @cached_property
    def fitted(self) -> Column:
        variable = replace(Variable(**self.y.described()), label=f"fitted {self.y.label}")
        return self._column(variable, self.rows.fitted, "fitted")

    @cached_property
    def checks(self) -> Checks:
        from sitegen.analysis.checks.verdicts import Checks

        return Checks(self)

    @cached_property
    def tests(self) -> dict[str, classic_tests.Outcome]:
        tests = () if self.discrete else (classic_tests.breusch_pagan, classic_tests.reset)
        found = {test.__name__: test(self.solution) for test in tests}
        return {
            name: replace(o, p=quantity_if_defined(o.p, "p", self)) for name, o in found.items()
        }

    def line_at(self, x: Sequence[Floats]) -> Floats:
        return self.rows.fitted_at(x)

    def rounded_line_at(self, x: Sequence[Floats]) -> Floats:
        return self.rows.from_link(super().rounded_line_at(x))

    def height_at(self, x: Sequence[Floats]) -> Floats:
        if self.overall.is_separated and np.isnan(self.line_at(x)).any():
            raise SitegenError(
                "the outcome is separated there, so the fit has no estimate to give. "
                "Firth’s penalty gives one."
            )
        return super().height_at(x)

    def strongest(self, most: int) -> list[int]:
        """The places of the predictors whose coefficients are surest, in the model's order."""
        if len(self.predictors) <= most:
            return list(range(len(self.predictors)))
        t, strength = (
            np.nan_to_num(np.abs(self.result.coefficients.t)),
            np.zeros(len(self.predictors)),
        )
        for term in self.design.terms:
            np.maximum.at(strength, list(term.uses), t[term.columns].max())
        return sorted(np.argsort(-strength, kind="stable")[:most].tolist())

    def share_within(self, rms_errors: float) -> Quantity:
        """The share of points within so many rms errors of the line."""
        reach = _number(rms_errors) * self.overall.rms_error * (1 + 1e-12)
        return self.residuals.share_between(-reach, reach)

    def row(self, label: RowName | None = None, *, number: int | None = None) -> Row:
        return Row(self, *self.positions([] if label is None else [label], number, most=1))

    @property
    def furthest_above(self) -> Row:
        return Row(self, int(np.argmax(self.rows.residual)))

    @property
    def furthest_below(self) -> Row:
        return Row(self, int(np.argmin(self.rows.residual)))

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
        self.require("groups", '"group"')
        variable = cast("Variable", self.sample.group_variable)
        return self.on(self.sample.take(self.sample.groups == variable.parse(name)[0]))

    def slice(self, low: float, high: float) -> Slice:
        """`low` and `high` are in the original units of x."""
        return Slice(self, float(self.at(low)[0][0]), float(self.at(high)[0][0]))

    @cached_property
    def reverse(self) -> DataModel:
        """x on y."""
        self.require("straight", '"reverse"')
        old, formula = self.sample, self.formula
        if self.y.scale == "square-root":
            raise SitegenError("a fit to a square root has no reverse line.")
        swapped = replace(
            old,
            x=(old.y,),
            y=old.x[0],
            x_variables=(old.y_variable,),
            y_variable=old.x_variables[0],
        )
        term = (Factor(logged(Name(old.y_variable.name), self.y.log_base)),)
        formula = formula.changed(response=formula.terms[0][0].inner, terms=(term,))
        options = self.options.model_copy(update={"log": _SWAPPED[self.options.log]})
        return self._reversing(type(self)(swapped, formula, options, self.setting))

    def row_label(self, position: int) -> str | None:
        """The row's own label, or its number where that may be published."""
        if self.sample.labels is not None and self.sample.labels[position]:
            return str(self.sample.labels[position])
        return None if self.private else f"row {self.sample.rows[position]}"

    def row_name(self, position: int) -> str:
        """What a sentence calls a row. With no label, it is known by its values."""
        sample, label = self.sample, self.row_label(position)
        if label and label.isdigit() and sample.dataset.index is not None and sample.label_variable:
            return f"{sample.label_variable.label} {label}"
        if label:
            return label
        pairs = zip((*sample.x_variables, sample.y_variable), (*sample.x, sample.y), strict=True)
        return f"the point ({separated(v.reading(c[position], with_unit=False) for v, c in pairs)})"

    def to_dict(self) -> dict[str, Any]:
        return fit_as_json(self)

    def __repr__(self) -> str:
        return f"<fit to {grouped(self.n)} {self.sample.unit}s: {self.named_equation}>"

    def _column(self, variable: Variable, values: Floats, axis: str) -> Column:
        return Column.holding(
            variable, values, self.sample.weights, self, axis, self.setting.sample_sd
        )


def _loosely(term: str) -> str:
    """R's and statsmodels' spellings too: `I(x ** 2)` and `factor(g)[T.b]`."""
    term = re.sub(r"(?:factor|C)\(([^,()]*)[^()]*\)\[(?:T\.)?", r"\1[", term)
    return re.sub(r"I\(|[\s`()]", "", term).replace("**", "^").casefold()


def _number(given: object) -> float:
    if not isinstance(given, Real) or not np.isfinite(float(given)):
        raise SitegenError(f"a number is needed here, not {given!r}.")
    return float(given)
