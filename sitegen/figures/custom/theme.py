"""The site's look, as Vega-Lite's configuration, and a layout for a phone."""

import re
from collections.abc import Collection
from copy import deepcopy

from sitegen.figures import styles
from sitegen.figures.custom.tree import Spec, objects, views

FONT = "Source Sans Pro"
_NARROW_WIDTH = 265
_ROW_HEIGHT = 26
_GROUPS = [styles.BLUE, styles.ORANGE, styles.GREEN, styles.PURPLE, styles.GOLD, styles.MUTED]
_MORE_GROUPS = ["#1ba3b8", "#d6455d", "#7d9b28", "#8672d8"]
# Vega cannot blend CSS variables, so this keeps to shades that show on light and dark paper.
_RAMP = {"scheme": "viridis", "extent": [0.88, 0.25]}
_STACKED = {"bottom": {"direction": "vertical"}}
_THEMED = dict.fromkeys(["black", "#000", "#000000"], styles.INK) | dict.fromkeys(
    ["white", "#fff", "#ffffff"], styles.PAPER
)
_COLOUR_KEY = re.compile(r"(?i).*(?:color|fill|stroke)")
# What altair puts in every spec, though its author did not ask.
_ALTAIRS_VIEW = {"continuousWidth": 300, "continuousHeight": 300}


def adopt(spec: Spec) -> None:
    """Take out what would fight the page, which gives a chart its paper and its room."""
    config = spec.get("config", {})
    if _ALTAIRS_VIEW.items() <= config.get("view", {}).items():
        config["view"] = {k: v for k, v in config["view"].items() if k not in _ALTAIRS_VIEW}
    for holder in (spec, config):
        holder.pop("background", None)
    for view, _ in views(spec):
        for side in ("width", "height"):
            if view.get(side) == "container":
                del view[side]


def configuration(spec: Spec, categories: Collection[str], side_by_side: int, narrow: bool) -> Spec:
    """A spec's own `config` is laid over this. `categories` lie along x, where they are known."""
    width, height = _view_size(spec, narrow)
    size = 12 if narrow else 13
    text: Spec = {"labelColor": styles.MUTED, "titleColor": styles.INK, "titleFontWeight": "normal"}
    text |= {"labelFontSize": size, "titleFontSize": size}
    room = width / max(1, len(categories))
    is_level = bool(categories) and 0.55 * size * max(map(len, categories)) < room
    own_width = spec["width"] if isinstance(spec.get("width"), int | float) else width
    box_room = own_width / max(1, len(categories)) / side_by_side
    box_size = min(30, 0.7 * (_ROW_HEIGHT if _has_rows(spec) else box_room))
    line = {"color": styles.INK}
    return {
        "aria": False,
        "background": "transparent",
        "font": FONT,
        "padding": 6,
        "view": {"continuousWidth": width, "continuousHeight": height, "stroke": None}
        # A few bars or boxes fill the width. At Vega-Lite's 20 pixels each they would huddle.
        | {"discreteWidth": width if room > size else {"step": size + 1}}
        | {"discreteHeight": {"step": _ROW_HEIGHT}},
        "axisXDiscrete": {"labelAngle": 0} if is_level else {},
        "mark": {"color": styles.BLUE},
        "rule": line,
        "text": {**line, "fontSize": size - 1},
        "boxplot": {"median": {"color": styles.PAPER}, "size": box_size},
        "selection": {"interval": {"mark": {"fill": styles.MUTED, "stroke": styles.EDGE}}},
        "title": {"color": styles.INK, "subtitleColor": styles.MUTED, "fontSize": size + 2}
        | {"fontWeight": 600, "subtitleFontSize": size},
        "axis": {**text, "domainColor": styles.EDGE, "tickColor": styles.EDGE}
        | {"gridColor": styles.RULE, "gridWidth": 0.6, "labelSeparation": 4},
        "legend": {**text, "symbolBaseStrokeColor": styles.MUTED, "gradientStrokeWidth": 0}
        | ({"orient": "bottom", "columns": 3, "layout": _STACKED} if narrow else {}),
        "header": {**text, "labelColor": styles.INK},
        "range": {"category": _GROUPS + _MORE_GROUPS}
        | dict.fromkeys(["ramp", "heatmap", "ordinal"], _RAMP),
    }


def _has_rows(spec: Spec) -> bool:
    """Whether categories run down y."""
    sides = (view.get("encoding", {}).get("y") or {} for view, _ in views(spec))
    return any("field" in y and y.get("type") != "quantitative" for y in sides)


def _panels_across(spec: Spec) -> int:
    """Roughly: how many a facet makes is not known until it is drawn."""
    across = 1
    for view, _ in views(spec):
        repeat, encoding = view.get("repeat", {}), view.get("encoding", {})
        listed = view.get("hconcat") or view.get("concat")
        listed = listed or (repeat if isinstance(repeat, list) else repeat.get("column", ()))
        facet = view.get("facet", {})
        is_split = {"column", "facet"}.intersection(encoding) or facet.keys() - {"row"}
        columns = view.get("columns") or encoding.get("facet", {}).get("columns")
        across = max(across, int(columns or (3 if is_split else len(listed))))
    return across


def _view_size(spec: Spec, narrow: bool) -> tuple[int, int]:
    across = _panels_across(spec)
    is_stacked = any(
        "vconcat" in view or "row" in (*view.get("encoding", ()), *view.get("facet", ()))
        for view, _ in views(spec)
    )
    width = max(90, (_NARROW_WIDTH + 25 if narrow else 500) // across - 25)
    return width, min(max(width, 130), 170 if is_stacked else 220 if narrow else 290)


def for_a_phone(spec: Spec) -> Spec:
    """Views that stood side by side are stacked, and wide ones are narrowed."""
    spec = deepcopy(spec)
    is_placed_by_pixel = any(
        (path[-1:] in (("x",), ("x2",)) and "value" in node)
        or (path[-1:] == ("mark",) and "x" in node)
        for node, path in objects(spec)
    )
    for view, _ in views(spec):
        if "hconcat" in view:
            view["vconcat"] = view.pop("hconcat")
        if "concat" in view or isinstance(view.get("repeat"), list):
            view["columns"] = 1
        for wrapped in (view, view.get("encoding", {}).get("facet", {})):
            if "field" in wrapped or "field" in wrapped.get("facet", ()):
                wrapped["columns"] = min(wrapped.get("columns", 2), 2)
        if isinstance(view.get("width"), int | float) and not is_placed_by_pixel:
            view["width"] = min(view["width"], _NARROW_WIDTH)
    return spec


def follow_theme(compiled: Spec) -> None:
    """Black and white become ink and paper, unless they are chosen to suit what is under them."""
    chosen = {
        id(rule)
        for mark, _ in objects(compiled)
        if mark.get("type") == "text"
        for rules in mark.get("encode", {}).get("update", {}).values()
        if isinstance(rules, list)
        for rule in rules
    }
    for node, path in objects(compiled):
        owner = next((step for step in reversed(path) if isinstance(step, str)), "")
        for key, value in node.items():
            is_colour = _COLOUR_KEY.fullmatch(owner if key == "value" else key)
            if is_colour and isinstance(value, str) and id(node) not in chosen:
                node[key] = _THEMED.get(value.lower(), value)
        if str(node.get("type")) == "ordinal" and isinstance(node.get("range"), list):
            node["range"] = [_THEMED.get(c, c) if isinstance(c, str) else c for c in node["range"]]
