"""What clears the fault, with the command that does it, and everything else that was tried."""

from collections.abc import Iterator

from markupsafe import Markup

from sitegen.analysis.diagnosis.command import Source, command, flags
from sitegen.analysis.diagnosis.remedies import FAULTS, Trial, original_error
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.diagnosis.uses import unsettled
from sitegen.analysis.weights import may_be_counts
from sitegen.reports.cells import clipped
from sitegen.reports.findings import status_cell
from sitegen.reports.section import SectionContext, Table
from sitegen.wording import words
from sitegen.wording.numbers import show


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    found = diagnosis.remedies
    html = Markup().join(_suggestion(diagnosis, context, trial) for trial in suggestions(diagnosis))
    if found.faults:
        lead = [] if suggestions(diagnosis) else [_nothing_works(diagnosis)]
        html += context.panel(_tried(diagnosis), lead=lead, notes=_notes(diagnosis))
    advice = list(_advice(diagnosis))
    if not html and not advice:
        advice = ["No fault was found, so there is nothing to mend."]
        if unsettled(diagnosis):
            advice[0] += " More rows, over a wide range, would help to settle what these cannot."
    return html + context.panel(lead=advice) if advice else html


def suggestions(diagnosis: Diagnosis) -> list[Trial]:
    found = diagnosis.remedies
    return [trial for trial in (diagnosis.with_groups, found.suggested, found.closer) if trial]


def next_step(diagnosis: Diagnosis) -> str:
    """What the headline links to."""
    for trial in suggestions(diagnosis):
        if trial is diagnosis.remedies.closer:
            return f"A fit with {trial.change.name} comes closer."
        return f"Try {trial.change.name}."
    return ""


def command_for(trial: Trial, diagnosis: Diagnosis, source: Source) -> str:
    changes = trial.change.options
    # With another predictor, the values asked for would no longer be complete.
    asked = () if trial is diagnosis.with_groups else diagnosis.questions.predict
    return command(source, diagnosis.model, predict=asked, **changes)


def _suggestion(diagnosis: Diagnosis, context: SectionContext, trial: Trial) -> Markup:
    changes, source = trial.change.options, diagnosis.source
    title, outcome = f"Refit with {trial.change.name}.", _outcome(diagnosis, trial)
    if trial is diagnosis.remedies.closer:
        title, outcome = f"For a closer fit, use {trial.change.name}.", _gain(diagnosis, trial)
    return context.render(
        "suggestion",
        title=title,
        outcome=outcome,
        equation=trial.equation,
        description=trial.description,
        command=source and command_for(trial, diagnosis, source),
        source=source and vars(source),
        options=flags(changes),
    )


def _outcome(diagnosis: Diagnosis, trial: Trial) -> str:
    sentences = ["That compares like with like."] if trial is diagnosis.with_groups else []
    if cleared := _faults_now(diagnosis, trial, "not_found"):
        sentences.append(f"{'It' if sentences else 'That'} clears {cleared}.")
    if left := _faults_now(diagnosis, trial, "found", "or"):
        sentences.append(f"It does not clear {left}.")
    if unsure := _faults_now(diagnosis, trial, "cannot_tell"):
        sentences.append(f"It leaves {unsure} in doubt.")
    if new := [
        name.replace("_", " ") for name in trial.faults if name not in diagnosis.remedies.faults
    ]:
        sentences.append(f"The new fit shows {words.listing(new)}, so look at that next.")
    return " ".join(sentences)


def _gain(diagnosis: Diagnosis, trial: Trial) -> str:
    amount, error = diagnosis.model.y.original.amount, original_error(diagnosis.model) or 0
    gains = ["takes out much of the bend"]
    if trial.error is not None and trial.error < error:
        gains = [f"cuts the typical error from {amount(error)} to {amount(trial.error)}"]
    if cleared := _faults_now(diagnosis, trial, "not_found"):
        gains.append(f"clears {cleared}")
    doubt = {
        "found": "some bend is left",
        "cannot_tell": "these rows cannot show that all the bend has gone",
        "not_found": "the scatter is then uneven",
    }[trial.statuses["curvature"]]
    return (
        f"That {' and '.join(gains)}, but it is not a full cure: {doubt}. Use it to describe "
        "these rows, and do not rely on its intervals or on predictions beyond the data."
    )


def _faults_now(diagnosis: Diagnosis, trial: Trial, status: str, joiner: str = "and") -> str:
    """The faults that were found to which the refit gives this status."""
    names = (name for name in diagnosis.remedies.faults if trial.statuses[name] == status)
    return words.listing((FAULTS[name] for name in names), joiner=joiner)


def _nothing_works(diagnosis: Diagnosis) -> str:
    found, model = diagnosis.remedies, diagnosis.model
    fault = found.faults[0]
    sentence = f"No change is suggested, because none of those tried clears {FAULTS[fault]}."
    if not found.tried:
        sentence = f"No log, square or weights could be tried against {FAULTS[fault]}."
    if fault == "unequal_spread" and may_be_counts(model.sample, model.options):
        return f"{sentence} If the weights count identical cases, add --weights-are counts."
    if fault == "unequal_spread":
        return f"{sentence} The fit is still right on average: quote it with the robust SEs."
    if fault != "curvature":
        return sentence
    if diagnosis.checks.curvature.shape == "step":
        return f"{sentence} The pattern has a step, so fit each side of it by itself (--where)."
    return f"{sentence} A narrower range (--where), or a missing predictor, may be the answer."


def _advice(diagnosis: Diagnosis) -> Iterator[str]:
    """What no refit can do for the reader."""
    if diagnosis.groups and diagnosis.groups.matter and not diagnosis.with_groups:
        yield "The groups matter, so look at one at a time (--where)."
    if diagnosis.flagged:
        how = " To see the report without one, add --exclude and its label or row number."
        yield (
            "Check the flagged rows against their source, and correct any that were mistyped. "
            "A row that is right stays in, unless it is outside the question that you are asking; "
            "if you leave one out, say so." + (how if diagnosis.source else "")
        )
    if diagnosis.autocorrelation and diagnosis.autocorrelation.status == "found":
        yield (
            "If neighbouring residuals are still related once the shape is right, no refit here "
            "will mend that: use a method for time series before you quote intervals or p-values."
        )


def _tried(diagnosis: Diagnosis) -> Table:
    model, checks = diagnosis.model, diagnosis.checks.by_name
    statuses = (status_cell(check.status) for check in checks.values())
    rows = [["None (this report)", *statuses, show(original_error(model))]]
    for trial in filter(None, [diagnosis.with_groups, *diagnosis.remedies.tried]):
        name = clipped(words.capitalised(trial.change.name.removeprefix("the ")))
        if trial in suggestions(diagnosis):
            name += " (closer)" if trial is diagnosis.remedies.closer else " (suggested)"
        if trial.n < model.n:
            name += " *"
        statuses = (status_cell(status) for status in trial.statuses.values())
        rows.append([name, *statuses, show(trial.error)])
    headings = ["Change", *(check.title for check in checks.values()), "Error"]
    worded = range(len(checks) + 1)
    return Table("What was tried", headings, rows if rows[1:] else [], worded, titled=True)


def _notes(diagnosis: Diagnosis) -> list[str]:
    found, y = diagnosis.remedies, diagnosis.model.y.original
    if not found.tried:
        return found.untried
    notes = [
        "Each change was refitted and checked afresh. The error is the plain rms error in "
        f"{y.title}, with any log undone; a change for the better need not lower it."
    ]
    if screened := [trial.n for trial in found.tried if trial.n < diagnosis.model.n]:
        notes.append(f"* Tried on {screened[0]:,} rows spread through the data, and not on all.")
    return notes + found.untried
