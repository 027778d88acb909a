"""Empty axes for a student to sketch on."""

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.variables import read_range
from sitegen.figures.options import FigureOptions, Limits
from sitegen.wording.numbers import exact

# With no range an axis has a grid but no numbers, except for a zero that is asked for.
_GRID = [step / 4 for step in range(-4, 5)]


class Options(FigureOptions):
    x: str = "x"
    y: str = "y"
    x_range: Limits | None = None
    y_range: Limits | None = None
    zero_line: bool = False


def draw(options: Options, context: FigureContext) -> Picture:
    x, along = _axis("x_range", options.x_range, options.x, zero=False)
    y, up = _axis("y_range", options.y_range, options.y, options.zero_line)
    plot = Plot(Frame(x, y, SHORT))
    said = [f"Empty axes for a sketch, with {along} across and {up} up."]
    if options.zero_line and y.holds(0):
        plot.level(0, styles.Style(styles.INK, 1.2))
        said.append("A level line marks zero.")
    return plot.figure(context, sentences(*said))


def _axis(option: str, limits: tuple[str, str] | None, title: str, zero: bool) -> tuple[Axis, str]:
    if ends := read_range(option, limits):
        return Axis(*ends, title), f"{title} from {exact(ends[0])} to {exact(ends[1])}"
    labels = ["0" if zero and not value else "" for value in _GRID]
    return Axis(-1, 1, title, chosen_ticks=Ticks(_GRID, labels)), title
