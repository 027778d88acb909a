"""The words of a question that students see, with every trace of its answer taken out."""

from collections.abc import Iterable, Iterator

from sitegen.lessons.syntax.spans import scan
from sitegen.lessons.syntax.tree import Block, Item, Items, Node, Quote, Rule, Table

NOT_THE_QUESTION = ("solution", "feedback", "hint")


def wording(nodes: Iterable[Node]) -> str:
    """Safe to hash in public: trying each answer in turn could never match one and not another."""
    return " ".join(" ".join(_words(nodes)).split())


def split_choice(item: Item) -> tuple[list[Node], list[Quote | Block]]:
    """What a choice says, and its feedback."""
    label: list[Node] = []
    feedback: list[Quote | Block] = []
    for node in item.children:
        if isinstance(node, Quote) or (isinstance(node, Block) and node.name == "feedback"):
            feedback.append(node)
        else:
            label.append(node)
    return label, feedback


def is_choices(node: Node) -> bool:
    return isinstance(node, Items) and any(item.box is not None for item in node.items)


def _words(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Block):
            # Options are left out: even a figure's `fit: fan` can be the answer.
            if node.name not in NOT_THE_QUESTION:
                yield from (node.name, node.argument, wording(node.children))
        elif isinstance(node, Items) and is_choices(node):
            yield from sorted(wording(split_choice(item)[0]) for item in node.items)
        elif isinstance(node, Items):
            yield from (wording(item.children) for item in node.items)
        elif isinstance(node, Quote):
            yield wording(node.children)
        elif isinstance(node, Table):
            yield from map(wording, node.rows)
        elif not isinstance(node, Rule):
            spans = (s for s in scan(node.text, 0) if s.kind not in ("blank", "comment"))
            yield from (node.text[span.start : span.end] for span in spans)
