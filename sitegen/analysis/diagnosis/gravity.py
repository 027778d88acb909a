"""How much a finding matters to a fit, and what sentences call its cause."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.check import Check
from sitegen.analysis.checks.row_names import row_names
from sitegen.analysis.data_model import DataModel
from sitegen.stats import arrays, distributions
from sitegen.wording import words
from sitegen.wording.numbers import percent, show, with_percent

if TYPE_CHECKING:
    from sitegen.analysis.diagnosis.result import Diagnosis

# A bent pattern still has a direction if the fit explains this much.
CLEAR_DIRECTION = 0.5
# A slope that moves by this share of itself rests on the rows that move it.
_LARGE_MOVE = 1 / 3
# Among several, a clear coefficient does so if less than this share of it is left without them.
_LITTLE_LEFT = 1 / 3
# A bend in a family's link: an rms move of about a quarter.
_MILD_LINK = 0.25
# A bend: in SDs of the scatter, and as a share of the SD of the fitted values.
_MILD_BEND, _SMALL_BESIDE = 0.4, 0.7


def within_one_cluster(model: DataModel) -> Iterator[str]:
    """One cluster cannot show how much clusters vary."""
    clusters = model.errors.clusters
    assert clusters is not None
    for x in (x for x in model.predictors if x.levels):
        codes, some = x.values.astype(np.intp), np.zeros(len(x.levels), np.intp)
        some[codes] = clusters
        if not np.bincount(codes, clusters != some[codes]).all():
            yield x.label


def widening(diagnosis: Diagnosis) -> float:
    """The most by which a slope's robust SE exceeds the one that is used."""
    model = diagnosis.model
    table, inputs = model.result.coefficients, model.design.inputs
    places = [
        k
        for k, product in enumerate(model.design.products)
        if not inputs[product[0].input].spline and all(part.level is None for part in product)
    ]
    chosen = np.array(places, dtype=np.intp) + model.has_intercept
    return float(np.nanmax(table.se_robust[chosen] / table.se[chosen], initial=0))


def impossible(diagnosis: Diagnosis) -> float:
    """The share of rows predicted beyond the limits of a yes or no, a count or a pile."""
    model = diagnosis.model
    y, fitted = model.y, model.rows.fitted
    below, above = fitted < y.min, fitted > y.max
    return float(np.mean(below if diagnosis.checks.outcome.kind == "count" else below | above))


def named(check: Check) -> str:
    return check.evidence.label if check.evidence else ""


def rows_of(diagnosis: Diagnosis, name: str) -> str:
    check = getattr(diagnosis.checks, name)
    names = row_names(diagnosis.model, check.positions)
    is_short = check.count <= 2 and len(names) < 50
    return names if is_short else words.count(check.count, "flagged row")


def has_a_direction(diagnosis: Diagnosis) -> bool:
    """Whether the fit's own rise is large beside the bend that it misses."""
    model = diagnosis.model
    if not model.has_intercept or has_no_trend(diagnosis):
        return False
    rise = arrays.sd(model.rows.link, model.rows.link_weights)
    bend = diagnosis.checks.verdicts.curvature
    is_mild = bend.amount < (1 if is_mild_bend(diagnosis) else _SMALL_BESIDE) * rise
    if model.discrete:
        return is_mild
    return model.overall.explained > CLEAR_DIRECTION or (is_mild and model.sample.weights is None)


def is_mild_bend(diagnosis: Diagnosis) -> bool:
    limit = _MILD_LINK if diagnosis.model.discrete else _MILD_BEND
    return (diagnosis.checks.verdicts.curvature.size or 0) < limit


def has_no_trend(diagnosis: Diagnosis) -> bool:
    """Whether the test of every term at once leaves room for chance."""
    overall = diagnosis.model.overall
    return (overall.f.p or 0) > 0.05 or not overall.explained


def rests_on_few(diagnosis: Diagnosis) -> bool:
    if not diagnosis.checks.influence.found:
        return False
    if not (model := diagnosis.model).is_straight:
        others = diagnosis.without_influential.estimates
        return any(
            others.get(c.term, c.estimate) / c.estimate < _LITTLE_LEFT
            for c in model.coefficients[model.has_intercept :]
            if abs(c.t or c.z or 0) > 2
        )
    slope, other = diagnosis.model.slope, diagnosis.without_influential.slope
    return other is None or abs(other - slope) > _LARGE_MOVE * max(abs(slope), abs(other))


def lopsided(diagnosis: Diagnosis) -> str:
    """Prediction intervals put 2.5% of rows beyond each end, which skewed residuals upset."""
    core = diagnosis.model.solution
    reach = core.residual_se * distributions.t_multiplier(0.95, core.df_residual)
    above = int(np.count_nonzero(core.weighted_residuals > reach))
    below = int(np.count_nonzero(core.weighted_residuals < -reach))
    if abs(above - below) < max(3 * (above + below) ** 0.5, 0.025 * core.n, 1):
        return ""
    over, under = (with_percent(show(100 * rows / core.n, 2)) for rows in (above, below))
    return (
        f"The residuals are lopsided: {over} of rows lie above their "
        f"{percent(0.95)} prediction interval and {under} below, where "
        f"{percent(0.025)} should."
    )
