"""Every row's fitted value, residual, leverage and flags, as a CSV for a spreadsheet."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.row_columns import computed_columns, observed_columns
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.problems import Place, Problem, SitegenError
from sitegen.publish.spreadsheet import text_cell
from sitegen.stats.arrays import Floats, Positions

_CELLS_AT_ONCE = 200_000
Cells = Callable[[slice | Positions], list[bytes]]
_LONGEST_HEADER = 20_000
# However a spreadsheet has saved it since, and whatever columns were added.
_OWN_HEADER = re.compile(
    rb"\W*row\W+line\W.*\Wfitted\W.*\Wcooks_distance\W.*\Whigh_leverage\b", re.DOTALL
)


def check_rows_file(path: Path) -> None:
    """Refuse to replace any table but an earlier rows file."""
    start = b""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            start = file.read(_LONGEST_HEADER)
    if start and not _OWN_HEADER.match(start):
        message = (
            "this is not an earlier rows file, so it will not be replaced. Choose another name."
        )
        raise SitegenError(Problem(message, Place(path.as_posix())))


def rows_csv(model: DataModel) -> Iterator[bytes]:
    """In pieces, so that ten million rows are never all text at once."""
    columns = _columns(model)
    # The mark tells Excel that the file is UTF-8.
    yield codecs.BOM_UTF8 + ",".join(map(text_cell, columns)).encode() + b"\r\n"
    size = _CELLS_AT_ONCE // len(columns)
    numbers = model.sample.rows
    # Cases counted in one row of the file share one line here too.
    firsts = np.flatnonzero(np.diff(numbers, prepend=0)) if model.sample.counted else None
    for start in range(0, model.sample.rows_used, size):
        block = slice(start, start + size)
        cells = [column(block if firsts is None else firsts[block]) for column in columns.values()]
        yield b"\r\n".join(map(b",".join, zip(*cells, strict=True))) + b"\r\n"


def _columns(model: DataModel) -> dict[str, Cells]:
    sample, checks = model.sample, model.checks
    results = {name: _numbers(values) for name, values in computed_columns(model).items()} | {
        "outlier": _flag(checks.outliers.positions, sample),
        "influential": _flag(checks.influence.positions, sample),
        "high_leverage": _flag(checks.high_leverage, sample),
    }

    own: dict[str, Cells] = {}
    if sample.label_variable and (labels := sample.labels) is not None:
        own[sample.label_variable.name] = lambda rows: [
            text_cell(text).encode() for text in labels[rows]
        ]
    for name, pair in observed_columns(sample).items():
        own.setdefault(name, _observed(*pair))

    columns = {
        "row": _numbers(sample.rows),
        "line": _numbers(sample.dataset.lines(sample.rows - 1)),
    }
    for name, cells in own.items():
        while name in columns or name in results:
            name += " (data)"
        columns[name] = cells
    return columns | results


def _numbers(values: NDArray[np.number]) -> Cells:
    def cells(rows: slice | Positions) -> list[bytes]:
        # This writes every digit of a float several times faster than Python's own repr.
        listed = to_json(values[rows].tolist(), inf_nan_mode="null")
        return listed[1:-1].replace(b"null", b"").split(b",")

    return cells


def _flag(positions: Positions, sample: Sample) -> Cells:
    marked = np.zeros(sample.n, np.int8)
    marked[sample.whole_rows(positions)] = 1
    return _coded(marked, [b"FALSE", b"TRUE"])


def _observed(variable: Variable, values: Floats) -> Cells:
    if variable.levels:
        return _coded(values, [text_cell(level).encode() for level in variable.levels])
    if variable.dates:
        moments, codes = np.unique(values, return_inverse=True)
        return _coded(codes, [text_cell(variable.reading(at)).encode() for at in moments.tolist()])
    return _numbers(values)


def _coded(codes: NDArray[np.number], texts: list[bytes]) -> Cells:
    choices = np.array(texts, dtype=object)
    return lambda rows: list(choices[codes[rows].astype(np.intp)].tolist())
