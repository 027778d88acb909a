"""`/// definition | Term`: shown in place, and collected for the glossary and for search."""

from dataclasses import dataclass

from markupsafe import Markup

from sitegen.lessons.blocks.callout import Named
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.evaluation.prose import slug
from sitegen.lessons.page import Content, Element
from sitegen.lessons.plain_text import marked_text, readable_text
from sitegen.lessons.rendered import Definition
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.problems import SitegenError
from sitegen.settings.schema import OneOrMore


class DefinitionOptions(Named):
    also: OneOrMore[str] = ()


@dataclass(frozen=True)
class DefinedTerm(Element):
    id: str | None
    other_names: tuple[str, ...]
    slug: str
    term: Content
    content: Content

    def render(self, page: Renderer) -> Markup:
        term, body = page.html(self.term), page.html(self.content)
        if self.other_names:
            body += page.template("blocks/other-names.html", names=self.other_names)
        label = page.as_label(term)
        id = page.named(self.id or page.unique_name(f"term-{self.slug}"), label)
        entry = page.as_excerpt(body)
        name, text = readable_text(label), marked_text(entry)
        page.definitions.append(
            Definition(id, name, str(label), str(entry), text, [*self.other_names])
        )
        return page.template("blocks/definition.html", id=id, term=term, body=body)


def evaluate(block: Block, lesson: Evaluator) -> DefinedTerm:
    options = lesson.options(block, DefinitionOptions)
    if not block.argument or not block.children:
        raise SitegenError(
            'a definition needs a term, as in "/// definition | Residual", and text.'
        )
    if options.id:
        lesson.claim_id(options.id, block.line)
    term = lesson.inline(block.argument, block.line)
    content = lesson.content(block.children)
    return DefinedTerm(options.id, options.also, slug(block.argument), term, content)
