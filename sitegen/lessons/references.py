"""The last, cheap step: check a page's links against the other pages, and fill in its marks."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from markupsafe import escape

from sitegen.lessons.rendered import MARK, Anchor, Link, RenderedPage
from sitegen.problems import Place, Problems, SitegenError, closest, located

NOWHERE = "sitegen:nowhere"
"""An address that takes its attribute away, leaving a link as plain text."""
_LEADS_NOWHERE = re.compile(rf""" (?:href|src|poster)=(["']?){NOWHERE}\1""")
_EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")


@dataclass(frozen=True)
class Destination:
    """Where a link inside the course leads."""

    link: Link
    # Relative to content/, decoded and normalised. It starts with ".." if it leads out.
    path: str
    # None for any other file, and for a page that is not among those given.
    page: RenderedPage | None
    # The id of an element, or "".
    fragment: str
    query: str = ""
    # If it has yet to be released, what a link with no text says.
    stand_in: str = ""

    @property
    def hash(self) -> str:
        """The fragment as it ends a URL, or ""."""
        return self.fragment and "#" + quote(self.fragment, safe="=&,:")

    @property
    def ending(self) -> str:
        """All that follows the file's name in a URL."""
        return (self.query and f"?{self.query}") + self.hash


@dataclass(frozen=True)
class CrossReferences:
    pages: Mapping[str, RenderedPage]
    # The 3 of "Figure 3.2", by path. A page without one has plain "Figure 2".
    chapters: Mapping[str, int] = field(default_factory=dict)
    # Such as "Exam", which tells its plain "Figure 2" from another page's.
    labels: Mapping[str, str] = field(default_factory=dict)
    # Words for a path and a fragment that have yet to be released, and "" for any other.
    stand_in: Callable[[str, str], str] = lambda path, fragment: ""

    def resolve(
        self,
        html: str,
        page: RenderedPage,
        address: Callable[[Destination], str],
        problems: Problems,
        placeholder: Callable[[str], str] = lambda name: "",
        label: Callable[[Destination], str] = lambda destination: "",
    ) -> str:
        """Finish `html`, which is the body, a goal or a definition of `page`.

        `address` gives the URL for a destination, or raises SitegenError. `placeholder` gives the
        HTML of a course-wide block. `label` gives the HTML for a link with no text that leads
        to something other than one of the pages.
        """

        def fill(found: re.Match[str]) -> str:
            kind, detail = found.groups()
            if kind == "chapter":
                return self._chapter(page)
            if kind == "placeholder":
                return placeholder(detail)
            if kind not in ("address", "label"):
                return ""
            link = page.links[int(detail)]
            with problems.catching(Place(page.file, link.line)):
                destination = self.destination(page, link)
                if destination and destination.stand_in:
                    return escape(destination.stand_in) if kind == "label" else NOWHERE
                if kind == "label":
                    return (
                        self._label(destination, page, label)
                        if destination
                        else escape(link.address)
                    )
                return escape(address(destination) if destination else link.address)
            return ""

        html = MARK.sub(fill, html)
        return _LEADS_NOWHERE.sub("", html) if NOWHERE in html else html

    def destination(
        self, page: RenderedPage, link: Link, *, withheld: bool = False
    ) -> Destination | None:
        """None for an address outside the course. A withheld link may lead to a withheld place."""
        if _EXTERNAL.match(link.address):
            return None
        path, query, fragment = target_of(page, link)
        target = page if path == page.path else self.pages.get(re.sub(r"\.html$", ".md", path))
        is_missing = target is None or (fragment and fragment not in target.anchors)
        if is_missing and (words := self.stand_in(path, fragment)):
            return Destination(link, path, None, fragment, query, words)
        if target is None:
            return Destination(link, path, None, fragment, query)
        if fragment and not (withheld and fragment in target.withheld_anchors):
            with located(Place(page.file, link.line)):
                fragment = _element_id(target, fragment, "this page" if target is page else path)
        return Destination(link, target.path, target, fragment, query)

    def anchor_text(self, page: RenderedPage, anchor: Anchor, *, from_outside: bool) -> str:
        text = MARK.sub(self._chapter(page), anchor.label)
        is_unclear = from_outside and text != anchor.label and page.path not in self.chapters
        label = self.labels.get(page.path, page.label)
        return f"{escape(label)}, {text}" if is_unclear and label else text

    def _chapter(self, page: RenderedPage) -> str:
        return f"{self.chapters[page.path]}." if page.path in self.chapters else ""

    def _label(
        self, destination: Destination, source: RenderedPage, other: Callable[[Destination], str]
    ) -> str:
        page = destination.page
        if page is None:
            text = other(destination)
        elif destination.fragment:
            anchor = page.anchors[unquote(destination.link.address.partition("#")[2])]
            text = self.anchor_text(page, anchor, from_outside=page.path != source.path)
        else:
            text = page.title_html
        if not text:
            raise SitegenError(
                f'the link to "{destination.link.address}" has no text, and there is no title or '
                "number to take it from. Write some between the square brackets."
            )
        return text


def target_of(page: RenderedPage, link: Link) -> tuple[str, str, str]:
    """The path below content/, the query and the fragment of a link within the course."""
    rest, _, fragment = link.address.partition("#")
    name, _, query = rest.partition("?")
    name = unquote(name)
    folder = "" if name.startswith("/") else posixpath.dirname(page.path)
    path = posixpath.normpath(posixpath.join(folder, name.lstrip("/"))) if name else page.path
    return path, query, unquote(fragment)


def _element_id(page: RenderedPage, name: str, described: str) -> str:
    if name in page.anchors:
        return page.anchors[name].element_id
    if name in page.withheld_anchors:
        raise SitegenError(f'"#{name}" is inside a withheld solution, so students cannot reach it.')
    raise SitegenError(
        f'{described} has nothing with the id "{name}".' + closest(name, page.anchors)
    )
