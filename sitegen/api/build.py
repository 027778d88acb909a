"""`sitegen.build`."""

from dataclasses import dataclass, replace
from datetime import date
from os import PathLike
from pathlib import Path

from sitegen.course.course import (
    DEFAULT_FOLDERS,
    course_root,
    open_course,
    source_folders,
    sources_around,
)
from sitegen.course.jobs import Audience
from sitegen.publish.site.maker import SiteMaker
from sitegen.storage.changes import SET_ASIDE
from sitegen.storage.manifest import Manifest, Readers, fingerprint
from sitegen.storage.output_folder import check_output_folder, holds, write_folder
from sitegen.storage.paths import same
from sitegen.storage.turns import turn_at


@dataclass(frozen=True)
class Built:
    """What a build made. `changed` and `removed` name files within `folder`."""

    folder: Path
    pages: int
    reports: int
    drafts_left_out: int
    warnings: tuple[str, ...]
    unreleased: int
    coming_next: str
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


def build(
    course: str | PathLike[str] = ".",
    out: str | PathLike[str] | None = None,
    *,
    solutions: bool = False,
    drafts: bool = False,
    as_of: str | date | None = None,
) -> Built:
    """Build the site of the course in a folder, as `sitegen build` does.

    `out` defaults to the course's `site` folder, or with `solutions`, `drafts` or a future
    `as_of`, to its `site-instructor`. If the course has mistakes, this raises SitegenError with
    all of them, and leaves `out` as it was.
    """
    course, out, audience = _checked(course, out, solutions, drafts)
    ahead = as_of is not None and open_course(course, as_of=as_of).calendar.ahead
    readers: Readers = "teacher" if audience.solutions or audience.drafts or ahead else "students"
    folder, root = out or course / DEFAULT_FOLDERS[readers], course_root(course)
    sources = [*source_folders(root), root / SET_ASIDE, *sources_around(folder)]
    check_output_folder(folder, inputs=sources)
    # The folder ignores itself, since the course's own ignore file may not name it.
    extras = {".gitignore": b"*\n"} if same(folder, root / DEFAULT_FOLDERS["teacher"]) else {}
    if last := SiteMaker(open_course(course, as_of=as_of), audience).unchanged():
        expected = last.fingerprints | {name: fingerprint(file) for name, file in extras.items()}
        if holds(folder, Manifest(readers, expected)):
            return Built(folder, **vars(last.summary))
    # An unchanged build never comes here, and so never pays for this.
    from sitegen.publish.audiences import (
        check_site_folder,
        newly_published,
        teachers_strays,
        unpublished,
    )

    # The sources are read afresh in this turn, so the last build to finish is the newest.
    with turn_at(folder):
        check_site_folder(folder, readers)
        site = SiteMaker(open_course(course, as_of=as_of), audience).make()
        newly_shown = newly_published(folder, site.worked_solutions)
        written = write_folder(
            folder,
            {**site.files, **extras},
            audience=readers,
            inputs=sources,
            home=unpublished(root),
            strays=list(teachers_strays(folder)) if readers == "students" else (),
        )
    warnings = (*site.summary.warnings, *map(str, [*written.warnings, *newly_shown]))
    built = Built(folder, **vars(site.summary), changed=written.changed, removed=written.removed)
    return replace(built, warnings=warnings)


def _checked(
    course: object, out: object, solutions: object, drafts: object
) -> tuple[Path, Path | None, Audience]:
    # Arguments of the right types need no schema, whose import would slow an unchanged build.
    match course, out, solutions, drafts:
        case str() | Path() as folder, str() | Path() | None as to, bool(answers), bool(unfinished):
            return Path(folder), None if to is None else Path(to), Audience(answers, unfinished)
    from sitegen.settings.schema import Options, validate

    class Arguments(Options):
        course: Path
        out: Path | None
        solutions: bool
        drafts: bool

    named = {"course": course, "out": out, "solutions": solutions, "drafts": drafts}
    given = validate(Arguments, named)
    return given.course, given.out, Audience(given.solutions, given.drafts)
