"""A model's formula as a response and a list of terms, by R's rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Protocol

from sitegen.formulas import arithmetic, tree
from sitegen.formulas.syntax import Misplaced, parse, pointing
from sitegen.formulas.tree import Call, Chain, Name, Node, Number, Prefixed, Text, text_of

MOST_COLUMNS = 500
MOST_DEGREE = 10
MOST_KNOTS = 30
MOST_CROSSED = 6

Shape = Literal["plain", "poly", "ns"]
_AS_CATEGORY = ("factor", "C", "as.factor")
_SIZES = {"poly": ("degree", MOST_DEGREE), "ns": ("df", MOST_KNOTS)}


@dataclass(frozen=True)
class Factor:
    """One of the things that a term multiplies together: `x`, `log(x)` or `poly(x, 3)`."""

    inner: Node
    shape: Shape = "plain"
    size: int = 1


Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Formula:
    response: Node
    terms: tuple[Term, ...]
    intercept: bool = True
    # The columns inside factor(), each with its baseline if one was chosen.
    categories: Mapping[str, str | None] = field(default_factory=dict)
    # As its author grouped it, where that is known.
    typed: str = ""

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those on the right."""
        inner = (factor.inner for term in self.terms for factor in term)
        return tuple(dict.fromkeys(name for node in inner for name in tree.columns_in(node)))

    def changed(self, **parts: object) -> Formula:
        changed = replace(self, typed="", **parts)  # type: ignore[arg-type]
        return replace(changed, terms=_in_order(changed.terms))

    def name_of(self, term: Term, name: Callable[[str], str] = tree.quoted_name) -> str:
        return ":".join(text_of(self._node_of(factor), name) for factor in term)

    def __str__(self) -> str:
        right = " + ".join(map(self.name_of, self.terms)) + " - 1" * (not self.intercept)
        return self.typed or f"{text_of(_protected(self.response))} ~ {right}"

    def _node_of(self, factor: Factor) -> Node:
        inner = factor.inner
        if factor.shape != "plain":
            return Call(factor.shape, (inner, Number(float(factor.size))), ("", ""))
        if not isinstance(inner, Name) or inner.name not in self.categories:
            return _protected(inner)
        if (baseline := self.categories[inner.name]) is None:
            return Call("factor", (inner,))
        return Call("factor", (inner, Text(baseline)), ("", "baseline"))


class Table(Protocol):
    def resolve(self, name: Name) -> Node:
        """The column that a loose spelling means."""

    def holds_categories(self, name: str) -> bool: ...

    def predictors(self) -> Sequence[str]:
        """The columns that "." draws on."""


def read_formula(source: str, table: Table) -> Formula:
    whole = parse(source)
    with pointing(source):
        if not isinstance(whole, Chain) or whole.signs != ("~",):
            message = 'a model is y, then one "~", then its predictors, as in "price ~ size + age".'
            raise Misplaced(message, whole.at)
        reader = _Reader(table, whole.parts[0])
        terms = _in_order(reader.terms(whole.parts[1]))
        if not terms:
            message = (
                "a model needs at least one predictor. "
                "The F test of any fit already compares it with a model that has none."
            )
            raise Misplaced(message, whole.parts[1].at)
        reader.check_uses(terms)
    formula = Formula(reader.response, terms, reader.intercept, reader.categories)
    used = {name: level for name, level in reader.categories.items() if name in formula.columns}
    return replace(formula, categories=used, typed="" if reader.has_dot else text_of(whole))


def _protected(node: Node) -> Node:
    return node if isinstance(node, Name | Call) else Call("I", (node,))


def _in_order(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Main effects first, each term once, and factors in the order that they then come in."""
    terms = sorted(terms, key=len)
    first = list(dict.fromkeys(factor for term in terms for factor in term))
    tidy = (tuple(sorted(set(term), key=first.index)) for term in terms)
    return tuple(dict.fromkeys(tidy))


class _Reader:
    def __init__(self, table: Table, response: Node) -> None:
        self._table, self.intercept, self.has_dot = table, True, False
        self.categories: dict[str, str | None] = {}
        self._amounts: list[Name] = []
        if isinstance(response, Call) and response.function in (*_AS_CATEGORY, *_SIZES):
            raise Misplaced(f'y cannot be inside "{response.function}".', response.at)
        self.response = self._amount(response, may_be_category=isinstance(response, Name))
        self._amounts.clear()

    def check_uses(self, terms: Iterable[Term]) -> None:
        for part in (part for term in terms for f in term for part in tree.walk(f.inner)):
            if isinstance(part, Name) and (part.name,) == tree.columns_in(self.response):
                raise Misplaced(f'column "{part.name}" is used on both sides of "~".', part.at)
        for column in self._amounts:
            if column.name in self.categories:
                name = tree.quoted_name(column.name)
                message = f'"{column.name}" is an amount here, and a category elsewhere. Write '
                raise Misplaced(message + f"factor({name}) each time.", column.at)

    def terms(self, node: Node) -> list[Term]:
        match node:
            case Chain(signs=("+" | "-", *_)):
                return self._sum([("+", node.parts[0]), *node.steps])
            case Prefixed(sign="+" | "-"):
                return self._sum([(node.sign, node.parts[0])])
            case Number():
                return self._sum([("+", node)])
            case Chain(signs=("^",)):
                return self._all_crossings(node)
            case Chain() if set(node.signs) <= {"*", ":"}:
                found = self._some(node.parts[0])
                for sign, part in node.steps:
                    found = _crossed(found, self._some(part), sign == "*", part.at)
                return found
            case tree.Dot():
                self.has_dot, modelled = True, tree.columns_in(self.response)
                others = (name for name in self._table.predictors() if name not in modelled)
                return [(Factor(Name(name, at=node.at)),) for name in others]
            case Name() | Call():
                return [(self._factor(node),)]
            case Text():
                message = f"this is text. Put a header in backticks, as in `{node.value[:40]}`."
                raise Misplaced(message, node.at)
        raise Misplaced(f"to calculate in a model, write I({text_of(node)[:60]}).", node.at)

    def _sum(self, steps: Iterable[tuple[str, Node]]) -> list[Term]:
        found: dict[frozenset[Factor], Term] = {}
        for sign, part in steps:
            if isinstance(part, Number):
                if part.value not in (0, 1):
                    message = "a number alone is 1 or 0, for an intercept or none. If it is a "
                    raise Misplaced(message + "header, put it in backticks.", part.at)
                self.intercept = (part.value == 1) == (sign == "+")
                continue
            for term in self.terms(part):
                if sign == "+":
                    found.setdefault(frozenset(term), term)
                elif found.pop(frozenset(term), None) is None and not self.has_dot:
                    raise Misplaced(
                        '"-" takes a term out of the model, and this one is not in it. To '
                        "subtract, write I(a - b). Put a header with a hyphen in backticks.",
                        part.at,
                    )
            _check_size(len(found), part.at)
        return list(found.values())

    def _some(self, node: Node) -> list[Term]:
        if isinstance(node, Number) or not (found := self.terms(node)):
            raise Misplaced("only terms can be crossed. To multiply, write I(2 * x).", node.at)
        return found

    def _all_crossings(self, node: Chain) -> list[Term]:
        """`(a + b + c)^2`. R would read `x^2` as plain x, which is never what was meant."""
        base, power = self._some(node.parts[0]), node.parts[1]
        if len(base) == 1 or not isinstance(power, Number) or power.value not in range(1, 100):
            raise Misplaced(f"for a power, write I({text_of(node)[:60]}) or poly(x, 2).", node.at)
        found = base
        for _ in range(min(int(power.value), len(base)) - 1):
            found = _crossed(found, base, True, node.at)
        return found

    def _factor(self, node: Name | Call) -> Factor:
        if isinstance(node, Call) and node.function in _AS_CATEGORY:
            return self._category(node)
        if not isinstance(node, Call) or node.function not in _SIZES:
            is_alone = isinstance(node, Name)
            return Factor(self._amount(node, may_be_category=is_alone))
        keyword, most = _SIZES[node.function]
        given = [(k, part) for k, part in zip(node.names, node.parts, strict=True) if k != "raw"]
        match given:
            case [("", inner), (key, Number(value=size))] if key in ("", keyword):
                if size in range(1, most + 1):
                    shape: Shape = "poly" if node.function == "poly" else "ns"
                    is_plain = (shape, size) == ("poly", 1)
                    return Factor(self._amount(inner), "plain" if is_plain else shape, int(size))
        message = f"write {node.function}(x, 3), with a whole number from 1 to {most}."
        raise Misplaced(message, node.at)

    def _category(self, call: Call) -> Factor:
        match call.names, call.parts:
            case ("",), (Name() as column,):
                baseline = None
            case ("", "" | "baseline" | "ref"), (Name() as column, chosen):
                baseline = _baseline(chosen)
            case _:
                message = 'write factor(column), or factor(column, baseline="name").'
                raise Misplaced(message, call.at)
        if not isinstance(found := self._table.resolve(column), Name):
            raise Misplaced("only a column can be a category.", column.at)
        if len({self.categories.get(found.name), baseline} - {None}) > 1:
            raise Misplaced(f'"{found.name}" already has another baseline.', call.at)
        self.categories[found.name] = baseline or self.categories.get(found.name)
        return Factor(found)

    def _amount(self, node: Node, may_be_category: bool = False) -> Node:
        """With its columns' own names, and without the I() that only protects it."""
        for part in tree.walk(node):
            if isinstance(part, Call):
                if part.function in (*_AS_CATEGORY, *_SIZES):
                    raise Misplaced(f'"{part.function}" cannot be inside a calculation.', part.at)
                arithmetic.check_call(part, ("factor", *_SIZES))
            elif isinstance(part, tree.Dot) or (isinstance(part, Chain) and part.signs[0] in ":~"):
                raise Misplaced("this cannot be part of a calculation.", part.at)
        while isinstance(node, Call) and node.function == "I":
            node = node.parts[0]
        resolved = tree.renamed(node, self._table.resolve)
        for column in _calculated_with(resolved):
            if not self._table.holds_categories(column.name):
                self._amounts.append(column)
            elif not may_be_category:
                message = f'"{column.name}" holds categories, and a number is needed here.'
                raise Misplaced(message, column.at)
        if not tree.columns_in(resolved):
            raise Misplaced("this uses no column. Put an odd header in backticks.", node.at)
        if isinstance(resolved, Call) and (base := arithmetic.log_base(resolved)):
            return replace(arithmetic.logged(resolved.parts[0], base), at=node.at)
        if isinstance(resolved, Call):
            return replace(resolved, function=arithmetic.plain_function(resolved.function))
        return resolved


def _calculated_with(node: Node) -> Iterator[Name]:
    """Its columns, less those that are only compared with a name: `sex == "male"`."""
    match node:
        case Chain(signs=("==" | "!=",), parts=(Name(), Text())):
            pass
        case Name():
            yield node
        case Text() | tree.Items() | Prefixed(sign="not") | Chain(signs=("and" | "or", *_)):
            message = 'a model can compare, as in I(x > 3) or I(sex == "male"). For more than '
            raise Misplaced(message + "that, derive a column in the dataset's .toml.", node.at)
        case Call() | Prefixed() | Chain():
            for part in node.parts:
                yield from _calculated_with(part)


def _baseline(node: Node) -> str:
    match node:
        case Text(value=name) | Name(name=name):
            return name
        case Number() | Prefixed(parts=(Number(),)):
            return text_of(node)
        case Call(function="Treatment", parts=(Text() as level,)):
            return level.value
    raise Misplaced('name the baseline in quotes, as in baseline="Adelie".', node.at)


def _crossed(left: list[Term], right: list[Term], with_parts: bool, at: int) -> list[Term]:
    found = {frozenset(term): term for term in (*left, *right) if with_parts}
    for one in left:
        for other in right:
            term = tuple(dict.fromkeys(one + other))
            if len(term) > MOST_CROSSED:
                raise Misplaced(f"an interaction is limited to {MOST_CROSSED} factors.", at)
            found.setdefault(frozenset(term), term)
        _check_size(len(found), at)
    return list(found.values())


def _check_size(terms: int, at: int) -> None:
    if terms > MOST_COLUMNS:
        raise Misplaced(f"a model is limited to {MOST_COLUMNS} coefficients.", at)
