"""Draw the rows again with replacement, and watch their slopes make an interval."""

import math

import numpy as np
from pydantic import Field

from sitegen.analysis.resampling import FEWEST_DRAWS, RESAMPLES
from sitegen.figures import styles
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.live import pile, scene
from sitegen.figures.live.page import Live
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.replay import MOST_SLOPES, Replay, SeededFigure
from sitegen.figures.live.scene import Look
from sitegen.figures.live.suitable import MOST_MOVING, straight_fit
from sitegen.figures.options import Level
from sitegen.figures.styles import Style
from sitegen.problems import in_option
from sitegen.stats import stream
from sitegen.stats.arrays import Floats, Positions
from sitegen.wording.numbers import exact, grouped, show, with_percent
from sitegen.wording.words import count

LOOKS = {
    **pile.LOOKS,
    "drawn": Look(styles.POINT, "Latest resample"),
    "old": Look(scene.OLD.style, "Real line"),
}
MESSAGES = {"interval": "{low} to {high}", "early": "too few yet"}


class Options(SeededFigure):
    draws: int = Field(RESAMPLES, ge=FEWEST_DRAWS, le=MOST_SLOPES)
    level: Level = 0.95


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    with in_option("fit"):
        found = model.bootstrap(options.draws, options.seed, options.level)
    points, slopes, level = Points.of(model), found.pile, with_percent(exact(100 * found.level))
    looks = dict(LOOKS)
    if context.reveal:
        looks["end"] = Look(Style(styles.GREEN, 2.4), f"Middle {level} of the slopes")

    def resampled(numbers: Positions) -> tuple[Floats, Floats]:
        rows = stream.resamples(found.seed, numbers, model.n)
        return points.x[rows], points.y[rows]

    replay = Replay(points, slopes, found.seed, "Resample", looks, resampled)
    scatter, bars = replay.scatter(), replay.histogram()
    latest = stream.resamples(found.seed, slopes.numbers[-1:], model.n)[0]
    times = np.bincount(latest, minlength=model.n).astype(float)
    scatter.dots(points.x, points.y, looks["drawn"], times, times > 0, "were drawn more often")

    opening = describe.sentences(
        describe.opening(model), "Lines are drawn for the latest resamples of those points."
    )
    beside = f"A histogram shows the slopes from {grouped(found.draws)} resamples."
    numbers = replay.numbers(context.reveal)
    if context.reveal:
        for end in found:
            bars.upright(end, *looks["end"])
        numbers += [
            Number("se", "Bootstrap SE", show(found.se)),
            Number("interval", f"{level} interval", str(found)),
        ]
        beside += f" The middle {level} run from {found}, and their SD is {show(found.se)}."
    notes = [*fit_notes(model, options.invented), "Rows are drawn with replacement."]
    if skipped := len(slopes.skipped):
        notes.append(f"Drawn again for having one x throughout: {count(skipped, 'resample')}.")
    return Live(
        kind="bootstrap",
        instruction="Resample the rows to start the pile again, and watch the slopes spread.",
        plots=[(scatter, opening), (bars, beside)],
        description=f"{opening} {beside}",
        values=replay.values() if context.reveal else None,
        numbers=numbers,
        controls=replay.buttons(),
        looks=looks,
        messages=MESSAGES,
        notes=notes,
        data={
            **replay.for_script(),
            "level": found.level,
            "figures": found.low.figures,
            # Enough to leave a slope in each tail.
            "fewest": min(found.draws, math.ceil(round(2 / (1 - found.level), 6))),
            "sampleSd": model.y.sample_sd,
        },
    ).figure(context)
