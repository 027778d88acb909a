"""A caller's DataFrame as a dataset, and a fit's rows as a DataFrame."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.row_columns import computed_columns, observed_columns
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset, dataset_from_columns
from sitegen.data.info import DatasetInfo
from sitegen.problems import SitegenError
from sitegen.settings.schema import validate
from sitegen.stats.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

type Table = str | os.PathLike[str] | pd.DataFrame | Mapping[str, Any]


def given_table(table: object) -> Path | Dataset:
    return Path(table) if isinstance(table, str | os.PathLike) else dataset_of(table)


def dataset_of(frame: Any, extra: Mapping[str, Any] = {}) -> Dataset:
    """With the labels and units that `read_table` leaves in a frame's `attrs`."""
    if not isinstance(frame, Mapping) and not hasattr(frame, "columns"):
        raise SitegenError(
            f"a table is a file's name or a DataFrame, not a {type(frame).__name__}."
        )
    names = list(getattr(frame, "columns", frame))
    if repeated := next((n for n, times in Counter(map(str, names)).items() if times > 1), None):
        raise SitegenError(f'the table has two columns called "{repeated}".')
    if not names:
        raise SitegenError("the table has no columns.")
    columns = {str(name): frame[name] for name in names}
    described: dict[str, dict[str, str]] = {}
    for setting, key in (("label", "labels"), ("unit", "units")):
        known = getattr(frame, "attrs", {}).get(key)
        for name, text in known.items() if isinstance(known, Mapping) else ():
            if name in columns and isinstance(text, str):
                described.setdefault(name, {})[setting] = text
    info = validate(DatasetInfo, {"columns": described})
    index = frame.index if hasattr(frame, "iloc") else None
    return dataset_from_columns(columns | dict(extra), info=info, index=index)


def rows_frame(model: DataModel) -> pd.DataFrame:
    import pandas as pd

    def series(variable: Variable, values: Floats) -> Any:
        if variable.levels:
            return pd.Categorical.from_codes(values.astype(int), pd.Index(variable.levels))
        dates = variable.dates
        return (
            pd.to_datetime(dates.seconds(values), unit="s") if dates and dates.has_days else values
        )

    sample = model.sample
    # Cases counted in one row of the table share one row here too.
    firsts = sample.one_per_row(np.arange(model.n))
    computed = {name: values[firsts] for name, values in computed_columns(model).items()}
    columns = {}
    for name, (variable, values) in observed_columns(sample).items():
        while name in computed or name in columns:
            name += " (data)"
        columns[name] = series(variable, values[firsts])
    index, places = sample.dataset.index, sample.rows[firsts].astype(np.intp) - 1
    return pd.DataFrame(columns | computed, index=places if index is None else index[places])
