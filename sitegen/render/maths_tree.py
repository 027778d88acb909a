"""MathML as a tree. A teacher's own may be malformed, and is read as far as it makes sense."""

import html
import re
from dataclasses import dataclass, field

FORMULA = re.compile("<math[ >].*?</math>", re.DOTALL)
# Such as the operator between a function and its argument.
INVISIBLE = re.compile("[\u2061-\u2064]")
_PIECE = re.compile(r"<(?P<end>/?)(?P<tag>[\w-]+)(?P<attributes>[^<>]*)>|(?P<text>[^<]+)")
# Relations, and the operators that stand between two terms.
_INFIX = frozenset("=≠≈≡∼≃≅∝<>≤≥→⇒⇔⟹⟺∈+−±∓×÷·⋅")


@dataclass
class MathsNode:
    tag: str
    attributes: str = ""
    # Where it starts in the markup.
    start: int = 0
    text: str = ""
    children: list[MathsNode] = field(default_factory=list)

    @property
    def is_infix(self) -> bool:
        """The minus of −3 is not, and the converter takes away the space round such a sign."""
        return self.tag == "mo" and self.text in _INFIX and 'lspace="0"' not in self.attributes


def maths_tree(markup: str) -> MathsNode:
    """`markup` is one `math` element."""
    top = MathsNode("mrow")
    opened = [top]
    for piece in _PIECE.finditer(markup):
        if piece["text"]:
            opened[-1].text += html.unescape(piece["text"])
        elif piece["end"]:
            opened = opened[:-1] or opened
        else:
            node = MathsNode(piece["tag"], piece["attributes"], piece.start())
            opened[-1].children.append(node)
            if not node.attributes.endswith("/"):
                opened.append(node)
    return top.children[0]
