"""Which uses of a fit are safe, and the one-sentence answer that opens a report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from sitegen.analysis.checks.row_names import row_names
from sitegen.analysis.diagnosis.inflation import SEVERE
from sitegen.analysis.weights import may_be_counts
from sitegen.stats import comparison, distributions
from sitegen.wording import words
from sitegen.wording.numbers import percent, show

if TYPE_CHECKING:
    from sitegen.analysis.diagnosis.result import Diagnosis

Safety = Literal["safe", "with_care", "unsafe"]
# Each use lists its worries, gravest first, and ends with its all-clear. The first one decides.
Worries = Iterator[tuple[Safety, str]]

# A bent pattern still has a direction if the fit explains this much.
_CLEAR_DIRECTION = 0.5
_LITTLE_EXPLAINED = 0.05
# A slope that moves by this share of itself rests on the rows that move it.
_LARGE_MOVE = 1 / 3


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


def headline(diagnosis: Diagnosis) -> str:
    model, checks = diagnosis.model, diagnosis.checks
    fit = "A straight line" if model.is_straight else f"This {model.noun}"
    data = f"these data on the {model.scale} scale" if model.scale else "these data"
    if model.overall.is_exact:
        return f"{fit} fits {data} exactly."
    if diagnosis.groups and diagnosis.groups.reversal:
        return "One line misleads here: within the groups, the trend runs the other way."
    if checks.curvature.found:
        return f"{fit} does not suit {data}: it misses their shape."
    if _rests_on_few(diagnosis):
        return f"{fit} cannot be trusted here: it rests on {_rows(diagnosis, 'influence')}."
    if _is_yes_or_no(diagnosis):
        return f"{fit} is only a rough guide here: {model.y.label} takes just two values."
    pulls = "pulls" if checks.influence.count == 1 else "pull"
    lies = "lies" if checks.outliers.count == 1 else "lie"
    reservations = {
        "the scatter is uneven": checks.unequal_spread.found,
        f"{_rows(diagnosis, 'influence')} {pulls} on it": checks.influence.found,
        f"{_rows(diagnosis, 'outliers')} {lies} far from it": checks.outliers.found
        and not checks.influence.found,
        "neighbouring rows are not independent": _in_runs(diagnosis),
        "the groups differ": diagnosis.groups and diagnosis.groups.differ,
    }
    if found := [reservation for reservation, holds in reservations.items() if holds]:
        suits = "may suit" if "curvature" in unsettled(diagnosis) else "broadly suits"
        return f"{fit} {suits} {data}, but {', and '.join(found)}."
    if "curvature" in unsettled(diagnosis):
        return f"These data cannot show whether {fit.lower()} suits them."
    if _no_trend(diagnosis):
        return f"Nothing speaks against {fit.lower()}, but {data} show no clear trend."
    if unsettled(diagnosis):
        return f"{fit} seems to suit {data}, though not every check is settled."
    return f"{fit} suits {data}."


def _trend(diagnosis: Diagnosis) -> Worries:
    model, checks, fit = diagnosis.model, diagnosis.checks, diagnosis.model.noun
    if model.overall.is_exact:
        yield "safe", f"The {fit} describes these rows completely."
    if diagnosis.groups and diagnosis.groups.reversal:
        yield "unsafe", "The slope mixes the groups, and has the opposite sign within them."
    if _rests_on_few(diagnosis):
        yield "unsafe", f"The slope rests on {_rows(diagnosis, 'influence')}."
    if checks.curvature.found:
        if model.has_intercept and (model.r_squared or 0) > _CLEAR_DIRECTION:
            yield "with_care", "It gives the overall direction, but no one slope holds throughout."
        yield "unsafe", f"The {fit} misses the shape of the pattern."
    if checks.influence.found:
        yield "with_care", f"Report it both with and without {_rows(diagnosis, 'influence')}."
    if _no_trend(diagnosis):
        yield "with_care", "A trend this weak could be chance alone."
    if tangled := [each.label for each in diagnosis.inflation if each.per_term > SEVERE]:
        yield "with_care", f"The separate slopes of {words.listing(tangled, 3)} are poorly known."
    if _in_runs(diagnosis):
        yield "with_care", "Long runs above and below the line can look like a trend."
    if diagnosis.groups and diagnosis.groups.differ:
        yield "with_care", "It describes the groups mixed together, and not each one."
    if unsettled(diagnosis) & {"curvature", "influence"}:
        yield "with_care", "The rows cannot rule out a bend, or a point that steers the fit."
    yield "safe", f"The {fit} is a fair summary. It shows association, not cause."


def _prediction(diagnosis: Diagnosis) -> Worries:
    model, checks, fit = diagnosis.model, diagnosis.checks, diagnosis.model.noun
    if model.overall.is_exact:
        yield "with_care", "An exact fit usually means that one column was worked out from another."
    if checks.curvature.found:
        yield "unsafe", "Predictions run too high in some places and too low in others."
    if _rests_on_few(diagnosis):
        yield (
            "unsafe",
            f"Predictions would be quite different without {_rows(diagnosis, 'influence')}.",
        )
    if _is_yes_or_no(diagnosis):
        yield "with_care", "Read them as shares. Logistic regression would keep them in range."
    if diagnosis.groups and diagnosis.groups.matter:
        yield "with_care", "Predictions would be better if they allowed for the group."
    if checks.influence.found:
        yield "with_care", f"Predictions are pulled towards {_rows(diagnosis, 'influence')}."
    if checks.unequal_spread.found:
        yield "with_care", "Right on average, but much less precise in some places than others."
    if checks.outliers.found:
        yield (
            "with_care",
            f"Fair for most rows, but far out for {_rows(diagnosis, 'outliers')}.",
        )
    if _in_runs(diagnosis):
        yield (
            "with_care",
            f"Recent residuals say more about the next row than the {fit} does alone.",
        )
    if _no_trend(diagnosis) or (model.r_squared or 0) < _LITTLE_EXPLAINED:
        yield "with_care", f"The {fit} does little better than guessing the average."
    if unsettled(diagnosis) & {"curvature", "influence"}:
        yield "with_care", "The rows cannot rule out a fault that would bias predictions."
    yield "safe", "For new rows like these, within the range of the data."


def _intervals(diagnosis: Diagnosis) -> Worries:
    model, checks = diagnosis.model, diagnosis.checks
    if model.overall.is_exact:
        yield "unsafe", "With no scatter, there is nothing to base them on."
    if checks.curvature.found:
        yield "unsafe", "They assume that the shape is right."
    if _in_runs(diagnosis):
        yield "unsafe", "They assume independent rows, and these are not."
    if checks.unequal_spread.found or _is_yes_or_no(diagnosis):
        yield "unsafe", "They assume equal scatter. For a coefficient, use its robust SE instead."
    if _rests_on_few(diagnosis):
        yield "unsafe", f"They, too, rest on {_rows(diagnosis, 'influence')}."
    if diagnosis.error_without_flagged is not None:
        yield "unsafe", "The flagged rows make them more than twice as wide."
    if diagnosis.groups and diagnosis.groups.matter:
        yield "with_care", "They assume independent rows, but rows in one group are alike."
    if checks.outliers.found:
        yield "with_care", f"They are made wider by {_rows(diagnosis, 'outliers')}."
    if checks.influence.found:
        yield "with_care", f"They lean on {_rows(diagnosis, 'influence')}."
    if misses := _lopsided(diagnosis):
        yield "with_care", misses
    if unsettled(diagnosis):
        yield "with_care", "They rest on assumptions that these rows cannot confirm."
    if may_be_counts(model.sample, model.options):
        yield "with_care", "They hold if the weights measure precision, not if they count repeats."
    yield "safe", "Provided that the rows are independent of one another."


def _rows(diagnosis: Diagnosis, name: str) -> str:
    check = diagnosis.checks.by_name[name]
    names = row_names(diagnosis.model, check.positions)
    is_short = check.count <= 2 and len(names) < 50
    return names if is_short else words.count(check.count, "flagged row")


def unsettled(diagnosis: Diagnosis) -> set[str]:
    """The checks that could not tell. Categories alone have no shape to be in doubt about."""
    statuses = {name: check.status for name, check in diagnosis.checks.by_name.items()}
    if diagnosis.autocorrelation:
        statuses["autocorrelation"] = diagnosis.autocorrelation.status
    if all(x.levels for x in diagnosis.model.predictors):
        del statuses["curvature"]
    return {name for name, status in statuses.items() if status == "cannot_tell"}


def _in_runs(diagnosis: Diagnosis) -> bool:
    return diagnosis.autocorrelation is not None and diagnosis.autocorrelation.status == "found"


def _is_yes_or_no(diagnosis: Diagnosis) -> bool:
    return diagnosis.checks.unequal_spread.reason == "two_values"


def _no_trend(diagnosis: Diagnosis) -> bool:
    """Whether the overall F test leaves room for chance."""
    return comparison.chance_of_trend(diagnosis.model.solution) > 0.05


def _rests_on_few(diagnosis: Diagnosis) -> bool:
    if not (diagnosis.checks.influence.found and diagnosis.model.is_straight):
        return False
    slope, other = diagnosis.model.slope, diagnosis.without_influential.slope
    return other is None or abs(other - slope) > _LARGE_MOVE * max(abs(slope), abs(other))


def _lopsided(diagnosis: Diagnosis) -> str:
    """Prediction intervals put 2.5% of rows beyond each end, which skewed residuals upset."""
    core = diagnosis.model.solution
    reach = core.residual_se * distributions.t_multiplier(0.95, core.df_residual)
    above = int(np.count_nonzero(core.weighted_residuals > reach))
    below = int(np.count_nonzero(core.weighted_residuals < -reach))
    if abs(above - below) < max(3 * (above + below) ** 0.5, 0.025 * core.n, 1):
        return ""
    return (
        f"The residuals are lopsided: {show(100 * above / core.n, 2)}% of rows lie above their "
        f"95% prediction interval and {show(100 * below / core.n, 2)}% below, where "
        f"{percent(0.025)} should."
    )
