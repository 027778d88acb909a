"""A calculation inside a formula, such as `weight / height^2`: its values, and its words."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.formulas import arithmetic, tree
from sitegen.formulas.tree import Chain, Name, Node, Text
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import SUPERSCRIPTS, with_decimal_mark

_SIGNS = {
    "*": "×", "-": "−", "sqrt": "√", "log(": "ln(", "log10": "log₁₀", "log2": "log₂",
    "==": "is", "!=": "is not", ">=": "≥", "<=": "≤", '"': "",
}  # fmt: skip


def calculated(node: Node, columns: dict[Variable, Floats]) -> Floats:
    """A calculation on columns in their original units."""
    by_name = {variable.name: (variable, values) for variable, values in columns.items()}

    def other(part: Node) -> Any:
        match part:
            case Name():
                return by_name[part.name][1]
            case Chain(signs=(sign,), parts=(Name(name=name), Text(value=text))):
                variable, values = by_name[name]
                return 1.0 * arithmetic.ORDERINGS[sign](values, variable.parse(text)[0])
        assert isinstance(part, Chain)
        sides = [arithmetic.calculate(side, other) for side in part.parts]
        steps = zip(part.signs, sides, sides[1:], strict=False)
        truth = math.prod(1.0 * arithmetic.ORDERINGS[sign](a, b) for sign, a, b in steps)
        return np.where(np.isnan(sum(sides)), np.nan, truth)

    with np.errstate(all="ignore"):
        return np.asarray(arithmetic.calculate(node, other), dtype=float)


def is_comparison(node: Node) -> bool:
    return isinstance(node, Chain) and node.signs[0] in tree.COMPARISONS


def worded(node: Node, label: Callable[[str], str]) -> str:
    """`weight / height²`, with each column's label."""
    labels: list[str] = []

    def held(name: str) -> str:
        labels.append(label(name))
        return "\0"

    text = tree.text_of(node, held)
    text = re.sub(r"\^([0-9]+)(?![0-9.e])", lambda power: power[1].translate(SUPERSCRIPTS), text)
    text = with_decimal_mark(text)
    for typed, shown in _SIGNS.items():
        text = text.replace(typed, shown)
    filling: Iterator[str] = iter(labels)
    return re.sub("\0", lambda _: next(filling, ""), text)
