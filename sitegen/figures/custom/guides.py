"""The labels of axes and legends: how they read, and which of them say something."""

import math
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

from sitegen.figures.custom.tree import Spec, objects
from sitegen.wording.notation import current
from sitegen.wording.numerals import numerals_in

# Classes for the labels in the SVG, which would not otherwise tell one kind from another.
TICKS, ALONG_X = "sitegen-ticks", "sitegen-along-x"
_DISCRETE = ("band", "point", "ordinal")
_AS_NUMBER = "isNumber(datum.value) ? format(datum.value, '') : datum.label"


def _guides(compiled: Spec) -> Iterator[tuple[Spec, bool]]:
    """Each axis and legend, and whether its scale is discrete."""
    nodes = [node for node, _ in objects(compiled)]
    discrete = {s["name"] for n in nodes for s in _listed(n, "scales") if s["type"] in _DISCRETE}
    for node in nodes:
        for guide in (*_listed(node, "axes"), *_listed(node, "legends")):
            yield guide, any(isinstance(name, str) and name in discrete for name in guide.values())


def _listed(node: Spec, key: str) -> list[Spec]:
    return node[key] if isinstance(node.get(key), list) else []


def _labels(guide: Spec) -> Spec:
    labels: Spec = guide.setdefault("encode", {}).setdefault("labels", {})
    return labels


def write_labels(compiled: Spec) -> None:
    """As in figures, digits are not grouped below 10,000, so a year reads as one."""
    notation = current()
    mark = notation.group.replace("'", r"\'")
    lone = mark.replace(".", "[.]")
    thousand = f"(^|[^0-9{mark}])([0-9]){lone}([0-9]{{3}})(?!{lone})"
    ungrouped = f"replace(datum.label, regexp('{thousand}', 'g'), '$1$2$3')"
    for guide, is_discrete in _guides(compiled):
        is_as_wanted = is_discrete and notation.decimal == "."
        if not is_as_wanted and "format" not in guide and guide.get("labels", True):
            text = {"signal": _AS_NUMBER if is_discrete else ungrouped}
            _labels(guide).setdefault("update", {}).setdefault("text", text)


def with_classes(compiled: Spec) -> Spec:
    compiled = deepcopy(compiled)
    # Vega makes a mark's name its class, and needs each name to differ.
    for index, (guide, is_discrete) in enumerate(_guides(compiled)):
        if not is_discrete:
            _labels(guide)["name"] = f"{TICKS}-{index}"
        elif "scale" in guide and guide.get("orient") in ("top", "bottom"):
            _labels(guide)["name"] = f"{ALONG_X}-{index}"
    return compiled


def round_ticks(labels: Sequence[str]) -> set[str]:
    """Those of a continuous scale that only rule it. It may also be labelled at an exact value."""
    found = {label: numerals_in(label) for label in labels}
    values = [numbers[0].value for numbers in found.values() if numbers]
    steps = [after - before for before, after in pairwise(values)]
    is_even = len(steps) > 1 and all(math.isclose(s, steps[0], rel_tol=1e-6) for s in steps)
    return {
        label
        for label, numbers in found.items()
        if (is_even and len(numbers) == 1)
        or all(len(number.digits.replace(".", "").strip("0")) <= 2 for number in numbers)
    }
