"""The order of a course's pages, their numbers, and the part of the list that a sidebar shows."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from sitegen.course.course import Course
from sitegen.course.numbering import label_before
from sitegen.course.sources import HOME
from sitegen.problems import Place, Problems, closest

# A sidebar that listed every page would make the site's size grow as the square of its length.
SIDEBAR_LENGTH = 41


@dataclass(frozen=True)
class Entry:
    # The name of its file in the site, such as "lessons/a.html".
    name: str
    title: str
    title_html: str
    description: str = ""
    number: int | None = None
    draft: bool = False
    # Such as "Lesson 3" or "Exam".
    label: str = ""

    @property
    def prefix(self) -> str:
        return label_before(self.title, self.label)

    @cached_property
    def section(self) -> str:
        """A folder named "02-week_two" gives "Week two"."""
        folder = posixpath.dirname(self.name).split("/")[0]
        words = re.sub(r"[-_]+", " ", re.sub(r"^[0-9]+[-_. ]+(?=\D)", "", folder))
        return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Navigation:
    entries: tuple[Entry, ...]

    @property
    def is_long(self) -> bool:
        return len(self.entries) > SIDEBAR_LENGTH

    def neighbours(self, name: str) -> tuple[Entry | None, Entry | None]:
        if (position := self._positions.get(name)) is None:
            return None, None
        after = self.entries[position + 1 : position + 2]
        return self.entries[position - 1] if position else None, after[0] if after else None

    def window(self, name: str) -> tuple[int, int]:
        """The span of entries that the sidebar shows beside a page."""
        centred = self._positions.get(name, 0) - SIDEBAR_LENGTH // 2
        start = max(0, min(centred, len(self.entries) - SIDEBAR_LENGTH))
        return start, start + SIDEBAR_LENGTH

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {entry.name: position for position, entry in enumerate(self.entries)}


def in_sections(entries: Iterable[Entry]) -> list[tuple[str, list[Entry]]]:
    """A run for each folder. Outside folders, lessons are set apart from the other pages."""
    runs = groupby(entries, lambda entry: (entry.section, bool(entry.section or entry.label)))
    return [(section, list(run)) for (section, _), run in runs]


def page_name(path: str) -> str:
    return path[: -len(".md")] + ".html"


def reading_order(
    course: Course, paths: Sequence[str], drafts: Iterable[str], problems: Problems
) -> list[str]:
    """The home page, then what `pages` lists (a folder stands for all in it), then the rest."""
    known, order = set(paths), dict.fromkeys(path for path in paths if path == HOME)
    listed = [posixpath.normpath(item.replace("\\", "/")) for item in course.settings.pages]
    named = {path for item in listed for path in (item, f"{item}.md")}
    for item in listed:
        matches = [path for path in (item, f"{item}.md") if path in known]
        matches = matches or [path for path in paths if path.startswith(f"{item}/")]
        if not matches:
            message = f'"pages" lists "{item}", but there is no such page or folder in content/.'
            problems.add(message + closest(item, paths), course.place_of("pages"))
        order |= dict.fromkeys(p for p in matches if p in (item, f"{item}.md") or p not in named)
    if listed:
        for path in known.difference(order, drafts):
            problems.warn(
                'this page is not among the "pages" of course.toml, so it is published last. '
                'To keep it out, put "draft: true" in its front matter.',
                Place(course.shown(course.content / path)),
            )
    return list(order | dict.fromkeys(paths))
