"""Where a course's parts are, and its settings."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from sitegen.course.cache import CACHE_FOLDER, course_cache
from sitegen.course.calendar import AsOf, Calendar, calendar_at
from sitegen.problems import Place, Problem, SitegenError, closest
from sitegen.settings.toml_options import SIZE_LIMIT, read_toml
from sitegen.storage.cache import Cache, digest, installation
from sitegen.storage.lengths import check_readable
from sitegen.storage.manifest import Readers
from sitegen.storage.text import read_bytes
from sitegen.wording.notation import ENGLISH, Notation, notation_of, written_in

if TYPE_CHECKING:
    from sitegen.course.settings import CourseSettings
    from sitegen.render.templates import Templates

SETTINGS = "content/course.toml"
DEFAULT_FOLDERS: dict[Readers, str] = {"students": "site", "teacher": "site-instructor"}
SOURCE_FOLDERS = ("content", "datasets", "templates")


@dataclass(frozen=True)
class Course:
    """A whole course, or just the folder of a lesson that has no course around it."""

    # Nothing outside it is ever read.
    root: Path
    # Pages and their links are named from here.
    content: Path
    data_folders: tuple[Path, ...]
    overrides: Path | None
    settings: CourseSettings
    cache: Cache
    calendar: Calendar
    # None if the language is unknown.
    notation: Notation | None = ENGLISH

    @property
    def id(self) -> str:
        """What keeps this course's progress apart from another's in a student's browser."""
        return digest(self.settings.id or self.settings.title)[:12]

    @property
    def is_whole(self) -> bool:
        """False for the folder of a lone lesson."""
        return self.overrides is not None

    @property
    def has_site(self) -> bool:
        """A lone lesson has none, and may sit in a folder that is too large to look through."""
        return self.is_whole and self.content == self.root / "content"

    def shown(self, path: Path) -> str:
        """A file's name for messages."""
        return path.relative_to(self.root).as_posix()

    def templates(self, version: str = "") -> Templates:
        """`version` names the overrides' content, for a process that sees them change."""
        return _templates(self.overrides, version)

    def writing(self) -> AbstractContextManager[None]:
        """Within this, numbers are written as the course's language writes them."""
        return written_in(self.notation or ENGLISH)

    def place_of(self, *setting: str | int) -> Place:
        return read_toml(_settings_source(self.root), Place(SETTINGS)).place_of(*setting)


def source_folders(root: Path) -> list[Path]:
    """What an output folder must stay clear of."""
    return [root / name for name in (*SOURCE_FOLDERS, CACHE_FOLDER)]


def sources_around(folder: Path) -> list[Path]:
    """Those of whichever course a folder lies in, which may not be the one being built."""
    root = _root_around(folder.resolve())
    return source_folders(root) if root else []


def course_root(folder: Path) -> Path:
    root = folder.resolve()
    if not (root / SETTINGS).is_file():
        raise SitegenError(Problem(_why_no_course(root), Place(folder.as_posix())))
    for name in (*SOURCE_FOLDERS, SETTINGS):
        if not (root / name).resolve().is_relative_to(root):
            raise SitegenError(Problem("this is a link to outside the course.", Place(name)))
    return root


def open_course(folder: Path, *, read_only: bool = False, as_of: AsOf = None) -> Course:
    root = course_root(folder)
    cache = course_cache(root, read_only=read_only)
    source = _settings_source(root)
    key = digest("settings", installation(), source)
    values = cast(dict[str, Any], cache.remember_json(key, lambda: _checked(source)))
    notation = (marks := values.pop("notation")) and Notation(*marks)
    # The schema's attributes, checked before they were cached, without the cost of pydantic.
    settings = cast("CourseSettings", SimpleNamespace(**values))
    content, data, templates = (root / name for name in SOURCE_FOLDERS)
    calendar = calendar_at(as_of, settings.timezone)
    return Course(root, content, (data,), templates, settings, cache, calendar, notation)


def course_of(lesson: Path, as_of: AsOf = None) -> tuple[Course, str]:
    """The course that a lesson file belongs to, and the lesson's path within its content."""
    check_readable(lesson, Place(lesson.as_posix()))
    if not lesson.is_file():
        beside = (path.name for path in lesson.parent.glob("*.md"))
        message = "there is no such lesson." + closest(lesson.name, beside)
        raise SitegenError(Problem(message, Place(lesson.as_posix())))
    lesson = lesson.resolve()
    folder = lesson.parent
    if root := _root_around(folder):
        course = open_course(root, as_of=as_of)
        if not lesson.is_relative_to(course.content):
            course = replace(course, content=folder, data_folders=(*course.data_folders, folder))
    else:
        from sitegen.course.settings import CourseSettings

        settings = CourseSettings.model_construct(title="", id=lesson.name)
        data, calendar = (folder, folder / "datasets"), calendar_at(as_of, settings.timezone)
        course = Course(folder, folder, data, None, settings, Cache(), calendar)
    return course, lesson.relative_to(course.content).as_posix()


@lru_cache(maxsize=4)
def _templates(overrides: Path | None, version: str) -> Templates:
    from sitegen.render import assets
    from sitegen.render.templates import Templates

    assets.forget()
    return Templates(overrides)


def _why_no_course(folder: Path) -> str:
    if not os.path.lexists(folder):
        return "there is no such folder."
    if around := _root_around(folder):
        return f'this is only part of a course. Name the whole of it: "{around}".'
    return (
        f"this is not a course, since it has no {SETTINGS}. "
        'Create that with a line such as title = "My course", or start with "sitegen new".'
    )


def _root_around(folder: Path) -> Path | None:
    return next((f for f in (folder, *folder.parents) if (f / SETTINGS).is_file()), None)


def _settings_source(root: Path) -> bytes:
    return read_bytes(root / SETTINGS, Place(SETTINGS), SIZE_LIMIT)


def _checked(source: bytes) -> dict[str, Any]:
    from sitegen.course.settings import CourseSettings
    from sitegen.settings.schema import validate

    typed = read_toml(source, Place(SETTINGS))
    with typed.locating():
        values = validate(CourseSettings, typed.values).model_dump()
    if values["macros"]:
        from sitegen.course.macros import checked_macros

        values["macros"] = checked_macros(values["macros"], typed)
    return values | {"notation": notation_of(values["language"])}
