"""Whether a term's categories have a column for every level, or are compared with a baseline.

A term gets just what the terms before it lack, so that `x:g` alone has a slope for every group
while `x + x:g` has differences. For the usual models these are R's columns.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator

from sitegen.formulas.model import Factor, Formula, Term

Coding = dict[Factor, bool]
"""For each category that takes part in some columns, whether it has every level."""


def of_terms(
    formula: Formula, is_category: Callable[[Factor], bool]
) -> Iterator[tuple[Term, list[Coding]]]:
    covered: dict[frozenset[Factor], set[Term]] = defaultdict(set)
    if formula.intercept:
        covered[frozenset()].add(())
    for term in formula.terms:
        categories = [factor for factor in term if is_category(factor)]
        known = covered[frozenset(term).difference(categories)]
        sizes = range(len(categories) + 1)
        subsets = (part for size in sizes for part in itertools.combinations(categories, size))
        lacking = [subset for subset in subsets if subset not in known]
        known.update(lacking)
        yield term, _joined([dict.fromkeys(subset, False) for subset in lacking])


def _joined(codings: list[Coding]) -> list[Coding]:
    """A set of columns, with that set times a category's differences, is it times every level."""
    for short, long in itertools.combinations(codings, 2):
        if len(long) == len(short) + 1 and short.items() <= long.items():
            (extra,) = long.keys() - short.keys()
            if not long[extra]:
                long[extra] = True
                return _joined([coding for coding in codings if coding is not short])
    return codings
