"""Shuffle y, and watch the slopes that chance gives pile up beside the real one."""

import numpy as np
from pydantic import Field

from sitegen.analysis.resampling import FEWEST_DRAWS, SHUFFLES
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
from sitegen.figures.styles import Style
from sitegen.problems import in_option
from sitegen.stats import stream
from sitegen.stats.arrays import Floats, Positions
from sitegen.wording.numbers import grouped, show

LOOKS = {
    **pile.LOOKS,
    "outside": Look(scene.OUTSIDE.style, "Real points"),
    "drawn": Look(styles.POINT, "Latest shuffle"),
    "old": Look(scene.OLD.style, "Real line"),
    "mirror": Look(styles.REFERENCE, "As steep the other way"),
    "steep": Look(Style(styles.PAPER, 1, fill=styles.PURPLE), "At least as steep"),
}
COUNTED = "Counting the real slope as one more shuffle, the p-value is {steep} out of {all}."


class Options(SeededFigure):
    draws: int = Field(SHUFFLES, ge=FEWEST_DRAWS, le=MOST_SLOPES)


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    with in_option("fit"):
        test = model.permutation(options.draws, options.seed)
    points, slopes = Points.of(model), test.pile

    def shuffled(numbers: Positions) -> tuple[Floats, Floats]:
        y = points.y[stream.shuffles(test.seed, numbers, model.n)]
        return np.broadcast_to(points.x, y.shape), y

    replay = Replay(points, slopes, test.seed, "Shuffle", LOOKS, shuffled, symmetric=True)
    scatter, bars = replay.scatter(), replay.histogram()
    scatter.dots(points.x, shuffled(slopes.numbers[-1:])[1][0], LOOKS["drawn"])
    bars.upright(-slopes.real, *LOOKS["mirror"])
    if steep := len(slopes.as_steep):
        bars.bars(replay.edges, pile.counts_in(replay.edges, slopes.as_steep), LOOKS["steep"].style)
        bars.key(*LOOKS["steep"])

    opening = describe.sentences(
        describe.opening(model), "They are drawn again with y shuffled, and so is their line."
    )
    beside = (
        f"A histogram shows the slopes from {grouped(test.draws)} shuffles, and marks the real "
        "slope."
    )
    numbers, status = replay.numbers(context.reveal), ""
    if context.reveal:
        numbers += [
            Number("steep", "As steep", grouped(steep)),
            Number("p", "p-value", show(test.p)),
        ]
        status = COUNTED.format(steep=grouped(steep + 1), all=grouped(test.draws + 1))
        beside += (
            f" That is {show(model.slope)}, and {grouped(steep) if steep else 'none'} of them "
            f"{'is' if steep < 2 else 'are'} as steep, so the p-value is {show(test.p)}."
        )
    return Live(
        kind="permutation",
        instruction="Shuffle y to start the pile again. How often is chance as steep as the data?",
        plots=[(scatter, opening), (bars, beside)],
        description=f"{opening} {beside}",
        values=replay.values() if context.reveal else None,
        numbers=numbers,
        status=status,
        controls=replay.buttons(),
        looks=LOOKS,
        messages={"counted": COUNTED},
        notes=fit_notes(model, options.invented),
        data=replay.for_script(),
    ).figure(context)
