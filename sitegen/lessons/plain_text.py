"""The words of some HTML, for titles, attributes and search."""

import html
import re

from sitegen.lessons.rendered import MARK, mark
from sitegen.render.maths_text import maths_text
from sitegen.render.maths_tree import INVISIBLE

_NOT_WORDS = re.compile(
    r"<(script|style|svg|template|button|select|noscript)\b.*?(?:</\1>|\Z)", re.S | re.IGNORECASE
)
_POWER = re.compile(r"<mn>([0-9]+)</mn></msup>")
_ACCENT = re.compile(r"<mo[^<>]*>([ˆ¯‾])</mo></mover>")
_COMBINING = {"ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304"}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BREAK = re.compile(
    r"</?(?:p|div|li|t[dhr]|h[1-6]|br|d[dt]|pre|summary|(?:fig)?caption|mtr|label|legend)\b[^<>]*>"
)
_MATHS = re.compile(r"<math(?:\s[^<>]*)?>(?:(?!<math\b).)*?</math>", re.S)
# Where a wide formula was cut, to wrap on paper.
_SEAM = re.compile(r'</math><math[^<>]*>(?=<mo form="infix")')
_WORDS_TO_COME = re.compile(r"<\?sitegen (label \d+|chapter) ?\?>")
_TAG = re.compile(r"<[^<>]*>")
# A no-break space within a number is part of it.
_SPACE = re.compile(r"(?!(?<=[0-9])[\xa0\u202f][0-9%])(?:\s{2,}|[^\S ])")


def marked_text(markup: str) -> str:
    """Readable text, escaped, that keeps the marks which will become words such as "Figure 3.2"."""
    fenced = _WORDS_TO_COME.sub("\0\\1\0", str(markup).replace("\0", ""))
    pieces = enumerate(readable_text(fenced).split("\0"))
    return "".join(
        mark(*piece.split()) if index % 2 else html.escape(piece, quote=False)
        for index, piece in pieces
    )


def readable_text(markup: str) -> str:
    """With fractions, roots and subscripts spelt out."""
    whole = _SEAM.sub("", str(markup))
    return plain_text(_MATHS.sub(lambda maths: html.escape(maths_text(maths[0])), whole))


def plain_text(markup: str) -> str:
    """Only the characters. Saved answers name a choice by these, so they must not change."""
    if markup.isalnum():
        return str(markup)
    markup = _NOT_WORDS.sub(" ", MARK.sub("", str(markup)))
    markup = _POWER.sub(lambda power: power[1].translate(_SUPERSCRIPTS), markup)
    markup = _ACCENT.sub(lambda accent: _COMBINING[accent[1]], markup)
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", markup)))
    return _SPACE.sub(" ", INVISIBLE.sub("", text)).strip()
