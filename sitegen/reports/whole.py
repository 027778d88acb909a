"""The whole report: the answer, the evidence, the rows, what to try and the detail."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel, Setting
from sitegen.analysis.diagnosis.command import Source, command
from sitegen.analysis.diagnosis.performers import furthest
from sitegen.analysis.diagnosis.request import ReportOptions, diagnose_dataset
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.data.dataset import Dataset
from sitegen.figures.views.lines_by_group import LinesByGroup
from sitegen.problems import Place
from sitegen.reports.captioned import Parts, packed_files
from sitegen.reports.plots import Plots
from sitegen.reports.section import SectionContext
from sitegen.reports.sections import (
    anova,
    claimed_line,
    coefficients,
    effects,
    groups,
    identities,
    inflation,
    left_out,
    performers,
    predictions,
    remedies,
    safe_uses,
    shares,
    summary,
    tests,
    verdicts,
    with_and_without,
)
from sitegen.settings.schema import validate
from sitegen.settings.typed import Typed
from sitegen.stats.threads import thread_count
from sitegen.wording import words
from sitegen.wording.numbers import grouped

_MOST_FLAGGED_LISTED = 15
_MOST_IN_A_LINE = 4
# One figure is the evidence for both.
_SHOWN_WITH = {"influence": "outliers", "overdispersion": "excess_zeros"}
# Live figures carry their rows. Past this, with Vega and the fonts, a page could reach 2 MB.
_MOST_LIVE_BYTES = 1_100_000
_PARTS = {
    "answer": "The answer",
    "evidence": "The evidence",
    "rows": "The rows",
    "remedies": "What to try",
    "detail": "The detail",
}


@dataclass(frozen=True)
class ReportPage:
    title: str
    description: str
    body: Markup  # with no title of its own
    headings: tuple[tuple[int, str, str], ...]  # level, id and text
    model: DataModel


@dataclass(frozen=True)
class Block:
    """Sections under one heading, which may be empty."""

    title: str
    parts: Markup | Parts
    # What found nothing waits to be opened, and is not printed until it is.
    folded: bool = False


def dataset_report(
    dataset: Dataset, context: SectionContext, sample_sd: bool = False
) -> ReportPage:
    """The report that a course's NAME.toml asks for."""
    with (dataset.settings or Typed(Place(dataset.shown_as))).locating("report"):
        options = validate(ReportOptions, dataset.info.report or {})
        # A command would spell out row numbers, or a condition that may name someone.
        source = None if options.exclude or options.where else Source(dataset.shown_as)
        diagnosis = diagnose_dataset(
            dataset, options, source, Setting(private=True, sample_sd=sample_sd)
        )
        return whole_report(diagnosis, context, options.title)


def whole_report(
    diagnosis: Diagnosis, context: SectionContext, title: str | None = None
) -> ReportPage:
    model = diagnosis.model
    with ThreadPoolExecutor(thread_count()) as threads:
        body = _body(diagnosis, context, Plots(diagnosis, context, threads))
    if context.live and len(body.encode()) > _MOST_LIVE_BYTES:
        return whole_report(diagnosis, replace(context, live=False), title)
    headings = tuple((context.level, f"{context.id}-{key}", name) for key, name in _PARTS.items())
    predictors = words.listing((x.original.label for x in model.predictors), 3)
    own_title = words.capitalised(f"{model.y.original.label} against {predictors}")
    return ReportPage(title or own_title, diagnosis.headline, body, headings, model)


def _body(diagnosis: Diagnosis, context: SectionContext, plots: Plots) -> Markup:
    model = diagnosis.model
    ahead = _ahead(diagnosis, plots)
    blocks = {
        "answer": _answer(diagnosis, context, plots),
        "evidence": _evidence(diagnosis, context, plots, ahead),
        "rows": _rows(diagnosis, context, plots),
        "remedies": [Block("", remedies.render(diagnosis, context))],
        "detail": _detail(diagnosis, context),
    }
    # The table of effects says the rest better than a long sentence or equation could.
    is_short = model.design.width <= _MOST_IN_A_LINE and not model.predictors[1:]
    has_equation = model.design.width <= _MOST_IN_A_LINE and not model.overall.is_separated
    statuses = {use.status for use in diagnosis.uses.values()}
    return context.render(
        "whole",
        parts={key: (name, blocks[key]) for key, name in _PARTS.items()},
        packed=packed_files(plots.made) if context.has_files else "",
        basis=_basis(diagnosis),
        headline=diagnosis.headline,
        standing=next(each for each in ("unsafe", "with_care", "safe") if each in statuses),
        description=diagnosis.description if is_short else diagnosis.typical_error,
        equation=model.named_equation.text * has_equation,
    )


def _basis(diagnosis: Diagnosis) -> str:
    """Which rows the answer is about."""
    model, sample = diagnosis.model, diagnosis.model.sample
    noun = "simulated row" if model.origin == "simulate" else "row"
    text = words.count(sample.rows_used, noun)
    if diagnosis.source:
        text += f" of {diagnosis.source.file.rpartition('/')[2]}"
    if sample.filtered:
        text += f" that meet {left_out.condition(model)}"
    if sample.counted:
        text = f"{words.count(model.n, 'case')}, tallied in {text}"
    elif sample.weights is not None:
        text += f", weighted by {model.options.weights}"
    sentences = [f"From {text}."]
    for count, reason in (
        (sample.dropped.count, "left out because a value is missing"),
        (sample.excluded.count, "excluded"),
    ):
        if count:
            rows = words.count(count, "other row was", "other rows were")
            sentences.append(f"{rows} {reason}.")
    return " ".join([*sentences, *diagnosis.notes])


def _answer(diagnosis: Diagnosis, context: SectionContext, plots: Plots) -> list[Block]:
    step, flags = remedies.in_brief(diagnosis)
    blocks = [
        Block("", effects.render(diagnosis, context)),
        Block("What it is safe for", safe_uses.render(diagnosis, context)),
        Block("What was found", verdicts.in_brief(diagnosis, context)),
        Block(
            "", context.render("next", next_step=step, flags=flags, unchecked=diagnosis.unchecked)
        ),
    ]
    asked = diagnosis.questions
    if asked.predict:
        blocks.append(Block("Predictions", predictions.render(diagnosis, context, asked.predict)))
    if asked.line and diagnosis.claimed_line:
        audit = claimed_line.render(diagnosis, context, asked.line)
        blocks.append(Block("The claimed line", [audit, *plots.claimed(diagnosis.claimed_line)]))
    return blocks


def _ahead(diagnosis: Diagnosis, plots: Plots) -> dict[str, Parts]:
    """The figures that mark no verdict, which another core can draw while those are reached."""
    model = diagnosis.model
    several = model.predictors[1:]
    return {
        "effects": plots.effects() if several and not LinesByGroup.suit(model) else [],
        "coefficients": plots.coefficients() if several else [],
        "calibration": plots.calibration(),
        "partial": plots.partial() if several and model.discrete else [],
    }


def _evidence(
    diagnosis: Diagnosis, context: SectionContext, plots: Plots, ahead: dict[str, Parts]
) -> list[Block]:
    """What was found comes first, the gravest foremost. Then the fit, and the rest is folded."""
    model, checks = diagnosis.model, diagnosis.checks
    by_check: dict[str, tuple[str, Callable[[], Parts]]] = {
        "outcome": (f"What kind of thing is {model.y.original.label}?", plots.outcome),
        "curvature": ("Is the shape right?", plots.residuals),
        "omitted_column": ("Does another column reverse an effect?", plots.omitted),
        "interaction": ("Does one effect change with another?", plots.interaction),
        "dependence": ("Are the rows independent?", plots.dependence),
        "overdispersion": (
            "Do the counts vary as the family says?",
            lambda: plots.counts() + plots.qq(),
        ),
        "unequal_spread": ("Is the spread even?", plots.spread),
        "influence": (f"Does any point stand apart, or pull the {model.noun}?", plots.leverage),
    }
    found: list[Block] = []
    folded: list[Block] = []
    for name, (title, draw) in by_check.items():
        if name not in checks.by_name:
            continue
        is_found = any(getattr(checks, each).found for each in (name, _SHOWN_WITH.get(name, name)))
        if (name == "curvature" or not model.overall.is_exact) and (html := draw()):
            (found if is_found else folded).append(Block(title, html, folded=not is_found))
    whole = ahead["effects"]
    found.append(Block("The fit" if found else "", whole or plots.scatter()))
    if diagnosis.groups:
        html = [groups.render(diagnosis, context), *plots.groups()]
        found.append(Block("Do the groups agree?", html, folded=not diagnosis.groups.matter))
    if model.predictors[1:]:
        html = ahead["coefficients"] + plots.added() + (ahead["partial"] or plots.partial())
        html += [inflation.render(diagnosis, context)] if diagnosis.inflation else []
        folded.append(Block("What does each predictor add?", html, folded=True))
    folded.append(Block("Do the predictions come true?", ahead["calibration"], folded=True))
    if whole and not model.discrete:
        folded.append(Block("How close is the fit?", plots.scatter(), folded=True))
    if not (model.overall.is_exact or model.discrete):
        normality = [*plots.histogram(), shares.render(diagnosis, context), *plots.qq()]
        folded.append(Block("Are the residuals roughly normal?", normality, folded=True))
    if not model.overall.is_exact:
        folded.append(Block("Could it all be chance?", plots.lineup(), folded=True))
    folded = [block for block in folded if block.parts]
    return [*found, *folded, Block("Every verdict", verdicts.render(diagnosis, context), True)]


def _rows(diagnosis: Diagnosis, context: SectionContext, plots: Plots) -> list[Block]:
    model, flagged = diagnosis.model, diagnosis.flagged
    html = with_and_without.render(diagnosis, context)
    if len(flagged) and set(flagged) - {*furthest(model, 1), *furthest(model, -1)}:
        listed = flagged[:_MOST_FLAGGED_LISTED]
        name = "Flagged rows"
        if len(listed) < len(flagged):
            name = f"The {len(listed)} most extreme of {grouped(len(flagged))} flagged rows"
        html = context.panel(performers.rows_table(model, name, listed, flagged=True)) + html
    title = "With and without the flagged rows" if flagged else "Does the fit rest on any one row?"
    return [
        Block(title, [html, *plots.removable()], folded=not flagged),
        Block("Over- and under-performers", performers.render(diagnosis, context), folded=True),
    ]


def _detail(diagnosis: Diagnosis, context: SectionContext) -> list[Block]:
    model, source = diagnosis.model, diagnosis.source
    dataset = model.sample.dataset
    blocks = [
        Block("Summary", summary.render(model, context)),
        Block(
            "Analysis of deviance" if model.discrete else "Analysis of variance",
            anova.render(diagnosis, context, tests="given-others"),
        ),
    ]
    if not model.discrete:
        blocks.append(Block("A check on the arithmetic", identities.render(diagnosis, context)))
        blocks.append(Block("Textbook tests", tests.render(diagnosis, context)))
    blocks.append(Block("Rows left out", left_out.render(diagnosis, context)))
    info = dataset.info
    about = [
        info.description or "",
        f"Source: {info.source.rstrip('.')}." if info.source else "",
        f"Licence: {info.licence.rstrip('.')}." if info.licence else "",
        "" if model.private else " ".join(dataset.notes),
    ]
    blocks = [replace(block, folded=True) for block in blocks]
    blocks.insert(0, Block("Coefficients", coefficients.render(diagnosis, context)))
    if any(about):
        blocks.append(Block("About the data", context.panel(lead=about)))
    if source:
        again = command(source, model, **dict(diagnosis.questions))
        where = f", in the folder that holds {source.file}" if source.is_elsewhere else ""
        lead = (
            f"This command makes the report again{where}. Add --json for its numbers, or --rows "
            "rows.csv for every row’s fitted value, residual and flags."
        )
        blocks.append(Block("Reproducing this report", context.panel(lead=[lead], command=again)))
    return blocks
