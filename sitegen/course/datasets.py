"""Finding a dataset by its name, inside the course and nowhere else."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.course.course import Course
from sitegen.data.file_names import USUAL_SUFFIXES, description_of, table_name, table_suffix
from sitegen.problems import Place, Problem, SitegenError, closest
from sitegen.storage.lengths import check_readable, is_out_of_reach
from sitegen.storage.manifest import is_plain_name

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset

# Hidden files, and the lock files that Excel keeps beside an open workbook.
_NOT_DATA = (".", "~$")


class Datasets:
    """A course's datasets. `load` is what a lesson is given."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._latest: dict[str, Dataset] = {}

    @cached_property
    def files(self) -> list[Path]:
        return [
            path
            for folder in self._course.data_folders
            for path in sorted(folder.glob("*"))
            if not path.name.startswith(_NOT_DATA)
            and is_plain_name(path.name)
            and (path.is_file() or is_out_of_reach(path))
        ]

    @cached_property
    def tables(self) -> dict[str, list[Path]]:
        """An original, such as NAME.sav, gives way to a NAME.csv beside it."""
        found = defaultdict(list)
        for path in self.files:
            if table_suffix(path.name):
                found[unicodedata.normalize("NFC", table_name(path))].append(path)
        return {
            name: [path for path in paths if table_suffix(path.name) in USUAL_SUFFIXES] or paths
            for name, paths in found.items()
        }

    def described(self) -> list[str]:
        """The names of those with a NAME.toml."""
        return [n for n, (path, *_) in self.tables.items() if description_of(path).is_file()]

    def name_of(self, given: str) -> str:
        """A dataset's own name, for one that may have been typed with its suffix."""
        given = unicodedata.normalize("NFC", given)
        if given in self.tables:
            return given
        suffix = table_suffix(given)
        if suffix and (name := given[: -len(suffix)]) in self.tables:
            table = self.tables[name][0]
            if suffix not in USUAL_SUFFIXES and table_suffix(table.name) in USUAL_SUFFIXES:
                raise SitegenError(
                    f'dataset "{name}" is read from {self._course.shown(table)}. To read {given}, '
                    "give it a name of its own."
                )
            return name
        if "/" in given or "\\" in given:
            advice = " Give just its name, since only the course's own datasets can be read."
        else:
            advice = closest(given, self.tables) or self._where_to_put(given)
        raise SitegenError(f'there is no dataset "{given}".{advice}')

    def known(self, given: Iterable[str]) -> Iterator[str]:
        for name in given:
            with suppress(SitegenError):
                yield self.name_of(name)

    def sources(self, name: str) -> list[Path]:
        """The table, and its description if it has one."""
        table, *rivals = self.tables[self.name_of(name)]
        if rivals:
            raise SitegenError(
                f'dataset "{name}" could be {self._course.shown(table)} or '
                f"{self._course.shown(rivals[0])}. Rename or remove one."
            )
        beside = description_of(table)
        for path in (table, beside):
            check_readable(path, Place(self._course.shown(path)))
        paths = [table, *filter(Path.is_file, (beside, beside.with_suffix(".toml.txt")))]
        for path in paths:
            shown, target = self._course.shown(path), path.resolve()
            if not target.is_relative_to(self._course.root):
                raise SitegenError(f"{shown} is a link to outside the course, so it is not read.")
            if target.suffix.lower() != path.suffix.lower():
                raise SitegenError(f"{shown} is a link to another kind of file, so it is not read.")
        return paths

    def load(self, name: str) -> Dataset:
        from sitegen.data.dataset import load_dataset

        table = self.sources(name)[0]
        shown = self._course.shown(table)
        dataset = self._latest.pop(shown, None) or load_dataset(table, shown_as=shown)
        # Neighbouring lessons share data, but a long course's tables need not all fit in memory.
        self._latest = dict([*self._latest.items(), (shown, dataset)][-16:])
        return dataset

    def orphans(self) -> list[Problem]:
        """A description of no table is most likely misnamed, and its settings would be lost."""
        beside = {description_of(path) for paths in self.tables.values() for path in paths}
        return [
            Problem(
                f'there is no table named "{path.stem}" for this file to describe.'
                + closest(path.stem, self.tables),
                Place(self._course.shown(path)),
                warning=True,
            )
            for path in self.files
            if path.suffix == ".toml" and path not in beside
        ]

    def _where_to_put(self, name: str) -> str:
        return f" Save it as {self._course.shown(self._course.data_folders[0])}/{name}.csv."
