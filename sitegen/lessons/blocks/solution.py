"""`/// solution`: folded on screen, and absent from a student's page when withheld."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.settings.schema import Options


class SolutionOptions(Options):
    withhold: bool | None = None


@dataclass(frozen=True)
class Solution(Element):
    title: Content
    content: Content
    withheld: bool

    def render(self, page: Renderer) -> Markup:
        if page.hides(self.withheld):
            return Markup()
        # A search result would give the answer away, and so would the glossary.
        defined = len(page.definitions)
        title, body = page.html(self.title), page.html(self.content)
        del page.definitions[defined:]
        html = page.template("blocks/solution.html", title=title, body=body, key=page.solutions)
        return page.unsearched(html)


def evaluate(block: Block, lesson: Evaluator) -> Solution:
    options = lesson.options(block, SolutionOptions)
    withheld = lesson.withhold if options.withhold is None else options.withhold
    inner = lesson.solution().within(withhold=withheld)
    return Solution(
        inner.inline(block.argument, block.line), inner.content(block.children), withheld
    )
