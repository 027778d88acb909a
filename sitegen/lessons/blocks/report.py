"""`/// summary` and `/// report | SECTION`: parts of the diagnostic report, for a lesson's fit."""

from dataclasses import dataclass

from markupsafe import Markup, escape

from sitegen.analysis.model import Model
from sitegen.lessons.blocks.callout import Named
from sitegen.lessons.blocks.unnamed import name_for_the_teacher
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element, HiddenColumn, Number
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.lessons.withholding import quiet
from sitegen.lessons.withholding.statements import Statement
from sitegen.problems import SitegenError, in_option
from sitegen.reports.catalogue import SectionRequest, hidden_cells, prepare_section, render_section
from sitegen.reports.section import SectionContext
from sitegen.settings.schema import validate
from sitegen.settings.typed import Typed


@dataclass(frozen=True)
class ReportSection(Element):
    request: SectionRequest
    models: list[Model]
    number: Number | None
    caption: Content
    typed: Typed

    def render(self, page: Renderer) -> Markup:
        body = page.once(self, self.draw)
        return page.template(
            "blocks/report.html",
            id=page.anchor(self.number) if self.number else "",
            label=page.caption_label(self.number),
            caption=page.html(self.caption),
            body=page.unsearched(body),
        )

    def draw(self, page: Renderer) -> Markup:
        context = SectionContext(
            templates=page.templates,
            cache=page.cache,
            id=page.unique_id("report"),
            level=min(page.level + 1, 4),
            live=page.live,
            solutions=page.solutions,
            in_lesson=True,
        )
        with self.typed.locating():
            html = render_section(self.request, self.models, context)
        name_for_the_teacher(html, self.models[0], page.problems, self.typed.place)
        return self._quiet(html, page) if page.all_secrets else html

    def _quiet(self, html: Markup, page: Renderer) -> Markup:
        """Tables keep the numbers that a question may need. Charts and verdicts go whole."""
        own = quiet.behind(page.secrets, self.models)
        has_charts, is_summary = "<svg" in html, self.request.name == "summary"
        asks_verdict = any(secret.value is None and not secret.deciders for secret in own)
        if (asks_verdict and not is_summary) or (
            has_charts and (own or quiet.mentions(page.secrets, quiet.words_of(html)))
        ):
            return page.template("blocks/withheld.html", body="")
        shown = html if has_charts else quiet.masked(html, page.secrets, self.models)
        page.explanations.append(lambda: [Statement(plain_text(shown))])
        return html if shown == html else page.template("blocks/withheld.html", body=shown)


def evaluate(block: Block, lesson: Evaluator) -> ReportSection:
    if block.name == "summary" and block.argument:
        raise SitegenError('"summary" takes nothing after its name. Its caption goes in its body.')
    section = "summary" if block.name == "summary" else block.argument or "report"
    given = dict(lesson.given(block, ("fit", "id"), fill=True))
    name = validate(Named, {"id": given.pop("id", None)}).id
    number = lesson.number("Table", name, block.line) if name or block.children else None
    request = prepare_section(section, given)
    lesson.given(block, type(request.options).model_fields)
    with in_option("fits" if request.fits[1:] else "fit"):
        models = [lesson.model(name) for name in request.fits]
    if section in ("coefficients", "models", "report"):
        lesson.table_decimals.add(getattr(request.options, "decimals", None))
    for heading, answers in () if lesson.in_solution else hidden_cells(request, models[0]).items():
        where = len(lesson.exercises), lesson.in_exercise
        lesson.hidden_columns.append(HiddenColumn(number, (escape(heading),), answers, *where))
    caption = lesson.content(block.children, tight=True)
    return ReportSection(request, models, number, caption, lesson.typed(block))
