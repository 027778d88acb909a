"""How each thing in a chart looks. Colours are CSS variables, so charts follow the page's theme."""

from dataclasses import dataclass

INK = "var(--ink)"
MUTED = "var(--muted)"
PAPER = "var(--paper)"
# The paper of a file.
WHITE = "#ffffff"
RULE = "var(--rule)"
EDGE = "var(--edge)"
BLUE = "var(--figure-blue)"
ORANGE = "var(--figure-orange)"
GREEN = "var(--figure-green)"
PURPLE = "var(--figure-purple)"
GOLD = "var(--figure-gold)"


@dataclass(frozen=True)
class Style:
    stroke: str = "none"
    width: float = 0
    dash: tuple[float, ...] = ()
    fill: str = "none"
    opacity: float = 1
    # A shape that shapes.outline knows, and its radius, for a style that marks points.
    shape: str = ""
    radius: float = 0

    @property
    def fields(self) -> dict[str, object]:
        """As the fields of a row of chart data."""
        dot = self.shape == "dot"
        return {
            "stroke": self.fill if dot else self.stroke,
            "width": 2 * self.radius if dot else self.width,
            "dash": list(self.dash),
            "fill": "none" if dot else self.fill,
            "opacity": self.opacity,
        }


POINT = Style(fill=BLUE, opacity=0.8, shape="dot", radius=3.6)
SPOT = Style(fill=BLUE, shape="circle", radius=2.6)
NAMED = Style(PAPER, 1, fill=INK, shape="circle", radius=4.8)
FLAGGED = Style(ORANGE, 1.8, shape="circle", radius=8)
INFLUENTIAL = Style(PURPLE, 1.8, shape="diamond", radius=8.4)
SLICE = Style(PAPER, 1, fill=BLUE, shape="circle", radius=5)
AVERAGE = Style(PAPER, 1, fill=INK, shape="diamond", radius=4.6)
BIN = Style(PAPER, 1, fill=INK, shape="circle", radius=4.4)
EXPECTED = Style(PAPER, 1, fill=ORANGE, shape="diamond", radius=4.4)
CENTRE = Style(PAPER, 1, fill=INK, shape="plus", radius=7)
PREDICTION = Style(ORANGE, 2, fill=PAPER, shape="square", radius=4.6)

FIT = Style(ORANGE, 2.2)
SMOOTH = Style(INK, 1.8, (7, 3))
SD_LINE = Style(GREEN, 2, (8, 4))
REVERSE = Style(PURPLE, 2, (10, 3, 2, 3))
REFERENCE = Style(MUTED, 1.3, (2, 3))
ONE_OUT = Style(MUTED, 1.1, (6, 3))
TWO_OUT = Style(MUTED, 1.1, (1.5, 3))
SEGMENT = Style(MUTED, 1.1, opacity=0.85)
BOLD_SEGMENT = Style(INK, 2)
TRAIL = Style(BLUE, 1, opacity=0.45)
SPAN = Style(BLUE, 2, opacity=0.7)
STEM = Style(BLUE, 3, opacity=0.7)
LEADER = Style(INK, 0.7)
GUIDE = Style(INK, 1.1, (3, 3))
OVERLAYS = (
    Style(INK, 1.8, (6, 4)),
    Style(GOLD, 2.2, (2, 3)),
    Style(BLUE, 2, (14, 4)),
    Style(GREEN, 2, (8, 3, 2, 3, 2, 3)),
)

INNER_BAND = Style(fill=ORANGE, opacity=0.22)
OUTER_BAND = Style(fill=ORANGE, opacity=0.1)
RMS_BAND = Style(fill=ORANGE, opacity=0.07)
CHANCE = Style(fill=ORANGE, opacity=0.1)
STRIP = Style(fill=GREEN, opacity=0.16)
SQUARE = Style(ORANGE, 1, fill=ORANGE, opacity=0.2)
BAR = Style(PAPER, 1, fill=BLUE, opacity=0.7)

GROUPS = tuple(
    Style(fill=colour, opacity=0.8, shape=shape, radius=3.8)
    for colour, shape in (
        (BLUE, "dot"),
        (ORANGE, "triangle"),
        (GREEN, "square"),
        (PURPLE, "diamond"),
        (GOLD, "wedge"),
        (MUTED, "plus"),
    )
)
