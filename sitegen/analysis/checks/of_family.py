"""The checks that only a yes-or-no outcome or a count has."""

from typing import TYPE_CHECKING, cast

import numpy as np

from sitegen.analysis.checks.check import Check
from sitegen.analysis.checks.discrete_sentences import rarer
from sitegen.analysis.design import Term
from sitegen.analysis.discrete_result import DiscreteRows
from sitegen.stats.arrays import Mask
from sitegen.stats.verdicts.discrete.judge import DiscreteVerdicts
from sitegen.stats.verdicts.findings import Status
from sitegen.wording import words
from sitegen.wording.numbers import fixed, grouped, show

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# Events for each coefficient but the intercept (Vittinghoff and McCulloch, 2007).
TOO_FEW, ENOUGH = 5, 10
_NARROW = 0.6
_FIRTH = " Firth’s penalty allows for this."


def separation(model: DataModel) -> Check:
    fit = model.reweighted.unpenalised or model.reweighted
    if fit.unbounded is None:
        return Check(
            "Separation", "not_found", "No part of the model settles the outcome outright."
        )
    is_lost = np.isnan(fit.known(fit.coefficients, fit.to_coefficients))
    terms = [term for term in model.design.terms if is_lost[term.columns].any()]
    certain = np.zeros(model.n, bool)
    certain[fit.certain] = True
    cause = _in_categories(model, terms, certain) or _by_terms(model, terms, certain)
    is_penalised = fit is not model.reweighted
    effect = "effect has" if is_lost.sum() == 1 else "effects have"
    ending = _FIRTH if is_penalised else f" So the {effect} no finite estimate, and none is shown."
    return Check(
        "Separation",
        "found",
        f"{cause}.{ending}",
        terms=tuple(term.name for term in terms),
        allowed_for=is_penalised,
    )


def _in_categories(model: DataModel, terms: list[Term], certain: Mask) -> str:
    """Levels of one predictor that hold all the rows with a certain outcome, and no others."""
    y, sample = model.sample.y_variable, model.sample
    for x in (model.predictors[place] for term in terms for place in term.uses):
        if not (x.levels or x.whole_values) or sample.sizes is not None:
            continue
        values = np.unique(x.values[certain])
        if (np.isin(x.values, values) == certain).all():
            clauses = []
            for outcome in np.unique(sample.y[certain]):
                own = certain & (sample.y == outcome)
                where = words.listing(map(x.reading, np.unique(x.values[own])), 4, "or")
                rows = words.count(int(own.sum()), sample.unit)
                clauses.append(
                    f"{x.label} is {where} ({rows}), {y.label} is always {y.reading(outcome)}"
                )
            if sum(len(np.unique(sample.y[x.values == value])) for value in values) == len(values):
                return "Where " + "; where ".join(clauses)
    return ""


def _by_terms(model: DataModel, terms: list[Term], certain: Mask) -> str:
    labels = words.listing((term.label for term in terms), 4)
    rows = f"{grouped(int(certain.sum()))} of the {grouped(model.n)} {model.sample.unit}s"
    rows = f"every {model.sample.unit}" if certain.all() else rows
    return f"The outcome of {rows} can be told without error from {labels}"


def few_events(model: DataModel) -> Check:
    assert model.discrete
    events, terms = model.reweighted.rarer_events, len(model.design.products)
    status: Status = "found" if events < TOO_FEW * terms else "cannot_tell"
    has = f"{rarer(model.discrete, events)} for {words.count(terms, 'coefficient')}"
    has += " besides the intercept" * model.has_intercept
    message = f"With only {has}, estimates run too large and intervals are rough."
    if events >= ENOUGH * terms:
        status, message = "not_found", f"There are {has}, which is enough."
    elif status != "found":
        message = f"With {has}, estimates may run a little too large."
    is_penalised = model.reweighted.penalised
    message += _FIRTH * (is_penalised and status != "not_found")
    return Check("Too few events", status, message, size=events / terms, allowed_for=is_penalised)


def overdispersion(model: DataModel) -> Check:
    finding, discrete = _verdicts(model).overdispersion, model.discrete
    assert discrete
    family = "binomial" if discrete.is_chance else "Poisson"
    dispersion = model.dispersion or 0.0
    times = f"{fixed(dispersion, 1) if dispersion >= 2 else fixed(dispersion, 2)} times"
    said = f"The counts vary {times} as much as the {family} allows"
    is_explained = finding.size and dispersion > 1.2 * max(finding.size, 1)
    cause = "the bend" if model.checks.verdicts.curvature.status == "found" else "the outliers"
    if model.family == "negative-binomial" and finding.status == "not_found":
        message = f"The negative binomial allows for the scatter, with θ = {show(model.theta)}."
        if model.theta is None:
            message = "The counts vary no more than the Poisson allows, so this is the Poisson fit."
    elif finding.status == "found":
        widening = fixed(dispersion**0.5, 1)
        message = f"{said}, so its standard errors should be about {widening} times as large."
    elif finding.reason == "borderline":
        doubt = f"{cause} may explain that" if is_explained else "that could be chance"
        message = f"{said}, but {doubt}."
    elif finding.status == "cannot_tell":
        message = "Too few rows are left over to judge the scatter by."
    elif is_explained:
        message = f"{said}, but only because of {cause}."
    elif finding.reason == "slight":
        message = f"{said}, which is too little to matter."
    elif dispersion < _NARROW and model.df_residual > 20:
        message = (
            f"The counts vary only {times} as much as the {family} allows, so intervals run wide."
        )
    else:
        message = f"{said}, which chance can explain."
    return Check("Overdispersion", finding.status, message, finding.reason, finding.size)


def excess_zeros(model: DataModel) -> Check:
    finding = _verdicts(model).excess_zeros
    expected = float(cast("DiscreteRows", model.rows).rows_expected_below(np.ones(1))[0])
    seen = int(np.count_nonzero(model.y.values == 0))
    said = (
        f"{words.count(seen, f'{model.sample.unit} counts', f'{model.sample.unit}s count')} zero, "
        f"where the fit expects {fixed(expected, 0 if expected >= 10 else 1)}"
    )
    if finding.status == "found":
        message = f"{said}. It is as if some rows could never have an event."
    elif finding.reason == "borderline":
        is_wide = _verdicts(model).overdispersion.status == "found"
        message = f"{said}, but that could be {'only the wide scatter' if is_wide else 'chance'}."
    elif finding.status == "cannot_tell":
        message = "Too few rows are left over to judge the zeros by."
    elif (
        seen > 1.1 * expected + 2 * expected**0.5
        and _verdicts(model).overdispersion.status == "found"
    ):
        message = f"{said}, but the wide scatter explains that."
    else:
        message = f"{said}."
    return Check("Excess zeros", finding.status, message, finding.reason, finding.size)


def _verdicts(model: DataModel) -> DiscreteVerdicts:
    return cast("DiscreteVerdicts", model.checks.verdicts)
