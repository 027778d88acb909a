"""One student's data as a CSV: the modelled columns, with every digit that the key used."""

import numpy as np

from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.publish.spreadsheet import number_cell, table_bytes, text_cell
from sitegen.stats.arrays import Floats


def data_csv(sample: Sample) -> bytes:
    modelled = [
        (variable, values)
        for variable, values in (
            (sample.order_variable, sample.order),
            *zip(sample.x_variables, sample.x, strict=True),
            (sample.y_variable, sample.y),
            (sample.group_variable, sample.groups),
            (Variable("weights", "weights"), sample.weights),
        )
        if variable is not None and values is not None
    ]
    # A file's own order could tell whose each row is.
    order = np.lexsort([values for _, values in reversed(modelled)])
    columns: dict[str, list[str]] = {}
    for variable, values in modelled:
        for name, cells in _columns(variable, values[order], sample).items():
            # One column may have two roles, but two columns may also have one name.
            while columns.setdefault(name, cells) != cells:
                name += "_"
    return table_bytes([map(text_cell, columns), *zip(*columns.values(), strict=True)])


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
