"""Refit with each change that might mend a fault, and suggest the one that does."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis import changes
from sitegen.analysis.diagnosis.changes import Change
from sitegen.analysis.diagnosis.groups import MOST_LISTED
from sitegen.analysis.diagnosis.in_words import error_in_words, line_in_words
from sitegen.analysis.diagnosis.refits import free_earlier_refits
from sitegen.problems import SitegenError
from sitegen.stats import arrays, comparison
from sitegen.stats.verdicts.findings import Status
from sitegen.wording.numbers import defined

# Gravest first.
FAULTS = {
    "outcome": "the kind of outcome",
    "separation": "the separation",
    "curvature": "the curvature",
    "omitted_column": "the reversal",
    "interaction": "the interaction",
    "dependence": "the dependence",
    "excess_zeros": "the excess zeros",
    "overdispersion": "the overdispersion",
    "unequal_spread": "the unequal spread",
    "few_events": "the scarcity of events",
    "outliers": "the outliers",
    "influence": "the influence",
}
# Only another formula mends these. Another method may allow for the next.
_OF_FORMULA = ("curvature", "omitted_column", "interaction")
_OF_METHOD = (
    "dependence", "unequal_spread", "separation", "few_events", "overdispersion", "excess_zeros",
)  # fmt: skip
_LEFT_TO_METHOD = {*_OF_METHOD} - {"unequal_spread"}
SCREENING_ROWS = 5_000
_MOST_CONFIRMED = 2
_MUCH_LESS, _NO_WORSE = 0.6, 1.2  # times the present error or bend
_NOTICEABLE_BEND = 0.15  # in SDs of the scatter: no fault, but a fit without it is better
_STRONG_EVIDENCE = 6  # a difference in BIC


@dataclass(frozen=True)
class Trial:
    """A refit, kept as words and numbers so that its rows can be freed."""

    change: Change
    options: dict[str, object]
    n: int  # the rows that it was tried on
    is_screened: bool
    statuses: dict[str, Status]
    faults: list[str]
    clears: bool
    bend: float  # what is left of it, in SDs of the scatter
    error: float | None
    score: float  # lower is better
    # Empty where they would name the categories of a column that the report's own model lacks.
    equation: str
    description: str
    # What would mend the method of this refit.
    next: Change | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "change": self.change.name,
            "model": str(self.change.formula),
            "options": self.options,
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
    if not (faults := _faults(model)):
        return Remedies(faults)
    search = _Search(model, faults)
    shape = None
    # No log, square or spline makes a line suit an outcome of the wrong kind.
    if "outcome" in faults:
        shape = search.confirmed(family) if (family := changes.of_outcome(model)) else None
    elif faults != ["dependence"] and "separation" not in faults:
        shape = search.best_formula()
    if shape:
        suggested = search.completed(shape)
        return Remedies(faults, search.tried, suggested, search.untried)
    closer = search.closer()
    method = changes.of_method(model)
    # Standard errors are of no use about the wrong shape.
    is_misshapen = "curvature" in faults and "outcome" not in faults
    trial = search.confirmed(method) if method and not (closer and is_misshapen) else None
    if trial and "family" in trial.change.method:
        trial = search.completed(trial)
    return Remedies(faults, search.tried, trial, search.untried, closer)


def try_groups(model: DataModel) -> Trial | None:
    """The refit with the group as a predictor. None where no command could make it."""
    variable = model.sample.group_variable
    if variable is None or len(variable.levels) > MOST_LISTED:
        return None
    if variable.name in model.formula.columns or variable.name not in model.sample.dataset.columns:
        return None
    return _Search(model, _faults(model)).confirmed(changes.adding(model, variable.name, True))


def original_error(model: DataModel) -> float | None:
    """The unweighted rms error in y's own units, on which any two fits can be compared."""
    with np.errstate(over="ignore"):
        y = model.y.values if model.discrete else model.sample.y
        misses = y - model.y.to_original_scale(model.rows.fitted)
        return defined(arrays.rms(misses, model.sample.weights if model.sample.counted else None))


class _Search:
    def __init__(self, model: DataModel, faults: list[str]) -> None:
        self.model, self.faults = model, faults
        self.tried: list[Trial] = []
        self.untried: list[str] = []
        self._before = math.inf

    def best_formula(self) -> Trial | None:
        model, faults = self.model, self.faults
        candidates = list(changes.of_shape(model, self.untried))
        if not set(faults) & set(_OF_FORMULA):
            # Odd rows alone earn no new scale, and unequal spread alone gets robust errors.
            of_y = (model.y.name,) if "unequal_spread" in faults and faults[1:] else None
            candidates = [each for each in candidates if each.is_wide or each.logs == of_y]
        screen = _screen(model) if candidates else model
        self._before = self._score(screen)
        self.tried = [trial for change in candidates if (trial := self._try(change, screen))]
        if logs := self._natural_logs():
            return self.confirmed(logs.change)
        clearing = sorted(filter(self._mends, self.tried), key=self._rank)
        confirmed = (self.confirmed(trial.change) for trial in clearing[:_MOST_CONFIRMED])
        return next((trial for trial in confirmed if trial and self._mends(trial)), None)

    def confirmed(self, change: Change) -> Trial | None:
        """Tried on every row."""
        earlier = next((trial for trial in self.tried if trial.change is change), None)
        if earlier and not earlier.is_screened:
            return earlier
        if trial := self._try(change, self.model):
            self.tried = [each for each in self.tried if each is not earlier] + [trial]
        return trial

    def completed(self, trial: Trial) -> Trial:
        """With the family, and then the standard errors, that the refit itself calls for."""
        while trial.next and not trial.change.mends_errors:
            step = trial.next
            if not (further := self.confirmed(trial.change.then(step))):
                break
            trial = further
            if "family" not in step.method:
                break
        return trial

    def closer(self) -> Trial | None:
        """A fit with a much smaller error, or with much less bend and fewer faults."""
        curvature, error = self.model.checks.curvature, original_error(self.model) or 0
        # A smooth curve is no answer to a step.
        if not curvature.found or curvature.shape == "step":
            return None

        def is_closer(trial: Trial | None) -> bool:
            if trial is None or trial.error is None:
                return False
            is_straighter = trial.bend < _MUCH_LESS * (curvature.size or 0)
            is_sounder = set(trial.faults) <= set(self.faults) and trial.error < _NO_WORSE * error
            return trial.error < _MUCH_LESS * error or (is_straighter and is_sounder)

        # A second change must earn its place.
        near = sorted(filter(is_closer, self.tried), key=lambda t: (t.error or 0) * t.change.steps)
        return next(filter(is_closer, (self.confirmed(trial.change) for trial in near[:1])), None)

    def _natural_logs(self) -> Trial | None:
        """Sizes that span powers of ten are logged if that plainly helps, whatever is then left."""
        logs = [t for t in self.tried if t.change.is_wide and t.change.steps == 1]
        best = min(logs, key=lambda t: t.score + 2 * len(t.change.logs), default=None)
        if best is None or best.score > self._before - _STRONG_EVIDENCE:
            return None
        if "curvature" in best.faults:
            size = self.model.checks.curvature.size or 0
            return best if "curvature" in self.faults and best.bend < max(size, 0.4) else None
        return best

    def _mends(self, trial: Trial) -> bool:
        """For a change of formula. Standard errors are mended afterwards."""
        faults, left = self.faults, set(trial.faults)
        if gravest := next((name for name in faults if name in _OF_FORMULA), None):
            return trial.statuses[gravest] == "not_found"
        # Odd rows are not mended while they still count as a fault of any kind.
        is_sound = (
            left <= _LEFT_TO_METHOD & set(faults) and trial.statuses["curvature"] == "not_found"
        )
        return is_sound and (trial.is_screened or trial.score < self._score(self.model))

    def _rank(self, trial: Trial) -> list[float]:
        change, order = trial.change, {"not_found": 0, "cannot_tell": 1, "found": 2}
        # Logs of everything make a power law, which is as simple as one log.
        is_power_law = len(change.logs) > len(self.model.predictors)
        price = 0 if is_power_law else 2 * len(change.logs) if change.logs else _STRONG_EVIDENCE
        price += _STRONG_EVIDENCE * (2 * (change.steps - 1) + (trial.bend > _NOTICEABLE_BEND))
        price += _STRONG_EVIDENCE * len(set(trial.faults) - _LEFT_TO_METHOD)
        return [order[trial.statuses["curvature"]], change.steps > 1, trial.score + price]

    def _try(self, change: Change, model: DataModel) -> Trial | None:
        """None if the changed model cannot be fitted, as with a square of two values."""
        free_earlier_refits(model)
        try:
            refit = change.apply(model)
        except SitegenError:
            return None
        statuses = {name: check["status"] for name, check in refit.checks.to_dict().items()}
        faults = _faults(refit)
        gravest = self.faults[0] if self.faults else ""
        is_mended = gravest not in faults and (
            gravest in _OF_METHOD or statuses.get(gravest) == "not_found"
        )
        said, known = ("", ""), {*model.formula.columns, model.options.group}
        is_new = refit.formula is not model.formula or change.method.keys() & {"family", "penalty"}
        if is_new and known.issuperset(refit.formula.columns):
            said = refit.named_equation.text, f"{line_in_words(refit)} {error_in_words(refit)}"
        return Trial(
            change,
            change.options(self.model),
            refit.n,
            model is not self.model,
            statuses,
            faults,
            is_mended,
            refit.checks.curvature.size or 0,
            original_error(refit),
            self._score(refit) * model.n / refit.n,
            *said,
            changes.of_method(refit),
        )

    def _score(self, model: DataModel) -> float:
        """BIC for y in its own units, so that logs and curves compete on equal terms."""
        if not model.discrete:
            return comparison.bic(model.solution, model.y.log_base)
        # Wide scatter exaggerates every gain in the likelihood.
        scale = self.model.dispersion if "overdispersion" in self.faults else None
        price = model.design.width * math.log(model.n)
        return price - 2 * model.reweighted.log_likelihood / (scale or 1)


def _faults(model: DataModel) -> list[str]:
    return [name for name in FAULTS if getattr(model.checks, name).is_fault]


def _screen(model: DataModel) -> DataModel:
    """A large table's candidates are first tried on rows spread evenly through it."""
    if model.n <= 2 * SCREENING_ROWS:
        return model
    picks = arrays.spread_through(model.n, SCREENING_ROWS)
    try:
        return model.on(model.sample.take(np.union1d(picks, model.checks.flagged[:10])))
    except SitegenError:
        return model
