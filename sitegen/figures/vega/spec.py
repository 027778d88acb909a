"""The layout as a Vega spec: compiled once per installation, and filled in for each chart."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from sitegen.figures.axes.frame import Frame
from sitegen.storage.cache import digest, installation, user_cache

Spec = dict[str, Any]


@cache
def compiled() -> Spec:
    """The result is shared, so copy what you change."""
    spec: Spec = json.loads(user_cache().remember_text(digest("layout", installation()), _compile))
    return spec


def _compile() -> str:
    import vl_convert

    from sitegen.figures.vega.layout import layout

    return json.dumps(vl_convert.vegalite_to_vega(layout().to_dict()))


def filled(frame: Frame, layers: Mapping[str, object]) -> Spec:
    """A spec to paint, with the rows of each layer that has any."""
    spec, given = compiled(), {**frame.params(), **layers}

    def fill(entries: list[Spec], key: str) -> list[Spec]:
        return [{**e, key: given[e["name"]]} if e["name"] in given else e for e in entries]

    data = fill(spec["data"], "values")
    # Vega spends about as long on an empty layer as on a full one.
    empty = {entry["name"] for entry in data if not entry.get("values")}
    return {
        **spec,
        "width": frame.width,
        "height": frame.height,
        "padding": {side: getattr(frame, side) for side in ("left", "top", "right", "bottom")},
        "signals": fill(spec["signals"], "value"),
        "data": [entry for entry in data if entry.get("source", entry["name"]) not in empty],
        "marks": [mark for mark in spec["marks"] if mark["name"].split("_")[0] not in empty],
    }
