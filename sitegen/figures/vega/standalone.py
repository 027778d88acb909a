"""A spec that needs no page: its axes are written out, and it has its legend and its colours.

Its look is in its layers and not in a `config`, so that altair can join it to other charts.
"""

import json
from collections.abc import Sequence
from functools import cache

from sitegen.figures.layer import Key
from sitegen.figures.styles import Style
from sitegen.figures.vega.palette import in_light_colours
from sitegen.figures.vega.spec import SHAPES, Spec, parts

PANELS_ACROSS = 2


def standalone_spec(charts: Sequence[Spec], legend: Sequence[Key], description: str) -> Spec:
    prefixes = [f"panel{n}_" * (len(charts) > 1) for n in range(1, len(charts) + 1)]
    charts = list(map(_written_out, charts, prefixes, strict=True))
    if legend:
        charts[-1]["layer"].append(_legend(legend))
    whole = charts[0] if len(charts) == 1 else {"concat": charts, "columns": PANELS_ACROSS}
    return {"$schema": parts()["$schema"], "description": description, **whole}


@cache
def _look(part: str) -> Spec:
    found: Spec = in_light_colours(parts()["file"][part])
    return found


def _written_out(chart: Spec, prefix: str) -> Spec:
    values = {param["name"]: param["value"] for param in chart["params"]}
    channels = {name: _channel(name, own, values) for name, own in chart["encoding"].items()}
    # Layers share their scales and axes, so only the first need state them.
    plain = {
        name: {key: value for key, value in own.items() if key not in ("scale", "axis")}
        for name, own in channels.items()
    }
    layers: list[Spec] = []
    for layer in [each for each in chart["layer"] if each["data"]["values"]] or chart["layer"][:1]:
        mark = in_light_colours(layer["mark"])
        mark = _look("text") | mark if mark["type"] == "text" else mark
        encoding = (plain if layers else channels) | layer.get("encoding", {})
        layers.append(layer | {"name": prefix + layer["name"], "mark": mark, "encoding": encoding})
    sizes = {key: chart[key] for key in ("width", "height")}
    return sizes | {"view": {"stroke": None}, "layer": layers}


def _channel(name: str, channel: Spec, values: Spec) -> Spec:
    ticks, labels, title = (values[f"{name}_{part}"] for part in ("ticks", "labels", "title"))
    place = f"indexof({json.dumps(ticks)}, +datum.value)"
    axis = _look("axis") | {
        "title": title if title[1:] else title[0] if title else None,
        "titleLineHeight": channel["axis"]["titleLineHeight"],
        "values": ticks,
        # Whoever changes the ticks gets Vega's own labels for them.
        "labelExpr": f"{place} < 0 ? datum.label : {json.dumps(labels)}[{place}]",
    }
    if name == "y":
        axis |= {"titleAlign": "left", "titleBaseline": "middle"}
        axis |= {"titleX": values["y_title_x"], "titleY": values["y_title_y"]}
    scale = channel["scale"] | {"domain": values[f"{name}_domain"]}
    return channel | {"scale": scale, "axis": axis}


def _legend(legend: Sequence[Key]) -> Spec:
    """A layer with no rows, whose scales give each entry its sample."""
    styles = {key.text: key.style for key in legend}

    def shape(style: Style) -> str:
        is_line = style.width and style.fill == "none"
        return SHAPES[style.shape][0] if style.shape else "stroke" if is_line else "square"

    def faded(colour: str, style: Style) -> str:
        alpha = f"{round(255 * style.opacity):02x}" * (style.opacity < 1)
        return "transparent" if colour == "none" else in_light_colours(colour) + alpha

    ranges = {
        "shape": [shape(style) for style in styles.values()],
        "fill": [faded(style.fill, style) for style in styles.values()],
        "stroke": [faded(style.stroke, style) for style in styles.values()],
        "strokeDash": [list(style.dash) or [1, 0] for style in styles.values()],
    }
    encoding = {
        channel: {"field": "key", "type": "nominal", "legend": _look("legend")}
        | {"scale": {"domain": list(styles), "range": values}}
        for channel, values in ranges.items()
    }
    mark = {"type": "point", "opacity": 1}
    return {"name": "legend", "mark": mark, "data": {"values": []}, "encoding": encoding}
