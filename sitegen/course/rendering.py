"""Rendering a whole course, redoing only the lessons and datasets whose inputs have changed."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sitegen.course.calendar import Awaited
from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience, Job, Outcome, Worker
from sitegen.course.leaks import leaks_in_reports
from sitegen.course.progress import with_progress
from sitegen.course.sources import page_text
from sitegen.course.unreleased import datasets_mentioned, datasets_used
from sitegen.exercises.leaks import Secret
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Problem, Problems, SitegenError
from sitegen.storage.cache import digest, installation

# A helper spends as long on its imports as on about this many jobs.
JOBS_PER_HELPER = 6


@dataclass
class RenderedCourse:
    pages: dict[str, RenderedPage] = field(default_factory=dict)
    # The datasets that the course describes or uses.
    datasets: dict[str, DatasetSheet] = field(default_factory=dict)
    # Their own names, by the path of the page that reads them.
    datasets_read: dict[str, list[str]] = field(default_factory=dict)
    drafts_left_out: list[str] = field(default_factory=list)
    # Pages that failed before even their headings were known.
    unreadable: set[str] = field(default_factory=set)
    # False if a source was saved again while it was being rendered.
    settled: bool = True
    cache_keys: set[str] = field(default_factory=set)
    # The pages that wait for their dates, and the course as it will be with them. Nothing in
    # that is for students.
    unreleased: list[str] = field(default_factory=list)
    eventual: RenderedCourse | None = None
    awaited: list[Awaited] = field(default_factory=list)


def render_course(
    inputs: Inputs,
    audience: Audience,
    problems: Problems,
    *,
    cold: bool = False,
    only: list[Job] | None = None,
) -> RenderedCourse:
    """`cold` says that no figure is likely to be in the cache. `only` chooses a part."""
    jobs, course = _every_job(inputs) if only is None else only, RenderedCourse()
    if inputs.course.notation is None:
        problems.warn(
            f'the language "{inputs.course.settings.language}" is not known, so numbers are '
            'written as in English. A tag such as "de" or "pt-BR" starts with a language\'s code.',
            inputs.course.place_of("language"),
        )
    chosen = [job.name for job in jobs if job.kind == "page"]
    secrets = [] if audience.solutions or not jobs else course_secrets(inputs, chosen, course)
    worker = Worker(inputs.course, audience, inputs.lesson_overrides, secrets)
    outcomes = _outcomes(jobs, worker, inputs, course, cold)
    waiting = {job: outcome for job, outcome in outcomes.items() if outcome.unreleased}
    for job, outcome in outcomes.items():
        course.awaited += (Awaited(*fields) for fields in outcome.awaited)
        if outcome.draft:
            course.drafts_left_out.append(job.name)
        elif job not in waiting:
            problems.found += _add(course, job, outcome, inputs)
    if waiting:
        problems.found += _hold_back(course, waiting, inputs)
    problems.found += leaks_in_reports(course.datasets.values(), secrets)
    return course


def as_forewarning(problem: Problem) -> Problem:
    """A page is often unfinished before its date, which must not hold up the others."""
    if problem.warning:
        return problem
    message = f"{problem.message} This will stop the build when the page is released."
    return replace(problem, message=message, warning=True)


def _add(course: RenderedCourse, job: Job, outcome: Outcome, inputs: Inputs) -> list[Problem]:
    if outcome.value and job.kind == "dataset":
        course.datasets[job.name] = DatasetSheet.from_json(outcome.value)
    elif outcome.value:
        page = course.pages[job.name] = RenderedPage.from_json(outcome.value)
        course.datasets_read[job.name] = sorted(set(inputs.datasets.known(page.datasets)))
        for name in course.datasets_read[job.name]:
            course.datasets.setdefault(name, DatasetSheet(name, title=name))
        return [*outcome.problems, *page.warnings]
    elif job.kind == "page":
        course.unreadable.add(job.name)
    return outcome.problems


def _hold_back(
    course: RenderedCourse, waiting: dict[Job, Outcome], inputs: Inputs
) -> list[Problem]:
    """Sets apart the unreleased pages, and the datasets that only they use."""
    course.eventual = eventual = RenderedCourse(
        {**course.pages},
        {**course.datasets},
        {**course.datasets_read},
        course.drafts_left_out,
        {*course.unreadable},
    )
    found: list[Problem] = []
    for job, outcome in waiting.items():
        if not outcome.draft:
            course.unreleased.append(job.name)
            found += map(as_forewarning, _add(eventual, job, outcome, inputs))
    held = datasets_used(
        (RenderedPage.from_json(o.value) for o in waiting.values() if o.value), inputs
    )
    held |= datasets_mentioned([job.name for job, o in waiting.items() if o.problems], inputs)
    for name in held - datasets_used(course.pages.values(), inputs):
        course.datasets.pop(name, None)
    return found


def course_secrets(
    inputs: Inputs, chosen: Iterable[str], record: RenderedCourse | None = None
) -> list[Secret]:
    """Every withheld answer, in drafts too. Outside a course, only the `chosen` lessons count."""
    paths = inputs.pages if inputs.course.has_site else chosen
    jobs = [Job("secrets", path) for path in paths if _may_withhold(inputs, path)]
    worker = Worker(inputs.course, Audience(), "")
    found = _outcomes(jobs, worker, inputs, record or RenderedCourse()).values()
    return [Secret.from_json(secret) for o in found if o.value for secret in o.value["secrets"]]


def _may_withhold(inputs: Inputs, path: str) -> bool:
    with suppress(SitegenError):
        text = page_text(inputs.course, path)
        return inputs.course.settings.withhold or "withhold" in text or "solutions_from" in text
    return False


def _outcomes(
    jobs: list[Job], worker: Worker, inputs: Inputs, record: RenderedCourse, cold: bool = False
) -> dict[Job, Outcome]:
    keys = {job: _key(job, inputs, worker.audience) for job in jobs}
    outcomes = {job: found for job in jobs if (found := _recall(keys[job], inputs, worker))}
    fresh: dict[Job, Outcome] = {}
    try:
        fresh.update(_work(worker, [job for job in jobs if job not in outcomes], cold))
    finally:
        # Also after Ctrl-C, so that the next build carries on from here.
        record.settled &= _remember(fresh, keys, inputs)
    outcomes |= fresh
    record.cache_keys.update(keys.values(), *(outcome.cache_keys for outcome in outcomes.values()))
    return {job: outcomes[job] for job in jobs}


def _every_job(inputs: Inputs) -> list[Job]:
    pages = [Job("page", path) for path in inputs.pages]
    return pages + [Job("dataset", name) for name in inputs.datasets.described()]


def _key(job: Job, inputs: Inputs, audience: Audience) -> str:
    settings = inputs.course.settings
    for_pages = (audience, settings.seed, settings.withhold, settings.macros, settings.timezone)
    return digest(
        installation(),
        inputs.lesson_overrides,
        repr(() if job.kind == "dataset" else for_pages),
        repr((settings.sd, inputs.course.notation)),
        *job,
        inputs.fingerprint(job.input_name),
    )


def _recall(key: str, inputs: Inputs, worker: Worker) -> Outcome | None:
    if (stored := inputs.course.cache.get(key)) is None:
        return None
    outcome = Outcome(**json.loads(stored))
    is_current = inputs.match(outcome.inputs) and outcome.heeded == outcome.heeding(worker.secrets)
    return outcome if is_current else None


def _remember(outcomes: dict[Job, Outcome], keys: dict[Job, str], inputs: Inputs) -> bool:
    """Failures are not kept, nor is work on a file that has changed since its fingerprint."""
    now = Inputs(inputs.course) if outcomes else inputs
    settled = True
    for job, outcome in outcomes.items():
        read = outcome.inputs | {job.input_name: inputs.fingerprint(job.input_name)}
        if not (now.overrides == inputs.overrides and inputs.match(read) and now.match(read)):
            settled = False
        elif not outcome.problems:
            inputs.course.cache.put(keys[job], json.dumps(vars(outcome)).encode())
    return settled


def _work(worker: Worker, jobs: list[Job], cold: bool) -> Iterable[tuple[Job, Outcome]]:
    if not jobs:
        return ()
    from sitegen.course.parallel import share_out, spare_cores
    from sitegen.figures.painter import warm_up

    # Reports are the longest jobs, so they go first.
    jobs = sorted(jobs, key=lambda job: job.kind != "dataset")
    helpers = min(spare_cores(), len(jobs) // JOBS_PER_HELPER)
    if cold and not helpers:
        warm_up()
    finished = with_progress(share_out(worker, jobs, helpers), len(jobs), "Building", "page")
    return ((jobs[position], outcome) for position, outcome in finished)
