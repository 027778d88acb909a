"""`/// chart`: any Vega-Lite spec, on the lesson's data. The body is the caption."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from sitegen.figures.custom import limits
from sitegen.figures.custom.chart import draw, prepare
from sitegen.figures.custom.reading import Written, from_json, from_options
from sitegen.figures.figure import Figure
from sitegen.figures.fits.describe import provenance
from sitegen.lessons.blocks.chart_source import ChartSource
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element, Number
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.spans import scan
from sitegen.lessons.syntax.tree import Block
from sitegen.lessons.withholding.charts import may_live, statements_in
from sitegen.lessons.withholding.statements import Explain, Statement, of_value
from sitegen.problems import Place, Problem, SitegenError, in_option
from sitegen.settings.schema import Options
from sitegen.storage.text import decode


class ChartOptions(Options):
    id: str | None = None
    data: str | None = None
    fit: str | None = None
    alt: str = ""
    invented: bool = True
    spec: Any


@dataclass(frozen=True)
class LessonChart(Element):
    written: Written
    source: ChartSource | None
    alt: str
    note: str
    number: Number
    caption: Content
    place: Place
    # For each {{ value }} in its options.
    explain: Explain

    def render(self, page: Renderer) -> Markup:
        element_id, caption = page.anchor(self.number), page.html(self.caption)
        if isinstance(figure := page.once(self, self._attempt), SitegenError):
            raise figure
        label = page.caption_label(self.number)
        return page.template(
            "figures/figure.html", figure=figure, id=element_id, label=label, caption=caption
        )

    def _attempt(self, page: Renderer) -> Figure | SitegenError:
        """A chart that ran to the time limit is not tried again for the teacher's copy."""
        try:
            return self.draw(page)
        except SitegenError as error:
            return error

    def draw(self, page: Renderer) -> Figure:
        with self.written.locating():
            chart = prepare(self.written.spec, self.source, page.cache)
            drawn = draw(
                chart,
                page.templates,
                page.cache,
                id=page.unique_id("drawing"),
                alt=self.alt,
                note=self.note,
                on_screen=page.live,
                live=page.live and may_live(chart, self.source, page, self.place),
            )
        for warning in drawn.warnings:
            page.problems.warn(warning, self.place)
        page.explanations += self.explain, lambda: statements_in(drawn.words, chart, self.place)
        return replace(drawn.figure, html=page.unsearched(drawn.figure.html))


def evaluate(block: Block, lesson: Evaluator) -> LessonChart:
    if block.argument:
        raise SitegenError('"chart" takes nothing after its name. Its caption goes in its body.')
    options = lesson.options(block, ChartOptions, fill=True)
    number = lesson.number("Figure", options.id, block.line)
    source = _source(options, lesson)
    with in_option("spec"):
        written = _written(options.spec, block, lesson)
    place, typed = lesson.place(block.line), block.options.values if block.options else {}

    def explain() -> Iterator[Statement]:
        for value in _values_in(typed):
            # Its digits are not among the page's words, so they excuse none that are.
            yield replace(of_value(value, lesson.scope, place.line or 0), is_direct=False)

    caption = lesson.content(block.children, tight=True)
    note = provenance(source.model, options.invented) if source and source.model else ""
    return LessonChart(written, source, options.alt, note, number, caption, place, explain)


def _source(options: ChartOptions, lesson: Evaluator) -> ChartSource | None:
    if options.fit and options.data:
        raise SitegenError(Problem('give "data" or "fit", and not both.', option=("data",)))
    with in_option("fit" if options.fit else "data"):
        if options.fit:
            model = lesson.model(options.fit).with_rows()
            return ChartSource(model.sample.dataset, model)
        return ChartSource(lesson.dataset(options.data)) if options.data else None


def _written(spec: object, block: Block, lesson: Evaluator) -> Written:
    typed = lesson.typed(block)
    if isinstance(spec, dict):
        return from_options(spec, typed, "spec")
    if not (isinstance(spec, str) and spec.lower().endswith(".json")):
        raise SitegenError(
            '"spec" should name a .json file beside the lesson, or have the spec indented below it.'
        )

    def beside(lesson_name: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(lesson_name), spec))

    data, file = (
        lesson.source.files(beside(lesson.path), limits.SPEC_BYTES),
        beside(typed.place.file),
    )
    return from_json(decode(data, Place(file)), file, typed.place_of("spec"))


def _values_in(option: object) -> Iterator[str]:
    if isinstance(option, dict | list):
        for item in option.values() if isinstance(option, dict) else option:
            yield from _values_in(item)
    elif isinstance(option, str) and "{{" in option:
        yield from (span.text for span in scan(option, 0, markdown=False) if span.kind == "value")
