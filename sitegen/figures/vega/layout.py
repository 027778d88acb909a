"""The parts of every chart, in altair. `spec.py` gives them their rows, colours and axes.

They are made once for an installation, and only then is this module, and with it altair, imported.
"""

from typing import Any

import altair as alt

from sitegen.figures import styles
from sitegen.figures.axes.frame import TICK_GAP

_FILE_TEXT = 13
_AXIS: dict[str, Any] = {
    "labelLimit": 0,
    "labelOverlap": False,
    "labelFlush": False,
    "labelColor": styles.MUTED,
    "domainColor": styles.EDGE,
    "titleColor": styles.INK,
    "titleFontWeight": "normal",
    "titleAngle": 0,
    # Vega thins the values that it is given down to this count.
    "tickCount": 1000,
    "tickRound": False,
    "translate": 0,
}


def parts() -> dict[str, Any]:
    def plain(chart: alt.Chart) -> dict[str, Any]:
        spec = chart.to_dict(validate=False)
        return {key: spec[key] for key in ("mark", "encoding") if key in spec}

    return {
        "marks": {name: plain(chart) for name, chart in _marks().items()},
        "axes": plain(alt.Chart().mark_point().encode(*_axes(titled=True)))["encoding"],
        "page": _for_a_page().to_dict(),
        "file": {name: look.to_dict() for name, look in _for_a_file().items()},
        "$schema": alt.SCHEMA_URL,
    }


def _marks() -> dict[str, alt.Chart]:
    """Each shares the chart's x and y."""
    chart, ends = alt.Chart(), {"x2": "x2", "y2": "y2"}
    return {
        "area": chart.mark_area(clip=True, orient="vertical").encode(y2="y2"),
        "bar": chart.mark_rect(clip=True).encode(**ends),
        "line": chart.mark_line(clip=True, strokeJoin="round").encode(
            order="step:Q", detail="series:N"
        ),
        "point": chart.mark_point(),
        "rule": chart.mark_rule().encode(**ends),
        "rect": chart.mark_rect().encode(**ends),
        "text": chart.mark_text(align=alt.ExprRef("datum.align")).encode(text="text:N"),
    }


def _axes(titled: bool) -> tuple[alt.X, alt.Y]:
    """What `Frame.params` gives is referred to by name, so that one compiled chart serves many."""

    def given(name: str) -> Any:
        return alt.ExprRef(name)

    def scale(axis: str) -> alt.Scale:
        return alt.Scale(domain=given(f"{axis}_domain"), nice=False, zero=False)

    def axis(name: str) -> alt.Axis:
        return alt.Axis(
            values=given(f"{name}_ticks"),
            labelExpr=f"{name}_labels[indexof({name}_ticks, +datum.value)]",
            **(
                {"titleX": given(f"{name}_title_x"), "titleY": given(f"{name}_title_y")}
                if titled
                else {"title": None}
            ),
        )

    return (
        alt.X("x:Q", scale=scale("x"), axis=axis("x")),
        alt.Y("y:Q", scale=scale("y"), axis=axis("y"), stack=None),
    )


def _for_a_file() -> dict[str, alt.SchemaBase]:
    size = _FILE_TEXT
    return {
        "text": alt.MarkConfig(fontSize=size, color=styles.INK),
        "axis": alt.Axis(
            **_AXIS,
            labelFontSize=size,
            labelPadding=TICK_GAP,
            titleFontSize=size,
            titlePadding=TICK_GAP,
            ticks=False,
            gridColor=styles.RULE,
            gridWidth=0.6,
        ),
        "legend": alt.Legend(
            title=None,
            orient="bottom",
            direction="vertical",
            offset=12,
            labelFontSize=size,
            labelLimit=0,
            labelColor=styles.INK,
            symbolSize=160,
        ),
    }


def _for_a_page() -> alt.Config:
    """The style sheet sizes all text, and the page has the legend."""

    def crossing(reach: str, padding: int, **more: Any) -> alt.AxisConfig:
        # Ticks that cross the plot are the grid. A true grid is a second axis, and as slow again.
        size, gap = alt.ExprRef(f"-{reach}"), alt.ExprRef(f"{reach} + {padding}")
        return alt.AxisConfig(tickSize=size, labelPadding=gap, **more)

    return alt.Config(
        background="transparent",
        aria=False,
        font="inherit",
        padding=0,
        autosize=alt.AutoSizeParams(type="none"),
        view=alt.ViewConfig(stroke=None),
        # At size 0 vl-convert does not measure text, which would take five sixths of its time
        # and make the output depend on the fonts installed.
        text=alt.MarkConfig(fontSize=0, color=styles.INK),
        axis=alt.AxisConfig(
            **_AXIS,
            titleBaseline="middle",
            labelFontSize=0,
            titleFontSize=0,
            tickColor=styles.RULE,
            tickWidth=0.6,
            grid=False,
        ),
        axisX=crossing("height", 14),
        axisY=crossing("width", TICK_GAP, titleAlign="left"),
    )


def live_chart() -> alt.LayerChart | alt.FacetChart:
    """For a script, which cannot compile a chart. So every row carries its own look."""
    x, y = _axes(titled=False)
    fill, opacity = alt.Fill("fill:N", scale=None), alt.Opacity("opacity:Q", scale=None)
    dash = alt.StrokeDash("dash:N", scale=None)
    pen = alt.Stroke("stroke:N", scale=None), alt.StrokeWidth("width:Q", scale=None), opacity
    marks = _marks()

    def layer(name: str, chart: alt.Chart) -> Any:
        return chart.properties(data=alt.NamedData(name), name=name)

    # One mark for each path, whose geometry is put in after Vega has styled it.
    merged = alt.Chart().mark_point(x=0, y=0).encode(fill, dash, *pen)
    placed: dict[str, Any] = {k: alt.ExprRef(f"datum.{k}") for k in ("text", "x", "y", "align")}
    names = [f"{axis}_{part}" for axis in "xy" for part in ("domain", "ticks", "labels")]
    return alt.layer(
        layer("bands", marks["area"].encode(x, y, fill, opacity, detail="series:N")),
        layer("bars", marks["bar"].encode(x, y, fill, *pen)),
        layer("under", merged),
        layer("points", merged),
        layer("lines", marks["line"].encode(x, y, dash, *pen)),
        layer("over", merged),
        *(layer(n, alt.Chart().mark_text(**placed)) for n in ("labels", "titles", "headings")),
        params=[alt.VariableParameter(name=name, value=[]) for name in names],
        config=_for_a_page(),
        width=1,
        height=1,
    )
