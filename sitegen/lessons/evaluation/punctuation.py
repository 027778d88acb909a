"""A browser may break a line on either side of a formula, so its punctuation is tied to it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from sitegen.lessons.page import Content, Element, Templated
from sitegen.lessons.withholding.statements import Stated, stated
from sitegen.render.maths_tree import FORMULA

WIDE_MATHS = "blocks/wide-maths.html"
# A mark is taken into any emphasis that lies between it and the formula.
_OPENING = re.compile(r"(?P<marks>[(\[‘“]{1,4})(?P<tags>(?:<(?:em|strong)>)*)\Z")
_CLOSING = re.compile(
    r"(?P<tags>(?:</(?:em|strong|a)>)*)(?P<marks>(?:[a-z\xa0\u202f]{0,2}[.,;:?!)\]’”»…%。，])+)"
)


def with_punctuation_held(content: Sequence[Markup | Element]) -> Content:
    pieces = list(content)
    for at, piece in enumerate(pieces):
        is_wide = isinstance(piece, Templated) and piece.template == WIDE_MATHS
        formula = piece.content[0] if isinstance(piece, Templated) and is_wide else piece
        if not (isinstance(formula, Stated) and formula.explain and "</math>" in formula):
            continue
        before, after = _take(pieces, at - 1, is_opening=True), _take(pieces, at + 1)
        held = stated(_held(formula, before, after), formula.explain)
        pieces[at] = replace(piece, content=(held,)) if isinstance(piece, Templated) else held
    return tuple(pieces)


def _take(pieces: list[Markup | Element], at: int, is_opening: bool = False) -> str:
    """Remove the marks next to a formula from the typed text at this place, and return them."""
    text = pieces[at] if 0 <= at < len(pieces) else None
    if not isinstance(text, str) or isinstance(text, Stated):
        return ""
    if not (found := _OPENING.search(text) if is_opening else _CLOSING.match(text)):
        return ""
    pieces[at] = Markup(text[: found.start("marks")] + text[found.end("marks") :])
    return found["marks"]


def _held(html: str, before: str, after: str) -> str:
    """A long formula is several, which may part on paper. So only its ends are tied."""

    def tied(found: re.Match[str]) -> str:
        opening = before * (found.start() == html.index("<math"))
        closing = after * (found.start() == html.rindex("<math"))
        marked = f"{opening}{found[0]}{closing}"
        return f'<span class="unbroken">{marked}</span>' if opening or closing else marked

    return FORMULA.sub(tied, str(html))
