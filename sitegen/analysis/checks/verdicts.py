"""Every verdict on a fit. Each is reached when it is first read."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sitegen.analysis.checks.check import Check
from sitegen.analysis.checks.dependence import links
from sitegen.analysis.checks.interaction import interaction
from sitegen.analysis.checks.omitted import omitted_column
from sitegen.analysis.checks.others import Others
from sitegen.analysis.checks.outcome import outcome
from sitegen.analysis.checks.sentences import Sentences
from sitegen.analysis.checks.wandering import Bend
from sitegen.stats.arrays import Positions
from sitegen.stats.verdicts.findings import Axis, Finding, Verdicts
from sitegen.stats.verdicts.judge import judge
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# Each check, with what its JSON has besides a status and a message.
DETAILS = {
    "curvature": (),
    "unequal_spread": ("allowed_for",),
    "outliers": ("rows",),
    "influence": ("rows",),
    "outcome": ("kind",),
    "dependence": ("column", "kind", "allowed_for"),
    "interaction": ("terms",),
    "omitted_column": ("column", "term"),
}


class Checks:
    NOUN = "a set of verdicts"
    EXPOSED = frozenset({*DETAILS, "leverage_limit"})

    def __init__(self, model: DataModel) -> None:
        self.model = model

    @cached_property
    def verdicts(self) -> Verdicts:
        """The four that are read from the residuals alone, whatever the standard errors."""
        model = self.model
        axes = [
            Axis(column.values, model.design.degree(place), nominal=bool(column.levels))
            for place, column in enumerate(model.predictors)
        ]
        return judge(model.solution, axes)

    @cached_property
    def others(self) -> Others:
        return Others(self.model)

    @cached_property
    def curvature(self) -> Check:
        finding = self.verdicts.curvature
        if finding.status != "not_found" and finding.size:
            gravest, *rest = self._links
            linked = (gravest, *(link for link in rest if link.allowed_for))
            if not all(self._bend.stands(link) for link in linked if link.found):
                finding = Finding("not_found", "dependent")
        say = Sentences(self.model, replace(self.verdicts, curvature=finding))
        return self._check("Curvature", finding, say.curvature())

    @cached_property
    def unequal_spread(self) -> Check:
        check = self._check("Unequal spread", self.verdicts.unequal_spread, self._say.spread())
        if not self.model.errors.allow_for_spread:
            return check
        message = check.message + " The standard errors allow for this." * check.found
        return replace(check, message=message, allowed_for=True)

    @cached_property
    def outliers(self) -> Check:
        return self._check("Outliers", self.verdicts.outliers, self._say.outliers())

    @cached_property
    def influence(self) -> Check:
        return self._check("Influence", self.verdicts.influence, self._say.influence())

    @cached_property
    def outcome(self) -> Check:
        return outcome(self.model)

    @cached_property
    def dependence(self) -> Check:
        alike = self._links[0]
        if alike.found and self.curvature.found and self._bend.explains(alike):
            message = "The residuals come in runs, but only because the fit misses their shape."
            return replace(alike, status="not_found", message=message)
        return alike

    @cached_property
    def interaction(self) -> Check:
        return interaction(self.others)

    @cached_property
    def omitted_column(self) -> Check:
        return omitted_column(self.others)

    @property
    def by_name(self) -> dict[str, Check]:
        return {name: getattr(self, name) for name in DETAILS}

    @property
    def high_leverage(self) -> Positions:
        """Highest first. They are unusual in x, which is no fault in itself."""
        return self.model.sample.one_per_row(self.verdicts.high_leverage)

    @property
    def leverage_limit(self) -> float:
        return self.verdicts.leverage_limit

    @property
    def flagged(self) -> Positions:
        """The rows that text, tables and plots all mark."""
        return np.union1d(self.outliers.positions, self.influence.positions)

    def for_the_teacher(self) -> list[str]:
        """What a course site's pages say without naming the column."""
        return [
            f'the {check.title.lower()} that this finds is about the column "{check.source}". '
            "Pages do not name it unless it is described under [columns] in the dataset's .toml."
            for check in (self.dependence, self.omitted_column)
            if check.found and check.is_private
        ]

    def to_dict(self) -> dict[str, Any]:
        return {name: check.to_dict(*DETAILS[name]) for name, check in self.by_name.items()}

    @cached_property
    def _links(self) -> list[Check]:
        return links(self.others)

    @cached_property
    def _bend(self) -> Bend:
        return Bend(self.model, self.verdicts.curvature)

    @property
    def _say(self) -> Sentences:
        return Sentences(self.model, self.verdicts)

    def _check(self, title: str, finding: Finding, message: str) -> Check:
        model = self.model
        positions = model.sample.one_per_row(finding.positions)
        return Check(
            title,
            finding.status,
            message,
            finding.reason,
            defined(finding.size),
            finding.shape,
            None if finding.axis is None else model.predictors[finding.axis].name,
            positions,
            model.sample.rows[positions].tolist(),
        )
