"""The audit of a line that someone claims is the least-squares line."""

import math
from dataclasses import dataclass
from decimal import Decimal

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.in_words import difference
from sitegen.analysis.digits import SHARE_OF_ERROR
from sitegen.stats import arrays, comparison
from sitegen.wording.numbers import Precise, show


@dataclass(frozen=True)
class ClaimedLine:
    intercept: Precise
    slope: Precise
    intercept_ok: bool
    slope_ok: bool
    # Of the claimed line's own residuals.
    mean_residual: float
    residual_slope: float
    rms_error: float
    # The F test that the claimed line is the true one, and the fitted line only strays by chance.
    p: float | None
    message: str


def audit(model: DataModel, typed: tuple[str, str]) -> ClaimedLine:
    """Both numbers are on the fitted scale."""
    model.require("straight", "a claimed line")
    intercept, slope = (Precise(float(text), 15) for text in typed)
    x, core, weights = model.x, model.solution, model.sample.weights
    residuals = model.y.values - (intercept + slope * x.values)
    mean, rms = arrays.mean(residuals, weights), arrays.rms(residuals, weights)

    slope_ok = _rounds_to(model.slope, typed[1])
    # Working by hand, people get the intercept from the slope that they have already rounded.
    through_means = model.has_intercept and _rounds_to(model.y.mean - slope * x.mean, typed[0])
    intercept_ok = _rounds_to(model.intercept, typed[0]) or (slope_ok and through_means)
    if not model.has_intercept:
        intercept_ok = not intercept
    p = None
    if not core.is_exact:
        p = comparison.chance_of_gain(rms**2, core.rms_error**2, core.basis.width, core.df_residual)

    trend = (model.moments.line[1] if x.sd else model.slope) - slope
    sentences = []
    if slope_ok and intercept_ok:
        sentences.append("The slope and the intercept are both right, to the digits given.")
        drift = math.sqrt(max(rms**2 - core.rms_error**2, 0.0))
        if drift > max(4 * SHARE_OF_ERROR * core.rms_error, 1e-9 * model.y.rms):
            sentences.append(
                "But those digits are too few: rounding alone moves the line by about "
                f"{difference(model, drift)}."
            )
    if not slope_ok:
        sentences.append(
            f"The slope is wrong: it should be {_beside(model.slope, slope)}, not {show(slope)}."
        )
        if model.has_intercept:
            way = "upwards" if trend > 0 else "downwards"
            sentences.append(f"The claimed line’s residuals trend {way} with {x.label}.")
    if not intercept_ok:
        sentences.append(
            f"The intercept is wrong: it should be {_beside(model.intercept, intercept)}, "
            f"not {show(intercept)}."
        )
        if through_means:
            sentences.append("That follows from the slope: the line does pass through the means.")
        elif slope_ok and model.has_intercept:
            sentences.append(
                f"The slope is right, but residuals average {difference(model, mean)}, not zero."
            )
    elif not slope_ok:
        sentences.append("The intercept is right, to the digits given.")
    is_swapped = _rounds_to(model.slope, typed[0]) and _rounds_to(model.intercept, typed[1])
    if is_swapped and not (slope_ok and intercept_ok):
        sentences = ["The two numbers are right but swapped: give the intercept, then the slope."]
    message = " ".join(sentences)
    return ClaimedLine(intercept, slope, intercept_ok, slope_ok, mean, trend, rms, p, message)


def _rounds_to(value: float, typed: str) -> bool:
    """Whole numbers may end in zeros from rounding, as 2300 does, but keep two figures."""
    number = Decimal(typed)
    _, digits, exponent = number.as_tuple()
    last_place = int(exponent)
    if typed.lstrip("+-").isdigit():
        last_place = min(int(number.normalize().as_tuple().exponent), max(len(digits) - 2, 0))
    return abs(value - float(number)) <= 0.5 * 10.0**last_place + 1e-11 * abs(value)


def _beside(right: Precise, claimed: float) -> str:
    """The right value, with enough figures to show that it is not the claimed one."""
    figures = next((n for n in range(3, 15) if show(right, n) != show(float(claimed), n)), 15)
    return show(right, figures)
