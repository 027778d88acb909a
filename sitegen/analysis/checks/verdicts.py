"""Every verdict on a fit. Each is reached when it is first read."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sitegen.analysis.checks.check import Check
from sitegen.analysis.checks.dependence import links
from sitegen.analysis.checks.discrete_sentences import DiscreteSentences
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
# These are only for a yes-or-no outcome or a count.
OF_A_FAMILY = {
    "separation": ("terms", "allowed_for"),
    "few_events": ("allowed_for",),
    "overdispersion": ("allowed_for",),
    "excess_zeros": ("allowed_for",),
}


CHECKS = DETAILS | OF_A_FAMILY


class Checks:
    NOUN = "a set of verdicts"
    EXPOSED = frozenset({*CHECKS, "leverage_limit"})

    def __init__(self, model: DataModel) -> None:
        self.model = model

    def lacks(self, name: str) -> str:
        """Why a check has no meaning for this fit's family, if it has none."""
        discrete = self.model.discrete
        if not discrete:
            foreign = {*OF_A_FAMILY}
        elif not discrete.is_chance:
            foreign = {"unequal_spread", "outcome"}
        else:
            foreign = {"unequal_spread", "outcome", "excess_zeros"}
            foreign |= {"overdispersion"} if self.model.reweighted.is_binary else set()
        title = discrete.title if discrete else "linear"
        return f'The check "{name}" has no meaning for this {title} fit.' * (name in foreign)

    @cached_property
    def verdicts(self) -> Verdicts:
        """Those that are read from the residuals alone, whatever the standard errors."""
        model = self.model
        axes = [
            Axis(column.values, model.design.degree(place), nominal=bool(column.levels))
            for place, column in enumerate(model.predictors)
        ]
        if not model.discrete:
            return judge(model.solution, axes)
        from sitegen.stats.verdicts.discrete.judge import judge_discrete

        return judge_discrete(model.reweighted, axes)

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
            elif self.model.discrete and finding.axis is None and self.interaction.found:
                finding = Finding("not_found", "crossed")
        say = type(self._say)(self.model, replace(self.verdicts, curvature=finding))
        return self._check("Curvature", finding, say.curvature())

    @cached_property
    def unequal_spread(self) -> Check:
        finding = self.verdicts.unequal_spread
        message = self.lacks("unequal_spread") or self._say.spread()
        return self._allowing(self._check("Unequal spread", finding, message))

    @cached_property
    def overdispersion(self) -> Check:
        return self._allowing(self._of_family("overdispersion"))

    @cached_property
    def excess_zeros(self) -> Check:
        return self._allowing(self._of_family("excess_zeros"))

    @cached_property
    def separation(self) -> Check:
        return self._of_family("separation")

    @cached_property
    def few_events(self) -> Check:
        return self._of_family("few_events")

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
        """Those that have a meaning for this fit."""
        names = (name for name in CHECKS if not self.lacks(name))
        return {name: getattr(self, name) for name in names}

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
        details = CHECKS if self.model.discrete else DETAILS
        return {name: getattr(self, name).to_dict(*own) for name, own in details.items()}

    @cached_property
    def _links(self) -> list[Check]:
        return links(self.others)

    @cached_property
    def _bend(self) -> Bend:
        return Bend(self.model, self.verdicts.curvature)

    @cached_property
    def _say(self) -> Sentences:
        return (DiscreteSentences if self.model.discrete else Sentences)(self.model, self.verdicts)

    def _of_family(self, name: str) -> Check:
        if reason := self.lacks(name):
            return Check(name.replace("_", " ").capitalize(), "not_found", reason)
        from sitegen.analysis.checks import of_family

        check: Check = getattr(of_family, name)(self.model)
        return check

    def _allowing(self, check: Check) -> Check:
        if not self.model.errors.allow_for_spread:
            return check
        message = check.message + " The standard errors allow for this." * check.found
        return replace(check, message=message, allowed_for=True)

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
