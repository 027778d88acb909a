"""One verdict on a fit, as pages, lessons and JSON read it."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.verdicts.findings import Reason, Status, no_rows

UNNAMED = "an unnamed column"


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a figure needs to show a finding. It holds no cell of a column outside the model."""

    # What a page may call that column, or the second of two predictors.
    label: str
    # Rows of the fit, each with its rank in time, its group or its bin.
    positions: Positions
    ranks: Floats
    # The predictor whose effect differs, or is reversed.
    place: int = 0
    bins: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Check:
    NOUN: ClassVar[str] = "a verdict"
    EXPOSED: ClassVar[frozenset[str]] = frozenset(
        {"title", "status", "found", "message", "rows", "count", "size", "shape", "against"}
        | {"kind", "column", "term", "terms", "allowed_for"}
    )

    title: str
    status: Status
    message: str
    reason: Reason = "plain"
    size: float | None = None  # in SDs of the scatter; for unequal spread, widest over narrowest
    shape: str = ""
    against: str | None = None  # the predictor that shows it best, unless the fitted values do
    positions: Positions = field(default_factory=no_rows, repr=False)  # in the sample, worst first
    rows: list[int] = field(default_factory=list)  # the same rows, as the file numbers them
    kind: str | None = None
    term: str | None = None
    terms: tuple[str, ...] = ()
    # The column at fault. On a course site, only the teacher is told one that is not described.
    source: str | None = field(default=None, repr=False)
    is_private: bool = False
    # Whether the standard errors that were asked for allow for it.
    allowed_for: bool = False
    evidence: Evidence | None = field(default=None, repr=False)

    @property
    def found(self) -> bool:
        return self.status == "found"

    @property
    def is_fault(self) -> bool:
        return self.found and not self.allowed_for

    @property
    def column(self) -> str | None:
        return None if self.is_private else self.source

    @property
    def count(self) -> int:
        return len(self.rows)

    def to_dict(self, *details: str) -> dict[str, Any]:
        values = {"rows": sorted(self.rows), "terms": list(self.terms)}
        own = {name: values.get(name, getattr(self, name)) for name in details}
        return {"status": self.status, "message": self.message} | own
