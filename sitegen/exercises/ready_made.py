"""The numbers and names that fill each version of a ready-made question."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.random import RandomState

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.model import Estimated, GivenLine, Model, SummaryModel
from sitegen.analysis.options import FitOptions
from sitegen.analysis.variables import Summarised, Variable
from sitegen.data.dataset import dataset_from_columns
from sitegen.exercises.family_questions import FOR_CHANCES, FOR_COUNTS, family_versions, kinds_for
from sitegen.exercises.lenses import straight_moments
from sitegen.exercises.precision import decimals_for
from sitegen.exercises.setting import ALONG, Names, Setting, the
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import validate
from sitegen.stats.moments import Moments
from sitegen.stats.simulate import Shape, simulate
from sitegen.wording import numbers, words
from sitegen.wording.numbers import Precise

# How far off the line each version's point is, in rms errors.
_OFF = (0.9, -0.7, -1.3, 1.5, 0.6, -1.0, 1.2, -0.5, 1.8, -1.6)
_SUPPOSED = ((0.8, 1.5), (-0.5, 0.5), (0.3, 2), (0.9, 0.8), (-0.7, 1.2), (0.4, 3), (-0.2, 0.6))
_SIMULATED_POINTS = 150


def versions_of(kind: str, setting: Setting) -> Iterator[Names]:
    is_of_family = kind in (*FOR_CHANCES, *FOR_COUNTS)
    return family_versions(kind, setting) if is_of_family else _line_versions(kind, setting)


def _line_versions(kind: str, setting: Setting) -> Iterator[Names]:
    with in_option("fit"):
        setting.model.require("linear", f'"{kind}"', kinds_for(setting.model))
        advice = 'For any model, write a "numeric" question with an answer such as fit.predict(…).'
        setting.model.require("straight", f'"{kind}"', advice)
        fit = _on_fitted_scale(setting.model)
    for names in _KINDS[kind](replace(setting, model=fit)):
        shown = names.get("fit", fit)
        assert isinstance(shown, Model)
        intercept, slope = numbers.as_shown(shown.intercept), numbers.as_shown(shown.slope)
        yield {
            "fit": fit,
            "printed": GivenLine(intercept, slope, fit.x, fit.y),
            # For a step of a solution, so that its result is rounded only once.
            "in_full": lambda value: Precise(value, 12),
            "long_slope": Precise(shown.slope, shown.slope.figures + 3),
            "the_x": the(fit.x.label),
            "the_y": the(fit.y.label),
            "in_x": fit.x.amount,
            "in_y": fit.y.amount,
            "places": _places(_typical_error(shown)),
            **names,
        }


def _on_fitted_scale(model: Model) -> Model:
    """A fit to logs or dates, as a plain line between two columns of numbers."""
    if not isinstance(model, DataModel) or not (model.scale or model.x.dates or model.y.dates):
        return model
    x, y = ((Variable(c.name, c.label, c.unit), c.values) for c in (model.x, model.y))
    return model.line_through(x, y)


def _typical_error(model: Model) -> float:
    return float(getattr(model, "rms_error", 0) or abs(model.slope) or 1)


def _places(error: float) -> int:
    """Decimals that give the typical error two figures, or three for one in the tens."""
    return max(decimals_for(error, 2), 1 if error < 100 else 0)


def _round_xs(model: Model) -> Iterator[float]:
    """Round numbers well inside the data."""
    x = model.x
    centre, spread = x.moments if isinstance(x, Summarised) else (10.0, 5.0)
    xs = [centre + along * spread for along in ALONG]
    if isinstance(model, DataModel):
        xs = [model.x.percentile(50 + 26 * along) for along in ALONG]
    rounded = (numbers.rounded(value, decimals_for(spread / 3, 1)) for value in xs)
    return iter(dict.fromkeys(Precise(value, 12) for value in rounded))


def _predict(setting: Setting) -> Iterator[Names]:
    first = [] if setting.at is None else [Precise(setting.at, 12)]
    return ({"x": x} for x in dict.fromkeys([*first, *_round_xs(setting.model)]))


def _residual(setting: Setting) -> Iterator[Names]:
    model, error = setting.model, _typical_error(setting.model)
    if not isinstance(model, DataModel) and setting.row is None:
        for x, off in zip(_round_xs(model), _OFF, strict=False):
            y = numbers.rounded(model.predict(x) + off * error, decimals_for(error / 3, 1))
            yield {"who": "one case", "x": x, "y": Precise(y, 12)}
        return
    with in_option("row"):
        model = model.with_rows()
        positions = [] if setting.row is None else model.positions([setting.row])
    positions += (int(np.argmin(np.abs(model.rows.residual - off * error))) for off in _OFF)
    for position in dict.fromkeys(positions):
        row = model.row(number=int(model.sample.rows[position]))
        x, y = (Precise(numbers.as_shown(value), 12) for value in (row.x, row.y))
        yield {"who": model.row_label(position) or "one case", "x": x, "y": y}


def _summaries(setting: Setting) -> Iterator[Names]:
    model, about = setting.model, straight_moments(setting.model)
    if about is None or not isinstance(model, Estimated):
        with in_option("fit"):
            raise SitegenError("this question needs a fit with means, SDs, r and an intercept.")
    five = (model.x.mean, model.x.sd, model.y.mean, model.y.sd, model.r or 0.0)
    about = Moments(*map(numbers.as_shown, five))
    yield {"fit": SummaryModel(about, model.x, model.y), "supposed": False}
    for r, stretch in _SUPPOSED:
        changed = replace(about, r=r, sd_y=numbers.as_shown(stretch * about.sd_y, 2))
        yield {"fit": SummaryModel(changed, model.x, model.y), "supposed": True}


def _residual_plots(setting: Setting) -> Iterator[Names]:
    with in_option("fit"):
        model = setting.model.with_rows()
    checks = model.checks
    seen = {"bend": checks.curvature, "fan": checks.unequal_spread, "outlier": checks.outliers}
    verdicts = {name: check.status == "found" for name, check in seen.items()}
    # An outlier from a bend or a fan may lie well inside the plot, where no eye could find it.
    is_hidden = verdicts["outlier"] and (verdicts["bend"] or verdicts["fan"])
    if not is_hidden and all(check.status != "cannot_tell" for check in seen.values()):
        yield {"simulated": False, **verdicts}
    shapes: list[Shape] = ["line", "fan", "curve", "outlier", "curve-fan"]
    random = setting.random
    for shape in cycle([shapes[place] for place in random.permutation(len(shapes))]):
        yield {
            "fit": _simulated(model, shape, random),
            "simulated": True,
            "bend": "curve" in shape,
            "fan": "fan" in shape,
            "outlier": shape == "outlier",
        }


def _simulated(model: DataModel, shape: Shape, random: RandomState) -> DataModel:
    """Points round the same line, over the same range of x."""
    along, off = simulate(shape, _SIMULATED_POINTS, random, r=0.0)
    x = (model.x.min + model.x.max) / 2 + (model.x.max - model.x.min) * along / math.sqrt(12)
    y = model.line_at([x]) + _typical_error(model) * off / off.std()
    names = {"x_label": model.x.label, "x_unit": model.x.unit}
    names |= {"y_label": model.y.label, "y_unit": model.y.unit}
    options = validate(FitOptions, {"x": "x", "y": "y", **names})
    setting = replace(model.setting, origin="simulate", private=True)
    return fit_dataset(dataset_from_columns({"x": x, "y": y}), options, setting)


def _audits(setting: Setting) -> Iterator[Names]:
    with in_option("fit"):
        model = setting.model.with_rows()
        if not model.has_intercept or model.sample.weights is not None:
            raise SitegenError('"audit" needs a fit with an intercept and no weights.')
    random, error = setting.random, _typical_error(model)
    faults = [str(fault) for fault in random.permutation(["slope", "intercept", "neither"])]
    for round_, fault in enumerate(faults + ["slope", "intercept"] * 4):
        size = error * random.uniform(1.2, 1.8) * (-1) ** (round_ // 2)
        tilt = size / model.x.sd if fault == "slope" else 0.0
        shift = size if fault == "intercept" else -tilt * model.x.mean
        # The same digits whatever the fault, so that they are no clue.
        intercept = numbers.as_shown(Precise(model.intercept + shift, model.intercept.figures + 1))
        slope = numbers.as_shown(Precise(model.slope + tilt, model.slope.figures + 1))
        yield {
            "claimed": GivenLine(intercept, slope, model.x, model.y),
            "fault": fault,
            "how": words.amount(numbers.show(abs(size), 2), model.y.unit),
            "too_high": bool(size > 0),
        }


_KINDS: dict[str, Callable[[Setting], Iterator[Names]]] = {
    "predict": _predict,
    "residual": _residual,
    "line-from-summary": _summaries,
    "rms-error": _summaries,
    "residual-plot": _residual_plots,
    "audit": _audits,
}
