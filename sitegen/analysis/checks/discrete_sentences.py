"""The sentences on shape and on odd rows, where the outcome is yes or no, or a count."""

from sitegen.analysis.checks.row_names import as_subject
from sitegen.analysis.checks.sentences import Sentences
from sitegen.analysis.discrete import Discrete, typical_factor
from sitegen.stats.verdicts.findings import Finding
from sitegen.wording import numbers, words

_UNKNOWN = {
    "separated": "The outcome is separated, which leaves nothing to judge this by.",
    "few_values": "With a coefficient for each row, nothing is left over to judge this by.",
}


class DiscreteSentences(Sentences):
    @property
    def discrete(self) -> Discrete:
        assert self.model.discrete
        return self.model.discrete

    def curvature(self) -> str:
        finding, line, y = self.verdicts.curvature, self.line, self.discrete.predicted.label
        x, factor = self._axis(finding), typical_factor(finding.size or 0)
        off = f"{self.discrete.multiplied} by {factor}"
        if finding.status == "found":
            pattern = {
                "bowl": "too low at the ends and too high in between",
                "arch": "too high at the ends and too low in between",
                "wave": "too high and too low in turn",
            }[finding.shape]
            return f"Along {x}, the {line} is {pattern}. It typically misses the {off}."
        match finding.reason:
            case "separated":
                return _UNKNOWN["separated"]
            case "few_rows" | "few_values":
                return super().curvature()
            case "crossed":
                return f"The {line} has no clear bend, apart from the interaction that it misses."
            case "dependent":
                return f"The rows wander about the {line}, but no more than rows that are alike do."
            case "borderline":
                return f"There is a hint of a bend along {x}, but it could be chance."
            case "slight":
                return f"A slight bend along {x} changes the {off}, which is too little to matter."
        where = f"across the range of {x}" if self.single else "along every predictor"
        return f"The {line} follows the {y} {where}, with no clear bend left over."

    def outliers(self) -> str:
        finding, one_per_row = self.verdicts.outliers, self.model.sample.one_per_row
        if finding.reason in _UNKNOWN:
            return _UNKNOWN[finding.reason]
        if finding.reason == "few_rows":
            return self._too_few("rule out an outlier")
        if finding.status == "not_found":
            wide = self.model.checks.overdispersion.found
            return "No row’s outcome is too surprising for chance" + (
                ", once the wide scatter is allowed for." if wide else "."
            )
        rows = one_per_row(finding.positions if finding.status == "found" else finding.doubtful)
        verb = "have outcomes" if len(rows) > 1 else "has an outcome"
        has = f"{as_subject(self.model, rows)} {verb}"
        if finding.status != "found":
            return f"{has} that the other rows make unlikely, but it could be chance."
        return f"{has} that the other rows all but rule out: {self._surprise(int(rows[0]))}."

    def influence(self) -> str:
        finding = self.verdicts.influence
        if finding.reason == "borderline":
            rows = self.model.sample.one_per_row(finding.doubtful)
            return (
                f"{as_subject(self.model, rows)} may sway the {self.line}: {self._without(rows)}."
            )
        return _UNKNOWN.get(finding.reason) or super().influence()

    def _surprise(self, row: int) -> str:
        model, discrete = self.model, self.discrete
        which = "the furthest" if self.verdicts.outliers.positions[1:].size else "it"
        fitted, events = float(model.rows.fitted[row]), discrete.events.take(slice(row, row + 1))
        if model.reweighted.is_binary:
            chance = numbers.show(100 * (fitted if events.counts[0] else 1 - fitted), 2)
            return f"this {self.line} gives {which} a chance of {numbers.with_percent(chance)}"
        expected = numbers.show(fitted * events.total(events.size) / events.total(1.0))
        return (
            f"{which} counts {numbers.grouped(events.counts[0])} where this {self.line} expects "
            f"{expected}"
        )

    def _too_few(self, aim: str) -> str:
        if (events := self.model.reweighted.rarer_events) >= self.model.n:
            return super()._too_few(aim)
        return f"With only {rarer(self.discrete, events)}, there are too few to {aim}."

    def _axis(self, finding: Finding) -> str:
        is_fitted = finding.axis is None and not self.single
        return "the fitted values" if is_fitted else super()._axis(finding)


def rarer(discrete: Discrete, events: int) -> str:
    """`12 events`, where those are the scarce kind."""
    if events == discrete.events.counts.sum():
        return words.count(events, "event")
    return words.count(events, "case") + " without the event"
