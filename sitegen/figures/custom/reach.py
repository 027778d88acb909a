"""What a spec may not ask for, since it would reach outside the chart."""

import re
from collections.abc import Iterable

from sitegen.figures.custom.tree import Spec, mistake, objects

_REFUSED = {
    "url": "a chart cannot load a file or address, so it shows no images.",
    "href": "a chart cannot hold links. Put the link in its caption.",
}
# As a colour or a cursor, this would be fetched. CSS lets any letter be written as an escape.
_ADDRESS = re.compile(r"(?i)\b(?:url|src|image-set)\(|\\[0-9a-z][^()]*\(")
_PAINTS = re.compile(r"(?i)value|range|.*(?:colou?r|fill|stroke|cursor)")


def refuse_reaching_out(spec: Spec) -> None:
    for node, path in objects(spec):
        if "image" in (node.get("mark"), node.get("type")):
            raise mistake(_REFUSED["url"], (*path, "mark" if "mark" in node else "type"))
        for key, value in node.items():
            # In these, keys are the names of fields.
            if key in _REFUSED and "value" not in path and path[-1:] != ("bind",):
                raise mistake(_REFUSED[key], (*path, key))
            if key == "element" and "bind" in path and isinstance(value, str):
                raise mistake('a control goes below its chart. Take "element" out.', (*path, key))
            if key == "cursor" and isinstance(value, dict):
                raise mistake('"cursor" should be a name, such as "pointer".', (*path, key))
            if _PAINTS.fullmatch(key) and _has_address(value if key == "range" else [value]):
                raise mistake("a chart cannot load a file or address.", (*path, key))


def refuse_addresses_as_colours(spec: Spec, tables: Iterable[list[Spec]]) -> None:
    """For a live chart, which may come to draw rows that its first picture leaves out."""
    for node, path in objects(spec):
        is_paint = any(_PAINTS.fullmatch(str(step)) for step in path)
        is_raw = "expr" in node or node.get("scale", True) is None or path[-1:] == ("range",)
        if is_paint and is_raw and any(_has_address(r.values()) for t in tables for r in t):
            raise mistake("this takes colours from the data, where a cell holds an address.", path)


def _has_address(values: object) -> bool:
    return isinstance(values, Iterable) and any(
        isinstance(value, str) and _ADDRESS.search(value) for value in values
    )
