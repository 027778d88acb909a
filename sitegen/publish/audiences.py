"""Keeping teachers' files and students' files apart."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.course.course import DEFAULT_FOLDERS, SETTINGS
from sitegen.problems import Place, Problem, SitegenError
from sitegen.storage.manifest import MANIFEST, Manifest, Readers
from sitegen.storage.output_file import is_teachers_file
from sitegen.storage.paths import same

# A folder of variants is the teacher's, and holds one that is the students'.
STUDENTS, TEACHER = "students", "teacher"
_PARTS_OF_VARIANTS: dict[Readers, str] = {"students": STUDENTS, "teacher": TEACHER}
KEY_TABLE = f"{TEACHER}/key.csv"
_IN_EVERY_SITE = "assets/search-index.js"
# The notice on an instructor's page, a draft, a handout with solutions or a key.
_TEACHERS_NOTICE = re.compile(
    rb"""site-banner["']?>\s*<strong>(?:Instructor|Draft\.)|<p class=["']?handout-warning"""
)


def refuse_if_published(output: Path, shown: Path | None = None) -> None:
    """For a teacher's file or folder."""
    # A students' folder may be a link, or hold one.
    spelt = Path(os.path.abspath(output))  # noqa: PTH100 - resolve would follow the links
    if folders := _students_folders_around(output.resolve()) or _students_folders_around(spelt):
        message = (
            f'"{folders[0].name}" is a folder for students, so a teacher\'s file cannot go in it. '
            "Choose a place outside it."
        )
        raise SitegenError(Problem(message, Place((shown or output).as_posix())))


def check_site_folder(folder: Path, audience: Readers) -> None:
    """Refuse a folder that is, or holds, one for the other audience."""
    if audience == "teacher":
        refuse_if_published(folder)
    manifest, place = Manifest.read(folder), Place(folder.as_posix())
    if KEY_TABLE in manifest.files:
        message = "this folder holds students' sheets and their key. Choose another for the site."
        raise SitegenError(Problem(message, place))
    if audience == "students" and "teacher" in (manifest.audience, _by_name(folder.resolve())):
        message = (
            "this folder is for the teacher. Build the instructor's copy with --solutions, "
            "--drafts or a future --as-of, or choose another folder for the students' site."
        )
        raise SitegenError(Problem(message, place))
    for inner in () if manifest.audience else sorted(folder.glob(f"*/**/{MANIFEST}")):
        if (other := _audience_of(inner.parent)) not in (None, audience):
            whose = "students" if other == "students" else "the teacher"
            message = f'this holds "{inner.parent.as_posix()}", which is for {whose}.'
            raise SitegenError(Problem(f"{message} Choose a folder of its own.", place))


def check_variants_folder(folder: Path) -> None:
    refuse_if_published(folder / TEACHER, shown=folder)
    if _IN_EVERY_SITE in Manifest.read(folder).files:
        message = "this folder holds a site. Choose another for the sheets and their key."
        raise SitegenError(Problem(message, Place(folder.as_posix())))


def teachers_strays(folder: Path, part: str = "") -> Iterator[str]:
    """Teachers' files that no manifest lists, in a folder or part about to become the students'."""
    manifest = Manifest.read(folder)
    for path in () if manifest.audience else sorted((folder / part).rglob("*")):
        name = path.relative_to(folder).as_posix()
        if name not in manifest.files and _is_teachers(path):
            yield name


def newly_published(folder: Path, worked_solutions: Iterable[Place]) -> list[Problem]:
    """A site with a version 1 manifest went without these, and its teacher may rely on that."""
    manifest = Manifest.read(folder)
    message = (
        "this worked example's solution was withheld, and is now in the students' site. To keep "
        'it out, give it "withhold: true" and build again before you publish.'
    )
    places = worked_solutions if manifest.files and not manifest.audience else ()
    return [Problem(message, place, warning=True) for place in places]


def unpublished(folder: Path) -> Path:
    """The folder itself, or the nearest above it that lies in none of the students'."""
    around = _students_folders_around(folder.resolve())
    return around[-1].parent if around else folder.resolve()


def _students_folders_around(path: Path) -> list[Path]:
    return [folder for folder in (path, *path.parents) if _audience_of(folder) == "students"]


def _audience_of(folder: Path) -> Readers | None:
    if by_name := _by_name(folder):
        return by_name
    manifest = Manifest.read(folder)
    if manifest.audience:
        return manifest.audience
    # A version 1 manifest does not say, and a copy of a site may have none.
    if KEY_TABLE in manifest.files:
        return "teacher"
    if not (folder / _IN_EVERY_SITE).is_file():
        return None
    pages = (folder / name for name in manifest.files or ["index.html"] if name.endswith(".html"))
    return "teacher" if any(map(_is_teachers, pages)) else "students"


def _by_name(folder: Path) -> Readers | None:
    """That of a folder which a command uses unasked, whether or not it has been written yet."""
    parent = folder.parent
    for audience, name in DEFAULT_FOLDERS.items():
        if same(folder, parent / name) and (parent / SETTINGS).is_file():
            return audience
    for audience, name in _PARTS_OF_VARIANTS.items():
        if same(folder, parent / name) and KEY_TABLE in Manifest.read(parent).files:
            return audience
    return None


def _is_teachers(path: Path) -> bool:
    suffix = path.suffix.lower()
    with suppress(OSError):
        if suffix in (".html", ".pdf", ".xml", ".zip") and path.is_file():
            has_notice = suffix == ".html" and _TEACHERS_NOTICE.search(path.read_bytes())
            return bool(has_notice) or is_teachers_file(path)
    return False
