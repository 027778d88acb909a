"""`/// solution`: folded on screen, and absent from a student's page when withheld."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.lessons.withholding.options import WithholdingOptions


@dataclass(frozen=True)
class Solution(Element):
    title: Content
    content: Content
    withheld: bool

    def is_hidden(self, page: Renderer) -> bool:
        return page.hides(self.withheld)

    def render(self, page: Renderer) -> Markup:
        if self.is_hidden(page):
            return Markup()
        # A search result would give the answer away, and so would the glossary.
        defined = len(page.definitions)
        title, body = page.html(self.title), page.html(self.content)
        del page.definitions[defined:]
        html = page.template("blocks/solution.html", title=title, body=body, key=page.solutions)
        return page.unsearched(html)


@dataclass(frozen=True)
class WorkedSolution(Solution):
    """A worked example's, on a page that withholds answers. It teaches, so it stays if it can."""

    line: int
    # Whether the page itself asks to withhold, and not just its course.
    page_withholds: bool

    def is_hidden(self, page: Renderer) -> bool:
        # With no exercise, the examples must be the questions whose answers were meant.
        if page.solutions or (self.page_withholds and not page.page.exercises):
            return super().is_hidden(page)
        page.worked_solutions.append(self.line)
        return page.hides(not page.keeps_worked(self.line))


def evaluate(block: Block, lesson: Evaluator) -> Solution:
    options = lesson.options(block, WithholdingOptions)
    withheld = options.withholds(lesson.withhold, lesson.source.has_come)
    is_worked = lesson.in_example and not (lesson.in_exercise or lesson.in_solution)
    stays = withheld and is_worked and options.inherits
    inner = lesson.solution().within(withhold=withheld and not stays)
    title, content = inner.inline(block.argument, block.line), inner.content(block.children)
    if stays:
        return WorkedSolution(title, content, withheld, block.line, not lesson.front.inherits)
    return Solution(title, content, withheld)
