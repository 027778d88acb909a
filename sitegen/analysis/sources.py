"""Make a lesson's fit from its source: data, a simulation, points, numbers or another fit."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

import numpy as np
from numpy.random import RandomState

from sitegen.analysis.data_model import DataModel, Setting
from sitegen.analysis.fitting import adjusted, renamed
from sitegen.analysis.model import GivenLine, Model, Origin, SummaryModel
from sitegen.analysis.options import FitOptions, FitSpec, Form, Points, Simulation
from sitegen.analysis.sample import Sample
from sitegen.analysis.selection import meeting, select
from sitegen.analysis.specification import formula_for
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset, dataset_from_columns
from sitegen.formulas.model import Formula
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.moments import Moments
from sitegen.stats.simulate import simulate
from sitegen.storage.cache import digest
from sitegen.wording.numbers import grouped

_FITS_IN_A_LESSON = 16


@dataclass(frozen=True)
class Draw:
    """All that a student's own data depends on, besides the fit's name."""

    course_seed: int | str
    lesson: str
    student: str
    attempt: int = 0


def make_fit(
    name: str,
    spec: FitSpec,
    dataset: Callable[[str], Dataset],
    fit: Callable[[str], Model],
    draw: Draw | None = None,
    sample_sd: bool = False,
) -> Model:
    """With no `draw`, a `vary` fit has the one version that the site shows."""
    x = renamed(Variable("x", "x"), spec.x_label, spec.x_unit)
    y = renamed(Variable("y", "y"), spec.y_label, spec.y_unit)
    if spec.line is not None:
        return GivenLine(*spec.line, x, y)
    if spec.from_summary is not None:
        return SummaryModel(Moments(**spec.from_summary.model_dump()), x, y)

    own = (
        (draw.course_seed, draw.lesson, name, draw.student, draw.attempt)
        if draw and spec.vary
        else ()
    )
    options: FitOptions = spec
    origin: Origin
    if spec.from_ is not None:
        with in_option("from"):
            parent = fit(spec.from_).with_rows()
        changes = {key: getattr(spec, key) for key in spec.model_fields_set & {*Form.model_fields}}
        sample = meeting(parent.sample, spec.where) if spec.where else parent.sample
        sample, formula, options = parent.reformed(sample, changes)
        origin = parent.origin
    elif spec.data is not None:
        with in_option("data"):
            table = dataset(spec.data)
        (sample, formula), origin = _selected(table, spec), "data"
    elif spec.simulate is not None:
        random = _random("simulate", spec.simulate.seed, *own)
        sample, formula = _typed(name, _simulated(spec.simulate, random, spec.vary), spec)
        origin = "simulate"
    else:
        assert spec.points is not None
        sample, formula = _typed(name, spec.points.model_dump(exclude_none=True), spec)
        origin = "points"

    sample = adjusted(sample, spec)
    if spec.sample is not None:
        with in_option("sample"):
            sample = _drawn(sample, spec.sample, (spec.seed, *own))
    if spec.add is not None:
        with in_option("add"):
            sample = _added(sample, spec.add)
    return DataModel(sample, formula, options, Setting(origin, True, sample_sd))


def _selected(table: Dataset, spec: FitSpec) -> tuple[Sample, Formula]:
    """Every student's rows are drawn from the same ones, so the table keeps those."""
    kept, key = table.selections, repr(spec)
    if key not in kept:
        formula = formula_for(table, spec)
        found = select(table, formula, spec), formula
        if not spec.vary or len(kept) >= _FITS_IN_A_LESSON:
            return found
        kept[key] = found
    return cast(tuple[Sample, Formula], kept[key])


def _random(*parts: object) -> RandomState:
    return RandomState(np.frombuffer(bytes.fromhex(digest(*map(str, parts))), dtype="<u4"))


def _typed(name: str, columns: dict[str, Any], spec: FitSpec) -> tuple[Sample, Formula]:
    roles = {role: role for role in columns} | {"x": ("x",)}
    table, options = dataset_from_columns(columns, name), spec.model_copy(update=roles)
    formula = formula_for(table, options)
    return select(table, formula, options), formula


def _simulated(wanted: Simulation, random: RandomState, varies: bool) -> dict[str, Floats]:
    # Exact moments would give every student the same line.
    exact = wanted.shape == "football" and not varies
    x, y = simulate(wanted.shape, wanted.n, random, wanted.r, exact)

    def in_units(z: Floats, mean: float, sd: float) -> Floats:
        # Rounded as a measurement would be, so that a printed table holds the very data.
        return mean + sd * z if exact else np.round(mean + sd * z, 2 - math.floor(math.log10(sd)))

    return {
        "x": in_units(x, wanted.mean_x, wanted.sd_x),
        "y": in_units(y, wanted.mean_y, wanted.sd_y),
    }


def _drawn(sample: Sample, count: int, seed: tuple[object, ...]) -> Sample:
    if count > sample.n:
        raise SitegenError(f"cannot draw {grouped(count)} rows from {grouped(sample.n)}.")
    return sample.take(_drawn_positions(sample.n, count, *map(str, seed)))


# A student's draw is first tried and then used, and each time shuffles the whole table.
@lru_cache(maxsize=_FITS_IN_A_LESSON)
def _drawn_positions(n: int, count: int, *seed: str) -> Positions:
    return np.sort(_random("sample", *seed).permutation(n)[:count])


def _added(sample: Sample, points: Points) -> Sample:
    if len(sample.x) > 1 or sample.x_variables[0].levels or points.group:
        raise SitegenError("points can be added only as an x, a y and a label.")
    if any(
        extra is not None
        for extra in (sample.weights, sample.groups, sample.order, sample.clusters, sample.sizes)
    ):
        raise SitegenError(
            "points cannot be added to a fit with weights, groups, clusters, an order, trials or "
            "an exposure."
        )
    if sample.y_variable.levels:
        raise SitegenError("points cannot be added where y is in words. Code it as 0 and 1.")
    count = len(points.x)
    first = max(sample.dataset.n_rows, int(sample.rows.max(initial=0))) + 1
    labels = None
    if points.label or sample.labels is not None:
        old = [""] * sample.n if sample.labels is None else sample.labels
        labels = np.array([*old, *(points.label or [""] * count)], dtype=object)
    return replace(
        sample,
        rows=np.append(sample.rows, np.arange(first, first + count, dtype=np.int32)),
        x=(np.append(sample.x[0], points.x),),
        y=np.append(sample.y, points.y),
        labels=labels,
        label_variable=sample.label_variable
        or (Variable("label", "label") if points.label else None),
    )
