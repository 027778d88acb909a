"""A figure that has been worked out: its plots and its words. Drawing it comes afterwards."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.figures.axes.lettering import printable
from sitegen.figures.figure import Figure, FigureContext, Values
from sitegen.figures.layer import Key
from sitegen.figures.styles import Style
from sitegen.figures.vega.chart import Chart, draw_chart
from sitegen.figures.vega.palette import in_light_colours
from sitegen.figures.vega.spec import Spec, chart_spec
from sitegen.figures.vega.standalone import PANELS_ACROSS, standalone_spec

if TYPE_CHECKING:
    from sitegen.figures.drawing.plot import Plot

_FILE_TEXT_SIZE = 14


@dataclass(frozen=True, eq=False)
class Picture:
    context: FigureContext
    # Each plot with its own description.
    panels: Sequence[tuple[Plot, str]]
    legend: Sequence[Key]
    description: str
    values: Values | None
    note: str

    def spec(self, exact: bool = True) -> Spec:
        """As Vega-Lite. Unless `exact`, its rows have only the digits that the picture shows."""
        charts = [chart_spec(plot.frame, plot.layers(), exact) for plot, _ in self.panels]
        return standalone_spec(charts, self.legend, self.description)

    def charts(self) -> list[Chart]:
        return [
            draw_chart(plot.frame, plot.layers(), self.context, said, number)
            for number, (plot, said) in enumerate(self.panels, 1)
        ]

    def drawn(self, charts: Sequence[Chart] = ()) -> Figure:
        """For a page. `charts` are its own, if they have been drawn already."""
        charts = charts or self.charts()
        files = tuple(self.svg([chart], chart.description) for chart in charts)
        return Figure(self._html(charts), self.description, files, self.note)

    def svg(self, charts: Sequence[Chart], description: str) -> str:
        """Some of its charts as a file, which has no page to take colours and a legend from."""
        across = min(len(charts), PANELS_ACROSS if len(charts) < 7 else 3)
        width, height = (max(getattr(c, side) for c in charts) for side in ("width", "height"))
        letters = int((across * width - 44) / (0.56 * _FILE_TEXT_SIZE))
        # Only an entry's first line has its sample.
        lines = [
            Key(Style() if number else key.style, line)
            for key in self.legend
            for number, line in enumerate(textwrap.wrap(printable(key.text), letters))
        ]
        svg = self.context.templates.render(
            "figures/file.svg",
            charts=[(c, k % across * width, k // across * height) for k, c in enumerate(charts)],
            width=across * width,
            height=-(-len(charts) // across) * height,
            legend=lines,
            description=description,
            size=_FILE_TEXT_SIZE,
        )
        # Word knows no baseline but the usual one, and a line of no length may not be drawn.
        text = str(svg).replace("<text", '<text dy=".35em"')
        # Only within tags: a label may happen to read like a variable.
        return re.sub(r"<[^>]*var\([^>]*>", _self_contained, text)

    def _html(self, charts: Sequence[Chart]) -> Markup:
        return self.context.templates.render(
            "figures/body.html",
            charts=charts,
            legend=self.legend,
            description=self.description,
            values=self.values,
            note=self.note,
        )


def one_note(notes: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, notes)))


def _self_contained(tag: re.Match[str]) -> str:
    text = tag[0].replace("h0M", "h.01M").replace('h0"', 'h.01"')
    return re.sub(r'="(var\([\w-]+\))"', lambda name: f'="{in_light_colours(name[1])}"', text)
