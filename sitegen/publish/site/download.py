"""The table that was read from a dataset's file, as a plain CSV for students."""

import math
import re
from contextlib import suppress

import numpy as np

from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError
from sitegen.publish.spreadsheet import number_cell, table_bytes, text_cell

_PLAIN_NUMBER = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def download_csv(dataset: Dataset) -> bytes:
    """A column that its workbook hides is left out, unless NAME.toml describes it."""
    described = set(map(dataset.resolve, dataset.info.columns))
    names = [name for name in dataset.columns if name in described or not dataset.is_hidden(name)]
    columns = [_cells(dataset, name) for name in names]
    return table_bytes([map(text_cell, names), *zip(*columns, strict=True)], line_end="\n")


def _cells(dataset: Dataset, name: str) -> list[str]:
    typed = dataset.text(name).tolist()
    if dataset.is_numeric(name) and not dataset.value_labels(name):
        # A column that no page uses may have a fault. It is then offered as it was typed.
        with suppress(SitegenError):
            return _values(dataset, name, typed)
    categories = dataset.categories(name)
    levels = [_as_typed(level) for level in categories.levels]
    # "NA" may be a gap or a place, and means the same to a student as it did in the file.
    return [
        levels[int(place)]
        if place >= 0
        else ""
        if cell in dataset.info.missing
        else text_cell(cell)
        for cell, place in zip(typed, categories.places.tolist(), strict=True)
    ]


def _values(dataset: Dataset, name: str, typed: list[str]) -> list[str]:
    numbers, dates = dataset.numbers(name), dataset.about(name).dates
    pairs = list(zip(typed, numbers.tolist(), strict=True))
    # A date's own text drops fractions of a second.
    is_exact = dates and not np.nansum(dates.seconds(numbers) % 1)

    def cell(text: str, number: float) -> str:
        if math.isnan(number):
            return ""
        if dates:
            return text_cell(dates.to_text(number) if is_exact else text)
        # Leading zeros, trailing zeros and every digit of a long id stay.
        is_plain = _PLAIN_NUMBER.fullmatch(text) and math.isclose(float(text), number)
        return text if is_plain else number_cell(number)

    return [cell(*pair) for pair in pairs]


def _as_typed(text: str) -> str:
    return text if _PLAIN_NUMBER.fullmatch(text) else text_cell(text)
