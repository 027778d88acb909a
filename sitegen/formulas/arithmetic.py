"""Arithmetic on whole columns at once."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from sitegen.formulas.syntax import Misplaced
from sitegen.formulas.tree import Call, Chain, Node, Number, Prefixed
from sitegen.problems import closest

ORDERINGS: dict[str, Callable[..., Any]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SIGNS: dict[str, Callable[..., Any]] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide,
    "//": np.floor_divide, "%": np.mod, "^": np.power,
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "I": np.positive, "abs": np.abs, "cos": np.cos, "exp": np.exp, "log": np.log, "log10": np.log10,
    "log2": np.log2, "sin": np.sin, "sqrt": np.sqrt,
}  # fmt: skip
_BASES = {"log": math.e, "log10": 10.0, "log2": 2.0}


def calculate(node: Node, other: Callable[[Node], Any]) -> Any:
    """`other` gives the value of a column, a comparison or whatever else is not arithmetic."""
    match node:
        case Number():
            return np.float64(node.value)
        case Prefixed(sign="-" | "+"):
            return calculate(node.parts[0], other) * (-1 if node.sign == "-" else 1)
        case Chain() if node.signs[0] in _SIGNS:
            value = calculate(node.parts[0], other)
            for sign, part in node.steps:
                value = _SIGNS[sign](value, calculate(part, other))
            return value
        case Call():
            check_call(node)
            value = FUNCTIONS[plain_function(node.function)](calculate(node.parts[0], other))
            return value / math.log(base) if node.parts[1:] and (base := log_base(node)) else value
    return other(node)


def plain_function(name: str) -> str:
    """As numpy and calculators spell it too."""
    return "log" if name == "ln" else name.removeprefix("np.").removeprefix("numpy.")


def check_call(call: Call, also_known: tuple[str, ...] = ()) -> None:
    if plain_function(call.function) not in FUNCTIONS:
        hint = closest(call.function, [*FUNCTIONS, *also_known])
        raise Misplaced(f'there is no function "{call.function}".{hint}', call.at)
    if call.names != ("",) and not log_base(call):
        raise Misplaced(f'"{call.function}" takes one value, as in {call.function}(x).', call.at)


def log_base(node: Node) -> float | None:
    """For `log(x)`, `log10(x)`, `log2(x)` and `log(x, 3)`."""
    if not isinstance(node, Call):
        return None
    match plain_function(node.function), node.names, node.parts:
        case "log", ("", "" | "base"), (_, Number(value=base)) if base > 1:
            return base
        case function, ("",), _:
            return _BASES.get(function)
    return None


def logged(node: Node, base: float | None) -> Node:
    if base is None:
        return node
    named = next((name for name, known in _BASES.items() if known == base), None)
    return Call(named, (node,)) if named else Call("log", (node, Number(base)), ("", ""))
