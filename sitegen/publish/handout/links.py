"""Where a link in a handout leads: within the file, to the course's site, or nowhere."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import quote

from markupsafe import Markup

from sitegen.course.course import Course
from sitegen.course.sources import linked_file
from sitegen.lessons.references import NOWHERE, CrossReferences, Destination
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Place, Problems
from sitegen.render.media import data_url
from sitegen.storage.text import read_bytes

# Beyond this many bytes, such as for a video, a file is left on the site.
LARGEST_EMBEDDED = 10_000_000
_ON_THE_WEB = re.compile(r"(?i)(?:https?:)?//")


class RestOfSite(Protocol):
    def name_of(self, destination: Destination) -> str:
        """Its file in the site, or "" if the site does not have it."""

    def label(self, destination: Destination) -> str:
        """The HTML for a link that has no text."""


@dataclass(frozen=True)
class HandoutLinks:
    course: Course
    references: CrossReferences
    site: RestOfSite
    # The lessons in this file, by path, each with the id of its top.
    inside: Mapping[str, str]
    problems: Problems

    def resolve(
        self, html: str, page: RenderedPage, placeholder: Callable[[str], str] = lambda name: ""
    ) -> Markup:
        def address(destination: Destination) -> str:
            if destination.link.embedded:
                return self._embedded(destination, Place(page.file, destination.link.line))
            return self._followed(destination)

        html = self.references.resolve(
            html, page, address, self.problems, placeholder, self.site.label
        )
        return Markup(html)

    def warn_of_network(self, page: RenderedPage) -> None:
        for link in page.links:
            if link.embedded and _ON_THE_WEB.match(link.address):
                self.problems.warn(
                    f'"{link.address}" is on the web, so it will be missing offline and from a '
                    "PDF. To include it, save a copy beside the lesson.",
                    Place(page.file, link.line),
                )

    def _followed(self, destination: Destination) -> str:
        if destination.path in self.inside:
            return destination.hash or f"#{self.inside[destination.path]}"
        if (url := self.course.settings.url) and (name := self.site.name_of(destination)):
            return url + quote(name) + destination.ending
        return NOWHERE

    def _embedded(self, destination: Destination, place: Place) -> str:
        path = destination.path
        is_built = path.endswith(".html") and not (self.course.content / path).is_file()
        if destination.page or is_built:
            reason = "is another page"
        elif (file := linked_file(self.course, path)).stat().st_size > LARGEST_EMBEDDED:
            reason = f"is over {LARGEST_EMBEDDED / 1e6:g} MB"
        else:
            content = read_bytes(file, Place(self.course.shown(file)), LARGEST_EMBEDDED)
            return data_url(file.name, content) + destination.hash
        self.problems.warn(f'"{path}" {reason}, so the handout goes without it.', place)
        return NOWHERE
