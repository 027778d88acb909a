"""`sitegen.diagnose`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis import result
from sitegen.analysis.diagnosis.questions import Questions
from sitegen.settings.schema import validate


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(result.Diagnosis):
    """A diagnosis that shows its report in a notebook."""

    # Where its numbers are not those of the statsmodels result that it was given.
    differences: tuple[str, ...] = field(default=(), kw_only=True)

    @cached_property
    def notes(self) -> list[str]:
        return [*self.differences, *super().notes]

    def __repr__(self) -> str:
        return "\n".join([*self.differences, super().__repr__()])

    def _repr_html_(self) -> str:
        from sitegen.reports.document import diagnosis_display

        return diagnosis_display(self)


def diagnose(
    fit: object, *, predict: object = (), line: Sequence[float | str] | str | None = None
) -> Diagnosis:
    """Say whether a fit suits its data, which uses are safe, and what to try next.

    `fit` may be a result of statsmodels' OLS, WLS, GLM, Logit, Poisson or NegativeBinomial.
    `predict` lists values of x to predict at. `line` is a claimed intercept and slope to audit;
    give them as text, such as ("8.90", "0.080"), where trailing zeros matter.
    """
    differences: tuple[str, ...] = ()
    if not isinstance(fit, DataModel):
        from sitegen.api.from_statsmodels import refitted

        fit, differences = refitted(fit)
    questions = validate(Questions, {"predict": predict, "line": line})
    return Diagnosis(fit, questions, differences=differences).answered()
