"""The one diagnosis behind a report's page, its JSON and its notebook display."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from sitegen.analysis.checks.autocorrelation import Autocorrelation, autocorrelation
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis import in_words, refits, uses
from sitegen.analysis.diagnosis.claimed_line import ClaimedLine, audit
from sitegen.analysis.diagnosis.command import Source
from sitegen.analysis.diagnosis.groups import Groups, compare_groups
from sitegen.analysis.diagnosis.headline import headline
from sitegen.analysis.diagnosis.inflation import Inflation, inflation
from sitegen.analysis.diagnosis.performers import furthest
from sitegen.analysis.diagnosis.predictions import Prediction, predict
from sitegen.analysis.diagnosis.questions import Questions
from sitegen.analysis.diagnosis.refits import Refit, refit_without
from sitegen.analysis.diagnosis.remedies import Remedies, Trial, find_remedies, try_groups
from sitegen.analysis.diagnosis.stated_effects import StatedEffect, stated_effects
from sitegen.analysis.diagnosis.unchecked import unchecked
from sitegen.problems import in_option
from sitegen.stats import arrays
from sitegen.stats.identities import Identities, identities
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.analysis.checks.verdicts import Checks


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """Each part is worked out when it is first read."""

    model: DataModel
    questions: Questions = field(default_factory=Questions)
    # Known only where a command could reproduce the fit.
    source: Source | None = None

    def answered(self) -> Self:
        """Answer the questions now, so that a mistake in one is raised before any slow work."""
        _ = self.predictions, self.claimed_line
        return self

    @property
    def checks(self) -> Checks:
        return self.model.checks

    @cached_property
    def notes(self) -> list[str]:
        """How the table was read, where a reader might not guess."""
        model = self.model
        counting = [model.discrete.counting] if model.discrete else []
        return [*filter(None, counting), *model.sample.notes, *in_words.taken_as_amounts(model)]

    @cached_property
    def unchecked(self) -> list[str]:
        """Sentences on what could not be checked."""
        return list(unchecked(self.model))

    @cached_property
    def effects(self) -> list[StatedEffect]:
        return stated_effects(self.model)

    @cached_property
    def headline(self) -> str:
        return headline(self)

    @cached_property
    def description(self) -> str:
        reversal = [self.groups.message] if self.groups and self.groups.reversal else []
        sentences = [in_words.line_in_words(self.model), *reversal, self.typical_error]
        return " ".join(filter(None, sentences))

    @cached_property
    def typical_error(self) -> str:
        error = in_words.error_in_words(self.model)
        if self.error_without_flagged is not None:
            size = in_words.miss(self.model, self.error_without_flagged)
            error += f" Without the flagged rows, it would be off by only {size}."
        return error

    @cached_property
    def uses(self) -> dict[str, uses.Use]:
        return uses.uses(self)

    @cached_property
    def remedies(self) -> Remedies:
        return find_remedies(self.model)

    @cached_property
    def groups(self) -> Groups | None:
        return compare_groups(self.model)

    @cached_property
    def with_groups(self) -> Trial | None:
        """The refit with the group as a predictor, where the groups matter."""
        return try_groups(self.model) if self.groups and self.groups.matter else None

    @cached_property
    def autocorrelation(self) -> Autocorrelation | None:
        """For an order that was declared."""
        model, sample = self.model, self.model.sample
        if sample.order is None or sample.order_variable is None:
            return None
        residuals, label = model.solution.weighted_residuals, sample.order_variable.label
        return autocorrelation(residuals, sample.order, label, model.design.width)

    @property
    def identities(self) -> Identities | None:
        self.model.require("linear", "this check on the arithmetic")
        return identities(
            self.model.solution, arrays.sd_factor(self.model.n, self.model.y.sample_sd)
        )

    @cached_property
    def inflation(self) -> list[Inflation]:
        return inflation(self.model)

    @cached_property
    def predictions(self) -> list[Prediction]:
        with in_option("predict"):
            return predict(self.model, self.questions.predict)

    @cached_property
    def claimed_line(self) -> ClaimedLine | None:
        with in_option("line"):
            return audit(self.model, self.questions.line) if self.questions.line else None

    @cached_property
    def flagged(self) -> list[int]:
        """Positions, the influential first and each kind worst first."""
        found = (self.checks.influence, self.checks.outliers)
        return list(dict.fromkeys(at for check in found for at in check.positions.tolist()))

    @cached_property
    def without_influential(self) -> Refit:
        return refit_without(self.model, self.checks.influence.positions)

    @cached_property
    def without_flagged(self) -> list[Refit]:
        return self.without(self.flagged, refits.affordable(self.model))

    @property
    def error_without_flagged(self) -> float | None:
        """The rms error of the other rows, if the flagged ones at least double it."""
        error = self.without_flagged[-1].rms_error if self.flagged else None
        return error if error is not None and 2 * error < self.model.rms_error else None

    def without(self, positions: Sequence[int], most: int | None = None) -> list[Refit]:
        """Refits without each row in turn, up to `most`, and then without them all."""
        sets = [[position] for position in positions[:most]]
        if len(positions) > 1:
            sets.append(list(positions))
        return [refit_without(self.model, each) for each in sets]

    def to_dict(self) -> dict[str, Any]:
        model, rows = self.model, self.model.sample.rows
        result = model.to_dict() | {
            "excluded": model.sample.excluded.to_dict(),
            "filtered": {"count": model.sample.filtered},
            "notes": [*model.sample.dataset.notes, *self.notes],
            "equation": model.named_equation.text,
            "answer": self.headline,
            "description": self.description,
            "errors": model.errors.kind,
            "effects": [effect.to_dict() for effect in self.effects],
            "unchecked": self.unchecked,
            "tests": {
                name: {"statistic": defined(test.statistic), "p": defined(test.p)}
                for name, test in model.tests.items()
            },
            "checks": self.checks.to_dict(),
            "uses": {
                name: {"status": use.status, "message": use.message}
                for name, use in self.uses.items()
            },
            "furthest_above": [self._row(position) for position in furthest(model, 1)],
            "furthest_below": [self._row(position) for position in furthest(model, -1)],
            "without": [
                {"rows": sorted(rows[refit.without].tolist())} | refit.to_dict()
                for refit in self.without_flagged
            ],
            "remedies": self.remedies.to_dict(),
        }
        if self.groups:
            result["groups"] = self.groups.to_dict()
        if self.autocorrelation:
            result["autocorrelation"] = dict(vars(self.autocorrelation))
        if self.inflation:
            result["variance_inflation"] = {x.name: defined(x.factor) for x in self.inflation}
        if self.predictions:
            result["predictions"] = [prediction.to_dict() for prediction in self.predictions]
        if self.claimed_line:
            result["claimed_line"] = {
                name: defined(value) if isinstance(value, float) else value
                for name, value in vars(self.claimed_line).items()
            }
        return result

    def __repr__(self) -> str:
        verdicts = (
            f"{check.title}: {check.status.replace('_', ' ')}. {check.message}"
            for check in self.checks.by_name.values()
        )
        return "\n".join([self.headline, self.model.named_equation.text, *verdicts])

    def _row(self, position: int) -> dict[str, Any]:
        sample, rows = self.model.sample, self.model.rows
        return {
            "row": int(sample.rows[position]),
            "label": None if sample.labels is None else str(sample.labels[position]),
            "fitted": defined(rows.fitted[position]),
            "residual": defined(rows.residual[position]),
        }
