"""Refit with a log, a square or weights, and suggest only a change that clears the fault."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.changes import Change, changes
from sitegen.analysis.diagnosis.groups import MOST_LISTED
from sitegen.analysis.diagnosis.in_words import error_in_words, line_in_words
from sitegen.analysis.diagnosis.refits import free_earlier_refits
from sitegen.analysis.selection import for_formula
from sitegen.analysis.specification import holds_categories
from sitegen.formulas import editing
from sitegen.formulas.model import Factor
from sitegen.formulas.tree import Name
from sitegen.problems import SitegenError
from sitegen.stats import arrays, comparison
from sitegen.stats.verdicts.findings import Status
from sitegen.wording.numbers import defined

# Gravest first. A remedy is judged by the first of these that was found.
FAULTS = {
    "curvature": "the curvature",
    "unequal_spread": "the unequal spread",
    "outliers": "the outliers",
    "influence": "the influence",
}
_OF_SHAPE = ("curvature", "unequal_spread")
SCREENING_ROWS = 5_000
_MOST_CONFIRMED = 2
_MUCH_LESS, _NO_WORSE = 0.6, 1.2  # times the present error or bend
_NOTICEABLE_BEND = 0.15  # in SDs of the scatter: no fault, but a fit without it is better
_STRONG_EVIDENCE = 6  # a difference in BIC


@dataclass(frozen=True)
class Trial:
    """A refit, kept as words and numbers so that its rows can be freed."""

    change: Change
    n: int  # the rows that it was tried on
    statuses: dict[str, Status]
    clears: bool
    bend: float  # what is left of it, in SDs of the scatter
    error: float | None
    score: float  # lower is better
    equation: str
    description: str

    @property
    def faults(self) -> list[str]:
        return [name for name, status in self.statuses.items() if status == "found"]

    def to_dict(self) -> dict[str, Any]:
        return {
            "change": self.change.name,
            "options": dict(self.change.options),
            "n": self.n,
            "clears": self.clears,
            "checks": dict(self.statuses),
            "error": self.error,
        }


@dataclass(frozen=True)
class Remedies:
    faults: list[str]
    tried: list[Trial] = field(default_factory=list)
    suggested: Trial | None = None
    untried: list[str] = field(default_factory=list)  # each a sentence saying why not
    closer: Trial | None = None  # where nothing clears a bend, a fit that leaves much less of it

    def to_dict(self) -> dict[str, Any]:
        return {
            "suggested": self.suggested.to_dict() if self.suggested else None,
            "closer": self.closer.to_dict() if self.closer else None,
            "tried": [trial.to_dict() for trial in self.tried],
        }


def find_remedies(model: DataModel) -> Remedies:
    faults = _faults(model)
    if not faults:
        return Remedies(faults)
    screen, untried = _screen(model, faults), list[str]()
    candidates = list(changes(model, screen, faults, untried))
    tried = [trial for change in candidates if (trial := _try(change, screen, faults))]
    for trial in sorted((trial for trial in tried if trial.clears), key=_rank)[:_MOST_CONFIRMED]:
        confirmed = trial if screen is model else _try(trial.change, model, faults)
        tried[tried.index(trial)] = confirmed or replace(trial, clears=False)
        if confirmed and confirmed.clears:
            return Remedies(faults, tried, confirmed, untried)
    if closer := _closer(model, tried):
        confirmed = closer if closer.n == model.n else _try(closer.change, model, faults)
        tried[tried.index(closer)] = confirmed or closer
        closer = confirmed and _closer(model, [confirmed])
    return Remedies(faults, tried, None, untried, closer)


def try_groups(model: DataModel) -> Trial | None:
    """The refit with the group as a predictor. None where no command could make it."""
    sample, variable = model.sample, model.sample.group_variable
    if sample.groups is None or variable is None or len(variable.levels) > MOST_LISTED:
        return None
    if variable.name in (each.name for each in sample.x_variables):
        return None
    if variable.name not in sample.dataset.columns:
        return None
    with_group = editing.with_term(model.formula, Factor(Name(variable.name)))
    if not holds_categories(sample.dataset, variable.name):
        with_group = editing.with_category(with_group, variable.name)
    free_earlier_refits(model)
    options: dict[str, object] = {"model": str(with_group)}
    if not model.options.model and variable.name not in with_group.categories:
        options = {"x": list(with_group.columns)}
    try:
        refit = model.on(for_formula(sample, with_group), with_group)
    except SitegenError:
        return None
    # These two suit only a single predictor.
    options |= {"x_label": None, "x_unit": None}
    return _judge(Change(f"{variable.label} as a predictor", options), refit, _faults(model))


def original_error(model: DataModel) -> float | None:
    """The unweighted rms error in y's own units, on which any two fits can be compared."""
    with np.errstate(over="ignore"):
        misses = model.sample.y - model.y.to_original_scale(model.rows.fitted)
        return defined(arrays.rms(misses, model.sample.weights if model.sample.counted else None))


def _closer(model: DataModel, tried: list[Trial]) -> Trial | None:
    """A fit with a much smaller error, or with much less bend and fewer faults."""
    curvature, error = model.checks.curvature, original_error(model) or 0
    # A smooth curve is no answer to a step.
    if not curvature.found or curvature.shape == "step":
        return None

    def is_closer(trial: Trial) -> bool:
        if trial.error is None or trial.change.weighting:
            return False
        is_straighter = trial.bend < _MUCH_LESS * (curvature.size or 0)
        is_sounder = set(trial.faults) < set(_faults(model)) and trial.error < _NO_WORSE * error
        return trial.error < _MUCH_LESS * error or (is_straighter and is_sounder)

    # A second change must earn its place.
    near = filter(is_closer, tried)
    return min(near, key=lambda trial: (trial.error or 0) * len(trial.change.options), default=None)


def _faults(model: DataModel) -> list[str]:
    return [name for name in FAULTS if model.checks.by_name[name].found]


def _rank(trial: Trial) -> list[float]:
    order = {"not_found": 0, "cannot_tell": 1, "found": 2}
    shape = (order[trial.statuses[name]] for name in _OF_SHAPE)
    # Weights are harder to explain than a log, so they must win by a clear margin.
    score = trial.score + _STRONG_EVIDENCE * bool(trial.change.weighting)
    steps = len(trial.change.options)
    is_awkward = trial.bend > _NOTICEABLE_BEND or (steps > 1 and bool(trial.change.weighting))
    return [*shape, len(trial.faults), is_awkward, steps, score]


def _screen(model: DataModel, faults: list[str]) -> DataModel:
    """A large table's candidates are first tried on rows spread evenly through it."""
    if model.n <= 2 * SCREENING_ROWS:
        return model
    # Steps of the golden ratio fall in with no cycle that the file may have.
    picks = (np.arange(SCREENING_ROWS) * (math.sqrt(5) - 1) / 2 % 1 * model.n).astype(np.intp)
    worst = model.checks.by_name[faults[0]].positions[:10]
    try:
        return model.on(model.sample.take(np.union1d(picks, worst)))
    except SitegenError:
        return model


def _try(change: Change, model: DataModel, faults: list[str]) -> Trial | None:
    """None if the changed model cannot be fitted, as with a square of two values."""
    free_earlier_refits(model)
    try:
        refit = change.apply(model)
    except SitegenError:
        return None
    return _judge(change, refit, faults)


def _judge(change: Change, refit: DataModel, faults: list[str]) -> Trial:
    statuses = {name: check.status for name, check in refit.checks.by_name.items()}
    new = set(_faults(refit)) - set(faults)
    clears = False
    if faults:
        # Mending the shape may fairly bring an odd row to light; trading like for like is no gain.
        # Odd rows are not mended while they still count as a fault of either kind.
        harmed = new.intersection(_OF_SHAPE) if faults[0] in _OF_SHAPE else set(_faults(refit))
        clears = statuses[faults[0]] == "not_found" and not harmed
    description = f"{line_in_words(refit)} {error_in_words(refit)}"
    about = (original_error(refit), _score(change, refit), refit.named_equation.text, description)
    return Trial(change, refit.n, statuses, clears, refit.checks.curvature.size or 0, *about)


def _score(change: Change, refit: DataModel) -> float:
    """BIC for y in its own units, so that logs, squares and weights compete on equal terms."""
    fitted_origin = bool(change.weighting and change.weighting.origin)
    return comparison.bic(refit.solution, refit.y.log_base, other_parameters=fitted_origin)
