"""The changes to a model that are worth trying. Each touches only what is at fault."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from sitegen.analysis.checks.dependence import FEWEST_CLUSTERS
from sitegen.analysis.checks.interaction import likeliest_pair
from sitegen.analysis.checks.others import names_a_time
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import TITLES
from sitegen.analysis.options import Form
from sitegen.analysis.specification import holds_categories, shorthand
from sitegen.analysis.variables import Variable
from sitegen.formulas import editing
from sitegen.formulas.model import Factor, Formula
from sitegen.formulas.tree import Call, Name
from sitegen.problems import SitegenError
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.wording import words

# With fewer, the usual clustered errors run narrow.
_MANY_CLUSTERS = 30
_OF_ERRORS = {"errors", "cluster", "order"}
_MOST_DEGREE = 3
_MOST_BENT = 3
_SPLINE = 4
# Over a narrower range than this a log is as good as straight. Over a wider one it is usual.
_LEAST_RATIO, _WIDE = 1.25, 20
_YEARS = (1500, 2200)


@dataclass(frozen=True)
class Change:
    name: str  # finishes the sentence "Refit with …"
    formula: Formula
    # Options that choose the family or the standard errors.
    method: Mapping[str, object] = field(default_factory=dict)
    # The columns that it logs, and whether any of those spans powers of ten.
    logs: tuple[str, ...] = ()
    is_wide: bool = False
    # How much harder it makes the model to explain.
    steps: int = 1

    def apply(self, model: DataModel) -> DataModel:
        changes = dict(self.method)
        if self.formula is not model.formula:
            changes["model"] = str(self.formula)
        refit = type(model)(*model.reformed(model.sample, changes, may_drop=True), model.setting)
        if changes.keys() <= _OF_ERRORS and refit.n == model.n:
            refit.checks.verdicts = model.checks.verdicts
        return refit

    def options(self, model: DataModel) -> dict[str, object]:
        """What to add to the options that gave `model`."""
        formula = {} if self.formula == model.formula else _as_options(model, self.formula)
        return formula | dict(self.method)

    @property
    def mends_errors(self) -> bool:
        return not _OF_ERRORS.isdisjoint(self.method)

    def then(self, other: Change) -> Change:
        if "family" in self.method and "family" in other.method:
            return replace(other, formula=self.formula)
        joiner = ", and" if " and " in self.name else " and"
        return replace(
            self,
            name=f"{self.name}{joiner} {other.name}",
            formula=other.formula,
            method={**self.method, **other.method},
            steps=self.steps + other.steps,
        )


def of_shape(model: DataModel, untried: list[str]) -> Iterator[Change]:
    """Reasons for not trying one are added to `untried`."""
    checks, formula = model.checks, model.formula
    logs = list(_logs(model, untried))
    if checks.unequal_spread.is_fault and not checks.curvature.found:
        # A log of x alone moves points sideways, which cannot even out their scatter.
        logs = [log for log in logs if model.y.name in log.logs or log.is_wide]
    yield from logs
    if checks.curvature.found:
        if not model.has_intercept:
            yield Change("an intercept", formula.changed(intercept=True))
        yield from _curves(model, formula)
        for log in (log for log in logs if log.logs == (model.y.name,)):
            yield from map(log.then, itertools.islice(_curves(model, log.formula), 1))
    if checks.interaction.found:
        yield _crossing(model, checks.interaction.terms)
    elif checks.curvature.found and (pair := likeliest_pair(checks.others, _at_fault(model))):
        # Slopes that differ by group can look like one bent line.
        yield replace(_crossing(model, pair), steps=2)
    if (omitted := checks.omitted_column).found and omitted.column:
        yield adding(model, omitted.column, omitted.kind == "category")


def of_outcome(model: DataModel) -> Change | None:
    """The family that suits an outcome of the wrong kind for a line."""
    formula = model.formula
    if model.y.scale and isinstance(formula.response, Call):
        formula = formula.changed(response=formula.response.parts[0])
    family = {"binary": "logistic", "count": "poisson"}.get(model.checks.outcome.kind or "")
    return _of_family(family, formula) if family else None


def _of_family(family: str, formula: Formula) -> Change:
    return Change(f"{TITLES[family]} regression", formula, {"family": family})


def of_method(model: DataModel) -> Change | None:
    """A family, a penalty or standard errors that allow for a fault. For a few groups, a term."""
    checks, formula = model.checks, model.formula
    is_scarce = checks.separation.is_fault or checks.few_events.is_fault
    if is_scarce and model.family != "negative-binomial":
        return Change("Firth’s penalty", formula, {"penalty": "firth"})
    is_wide = checks.overdispersion.is_fault or checks.excess_zeros.is_fault
    if is_wide and model.family == "poisson" and not model.options.penalty:
        return _of_family("negative-binomial", formula)
    alike = checks.dependence
    if alike.is_fault and alike.column and alike.evidence:
        label, ranks = alike.evidence.label, alike.evidence.ranks
        if (
            alike.kind == "order"
            and len(np.unique(ranks)) == len(ranks)
            and not model.options.cluster
        ):
            if model.discrete:
                errors = {"order": alike.column, "errors": "newey-west"}
                return Change(f"Newey–West errors in order of {label}", formula, errors)
            errors = {"order": alike.column, "errors": "autoregressive"}
            return Change(f"autoregressive errors in order of {label}", formula, errors)
        count = len(np.unique(ranks))
        if count >= FEWEST_CLUSTERS and model.errors.kind in ("plain", "robust"):
            if count < _MANY_CLUSTERS:
                errors = {"cluster": alike.column, "errors": "robust"}
                return Change(f"jackknife errors clustered by {label}", formula, errors)
            return Change(f"errors clustered by {label}", formula, {"cluster": alike.column})
        if alike.kind == "cluster" and count < FEWEST_CLUSTERS:
            return adding(model, alike.column, is_category=True)
    is_uneven = is_wide or checks.unequal_spread.is_fault or checks.outcome.found
    if is_uneven and model.errors.kind == "plain":
        return Change("robust errors", formula, {"errors": "robust"})
    return None


def adding(model: DataModel, column: str, is_category: bool) -> Change:
    dataset = model.sample.dataset
    formula = editing.with_term(model.formula, Factor(Name(column)))
    if is_category and not holds_categories(dataset, column):
        formula = editing.with_category(formula, column)
    return Change(f"{dataset.label(column)} as a predictor", formula)


def _crossing(model: DataModel, names: tuple[str, ...]) -> Change:
    factors = (min(editing.factors_of(model.formula, name), key=repr) for name in names)
    labels = words.listing(_label(model, name) for name in names)
    return Change(f"the interaction of {labels}", editing.with_term(model.formula, *factors))


def _label(model: DataModel, name: str) -> str:
    return next(x.original.label for x in (*model.predictors, model.y) if x.name == name)


def _at_fault(model: DataModel) -> list[int]:
    """The amount that shows the bend, or if only the fitted values do, the strongest."""
    amounts = [k for k, x in enumerate(model.predictors) if not x.levels and x.whole_values != 2]
    against = model.checks.curvature.against if model.checks.curvature.found else None
    named = [k for k in amounts if model.predictors[k].name == against]
    return named or [k for k in model.strongest(_MOST_BENT) if k in amounts]


def _curves(model: DataModel, formula: Formula) -> Iterator[Change]:
    for place in _at_fault(model):
        x, inputs = model.predictors[place], model.design.inputs
        factors = editing.factors_of(formula, x.name)
        if len(factors) > 1 or not all(each.is_direct for each in inputs if place in each.uses):
            continue
        degree = model.design.degree(place) + 1
        # A curve through every value is only a category in disguise.
        is_saturated = x.whole_values == degree + 1
        if degree <= _MOST_DEGREE and not is_saturated:
            name = f"the {'square' if degree == 2 else 'cube'} of {x.label}"
            yield Change(name, editing.with_shape(formula, x.name, "poly", degree))
        if x.whole_values:
            category = editing.with_category(formula, x.name)
            yield Change(f"{x.label} as a category", category, steps=2 - is_saturated)
        elif model.checks.curvature.shape != "step":
            spline = editing.with_shape(formula, x.name, "ns", _SPLINE)
            yield Change(f"a spline in {x.label}", spline, steps=2)


def _logs(model: DataModel, untried: list[str]) -> Iterator[Change]:
    sample, formula = model.sample, model.formula
    columns = [
        (v, values)
        for v, values in zip(sample.x_variables, sample.x, strict=True)
        if {factor.inner for factor in editing.factors_of(formula, v.name)} == {Name(v.name)}
    ]
    if formula.response == Name(model.y.name) and not model.discrete:
        columns.append((sample.y_variable, sample.y))
    columns = [(v, values) for v, values in columns if _is_a_size(v, values)]
    if lacking := [v.label for v, values in columns if values.min() <= 0]:
        subject = words.listing(lacking, 3, "or")
        untried.append(f"A log of {subject} was not tried: not every value is above zero.")
    ratios = {v.name: values.max() / values.min() for v, values in columns if values.min() > 0}
    able = [name for name, ratio in ratios.items() if ratio > _LEAST_RATIO]
    # A span that only the outliers give may be a slip in recording them.
    odd = sample.whole_rows(model.checks.outliers.positions)
    wide = {v.name for v, values in columns if v.name in able and _is_wide(np.delete(values, odd))}
    y, bent = {model.y.name}, [{model.predictors[k].name} for k in _at_fault(model)]
    sets = [y, *bent, wide - y, *(y | x for x in bent[:1]), y | wide, set(able)]
    for names in dict.fromkeys(tuple(name for name in able if name in chosen) for chosen in sets):
        changed = formula
        for name in names:
            changed = editing.with_log(changed, name, model.options.log_base)
        labels = words.listing((_label(model, name) for name in names), 4)
        said = (
            f"logs of {'both ' * (len(names) == 2)}{labels}"
            if names[1:]
            else f"the log of {labels}"
        )
        if names:
            yield Change(said, changed, logs=names, is_wide=not wide.isdisjoint(names))


def _is_wide(values: Floats) -> bool:
    return bool(values.max() > _WIDE * values.min() and arrays.skewness(values) > 1)


def _is_a_size(variable: Variable, values: Floats) -> bool:
    """Not a category, a yes or no, or a place in time, whose zero is only a convention."""
    low, high = values.min(), values.max()
    if variable.levels or variable.dates or np.isin(values[:1000], (low, high)).all():
        return False
    is_year = _YEARS[0] < low and high < _YEARS[1]
    return not (is_year and (names_a_time(variable.name) or not (values % 1).any()))


def _as_options(model: DataModel, formula: Formula) -> dict[str, object]:
    """In shorthand, if the fit was asked for in that way and it can say this."""
    given, sample = model.options, model.sample
    names, before = list(formula.columns), list(model.formula.columns)
    found: dict[str, object] = {}
    if len(names) > len(before):
        # These two suit only a single predictor.
        found = {"x": names} | {
            name: None for name in ("x_label", "x_unit") if getattr(given, name)
        }
    categories = [name for name in names if holds_categories(sample.dataset, name)]
    forms = itertools.product((None, "x", "y", "both"), range(1, _MOST_DEGREE + 1))
    for log, degree in forms if given.model is None else ():
        form = {"log": log, "degree": degree, "intercept": formula.intercept}
        with suppress(SitegenError):
            if shorthand(model.y.name, names, categories, given.model_copy(update=form)) == formula:
                return found | {k: value for k, value in form.items() if value != getattr(given, k)}
    usual = {name: Form.model_fields[name].default for name in ("log", "degree", "intercept")}
    undone = {name: value for name, value in usual.items() if value != getattr(given, name)}
    found.pop("x", None)
    return {"model": str(formula)} | undone | found
