"""The terms of a model: a predictor, one of its powers, or one of its categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.stats.arrays import Floats
from sitegen.wording import latex
from sitegen.wording.equations import Written
from sitegen.wording.numbers import SUPERSCRIPTS


@dataclass(frozen=True)
class Term:
    predictor: int  # its place in the model's predictors
    variable: Variable
    power: int = 1
    level: int | None = None

    @property
    def name(self) -> str:
        """For JSON: `gestation`, `year^2`, `ln(income)`, `species[Gentoo]`."""
        if self.level is not None:
            return f"{self.variable.name}[{self.variable.levels[self.level]}]"
        name, base = self.variable.name, self.variable.log_base
        if base is not None:
            name = f"log({name})" if base == np.e else f"log{base:g}({name})"
        return name if self.power == 1 else f"{name}^{self.power}"

    def written(self, symbol: str | None = None) -> Written:
        if self.level is not None:
            text = f"[{self.variable.label} is {self.variable.levels[self.level]}]"
            return Written(text, latex.text(text))
        base = self.variable.written(symbol)
        if self.power == 1:
            return base
        raised = str(self.power).translate(SUPERSCRIPTS)
        return Written(base.text + raised, f"{base.latex}^{{{self.power}}}")

    def base(self, x: Sequence[Floats]) -> Floats:
        """The predictor, or a 0/1 column for the category, before any power is taken."""
        values = x[self.predictor]
        return values if self.level is None else (values == self.level).astype(float)


def terms_of(predictors: Sequence[Variable], degree: int, intercept: bool) -> tuple[Term, ...]:
    """Categories are compared with the first, unless no intercept stands in for it."""
    terms: list[Term] = []
    has_baseline = intercept
    for k, variable in enumerate(predictors):
        if variable.levels:
            levels = range(has_baseline, len(variable.levels))
            terms += [Term(k, variable, level=level) for level in levels]
            has_baseline = True
        else:
            terms += [Term(k, variable, power) for power in range(1, degree + 1)]
    return tuple(terms)
