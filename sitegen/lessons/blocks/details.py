"""`details | Title`, such as a derivation, and the `reveal` of a prediction: folded text."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element, Number
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.settings.schema import Options

_TITLES = {"details": Markup("Details"), "reveal": Markup("See what happens")}


class DetailsOptions(Options):
    id: str | None = None
    open: bool = False


@dataclass(frozen=True)
class Details(Element):
    kind: str
    options: DetailsOptions
    title: Content
    content: Content
    unprinted: tuple[Number, ...]

    def render(self, page: Renderer) -> Markup:
        title = page.html(self.title) or _TITLES[self.kind]
        html = page.template(
            "blocks/details.html",
            kind=self.kind,
            id=page.named(self.options.id, title),
            open=self.options.open,
            key=page.solutions,
            title=title,
            unprinted=[number.label for number in self.unprinted],
            body=page.html(self.content),
        )
        return page.unsearched(html) if self.kind == "reveal" else html


def evaluate(block: Block, lesson: Evaluator) -> Details:
    options = lesson.options(block, DetailsOptions)
    if options.id:
        lesson.claim_id(options.id, block.line)
    if block.name == "reveal" and (lesson.in_solution or not lesson.in_exercise):
        lesson = lesson.within(reveal=True)
    title = lesson.inline(block.argument, block.line)
    unprinted: list[Number] = []
    if block.name == "reveal" and lesson.in_predict and not options.open:
        lesson = lesson.within(unprinted=unprinted)
    content = lesson.content(block.children)
    return Details(block.name, options, title, content, tuple(unprinted))
