"""A fit's rows as a page holds them: only x, y, weight and name, and never in the file's order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.figures.axes.lettering import printable
from sitegen.figures.fits.values import heading
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Positions

_LONGEST_NAME = 48
_MOST_FLAGGED = 300


def in_order(model: DataModel, positions: Positions, *columns: Floats) -> Positions:
    """Each of `positions` once, sorted by everything that the page will say of it."""
    unique = np.unique(positions).astype(np.intp)
    weights = [] if model.sample.weights is None else [model.sample.weights]
    keys: list[np.ndarray] = [column[unique] for column in (*columns, *weights)]
    keys.append(np.array([model.row_label(position) or "" for position in unique.tolist()]))
    return unique[np.lexsort(keys[::-1])]


def clipped(name: str | None) -> str:
    """Short enough for thousands to fit in a page. The end stays, as it may tell two apart."""
    text = printable(name or "")
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 13]}…{text[-12:]}"


def worst_flagged(model: DataModel) -> Positions:
    checks = model.checks
    return np.union1d(*(c.positions[:_MOST_FLAGGED] for c in (checks.outliers, checks.influence)))


@dataclass(frozen=True)
class Points:
    model: DataModel
    positions: Positions

    @classmethod
    def of(cls, model: DataModel, positions: Positions | None = None) -> Points:
        chosen = np.arange(model.n) if positions is None else positions
        return cls(model, in_order(model, chosen, model.x.values, model.y.values))

    @property
    def x(self) -> Floats:
        return self.model.x.values[self.positions]

    @property
    def y(self) -> Floats:
        return self.model.y.values[self.positions]

    @property
    def weights(self) -> Floats | None:
        weights = self.model.sample.weights
        return None if weights is None else weights[self.positions]

    @property
    def sizes(self) -> Floats | None:
        """How heavily each is drawn. A counted case stands for all those in its row."""
        sizes = self.model.sample.row_weights
        return None if sizes is None else sizes[self.positions]

    def numbered(self, positions: Sequence[int]) -> list[int]:
        """The numbers by which the script knows these rows."""
        return list(np.flatnonzero(np.isin(self.positions, positions)).tolist())

    def for_script(self) -> dict[str, object]:
        model, sample, positions = self.model, self.model.sample, self.positions
        names = [clipped(model.row_label(position)) for position in positions.tolist()]
        return {
            "columns": [
                column_for_script(model.x, self.x, sample.x[0][positions]),
                column_for_script(model.y, self.y, sample.y[positions]),
            ],
            "names": names if any(names) else None,
            **weights_for_script(sample, positions),
            "rest": self._rest(),
        }

    def _rest(self) -> dict[str, object] | None:
        """All that a refit needs to know of the rows that the page does not hold."""
        model = self.model
        if len(self.positions) == model.n:
            return None
        others = np.ones(model.n, dtype=bool)
        others[self.positions] = False
        x, y = model.x.values[others], model.y.values[others]
        weights = None if model.sample.weights is None else model.sample.weights[others]
        total = len(x) if weights is None else float(weights.sum())
        sd_x, sd_y = arrays.sd(x, weights), arrays.sd(y, weights)
        return {
            "n": len(x),
            "weight": total,
            "meanX": arrays.mean(x, weights) if sd_x else float(x[0]),
            "meanY": arrays.mean(y, weights) if sd_y else float(y[0]),
            "xx": total * sd_x**2,
            "yy": total * sd_y**2,
            "xy": total * sd_x * sd_y * (arrays.correlation(x, y, weights) or 0.0),
            "ends": [float(x.min()), float(x.max())],
        }


def weights_for_script(sample: Sample, positions: Positions) -> dict[str, object]:
    """`sizes` are sent only where they are not the weights."""
    found = {"weights": sample.weights, "sizes": sample.row_weights if sample.counted else None}
    return {name: compact(each[positions]) for name, each in found.items() if each is not None}


def column_for_script(variable: Variable, values: Floats, recorded: Floats) -> dict[str, object]:
    """`values` are on the fitted scale, and `recorded` are the same as the table has them."""
    original = variable.original if variable.log_base else variable
    column: dict[str, object] = {"title": heading(original), "values": compact(values)}
    if variable.log_base:
        column |= {"logged": heading(variable), "base": variable.log_base}
    if original.dates:
        column["texts"] = [
            "" if np.isnan(value) else original.reading(value) for value in recorded.tolist()
        ]
    return column


def compact(values: Floats) -> list[float | None]:
    """Every digit, so that a refit is exact, but 3 for 3.0."""
    return [
        None if value != value else int(value) if value % 1 == 0 and abs(value) < 1e15 else value
        for value in values.tolist()
    ]
