"""The four verdicts on a fit, each with its sentence and its rows."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from sitegen.analysis.checks.sentences import Sentences
from sitegen.stats.arrays import Positions
from sitegen.stats.verdicts.findings import Axis, Finding, Reason, Status
from sitegen.stats.verdicts.judge import judge
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel


@dataclass(frozen=True, eq=False)
class Check:
    NOUN: ClassVar[str] = "a verdict"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"title", "status", "found", "message", "rows", "count", "size", "shape", "against"}
    )

    title: str
    status: Status
    reason: Reason
    message: str
    size: float | None  # in SDs of the scatter; for unequal spread, widest over narrowest
    shape: str
    against: str | None  # the predictor that shows it best, unless the fitted values do
    positions: Positions = field(repr=False)  # in the model's sample, worst first
    rows: list[int]  # the same rows, as the file numbers them
    names_rows: bool = False

    @property
    def found(self) -> bool:
        return self.status == "found"

    @property
    def count(self) -> int:
        return len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = {"status": self.status, "message": self.message}
        return result | {"rows": sorted(self.rows)} if self.names_rows else result


@dataclass(frozen=True, eq=False)
class Checks:
    NOUN: ClassVar[str] = "a set of verdicts"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"curvature", "unequal_spread", "outliers", "influence", "leverage_limit"}
    )

    model: DataModel = field(repr=False)
    curvature: Check
    unequal_spread: Check
    outliers: Check
    influence: Check
    high_leverage: Positions  # highest first; unusual in x, which is no fault in itself
    leverage_limit: float

    @property
    def by_name(self) -> dict[str, Check]:
        return {
            "curvature": self.curvature,
            "unequal_spread": self.unequal_spread,
            "outliers": self.outliers,
            "influence": self.influence,
        }

    @property
    def flagged(self) -> Positions:
        """The rows that text, tables and plots all mark."""
        return np.union1d(self.outliers.positions, self.influence.positions)

    def to_dict(self) -> dict[str, Any]:
        return {name: check.to_dict() for name, check in self.by_name.items()}


def run_checks(model: DataModel) -> Checks:
    axes = [
        Axis(column.values, model.design.degree(place), nominal=bool(column.levels))
        for place, column in enumerate(model.predictors)
    ]
    verdicts = judge(model.solution, axes)
    say = Sentences(model, verdicts)

    def check(title: str, finding: Finding, message: str, names_rows: bool = False) -> Check:
        against = None if finding.axis is None else model.predictors[finding.axis].name
        positions = model.sample.one_per_row(finding.positions)
        return Check(
            title,
            finding.status,
            finding.reason,
            message,
            defined(finding.size),
            finding.shape,
            against,
            positions,
            model.sample.rows[positions].tolist(),
            names_rows,
        )

    return Checks(
        model,
        check("Curvature", verdicts.curvature, say.curvature()),
        check("Unequal spread", verdicts.unequal_spread, say.spread()),
        check("Outliers", verdicts.outliers, say.outliers(), names_rows=True),
        check("Influence", verdicts.influence, say.influence(), names_rows=True),
        model.sample.one_per_row(verdicts.high_leverage),
        verdicts.leverage_limit,
    )
