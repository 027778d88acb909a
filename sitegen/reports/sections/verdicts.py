"""Every verdict, or in brief those that found something."""

from collections.abc import Collection

from markupsafe import Markup

from sitegen.analysis.checks.check import Check
from sitegen.analysis.diagnosis.remedies import FAULTS
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.diagnosis.unchecked import unsettled
from sitegen.analysis.weights import may_be_counts
from sitegen.problems import SitegenError, in_option
from sitegen.reports.findings import Finding, render_findings
from sitegen.reports.section import SectionContext
from sitegen.wording import words

_ON_WEIGHTS = (
    "The weights are taken to measure each row’s precision. If they count identical cases instead, "
    "add --weights-are counts: the line stays the same, but the verdicts and intervals change."
)


def render(diagnosis: Diagnosis, context: SectionContext, only: Collection[str] = ()) -> Markup:
    checks = diagnosis.checks
    for reason in filter(None, map(checks.lacks, only)):
        with in_option("only"):
            raise SitegenError(reason)
    chosen = [getattr(checks, name) for name in only] or checks.by_name.values()
    return _with_notes(diagnosis, context, list(map(_finding, chosen)))


def in_brief(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    """The gravest first, and then one line for all that found nothing."""
    checks, doubts = diagnosis.checks.by_name, unsettled(diagnosis.model)
    found = [checks[name] for name in FAULTS if name in checks and checks[name].found]
    findings = list(map(_finding, found + [checks[name] for name in FAULTS if name in doubts]))
    if clear := [check.title.lower() for check in checks.values() if check.status == "not_found"]:
        title = "Other checks" if findings else "Every check"
        findings.append(Finding(title, "not_found", words.capitalised(words.listing(clear)) + "."))
    return _with_notes(diagnosis, context, findings)


def _finding(check: Check) -> Finding:
    status = "allowed_for" if check.found and check.allowed_for else check.status
    return Finding(check.title, status, check.message)


def _with_notes(diagnosis: Diagnosis, context: SectionContext, findings: list[Finding]) -> Markup:
    html = render_findings(findings, context)
    model = diagnosis.model
    if may_be_counts(model.sample, model.options) and not model.discrete:
        html += context.panel(notes=[_ON_WEIGHTS])
    return html
