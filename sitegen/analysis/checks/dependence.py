"""Whether rows are alike within groups or in runs of time, which plain errors do not allow for."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sitegen.analysis.checks.autocorrelation import autocorrelation
from sitegen.analysis.checks.check import Check, Evidence
from sitegen.analysis.checks.file_order import unexplained_runs
from sitegen.analysis.checks.others import Other, Others, names_a_time, names_an_id
from sitegen.problems import SitegenError
from sitegen.stats import clusters
from sitegen.stats.arrays import Floats
from sitegen.stats.probing import ranks
from sitegen.stats.verdicts.findings import Status
from sitegen.wording.numbers import show

TITLE = "Dependence"
_FEWEST_GROUPS, _FINE_GROUPS = 5, 10
# Fewer groups than this are better made a term of the model.
FEWEST_CLUSTERS = 10
_SURE, _DOUBT = 0.001, 0.01  # over the number of columns
_ALIKE, _SOMEWHAT_ALIKE, _WIDER = 0.25, 0.05, 1.25
# Groups of mostly one row do no harm, however alike their few pairs are.
_HARMFUL = 0.45
# Neighbouring values of a measurement have like residuals too. Those of an id do not.
_LIKE_NEIGHBOURS = 0.5
_PILED = 1 / 3
_EVEN_STEPS = 0.6
_MOST_TIMES = 3
_GRAVITY = {"found": 2, "cannot_tell": 1, "not_found": 0}


def links(others: Others) -> list[Check]:
    """Each way in which rows might be linked, the gravest first."""
    if others.model.overall.is_exact or not others.model.df_residual:
        return [Check(TITLE, "not_found", "There are no residuals to be related.")]
    timed = list(_in_time(others))
    found = [*timed, *_in_groups(others)]
    if not (timed or any(check.found for check in found)) and (runs := unexplained_runs(others)):
        message = (
            f"In the table’s own order the residuals come in runs (correlation {show(runs, 2)}). "
            "If that is their order in time or place, number the rows in a column and give it as "
            "the fit’s order. If the table was only sorted, it does not matter."
        )
        found.append(Check(TITLE, "cannot_tell", message))
    none = Check(
        TITLE, "not_found", "No column of the table groups the rows or orders them in time."
    )
    # What the standard errors leave out matters most. Then time, and then the most alike groups.
    return sorted(
        found or [none],
        key=lambda c: (c.is_fault, _GRAVITY[c.status], c.kind == "order", c.size or 0),
        reverse=True,
    )


def _in_groups(others: Others) -> Iterator[Check]:
    candidates = [column for column in others.columns if _could_group(column)]
    if not candidates:
        return
    scores = others.probe.scores
    yield Check(
        TITLE,
        "not_found",
        "In this fit, rows that share a value of another column show no clear likeness.",
    )
    for column in candidates:
        trend = 0 if column.is_id else 1 + (column.count >= 12)
        alike = clusters.likeness(scores[column.present], column.codes, trend)
        # A few large groups under a number may well be a measurement, and get no allowance.
        is_fine = alike is not None and alike.companions < len(scores) / _FINE_GROUPS
        dilution = others.probe.DILUTION if column.is_id or is_fine else 1.0
        if (
            alike is None
            or alike.p * len(candidates) > _DOUBT
            or alike.correlation * dilution < _SOMEWHAT_ALIKE
        ):
            continue
        is_smooth = alike.neighbours > max(_LIKE_NEIGHBOURS, 2 / math.sqrt(column.count))
        if is_smooth and not (column.is_id or column.is_date):
            continue
        harm = alike.correlation * alike.companions * others.model.n / len(scores)
        matters = (alike.correlation * dilution > _ALIKE and harm > _HARMFUL) or (
            clusters.widening(others.probe, column.codes, column.present, alike.correlation)
            > _WIDER
        )
        if matters and not others.is_copy(column, as_groups=True):
            yield _grouped(others, column, alike, alike.p * len(candidates) < _SURE)


def _could_group(column: Other) -> bool:
    if column.is_amount and not (column.is_whole or column.is_date):
        return False
    sizes = np.bincount(column.codes)
    # Many values, of which one holds much of the table, are counts or scores.
    if not column.is_id and column.count >= FEWEST_CLUSTERS and sizes.max() > _PILED * sizes.sum():
        return False
    return int(np.count_nonzero(sizes > 1)) >= _FEWEST_GROUPS


def _grouped(others: Others, column: Other, alike: clusters.Likeness, is_sure: bool) -> Check:
    positions, declared = others.positions[column.present], others.model.errors.clusters
    same = f"the same value of {column.label}" if column.is_private else f"the same {column.label}"
    size = f"(correlation {show(alike.correlation, 2)})"
    message = f"Rows with {same} have like residuals {size}, so they are not independent."
    if is_a_factor := column.count < FEWEST_CLUSTERS and not names_an_id(column.name):
        message = (
            f"Rows with {same} lie above or below the {others.model.noun} together {size}, "
            "so it leaves out a difference between these groups."
        )
    status: Status = "found" if is_sure else "cannot_tell"
    if not is_sure:
        message = f"There is a hint that rows with {same} are alike {size}, but it could be chance."
    is_within = declared is not None and (
        len(np.unique(declared[positions] * column.count + column.codes)) == column.count
    )
    return Check(
        TITLE,
        status,
        message + " The clustered standard errors allow for this." * is_within,
        "few_values" if is_a_factor else "plain",
        size=alike.correlation,
        kind="cluster",
        source=column.name,
        is_private=column.is_private,
        allowed_for=is_within,
        evidence=Evidence(column.label, positions, column.codes * 1.0),
    )


def _in_time(others: Others) -> Iterator[Check]:
    model = others.model
    residuals, width = model.solution.weighted_residuals, model.design.width
    for name, times, is_declared in _times(others):
        label, is_private = others.label_of(name)
        positions = np.flatnonzero(~np.isnan(times))
        runs = autocorrelation(residuals[positions], times[positions], label, width)
        if not is_declared and (runs.lag_one or 0) < 0:
            runs = replace(
                runs,
                status="not_found",
                message=f"In order of {label}, the residuals do not come in runs.",
            )
        allowed_for = is_declared and model.errors.kind in ("autoregressive", "newey-west")
        yield Check(
            TITLE,
            runs.status,
            runs.message
            + " The standard errors allow for this." * (allowed_for and runs.status == "found"),
            size=runs.lag_one,
            kind="order",
            source=name,
            is_private=is_private,
            allowed_for=allowed_for,
            evidence=Evidence(label, positions, ranks(times[positions])),
        )


def _times(others: Others) -> Iterator[tuple[str, Floats, bool]]:
    """The order that was declared. Or else dates, or even steps under the name of a time."""
    model, sample = others.model, others.model.sample
    if sample.order is not None and sample.order_variable is not None:
        yield sample.order_variable.name, sample.order, True
        return
    seen = [
        (v.name, x[others.positions], bool(v.dates))
        for v, x in zip(sample.x_variables, sample.x, strict=True)
        if not v.levels
    ]
    seen += [(c.name, c.values[c.present], c.is_date) for c in others.columns if c.is_amount]
    likely = [
        (name, is_date)
        for name, x, is_date in seen
        if (is_date or names_a_time(name)) and len(np.unique(x)) == len(x)
    ]
    for name, is_date in likely[:_MOST_TIMES] if model.origin == "data" else ():
        try:
            times = np.append(sample.dataset.numbers(name), np.nan)
        except SitegenError:
            continue
        times = times[np.minimum(sample.rows - 1, sample.dataset.n_rows)]
        steps = np.diff(np.sort(times[~np.isnan(times)]))
        if len(steps) >= 0.8 * model.n and steps.all():
            is_even = np.mean(np.abs(steps / np.median(steps) - 1) < 0.15) >= _EVEN_STEPS
            if is_date or is_even:
                yield name, times, False
