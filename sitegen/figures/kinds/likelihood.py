"""Move a logistic curve, see the chance it gives to what happened, and then reveal the best one."""

from dataclasses import replace

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import Discrete
from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.values import Field, data_fields, heading, tabulate
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Button, Control, Switch
from sitegen.figures.live.curve_controls import CurveControls
from sitegen.figures.live.gauge import Gauge
from sitegen.figures.live.page import POINT_KEYS, Live
from sitegen.figures.live.points import Points, clipped, compact, in_order
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.live.suitable import MOST_MOVING, logistic_fit
from sitegen.figures.options import FitFigure
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import fixed, rounded, show

LOOKS = {
    "point": scene.POINT,
    "other": Look(replace(styles.POINT, fill=styles.ORANGE)),
    "handle": scene.HANDLE,
    "own": Look(Style(styles.INK, 2.4), "Your curve"),
}
BEST = Look(Style(styles.GREEN, 2.6, (8, 4)), "Best curve")
MESSAGES = {
    "best": "The best curve is {equation}, with odds ratio {ratio}.",
    "there": "This is the best curve. No other makes what happened more likely.",
    "close": "Yours is almost as good.",
    "short": "It makes what happened {times} times as likely as yours does.",
    "far": "It makes what happened over a million times as likely as yours does.",
}
SEPARATED = (
    "There is no best curve, because the outcomes are separated. "
    "At the divide, a steeper curve always does better."
)
SEGMENTS = "A segment reaches towards its point, and is as long as the chance of what happened."
CHANCE = "Chance of what happened"


class Options(FitFigure):
    crossing: str | None = None
    slope: float | None = None
    segments: bool = True


def draw(options: Options, context: FigureContext) -> Picture:
    model, discrete = logistic_fit(options, context, MOST_MOVING)
    events, family = discrete.events, discrete.family()
    across = variable_axis(model.x, span(model.x.values))
    share = events.total(events.counts) / events.total(events.size)
    own = CurveControls(model, across, share).starting(options.crossing, options.slope)

    trials = np.broadcast_to(events.size, model.n)
    order = in_order(model, np.arange(model.n), model.x.values, model.y.values, trials)
    points, rows = Points(model, order), events.take(order)
    sizes = _heaped(points, trials[order])
    outcomes = _outcomes(model, discrete)
    looks = LOOKS | _segment_looks(outcomes, model.n)
    plot = Scene(Frame(across, variable_axis(discrete.predicted, limits=(-0.06, 1.06))))
    plot.curve(own.places(), own.at(own.places()), *LOOKS["own"])
    _draw_rows(plot, points, sizes, own.at(points.x), looks, options.segments)
    if context.live:
        plot.handles(own.handles(), own.at(own.handles()))

    def log_likelihood(link: Floats) -> float:
        return rows.total(family.log_chances(link, rows))

    start = log_likelihood(own.link_at(points.x))
    name = "Log likelihood" if events.weights is None else "Weighted log likelihood"
    numbers = [
        Number("equation", "Your curve", own.equation),
        Number("ratio", "Odds ratio", own.ratio),
        Number("likelihood", name, _score(start)),
    ]
    controls: list[Control] = [*own.sliders(), Switch("segments", "Segments", options.segments)]
    said = [describe.opening(model), f"The curve to move starts at {own.equation}."]
    fields = data_fields(model)
    if model.sample.size_variable:
        fields.append(Field.observed(model.sample.size_variable, trials))
    # With an even chance, all that is left of a row's log chance is its number of orders.
    log_orders = family.log_chances(np.zeros(model.n), rows) + rows.size * np.log(2)
    data: dict[str, object] = {
        "points": points.for_script() | {"sizes": None if sizes is None else compact(sizes)},
        "outcome": heading(model.sample.y_variable),
        "outcomes": outcomes,
        "trials": None if outcomes else compact(trials[order]),
        "logOrders": None if outcomes else compact(log_orders),
        "curve": own.for_script(),
    }

    gauge, status = None, ""
    if not context.reveal:
        numbers.append(Number("highest", "Your highest", _score(start), on_paper=False))
    else:
        most = float(model.overall.log_likelihood or 0)
        if model.overall.is_separated:
            # The fit stops a hair short of the limit.
            most, goal, status = rounded(most, 4), "Limit, never reached", SEPARATED
            said += [f"Its {name.lower()} is {_score(start)}.", status]
        else:
            goal, looks["best"], data["best"] = "Best possible", BEST, own.best_for_script()
            said += [f"Its {name.lower()} is {_score(start)}, and the best is {_score(most)}."]
            controls += [Switch("best", "Reveal the best curve"), Button("go", "Go to the best")]
        # The bar is half full this far short, so that it moves for a curve however bad.
        flat = log_likelihood(family.link(np.full(model.n, share)))
        halfway = max(most - start, most - flat, 2) / 2
        data["goal"] = {"most": most, "halfway": halfway}
        gauge = Gauge(halfway / (halfway + max(most - start, 0)), name, f"{goal}: {_score(most)}")
        chances = np.exp(family.log_chances(own.link_at(model.x.values), events))
        fields += [Field("Curve", own.at(model.x.values)), Field(CHANCE, chances)]

    description = describe.sentences(*said)
    return Live(
        kind="likelihood",
        instruction="Drag the curve or its handles to make what happened as likely as you can.",
        keys=f"{POINT_KEYS} The sliders move the curve.",
        plots=[(plot, description)],
        description=description,
        values=tabulate(model, fields),
        numbers=numbers,
        gauge=gauge,
        status=status,
        controls=controls,
        looks=looks,
        messages={"chance": CHANCE, "resting": status, **MESSAGES},
        notes=[*fit_notes(model, options.invented), SEGMENTS if outcomes else ""],
        data=data,
    ).figure(context)


def _outcomes(model: DataModel, discrete: Discrete) -> list[str]:
    """What the table calls a 0 and a 1. Empty where rows have trials."""
    sample, events = model.sample, discrete.events
    if events.sizes is not None:
        return []
    recorded = sample.y[[events.counts.argmin(), events.counts.argmax()]]
    return [clipped(sample.y_variable.reading(value, with_unit=False)) for value in recorded]


def _segment_looks(outcomes: list[str], n: int) -> dict[str, Look]:
    if not outcomes:
        return {"gap": Look(styles.SEGMENT, "Gap from the curve")}
    # A crowd of them merges into a wash, which must not drown the points.
    width, opacity = (2, 0.75) if n <= 60 else (1.3, 0.55) if n <= 400 else (1.3, 0.3)
    return {
        name: Look(Style(colour, width, opacity=opacity), f"Chance given to each “{outcome}”")
        for name, colour, outcome in (
            ("yes", styles.BLUE, outcomes[1]),
            ("no", styles.ORANGE, outcomes[0]),
        )
    }


def _draw_rows(
    plot: Scene,
    points: Points,
    sizes: Floats | None,
    heights: Floats,
    looks: dict[str, Look],
    segments: bool,
) -> None:
    x, y = points.x, points.y
    if "gap" in looks:
        groups = [(np.full(len(x), True), y, "gap", "point")]
    else:
        # From the far edge, so that a segment is as long as the chance of its row's outcome.
        groups = [(y == 1, 1 - y, "yes", "point"), (y == 0, 1 - y, "no", "other")]
    for kept, foot, segment, dot in groups:
        if segments:
            plot.segments(x[kept], foot[kept], x[kept], heights[kept], looks[segment].style)
            plot.key(*looks[segment])
        plot.dots(x, y, looks[dot], sizes, kept)


def _heaped(points: Points, trials: Floats) -> Floats | None:
    """The weight at each point's place, since many rows may share one. None if all are alike."""
    _, places = np.unique(np.column_stack([points.x, points.y]), axis=0, return_inverse=True)
    weights = trials if points.weights is None else trials * points.weights
    heaps = np.asarray(np.bincount(places, weights)[places], dtype=float)
    return heaps if np.ptp(heaps) else None


def _score(log_likelihood: float) -> str:
    """Differences matter, so the decimals are fixed. Near zero it must still be seen to rise."""
    return fixed(log_likelihood, 2) if log_likelihood <= -1 else show(log_likelihood)
