"""A block's options: values filled in, and none left behind in its body."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches

from sitegen.expressions.display import as_text
from sitegen.expressions.scope import Scope
from sitegen.lessons.syntax.fences import OPTION
from sitegen.lessons.syntax.spans import scan
from sitegen.lessons.syntax.tree import Code, Heading, Items, Node, Paragraph, Quote
from sitegen.problems import Place, Problem, SitegenError, in_option
from sitegen.wording.notation import ENGLISH, current, written_in

# These could publish an answer, so they are looked for everywhere.
# Options that are read again, as a formula or a name, so that their numbers keep their points.
_CODE = {
    "against", "at", "baseline", "by", "cluster", "column", "exclude", "exposure", "group",
    "highlight", "model", "order", "predict", "predictors", "residuals_for", "row", "rows", "sort",
    "spec", "split", "success", "term", "terms", "trials", "url", "weights", "where", "x", "y",
}  # fmt: skip
# What is only shown, even within one of those.
_WORDS = {"description", "label", "subtitle", "text", "title"}
_GUARDED = re.compile("answer|(?i:with+old)")


def refuse_slipped(nodes: Iterable[Node], names: Collection[str], file: str, top: int = 0) -> None:
    """On line `top`, just below the options, even a near miss of a name is taken as a slip."""
    problems = []
    for node in _paragraphs(nodes):
        line, counted = node.line, 0
        for found in OPTION.finditer(node.text):
            name = found[1]
            line, counted = line + node.text.count("\n", counted, found.start()), found.start()
            # A caption may well start with "Data:".
            near = line == top and name.islower() and get_close_matches(name, names, 1, 0.82)
            if near or name in names or _GUARDED.fullmatch(name):
                message = (
                    f'the option "{name}" has slipped into the text, where it would be published. '
                    "Options go right below the opening line of their block, indented by four "
                    f'spaces. If this is meant as text, write "{name}\\:".'
                )
                problems.append(Problem(message, Place(file, line)))
    if problems:
        raise SitegenError(*problems)


def filled(
    option: object, scope: Scope, is_literal: Callable[[str], bool], is_code: bool = False
) -> object:
    """An option with each `{{ }}` worked out. One that stands alone keeps its full precision."""

    def inner(key: str | int, item: object) -> object:
        with in_option(key):
            return filled(item, scope, is_literal, key in _CODE or (is_code and key not in _WORDS))

    if isinstance(option, dict):
        return {key: inner(key, item) for key, item in option.items()}
    if isinstance(option, list):
        return [inner(index, item) for index, item in enumerate(option)]
    if not isinstance(option, str) or "{{" not in option or is_literal(option):
        return option
    with written_in(ENGLISH if is_code else current()):
        return _worked_out(option, scope)


def _worked_out(option: str, scope: Scope) -> object:
    spans = scan(option, 0, markdown=False)
    if mistake := next((span for span in spans if span.kind == "mistake"), None):
        raise SitegenError(mistake.text)
    if [span.kind for span in spans] == ["value"]:
        value = scope.evaluate(spans[0].text)
        return value if isinstance(value, int | float | list | tuple) else as_text(value)
    return "".join(
        as_text(scope.evaluate(span.text))
        if span.kind == "value"
        else option[span.start : span.end]
        for span in spans
    )


def _paragraphs(nodes: Iterable[Node]) -> Iterator[Paragraph | Heading | Code]:
    for node in nodes:
        if isinstance(node, Paragraph | Heading) or (isinstance(node, Code) and not node.fenced):
            yield node
        elif isinstance(node, Quote):
            yield from _paragraphs(node.children)
        elif isinstance(node, Items):
            # An item's first line starts with its bullet, so it is no option.
            for item in node.items:
                for inner in _paragraphs(item.children):
                    bullet = "- " if inner.line == item.line else ""
                    yield Paragraph(bullet + inner.text, inner.line)
