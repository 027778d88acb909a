"""`glossary`, `contents` and `datasets`: lists of the whole course, filled in last."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Element
from sitegen.lessons.rendered import mark
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.problems import SitegenError
from sitegen.settings.schema import Options


@dataclass(frozen=True)
class Placeholder(Element):
    name: str

    def render(self, page: Renderer) -> Markup:
        page.placeholders.append(self.name)
        return mark("placeholder", self.name)


def evaluate(block: Block, lesson: Evaluator) -> Placeholder:
    lesson.options(block, Options)
    if block.argument or block.children:
        raise SitegenError(f'"{block.name}" fills itself in, so it takes no title and no text.')
    return Placeholder(block.name)
