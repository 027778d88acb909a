"""A formula over a table's columns, worked out for all rows at once: conditions and amounts.

A condition is 1, 0, or one half where a missing cell leaves it open. Then `and` is the minimum
and `or` the maximum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sitegen.data.categories import level_named
from sitegen.data.values.dates import DateScale
from sitegen.formulas import arithmetic
from sitegen.formulas.syntax import Misplaced, blaming, parse, pointing
from sitegen.formulas.tree import (
    COMPARISONS,
    Chain,
    Items,
    Name,
    Node,
    Number,
    Prefixed,
    Text,
    renamed,
)
from sitegen.problems import SitegenError, closest
from sitegen.stats.arrays import Floats, Mask

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset

_OPEN = 0.5
_DAY = 86_400
_CONSTANTS = {"true": 1.0, "True": 1.0, "false": 0.0, "False": 0.0, "pi": np.pi}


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
    """A number for each row: NaN where a cell that it needs is missing, infinite where none is."""
    walk = _Walk(dataset)
    values = walk.run(walk.number, source)
    return np.where(walk.missing, np.nan, np.where(np.isnan(values), np.inf, values))


def check_columns(source: str, dataset: Dataset) -> None:
    with pointing(source):
        renamed(parse(source), lambda name: column_or_constant(name, dataset))


def column_or_constant(node: Name, dataset: Dataset) -> Name | Number:
    if node.name in _CONSTANTS and not dataset.has_column(node.name):
        return Number(_CONSTANTS[node.name], at=node.at)
    with blaming(node):
        return Name(dataset.resolve(node.name), at=node.at)


class _Walk:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.columns: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self.missing = np.zeros(dataset.n_rows, dtype=bool)

    def run(self, method: Callable[[Node], Any], source: str) -> Floats:
        with pointing(source), np.errstate(all="ignore"):
            return np.broadcast_to(method(parse(source)), self.dataset.n_rows)

    def truth(self, node: Node) -> Any:
        match node:
            case Chain(signs=("and", *_)):
                return reduce(np.minimum, map(self.truth, node.parts))
            case Chain(signs=("or", *_)):
                return reduce(np.maximum, map(self.truth, node.parts))
            case Prefixed(sign="not"):
                return 1 - self.truth(node.parts[0])
            case Chain() if node.signs[0] in COMPARISONS:
                steps = zip(node.parts, node.steps, strict=False)
                with blaming(node):
                    return reduce(np.minimum, (self._compare(a, *step) for a, step in steps))
        raise Misplaced(
            'a condition compares things, as in year >= 1900 or species == "Cat".', node.at
        )

    def number(self, node: Node) -> Any:
        if isinstance(node, Chain) and sum(bool(self._dates(part)) for part in node.parts) > 1:
            message = "two columns of dates can be compared, but not calculated with."
            raise Misplaced(message, node.at)
        return arithmetic.calculate(node, self._leaf)

    def _leaf(self, node: Node) -> Any:
        if isinstance(node, Name):
            name = self._column(node)
            values = self.dataset.numbers(name) if name else np.float64(_CONSTANTS[node.name])
        elif isinstance(node, Prefixed) or (isinstance(node, Chain) and node.signs[0] not in ":~"):
            values = np.where((truth := self.truth(node)) == _OPEN, np.nan, truth)
        else:
            raise Misplaced(
                "only columns, numbers and arithmetic can be used here. "
                "Put an odd header in backticks, as in `mass [kg]`.",
                node.at,
            )
        self.missing |= np.isnan(values)
        return values

    def _compare(self, left: Node, sign: str, right: Node) -> Any:
        if sign in ("in", "not in"):
            if not isinstance(right, Items) or not right.parts:
                raise SitegenError('"in" needs a list after it, as in ["Cat", "Dog"].')
            found = reduce(np.maximum, (self._compare(left, "==", item) for item in right.parts))
            return found if sign == "in" else 1 - found
        a, b = self._side(left, right), self._side(right, left)
        is_text = [np.asarray(side).dtype.kind != "f" for side in (a, b)]
        if is_text[0] != is_text[1] or (is_text[0] and sign not in ("==", "!=")):
            raise SitegenError('text can only be compared with text in quotes, by ==, != or "in".')
        missing = (a == "") | (b == "") if is_text[0] else np.isnan(a) | np.isnan(b)
        if not is_text[0] and any(isinstance(side, Chain) for side in (left, right)):
            # So that 0.1 + 0.2 <= 0.3, as it is on paper.
            a = np.where(np.isclose(a, b, rtol=1e-14, atol=0), b, a)
        return np.where(missing, _OPEN, arithmetic.ORDERINGS[sign](a, b))

    def _side(self, node: Node, other: Node) -> Any:
        """One side of a comparison. Quoted text is a date or a category, as the other side is."""
        if isinstance(node, Text):
            return self._quoted(node.value, self._column(other))
        name, against = self._column(node), other.value if isinstance(other, Text) else None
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

    def _dates(self, node: Node) -> DateScale | None:
        name = self._column(node)
        is_amount = name and not self.dataset.is_categorical(name)
        return self.dataset.about(name).dates if name and is_amount else None

    def _quoted(self, text: str, column: str | None) -> Any:
        if column is None:
            raise SitegenError(f'"{text}" is text. If it is a header, write `{text}`.')
        if dates := self._dates(Name(column)):
            return dates.seconds(dates.from_text(text))
        is_coded = self.dataset.holds_codes(column) or self.dataset.is_categorical(column)
        if self.dataset.is_numeric(column) and not is_coded:
            raise SitegenError(f'"{column}" holds numbers, so compare it with one, not in quotes.')
        cells = dict.fromkeys(self._spelt_one_way(column))
        if (level := level_named(text, cells, self.dataset.categories(column).names)) is None:
            hint = closest(text, list(cells)[:5000])
            raise SitegenError(f'no row has "{text}" as its {column}.{hint}')
        return level

    def _column(self, node: Node) -> str | None:
        found = column_or_constant(node, self.dataset) if isinstance(node, Name) else None
        if not isinstance(found, Name):
            return None
        self.columns[found.name] = None
        return found.name
