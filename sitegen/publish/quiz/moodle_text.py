"""HTML for Moodle's filters: formulas are TeX, and nothing else can be taken for TeX or a gap."""

import re
from collections.abc import Callable
from html import escape

from markupsafe import Markup

from sitegen.lessons.plain_text import readable_text
from sitegen.render.maths_tex import maths_tex
from sitegen.render.maths_tree import FORMULA

_SPECIAL = re.compile(
    rf"(?P<maths>(?:{FORMULA.pattern})+)|<(script|style)\b.*?</\2>|(?P<sign>[\\{{]|\$(?=\$))", re.S
)
_IN_TAG = re.compile(r"[^<>]*>")
_STARTS_A_GAP = re.compile(r"#\d+\}|\d*:[A-Z]")
_JOINER = "\N{WORD JOINER}"


def with_tex(html: str) -> Markup:
    return _written(html, _as_tex)


def for_pop_up(html: str) -> Markup:
    """Moodle adds a pop-up to the page after MathJax has run, so TeX would show as it is typed."""
    return _written(html, lambda maths: _unfiltered(_written(escape(readable_text(maths)), str)))


def for_list(text: str) -> Markup:
    """An entry of a drop-down list, which can hold no element."""
    return Markup(escape(re.sub(r"\\|\$(?=\$)", rf"\g<0>{_JOINER}", text)))


def _written(html: str, formulas: Callable[[str], str]) -> Markup:
    html = str(html)

    def replacement(found: re.Match[str]) -> str:
        if found["maths"]:
            return formulas(found["maths"])
        if not (sign := found["sign"]):
            return found[0]
        # An entity is enough for the server, but an editor undoes it, and MathJax reads through it.
        entity = f"&#{ord(sign)};"
        if sign == "{":
            return entity + _JOINER * bool(_STARTS_A_GAP.match(html, found.end()))
        return entity if _IN_TAG.match(html, found.end()) else _unfiltered(entity)

    return Markup(_SPECIAL.sub(replacement, html))


def _as_tex(formulas: str) -> str:
    written = []
    for formula in FORMULA.findall(formulas):
        tex = escape(maths_tex(formula), quote=False)
        is_display = 'display="block"' in formula.partition(">")[0]
        written.append(rf"\[{tex}\]" if is_display else rf"\({tex}\)")
    return "".join(written)


def _unfiltered(html: str) -> str:
    """Moodle's own class, which also keeps "(y)" from becoming an emoticon."""
    return f'<span class="nolink">{html}</span>'
