"""The values, label and tag inside a formula."""

import re
from collections.abc import Container

from sitegen.lessons.syntax.slots import Formula, Value
from sitegen.lessons.syntax.spans import Span
from sitegen.problems import SitegenError

_VALUE = re.compile(r"\{\{ ((?:(?!\{\{ ).)+?) \}\}")
_UNSPACED = re.compile(r"\{\{ *(?P<name>[A-Za-z_]\w*+)(?P<rest>[^{}\\]{0,100})\}\}")
_EXPRESSION = re.compile(r"\.[a-z_]+(?![\w.])|\.[a-z_]+\.|\| *(?:decimals|percent)")
_NAMING = re.compile(r"\\(label|tag)\*?\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(?:eq)?ref\{([^{}\s()]+)\}")


def read_formula(span: Span, names: Container[str]) -> Formula:
    """`names` are the lesson's fits and values, to tell `{{slope}}` from LaTeX's own braces."""
    display = span.kind == "display"
    namings = _NAMING.findall(span.text)
    named = dict(namings)
    if len(named) < len(namings) or (named and not display):
        raise SitegenError(r"only display maths, in $$…$$, can have a \label or \tag: one of each.")
    if REFERENCE.search(span.text):
        raise SitegenError(r"a \ref cannot be part of a formula. Write [](#id) in the text.")
    parts: list[str | Value] = []
    line = span.line
    for index, piece in enumerate(_VALUE.split(_NAMING.sub("", span.text))):
        parts.append(Value(piece.strip(), line) if index % 2 else piece)
        line += piece.count("\n")
        for found in () if index % 2 else _UNSPACED.finditer(piece):
            known = found["name"] in names and len(found["name"]) > 1
            if known or _EXPRESSION.search(found["rest"]):
                inner = (found["name"] + found["rest"]).strip()
                raise SitegenError(f"a value needs spaces inside its braces: {{{{ {inner} }}}}.")
    return Formula(tuple(parts), span.line, display, named.get("label"), named.get("tag"))
