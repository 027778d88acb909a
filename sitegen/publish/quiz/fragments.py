"""Pieces of a lesson as HTML that stands alone, with no styles or scripts and its images apart."""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from sitegen.course.datasets import Datasets
from sitegen.course.navigation import page_name
from sitegen.course.sources import IS_DATASET, linked_file
from sitegen.lessons.exercise.elements import Exercise
from sitegen.lessons.page import Content
from sitegen.lessons.references import NOWHERE, CrossReferences, Destination, target_of
from sitegen.lessons.render import finished
from sitegen.lessons.rendered import Link, mark
from sitegen.problems import Place, Problems, SitegenError
from sitegen.publish.quiz.renderers import (
    Citation,
    CitedRenderer,
    Fragment,
    QuizRenderer,
    standing_alone,
)
from sitegen.publish.quiz.shelf import DrawnLesson, Shelf
from sitegen.storage.cache import digest
from sitegen.storage.text import read_bytes
from sitegen.wording.xml import without_controls

LARGEST_FILE = 20_000_000
_NEEDS_A_PAGE = re.compile(r"<(?:script|svg|button)\b")


@dataclass(frozen=True)
class Attachments:
    """The files that questions refer to. Each is named by its content, so it is stored once."""

    # What comes before a file's name in an address.
    folder: str
    # Turns a chart into the suffix and bytes of a kind of image that the system shows.
    convert: Callable[[str], tuple[str, bytes]]
    files: dict[str, bytes] = field(default_factory=dict)
    # The course's own files among them, which the output must not replace.
    sources: set[Path] = field(default_factory=set)
    _charts: dict[str, str] = field(default_factory=dict)

    def add(self, suffix: str, data: bytes) -> str:
        name = digest(data)[:16] + re.sub(r"[^.a-z0-9]", "", suffix.lower())
        self.files[name] = data
        return self.folder + name

    def add_chart(self, svg: str) -> str:
        if svg not in self._charts:
            self._charts[svg] = self.add(*self.convert(without_controls(svg)))
        return self._charts[svg]

    def used_in(self, html: str) -> dict[str, bytes]:
        names = re.findall(rf"{re.escape(self.folder)}([0-9a-f]{{16}}[.a-z0-9]*)", html)
        return {name: self.files[name] for name in names if name in self.files}


@dataclass(frozen=True)
class Fragments:
    shelf: Shelf
    drawn: DrawnLesson
    attachments: Attachments
    problems: Problems
    # Reports something that the quiz cannot carry.
    lose: Callable[[str], None]

    def __call__(self, content: Content, *, solutions: bool = False) -> Fragment:
        """Without `solutions`, the cells of a table that are to be filled in stay empty."""
        if not content:
            return Fragment()
        renderer = self._renderer(QuizRenderer, self.problems)
        renderer.solutions = solutions
        return self._finished(renderer, content)

    def cited_by(self, fragments: Iterable[Fragment], shown: set[Citation]) -> Markup:
        """What they cite and is not yet among `shown`, which it then joins."""
        waiting = list[Citation]()
        for fragment in fragments:
            waiting += fragment.cites
            shown.update(fragment.holds)
        pieces = []
        for citation in waiting:
            if citation not in shown:
                piece = self._carried(*citation)
                shown.update([citation, *piece.holds])
                waiting += piece.cites
                pieces.append(piece)
        return Markup("\n".join(pieces))

    def _lesson(self, path: str) -> DrawnLesson | None:
        return self.drawn if path == self.drawn.page.path else self.shelf.cited(path)

    def _carried(self, path: str, name: str) -> Fragment:
        drawn = self._lesson(path)
        assert drawn
        if name not in drawn.carried:
            # Its warnings are the lesson's own, and its links are no part of the question.
            there, noted = replace(self, drawn=drawn, lose=lambda what: None), Problems()
            renderer = there._renderer(CitedRenderer, noted)
            renderer.withheld = partial(self.shelf.secrets, drawn.page)
            content = drawn.citable(name)
            drawn.carried[name] = piece = there._finished(renderer, content)
            piece.cites = piece.cites if isinstance(content[0], Exercise) else ()
            self.problems.found += (problem for problem in noted.found if not problem.warning)
        return drawn.carried[name]

    def _renderer[R: QuizRenderer](self, kind: type[R], problems: Problems) -> R:
        course = self.shelf.course
        return kind(
            self.drawn.page,
            course.templates(),
            course.cache,
            target="quiz",
            live=False,
            problems=problems,
            attach=self.attachments.add_chart,
        )

    def _finished(self, renderer: QuizRenderer, content: Content) -> Fragment:
        html = finished(renderer.html(content) + renderer.footnotes())
        if _NEEDS_A_PAGE.search(html):
            self.lose("has a script, button or inline drawing, which may not survive the import")
        cites: dict[Link, Citation] = {}
        if "<?sitegen" in html:
            here = replace(self.drawn.whole, links=tuple(renderer.links))
            pages = {here.path: here}
            for link in here.links:
                path, _, name = target_of(here, link)
                path = re.sub(r"\.html$", ".md", path)
                if name and (drawn := self._lesson(path)) and name in drawn.whole.anchors:
                    pages.setdefault(path, drawn.whole)
                    cites |= {link: (path, name)} if drawn.citable(name) else {}
            numbering = self.shelf.numbering
            html = CrossReferences(pages, numbering.chapters, numbering.labels).resolve(
                html,
                here,
                lambda to: self._address(to, is_carried=to.link in cites),
                self.problems,
                placeholder=lambda name: mark("placeholder", name) if name.isdigit() else "",
                label=lambda to: Markup.escape(posixpath.basename(to.path).rpartition(".")[0]),
            )
        fragment = Fragment(standing_alone(html))
        fragment.cites = tuple(cites.values())
        fragment.holds = tuple((self.drawn.page.path, name) for name in renderer.anchors)
        return fragment

    def _address(self, to: Destination, *, is_carried: bool) -> str:
        course = self.shelf.course
        is_page = to.page is not None or to.path.endswith((".md", ".html"))
        if to.link.embedded or not (is_page or to.path.startswith("../datasets/")):
            file, datasets = linked_file(course, to.path), Datasets(course)
            if any(file.samefile(datasets.sources(name)[0]) for name in self.drawn.whole.datasets):
                raise SitegenError(f'"{to.path}" {IS_DATASET}')
            data = read_bytes(file, Place(course.shown(file)), LARGEST_FILE)
            self.attachments.sources.add(file)
            return self.attachments.add(file.suffix, data)
        if is_carried:
            return NOWHERE
        if url := course.settings.url:
            name = page_name(to.path) if to.path.endswith(".md") else to.path.removeprefix("../")
            return url + quote(name) + to.ending
        self.lose(
            f'links to "{to.link.address}", which is not in the quiz. Move it into the exercise, '
            'or set the course\'s "url"'
        )
        return NOWHERE
