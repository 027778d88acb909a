"""`/// screen` and `/// paper`: whole paragraphs for one medium."""

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.evaluation.medium import ForMedium
from sitegen.lessons.syntax.tree import Block
from sitegen.problems import SitegenError
from sitegen.settings.schema import Options


def evaluate(block: Block, lesson: Evaluator) -> ForMedium:
    lesson.options(block, Options)
    if block.argument:
        raise SitegenError(f'a "{block.name}" block has no title. Put its words on the next line.')
    return ForMedium(block.name, lesson.content(block.children), inline=False)
