"""`sitegen.build`."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from sitegen.course.course import (
    DEFAULT_OUTPUT,
    course_root,
    open_course,
    source_folders,
    sources_around,
)
from sitegen.course.jobs import Audience
from sitegen.publish.site.maker import SiteMaker
from sitegen.storage.output_folder import check_output_folder, holds, write_folder


@dataclass(frozen=True)
class Built:
    """What a build made. `changed` and `removed` name files within `folder`."""

    folder: Path
    pages: int
    reports: int
    drafts_left_out: int
    warnings: tuple[str, ...]
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


def build(
    course: str | PathLike[str] = ".",
    out: str | PathLike[str] | None = None,
    *,
    solutions: bool = False,
    drafts: bool = False,
) -> Built:
    """Build the site of the course in a folder, as `sitegen build` does.

    `out` defaults to the course's `site` folder. If the course has mistakes, this raises
    SitegenError with all of them, and leaves `out` as it was.
    """
    folder = Path(course, DEFAULT_OUTPUT) if out is None else Path(out)
    sources = [*source_folders(course_root(Path(course))), *sources_around(folder)]
    check_output_folder(folder, inputs=sources)
    maker = SiteMaker(open_course(Path(course)), Audience(solutions, drafts))
    if (last := maker.unchanged()) and holds(folder, last.fingerprints):
        return Built(folder, **vars(last.summary))
    site = maker.make()
    written = write_folder(folder, site.files, inputs=sources)
    warnings = (*site.summary.warnings, *map(str, written.warnings))
    built = Built(folder, **vars(site.summary), changed=written.changed, removed=written.removed)
    return replace(built, warnings=warnings)
