"""Everything that is not a block: paragraphs, headings, lists, quotations, code and tables."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.lessons.evaluation.code import highlighted
from sitegen.lessons.evaluation.grid import Grid
from sitegen.lessons.page import Content, Element, Templated
from sitegen.lessons.plain_text import readable_text
from sitegen.lessons.rendered import mark
from sitegen.lessons.syntax import tree
from sitegen.lessons.syntax.spans import scan
from sitegen.problems import closest

if TYPE_CHECKING:
    from sitegen.lessons.evaluation.evaluator import Evaluator
    from sitegen.lessons.renderer import Renderer

NOTHING = Templated("blocks/paragraph.html")
# GitHub's alerts, and the callout that each looks like.
_ALERTS = {
    "note": "note",
    "tip": "tip",
    "important": "note",
    "warning": "warning",
    "caution": "warning",
}
_NOT_IN_SLUG = re.compile(r"\]\([^()]*\)|\\[A-Za-z]+ ?|[^\w\s-]|(?<!\w)_|_(?!\w)")


def evaluate(node: tree.Node, lesson: Evaluator, *, bare: bool = False) -> Content:
    match node:
        case tree.Paragraph():
            content = lesson.inline(node.text, node.line)
            return content if bare else (Templated("blocks/paragraph.html", content),)
        case tree.RawHtml():
            return (*lesson.inline(node.text, node.line, markdown=False), Markup("\n"))
        case tree.Heading():
            return (_heading(node, lesson),)
        case tree.Code():
            context = {"code": highlighted(node.text, node.language), "language": node.language}
            return (Templated("blocks/code.html", context=context),)
        case tree.Table():
            return (grid(node, lesson),)
        case tree.Quote():
            return (_quote(node, lesson),)
        case tree.Items():
            return (_items(node, lesson),)
    return (Templated("blocks/rule.html"),)


def grid(table: tree.Table, lesson: Evaluator) -> Grid:
    rows = [[lesson.inline(cell.text, cell.line) for cell in row] for row in table.rows]
    return Grid(rows[0], rows[1:], table.alignments)


def slug(source: str) -> str:
    """GitHub's id for a heading, less its values, so that new data breaks no link."""
    words = (span.text for span in scan(source, 0) if span.kind in ("text", "code", "maths"))
    return _NOT_IN_SLUG.sub("", "".join(words)).strip().lower().replace(" ", "-").replace("\n", "-")


def _heading(node: tree.Heading, lesson: Evaluator) -> Element:
    if node.id:
        lesson.claim_id(node.id, node.line)
    if not node.text:
        lesson.problems.add("this heading has no text.", lesson.place(node.line))
    content = lesson.inline(node.text, node.line)
    name = node.id or slug(node.text) or "section"
    return _Heading(
        content, node.level + lesson.heading_shift, name, bool(node.id), lesson.in_block
    )


def _quote(node: tree.Quote, lesson: Evaluator) -> Element:
    content = lesson.within(in_block=True).content(node.children)
    if not node.alert:
        return Templated("blocks/quote.html", content)
    if node.alert not in _ALERTS:
        name = node.alert.upper()
        message = f'there is no alert "{name}".' + closest(name, map(str.upper, _ALERTS))
        lesson.problems.add(message, lesson.place(node.line))
    context = {"kind": _ALERTS.get(node.alert), "label": node.alert.title(), "title": "", "id": ""}
    return Templated("blocks/callout.html", content, context)


def _items(node: tree.Items, lesson: Evaluator) -> Element:
    items, inner = [], lesson.within(in_block=True)
    for item in node.items:
        if item.box and (lesson.in_exercise or item.box != "x") and not lesson.in_solution:
            message = (
                f'"[{item.box[:40]}]" marks a right choice, but this is not the list of choices '
                'of a "choice" or "multiple" exercise, so it would be published.'
            )
            lesson.problems.add(message, lesson.place(item.line))
        content = inner.content(item.children, tight=not node.loose)
        items.append((item.box, content))
    return _List(items, node.start)


@dataclass(frozen=True)
class _List(Element):
    items: list[tuple[str | None, Content]]  # each with what its box holds, if it has one
    start: int | None

    def render(self, page: Renderer) -> Markup:
        items = [(box, page.html(content)) for box, content in self.items]
        return page.template("blocks/list.html", items=items, start=self.start)


@dataclass(frozen=True)
class _Heading(Element):
    content: Content
    level: int
    name: str
    named: bool
    in_block: bool

    def render(self, page: Renderer) -> Markup:
        html, level = page.html(self.content), min(self.level, 6)
        label = page.as_label(html)
        id = page.named(self.name if self.named else page.unique_name(self.name), label)
        heading = page.template("blocks/heading.html", body=html, level=level, id=id)
        if self.in_block:
            return heading
        page.level = level
        page.headings.append((id, level, str(label), readable_text(label)))
        return mark("section") + page.unsearched(heading)
