"""The textbook tests, with their variants named."""

from markupsafe import Markup

from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.reports.section import SectionContext, Table
from sitegen.stats.classic_tests import Outcome
from sitegen.wording.numbers import p_value, show


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    diagnosis.model.require("linear", "each of these tests")
    tests = diagnosis.model.tests
    rows = [
        ("Breusch–Pagan", "unequal spread", *_cells("χ²", tests["breusch_pagan"])),
        ("RESET", "curvature", *_cells("F", tests["reset"])),
    ]
    notes = [
        "Breusch–Pagan is Koenker’s studentised form, on the model’s own terms. RESET is Ramsey’s "
        "F test for adding the squared and cubed fitted values."
    ]
    if (runs := diagnosis.autocorrelation) and runs.durbin_watson is not None:
        rows.append(("Durbin–Watson", "autocorrelation", f"d = {show(runs.durbin_watson)}", ""))
        notes.append("Durbin–Watson is near 2 when neighbouring residuals are unrelated.")
    notes.append(
        "The verdicts do not rest on these tests, and may differ from them: one fault can set off "
        "the test for another, and with many rows a test flags faults too small to matter."
    )
    headings = ("Test", "Looks for", "Statistic", "p")
    return context.panel(Table("Textbook tests", headings, rows, worded={1}), notes=notes)


def _cells(symbol: str, outcome: Outcome) -> tuple[str, str]:
    if outcome.statistic is None:
        return show(None), ""
    degrees = ", ".join(map(str, outcome.df))
    return f"{symbol}({degrees}) = {show(outcome.statistic)}", p_value(outcome.p)
