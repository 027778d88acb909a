"""`note`, `tip`, `warning`, `example` and `predict`: text set apart, with an optional title."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.settings.schema import Options

_LABELS = {"example": "Worked example", "predict": "Predict first"}


class Named(Options):
    id: str | None = None


@dataclass(frozen=True)
class Callout(Element):
    kind: str
    id: str | None
    title: Content
    content: Content

    def render(self, page: Renderer) -> Markup:
        label, title = _LABELS.get(self.kind, self.kind.title()), page.html(self.title)
        return page.template(
            "blocks/callout.html",
            kind=self.kind,
            id=page.named(self.id, title or Markup(label)),
            label=label,
            title=title,
            body=page.html(self.content),
        )


def evaluate(block: Block, lesson: Evaluator) -> Callout:
    options = lesson.options(block, Named)
    if options.id:
        lesson.claim_id(options.id, block.line)
    if block.name == "predict":
        lesson = lesson.within(reveal=False, in_predict=True)
    elif block.name == "example":
        lesson = lesson.within(in_example=True)
    title = lesson.inline(block.argument, block.line)
    return Callout(block.name, options.id, title, lesson.content(block.children))
