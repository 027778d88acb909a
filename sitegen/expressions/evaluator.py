"""Run one expression. An object offers it only the attributes listed in its class's `EXPOSED`."""

import math
import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateError, Undefined, nodes
from jinja2.environment import TemplateExpression
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from sitegen.expressions import syntax
from sitegen.expressions.display import as_text, describe
from sitegen.expressions.sandbox import BoundedSandbox
from sitegen.expressions.vocabulary import COMPARISONS, FILTERS
from sitegen.problems import SitegenError, closest

Lens = Callable[[float], float]
"""Replaces each number read from an object, to follow a student's rounding or mistake."""

_NOISE = 1e-13
_lens: ContextVar[Lens | None] = ContextVar("lens", default=None)


class _Evaluator(BoundedSandbox):
    intercepted_binops = frozenset({"+", "-", "*", "/", "//", "%", "**"})

    def getattr(self, obj: Any, attribute: str) -> Any:
        known = obj if isinstance(obj, Mapping) else getattr(type(obj), "EXPOSED", ())
        if attribute not in known:
            hint = closest(attribute, sorted(known))
            raise SitegenError(f'{describe(obj)} has no "{attribute}".{hint}')
        if hasattr(obj, "lacks") and (reason := obj.lacks(attribute)):
            raise SitegenError(reason)
        return _seen(obj[attribute] if isinstance(obj, Mapping) else getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str):
            return self.getattr(obj, argument)
        if not isinstance(obj, list | tuple) or not isinstance(argument, int):
            raise SitegenError(f"{describe(obj)} has no item [{argument}].")
        if not -len(obj) <= argument < len(obj):
            raise SitegenError(f"there is no item [{argument}]: this list has {len(obj)}, from 0.")
        return _seen(obj[argument])

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not callable(function):
            raise SitegenError(f"{describe(function)} takes no brackets. Write * to multiply.")
        return _seen(function(*args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        for side in (left, right):
            if not isinstance(side, int | float):
                raise SitegenError(f'"{operator}" needs numbers, but found {describe(side)}.')
        result = super().call_binop(context, operator, left, right)
        # What is left when equal numbers cancel is rounding noise.
        if operator in "+-" and isinstance(result, float) and abs(result) < _NOISE * abs(left):
            return 0.0
        return result


class _Comparisons(NodeTransformer):
    """The sandbox cannot intercept a comparison, so each becomes a call of `_compare`."""

    def visit_Compare(self, node: nodes.Compare) -> nodes.Expr:
        self.generic_visit(node)
        if not all(step.op in COMPARISONS for step in node.ops):
            return node
        steps = [part for step in node.ops for part in (nodes.Const(step.op), step.expr)]
        return nodes.Filter(node.expr, "_compare", steps, [], None, None)


def _compare(left: Any, sign: str, right: Any, *further: Any) -> bool:
    """Numbers that differ only by rounding noise are equal, as r² and R² are."""
    are_numbers = isinstance(left, int | float) and isinstance(right, int | float)
    if are_numbers and math.isclose(left, right, rel_tol=_NOISE):
        left = right
    return bool(COMPARISONS[sign](left, right)) and (not further or _compare(right, *further))


_EVALUATOR = _Evaluator(undefined=StrictUndefined, optimized=False)
_EVALUATOR.globals.clear()
_EVALUATOR.tests = {"none": lambda value: value is None}
_EVALUATOR.filters = {**FILTERS, "_text": as_text, "_compare": _compare}


def run(source: str, names: Mapping[str, object], lens: Lens | None = None) -> object:
    token = _lens.set(lens)
    try:
        result = _compiled(source)(names)
    except ZeroDivisionError:
        raise SitegenError(f"`{source.strip()}` divides by zero.") from None
    except OverflowError:
        raise SitegenError(f"`{source.strip()}` gives a number that is too large.") from None
    except RecursionError, SyntaxError:
        raise SitegenError("this expression is too long or nested too deeply.") from None
    except (TypeError, ValueError, TemplateError) as error:
        raise SitegenError(f"cannot work out `{source.strip()}`: {_plainly(error)}.") from None
    finally:
        _lens.reset(token)
    if isinstance(result, Undefined):
        raise SitegenError(f"`{source.strip()}` needs an `else` for when its condition is false.")
    if isinstance(result, float) and not math.isfinite(result):
        raise SitegenError(f"`{source.strip()}` does not give a finite number.")
    return result


@lru_cache(maxsize=4096)
def _compiled(source: str) -> TemplateExpression:
    tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), syntax.parse(source))])
    for used in tree.find_all(nodes.Filter):
        if used.name not in FILTERS:
            raise SitegenError(f'there is no filter "{used.name}".{closest(used.name, FILTERS)}')
    for joined in list(tree.find_all(nodes.Concat)):
        joined.nodes = [nodes.Filter(part, "_text", [], [], None, None) for part in joined.nodes]
    _Comparisons().visit(tree)
    tree.set_lineno(1)
    tree.set_environment(_EVALUATOR)
    return TemplateExpression(_EVALUATOR.from_string(tree), undefined_to_none=False)


def _seen(value: object) -> object:
    if isinstance(value, float) and math.isnan(value):
        # Any comparison with it would be false, and say nothing of why.
        raise SitegenError("this number has no finite estimate, as when the outcome is separated.")
    lens = _lens.get()
    return lens(value) if lens and isinstance(value, float) else value


def _plainly(error: Exception) -> str:
    cause = str(error).rstrip(".")
    if "NoneType" in cause:
        return "it uses a number that is undefined for this data"
    if re.search(
        "operand type|not supported between|ufunc|must be (a string or a )?real|sequence by", cause
    ):
        return "it needs a number where it has something else"
    if "math domain" in cause or "expected a" in cause:
        return "it has no real answer"
    return cause
