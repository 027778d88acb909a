"""A fitted equation, as plain text and as LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sitegen.wording import latex
from sitegen.wording.numbers import MINUS, show


@dataclass(frozen=True)
class Written:
    """The same thing in running text and in maths."""

    text: str
    latex: str
    # Those that it shows, to every digit.
    numbers: tuple[float, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


def equation(left: Written, terms: Sequence[tuple[float, Written | None]]) -> Written:
    """`left = a + b x`. A term of None is the intercept; zero terms are left out."""
    text, maths = f"{left.text} =", f"{left.latex} ="
    for place, (coefficient, term) in enumerate([t for t in terms if t[0]] or [(0.0, None)]):
        size = show(coefficient).removeprefix(MINUS)
        sign = (MINUS if coefficient < 0 else "+") + " " if place else MINUS * (coefficient < 0)
        text += f" {sign}{size}"
        maths += f" {sign.replace(MINUS, '-')}{latex.number(size)}"
        if term is not None:
            is_symbol = term.latex.startswith(("x", "y"))
            text += term.text if is_symbol and "×" not in size else f" × {term.text}"
            maths += rf"\,{term.latex}" if is_symbol else rf" \times {term.latex}"
    return Written(text, maths, tuple(coefficient for coefficient, _ in terms))
