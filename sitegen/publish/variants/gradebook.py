"""Moodle's and Canvas's gradebook exports: whom they list, and how each takes marks back."""

from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.data.dataset import Dataset
from sitegen.publish.spreadsheet import text_cell

# Canvas's importer wants these first, in its own order and spelling, and ending with the section.
_CANVAS_COLUMNS = (
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
)  # fmt: skip
# Moodle can match a student by any of these. Many sites leave the first empty.
MOODLE_IDS = ("ID number", "Username", "Email address")
_MOODLE_COLUMNS = ("First name", "Last name", "Surname", *MOODLE_IDS)
_POINTS_POSSIBLE = "Points Possible"


@dataclass(frozen=True)
class Gradebook:
    """The columns that say who each student is. The marking page adds the marks."""

    system: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def for_page(self, further: Sequence[str]) -> dict[str, object]:
        def line(cells: Sequence[str]) -> str:
            return ",".join(map(text_cell, cells))

        possible = [_POINTS_POSSIBLE, *[""] * (len(self.headings) - 1)]
        return {
            "headings": line([*self.headings, *further]),
            "possible": line(possible) if self.system == "Canvas" else None,
            "rows": [line(row) for row in self.rows],
        }


def system_of(table: Dataset) -> str:
    """The platform that exported a roster, or ""."""
    has = table.has_column
    if has("ID") and has("Section") and has("SIS Login ID"):
        return "Canvas"
    is_named = has("First name") and not has("ID") and not has("Student ID")
    return "Moodle" if is_named and (has("Email address") or has("Username")) else ""


def student_rows(table: Dataset, system: str) -> list[int]:
    """Canvas puts rows about the assignments under its headings: their points and posting."""
    if system != "Canvas":
        return list(range(table.n_rows))
    cells = zip(table.text(table.columns[0]), table.text("ID"), strict=True)
    return [row for row, (name, id) in enumerate(cells) if id or name not in ("", _POINTS_POSSIBLE)]


def gradebook_of(table: Dataset, system: str, rows: Sequence[int]) -> Gradebook:
    wanted = _CANVAS_COLUMNS if system == "Canvas" else _MOODLE_COLUMNS
    headings = [name for name in wanted if table.has_column(name)]
    cells = [[table.text(name)[row] for name in headings] for row in rows]
    return Gradebook(system, headings, cells)
