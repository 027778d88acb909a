"""An answer as a formula in earlier answers, so that work from wrong or rounded ones counts.

A formula is a constant, or a list of an operation and its arguments. `["given", 3, 0.64]` is the
student's answer in box 3, or 0.64 if they gave none, and `["either", …]` lists ways to one number.
"""

import ast
import itertools
import math
import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from sitegen.analysis import areas
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.identities import identities
from sitegen.expressions.scope import Scope
from sitegen.expressions.vocabulary import FUNCTIONS
from sitegen.problems import SitegenError

type Following = float | str | list[Following]

_OPERATIONS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.USub: "negative",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or", ast.Not: "not",
}  # fmt: skip
_FUNCTIONS = (
    "abs", "exp", "log", "max", "min", "sqrt", "normal_cdf", "t_cdf", "f_cdf", "chi_squared_cdf",
)  # fmt: skip
_ARITHMETIC: dict[str, Callable[..., object]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "**": math.pow, "negative": operator.neg, **FUNCTIONS, **areas.FUNCTIONS,
}  # fmt: skip
_MOST_WAYS = 64


@dataclass(frozen=True)
class Earlier:
    """The number answers so far, each with the place of its box on the sheet."""

    answers: list[tuple[int, float]]
    # What is being explained already, so that r and R² do not explain each other for ever.
    explaining: tuple[tuple[str, float], ...] = ()

    def for_next_exercise(self) -> Earlier:
        """A round number that measures nothing in a fit could only turn up there by chance."""
        return Earlier(
            [(box, a) for box, a in self.answers if isinstance(a, Quantity) or not _is_round(a)]
        )

    def formula(self, source: str, scope: Scope) -> Following:
        """A constant, if no earlier answer bears on it."""
        value = scope.evaluate(source)
        if not isinstance(value, int | float):
            raise SitegenError()
        constant = value if isinstance(value, bool) else float(value)
        operation, operands = _split(source)
        if operation == "literal" or not self.answers:
            return constant
        for box, answer in reversed(self.answers):
            if _is_same(value, answer):
                return ["given", box, constant]
        # A part that is no number, or a branch that cannot be worked out, ends the trail.
        with suppress(SitegenError):
            if operation:
                parts = [self.formula(operand, scope) for operand in operands]
                return [operation, *parts] if any(map(follows, parts)) else constant
            if definition := scope.definition(source):
                return self.formula(definition, scope)
        if isinstance(value, Quantity) and (value.role, value) not in self.explaining:
            ways = list(self._ways_to(value))
            return ["either", *ways, constant] if ways else constant
        return constant

    def _ways_to(self, quantity: Quantity) -> Iterator[Following]:
        inner = replace(self, explaining=(*self.explaining, (quantity.role, quantity)))
        for source, scope in identities(quantity):
            with suppress(SitegenError):
                holds = math.isclose(scope.number(source), quantity, rel_tol=1e-7)
                if holds and follows(way := inner.formula(source, scope)):
                    yield way


def follows(formula: Following) -> bool:
    return isinstance(formula, list)


def carried_on(source: str, scope: Scope, right: Mapping[float, Collection[float]]) -> list[float]:
    """What an answer comes to from earlier numbers, each written in any way that is `right`."""
    formula = Earlier(list(enumerate(right))).formula(source, scope)
    # Copying the answer itself with fewer digits is not work.
    is_work = isinstance(formula, list) and formula[0] != "given"
    return _outcomes(formula, list(right.values())) if is_work else []


def _outcomes(formula: Following, given: Sequence[Collection[float]]) -> list[float]:
    """By arithmetic alone: a way through a comparison gives none."""
    match formula:
        case ["given", int(box), _]:
            return list(given[box])
        case ["either", *ways]:
            return [outcome for way in ways for outcome in _outcomes(way, given)]
        case [str(name), *operands]:
            rows = itertools.product(*(_outcomes(operand, given) for operand in operands))
            found: list[object] = []
            for row in itertools.islice(rows, _MOST_WAYS if name in _ARITHMETIC else 0):
                with suppress(SitegenError, ArithmeticError, ValueError):
                    found.append(_ARITHMETIC[name](*row))
            return list(dict.fromkeys(float(n) for n in found if isinstance(n, float)))
    return [formula] if isinstance(formula, float) else []


def _is_same(value: float, answer: float) -> bool:
    """Two round numbers are often equal by chance, so those must also measure the same thing."""
    if isinstance(value, bool) or not math.isclose(value, answer, rel_tol=1e-9):
        return False
    return not _is_round(value) or getattr(value, "role", "") == getattr(answer, "role", "")


def _is_round(value: float) -> bool:
    return math.isclose(value, float(f"{value:.4g}"))


@lru_cache(maxsize=4096)
def _split(source: str) -> tuple[str, tuple[str, ...]]:
    """The last operation and its operands. Python's grammar has the same arithmetic."""
    try:
        node = ast.parse(source.strip().replace("−", "-"), mode="eval").body
    except SyntaxError:
        return "", ()
    operands: Sequence[ast.expr]
    match node:
        case ast.Constant():
            return "literal", ()
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            name, operands = _OPERATIONS.get(type(op), ""), [left, right]
        case ast.Compare(left, [first, *others], [middle, *rest]):
            pair = ast.Compare(left, [first], [middle])
            name, operands = "and", [pair, ast.Compare(middle, others, rest)]
        case ast.UnaryOp(sign, operand):
            name, operands = _OPERATIONS.get(type(sign), ""), [operand]
        case ast.BoolOp(joiner, operands):
            name = _OPERATIONS[type(joiner)]
        case ast.IfExp(test, then, otherwise):
            name, operands = "if", [test, then, otherwise]
        case ast.Call(ast.Name(name), operands, []) if name in _FUNCTIONS:
            pass
        case _:
            return "", ()
    return name, tuple(map(ast.unparse, operands))
