"""A formula on one line of text, as in "b = r SD_y/SD_x" or "√(1 − r²)"."""

import re
from functools import lru_cache

from sitegen.render.maths_tree import INVISIBLE, MathsNode, maths_tree

_RAISED = dict(zip("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", strict=True)) | {s: s for s in "′″*∗°"}
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_ACCENTS = dict(
    zip("ˆ^¯‾\u0332˜~˙", "\u0302\u0302\u0304\u0304\u0304\u0303\u0303\u0307", strict=True)
)
_SUMS = ("∑", "∏", "∫")
_ONE_TERM = re.compile(r"√?(?:[\w.,\u0300-\u036f]*(?:\([^()]*\))?[⁰¹²³⁴-⁹]*)")
_NEEDLESS_SPACE = re.compile(r"(?<=[(\[]) | (?=[)\],;])")


@lru_cache(maxsize=4096)
def maths_text(markup: str) -> str:
    return _tidy(_text(maths_tree(markup)))


def _tidy(text: str) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(text.split()))


def _text(node: MathsNode) -> str:
    parts = [_text(child) for child in node.children]
    match node.tag, parts:
        case "mphantom" | "annotation" | "annotation-xml", _:
            return ""
        case "mspace", _:
            return " " if "width" in node.attributes else ""
        case "mfrac", [top, bottom] if 'linethickness="0' in node.attributes:
            return f"{top}; {bottom}"
        case "mfrac", [top, bottom]:
            return f" {_term(top)}/{_term(bottom)} "
        case "msqrt", _:
            return f"√{_term(''.join(parts))} "
        case "mroot", [base, index]:
            return f"{_term(base)}^(1/{_term(index)}) "
        case "mover", [base, accent] if accent in _ACCENTS:
            return "".join(letter + _ACCENTS[accent] for letter in base.strip())
        case "mover" | "munder", [base, _] if "accent" in node.attributes:
            return base
        case "msub" | "munder", [base, below]:
            return _scripted(base, below, "")
        case "msup" | "mover", [base, above]:
            return _scripted(base, "", above)
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(base, below, above)
        case "mtable", _:
            return "; ".join(parts)
        case "mtr", _:
            return " ".join(parts)
        case _, []:
            return _token(node)
    return "".join(parts)


def _token(node: MathsNode) -> str:
    text = INVISIBLE.sub("", node.text)
    if node.is_infix or text in _SUMS:
        return f" {text} "
    if text == "," and 'rspace="0"' not in node.attributes:
        return ", "
    # The converter gives a named operator its room as an attribute.
    before, after = (
        " " if re.search(f'{side}="(?!0")', node.attributes) else ""
        for side in ("lspace", "rspace")
    )
    return before + text + after


def _scripted(base: str, below: str, above: str) -> str:
    text, is_spelt = base.rstrip(), False
    for script, sign, small in ((_tidy(below), "_", _LOWERED), (_tidy(above), "^", _RAISED)):
        if script:
            is_spelt = not set(script) <= small.keys()
            text += sign + _term(script) if is_spelt else "".join(small[s] for s in script)
    return f"{text} " if is_spelt or base.strip() in _SUMS else text


def _term(text: str) -> str:
    text = _tidy(text)
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
