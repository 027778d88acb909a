"""The one-sentence answer that opens a report."""

from typing import TYPE_CHECKING

from sitegen.analysis.diagnosis import gravity
from sitegen.analysis.diagnosis.unchecked import unsettled
from sitegen.wording import words

if TYPE_CHECKING:
    from sitegen.analysis.diagnosis.result import Diagnosis

_OUTCOMES = {
    "binary": "takes just two values",
    "count": "is a count",
    "piled": "is piled up at one end",
}


def headline(diagnosis: Diagnosis) -> str:
    model, checks = diagnosis.model, diagnosis.checks
    fit = "A straight line" if model.is_straight else f"This {model.noun}"
    if model.discrete:
        fit = f"This {model.discrete.title} {model.noun}"
    data = f"these data on the {model.scale} scale" if model.scale else "these data"
    if model.overall.is_exact:
        return f"{fit} fits {data} exactly."
    if checks.separation.is_fault:
        which = words.listing(
            (t.label for t in model.design.terms if t.name in checks.separation.terms), 3
        )
        which = which or "its intercept"
        return f"{fit} has no finite estimate for {which}: the outcome is separated."
    if checks.separation.found:
        return f"{fit} has finite estimates only by its penalty: the outcome is separated."
    if diagnosis.groups and diagnosis.groups.reversal:
        one = "One curve" if model.discrete else "One line"
        return f"{one} misleads here: within the groups, the trend runs the other way."
    if checks.outcome.found:
        kind = _OUTCOMES[str(checks.outcome.kind)]
        return f"{fit} is only a rough guide here: {model.y.original.label} {kind}."
    # Among linked rows, a reversal by a measurement is less sure than the link.
    omitted = checks.omitted_column
    if omitted.found and (omitted.kind == "category" or not checks.dependence.is_fault):
        which = "the trend" if model.is_straight else "an effect"
        return f"{fit} may mislead: allowing for {gravity.named(omitted)} reverses {which}."
    if checks.curvature.found and diagnosis.uses["prediction"].status == "unsafe":
        return f"{fit} does not suit {data}: it misses their shape."
    if gravity.rests_on_few(diagnosis):
        return (
            f"{fit} cannot be trusted here: it rests on {gravity.rows_of(diagnosis, 'influence')}."
        )
    if checks.few_events.is_fault:
        return f"{fit} is only a rough guide here: it has too few events for its terms."
    doubts, fit_within = unsettled(model), fit[0].lower() + fit[1:]
    if found := _reservations(diagnosis):
        suits = "may suit" if "curvature" in doubts else "broadly suits"
        listed = words.listing(found) if found[2:] else ", and ".join(found)
        return f"{fit} {suits} {data}, but {listed}."
    if "curvature" in doubts:
        return f"These data cannot show whether {fit_within} suits them."
    if gravity.has_no_trend(diagnosis):
        return f"Nothing speaks against {fit_within}, but {data} show no clear trend."
    if doubts:
        return f"{fit} seems to suit {data}, though not every check is settled."
    return f"{fit} suits {data}."


def _reservations(diagnosis: Diagnosis) -> list[str]:
    checks = diagnosis.checks
    alike = checks.dependence
    pulls = "pulls" if checks.influence.count == 1 else "pull"
    lies = "lies" if checks.outliers.count == 1 else "lie"
    rows = (
        "neighbouring rows" if alike.kind == "order" else f"rows that share {gravity.named(alike)}"
    )
    is_a_factor = alike.reason == "few_values"
    reservations = {
        f"{rows} are not independent": alike.is_fault and not is_a_factor,
        f"it leaves out differences by {gravity.named(alike)}": alike.is_fault and is_a_factor,
        f"allowing for {gravity.named(checks.omitted_column)} reverses an effect": (
            checks.omitted_column.found
        ),
        "it misses a mild bend": checks.curvature.found,
        f"an effect changes with {gravity.named(checks.interaction)}": checks.interaction.found,
        "there are more zeros than it expects": checks.excess_zeros.is_fault,
        "the counts vary more than it allows": checks.overdispersion.is_fault,
        "the scatter is uneven": checks.unequal_spread.is_fault,
        f"{gravity.rows_of(diagnosis, 'influence')} {pulls} on it": checks.influence.found,
        f"{gravity.rows_of(diagnosis, 'outliers')} {lies} far from it": checks.outliers.found
        and not checks.influence.found,
        "the groups differ": diagnosis.groups and diagnosis.groups.differ and not alike.found,
    }
    return [reservation for reservation, holds in reservations.items() if holds]
