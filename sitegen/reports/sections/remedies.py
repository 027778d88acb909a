"""What clears the fault, with the command that does it, and everything else that was tried."""

from collections.abc import Iterator

from markupsafe import Markup

from sitegen.analysis.checks.verdicts import CHECKS
from sitegen.analysis.diagnosis.command import Source, command, flags
from sitegen.analysis.diagnosis.remedies import FAULTS, Trial, original_error
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.diagnosis.unchecked import unsettled
from sitegen.analysis.weights import may_be_counts
from sitegen.formulas.tree import quoted_name
from sitegen.reports.cells import clipped
from sitegen.reports.findings import status_cell
from sitegen.reports.section import SectionContext, Table
from sitegen.wording import words
from sitegen.wording.numbers import grouped, show

_NEED_NO_REFIT: tuple[list[str], ...] = ([], ["outliers"], ["influence"])


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    found = diagnosis.remedies
    html = Markup().join(_suggestion(diagnosis, context, trial) for trial in suggestions(diagnosis))
    if found.tried or found.faults[:1] not in _NEED_NO_REFIT:
        lead = [] if suggestions(diagnosis) else [_nothing_works(diagnosis)]
        html += context.panel(_tried(diagnosis), lead=lead, notes=_notes(diagnosis))
    advice = list(_advice(diagnosis))
    if not html and not advice:
        advice = ["No fault was found, so there is nothing to mend."]
        if unsettled(diagnosis.model):
            advice[0] += " More rows, over a wide range, would help to settle what these cannot."
    return html + context.panel(lead=advice) if advice else html


def suggestions(diagnosis: Diagnosis) -> list[Trial]:
    found = diagnosis.remedies
    trials = filter(None, (found.suggested, diagnosis.with_groups, found.closer))
    return list({str(trial.change.formula): trial for trial in trials}.values())


def in_brief(diagnosis: Diagnosis) -> tuple[str, str]:
    """What to do next, and the options that do it."""
    if trials := suggestions(diagnosis):
        return next_step(diagnosis), flags(trials[0].options)
    if diagnosis.remedies.faults[:1] not in _NEED_NO_REFIT:
        return _nothing_works(diagnosis), ""
    if diagnosis.checks.separation.found:
        return "Check that no predictor is the outcome under another name.", ""
    if diagnosis.flagged:
        return "Check the flagged rows against their source.", ""
    if unsettled(diagnosis.model):
        return "Nothing needs mending, though more rows would settle more.", ""
    return "Nothing needs mending.", ""


def next_step(diagnosis: Diagnosis) -> str:
    """In one sentence, for the first suggestion."""
    for trial in suggestions(diagnosis):
        if trial is diagnosis.remedies.closer:
            return f"A fit with {trial.change.name} comes closer."
        return f"Try {trial.change.name}."
    return ""


def command_for(trial: Trial, diagnosis: Diagnosis, source: Source) -> str:
    changes = trial.options
    # With another predictor, the values asked for would no longer be complete.
    asked = diagnosis.questions.predict * (
        trial.change.formula.columns == diagnosis.model.formula.columns
    )
    return command(source, diagnosis.model, predict=asked, **changes)


def _suggestion(diagnosis: Diagnosis, context: SectionContext, trial: Trial) -> Markup:
    changes, source = trial.options, diagnosis.source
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
    if allowed := _faults_now(diagnosis, trial, "allowed_for"):
        sentences.append(f"Its intervals allow for {allowed}.")
    if left := _faults_now(diagnosis, trial, "found", "or"):
        sentences.append(f"It does not clear {left}.")
    if (
        "omitted_column" in diagnosis.remedies.faults
        and trial.statuses["omitted_column"] != "found"
    ):
        sentences.append("Use it if you mean to compare rows that are alike in that column.")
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
    names = (name for name in diagnosis.remedies.faults if _status(trial, name) == status)
    return words.listing((FAULTS[name] for name in names), joiner=joiner)


def _status(trial: Trial, name: str) -> str:
    status = trial.statuses.get(name, "not_found")
    return "allowed_for" if status == "found" and name not in trial.faults else status


def _nothing_works(diagnosis: Diagnosis) -> str:
    found, model = diagnosis.remedies, diagnosis.model
    fault = found.faults[0]
    sentence = f"No change is suggested, because none of those tried clears {FAULTS[fault]}."
    if any(trial.clears for trial in found.tried):
        sentence = (
            f"No change is suggested. Those that clear {FAULTS[fault]} fit less well, or leave "
            "another fault."
        )
    if not found.tried:
        sentence = f"No change could be tried against {FAULTS[fault]}."
    if fault == "unequal_spread" and may_be_counts(model.sample, model.options):
        return f"{sentence} If the weights count identical cases, add --weights-are counts."
    if fault == "outcome":
        return "No refit makes a line suit this outcome. Read its effects as rough averages."
    if fault == "dependence":
        return f"{sentence} A mixed or time-series model may be needed."
    if fault == "separation":
        return "Firth’s penalty gives finite estimates, but it needs the Poisson family."
    if fault != "curvature":
        return sentence
    if diagnosis.checks.curvature.shape == "step":
        return f"{sentence} The pattern has a step, so fit each side of it by itself (--where)."
    return f"{sentence} A narrower range (--where), or a missing predictor, may be the answer."


def _advice(diagnosis: Diagnosis) -> Iterator[str]:
    """What no refit can do for the reader."""
    checks, model = diagnosis.checks, diagnosis.model
    if checks.outcome.kind == "piled":
        yield (
            "No family here suits a piled outcome. Robust errors make the intervals of its average "
            "effects hold. Anything more needs a censored or two-part model, which sitegen lacks."
        )
    if checks.excess_zeros.found:
        yield (
            "The effects are on the average count. To tell who has any events from how many they "
            f"have, also fit I({quoted_name(model.y.name)} > 0) with the logistic family."
        )
    if checks.separation.found:
        yield (
            "Check that no predictor is the outcome under another name, or a result of it. Joining "
            "a rare category to another may also end the separation."
        )
    if checks.few_events.is_fault:
        yield "Fewer terms, chosen before looking at their p-values, would also help."
    if diagnosis.groups and diagnosis.groups.matter and not diagnosis.with_groups:
        yield "The groups matter, so look at one at a time (--where)."
    if diagnosis.flagged:
        how = " To see the report without one, add --exclude and its label or row number."
        yield (
            "Check the flagged rows against their source, and correct any that were mistyped. "
            "A row that is right stays in, unless it is outside the question that you are asking; "
            "if you leave one out, say so." + (how if diagnosis.source else "")
        )


def _tried(diagnosis: Diagnosis) -> Table:
    """A column for each check that any of them fails."""
    model, checks = diagnosis.model, {name: getattr(diagnosis.checks, name) for name in CHECKS}
    trials = list(
        {t.change.name: t for t in (diagnosis.with_groups, *diagnosis.remedies.tried) if t}.values()
    )
    failed = {*diagnosis.remedies.faults, *(name for trial in trials for name in trial.faults)}
    names = [name for name in checks if name in failed]
    statuses = (status_cell(checks[name].status) for name in names)
    rows = [["None (this report)", *statuses, show(original_error(model))]]
    for trial in trials:
        name = clipped(words.capitalised(trial.change.name.removeprefix("the ").removeprefix("a ")))
        if trial in suggestions(diagnosis):
            name += " (closer)" if trial is diagnosis.remedies.closer else " (suggested)"
        statuses = (status_cell(_status(trial, name)) for name in names)
        rows.append([name + " *" * trial.is_screened, *statuses, show(trial.error)])
    headings = ["Change", *(checks[name].title for name in names), "Error"]
    worded = range(len(names) + 1)
    return Table("What was tried", headings, rows if rows[1:] else [], worded, titled=True)


def _notes(diagnosis: Diagnosis) -> list[str]:
    found, y = diagnosis.remedies, diagnosis.model.y.original
    if not found.tried:
        return found.untried
    notes = [
        "Each change was refitted and checked afresh. The error is the plain rms error in "
        f"{y.title}, with any log undone; a change for the better need not lower it."
    ]
    if screened := [trial.n for trial in found.tried if trial.is_screened]:
        notes.append(
            f"* Tried on {grouped(screened[0])} rows spread through the data, and not on all."
        )
    return notes + found.untried
