"""The files below content/: which are pages, and which of the others a link may publish."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from sitegen.course.course import SETTINGS, Course
from sitegen.data.file_names import USUAL_SUFFIXES, table_suffix
from sitegen.problems import Place, Problems, SitegenError, closest
from sitegen.storage.lengths import check_readable
from sitegen.storage.manifest import is_plain_name
from sitegen.storage.paths import same
from sitegen.storage.text import LARGEST_LESSON, decode, read_bytes

HOME = "index.md"
FOREIGN_LESSONS = (".qmd", ".rmd", ".ipynb", ".docx", ".myst", ".markdown")
# Hidden files, and the lock that Word or another editor keeps beside an open file.
_NOT_CONTENT = (".", "~$")
# A lesson, or an editor's copy of one: "a.md.bak", "a.md~", "#a.md#".
_SOURCE = re.compile(r"\.md\b", re.IGNORECASE)
IS_DATASET = "is a dataset, which a link never copies. To offer it, set download = true for it."


def document_paths(course: Course, problems: Problems) -> list[str]:
    """Markdown files and other tools' lessons, in path order with 2 before 10."""
    found = list(_walk(course, problems))
    for path in found:
        if path.lower().endswith(".md.txt"):
            message = 'this is left out, since its name ends in ".txt". A lesson\'s ends in ".md".'
            problems.warn(message, Place(course.shown(course.content / path)))
    documents = (path for path in found if path.lower().endswith((".md", *FOREIGN_LESSONS)))
    return sorted(documents, key=_reading_order)


def page_file(course: Course, path: str) -> Path:
    file = course.content / path
    if not is_plain_name(path):
        raise SitegenError("this file's name cannot be used in a web address. Rename it.")
    check_readable(file)
    if not (target := file.resolve()).is_relative_to(course.root):
        raise SitegenError("this is a link to outside the course, so it is not read.")
    if not file.is_file() or target.suffix.lower() != ".md":
        raise SitegenError("this is a link to something other than a Markdown file.")
    return file


def page_text(course: Course, path: str) -> str:
    return decode(read_bytes(page_file(course, path), Place(path), LARGEST_LESSON), Place(path))


def linked_file(course: Course, path: str) -> Path:
    """An image or other file that may be published. `path` is relative to content/."""
    file = course.content / path
    if is_plain_name(path) and not file.is_file():
        check_readable(file, Place(course.shown(file)))
        nearby = _walk(course, Problems()) if course.is_whole else _siblings(course, path)
        known = (name for name in nearby if name.endswith(".md") or not _refusal(course, name))
        raise SitegenError(f'there is no page or file "{path}".' + closest(path, known))
    if refusal := _refusal(course, path):
        raise SitegenError(f'"{path}" {refusal}')
    return file


def read_linked(course: Course, path: str, limit: int) -> bytes:
    file = linked_file(course, path)
    return read_bytes(file, Place(course.shown(file)), limit)


def _refusal(course: Course, path: str) -> str:
    target = (course.content / path.replace("\0", "")).resolve()
    # Beside a lone lesson, an .xls or a .sav may be there for students to open.
    is_data = target.suffix.lower() in (*USUAL_SUFFIXES, ".toml") or (
        table_suffix(target.name) and not same(target.parent, course.content)
    )
    if is_data and any(same(target.parent, folder) for folder in course.data_folders):
        return IS_DATASET
    if not is_plain_name(path) or not target.is_relative_to(course.content.resolve()):
        folder = course.content.name
        return f'is outside the "{folder}" folder. Only files inside it can be published.'
    if _SOURCE.search(target.name) or same(target, course.root / SETTINGS):
        return "is one of the course's sources, which a link never copies."
    if any(step.startswith(".") for step in target.relative_to(course.content.resolve()).parts):
        return "is a hidden file, which is never published."
    return ""


def _walk(course: Course, problems: Problems) -> Iterator[str]:
    def unreadable(error: OSError) -> None:
        place = Place(course.shown(Path(error.filename)))
        problems.add(f"cannot read this folder: {error.strerror}.", place)

    for parent, folders, files in os.walk(course.content, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for folder in (Path(parent, name) for name in folders):
            if folder.is_symlink():
                message = "this is a link to a folder, so any pages in it are left out."
                problems.warn(message, Place(course.shown(folder)))
        prefix = Path(parent).relative_to(course.content).as_posix() + "/"
        yield from (
            prefix.removeprefix("./") + n for n in sorted(files) if not n.startswith(_NOT_CONTENT)
        )


def _siblings(course: Course, path: str) -> Iterator[str]:
    """A lone lesson may sit in a home folder, which is too large to walk."""
    folder = posixpath.dirname(path)
    if (course.content / folder).is_dir():
        yield from (posixpath.join(folder, f.name) for f in (course.content / folder).glob("[!.]*"))


def _reading_order(path: str) -> tuple[list[list[str | int]], str]:
    steps = path[:-3].casefold().split("/")
    steps = steps[:-1] if steps[-1] == "index" else steps
    pieces = (re.split(r"([0-9]+)", step) for step in steps)
    return [[int(p) if i % 2 else p for i, p in enumerate(step)] for step in pieces], path
