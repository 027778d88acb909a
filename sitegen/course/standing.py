"""A page's place in its course, known from its front matter alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from sitegen.course.inputs import Inputs
from sitegen.course.navigation import reading_order
from sitegen.course.numbering import Numbering, number_pages
from sitegen.course.sources import page_file
from sitegen.problems import Problems, SitegenError
from sitegen.storage.cache import digest, installation


@dataclass(frozen=True)
class Standing:
    draft: bool = False
    numbered: bool = True
    label: str = ""
    unreleased: bool = False
    # A mistake there may hide a date or a draft, so nothing of such a page may be quoted.
    has_sound_options: bool = False


def standing_of(inputs: Inputs, path: str) -> Standing:
    def read() -> list[Any]:
        from sitegen.lessons.parse import read_front_matter

        problems = Problems()
        front = read_front_matter(page_file(inputs.course, path), problems)
        release = front.release and front.release.isoformat()
        return [front.draft, front.numbered, front.label.strip(), release, not problems.found]

    key = digest("standing", installation(), inputs.fingerprint(f"page:{path}"))
    try:
        draft, numbered, label, release, is_sound = cast(
            list[Any], inputs.course.cache.remember_json(key, read)
        )
    except SitegenError:
        return Standing()
    calendar = inputs.course.calendar
    is_out = not release or calendar.instant(datetime.fromisoformat(release)) <= calendar.now
    return Standing(draft, numbered, label, not is_out, is_sound)


def numbering_of(inputs: Inputs, chosen: Sequence[str]) -> Numbering:
    """The site's, so that "Exercise 3.2" is the same everywhere. With no site, that of `chosen`."""
    course = inputs.course
    paths = reading_order(course, inputs.pages, (), Problems()) if course.has_site else chosen
    pages = {path: standing_of(inputs, path) for path in paths}
    labels = {path: page.label for path, page in pages.items() if page.label}
    if course.has_site:
        found = number_pages({path: page for path, page in pages.items() if not page.draft})
    else:
        found = number_pages(pages) if chosen[1:] else Numbering()
    return Numbering(found.chapters, labels | found.labels)
