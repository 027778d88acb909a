"""Variance inflation: how far predictors that move together blur each other's coefficients."""

from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.stats import classic_tests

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


def inflation(model: DataModel) -> list[Inflation]:
    """Empty with one predictor, or with no intercept to measure their overlap from."""
    found = []
    for place, x in enumerate(model.predictors if len(model.predictors) > 1 else ()):
        columns = [k for k, term in enumerate(model.terms) if term.predictor == place]
        if (factor := classic_tests.variance_inflation(model.core, columns)) is not None:
            found.append(Inflation(x.name, x.label, factor, len(columns)))
    return found
