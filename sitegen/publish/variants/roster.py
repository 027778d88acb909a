"""Who gets a variant: numbers, or the rows of a roster."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from sitegen.course.variants import MOST_VARIANTS
from sitegen.data import limits
from sitegen.data.dataset import Dataset, load_dataset
from sitegen.problems import Place, Problems, SitegenError, located
from sitegen.publish.variants.gradebook import (
    MOODLE_IDS,
    Gradebook,
    gradebook_of,
    student_rows,
    system_of,
)
from sitegen.storage.cache import digest
from sitegen.storage.paths import folded
from sitegen.wording.numbers import grouped

_ID_HEADERS = ("id", "student id", "id number", "student number")
_LONGEST_STEM = 48
_UNSAFE = re.compile(r"[^\w.@+-]|^[.@+-]|\.$")
# Windows takes these for devices, whatever follows a dot.
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""

    @property
    def stem(self) -> str:
        """The id as a file name that any computer takes, and that no other id has."""
        safe = _UNSAFE.sub("_", self.id)[:_LONGEST_STEM]
        if _DEVICE.match(safe):
            safe = f"_{safe}"
        return safe if safe == self.id else f"{safe}~{digest(self.id)[:8]}"


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    # If the list was exported from a learning platform.
    gradebook: Gradebook | None = None


def numbered_students(count: int) -> Roster:
    return Roster([Student(str(number)) for number in range(1, count + 1)])


def read_roster(path: Path, problems: Problems) -> Roster:
    shown = path.as_posix()
    with located(Place(shown)):
        table = _table(path)
        system = system_of(table)
        rows = student_rows(table, system)
        ids, names = _ids(table, system), _names(table)
        if not rows:
            raise SitegenError("this gradebook lists no students.")
        if len(rows) > MOST_VARIANTS:
            raise SitegenError(
                f"there are {grouped(len(rows))} students. The limit is {grouped(MOST_VARIANTS)}."
            )
    # Any of these lines could have been meant as a student.
    for note in table.notes:
        problems.warn(note[0].lower() + note[1:], Place(shown))
    students, first = [], dict[str, tuple[str, int]]()
    for row, line in zip(rows, table.lines(rows).tolist(), strict=True):
        id, place = unicodedata.normalize("NFC", ids[row]), Place(shown, line)
        other, other_line = first.setdefault(folded(id), (id, line))
        if not id:
            problems.add('this row has no "id".', place)
        elif other != id:
            problems.add(
                f'the id "{id}" differs only in capitals from "{other}" on line {other_line}, '
                "so their files would clash on Windows and macOS.",
                place,
            )
        elif other_line != line:
            problems.add(f'the id "{id}" is also on line {other_line}.', place)
        students.append(Student(id, " ".join(names[row].split())))
    problems.raise_any()
    return Roster(students, gradebook_of(table, system, rows) if system else None)


def _table(path: Path) -> Dataset:
    """A roster is all labels, so no row is totals, a footnote or a second header."""

    def load(**lines: int) -> Dataset:
        shown = path.as_posix()
        return load_dataset(path, shown_as=shown, totals="keep", last_line=limits.ROWS, **lines)

    try:
        table = load(header_line=1, first_line=2)
    except SitegenError:
        return load()
    return table if _header(table, *_ID_HEADERS) or system_of(table) else load()


def _ids(table: Dataset, system: str) -> list[str]:
    headers = [_header(table, *_ID_HEADERS)]
    if system == "Moodle":
        headers += filter(table.has_column, MOODLE_IDS)
    columns = map(table.text, list(filter(None, headers)) or ["id"])
    return [next(filter(None, cells), "") for cells in zip(*columns, strict=True)]


def _names(table: Dataset) -> list[str]:
    """From one column, or from the two that a learning platform exports."""
    first, last = _header(table, "first name"), _header(table, "last name", "surname")
    if first and last and not _has(table, "name"):
        return [" ".join(parts) for parts in zip(table.text(first), table.text(last), strict=True)]
    header = _header(table, "name", "student name", "full name", "student")
    return list(table.text(header)) if header else [""] * table.n_rows


def _header(table: Dataset, *wanted: str) -> str:
    """The first of these that the table has, or ""."""
    return next((name for name in wanted if _has(table, name)), "")


def _has(table: Dataset, column: str) -> bool:
    """A repeated header counts, as "id (column 3)", so that reading it says what is wrong."""
    repeated = (folded(name).startswith(f"{column} (column") for name in table.columns)
    return table.has_column(column) or any(repeated)
