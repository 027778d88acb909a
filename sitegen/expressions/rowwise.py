"""An expression over a table's columns, worked out for all rows at once: `where` and `weights`.

Jinja's own `and`, `or` and `in` take one value at a time, so this walks its syntax tree instead.
A condition is 1, 0, or one half where a missing cell leaves it open. Then `and` is the minimum
and `or` the maximum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from jinja2 import nodes
from numpy.typing import NDArray

from sitegen.data.categories import level_named
from sitegen.data.dataset import Dataset
from sitegen.data.values.dates import DateScale
from sitegen.expressions import syntax
from sitegen.expressions.vocabulary import COMPARISONS
from sitegen.problems import SitegenError, closest
from sitegen.stats.arrays import Floats, Mask

_OPEN = 0.5
_DAY = 86_400
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide,
    "//": np.floor_divide, "%": np.mod, "**": np.power,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs, "exp": np.exp, "log": np.log, "sqrt": np.sqrt,
}  # fmt: skip


@dataclass(frozen=True)
class Condition:
    true: Mask
    open: Mask  # a missing cell leaves these rows undecided
    columns: tuple[str, ...]
    notes: tuple[str, ...]  # on how those were read


def condition(source: str, dataset: Dataset) -> Condition:
    walk = _Walk(dataset)
    truth = walk.run(walk.truth, source)
    return Condition(truth == 1, truth == _OPEN, tuple(walk.columns), tuple(walk.notes))


def calculate(source: str, dataset: Dataset) -> Floats:
    """A number for each row; NaN only where a cell that it needs is missing."""
    walk = _Walk(dataset)
    values = walk.run(walk.number, source)
    missing = np.zeros(dataset.n_rows, dtype=bool)
    for name in walk.columns:
        missing |= np.isnan(dataset.numbers(name))
    return np.where(missing, np.nan, np.where(np.isnan(values), np.inf, values))


class _Walk:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.columns: dict[str, None] = {}
        self.notes: dict[str, None] = {}

    def run(self, method: Callable[[nodes.Expr], Any], source: str) -> Floats:
        try:
            with np.errstate(all="ignore"):
                return np.broadcast_to(method(syntax.parse(source)), self.dataset.n_rows)
        except RecursionError, OverflowError:
            raise SitegenError("this expression is too large to work out.") from None

    def truth(self, node: nodes.Expr) -> Any:
        match node:
            case nodes.And():
                return np.minimum(self.truth(node.left), self.truth(node.right))
            case nodes.Or():
                return np.maximum(self.truth(node.left), self.truth(node.right))
            case nodes.Not():
                return 1 - self.truth(node.node)
            case nodes.Compare():
                lefts = [node.expr, *(step.expr for step in node.ops)]
                steps = zip(lefts, node.ops, strict=False)
                return reduce(np.minimum, (self._compare(a, b.op, b.expr) for a, b in steps))
        raise SitegenError('a condition compares things, as in year >= 1900 or species == "Cat".')

    def number(self, node: nodes.Expr) -> Any:
        if name := self._column(node):
            return self.dataset.numbers(name)
        match node:
            case nodes.Const(value=int() | float() as value):
                return np.float64(value)
            case nodes.Neg() | nodes.Pos():
                return self.number(node.node) * (-1 if isinstance(node, nodes.Neg) else 1)
            case nodes.BinExpr() if self._dates(node.left) and self._dates(node.right):
                raise SitegenError("two columns of dates can be compared, but not calculated with.")
            case nodes.BinExpr() if node.operator in _ARITHMETIC:
                return _ARITHMETIC[node.operator](self.number(node.left), self.number(node.right))
            case nodes.Call(node=nodes.Name(name=function), args=[argument]):
                if function not in _FUNCTIONS:
                    hint = closest(function, _FUNCTIONS)
                    raise SitegenError(f'there is no function "{function}".{hint}')
                return _FUNCTIONS[function](self.number(argument))
        raise SitegenError(
            "only columns, numbers and arithmetic can be used here. "
            'Write an odd header as col("mass [kg]").'
        )

    def _compare(self, left: nodes.Expr, sign: str, right: nodes.Expr) -> Any:
        if sign in ("in", "notin"):
            if not isinstance(right, nodes.List | nodes.Tuple) or not right.items:
                raise SitegenError('"in" needs a list after it, as in ["Cat", "Dog"].')
            found = reduce(np.maximum, (self._compare(left, "eq", item) for item in right.items))
            return found if sign == "in" else 1 - found
        a, b = self._side(left, right), self._side(right, left)
        is_text = [np.asarray(side).dtype.kind != "f" for side in (a, b)]
        if is_text[0] != is_text[1] or (is_text[0] and sign not in ("eq", "ne")):
            raise SitegenError('text can only be compared with text in quotes, by ==, != or "in".')
        missing = (a == "") | (b == "") if is_text[0] else np.isnan(a) | np.isnan(b)
        if not is_text[0] and any(isinstance(side, nodes.BinExpr) for side in (left, right)):
            # So that 0.1 + 0.2 <= 0.3, as it is on paper.
            a = np.where(np.isclose(a, b, rtol=1e-14, atol=0), b, a)
        return np.where(missing, _OPEN, COMPARISONS[sign](a, b))

    def _side(self, node: nodes.Expr, other: nodes.Expr) -> Any:
        """One side of a comparison. Quoted text is a date or a category, as the other side is."""
        if (text := _text_of(node)) is not None:
            return self._quoted(text, self._column(other))
        name, against = self._column(node), _text_of(other)
        if name and (dates := self._dates(node)):
            # Each column counts from its own first date, so dates are compared in seconds.
            seconds = dates.seconds(self.dataset.numbers(name))
            if against is None and not self._dates(other):
                raise SitegenError(f'compare "{name}" with a date in quotes, such as "2020-01-31".')
            is_whole_day = against is not None and ":" not in against
            return seconds - seconds % _DAY if is_whole_day else seconds
        if name and (against is not None or not self.dataset.is_numeric(name)):
            return self._spelt_one_way(name)
        return self.number(node)

    def _spelt_one_way(self, name: str) -> NDArray[np.object_]:
        found = self.dataset.categories(name)
        self.notes[found.note] = None
        levels = np.array([*found.levels, ""], object)[
            np.nan_to_num(found.places, nan=-1).astype(int)
        ]
        # "NA" is a gap among groups, but a condition may be asking for Namibia.
        return np.where(levels == "", self.dataset.text(name), levels)

    def _dates(self, node: nodes.Expr) -> DateScale | None:
        return self.dataset.about(name).dates if (name := self._column(node)) else None

    def _quoted(self, text: str, column: str | None) -> Any:
        if column is None:
            raise SitegenError(f'"{text}" is text. If it is a header, write col("{text}").')
        if dates := self.dataset.about(column).dates:
            return dates.seconds(dates.from_text(text))
        if self.dataset.is_numeric(column) and not self.dataset.holds_codes(column):
            raise SitegenError(f'"{column}" holds numbers, so compare it with one, not in quotes.')
        cells = dict.fromkeys(self._spelt_one_way(column))
        if (level := level_named(text, cells)) is None:
            hint = closest(text, list(cells)[:5000])
            raise SitegenError(f'no row has "{text}" as its {column}.{hint}')
        return level

    def _column(self, node: nodes.Expr) -> str | None:
        match node:
            case nodes.Call(node=nodes.Name(name="col"), args=[nodes.Const(value=str() as typed)]):
                pass
            case nodes.Name(name=typed):
                pass
            case nodes.Getattr(node=nodes.Name(name=first)):
                typed = f"{first}.{node.attr}"  # as in R's Sepal.Length
            case _:
                return None
        name = self.dataset.resolve(typed)
        self.columns[name] = None
        return name


def _text_of(node: nodes.Expr) -> str | None:
    return node.value if isinstance(node, nodes.Const) and isinstance(node.value, str) else None
