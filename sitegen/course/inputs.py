"""Fingerprints of what a build reads. They come from content, never a file's date or size."""

from collections.abc import Mapping
from functools import cached_property

from sitegen.course.course import Course
from sitegen.course.datasets import Datasets
from sitegen.course.sources import document_paths, linked_file, page_file
from sitegen.problems import Problems, SitegenError
from sitegen.storage.cache import digest
from sitegen.storage.manifest import file_fingerprint

OUTLINE = "outline:"
UNREADABLE = "unreadable"
# A moment is an input too, which changes as it passes.
MOMENT = "moment:"
TO_COME = "to come"
# Overrides of these frame a lesson, and play no part in rendering it.
_FRAMING = ("site/", "handout/", "styles/site/", "styles/course/", "scripts/")


class Inputs:
    """One look at a course. Each input is named KIND:NAME, and is read at most once."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.datasets = Datasets(course)
        self.problems = Problems()
        self._known: dict[str, str] = {}
        # Those that have been asked for. Clearing it starts a new list, and reads nothing again.
        self.seen: dict[str, str] = {}

    @cached_property
    def documents(self) -> list[str]:
        return document_paths(self.course, self.problems)

    @cached_property
    def pages(self) -> list[str]:
        return [path for path in self.documents if path.lower().endswith(".md")]

    def fingerprint(self, input_name: str) -> str:
        if input_name not in self._known:
            try:
                self._known[input_name] = self._read(*input_name.split(":", 1))
            except SitegenError, OSError:
                # Whatever needs this input will say what is wrong with it.
                self._known[input_name] = UNREADABLE
        return self.seen.setdefault(input_name, self._known[input_name])

    def match(self, recorded: Mapping[str, str]) -> bool:
        return all(self.fingerprint(name) == known for name, known in recorded.items())

    @property
    def next_moment(self) -> float:
        """When the first of those asked for will pass, in seconds since 1970."""
        waiting = (name for name, state in self.seen.items() if state == TO_COME)
        return min((float(name.removeprefix(MOMENT)) for name in waiting), default=float("inf"))

    @cached_property
    def all_overrides(self) -> str:
        return digest(repr(self.overrides)) if self.overrides else ""

    @cached_property
    def lesson_overrides(self) -> str:
        """A name for the overrides that could change a lesson's body."""
        framing_only = all(name.startswith(_FRAMING) for name in self.overrides)
        return "" if framing_only else self.all_overrides

    def _read(self, kind: str, name: str) -> str:
        if kind == "moment":
            return TO_COME if float(name) > self.course.calendar.now else "passed"
        if kind == "page":
            return file_fingerprint(page_file(self.course, name))
        if kind == "file":
            return file_fingerprint(linked_file(self.course, name))
        if kind == "dataset":
            sources = self.datasets.sources(name)
            return digest(*(part for s in sources for part in (s.name, file_fingerprint(s))))
        # The outline: which files there are, and all that applies to every page.
        data_files = [path.name for path in self.datasets.files]
        settings = vars(self.course.settings)
        return digest(repr((settings, self.documents, data_files, self.overrides, self.problems)))

    @cached_property
    def overrides(self) -> dict[str, str]:
        folder, found = self.course.overrides, {}
        for path in sorted(folder.rglob("*")) if folder else ():
            if folder and path.is_file() and not path.name.startswith("."):
                name = path.relative_to(folder).as_posix()
                try:
                    inside = path.resolve().is_relative_to(folder)
                    found[name] = file_fingerprint(path) if inside else UNREADABLE
                except OSError:
                    found[name] = UNREADABLE
        return found
