"""What `explore` and the explorer share: their switches, their table and their two stills."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.fits import describe
from sitegen.figures.fits.variables import residual_variable, variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Choice, Control, Menu, Switch
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import NO_LINE, problem_with
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats
from sitegen.stats.slices import graph_of_averages
from sitegen.wording.numbers import percent, show
from sitegen.wording.words import capitalised

Extra = Literal["residuals", "sd-line", "reverse-line", "averages", "bands", "standard-units"]
View = Literal["data", "residuals"]

SWITCHES: dict[Extra, str] = {
    "residuals": "Residuals",
    "sd-line": "SD line",
    "reverse-line": "Line of x on y",
    "averages": "Graph of averages",
    "bands": "rms bands",
    "standard-units": "Standard units",
}
LOOKS = {
    "point": scene.POINT,
    "residual": scene.RESIDUAL,
    "sideways": Look(Style(styles.PURPLE, 1, opacity=0.6)),
    "joined": Look(Style(styles.INK, 1)),
    "fit": scene.FIT,
    "sd": Look(styles.SD_LINE, "SD line"),
    "reverse": Look(styles.REVERSE, "Line of x on y"),
    "average": Look(styles.AVERAGE, "Average y in each strip"),
    "inner": Look(styles.INNER_BAND, "Within 1 rms error"),
    "outer": Look(styles.OUTER_BAND, "Within 2"),
}
MESSAGES = {
    **NO_LINE,
    "sd-line": "The SD line has slope {slope}.",
    "reverse-line": "Predicting x from y, the slope is {slope} and the rms error {rms_error}.",
    "bands": "Within 1 rms error lie {one} of the points, and within 2 lie {two}.",
    "gaps": "Left out for a missing value: {rows}.",
    "flipped": "The residual plot is shown.",
}


def controls(
    titles: Sequence[str], view: View | None, offered: Sequence[Extra], on: Sequence[Extra]
) -> list[Control]:
    """With no `titles`, there are no menus for x and y, and with no `view` no residual plot."""
    views = {"data": "Data", "residuals": "Residual plot"}
    options = {str(place): title for place, title in enumerate(titles)}
    return [
        *(Menu(axis, axis, options, str(place)) for place, axis in enumerate("xy") if titles),
        *([Choice("view", "View", views, view)] if view else []),
        *(Switch(name, label, name in on) for name, label in SWITCHES.items() if name in offered),
    ]


@dataclass(frozen=True)
class Views:
    """The data and the residual plot, with the extras that are `on`."""

    model: DataModel
    on: Sequence[Extra]
    # Those of the data in its own units.
    axes: tuple[Axis, Axis]

    @classmethod
    def of(cls, model: DataModel, on: Sequence[Extra], axes: tuple[Axis, Axis]) -> Views:
        if "standard-units" not in on or not model.y.sd:
            return cls(model, on, axes)
        x, y = (column.in_standard_units() for column in (model.x, model.y))
        variables = [Variable(c.name, f"{c.label} in standard units") for c in (model.x, model.y)]
        reach = span(x, y, symmetric=True)
        across, up = (Axis(*reach, capitalised(variable.label)) for variable in variables)
        return cls(model.line_through((variables[0], x), (variables[1], y)), on, (across, up))

    def draw(self, view: View, reveal: bool) -> tuple[Scene, str]:
        model, on, points = self.model, self.on, Points.of(self.model)
        x, y, residuals = points.x, points.y, model.rows.residual[points.positions]
        flipped, (across, up) = view == "residuals", self.axes
        if flipped:
            up = variable_axis(residual_variable(model.y), limits=span(residuals, symmetric=True))
        plot, heights, ends = Scene(Frame(across, up)), residuals if flipped else y, across.along()

        def line(intercept: float, slope: float) -> Floats:
            return intercept + slope * ends - (model.line_at([ends]) if flipped else 0)

        fitted, about = line(model.intercept, model.slope), model.moments
        plot.dots(x, heights, scene.POINT, points.sizes)
        if "bands" in on:
            for errors, name in ((2, "outer"), (1, "inner")):
                reach = errors * model.rms_error
                plot.band(ends, fitted - reach, fitted + reach, *LOOKS[name])
        if "residuals" in on:
            plot.segments(x, heights, x, heights - residuals, scene.RESIDUAL.style)
        plot.curve(ends, fitted, *scene.FIT)
        if "sd-line" in on and about.sd_y:
            plot.curve(ends, line(model.sd_line.intercept, model.sd_line.slope), *LOOKS["sd"])
        if "reverse-line" in on and about.sd_y:
            intercept, slope = about.swapped.line
            if slope:
                plot.curve(ends, line(-intercept / slope, 1 / slope), *LOOKS["reverse"])
            else:
                plot.upright(intercept, *LOOKS["reverse"])
            if not flipped:
                plot.segments(x, y, intercept + slope * y, y, LOOKS["sideways"].style)
        if "averages" in on:
            strips = graph_of_averages(x, heights, weights=points.weights)
            plot.curve(strips.mean_x, strips.mean_y, *LOOKS["joined"])
            plot.marks(strips.mean_x, strips.mean_y, *LOOKS["average"])
        if flipped:
            return plot, describe.describe_residuals(model, reveal, model.x)
        return plot, describe.describe_scatter(model, reveal)

    def status(self) -> str:
        model = self.model
        if problem := problem_with(model):
            return problem
        said = []
        if "sd-line" in self.on:
            said.append(MESSAGES["sd-line"].format(slope=show(float(model.sd_line.slope))))
        if "reverse-line" in self.on:
            slope, error = show(model.reverse.slope), show(model.reverse.rms_error)
            said.append(MESSAGES["reverse-line"].format(slope=slope, rms_error=error))
        if "bands" in self.on:
            one, two = (percent(model.share_within(errors), 0) for errors in (1, 2))
            said.append(MESSAGES["bands"].format(one=one, two=two))
        return " ".join(said)
