"""A spec's faults against Vega-Lite's schema, in a teacher's words."""

import json
from typing import Any

from sitegen.figures.custom.engine import ask
from sitegen.figures.custom.tree import Spec
from sitegen.problems import Problem, SitegenError, closest
from sitegen.storage.cache import Cache
from sitegen.wording.words import listing

_MOST_FAULTS = 10
_MOST_CHOICES = 30
_SHAPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "a set of properties",
    "string": "text",
}
_BOUNDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "minItems": "have at least {} items",
    "maxItems": "have at most {} items",
}


def require_valid(spec: Spec, cache: Cache) -> None:
    faults, _ = ask(cache, "check", spec)
    # A misspelt property is also a missing one, and a value of the wrong type is no choice.
    misspelt = {tuple(f["path"][:-1]) for f in faults if f["rule"] == "unknown"}
    problems: dict[tuple[Any, ...], Problem] = {}
    for fault in sorted(faults, key=lambda fault: fault["rule"] != "choice"):
        path = tuple(fault["path"])
        if fault["rule"] != "missing" or path not in misspelt:
            problems.setdefault(path, Problem(_explain(fault), option=path))
    if problems:
        raise SitegenError(*list(problems.values())[:_MOST_FAULTS])


def _explain(fault: dict[str, Any]) -> str:
    names = [f'"{step}"' for step in fault["path"] if isinstance(step, str)]
    outer, name = ["the spec", "the spec", *names][-2:]
    if fault["path"] and isinstance(fault["path"][-1], int):
        name = f"item {fault['path'][-1] + 1} of {name}"
    rule, known, given = fault["rule"], fault["known"], fault["given"]
    shown = json.dumps(given, ensure_ascii=False)[:60]
    if rule == "unknown" and name == '"selection"':
        return '"selection" is from Vega-Lite 4. Write "params", or save it from a newer altair.'
    if rule == "unknown":
        return f"Vega-Lite has no {name} in {outer}." + closest(fault["path"][-1], known)
    if rule == "missing":
        return f'{name} needs "{known[0]}".'
    if rule == "choice":
        choices = [str(choice) for choice in known if choice]
        advice = closest(str(given), choices)
        if not advice and 0 < len(choices) <= _MOST_CHOICES:
            advice = " Choose from: " + ", ".join(f'"{each}"' for each in sorted(choices)) + "."
        return f"{name} cannot be {shown}.{advice}"
    if rule == "type":
        shapes = listing([_SHAPES[shape] for shape in known], joiner="or")
        return f"{name} should be {shapes}" + ("." if given is None else f", not {shown}.")
    return f"{name} should {_BOUNDS.get(rule, 'be written as Vega-Lite has it').format(*known)}."
