"""Variance inflation: how far predictors that move together blur each other's coefficients."""

from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.stats import classic_tests
from sitegen.wording import words

SEVERE = 10


@dataclass(frozen=True)
class Inflation:
    name: str
    label: str
    factor: float  # generalised, for a predictor with several terms
    terms: int

    @property
    def per_term(self) -> float:
        """On the scale of an ordinary factor, whatever the number of terms."""
        return float(self.factor ** (1 / self.terms))


def _sets(model: DataModel) -> dict[tuple[int, ...], list[int]]:
    """Columns by predictor. Crossed predictors go together, since their terms overlap by design."""
    sets = [{place} for place in range(len(model.predictors))]
    for term in model.design.terms:
        joined = set[int]().union(*(sets[place] for place in term.uses))
        sets = [joined if place in joined else own for place, own in enumerate(sets)]
    found: dict[tuple[int, ...], list[int]] = {}
    for term in model.design.terms:
        found.setdefault(tuple(sorted(sets[term.uses[0]])), []).extend(c - 1 for c in term.columns)
    return found


def inflation(model: DataModel) -> list[Inflation]:
    """Empty with one predictor, or with no intercept to measure their overlap from."""
    found = []
    for places, columns in _sets(model).items() if len(_sets(model)) > 1 else ():
        if (factor := classic_tests.variance_inflation(model.solution, columns)) is not None:
            own = [model.predictors[place] for place in places]
            name, label = ":".join(x.name for x in own), words.listing(x.label for x in own)
            found.append(Inflation(name, label, factor, len(columns)))
    return found
