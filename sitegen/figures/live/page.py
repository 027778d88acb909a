"""A live figure put together: its stills and numbers, its controls, and the data for its script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from sitegen.figures.drawing.picture import Picture, one_note
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.layer import Key
from sitegen.figures.live.controls import Control, Switch
from sitegen.figures.live.gauge import Gauge
from sitegen.figures.live.readouts import Number, Row
from sitegen.figures.live.scene import Look, frame_for_script
from sitegen.figures.vega.chart import Chart, live_vega

POINT_KEYS = "Arrow keys go from point to point."
LINE_KEYS = f"{POINT_KEYS} The sliders move the line."
REMOVAL = "Click or tap a point to remove it, and again to put it back."
REMOVAL_KEYS = f"{POINT_KEYS} Enter removes one, or puts it back."
_UNLOADED = "The chart could not be loaded, so it stays as it was. The numbers are up to date."


@dataclass(frozen=True, kw_only=True)
class Live:
    """`kind` names the script, templates/scripts/live/kind-NAME.js, that is given `data`."""

    kind: str
    instruction: str
    # Each plot with its own description.
    plots: Sequence[tuple[Plot, str]]
    description: str
    values: Values | None
    data: Mapping[str, object]
    # Every style that the script may draw with. With none, the stills stay and Vega is not used.
    looks: Mapping[str, Look] = field(default_factory=dict)
    numbers: Sequence[Number] = ()
    gauge: Gauge | None = None
    comparison: Sequence[Row] = ()
    controls: Sequence[Control] = ()
    checklist: Sequence[Switch] = ()
    status: str = ""
    # Sentences for the script, with {blanks}.
    messages: Mapping[str, str] = field(default_factory=dict)
    keys: str = POINT_KEYS
    notes: Sequence[str] = ()
    # The view behind a toggle, for paper and for pages without scripts.
    other_view: tuple[Plot, str] | None = None
    controls_first: bool = False
    template: str = "live/figure.html"

    def figure(self, context: FigureContext) -> Picture:
        views = [*self.plots, *filter(None, [self.other_view])]
        legend = list(dict.fromkeys(key for plot, _ in self.plots for key in plot.legend))
        note = one_note([*self.notes, *(note for plot, _ in views for note in plot.notes)])
        return _LivePicture(context, views, legend, self.description, self.values, note, self)

    def for_script(self, context: FigureContext) -> dict[str, object]:
        scale = self.plots[0][0].frame.size.marker_scale
        return {
            "spec": live_vega() if self.looks else None,
            "frames": [frame_for_script(plot.frame) for plot, _ in self.plots],
            "looks": {name: look.for_script(scale) for name, look in self.looks.items()},
            "messages": {"unloaded": _UNLOADED, **self.messages},
            "reveal": context.reveal,
            "data": self.data,
        }


@dataclass(frozen=True, eq=False)
class _LivePicture(Picture):
    live: Live

    def _html(self, charts: Sequence[Chart]) -> Markup:
        live, context = self.live, self.context
        named = {name: Key(*look) for name, look in live.looks.items() if look.key}
        # The script shows and hides a key by its look's name, so those not yet drawn come too.
        legend = [(name, key, key in self.legend) for name, key in named.items()]
        legend += [("", key, True) for key in self.legend if key not in named.values()]
        return context.templates.render(
            live.template,
            live=live,
            id=context.id,
            charts=charts[: len(live.plots)],
            other_views=charts[len(live.plots) :],
            with_points=[k for k, (plot, _) in enumerate(live.plots) if plot.has_points],
            legend=[(name, key, on) for name, key, on in legend if on or context.live],
            note=self.note,
            script=live.for_script(context) if context.live else None,
        )
