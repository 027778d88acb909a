"""The file that a table came from: its settings, its errors, and what was passed over in it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from sitegen.data.file_names import description_of
from sitegen.data.info import ReadingSettings
from sitegen.problems import Place, Problem, SitegenError
from sitegen.wording.commands import shell_words
from sitegen.wording.words import listing


@dataclass(frozen=True)
class Origin:
    shown_as: str
    settings: ReadingSettings
    # Pages show these, so they give line numbers and never what a cell holds.
    notes: list[str] = field(default_factory=list)
    # What could mark a gap, in each column that has been refused so far.
    _doubted: dict[str, None] = field(default_factory=dict)

    def note_lines(self, records: Iterable[int], what: str) -> None:
        """Say that some lines were not read as data."""
        if lines := [str(record + 1) for record in records]:
            subject = (
                f"Lines {listing(lines, most=5)} were" if lines[1:] else f"Line {lines[0]} was"
            )
            self.notes.append(f"{subject} passed over as {what}.")

    def error(self, message: str, record: int | None = None) -> SitegenError:
        """A problem in the file, or in one of its records, counted from 0."""
        line = None if record is None else int(record) + 1
        return SitegenError(Problem(message, Place(self.shown_as, line)))

    def setting(self, name: str, *choices: str | int) -> str:
        """`set decimal = "point" or "comma" in a.toml (or pass --decimal to a report)`."""
        values = " or ".join(_toml(choice) for choice in choices)
        return self._advice(name, values, "--" + name.replace("_", "-"))

    def missing_setting(self, marks: Iterable[str]) -> str:
        """With every mark so far, since a setting replaces the one before it."""
        self._doubted.update(dict.fromkeys(marks))
        every = list(dict.fromkeys([*filter(None, self.settings.missing), *self._doubted]))
        flags = shell_words(word for mark in every for word in ("--missing", mark))
        values = ", ".join(map(_toml, every))
        return self._advice("missing", f"[{values}]" if every[1:] else values, flags)

    def _advice(self, name: str, value: str, flags: str) -> str:
        beside = description_of(PurePosixPath(self.shown_as)).name
        return f"set {name} = {value} in {beside} (or pass {flags} to a report)"


def _toml(value: str | int) -> str:
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def quoted(text: str) -> str:
    """A cell for a message: short, and with nothing that a terminal would act on."""
    shown = "".join(c if c.isprintable() else " " for c in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
