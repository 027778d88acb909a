"""`sitegen.diagnose`."""

from collections.abc import Sequence

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis import result
from sitegen.analysis.diagnosis.questions import Questions
from sitegen.settings.schema import validate


class Diagnosis(result.Diagnosis):
    """A diagnosis that shows its report in a notebook."""

    def _repr_html_(self) -> str:
        from sitegen.reports.document import diagnosis_display

        return diagnosis_display(self)


def diagnose(
    fit: object, *, predict: object = (), line: Sequence[float | str] | str | None = None
) -> Diagnosis:
    """Say whether a fit suits its data, which uses are safe, and what to try next.

    `fit` may be a result of statsmodels' OLS or WLS. `predict` lists values of x to predict at.
    `line` is a claimed intercept and slope to audit; give them as text, such as ("8.90", "0.080"),
    where trailing zeros matter.
    """
    if not isinstance(fit, DataModel):
        from sitegen.api.from_statsmodels import refitted

        fit = refitted(fit)
    return Diagnosis(fit, validate(Questions, {"predict": predict, "line": line})).answered()
