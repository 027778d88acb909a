"""Scores made of ability and luck: pick the best of one test, and watch the retest."""

import math

import numpy as np
from numpy.random import RandomState
from pydantic import Field

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.values import MOST_ROWS
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Button, Choice, Slider
from sitegen.figures.live.page import Live
from sitegen.figures.live.readouts import Number
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.options import FigureOptions
from sitegen.figures.styles import Style
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import fixed, percent

LOOKS = {
    "outside": Look(Style(fill=styles.MUTED, opacity=0.55, shape="dot", radius=3.2)),
    "edge": scene.EDGE,
    "drop": Look(Style(styles.ORANGE, 3)),
    "picked": Look(
        Style(styles.PAPER, 0.6, fill=styles.BLUE, shape="triangle", radius=4), "Picked"
    ),
    "average": Look(
        Style(styles.PAPER, 1.2, fill=styles.ORANGE, shape="diamond", radius=7), "Their average"
    ),
    "same": Look(Style(styles.INK, 1.4, (6, 4)), "Same score twice"),
    "mean": Look(styles.REFERENCE, "Everyone’s average"),
}
MESSAGES = {
    "best": "Of the {picked} picked, {moved} did worse on the retest. No one’s ability changed.",
    "worst": "Of the {picked} picked, {moved} did better on the retest. No one’s ability changed.",
    "no-luck": "With no luck in the scores, everyone scores the same again.",
}


class Options(FigureOptions):
    n: int = Field(200, ge=20, le=1000)
    ability: int = Field(50, ge=0, le=100)
    top: int = Field(10, ge=5, le=50)
    mean: float = Field(100, ge=-1e6, le=1e6)
    sd: float = Field(15, ge=1e-3, le=1e6)
    seed: int = Field(1, ge=0, lt=2**32)


def draw(options: Options, context: FigureContext) -> Picture:
    ability, first_luck, later_luck = _people(options)
    share = options.ability / 100
    first, retest = (
        options.mean + options.sd * (math.sqrt(share) * ability + math.sqrt(1 - share) * luck)
        for luck in (first_luck, later_luck)
    )
    chosen = np.argsort(-first, kind="stable")[: math.ceil(options.top * options.n / 100)]
    before, after = float(first[chosen].mean()), float(retest[chosen].mean())

    # No mix of ability and luck puts a first score further out than this.
    reach = options.sd * max(3.6, 1.05 * float(np.hypot(ability, first_luck).max()))
    ends = options.mean - reach, options.mean + reach
    plot = Scene(Frame(Axis(*ends, "Score on the first test"), Axis(*ends, "Score on the retest")))
    plot.dots(first, retest, LOOKS["outside"], keep=~np.isin(np.arange(options.n), chosen))
    plot.line(0, 1, LOOKS["same"])
    plot.level(options.mean, *LOOKS["mean"])
    plot.upright(first[chosen[-1]], *scene.EDGE)
    plot.curve([before, before], [before, after], *LOOKS["drop"])
    plot.marks(first[chosen], retest[chosen], *LOOKS["picked"])
    plot.marks(before, after, *LOOKS["average"])

    decimals = max(0, 2 - math.floor(math.log10(options.sd)))
    shown = [fixed(value, decimals) for value in (before, after, retest.mean())]
    moved = int((retest[chosen] < first[chosen]).sum())
    status = MESSAGES["best" if share < 1 else "no-luck"].format(moved=moved, picked=len(chosen))
    description = (
        f"Scatter plot of retest against first test for {options.n} simulated people, whose scores "
        f"are {percent(options.ability / 100)} ability. The best {len(chosen)} on the first test "
        "are picked out."
    )
    if context.reveal:
        description += f" They average {shown[0]} at first, and {shown[1]} on the retest."
    table = [(fixed(first[i], decimals), fixed(retest[i], decimals)) for i in chosen[:MOST_ROWS]]
    return Live(
        kind="luck",
        instruction="Set how much of a score is ability, then retest the people you picked.",
        plots=[(plot, description)],
        description=description,
        values=Values(("First test", "Retest"), table, f"The best {len(table)} on the first test."),
        numbers=[
            Number("first", "Picked: first test", shown[0]),
            Number("retest", "Picked: retest", shown[1]),
            Number("everyone", "Everyone: retest", shown[2]),
            Number("r", "r", fixed(arrays.correlation(first, retest), 3)),
        ],
        status=status if context.reveal else "",
        controls=[
            Slider(
                "ability",
                "Share that is ability",
                options.ability,
                0,
                100,
                text=percent(options.ability / 100),
            ),
            Slider("top", "Share picked", options.top, 5, 50, text=percent(options.top / 100)),
            Button("retest", "Retest", primary=True),
            Choice(
                "pick", "Whom to pick", {"best": "Pick the best", "worst": "Pick the worst"}, "best"
            ),
        ],
        looks=LOOKS,
        messages=MESSAGES,
        notes=["Simulated data. The mix is by share of the variance."],
        data={
            "ability": ability.tolist(),
            "firstLuck": first_luck.tolist(),
            "laterLuck": later_luck.tolist(),
            "mean": options.mean,
            "sd": options.sd,
            "decimals": decimals,
        },
    ).figure(context)


def _people(options: Options) -> Floats:
    """Ability and two lucks, uncorrelated, so that r starts as exactly ability's share."""
    draws = RandomState(options.seed).standard_normal((options.n, 3))
    q, r = np.linalg.qr(draws - draws.mean(axis=0))
    people: Floats = np.round((q * np.sign(np.diag(r))).T * math.sqrt(options.n), 3) + 0.0
    return people
