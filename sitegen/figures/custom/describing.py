"""What a chart is, for a reader who cannot see it. It states no finding, so it gives none away."""

from collections.abc import Iterator, Sequence

from sitegen.figures.custom.names import restored
from sitegen.figures.custom.tree import Spec, mark_of, params_of, views
from sitegen.wording.numbers import with_decimal_mark
from sitegen.wording.words import listing, separated

_MARKS = {
    "arc": "sectors",
    "area": "shaded areas",
    "bar": "bars",
    "boxplot": "box plots",
    "circle": "points",
    "errorband": "error bands",
    "errorbar": "error bars",
    "geoshape": "shapes",
    "line": "lines",
    "rect": "shaded cells",
    "rule": "straight lines",
    "square": "points",
    "text": "labels",
    "trail": "lines",
}


def describe(spec: Spec, names: Sequence[str]) -> str:
    """`names` are the titles of its axes and legends, as drawn."""
    every = [view for view, _ in views(spec)]
    marks = dict.fromkeys(_MARKS.get(m, f"{m}s") for m in map(mark_of, every) if m)
    splits = {"facet", "row", "column", "concat", "hconcat", "vconcat"}
    in_panels = any(
        splits.intersection([*view, *view.get("encoding", ())]) or _repeats_panels(view)
        for view in every
    )
    shown = f", showing {listing(names, most=8)}" if names else ""
    return f"A chart of {listing(marks)}{' in several panels' * in_panels}{shown}."


def _repeats_panels(view: Spec) -> bool:
    return bool(set(view.get("repeat", ())) - {"layer"})


def settings(spec: Spec) -> str:
    """Where its controls stand, for the picture that has none."""
    return " ".join(f"{name}: {value}." for name, value in _settings(spec))


def _said(value: object) -> str:
    return with_decimal_mark(str(value)) if isinstance(value, float) else str(value)


def _settings(spec: Spec) -> Iterator[tuple[str, str]]:
    for param in params_of(spec):
        bind, value = param.get("bind"), param.get("value")
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            value = separated(map(_said, value[0].values()))
        if isinstance(bind, dict) and "input" in bind and isinstance(value, str | int | float):
            labels = zip(bind.get("options", ()), bind.get("labels", ()), strict=False)
            value = next((label for option, label in labels if option == value), value)
            said = ("no", "yes")[value] if isinstance(value, bool) else _said(value)
            yield restored(bind.get("name") or param["name"]).strip(" :"), said
