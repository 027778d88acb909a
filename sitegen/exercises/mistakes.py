"""Common mistakes, each found by working out the teacher's expression in the wrong way."""

import math
from collections.abc import Callable, Iterator

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.lenses import (
    ON_THE_LINE,
    Change,
    Line,
    on_line,
    read_by,
    reworked,
    straight_moments,
)
from sitegen.expressions.scope import Scope
from sitegen.stats.moments import Moments

_SPREADS = ("sd", "rms_error", "residual_se")
_REVERSED = "That is predicted minus observed. A residual is observed minus predicted."
_PREDICTION = "That is the prediction. For the residual, subtract it from the observed value."
_R_FOR_R_SQUARED = "That uses r where R² is needed. Square the correlation."
_SWAPPED = "It looks as if x and y are swapped. Check which variable is being predicted."


def mistaken_answers(scope: Scope, source: str) -> Iterator[tuple[float, str]]:
    """Each wrong answer with its feedback, the most telling first."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    if is_residual(scope, source):
        yield -exact, _REVERSED
        if (observed := reworked(scope, source, _no_line)) is not None:
            yield observed - exact, _PREDICTION
    for r in (quantity for quantity in read if quantity.role == "r"):
        # The teacher wrote `r ** 2`, so no lens can take the square away.
        if math.isclose(exact, r * r):
            yield r, _R_FOR_R_SQUARED
    for change, feedback in _CHANGES:
        applies = any(change(quantity) is not None for quantity in read)
        if applies and (answer := reworked(scope, source, change)) is not None:
            yield answer, feedback
    yield -exact, "The size is right, but check the sign."


def is_residual(scope: Scope, source: str) -> bool:
    """A residual, however it is written, is what falls by as much as the line is raised."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    step = 1 + 2 * abs(exact)

    def raised(quantity: Quantity) -> float | None:
        signs = {"fitted": 1, "prediction": 1, "intercept": 1, "residual": -1}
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
    line = _own_line(quantity)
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


def _sample_sd(quantity: Quantity) -> float | None:
    model = quantity.model
    if quantity.role not in ("sd", "variance") or not isinstance(model, DataModel):
        return None
    factor = model.n / (model.n - 1)
    return quantity * (math.sqrt(factor) if quantity.role == "sd" else factor)


def _sd_of_y(quantity: Quantity) -> float | None:
    about = straight_moments(quantity.model)
    return about.sd_y if about and quantity.role == "rms_error" else None


_CHANGES: tuple[tuple[Change, str], ...] = (
    (_role(("residual",), lambda q: -q), _REVERSED),
    (_r_for_r_squared, _R_FOR_R_SQUARED),
    (_role(("r",), lambda r: r * r), "That uses R² where the correlation r is needed."),
    (
        _role(_SPREADS, lambda spread: spread * spread),
        "That uses a variance, or mean square. Its square root is in the data's own units.",
    ),
    (
        _role(("variance",), math.sqrt),
        "That uses the SD where the variance is needed. The variance is its square.",
    ),
    (
        _of_rows("rms_error", lambda model: model.residual_se),
        "That divides by the degrees of freedom (n − 2 for a line), which gives the residual SE. "
        "The rms error divides by n.",
    ),
    (
        _of_rows("residual_se", lambda model: model.rms_error),
        "That divides by n, which gives the rms error. "
        "The residual SE divides by the degrees of freedom (n − 2 for a line).",
    ),
    (_sample_sd, "That divides by n − 1, as many calculators do. Here the SD divides by n."),
    (
        _from_moments(_sd_line),
        "That comes from the SD line. The regression line is flatter: its slope is r × SDy / SDx.",
    ),
    (_from_moments(lambda about: about.swapped.line), _SWAPPED),
    (_roles_swapped, _SWAPPED),
    (_point_swapped, _SWAPPED),
    (_solved_for_x, _SWAPPED),
    (
        _from_moments(lambda about: _inverse(about.swapped.line)),
        "That runs the other regression line backwards, with x and y swapped. "
        "Each direction has a line of its own.",
    ),
    (_no_intercept, "The intercept is missing. Add it to the slope times x."),
    (_sd_of_y, "That uses the SD of y. The rms error is smaller, by the factor √(1 − r²)."),
    (_r_unsquared, "That uses r where r² is needed, in √(1 − r²)."),
)
