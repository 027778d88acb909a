"""Common mistakes, each found by working out the teacher's expression in the wrong way."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.family_slips import family_slips
from sitegen.exercises.givens import SUMMARY, Context, Givens
from sitegen.exercises.inference_slips import inference_slips
from sitegen.exercises.lenses import (
    ON_THE_LINE,
    Change,
    Line,
    on_line,
    read_by,
    reworked,
    straight_moments,
)
from sitegen.exercises.link_scale import Linked, family_fit, is_chance
from sitegen.expressions.scope import Scope
from sitegen.stats.moments import Moments

_SPREADS = ("sd", "rms_error", "residual_se")

Needs = Callable[[Givens, Quantity], bool]


@dataclass(frozen=True)
class Slip:
    answer: float
    # What the student did, in a few words. Slips that share it are not rival explanations.
    cause: str
    feedback: str
    # False for a matter of convention or notation, which an answer need not reveal.
    is_other_method: bool = True


@dataclass(frozen=True)
class _Method:
    change: Change
    cause: str
    feedback: str
    # What it takes to work a quantity out this way. None if the quantity itself is enough.
    needs: Needs | None = None
    is_other_method: bool = True


_SIGN = "the opposite sign"
_SWAP = "swapping x and y"
_REVERSED = "That is predicted minus observed. A residual is observed minus predicted."
_PREDICTION = "That is the prediction. For the residual, subtract it from the observed value."
_UNSQUARED = ("using r for R²", "That uses r where R² is needed. Square the correlation.")
_SWAPPED = "It looks as if x and y are swapped. Check which variable is being predicted."
_UNEXPLAINED = "That is the share of the variance that is left in the residuals. R² is the rest."
_REST = "That is the share that is left over. The question asks for the other part."
_PERCENTAGE = "That is a percentage, so add the % sign or divide by 100."


def slips_in(
    scope: Scope,
    source: str,
    context: Context,
    form: Linked | None,
    *,
    is_share: bool,
    as_percent: bool,
) -> Iterator[Slip]:
    """The wrong answers that can be reached from what the student is given."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    givens = context.givens(read)

    def is_possible(needs: Needs | None, quantity: Quantity) -> bool:
        # A number that the exercise hands over is copied, and not worked out.
        is_copied = quantity != exact and context.exercise().hands_over(quantity)
        return needs is None or (not is_copied and needs(givens, quantity))

    residuals = (quantity for quantity in read if quantity.role == "residual")
    if is_residual(scope, source) and all(is_possible(_prediction, q) for q in residuals):
        yield Slip(-exact, _SIGN, _REVERSED)
        if (observed := reworked(scope, source, _no_line)) is not None:
            yield Slip(observed - exact, "giving the prediction", _PREDICTION)
    for r in (quantity for quantity in read if quantity.role == "r"):
        # The teacher wrote `r ** 2`, so no lens can take the square away.
        if math.isclose(exact, r * r):
            yield Slip(r, *_UNSQUARED)
    for method in _METHODS:

        def change(quantity: Quantity, method: _Method = method) -> float | None:
            changed = method.change(quantity)
            return changed if changed is not None and is_possible(method.needs, quantity) else None

        applies = any(change(quantity) is not None for quantity in read)
        if applies and (answer := reworked(scope, source, change)) is not None:
            yield Slip(answer, method.cause, method.feedback, method.is_other_method)
    yield from (Slip(*slip) for slip in family_slips(scope, source, form, read))
    # With many rows, z and t agree to any precision that a question would ask for.
    yield from (Slip(*slip, False) for slip in inference_slips(scope, source, exact, read))
    shares = (getattr(quantity.model, "r_squared", None) for quantity in read)
    if any(share and math.isclose(exact, share) for share in shares):
        yield Slip(1 - exact, "giving 1 − R² for R²", _UNEXPLAINED)
    elif (is_share or as_percent) and not form and 0 < exact < 1:
        yield Slip(1 - exact, "giving the share that is left over", _REST)
    yield Slip(-exact, _SIGN, "The size is right, but check the sign.", is_other_method=False)
    if is_share and not as_percent:
        yield Slip(100 * exact, "leaving out %", _PERCENTAGE, is_other_method=False)


def is_residual(scope: Scope, source: str) -> bool:
    """A residual, however it is written, is what falls by as much as the line is raised."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    step = 1 + 2 * abs(exact)

    def raised(quantity: Quantity) -> float | None:
        signs = {"fitted": 1, "prediction": 1, "intercept": 1, "residual": -1}
        if family_fit(quantity):
            # One less a chance is the other outcome's chance.
            signs = {"expected": not is_chance(quantity), "residual": -1}
        return quantity + signs.get(quantity.role, 0) * step

    answer = reworked(scope, source, raised) if read else None
    return answer is not None and math.isclose(exact - answer, step, rel_tol=1e-6)


def _no_line(quantity: Quantity) -> float | None:
    return 0.0 if quantity.role == "prediction" else on_line(quantity, (0.0, 0.0))


def _from_moments(line_of: Callable[[Moments], Line | None]) -> Change:
    def change(quantity: Quantity) -> float | None:
        about = straight_moments(quantity.model)
        line = line_of(about) if about else None
        return on_line(quantity, line) if line else None

    return change


def _own_line(quantity: Quantity) -> Line | None:
    model = quantity.model
    if model is None or not model.is_straight or quantity.role not in ON_THE_LINE:
        return None
    return model.intercept, model.slope


def _inverse(line: Line) -> Line | None:
    return (-line[0] / line[1], 1 / line[1]) if line[1] else None


def _sd_line(about: Moments) -> Line:
    sign = math.copysign(1, about.r or 0)
    return Moments(about.mean_x, about.sd_x, about.mean_y, about.sd_y, sign).line


def _solved_for_x(quantity: Quantity) -> float | None:
    line = None if quantity.role == "prediction" else _own_line(quantity)
    return on_line(quantity, inverse) if line and (inverse := _inverse(line)) else None


def _point_swapped(quantity: Quantity) -> float | None:
    line, y = _own_line(quantity), quantity.observed
    return quantity.at[0] - (line[0] + line[1] * y) if line and y is not None else None


def _roles_swapped(quantity: Quantity) -> float | None:
    """The residual or rms error of x on y."""
    if (about := straight_moments(quantity.model)) is None:
        return None
    if quantity.observed is not None:
        intercept, slope = about.swapped.line
        return quantity.at[0] - (intercept + slope * quantity.observed)
    return about.swapped.rms_error if quantity.role == "rms_error" else None


def _no_intercept(quantity: Quantity) -> float | None:
    line = _own_line(quantity)
    return on_line(quantity, (0.0, line[1])) if line else None


def _r_for_r_squared(quantity: Quantity) -> float | None:
    if quantity.role != "r_squared":
        return None
    about = straight_moments(quantity.model)
    return about.r if about else math.sqrt(max(quantity, 0))


def _r_unsquared(quantity: Quantity) -> float | None:
    about = straight_moments(quantity.model)
    if quantity.role == "rms_error" and about:
        return math.sqrt(1 - (about.r or 0)) * about.sd_y
    return None


def _role(roles: tuple[str, ...], change: Change) -> Change:
    return lambda quantity: change(quantity) if quantity.role in roles else None


def _of_rows(role: str, read: Callable[[DataModel], float]) -> Change:
    return _role((role,), lambda q: read(q.model) if isinstance(q.model, DataModel) else None)


def _other_sd(is_sample: bool) -> Change:
    """For a course whose SDs divide by n − 1, or for one whose SDs do not."""

    def change(quantity: Quantity) -> float | None:
        model, power = (
            quantity.model,
            {"sd": 0.5, "variance": 1, "covariance": 1}.get(quantity.role),
        )
        if not power or not isinstance(model, DataModel) or model.y.sample_sd != is_sample:
            return None
        return float(quantity * (model.n / (model.n - 1)) ** (-power if is_sample else power))

    return change


def _sd_of_y(quantity: Quantity) -> float | None:
    about = straight_moments(quantity.model)
    return about.sd_y if about and quantity.role == "rms_error" else None


def _line(givens: Givens, quantity: Quantity) -> bool:
    return givens.has_line(quantity.model)


def _prediction(givens: Givens, residual: Quantity) -> bool:
    observed = residual.observed or 0.0
    return _line(givens, residual) or givens.has(observed, observed - residual)


def _residuals(givens: Givens, quantity: Quantity) -> bool:
    return givens.has_residuals(quantity.model)


def _its_column(givens: Givens, quantity: Quantity) -> bool:
    model = quantity.model
    assert isinstance(model, DataModel)
    if quantity.axis == "residuals":
        return givens.has_residuals(model)
    columns = {"x": model.predictors, "y": (model.y,)}.get(quantity.axis or "", ())
    return givens.has_rows(model) or any(givens.has_column(column.values) for column in columns)


def _summary(*names: str) -> Needs:
    return lambda givens, quantity: givens.has_summary(quantity.model, *names)


def _both_spreads(givens: Givens, quantity: Quantity) -> bool:
    """And r; and the means too, for anything that depends on the line's height."""
    names = ("sd_x", "sd_y", "r") if quantity.role in ("slope", "rms_error") else SUMMARY
    return givens.has_summary(quantity.model, *names)


_METHODS = (
    _Method(_role(("residual",), lambda q: -q), _SIGN, _REVERSED, _prediction),
    _Method(_r_for_r_squared, *_UNSQUARED),
    _Method(
        _role(("r",), lambda r: r * r),
        "using R² for r",
        "That uses R² where the correlation r is needed.",
    ),
    _Method(
        _role(_SPREADS, lambda spread: spread * spread),
        "using a variance for an SD",
        "That uses a variance, or mean square. Its square root is in the data's own units.",
    ),
    _Method(
        _role(("variance",), math.sqrt),
        "using an SD for a variance",
        "That uses the SD where the variance is needed. The variance is its square.",
    ),
    _Method(
        _of_rows("rms_error", lambda model: model.residual_se),
        "dividing by n − 2",
        "That divides by the degrees of freedom (n − 2 for a line), which gives the residual SE. "
        "The rms error divides by n.",
        _residuals,
        is_other_method=False,
    ),
    _Method(
        _of_rows("residual_se", lambda model: model.rms_error),
        "dividing by n",
        "That divides by n, which gives the rms error. "
        "The residual SE divides by the degrees of freedom (n − 2 for a line).",
        _residuals,
        is_other_method=False,
    ),
    _Method(
        _other_sd(is_sample=True),
        "dividing by n",
        "That divides by n. Here SDs, variances and covariances divide by n − 1.",
        _its_column,
        is_other_method=False,
    ),
    _Method(
        _other_sd(is_sample=False),
        "dividing by n − 1",
        "That divides by n − 1, as many calculators do. Here the SD divides by n.",
        _its_column,
        is_other_method=False,
    ),
    _Method(
        _from_moments(_sd_line),
        "using the SD line",
        "That comes from the SD line. The regression line is flatter: its slope is r × SDy / SDx.",
        _both_spreads,
    ),
    _Method(_from_moments(lambda about: about.swapped.line), _SWAP, _SWAPPED, _both_spreads),
    _Method(_roles_swapped, _SWAP, _SWAPPED, _both_spreads),
    _Method(_point_swapped, _SWAP, _SWAPPED, _line),
    _Method(_solved_for_x, _SWAP, _SWAPPED, _line),
    _Method(
        _from_moments(lambda about: _inverse(about.swapped.line)),
        _SWAP,
        "That runs the other regression line backwards, with x and y swapped. "
        "Each direction has a line of its own.",
        _both_spreads,
    ),
    _Method(
        _no_intercept,
        "leaving out the intercept",
        "The intercept is missing. Add it to the slope times x.",
        _line,
    ),
    _Method(
        _sd_of_y,
        "using the SD of y",
        "That uses the SD of y. The rms error is smaller, by the factor √(1 − r²).",
        _summary("sd_y"),
    ),
    _Method(
        _r_unsquared,
        "using r for r²",
        "That uses r where r² is needed, in √(1 − r²).",
        _summary("sd_y", "r"),
    ),
)
