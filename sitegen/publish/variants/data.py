"""One student's data as a CSV: the modelled columns, with every digit that the key used."""

from collections.abc import Iterable

import numpy as np

from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.publish.spreadsheet import number_cell, table_bytes, text_cell
from sitegen.stats.arrays import Floats


def data_csv(sample: Sample, refits: Iterable[Sample] = ()) -> bytes:
    """`refits` are other models of the same rows, which may need further columns."""
    modelled = _present(
        (sample.order_variable, sample.order),
        *_of_formula(sample),
        (sample.group_variable, sample.groups),
        (Variable("weights", "weights"), sample.weights),
    )
    for variable, values in (pair for refit in refits for pair in _of_formula(refit)):
        if all(variable.name != known.name for known, _ in modelled):
            modelled.append((variable, values))
    # A file's own order could tell whose each row is.
    order = np.lexsort([values for _, values in reversed(modelled)])
    columns: dict[str, list[str]] = {}
    for variable, values in modelled:
        for name, cells in _columns(variable, values[order], sample).items():
            # One column may have two roles, but two columns may also have one name.
            while columns.setdefault(name, cells) != cells:
                name += "_"
    return table_bytes([map(text_cell, columns), *zip(*columns.values(), strict=True)])


def _of_formula(sample: Sample) -> list[tuple[Variable, Floats]]:
    return _present(
        *zip(sample.x_variables, sample.x, strict=True),
        (sample.y_variable, sample.y),
        (sample.size_variable, sample.sizes),
    )


def _present(*columns: tuple[Variable | None, Floats | None]) -> list[tuple[Variable, Floats]]:
    return [(about, values) for about, values in columns if about and values is not None]


def _columns(variable: Variable, values: Floats, sample: Sample) -> dict[str, list[str]]:
    # Simulated columns are "x" and "y", which the sheet may call something better.
    name = variable.label if sample.dataset.columns == ("x", "y") else variable.name
    if not (variable.levels or variable.dates):
        return {name: list(map(number_cell, values.tolist()))}
    columns = {name: [text_cell(variable.reading(value)) for value in values.tolist()]}
    if dates := variable.dates:
        # The line is fitted to these, and a student could not tell when the count began.
        columns[dates.since] = list(map(number_cell, values.tolist()))
    return columns
