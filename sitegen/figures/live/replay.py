"""A lesson's seeded pile of slopes, which starts finished and which a student builds up again.

The page holds the very slopes behind the lesson's numbers, and redraws only their rows.
The twin in the browser is templates/scripts/live/14-replay.js.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from sitegen.figures.axes.axis import span
from sitegen.figures.figure import Values
from sitegen.figures.live import pile
from sitegen.figures.live.controls import Button
from sitegen.figures.live.places import round_places
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import Number
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.options import FitFigure
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.moments import Moments
from sitegen.stats.resampling import Slopes
from sitegen.wording.numbers import exact, grouped, show

# A page holds every slope.
MOST_SLOPES = 10_000
_MANY = 100
# Few, since the page fits each of them afresh.
_MOST_LINES = 25
_EDGES = ("Slope from", "Up to")


class SeededFigure(FitFigure):
    seed: int = Field(1, ge=0, lt=2**32)


@dataclass(frozen=True)
class Replay:
    points: Points
    slopes: Slopes
    seed: int
    # "Shuffle": both the verb, and what one draw is called.
    word: str
    looks: Mapping[str, Look]
    # Gives x and y, with a row for each of some of the stream's draws.
    drawn: Callable[[Positions], tuple[Floats, Floats]]
    symmetric: bool = False

    @cached_property
    def edges(self) -> Floats:
        reach = span(self.slopes.drawn, [self.slopes.real], symmetric=self.symmetric)
        return round_places(*reach, pile.MOST_BARS)

    @cached_property
    def lines(self) -> list[tuple[float, float]]:
        """Those of the last few draws."""
        recent = zip(*self.drawn(self.slopes.numbers[-_MOST_LINES:]), strict=True)
        return [Moments.of(x, y).line for x, y in recent]

    def scatter(self) -> Scene:
        return pile.lines_over_points(self.points, self.lines, self.looks)

    def histogram(self) -> Scene:
        drawn, real = self.slopes.drawn, self.slopes.real
        return pile.histogram(self.edges, drawn, real, f"{self.word}s", self.looks, room=1)

    def numbers(self, reveal: bool) -> list[Number]:
        drawn = self.slopes.drawn
        return [
            Number("draws", f"{self.word}s", grouped(len(drawn))),
            Number("latest", "Latest slope", show(drawn[-1])),
            *([Number("real", "Real slope", show(self.points.model.slope))] if reveal else []),
        ]

    def buttons(self) -> list[Button]:
        many = [Button("many", f"{self.word} {_MANY}")] * (len(self.slopes.drawn) > _MANY)
        return [
            Button("one", f"{self.word} once", primary=True),
            *many,
            Button("all", "Finish the pile"),
        ]

    def values(self) -> Values:
        edges, counts = self.edges, pile.counts_in(self.edges, self.slopes.drawn)
        bars = zip(edges[:-1], edges[1:], counts, strict=True)
        rows = [(exact(low), exact(high), grouped(count)) for low, high, count in bars if count]
        return Values((*_EDGES, f"{self.word}s"), rows)

    def for_script(self) -> dict[str, object]:
        return {
            "points": self.points.for_script(),
            "slopes": self.slopes.drawn.tolist(),
            "real": self.slopes.real,
            "skipped": self.slopes.skipped.tolist(),
            "seed": self.seed,
            "edges": self.edges.tolist(),
            "headings": (*_EDGES, f"{self.word}s"),
            "many": _MANY,
            "lines": self.lines,
            "mostLines": _MOST_LINES,
        }
