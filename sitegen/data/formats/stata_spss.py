"""The data files of Stata and SPSS. A line of the grid is a case, as those programs number them."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd
import pyreadstat
from numpy.typing import NDArray

from sitegen.data import limits
from sitegen.data.cells import tidy
from sitegen.data.codebook import CodebookEntry, code_text, entry_for
from sitegen.data.formats.cell_text import cell_text
from sitegen.data.formats.stored_dates import date_cells
from sitegen.data.layout.comments import Comments
from sitegen.data.layout.grid import Grid, SheetMarks
from sitegen.data.origin import Origin
from sitegen.wording.numbers import grouped

Program = Literal["Stata", "SPSS"]
_UNITS = {"PCT": "%", "DOLLAR": "$"}
# A longer label is most likely a survey's question, which would not fit in a sentence.
_LONGEST_LABEL = 40
_PIECE_ROWS = 1 << 16
_UNREADABLE = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, LookupError)


def read_cases(data: bytes, program: Program, origin: Origin) -> Grid:
    if origin.settings.header_line is not None:
        raise origin.error(f"header_line was set, but this {program} file has its own names.")
    columns, about = _read(data, program, origin)
    labels = {name: _one_line(label) for name, label in about.column_names_to_labels.items()}
    uses = Counter(labels.values())
    codebook, coded = {}, []
    for name in about.column_names:
        places, cells, entry = _column(name, columns.pop(name), about, origin)
        entry.description = label = labels[name]
        if len(label) <= _LONGEST_LABEL and uses[label] == 1 and "?" not in label:
            entry.label = label
        codebook[name] = entry
        # A gap's place is -1.
        coded.append((places.astype(np.int32), np.array([*cells, b""], object)))
    if not coded or not len(coded[0][0]):
        raise origin.error("this table has no rows of data.")
    text = b"".join(_lines(coded))
    return Grid(text, b"\t", origin, Comments(), sheet=SheetMarks(), codebook=codebook)


def _read(data: bytes, program: Program, origin: Origin) -> tuple[Any, Any]:
    """Stata's .a to .z and SPSS's user-missing values come as gaps."""
    if data.startswith(b"ENCRYPTED", 8):
        raise origin.error("this file has a password. Save a copy without one.")

    def read(**options: Any) -> tuple[Any, Any]:
        encoding = origin.settings.encoding
        reader = pyreadstat.read_dta if program == "Stata" else pyreadstat.read_sav
        try:
            return reader(
                io.BytesIO(data),
                encoding=encoding and codecs.lookup(encoding).name,
                disable_datetime_conversion=True,
                **options,
            )
        except _UNREADABLE as error:
            if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
                advice = origin.setting("encoding", "windows-1252", "utf-8")
                message = f"this file's text could not be read. To name its encoding, {advice}."
            else:
                message = f"this file is damaged. Save it again in {program}, or export it as CSV."
            raise origin.error(message) from None

    about = read(metadataonly=True)[1]
    if about.number_columns > limits.COLUMNS:
        limit = grouped(limits.COLUMNS)
        raise origin.error(f"this table has more than the limit of {limit} columns.")
    row_bytes = sum(max(8, width) for width in about.variable_storage_width.values())
    most = min(limits.ROWS, limits.BYTES // max(1, row_bytes))
    if (about.number_rows or 0) <= most:
        # A file need not say how many rows it has.
        columns, about = read(row_limit=0 if about.number_rows else most + 1)
        if about.number_rows <= most:
            return columns, about
    raise origin.error(
        f"this file unpacks to more than the limit of {limits.BYTES / 1e9:g} GB or "
        f"{grouped(limits.ROWS)} rows."
    )


def _column(
    name: str, stored: Any, about: Any, origin: Origin
) -> tuple[NDArray[np.intp], list[bytes], CodebookEntry]:
    """Each row's place among the column's different cells, those cells, and what they mean."""
    storage, shown = about.readstat_variable_types[name], about.original_variable_types[name] or ""
    places, values = pd.factorize(np.array(stored, object if storage == "string" else np.float64))
    comma, missing = origin.settings.decimal == "comma", origin.settings.missing
    labels = _value_labels(about.variable_value_labels.get(name, {}), storage == "string")
    unwanted = [code for code, label in labels.items() if label in missing]
    is_kept = ~pd.Index(values).isin(unwanted)
    if storage == "string":
        cells = [cell_text(value).encode() for value in values]
    elif dates := date_cells(values, shown):
        cells, labels = dates, {}
    else:
        if storage == "float":
            # The 0.1 that was typed, and not the 0.10000000149 that four bytes hold.
            values = values.astype(np.float32).astype("S").astype(np.float64)
            labels = {float(str(np.float32(code))): label for code, label in labels.items()}
        cells = _number_cells(values, comma)
    entry = entry_for(values[is_kept].tolist(), labels, missing) if labels else CodebookEntry()
    entry.value_labels = {code_text(code, comma): label for code, label in labels.items()}
    entry.unit = _UNITS.get(shown.rstrip("0123456789."), "")
    return np.where(np.append(is_kept, False)[places], places, -1), cells, entry


def _value_labels(stored: Mapping[Any, str | None], of_text: bool) -> dict[Any, str]:
    """Not those of gaps such as .a, nor those that only repeat a scale's own numbers."""
    codes = (code for code in stored if code not in (None, "") and isinstance(code, str) == of_text)
    labels = {code: _one_line(stored[code]) for code in codes}
    return {code: label for code, label in labels.items() if label not in ("", code_text(code))}


def _one_line(label: str | None) -> str:
    return " ".join(tidy(label or "").split())


def _number_cells(values: NDArray[np.float64], comma: bool) -> list[bytes]:
    """As `cell_text` gives them, but a JSON encoder is ten times as quick."""
    listed = values.tolist()
    text = (msgspec.json.encode(listed)[1:-1] + b",").replace(b".0,", b",").replace(b",", b" ")
    cells = (text.replace(b".", b",") if comma else text).split()
    small = np.where(np.abs(values) < 1000, values, 0)
    has_three_decimals = (small.round(3) == small) & (small.round(2) != small)
    for place in np.flatnonzero(has_three_decimals | np.isinf(values)).tolist():
        cells[place] = cell_text(listed[place], comma).encode()
    return cells


def _lines(columns: list[tuple[NDArray[np.int32], NDArray[np.object_]]]) -> Iterator[bytes]:
    for at in range(0, len(columns[0][0]), _PIECE_ROWS):
        piece = (cells[places[at : at + _PIECE_ROWS]].tolist() for places, cells in columns)
        yield b"\n".join(map(b"\t".join, zip(*piece, strict=True))) + b"\n"
