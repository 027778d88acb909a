"""The altair chart that every figure fills in, whether it is drawn at build time or in a browser.

It holds no data: each layer reads named rows, and the axes read parameters. So it is compiled once
per installation, and only then is this module, and with it altair, imported.
"""

from typing import Any

import altair as alt

from sitegen.figures import styles
from sitegen.figures.axes.frame import TICK_GAP


def layout() -> alt.LayerChart:
    """`Frame.params` has the values of the parameters, and `filled` sets the size."""
    names = [f"{axis}_{part}" for axis in "xy" for part in ("domain", "ticks", "labels")]
    chart: alt.LayerChart = (
        alt.layer(*_layers())
        .add_params(*(alt.param(name=name, value=[]) for name in names))
        .properties(width=1, height=1, padding=0, autosize=alt.AutoSizeParams(type="none"))
        .configure(background="transparent", aria=False, font="inherit")
        .configure_view(stroke=None)
        # The style sheet sizes all text. At size 0 vl-convert does not measure it, which would
        # take five sixths of its time and make the output depend on the fonts installed.
        .configure_text(fontSize=0, color=styles.INK)
        .configure_axis(
            labelFontSize=0,
            labelLimit=0,
            labelOverlap=False,
            labelFlush=False,
            labelColor=styles.MUTED,
            domainColor=styles.EDGE,
            tickColor=styles.RULE,
            tickWidth=0.6,
            tickRound=False,
            grid=False,
            translate=0,
        )
    )
    return chart


def _layers() -> list[alt.Chart]:
    """From the back to the front. A row carries its own look, as `Style.fields` writes it."""
    x = alt.X("x:Q", scale=_scale("x"), axis=_axis("x", "height", 14))
    y = alt.Y("y:Q", scale=_scale("y"), axis=_axis("y", "width", TICK_GAP))
    fill, opacity = alt.Fill("fill:N", scale=None), alt.Opacity("opacity:Q", scale=None)
    dash = alt.StrokeDash("dash:N", scale=None)
    pen = alt.Stroke("stroke:N", scale=None), alt.StrokeWidth("width:Q", scale=None), opacity

    def merged(name: str) -> alt.Chart:
        """One mark for each path, whose geometry is put in after Vega has styled it."""
        chart: alt.Chart = _layer(name).mark_point(x=0, y=0).encode(fill, dash, *pen)
        return chart

    return [
        _layer("bands")
        .mark_area(clip=True, orient="vertical")
        .encode(x, y.stack(None), fill, opacity, y2="y2", detail="series:N"),
        _layer("bars").mark_rect(clip=True).encode(x, y, fill, *pen, x2="x2", y2="y2"),
        merged("under"),
        merged("points"),
        _layer("lines")
        .mark_line(clip=True, strokeJoin="round")
        .encode(x, y, dash, *pen, detail="series:N", order="step:Q"),
        merged("over"),
        *map(_lettering, ("labels", "titles", "headings")),
    ]


def _layer(name: str) -> alt.Chart:
    """A chart over the data of this name. Its marks get the class `NAME_marks`."""
    return alt.Chart(alt.NamedData(name), name=name)


def _lettering(name: str) -> alt.Chart:
    """Rows of `text`, each centred vertically on `x` and `y` in the plotting area's own units."""
    fields: dict[str, Any] = {
        key: alt.ExprRef(f"datum.{key}") for key in ("text", "x", "y", "align")
    }
    chart: alt.Chart = _layer(name).mark_text(**fields)
    return chart


def _scale(axis: str) -> alt.Scale:
    return alt.Scale(domain=alt.ExprRef(f"{axis}_domain"), nice=False, zero=False)


def _axis(axis: str, reach: str, padding: int) -> alt.Axis:
    return alt.Axis(
        title=None,
        values=alt.ExprRef(f"{axis}_ticks"),
        labelExpr=f"{axis}_labels[indexof({axis}_ticks, datum.value)]",
        # Vega thins the values that it is given down to this count.
        tickCount=1000,
        # Ticks that cross the plot are the grid. A true grid is a second axis, and as slow again.
        tickSize=alt.ExprRef(f"-{reach}"),
        labelPadding=alt.ExprRef(f"{reach} + {padding}"),
    )
