"""Which uses of a fit are safe."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from sitegen.analysis.checks.autocorrelation import autocorrelation
from sitegen.analysis.checks.check import Check
from sitegen.analysis.diagnosis.gravity import (
    CLEAR_DIRECTION,
    has_a_direction,
    has_no_trend,
    impossible,
    is_mild_bend,
    lopsided,
    named,
    rests_on_few,
    rows_of,
    widening,
    within_one_cluster,
)
from sitegen.analysis.diagnosis.inflation import SEVERE
from sitegen.analysis.diagnosis.unchecked import unsettled
from sitegen.analysis.weights import may_be_counts
from sitegen.wording import words
from sitegen.wording.numbers import percent

if TYPE_CHECKING:
    from sitegen.analysis.diagnosis.result import Diagnosis

Safety = Literal["safe", "with_care", "unsafe"]
# Each use lists its worries, gravest first, and ends with its all-clear. The first one decides.
Worries = Iterator[tuple[Safety, str]]

_LITTLE_EXPLAINED = 0.05
_ROWS_FOR_A_WIDTH, _ROWS_FOR_A_SCATTER = 10, 30
_FEW = 0.02
_MUCH_WIDER, _PLAINLY_WIDER = 1.25, 1.35
_ENOUGH_CLUSTERS, _ENOUGH_STRETCHES = 20, 20


@dataclass(frozen=True)
class Use:
    title: str
    status: Safety
    message: str


def uses(diagnosis: Diagnosis) -> dict[str, Use]:
    return {
        "trend": Use("Describing the trend", *next(_trend(diagnosis))),
        "prediction": Use("Predicting", *next(_prediction(diagnosis))),
        "intervals": Use("Intervals and tests", *next(_intervals(diagnosis))),
    }


def _trend(diagnosis: Diagnosis) -> Worries:
    model, checks, fit = diagnosis.model, diagnosis.checks, diagnosis.model.noun
    if model.overall.is_exact:
        yield "safe", f"The {fit} describes these rows completely."
    if checks.separation.is_fault:
        yield "unsafe", "The data show which way an effect runs, but put no limit on its size."
    if diagnosis.groups and diagnosis.groups.reversal:
        yield "unsafe", "The slope mixes the groups, and has the opposite sign within them."
    omitted = checks.omitted_column
    if omitted.found and omitted.kind == "category" and model.is_straight:
        yield "unsafe", f"The slope mixes groups by {named(omitted)}, and is reversed within them."
    if rests_on_few(diagnosis):
        which = "The slope" if model.is_straight else "An effect"
        yield "unsafe", f"{which} rests on {rows_of(diagnosis, 'influence')}."
    if checks.curvature.found and not checks.outcome.found:
        if has_a_direction(diagnosis):
            yield "with_care", "It gives the overall direction, but no one slope holds throughout."
        yield "unsafe", f"The {fit} misses the shape of the pattern."
    if omitted.status != "not_found":
        has = "has" if omitted.found else "may have"
        yield "with_care", f"An effect {has} the other sign once {named(omitted)} is allowed for."
    if checks.interaction.found:
        yield (
            "with_care",
            f"It averages over an effect that changes with {named(checks.interaction)}.",
        )
    if checks.outcome.found:
        yield "with_care", "It gives the direction and the average size, but not the shape."
    if checks.influence.found:
        yield "with_care", f"Report it both with and without {rows_of(diagnosis, 'influence')}."
    if checks.dependence.is_fault and checks.dependence.kind == "cluster":
        yield "with_care", "How sure it is cannot be told until the groups are allowed for."
    if checks.separation.found:
        yield "with_care", "Trust the direction of a separated effect. Its size is the penalty’s."
    if checks.few_events.is_fault:
        yield "with_care", "With so few events, the effects are likely to be overstated."
    if checks.overdispersion.is_fault or checks.excess_zeros.is_fault:
        yield "with_care", "How sure it is cannot be told until the wide scatter is allowed for."
    if has_no_trend(diagnosis):
        yield "with_care", "A trend this weak could be chance alone."
    if tangled := [each.label for each in diagnosis.inflation if each.per_term > SEVERE]:
        yield "with_care", f"The separate slopes of {words.listing(tangled, 3)} are poorly known."
    if checks.dependence.is_fault:
        yield "with_care", "Long runs above and below the line can look like a trend."
    if diagnosis.groups and diagnosis.groups.differ:
        yield "with_care", "It describes the groups mixed together, and not each one."
    if unsettled(model) & {"curvature", "influence"}:
        yield "with_care", "The rows cannot rule out a bend, or a point that steers the fit."
    yield "safe", f"The {fit} is a fair summary. It shows association, not cause."


def _prediction(diagnosis: Diagnosis) -> Worries:
    model, checks, fit = diagnosis.model, diagnosis.checks, diagnosis.model.noun
    if model.overall.is_exact:
        yield "with_care", "An exact fit usually means that one column was worked out from another."
    if checks.separation.is_fault:
        yield "unsafe", "It calls some outcomes certain only because no row has shown otherwise."
    if checks.few_events.is_fault:
        yield "unsafe", "With so few events, it will do much worse on new rows than on these."
    if checks.outcome.found and (share := impossible(diagnosis)) > _FEW:
        yield (
            "unsafe",
            f"For {percent(share, 0)} of the rows, it predicts the impossible.",
        )
    if checks.curvature.found:
        is_mild = is_mild_bend(diagnosis) and has_a_direction(diagnosis)
        run = "run a little" if is_mild else "run"
        reason = f"Predictions {run} too high in some places and too low in others."
        yield "with_care" if is_mild else "unsafe", reason
    if rests_on_few(diagnosis):
        rows = rows_of(diagnosis, "influence")
        yield "unsafe", f"Predictions would be quite different without {rows}."
    if checks.outcome.found:
        yield "with_care", "Read them as averages. The interval for one new row does not hold."
    for check in (checks.omitted_column, checks.interaction):
        if check.found:
            yield "with_care", f"Predictions would be better if they allowed for {_mending(check)}."
    if diagnosis.groups and diagnosis.groups.matter:
        yield "with_care", "Predictions would be better if they allowed for the group."
    if checks.influence.found:
        yield "with_care", f"Predictions are pulled towards {rows_of(diagnosis, 'influence')}."
    if checks.separation.found:
        yield "with_care", "Where the outcome is separated, they come from the penalty."
    if checks.few_events.status != "not_found":
        yield "with_care", "They rest on few events, and may be too extreme."
    if checks.excess_zeros.found:
        yield "with_care", "Right on average, but a zero is likelier than the fit says."
    if checks.overdispersion.found:
        yield "with_care", "Right on average, but single counts vary more than the fit says."
    if checks.unequal_spread.found:
        yield "with_care", "Right on average, but much less precise in some places than others."
    if checks.outliers.found:
        yield "with_care", f"Fair for most rows, but far out for {rows_of(diagnosis, 'outliers')}."
    if checks.dependence.found and checks.dependence.kind == "order":
        yield "with_care", f"Recent residuals say more about the next row than the {fit} alone."
    if checks.dependence.found:
        yield "with_care", f"Rows that share {named(checks.dependence)} will tend to miss alike."
    if has_no_trend(diagnosis) and model.overall.explained > CLEAR_DIRECTION / 2:
        yield "with_care", f"With so few rows, the {fit} may do no better than the average."
    # Chance itself leaves most of the deviance of a yes or no.
    little = _LITTLE_EXPLAINED / (2 if model.discrete else 1)
    if has_no_trend(diagnosis) or model.overall.explained < little:
        yield "with_care", f"The {fit} does little better than guessing the average."
    if unsettled(model) & {"curvature", "influence"}:
        yield "with_care", "The rows cannot rule out a fault that would bias predictions."
    yield "safe", "For new rows like these, within the range of the data."


def _intervals(diagnosis: Diagnosis) -> Worries:
    model, checks, errors = diagnosis.model, diagnosis.checks, diagnosis.model.errors
    if model.overall.is_exact:
        yield "unsafe", "With no scatter, there is nothing to base them on."
    if checks.separation.is_fault:
        yield "unsafe", "A separated effect has none, and the rest ignore the rows that it settles."
    if checks.dependence.is_fault and checks.dependence.reason == "few_values":
        yield "unsafe", f"They take no account of the differences by {named(checks.dependence)}."
    if checks.dependence.is_fault:
        yield "unsafe", "They assume independent rows, and these are not."
    if checks.curvature.found:
        yield "unsafe", "They assume that the shape is right."
    if checks.unequal_spread.is_fault or (checks.outcome.found and not errors.allow_for_spread):
        yield "unsafe", "They assume equal scatter. Use robust errors instead."
    if checks.overdispersion.is_fault or checks.excess_zeros.is_fault:
        yield "unsafe", "They assume less scatter than the counts have, and so are too narrow."
    if checks.few_events.is_fault:
        yield "unsafe", "They need more events than this for each term."
    if rests_on_few(diagnosis):
        yield "unsafe", f"They, too, rest on {rows_of(diagnosis, 'influence')}."
    if model.n >= _ROWS_FOR_A_WIDTH and diagnosis.error_without_flagged is not None:
        yield "unsafe", "The flagged rows make them more than twice as wide."
    yield from _of_family(diagnosis) if model.discrete else ()
    yield from _of_errors(diagnosis)
    if checks.outcome.found:
        yield "with_care", "They hold for the average effects, but not for one new row."
    for check in (checks.omitted_column, checks.interaction):
        if check.found:
            yield "with_care", f"They are about a fit that leaves out {_mending(check)}."
    if diagnosis.groups and diagnosis.groups.matter and errors.kind != "clustered":
        yield "with_care", "They assume independent rows, but rows in one group are alike."
    if checks.outliers.found:
        yield "with_care", f"They are made wider by {rows_of(diagnosis, 'outliers')}."
    if checks.influence.found:
        yield "with_care", f"They lean on {rows_of(diagnosis, 'influence')}."
    if not model.discrete and (misses := lopsided(diagnosis)):
        yield "with_care", misses
    if unsettled(model):
        yield "with_care", "They rest on assumptions that these rows cannot confirm."
    if may_be_counts(model.sample, model.options):
        yield "with_care", "They hold if the weights measure precision, not if they count repeats."
    is_comparable = not model.discrete or model.df_residual >= _ROWS_FOR_A_SCATTER
    if errors.kind == "plain" and is_comparable and widening(diagnosis) > _PLAINLY_WIDER:
        yield "with_care", "Robust errors are clearly wider, so use those."
    if checks.overdispersion.found or checks.excess_zeros.found:
        yield "safe", "For effects and averages, but not for one new count."
    if checks.unequal_spread.found:
        yield "safe", "For effects and averages. One new row’s interval assumes even scatter."
    units = "clusters" if errors.kind == "clustered" else "rows"
    yield "safe", f"Provided that the {units} are linked in no way that the table does not show."


def _of_family(diagnosis: Diagnosis) -> Worries:
    model, checks = diagnosis.model, diagnosis.checks
    weights, is_plain = model.sample.weights, model.errors.kind == "plain"
    if model.sample.has_precisions and weights is not None and is_plain:
        status: Safety = "unsafe" if (weights % 1).any() else "with_care"
        yield status, "They hold only if each weight counts like cases. If not, use robust errors."
    if checks.separation.found:
        yield "with_care", "A separated effect could be far larger than its interval allows."
    if checks.few_events.status != "not_found":
        yield "with_care", "With so few events, they are only rough."
    is_measured = model.family == "negative-binomial" or not is_plain
    if is_measured and model.df_residual < _ROWS_FOR_A_SCATTER:
        yield "with_care", "They take the scatter as known, which so few rows cannot show."


def _of_errors(diagnosis: Diagnosis) -> Worries:
    """Where the standard errors that were asked for are themselves in doubt."""
    model, errors = diagnosis.model, diagnosis.model.errors
    if errors.kind == "clustered":
        if lone := words.listing(within_one_cluster(model), 3):
            yield "with_care", f"Those for {lone} are too narrow: a category lies in one cluster."
        if errors.asked.df + 1 < _ENOUGH_CLUSTERS:
            yield "with_care", "With so few clusters, they may be too narrow."
        if widening(diagnosis) > _MUCH_WIDER:
            yield "with_care", "A few clusters carry the fit. The jackknife’s wider SEs are safer."
    if errors.kind == "newey-west" and diagnosis.checks.dependence.found:
        yield "with_care", "On runs like these they are too narrow. Use autoregressive errors."
    if found := errors.autoregression:
        # How many stretches of the series are as good as independent of each other.
        if model.n * (1 - abs(found.carry)) < _ENOUGH_STRETCHES:
            yield "with_care", "The runs are long for so short a series, so they may be too narrow."
        assert model.sample.order is not None
        ranked = model.rows.weighted_residual[np.argsort(model.sample.order)]
        new = ranked[1:] - found.carry * ranked[:-1]
        if autocorrelation(new, np.arange(len(new), dtype=float), "", 0).status == "found":
            yield "with_care", "Neighbours are linked in more ways than these errors allow for."


def _mending(check: Check) -> str:
    return "the interaction" if check.terms else named(check)
