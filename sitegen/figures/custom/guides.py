"""The labels of axes and legends: how they read, and which of them say something."""

import math
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

from sitegen.figures.custom.tree import Spec, objects

# Classes for the labels in the SVG, which would not otherwise tell one kind from another.
TICKS, ALONG_X = "sitegen-ticks", "sitegen-along-x"
_DISCRETE = ("band", "point", "ordinal")
_NUMBER = re.compile(r"[-−]?\d[\d,]*(?:\.\d+)?")
_UNGROUPED = r"replace(datum.label, regexp('(^|[^0-9,])([0-9]),([0-9]{3})(?!,)', 'g'), '$1$2$3')"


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


def ungroup_thousands(compiled: Spec) -> None:
    """As in figures, there is no comma below 10,000, so a year reads as one."""
    for guide, is_discrete in _guides(compiled):
        if not is_discrete and "format" not in guide and guide.get("labels", True):
            _labels(guide).setdefault("update", {}).setdefault("text", {"signal": _UNGROUPED})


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
    found = {label: _NUMBER.findall(label) for label in labels}
    values = [float(n[0].replace(",", "").replace("−", "-")) for n in found.values() if n]
    steps = [after - before for before, after in pairwise(values)]
    is_even = len(steps) > 1 and all(math.isclose(s, steps[0], rel_tol=1e-6) for s in steps)
    return {
        label
        for label, numbers in found.items()
        if (is_even and len(numbers) == 1)
        or all(len(re.sub(r"\D", "", number).strip("0")) <= 2 for number in numbers)
    }
