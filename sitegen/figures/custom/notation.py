"""A chart's numbers in the course's language. Vega writes them, on the page as in the build."""

import re

from sitegen.figures.custom.tree import Spec, objects
from sitegen.wording.notation import ENGLISH, current

# How Vega-Lite shows a category, which may be a number.
_CATEGORY = re.compile(r'isValid\(((?:datum|parent)\["(?:[^"\\]|\\.)*"\])\) \? (?=.*?""\+\1)')
_SHOWN = ("text", "tooltip")


def follow_notation(compiled: Spec) -> None:
    """A spec's own `config.locale` is left as it is."""
    notation = current()
    if notation == ENGLISH:
        return
    number = {
        "decimal": notation.decimal,
        "thousands": notation.group,
        # Vega starts the list again when it runs out.
        "grouping": [3, *[notation.group_size] * 9],
        "percent": notation.percent.partition("#")[2] or "%",
        "currency": notation.money.replace("¤", "$").split("#"),
    }
    compiled.setdefault("config", {}).setdefault("locale", {}).setdefault("number", number)
    for node, path in objects(compiled):
        if path[-1:] and path[-1] in _SHOWN and isinstance(node.get("signal"), str):
            formatted = r'isNumber(\1) ? format(\1, "") : \g<0>'
            node["signal"] = _CATEGORY.sub(formatted, node["signal"])
