"""The rows that a model uses, in their original units, and those that it leaves out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError, closest
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.wording import words
from sitegen.wording.numbers import grouped

RowNumbers = NDArray[np.int32]
Texts = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Rows by number, counted from 1 at the file's first data row."""

    NOUN: ClassVar[str] = "a set of rows"
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"count", "rows"})

    numbers: RowNumbers = field(default_factory=lambda: np.zeros(0, dtype=np.int32))
    columns: tuple[str, ...] = ()  # where the gaps were

    @property
    def count(self) -> int:
        return len(self.numbers)

    @property
    def rows(self) -> list[int]:
        return list(self.numbers.tolist())

    def plus(self, numbers: RowNumbers, columns: tuple[str, ...] = ()) -> LeftOut:
        merged = np.union1d(self.numbers, numbers)
        return LeftOut(merged, tuple(dict.fromkeys(self.columns + columns)))

    def to_dict(self) -> dict[str, Any]:
        return {"count": self.count, "rows": self.rows}


@dataclass(frozen=True, eq=False)
class Sample:
    """Every array has one entry for each row. A category is held as its place in `levels`."""

    dataset: Dataset
    rows: RowNumbers  # rising; rows that a lesson adds are numbered after the file's last
    x_variables: tuple[Variable, ...]
    x: tuple[Floats, ...]
    y_variable: Variable
    y: Floats
    weights: Floats | None = None
    labels: Texts | None = None
    label_variable: Variable | None = None
    groups: Floats | None = None
    group_variable: Variable | None = None
    order: Floats | None = None
    order_variable: Variable | None = None
    clusters: Floats | None = None
    # Each row's trials, or its exposure.
    sizes: Floats | None = None
    size_variable: Variable | None = None
    dropped: LeftOut = field(default_factory=LeftOut)  # for a missing value
    excluded: LeftOut = field(default_factory=LeftOut)  # by name
    filtered: int = 0  # by `where`
    notes: tuple[str, ...] = ()  # how its columns were read, where a reader might not guess
    counted: bool = False  # a row of the file is repeated here, once for each case that it counts

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def rows_used(self) -> int:
        """How many of the file's rows take part."""
        return len(np.unique(self.rows)) if self.counted else self.n

    @property
    def unit(self) -> str:
        """What `n` counts."""
        return "case" if self.counted else "row"

    @property
    def has_precisions(self) -> bool:
        """Whether the weights give rows unequal scatter. Counts do not."""
        return self.weights is not None and not self.counted

    @property
    def row_weights(self) -> Floats | None:
        """The weights as the file gives them: for each counted case, the count of its row."""
        if not self.counted:
            return self.weights
        return np.asarray(np.bincount(self.rows, self.weights).round(9)[self.rows], dtype=float)

    def one_per_row(self, positions: Positions) -> Positions:
        """The first of any positions that are cases from the same row, in the order given."""
        if not self.counted:
            return positions
        return positions[np.sort(np.unique(self.rows[positions], return_index=True)[1])]

    def whole_rows(self, positions: Sequence[int] | Positions) -> Positions:
        """These positions, with every other case from the same rows."""
        given = np.asarray(positions, dtype=np.intp)
        return np.flatnonzero(np.isin(self.rows, self.rows[given])) if self.counted else given

    def take(self, chosen: Mask | Positions) -> Sample:
        def of(values: Any) -> Any:
            return None if values is None else values[chosen]

        own = ("rows", "y", "weights", "labels", "groups", "order", "clusters", "sizes")
        return replace(
            self, x=tuple(map(of, self.x)), **{name: of(getattr(self, name)) for name in own}
        )

    def excluding(self, positions: list[int] | Positions) -> Sample:
        keep = np.ones(self.n, dtype=bool)
        keep[self.whole_rows(positions)] = False
        return replace(self.take(keep), excluded=self.excluded.plus(self.rows[~keep]))

    def cite(self, positions: Positions, most: int = 8) -> str:
        """Rows for an error message: `rows 3 (line 4) and 9 (line 10)`."""
        positions = self.one_per_row(positions)
        numbers = self.rows[positions[:most]].astype(np.int64)
        lines = iter(self.dataset.lines(numbers[numbers <= self.dataset.n_rows] - 1))
        cited = [f"{n} (line {line})" if (line := next(lines, None)) else str(n) for n in numbers]
        if len(positions) > most:
            cited.append(f"{grouped(len(positions) - most)} more")
        return ("row " if len(positions) == 1 else "rows ") + words.listing(cited)

    def position(self, row: str | float) -> int:
        """Find a row by its label or number. `row:12` and `label:12` say which is meant."""
        if isinstance(row, int | float):
            if row != int(row):
                raise SitegenError(f"a row number is a whole number, not {row}.")
            return self._numbered(int(row))
        numeral = re.fullmatch(r"\s*(row[: ]\s*)?([0-9]{1,9})\s*", row)
        labelled = [] if numeral and ":" in row else self._labelled(row)
        if numeral and not labelled:
            return self._numbered(int(numeral[2]))
        if numeral and int(numeral[2]) in self.rows and self.rows[labelled[0]] != int(numeral[2]):
            raise SitegenError(
                f'"{row}" is both a row number and another row\'s label. '
                f'Write "row:{numeral[2]}" or "label:{row}".'
            )
        labelled = labelled or self._labelled(row.removeprefix("label:"))
        if len(labelled) > 1:
            rows = words.listing(map(str, self.rows[labelled]), most=6)
            raise SitegenError(f'rows {rows} are all labelled "{row}". Name one by its number.')
        if not labelled:
            raise SitegenError(self._no_such_label(row))
        return labelled[0]

    def _numbered(self, number: int) -> int:
        position = int(np.searchsorted(self.rows, min(max(number, 0), 2**31 - 1)))
        if position == self.n or self.rows[position] != number:
            size = self.dataset.n_rows
            reason = (
                "it was left out" if 1 <= number <= size else f"rows run from 1 to {grouped(size)}"
            )
            raise SitegenError(f"row {number} is not in this fit: {reason}.")
        return position

    def _labelled(self, label: str) -> list[int]:
        if self.labels is None:
            return []
        found = np.flatnonzero(self.labels == label)
        if not len(found):
            wanted = label.strip().casefold()
            found = np.flatnonzero([text.casefold() == wanted for text in self.labels])
        return list(self.one_per_row(found).tolist())

    def _no_such_label(self, label: str) -> str:
        if self.labels is None or self.label_variable is None:
            return f'cannot find row "{label}": name a label column, or give the row\'s number.'
        name = self.label_variable.name
        if name in self.dataset.columns and label in self.dataset.text(name):
            return f'"{label}" is not in this fit: it lacks a value or was left out.'
        return f'no row is labelled "{label}".{closest(label, self.labels[:5000])}'
