"""Where the numbers on a page came from, which tells a leak from a chance match."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.analysis.identity import reading_of
from sitegen.analysis.quantity import Quantity, quantity

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel
    from sitegen.expressions.scope import Scope

_CELLS = ("x", "y", "original_x", "original_y", "min", "max")
_SUMMARY = ("mean", "sd", "r")


@dataclass(frozen=True)
class Statement:
    """Some of a page's text that the build wrote."""

    text: str
    # What it was made from, to every digit. Recorded data needs none.
    numbers: Sequence[float] = ()
    # What those measure: see analysis/identity.py.
    readings: Collection[str] = ()
    # False for arithmetic, which may be the answer worked out from rounded numbers.
    is_direct: bool = True
    # How a message names it.
    source: str = ""


# Called only where there is an answer to keep.
Explain = Callable[[], Iterable[Statement]]


class Stated(Markup):
    """HTML that can say where its numbers came from."""

    explain: Explain | None = None


def stated(html: str, explain: Explain) -> Markup:
    made = Stated(html)
    made.explain = explain
    return made


def is_recorded(number: float) -> bool:
    """Whether this is the data itself, which a question has to show."""
    if not isinstance(number, Quantity):
        return False
    is_typed = number.model is not None and number.model.origin == "from_summary"
    return number.role in _CELLS or (is_typed and number.role in _SUMMARY)


def of_value(source: str, scope: Scope, line: int) -> Statement:
    """For a `{{ value }}`."""
    from sitegen.exercises.lenses import read_by
    from sitegen.exercises.precision import Request, without_filters
    from sitegen.expressions.display import as_text
    from sitegen.wording.equations import Written

    exact, reads = read_by(scope, without_filters(Request(source, None, None, None), scope).source)
    numbers: list[float] = [*reads]
    if isinstance(exact, Written):
        numbers += exact.numbers
    elif isinstance(exact, float):
        numbers.append(exact)
    numbers = [number for number in numbers if not is_recorded(number)]
    return Statement(
        as_text(scope.evaluate(source)),
        numbers,
        _readings(numbers),
        is_direct=isinstance(exact, Quantity | Written | int),
        source=f"the value on line {line}",
    )


def of_column(
    texts: Iterable[str], fit: DataModel, role: str, cells: Mapping[int, float], line: int
) -> Statement:
    """For a table's computed column. `cells` are its values by the position of their rows."""
    role = "expected" if fit.discrete and role == "fitted" else role
    numbers = [
        quantity(value, role, fit, at=tuple(float(x.values[row]) for x in fit.predictors))
        for row, value in cells.items()
    ]
    source = f"the table on line {line}"
    return Statement(" ".join(texts), numbers, _readings(numbers), source=source)


def of_key(value: float, reads: Sequence[Quantity], line: int | None) -> Statement:
    """For a question that marks itself, whose key is in the page though not in its words."""
    from sitegen.wording.numbers import show

    own = _readings(read for read in reads if read == value and not is_recorded(read))
    source = f"the self-marking question on line {line}"
    return Statement(show(value, 3), [value], own, is_direct=False, source=source)


def _readings(numbers: Iterable[float]) -> list[str]:
    return [reading_of(n) for n in numbers if isinstance(n, Quantity) and n.model]
