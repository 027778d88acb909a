"""Last touches to the Vega that a spec compiles to."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from itertools import count

from sitegen.figures.custom.names import restored
from sitegen.figures.custom.tree import Spec, objects

_TOOLTIP_KEY = re.compile(r'(?:(?<=\{)|(?<=, ))"(?:[^"\\]|\\.)*"(?=: )')
_CHANCE = re.compile(r"\b(?:random\(\s*\)|sample(Normal|LogNormal|Uniform)\(\s*(\))?)")
_MADE_TITLE = re.compile(r"(\w+ of )?(.*?)( \([\w-]+\))?")


def retitle(compiled: Spec, titles: Mapping[str, str], typed: Collection[str]) -> None:
    """Where Vega-Lite made a title from a header, use the column's label and unit."""

    def title(text: str) -> str:
        if text in typed:
            return text
        parts = [text] if text in titles else text.split(", ")
        return restored(", ".join(dict.fromkeys(map(one, parts))))

    def one(text: str) -> str:
        made = _MADE_TITLE.fullmatch(text)
        if text in titles or not made or made[2] not in titles:
            return titles.get(text, text)
        return f"{made[1] or ''}{titles[made[2]]}{(made[3] or '').replace(' (binned)', '')}"

    for node, path in objects(compiled):
        key = "text" if path[-1:] == ("title",) else "title"
        if isinstance(node.get(key), str):
            node[key] = title(node[key])
        if path[-1:] == ("tooltip",) and "signal" in node:
            node["signal"] = _in_keys(node["signal"], title)
        if path[-1:] == ("bind",) and isinstance(node.get("name"), str):
            node["name"] = restored(node["name"])


def _in_keys(expression: str, change: Callable[[str], str]) -> str:
    def changed(key: re.Match[str]) -> str:
        return json.dumps(change(re.sub(r"\\(.)", r"\1", key[0][1:-1])))

    return _TOOLTIP_KEY.sub(changed, expression)


def settle_chance(compiled: Spec) -> None:
    """Vega's `random()` takes no seed, so jitter would differ at each build and on waking."""
    calls = count(1)

    def settled(call: re.Match[str]) -> str:
        share = f"(abs(sin(datum._place * 12.9898 + {next(calls)} * 78.233)) * 43758.5453 % 1)"
        return f"quantile{call[1]}({share}{call[2] or ', '}" if call[1] else share

    for node, _ in objects(compiled.get("data")):
        steps = []
        for step in node.get("transform", ()):
            if step["type"] in ("formula", "filter") and _CHANCE.search(step["expr"]):
                steps.append({"type": "window", "ops": ["row_number"], "as": ["_place"]})
                step["expr"] = _CHANCE.sub(settled, step["expr"])
            steps.append(step)
        if steps:
            node["transform"] = steps


def with_rows(compiled: Spec, tables: Mapping[str, list[Spec]]) -> Spec:
    data = [
        {**entry, "values": tables[entry["name"]]} if entry["name"] in tables else entry
        for entry in compiled.get("data", ())
    ]
    return {**compiled, "data": data}
