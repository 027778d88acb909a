"""`sitegen.read_table`."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from sitegen.data.dataset import Dataset, load_dataset
from sitegen.data.values.dates import SECONDS
from sitegen.settings.schema import OneOrMore, Options, validate


class _Arguments(Options):
    path: Path
    columns: OneOrMore[str] | None


def read_table(
    path: str | os.PathLike[str], *, columns: Iterable[str] | None = None, **settings: object
) -> pd.DataFrame:
    """Read a text file, a workbook, or a file of Stata's or SPSS's, as lessons and reports do.

    Number columns become floats, with NaN for gaps; dates become datetimes; labelled codes
    become categoricals; the rest stay text.
    `columns` reads only those named. `settings` are the reading settings of NAME.toml, such as
    `sheet="Week 2"` or `decimal="comma"`. The frame's `attrs` hold `labels`, `units` and `notes`.
    """
    listed = (
        list(columns) if isinstance(columns, Iterable) and type(columns) is not str else columns
    )
    given = validate(_Arguments, {"path": path, "columns": listed})
    dataset = load_dataset(given.path, shown_as=given.path.as_posix(), **settings)
    names = dataset.columns if given.columns is None else list(map(dataset.resolve, given.columns))
    dataset.read_ahead(names)
    frame = pd.DataFrame({name: _series(dataset, name) for name in names})
    about = {name: dataset.about(name) for name in names}
    frame.attrs = {
        "labels": {name: info.label for name, info in about.items()},
        "units": {name: info.unit for name, info in about.items() if info.unit and not info.dates},
        "notes": [*dataset.notes, *filter(None, map(dataset.gap_note, names))],
    }
    return frame


def _series(dataset: Dataset, name: str) -> pd.Series:
    if dataset.value_labels(name):
        found = dataset.categories(name)
        places = np.nan_to_num(found.places, nan=-1).astype(np.intp)
        return pd.Series(pd.Categorical.from_codes(places, pd.Index(found.levels)))
    if not dataset.is_numeric(name) or dataset.holds_codes(name):
        text = dataset.text(name)
        if not text.any():
            return pd.Series(np.full(len(text), np.nan))
        return pd.Series(np.where(text == "", np.array(None), text), dtype="str")
    numbers, scale = dataset.numbers(name), dataset.about(name).dates
    if scale is None:
        return pd.Series(numbers, copy=False)
    microseconds = np.rint((scale.start + numbers * SECONDS[scale.unit]) * 1e6)
    elapsed = microseconds.astype("timedelta64[us]")
    return pd.Series(np.datetime64(0, "us") + elapsed if scale.has_days else elapsed)
