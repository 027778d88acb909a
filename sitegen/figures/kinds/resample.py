"""Draw samples from a population, and watch their slopes spread."""

import math

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.live import pile
from sitegen.figures.live.controls import Button, Slider
from sitegen.figures.live.page import Live
from sitegen.figures.live.places import round_places
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.scene import Look
from sitegen.figures.live.suitable import MOST_MOVING, straight_fit
from sitegen.figures.options import FitFigure
from sitegen.figures.styles import Style
from sitegen.problems import in_option
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.moments import Moments
from sitegen.wording.numbers import grouped, show
from sitegen.wording.words import count

_SIZES = (5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 400)
_MOST_SAMPLES = 5000

LOOKS = {
    **pile.LOOKS,
    "drawn": Look(
        Style(styles.PAPER, 0.8, fill=styles.BLUE, shape="circle", radius=4.4), "Latest sample"
    ),
}
MESSAGES = {
    "skipped": "Left out: {samples} with the same x throughout, and so no slope.",
    "beyond": "Off the histogram, but in the numbers: {slopes}.",
}


class Options(FitFigure):
    size: int | None = Field(None, ge=3, le=5000)
    samples: int = Field(20, ge=1, le=200)
    seed: int = Field(1, ge=0, lt=2**32)


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    with in_option("fit"):
        model.require("unweighted", "this figure")
    points = Points.of(model)
    x, y, size = points.x, points.y, options.size or min(25, model.n)
    random = RandomState(options.seed)
    samples = [_sample(x, size, random) for _ in range(options.samples)]
    lines = [Moments.of(x[sample], y[sample]).line for sample in samples]
    slopes = np.array([slope for _, slope in lines])

    scatter = pile.lines_over_points(points, lines, LOOKS)
    drawn = np.unique(samples[-1])
    scatter.marks(x[drawn], y[drawn], *LOOKS["drawn"])

    # The usual miss of a slope, with no assumption that the scatter is equal.
    pulls = (x - model.x.mean) * model.rows.residual[points.positions] / model.x.sd**2
    reach = 4.5 * arrays.rms(pulls) / math.sqrt(size)
    edges = round_places(*span([model.slope - reach, model.slope + reach], slopes), pile.MOST_BARS)
    bars = pile.histogram(edges, slopes, model.slope, "Samples", LOOKS, room=1.5)

    opening = describe.sentences(
        describe.opening(model),
        f"Lines are drawn for {count(options.samples, 'sample')} of {size} points.",
    )
    extent = f", which run from {show(slopes.min())} to {show(slopes.max())}"
    beside = f"A histogram shows their slopes{extent if context.reveal else ''}."
    table = [(str(k), show(a), show(b)) for k, (a, b) in enumerate(lines, 1)]
    sizes = sorted({*_SIZES, size})
    return Live(
        kind="resample",
        instruction="Draw more samples, then change their size, and watch the slopes spread.",
        plots=[(scatter, opening), (bars, beside)],
        description=f"{opening} {beside}",
        values=Values(("Sample", "Intercept", "Slope"), table) if context.reveal else None,
        numbers=[
            Number("samples", "Samples", grouped(options.samples)),
            Number("latest", "Latest slope", show(slopes[-1])),
            Number("mean", "Average slope", show(arrays.mean(slopes))),
            Number(
                "sd",
                "SD of slopes",
                show(arrays.sd(slopes) * arrays.sd_factor(len(slopes), model.y.sample_sd)),
            ),
            Number("population", "Slope for all", show(model.slope)),
        ],
        controls=[
            Button("one", "Draw a sample", primary=True),
            Button("many", "Draw 100"),
            Slider(
                "size",
                "Points in each sample",
                sizes.index(size),
                0,
                len(sizes) - 1,
                text=str(size),
            ),
        ],
        looks=LOOKS,
        messages=MESSAGES | {"full": f"That is the limit of {grouped(_MOST_SAMPLES)} samples."},
        notes=[*fit_notes(model, options.invented), "Samples are drawn with replacement."],
        data={
            "points": points.for_script(),
            "lines": lines,
            "sampleSd": model.y.sample_sd,
            "sample": samples[-1].tolist(),
            "sizes": sizes,
            "edges": edges.tolist(),
            "mostLines": pile.MOST_LINES,
            "mostSamples": _MOST_SAMPLES,
        },
    ).figure(context)


def _sample(x: Floats, size: int, random: RandomState) -> Positions:
    """A sample with the same x throughout has no slope, and is drawn again."""
    while arrays.is_constant(x[drawn := random.randint(len(x), size=size)]):
        pass
    return drawn
