"""A table with its description: the one way that lessons, reports and Python get at data."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.data import rowwise
from sitegen.data.array_table import ArrayTable, DerivedTable
from sitegen.data.categories import Categories, Distinct, categories_of
from sitegen.data.codebook import CodebookEntry
from sitegen.data.file_names import description_of, table_name
from sitegen.data.file_table import FileTable
from sitegen.data.info import ColumnSettings, DatasetInfo, ReadingSettings
from sitegen.data.origin import Origin, quoted
from sitegen.data.values.column import Values
from sitegen.data.values.dates import DateScale, in_unit
from sitegen.problems import Place, Problem, SitegenError, closest, in_option
from sitegen.settings.schema import validate
from sitegen.settings.toml_options import SIZE_LIMIT, read_toml
from sitegen.settings.typed import Typed
from sitegen.storage.lengths import check_readable
from sitegen.storage.text import read_bytes


@dataclass(frozen=True)
class ColumnInfo:
    label: str
    unit: str = ""
    dates: DateScale | None = None


class Dataset:
    """Arrays are made on first use and shared, so they are read-only."""

    # The pandas index of a caller's own table.
    index: Any = None

    def __init__(
        self,
        name: str,
        shown_as: str,
        table: FileTable | ArrayTable,
        info: DatasetInfo,
        settings: Typed | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.name, self.shown_as, self.info, self.settings = name, shown_as, info, settings
        # Sentences on what was passed over in the file. They hold none of its text.
        self.notes = notes
        self.columns, self.n_rows = table.names, table.n_rows
        self._table, self._exact = table, frozenset(table.names)
        self._by_key = cache(partial(_by_key, table))
        # What fits have chosen from it, kept here so that it goes when the table does.
        self.selections: dict[str, object] = {}
        self._parts: dict[bytes, Dataset] = {}
        self._texts: dict[str, NDArray[np.object_]] = {}
        self._categories: dict[str, Categories] = {}
        self._described: dict[str, ColumnSettings] = {}
        self._derived: dict[str, Callable[[], DerivedTable]] = {}
        for column, described in info.columns.items():
            with in_option("columns", column):
                if described.formula is not None:
                    self._derive(column, described.formula)
                self._described[self.resolve(column)] = described
        if info.label:
            with in_option("label"):
                self.resolve(info.label)

    def _derive(self, name: str, formula: str) -> None:
        """It may use the file's columns, and those derived above it."""
        if self.has_column(name):
            raise SitegenError(f"the table already has a column {quoted(name)}. Use a new name.")
        with in_option("formula"):
            rowwise.check_columns(formula, self)

        def table() -> DerivedTable:
            with self._locating(name, "formula"):
                return DerivedTable(name, rowwise.calculate(formula, self))

        self.columns += (name,)
        self._derived[name] = cache(table)
        self._by_key()[_key(name)] = [name]

    def _locating(self, column: str, *option: str) -> AbstractContextManager[None]:
        typed = next((key for key in self.info.columns if self.resolve(key) == column), column)
        return (self.settings or Typed(Place(self.shown_as))).locating("columns", typed, *option)

    def _holder(self, name: str) -> FileTable | ArrayTable:
        return self._derived[name]() if name in self._derived else self._table

    def on_rows(self, rows: NDArray[np.intp]) -> Dataset:
        """For a look at a large table that does not read all of it. Rows count from 0."""
        if (key := rows.tobytes()) not in self._parts:
            table = self._table.on_rows(rows)
            self._parts[key] = Dataset(self.name, self.shown_as, table, self.info, self.settings)
        return self._parts[key]

    def label(self, name: str) -> str:
        """Without reading the column, as `about` does for its unit."""
        given = name in self._described and self._described[name].label
        return given or self._entry(name).label or name

    def _entry(self, name: str) -> CodebookEntry:
        codebook = self._table.codebook if isinstance(self._table, FileTable) else {}
        return codebook.get(name) or CodebookEntry()

    def value_labels(self, name: str) -> Mapping[str, str]:
        """The file's own names for a column's codes, if the column is read as categories."""
        entry = self._entry(name := self.resolve(name))
        described = self._described.get(name) or ColumnSettings()
        is_category = described.is_category or (entry.is_category and described.kind != "number")
        return entry.value_labels if is_category else {}

    def number_advice(self, name: str) -> str:
        """For an error about a category that its file's value labels made one."""
        if not (self.value_labels(name) and self.is_numeric(name)):
            return ""
        beside, key = description_of(PurePosixPath(self.shown_as)).name, self.resolve(name)
        key = key if re.fullmatch(r"\w+", key, re.ASCII) else f'"{key}"'
        return (
            f' To use its codes as numbers, put {key} = {{kind = "number"}} under [columns] in '
            f"{beside}."
        )

    def is_described(self, name: str) -> bool:
        return name in self._described

    def resolve(self, name: str) -> str:
        """The column that `name` means, whatever its case, spaces and underscores."""
        if name in self._exact or name in self._derived:
            return name
        # YAML leaves curly quotation marks round a name, where it would take off straight ones.
        if matches := self._by_key().get(_key(name)) or self._by_key().get(
            _key(name.strip("‘’“”"))
        ):
            self._holder(matches[0]).check_name(matches, name)
            return matches[0]
        advice = closest(name, self.columns) + self._table.header_advice()
        raise SitegenError(f'dataset "{self.name}" has no column {quoted(name)}.{advice}')

    def has_column(self, name: str) -> bool:
        try:
            self.resolve(name)
        except SitegenError:
            return False
        return True

    def is_numeric(self, name: str) -> bool:
        """Whether a column is mostly numbers or dates."""
        name = self.resolve(name)
        return name in self._derived or self._table.is_numeric(name)

    def is_hidden(self, name: str) -> bool:
        """Whether a column's workbook hides it."""
        return isinstance(self._table, FileTable) and self._table.is_hidden(self.resolve(name))

    def holds_truths(self, name: str) -> bool:
        """Whether a caller's column is of True and False, which also serve as 1 and 0."""
        table = self._holder(name := self.resolve(name))
        return isinstance(table, ArrayTable) and table.holds_truths(name)

    def holds_codes(self, name: str) -> bool:
        """Whether a column's numbers have leading zeros, as postcodes and identifiers do."""
        return self._holder(name := self.resolve(name)).holds_codes(name)

    @property
    def row_names(self) -> str | None:
        """The column with no header in which R or pandas saved the rows' names."""
        return self._table.row_names

    def number_columns(self) -> list[str]:
        """The columns that could be x or y without being named, which row names could not."""
        found = [n for n in self._table.names if self.is_numeric(n) and not self.is_categorical(n)]
        if len(found) > 2:
            found = [name for name in found if name != self._table.row_names]
        if len(found) == 2:
            return [self.resolve(self._table.typed_name(name)) for name in found]
        return found

    def numbers(self, name: str) -> NDArray[np.float64]:
        """NaN where a value is missing. Anything doubtful is an error that names its line."""
        numbers = self._values(self.resolve(name)).numbers
        numbers.flags.writeable = False
        return numbers

    def read_ahead(self, names: Iterable[str]) -> None:
        """Convert columns that are used together, so that one's error gives advice for them all."""
        names = list(names)
        if isinstance(self._table, FileTable):
            self._table.columns_wanted = max(self._table.columns_wanted, len(names))
        for name in names:
            with suppress(SitegenError):
                if self.is_numeric(name):
                    self.numbers(name)

    def is_categorical(self, name: str) -> bool:
        """Whether a column was declared to hold categories."""
        name = self.resolve(name)
        is_described = name in self._described and self._described[name].is_category
        is_labelled = bool(self.value_labels(name))
        return is_described or is_labelled or self._table.category_order(name) is not None

    def categories(self, name: str) -> Categories:
        name = self.resolve(name)
        if name not in self._categories:
            table = self._holder(name)
            order, cells = table.category_order(name), table.distinct(name)
            spellings = self.info.spellings if order is None else "keep"
            order = order or self._by_value(name, cells)
            found = categories_of(name, cells, self.info.missing, spellings, order)
            described, labels = (
                self._described.get(name) or ColumnSettings(),
                self.value_labels(name),
            )
            if described.is_category or labels:
                names = _names_for(found.levels, labels, described.names)
                with self._locating(name):
                    found = found.arranged(described.levels, names)
            found.places.flags.writeable = False
            self._categories[name] = found
        return self._categories[name]

    def _by_value(self, name: str, cells: Distinct) -> list[str]:
        """Dates and amounts come in their own order, and not the alphabet's."""
        with suppress(SitegenError):
            if self.is_numeric(name):
                values = np.full(len(cells[1]), np.nan)
                values[cells[0]] = self.numbers(name)
                return [cells[1][place] for place in np.argsort(values, kind="stable")]
        return []

    def gap_note(self, name: str) -> str:
        """What its author may not see in a column: why it has gaps, or why labels went unused."""
        entry = self._entry(name := self.resolve(name))
        if entry.value_labels and not (entry.is_category or name in self._described):
            return f"Only some values of {quoted(name)} have labels, so the labels were not used."
        return self._holder(name).gap_note(name)

    def _values(self, name: str) -> Values:
        described = None if self.info.time_unit else self._described.get(name)
        return in_unit(self._holder(name).values(name), described.unit if described else None)

    def text(self, name: str) -> NDArray[np.object_]:
        """Each cell as it was typed, without the spaces around it, or its value label."""
        name = self.resolve(name)
        if name not in self._texts:
            cells = self._holder(name).text(name)
            if labels := self.value_labels(name):
                cells = np.array([labels.get(cell, cell) for cell in cells], object)
            cells.flags.writeable = False
            self._texts[name] = cells
        return self._texts[name]

    def first_cells(self, name: str) -> NDArray[np.object_]:
        """Enough to tell what a column of text holds."""
        if isinstance(table := self._holder(name := self.resolve(name)), ArrayTable):
            return table.first_cells(name)
        return self.text(name)[:1000]

    def about(self, name: str) -> ColumnInfo:
        name = self.resolve(name)
        described = self._described.get(name) or ColumnSettings()
        label, unit = self.label(name), described.unit or self._holder(name).stated_unit(name)
        try:
            values = self._values(name) if self.is_numeric(name) else None
        except SitegenError:
            # A column of labels may look like numbers. numbers() reports its faults if need be.
            values = None
        if values is None:
            return ColumnInfo(label, unit)
        return ColumnInfo(label, values.unit if values.dates else unit or values.unit, values.dates)

    def lines(self, rows: ArrayLike) -> NDArray[np.int64]:
        """The lines that a spreadsheet shows for rows counted from 0."""
        return self._table.lines(np.asarray(rows, np.intp))


def load_dataset(path: Path, *, shown_as: str | None = None, **reading: object) -> Dataset:
    """Read a table and any NAME.toml beside it. `reading` overrides that file's settings."""
    shown_as = shown_as or path.name
    given = {key: value for key, value in reading.items() if value is not None}
    overrides = validate(ReadingSettings, given).model_dump(exclude_unset=True) if given else {}
    settings = _read_settings(path, shown_as)
    typed = settings or Typed(Place(shown_as))
    with typed.locating():
        info = validate(DatasetInfo, {**typed.values, **overrides})
        origin = Origin(shown_as, info)
        table = FileTable(path, origin)
        return Dataset(table_name(path), shown_as, table, info, settings, tuple(origin.notes))


def _names_for(
    codes: Iterable[str], labels: Mapping[str, str], given: Mapping[str, str]
) -> dict[str, str]:
    """The file's labels, under the names that NAME.toml gives to their codes or to themselves."""
    renamed = {code: given.get(labels[code], labels[code]) for code in codes if code in labels}
    known = set(labels.values()) - labels.keys()
    return renamed | {code: name for code, name in given.items() if code not in known}


def _by_key(table: FileTable | ArrayTable) -> dict[str, list[str]]:
    found, others = defaultdict(list), defaultdict(list)
    for column in table.names:
        for key in {_key(column), _key(table.typed_name(column))}:
            found[key].append(column)
        for key in set(map(_key, table.other_names(column))) - {""}:
            others[key].append(column)
    return others | found


def dataset_from_columns(
    columns: Mapping[str, ArrayLike],
    name: str = "data",
    info: DatasetInfo | None = None,
    index: Any = None,
) -> Dataset:
    dataset = Dataset(name, name, ArrayTable(columns), info or DatasetInfo())
    dataset.index = index
    return dataset


def _read_settings(path: Path, shown_as: str) -> Typed | None:
    beside = description_of(path)
    place = Place(str(description_of(PurePosixPath(shown_as))))
    check_readable(beside, place)
    if not beside.exists():
        if beside.with_name(f"{beside.name}.txt").exists():
            message = f'an editor has added ".txt" to this file\'s name. Rename it "{beside.name}".'
            raise SitegenError(Problem(message, Place(f"{place.file}.txt")))
        return None
    return read_toml(read_bytes(beside, place, SIZE_LIMIT), place)


_STRAIGHTENED = str.maketrans("‘’“”", "''\"\"")


def _key(name: str) -> str:
    """Spreadsheets and editors curl quotation marks unasked, so those count as straight ones."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_STRAIGHTENED)
    return re.sub(r"[\s_]+", "", folded)
