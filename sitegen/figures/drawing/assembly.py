"""Charts, their legend and their words put together as a figure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from sitegen.figures.axes.lettering import shorten
from sitegen.figures.drawing.markers import outline
from sitegen.figures.figure import Figure, FigureContext, Values
from sitegen.figures.styles import Style
from sitegen.figures.vega.chart import Chart
from sitegen.storage.folders import built_in

_FILE_TEXT_SIZE = 14


@dataclass(frozen=True)
class Key:
    """An entry in a legend."""

    style: Style
    text: str

    @property
    def marker(self) -> str:
        shape = self.style.shape.replace("dot", "circle")
        return outline(shape, min(1.15 * self.style.radius, 6.5)) if shape else ""


def assemble(
    context: FigureContext,
    charts: Sequence[Chart],
    description: str,
    *,
    legend: Iterable[Key] = (),
    values: Values | None = None,
    notes: Iterable[str] = (),
) -> Figure:
    keys = list(dict.fromkeys(legend))
    note = one_note(notes)
    html = context.templates.render(
        "figures/body.html",
        charts=charts,
        legend=keys,
        description=description,
        values=values,
        note=note,
    )
    files = tuple(chart_file(context, chart, keys) for chart in charts)
    return Figure(html, description, files, note)


def one_note(notes: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, notes)))


def chart_file(context: FigureContext, chart: Chart, legend: Sequence[Key] = ()) -> str:
    """A chart as an SVG file, which has no page to take its colours and legend from."""
    keys = [Key(key.style, shorten(key.text, chart.width - 44, _FILE_TEXT_SIZE)) for key in legend]
    svg = context.templates.render(
        "figures/file.svg", chart=chart, legend=keys, size=_FILE_TEXT_SIZE
    )
    colours = _light_colours()
    # Only within tags: a label may happen to read like a variable.
    return re.sub(
        r"<[^>]*var\([^>]*>",
        lambda tag: re.sub(r'="var\((--[\w-]+)\)"', lambda v: f'="{colours[v[1]]}"', tag[0]),
        str(svg),
    )


@cache
def _light_colours() -> dict[str, str]:
    styles = built_in("templates") / "styles"
    sheets = (styles / "base" / "01-tokens.css", styles / "figures" / "01-palette.css")
    text = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    colours = re.findall(r"(--[\w-]+): (?:light-dark\()?(#\w+)", text)
    found = dict(reversed(colours))
    return {**found, "--accent": found["--accent-light"]}
