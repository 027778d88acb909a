"""`/// figure | KIND`, and `/// explorer`. The body is the caption."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.figures.catalogue import FigureRequest, draw_figure, kind_names, prepare_figure
from sitegen.figures.figure import Figure, FigureContext
from sitegen.lessons.blocks.callout import Named
from sitegen.lessons.blocks.unnamed import name_for_the_teacher
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element, Number
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.lessons.withholding.figures import quiet_figure
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import Options, validate
from sitegen.settings.typed import Typed

if TYPE_CHECKING:
    from sitegen.analysis.model import Model
    from sitegen.data.dataset import Dataset


class _PaperOptions(Options):
    paper: dict[str, object] | None


@dataclass(frozen=True)
class LessonFigure(Element):
    request: FigureRequest
    # The still that stands for it where it cannot be worked, if that is not its first picture.
    on_paper: FigureRequest | None
    model: Callable[[str], Model]
    dataset: Callable[[str], Dataset]
    reveal: bool
    sample_sd: bool
    number: Number
    # The explorer is a tool, which is not counted among the figures.
    labelled: bool
    caption: Content
    typed: Typed

    def render(self, page: Renderer) -> Markup:
        element_id, caption = page.anchor(self.number), page.html(self.caption)
        return page.template(
            "figures/figure.html",
            figure=page.once(self, self.draw),
            id=element_id,
            label=page.caption_label(self.number) if self.labelled else "",
            caption=caption,
        )

    def draw(self, page: Renderer) -> Figure:
        if not page.live or self.on_paper is None:
            return self._drawn(self.on_paper or self.request, page, live=page.live)
        figure = self._drawn(self.request, page, live=True)
        still = self._drawn(self.on_paper, page, live=False)
        both = page.template("figures/two-media.html", screen=figure.html, paper=still.html)
        return replace(figure, html=both)

    def _drawn(self, request: FigureRequest, page: Renderer, *, live: bool) -> Figure:
        # An author's id may have signs that a selector or url(#…) cannot hold.
        prefix = page.unique_id("drawing")
        context = FigureContext(
            self.model,
            self.dataset,
            page.templates,
            page.cache,
            prefix,
            self.reveal,
            live,
            self.sample_sd,
        )
        with self.typed.locating():
            figure = (
                quiet_figure(request, context, page, self.typed.place)
                if page.all_secrets
                else draw_figure(request, context)
            )
        for fit in request.fits:
            name_for_the_teacher(figure.html, self.model(fit), page.problems, self.typed.place)
        return replace(figure, html=page.unsearched(figure.html))


def evaluate(block: Block, lesson: Evaluator) -> LessonFigure:
    kind = block.name if block.name == "explorer" else block.argument
    if not kind:
        kinds = ", ".join(kind_names())
        raise SitegenError(
            f'say which figure, as in "/// figure | scatter". The kinds are {kinds}.'
        )
    given = dict(lesson.given(block, ("fit", "data", "column", "id"), fill=True))
    name = validate(Named, {"id": given.pop("id", None)}).id
    number = lesson.number(block.name.title(), name, block.line)
    changes = validate(_PaperOptions, {"paper": given.pop("paper", None)}).paper
    request = prepare_figure(kind, given)
    if changes is None:
        changes = request.options.for_paper() if lesson.reveal and request.options.reveal else {}
    with in_option("paper"):
        on_paper = prepare_figure(kind, given | changes) if changes else request
        for fit in set(on_paper.fits).difference(request.fits):
            lesson.model(fit)
    fields = type(request.options).model_fields
    lesson.given(block, [field.alias or name for name, field in fields.items()])
    for fit in request.fits:
        with in_option(
            *[key for key, value in given.items() if fit == value or [fit] == value][:1]
        ):
            lesson.model(fit)
    caption = lesson.content(block.children, tight=True)
    return LessonFigure(
        request,
        None if on_paper == request else on_paper,
        lesson.model,
        lesson.dataset,
        lesson.reveal,
        lesson.sample_sd,
        number,
        block.name == "figure",
        caption,
        lesson.typed(block),
    )
