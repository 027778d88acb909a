"""A formula's terms as columns of numbers, and what people call each."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis import coding
from sitegen.analysis.calculation import calculated, is_comparison, worded
from sitegen.analysis.variables import Variable
from sitegen.formulas import arithmetic, tree
from sitegen.formulas.model import MOST_COLUMNS, MOST_DEGREE, Factor, Formula
from sitegen.formulas.tree import Chain, Name, Node, Number
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.stats.basis import Basis, Part, Product
from sitegen.wording import latex
from sitegen.wording.equations import Written
from sitegen.wording.numbers import SUPERSCRIPTS, grouped

if TYPE_CHECKING:
    from sitegen.stats.splines import NaturalSpline


@dataclass(frozen=True)
class Input:
    """One array that columns are made from: a predictor, a calculation or a piece of a spline."""

    node: Node
    # Places in the design's predictors.
    uses: tuple[int, ...]
    # Whether it is its predictor, on the scale that the predictor is drawn on.
    is_direct: bool
    spline: int = 0
    piece: int = 0


@dataclass(frozen=True)
class Term:
    name: str
    label: str
    factors: frozenset[Factor]
    # Places among the coefficients, of which the intercept is the first.
    columns: range
    uses: tuple[int, ...]


class Design:
    def __init__(
        self, formula: Formula, variables: Sequence[Variable], values: Sequence[Floats] = ()
    ) -> None:
        """`variables` are the formula's columns. Only a spline needs their `values`, for knots."""
        self.formula, self.has_intercept = formula, formula.intercept
        self._place = {variable.name: place for place, variable in enumerate(variables)}
        nodes = {_base_and_power(f)[0] for term in formula.terms for f in term}
        self.predictors = tuple(v.logged(_only_log(v.name, nodes)) for v in variables)
        self.inputs: list[Input] = []
        self._values, self._splines = values, dict[tuple[Node, int], "NaturalSpline"]()
        self.products: list[Product] = []
        self.terms: list[Term] = []
        for term, codings in coding.of_terms(formula, self._is_category):
            start = self.width
            for full in codings:
                self._add(term, full)
            uses = tuple(dict.fromkeys(k for factor in term for k in self._uses(factor.inner)))
            label = " × ".join(map(self._label, term))
            columns = range(start, self.width)
            if columns:
                name = formula.name_of(term, str)
                self.terms.append(Term(name, label, frozenset(term), columns, uses))

    @classmethod
    def line(cls, x: Variable) -> Design:
        term = (Factor(arithmetic.logged(Name(x.name), x.log_base)),)
        return cls(Formula(Name("y"), (term,)), [x.original])

    @property
    def width(self) -> int:
        return self.has_intercept + len(self.products)

    @property
    def has_one_x(self) -> bool:
        return len(self.predictors) == 1 and not self.predictors[0].levels

    @property
    def is_straight(self) -> bool:
        return self.has_one_x and self.products == [(Part(0),)] and self.inputs[0].is_direct

    @property
    def x_and_group(self) -> tuple[int, int] | None:
        """Where one amount and one category make a line for each group."""
        kinds = [bool(variable.levels) for variable in self.predictors]
        return (kinds.index(False), kinds.index(True)) if sorted(kinds) == [False, True] else None

    def degree(self, place: int) -> int:
        """The highest power of a predictor, up to which the model has every one."""
        own = (k for k, each in enumerate(self.inputs) if each.is_direct and each.uses == (place,))
        k = next(own, -1)
        return max(1, next(p for p in itertools.count() if (Part(k, p + 1),) not in self.products))

    def partners(self, place: int) -> list[int]:
        """The predictors on which this one's effect depends."""
        shared = {k for term in self.terms if place in term.uses for k in term.uses}
        return sorted(shared - {place})

    def baseline(self, place: int) -> int:
        variable = self.predictors[place]
        chosen = self.formula.categories.get(variable.name)
        return 0 if chosen is None else int(variable.parse(chosen)[0])

    def inputs_at(self, x: Sequence[Floats]) -> list[Floats]:
        """From each predictor on its own scale. NaN or infinite where a calculation fails."""
        found: list[Floats] = []
        for each in (each for each in self.inputs if not each.piece):
            values = self._calculated(each, x)
            spline = self._spline(each) if each.spline else None
            found += spline.columns(values) if spline else [values]
        return found

    def columns_at(self, x: Sequence[Floats]) -> Floats:
        """What each coefficient multiplies, with a row for each point."""
        basis = Basis.plain(len(self.inputs), self.products, self.has_intercept)
        return basis.columns(self.inputs_at(x))

    @cached_property
    def names(self) -> list[str]:
        """For JSON: `gestation`, `year^2`, `log(income)`, `size:species[Gentoo]`."""
        products = (":".join(map(self._name, product)) for product in self.products)
        return [*["intercept"] * self.has_intercept, *products]

    def written(self, symbol: str | None = None) -> list[Written | None]:
        """Each column as an equation shows it. The intercept has nothing to show."""
        found: list[Written | None] = [None] * self.has_intercept
        for product in self.products:
            parts = [self._written(part, symbol) for part in product]
            text, maths = zip(*((part.text, part.latex) for part in parts), strict=True)
            found.append(Written(" × ".join(text), r" \times ".join(maths)))
        return found

    def in_words(self, node: Node, symbol: str | None = None) -> str:
        return worded(
            node, lambda name: symbol or self.predictors[self._place[name]].original.label
        )

    def _add(self, term: Sequence[Factor], full: dict[Factor, bool]) -> None:
        """As in R, the first factor's columns change fastest."""
        used = [factor for factor in term if factor in full or not self._is_category(factor)]
        choices = [self._parts(factor, full.get(factor, False)) for factor in used]
        if len(self.products) + math.prod(map(len, choices)) > MOST_COLUMNS:
            widest = max(self.predictors, key=lambda variable: len(variable.levels))
            cause = f', and "{widest.name}" has {grouped(len(widest.levels))} categories'
            limit = f"a model is limited to {MOST_COLUMNS} coefficients"
            raise SitegenError(f"{limit}{cause * bool(widest.levels)}.")
        for parts in itertools.product(*choices[::-1]):
            powers: dict[tuple[int, int | None], int] = {}
            for k, power, level in sorted(parts, key=lambda part: part.input):
                powers[k, level] = powers.get((k, level), 0) + power
            self.products.append(tuple(Part(k, p, level) for (k, level), p in powers.items()))

    def _parts(self, factor: Factor, is_full: bool) -> list[Part]:
        node, power = _base_and_power(factor)
        if factor.shape == "ns":
            return [Part(self._input(node, factor.size, piece)) for piece in range(factor.size)]
        k = self._input(node)
        if self._is_category(factor):
            place = self.inputs[k].uses[0]
            left_out = None if is_full else self.baseline(place)
            levels = range(len(self.predictors[place].levels))
            return [Part(k, level=level) for level in levels if level != left_out]
        return [Part(k, p) for p in range(power, power + factor.size)]

    def _input(self, node: Node, spline: int = 0, piece: int = 0) -> int:
        uses = self._uses(node)
        first = self.predictors[uses[0]]
        is_direct = not spline and node == arithmetic.logged(Name(first.name), first.log_base)
        if (wanted := Input(node, uses, is_direct, spline, piece)) not in self.inputs:
            self.inputs.append(wanted)
        return self.inputs.index(wanted)

    def _uses(self, node: Node) -> tuple[int, ...]:
        return tuple(self._place[name] for name in tree.columns_in(node))

    def _is_category(self, factor: Factor) -> bool:
        node = factor.inner
        return isinstance(node, Name) and bool(self.predictors[self._place[node.name]].levels)

    def _calculated(self, each: Input, x: Sequence[Floats]) -> Floats:
        # A predictor is on a log scale only if every input made from it is that very log.
        if isinstance(each.node, Name) or self.predictors[each.uses[0]].log_base:
            return x[each.uses[0]]
        return calculated(each.node, dict(zip(self.predictors, x, strict=True)))

    def _spline(self, each: Input) -> NaturalSpline:
        if (key := (each.node, each.spline)) not in self._splines:
            from sitegen.stats.splines import NaturalSpline

            pairs = zip(self.predictors, self._values, strict=True)
            values = self._calculated(each, [v.to_fitted_scale(column) for v, column in pairs])
            self._splines[key] = NaturalSpline(values[np.isfinite(values)], each.spline)
        if self._splines[key].has_tied_knots:
            raise SitegenError(
                f"{self.in_words(each.node)} has too few different values for a spline with "
                f"{each.spline} degrees of freedom. Use fewer."
            )
        return self._splines[key]

    def _label(self, factor: Factor) -> str:
        words = self.in_words(factor.inner)
        if factor.shape == "poly":
            return f"{words} (degree {factor.size})"
        return f"{words} (spline)" if factor.shape == "ns" else words

    def _name(self, part: Part) -> str:
        each = self.inputs[part.input]
        variable = self.predictors[each.uses[0]]
        if part.level is not None:
            return f"{variable.name}[{variable.levels[part.level]}]"
        name = tree.text_of(each.node, str)
        if variable.log_base not in (None, math.e):
            name = f"log{variable.log_base:g}({variable.name})"
        if each.spline:
            return f"ns({name}, {each.spline})[{each.piece + 1}]"
        name = name if isinstance(each.node, Name | tree.Call) else f"I({name})"
        return name if part.power == 1 else f"{name}^{part.power}"

    def _written(self, part: Part, symbol: str | None) -> Written:
        each = self.inputs[part.input]
        variable = self.predictors[each.uses[0]]
        if each.is_direct and part.level is None:
            base = variable.written(symbol)
        else:
            text = self.in_words(each.node, symbol)
            if part.level is not None:
                text = f"[{variable.label} is {variable.levels[part.level]}]"
            elif each.spline:
                text = f"spline{each.piece + 1}({text})"
            elif not isinstance(each.node, tree.Call):
                text = f"[{text}]" if is_comparison(each.node) else f"({text})"
            base = Written(text, latex.text(text))
        if part.power == 1:
            return base
        raised = str(part.power).translate(SUPERSCRIPTS)
        return Written(base.text + raised, f"{base.latex}^{{{part.power}}}")


def _base_and_power(factor: Factor) -> tuple[Node, int]:
    """`I(x^2)` is known as a power of x, which is fitted with no loss of digits."""
    match factor:
        case Factor(Chain(signs=("^",), parts=(base, Number(value=power))), "plain"):
            if power in range(1, MOST_DEGREE + 1):
                return base, int(power)
    return factor.inner, 1


def _only_log(name: str, nodes: set[Node]) -> float | None:
    """The base, if a column enters the model only as one logarithm."""
    own = [node for node in nodes if name in tree.columns_in(node)]
    base = arithmetic.log_base(own[0]) if len(own) == 1 else None
    return base if own == [arithmetic.logged(Name(name), base)] else None
