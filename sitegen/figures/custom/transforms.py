"""What each of Vega-Lite's transforms reads and makes."""

from collections.abc import Iterator
from typing import Any

from sitegen.figures.custom.names import safe, unescaped
from sitegen.figures.custom.tree import Spec
from sitegen.settings.typed import OptionPath

# Those whose own key names the fields that they read.
_OF_FIELDS = (
    "density", "flatten", "fold", "impute", "loess", "lookup", "pivot", "quantile", "regression",
    "stack", "extent",
)  # fmt: skip
# Those that replace the rows with new ones, of which only `groupby` is as before.
KEYED = ("aggregate", "density", "loess", "pivot", "quantile", "regression")
_USUAL = {"density": ["value", "density"], "fold": ["key", "value"], "quantile": ["prob", "value"]}


def kind_of(step: Spec) -> str:
    return next((kind for kind in (*_OF_FIELDS, "aggregate", "bin") if kind in step), "")


def places_of_fields(step: Spec, kind: str) -> Iterator[tuple[Any, str | int, OptionPath]]:
    """Where a step names a field other than under "field": the holder, the key and the path."""
    keys = ["groupby", "on", "key", *[kind] * (kind in _OF_FIELDS), *["value"] * (kind == "pivot")]
    for key in keys:
        if isinstance(step.get(key), list):
            yield from ((step[key], index, (key, index)) for index in range(len(step[key])))
        elif key in step:
            yield step, key, (key,)


def made_by(step: Spec, kind: str) -> list[str]:
    """The fields that a step makes. They too are given safe names."""
    parts = [p for key in ("aggregate", "joinaggregate", "window") for p in step.get(key, ())]
    made: list[str] = []
    for part in (step, *parts):
        if isinstance(name := part.get("as"), str):
            part["as"] = safe(unescaped(name))
            made += [part["as"], *[f"{part['as']}_end"] * (kind in ("bin", "stack"))]
            made += [f"{part['as']}_end"] * ("timeUnit" in step)
        elif name:
            name[:] = (safe(unescaped(each)) for each in name)
            made += name
    if kind == "regression" and step.get("params"):
        return ["coef", "rSquared", "keys"]
    if made:
        return made
    if kind in ("regression", "loess"):
        return [step["on"], step[kind]]
    return list(step["from"].get("fields", ()) if kind == "lookup" else _USUAL.get(kind, ()))
