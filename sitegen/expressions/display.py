"""The result of an expression, as it appears in prose and in maths."""

from sitegen.expressions.vocabulary import is_p_value
from sitegen.problems import SitegenError
from sitegen.wording import latex, numbers, words
from sitegen.wording.equations import Written


def as_text(value: object) -> str:
    """Plain text, not yet escaped for HTML."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if is_p_value(value) and not value:
        return numbers.p_value(0.0)
    if value is None or isinstance(value, int | float):
        return numbers.show(value)
    if isinstance(value, str | Written) or getattr(value, "IS_SHOWN", False):
        return str(value)
    if isinstance(value, list | tuple):
        return words.listing(map(as_text, value))
    if _is_function(value):
        raise SitegenError("this is a function, so it needs brackets after it, as in predict(10).")
    known = sorted(getattr(type(value), "EXPOSED", ()))
    likely = [
        name for name in ("slope", "residual", "p", "mean", "message") if name in known
    ] or known
    example = f" Name one of its parts, such as .{likely[0]}." if likely else ""
    raise SitegenError(f"{describe(value)} cannot be shown as it is.{example}")


def as_latex(value: object) -> str:
    if isinstance(value, Written):
        return value.latex
    if isinstance(value, int | float) and not isinstance(value, bool):
        return latex.number(as_text(value))
    return latex.text(as_text(value))


def describe(value: object) -> str:
    """What a value is, for an error message. A class names itself with `NOUN`."""
    if value is None:
        return "an undefined number"
    if isinstance(value, int | float):
        return f"the number {numbers.show(value)}"
    if isinstance(value, str):
        return f'the text "{value[:40]}"'
    if isinstance(value, list | tuple):
        return "a list"
    return "a function" if _is_function(value) else str(getattr(type(value), "NOUN", "this value"))


def _is_function(value: object) -> bool:
    """An object with parts of its own may take brackets too."""
    return callable(value) and not hasattr(type(value), "EXPOSED")
