"""Whether allowing for one other column clearly reverses a coefficient.

A coefficient that only shrinks is no finding: that happens to a quarter of sound fits, mostly for
consequences of y, which no test can tell from causes.
"""

from collections.abc import Iterator

import numpy as np

from sitegen.analysis.checks.bins import bins_of
from sitegen.analysis.checks.check import Check, Evidence
from sitegen.analysis.checks.others import Other, Others
from sitegen.stats import arrays, distributions
from sitegen.stats.probing import Gain, indicators
from sitegen.wording.numbers import show

TITLE = "Omitted column"
MOST_LEVELS = 30
_SURE = 0.001  # that the column matters, over the number of columns
_CLEAR, _LIKELY = 0.01, 0.05  # that the new sign is right
_LEANING = 1.0  # the t of a coefficient that has a sign to lose
_MOSTLY_PRESENT = 0.7
# A measurement that leaves this little, of the scatter or of itself, is arithmetic on the model.
_IDENTITY, _DERIVED = 0.8, 0.02


def omitted_column(others: Others) -> Check:
    model = others.model
    usable = [column for column in others.columns if _could_be_a_term(column)]
    if not usable or not model.solution.basis.slopes or model.overall.is_exact:
        lack = "The table has no other column to allow for." if not usable else ""
        return Check(
            TITLE, "not_found", lack or "No coefficient has a sign by itself, to be reversed."
        )
    found = [each for column in usable for each in _reversals(others, column, len(usable))]
    if not found:
        return Check(TITLE, "not_found", "Allowing for any one other column reverses no effect.")
    clear = distributions.t_multiplier(1 - _CLEAR, model.solution.df_errors)

    def gravity(reversal: tuple[Other, Gain, int]) -> tuple[bool, bool, float, float]:
        column, gain, place = reversal
        t = abs(float(gain.t_after[place]))
        # A category is the likelier cause.
        return t > clear, column.is_category, gain.share, t

    column, gain, place = gravest = max(found, key=gravity)
    is_clear = gravity(gravest)[0]
    coefficient = model.coefficients[place]
    what = "the slope" if model.is_straight else f"the coefficient of {coefficient.label}"
    part = model.solution.basis.products[place][0]
    codes, names = bins_of(column.values[column.present], column.is_category)
    return Check(
        TITLE,
        "found" if is_clear else "cannot_tell",
        f"Allowing for {column.label} {'reverses' if is_clear else 'seems to reverse'} {what}, "
        f"from {show(gain.before[place], 2)} to {show(gain.after[place], 2)}. Which is wanted "
        "depends on the question: the trend over all rows, or among rows that are alike in "
        f"{'it' if column.is_private else column.label}.",
        size=gain.share,
        kind="category" if column.is_category else "amount",
        term=coefficient.term,
        source=column.name,
        is_private=column.is_private,
        evidence=Evidence(
            column.label,
            others.positions[column.present],
            codes,
            model.design.inputs[part.input].uses[0],
            names,
        ),
    )


def _could_be_a_term(column: Other) -> bool:
    rows = len(column.codes)
    if not column.is_readable or rows < _MOSTLY_PRESENT * len(column.values):
        return False
    if column.is_category:
        return column.count <= min(MOST_LEVELS, rows / 4)
    # A counter of rows only tells how the file was sorted.
    return not (
        column.is_whole
        and column.count == rows
        and np.ptp(column.values[column.present]) < 2 * rows
    )


def _reversals(others: Others, column: Other, looks: int) -> Iterator[tuple[Other, Gain, int]]:
    if column.is_category:
        new = indicators(column.values)
    else:
        new = np.zeros((len(column.values), 1))
        new[column.present, 0] = arrays.standard_units(column.values[column.present])
    gain = others.probe.adding(new, column.present)
    if gain is None or gain.p * looks > _SURE:
        return
    if not column.is_category and (gain.share > _IDENTITY or gain.novelty < _DERIVED):
        return
    turned = _turned(others, gain)
    if turned and not others.ordinary.all():
        turned &= _turned(others, others.probe.adding(new, column.present & others.ordinary))
    if turned and not others.is_copy(column):
        yield from ((column, gain, place) for place in sorted(turned))


def _turned(others: Others, gain: Gain | None) -> set[int]:
    fit = others.model.solution
    least = distributions.t_multiplier(1 - _LIKELY, fit.df_errors)
    signs = np.sign(fit.coefficients)
    return {
        k
        for k in fit.basis.slopes
        if gain and gain.t_before[k] * signs[k] > _LEANING and -gain.t_after[k] * signs[k] > least
    }
