"""How the report's tables write rows and numbers."""

import math
from collections.abc import Sequence

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.reports.section import Cell
from sitegen.stats.arrays import Positions
from sitegen.wording import words
from sitegen.wording.numbers import fixed, show

# For an effect that separation has left with no best value.
NOT_FINITE = "not finite"
_LONGEST_NAME = 80


def heading(variable: Variable) -> str:
    return words.capitalised(variable.label if variable.scale else variable.title)


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def row_title(model: DataModel, position: int, before: str = "") -> str:
    """A row's name, with its place in the file where that may be published."""
    name = clipped(model.row_name(position))
    if model.private:
        return before + name
    number = int(model.sample.rows[position])
    line = int(model.sample.dataset.lines(np.array([number - 1]))[0])
    place = f"line {line}" if name == f"row {number}" else f"row {number}, line {line}"
    return Cell(before + name, aside=place)


def row_note(model: DataModel) -> str:
    if model.private:
        return ""
    return "Rows count from the first row of data; lines are as a spreadsheet numbers them."


def flags(model: DataModel, positions: Sequence[int] | Positions) -> Sequence[str]:
    checks = model.checks
    kinds = {
        "outlier": np.isin(positions, checks.outliers.positions),
        "influential": np.isin(positions, checks.influence.positions),
        "high leverage": np.isin(positions, checks.high_leverage),
    }
    is_fault = kinds["outlier"] | kinds["influential"]
    return [
        Cell(", ".join(kind for kind in kinds if kinds[kind][k]), tone="bad" if fault else "plain")
        for k, fault in enumerate(is_fault)
    ]


def to_scale(value: float | None, scale: float, figures: int = 3) -> str:
    """With the decimals that show `scale` to so many figures, so that a column lines up."""
    if value is None or not 1e-5 < scale < 1e12 or abs(value) > 1e15:
        return show(value)
    return fixed(value, max(0, figures - 1 - math.floor(math.log10(scale))))


def signed(text: str) -> str:
    return f"+{text}" if text[0].isdigit() and text.strip("0.") else text
