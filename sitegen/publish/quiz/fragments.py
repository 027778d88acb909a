"""Pieces of a lesson as HTML that stands alone, with no styles or scripts and its images apart."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from sitegen.course.course import Course
from sitegen.course.datasets import Datasets
from sitegen.course.navigation import page_name
from sitegen.course.sources import IS_DATASET, linked_file
from sitegen.figures.figure import Figure
from sitegen.lessons.page import Content, Page
from sitegen.lessons.references import NOWHERE, CrossReferences, Destination
from sitegen.lessons.render import finished
from sitegen.lessons.rendered import RenderedPage, mark
from sitegen.lessons.renderer import Renderer
from sitegen.problems import Place, Problems, SitegenError
from sitegen.storage.cache import digest
from sitegen.storage.text import read_bytes
from sitegen.wording.xml import without_controls

LARGEST_FILE = 20_000_000
_PAGE_ONLY = re.compile(r' data-needs="[^"<>]*"(?=[^<>]*>)')
_NEEDS_A_PAGE = re.compile(r"<(?:script|svg|button)\b")
_WIDTH = re.compile(r'<svg[^>]*? width="(\d+)')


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


@dataclass
class _QuizRenderer(Renderer):
    attach: Callable[[str], str] = str

    def template(self, name: str, /, **context: Any) -> Markup:
        if name == "figures/figure.html":
            figure: Figure = context["figure"]
            widths = (found[1] if (found := _WIDTH.search(svg)) else "" for svg in figure.svgs)
            charts = list(zip(map(self.attach, figure.svgs), widths, strict=True))
            return super().template("quiz/figure.html", charts=charts, **context)
        return super().template({"blocks/table.html": "quiz/table.html"}.get(name, name), **context)


@dataclass(frozen=True)
class Fragments:
    course: Course
    page: Page
    # The whole lesson, for what its links point to.
    whole: RenderedPage
    attachments: Attachments
    problems: Problems
    # Reports something that the quiz cannot carry.
    lose: Callable[[str], None]

    def __call__(self, content: Content, *, solutions: bool = True) -> Markup:
        if not content:
            return Markup()
        renderer = _QuizRenderer(
            self.page,
            self.course.templates(),
            self.course.cache,
            solutions=solutions,
            target="quiz",
            live=False,
            problems=self.problems,
            attach=self.attachments.add_chart,
        )
        html = finished(renderer.html(content) + renderer.footnotes())
        if _NEEDS_A_PAGE.search(html):
            self.lose("has a script, button or inline drawing, which may not survive the import")
        linking = replace(self.whole, links=tuple(renderer.links))
        html = CrossReferences({linking.path: linking}).resolve(
            html,
            linking,
            self._address,
            self.problems,
            placeholder=lambda name: mark("placeholder", name) if name.isdigit() else "",
            label=lambda to: Markup.escape(posixpath.basename(to.path).rpartition(".")[0]),
        )
        return Markup(_PAGE_ONLY.sub("", html).strip())

    def _address(self, to: Destination) -> str:
        is_page = to.page is not None or to.path.endswith((".md", ".html"))
        if to.link.embedded or not (is_page or to.path.startswith("../datasets/")):
            file, datasets = linked_file(self.course, to.path), Datasets(self.course)
            if any(file.samefile(datasets.sources(name)[0]) for name in self.whole.datasets):
                raise SitegenError(f'"{to.path}" {IS_DATASET}')
            data = read_bytes(file, Place(self.course.shown(file)), LARGEST_FILE)
            self.attachments.sources.add(file)
            return self.attachments.add(file.suffix, data)
        if url := self.course.settings.url:
            name = page_name(to.path) if to.path.endswith(".md") else to.path.removeprefix("../")
            return url + quote(name) + to.ending
        self.lose(
            f'links to "{to.link.address}", which is not in the quiz. Move it into the exercise, '
            'or set the course\'s "url"'
        )
        return NOWHERE
