"""Rendering a whole course, redoing only the lessons and datasets whose inputs have changed."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience, Job, Outcome, Worker
from sitegen.course.leaks import leaks_in_reports
from sitegen.course.progress import with_progress
from sitegen.course.sources import page_file
from sitegen.exercises.leaks import Secret
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Place, Problems, SitegenError
from sitegen.storage.cache import digest, installation
from sitegen.storage.text import LARGEST_LESSON, decode, read_bytes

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
    chosen = [job.name for job in jobs if job.kind == "page"]
    secrets = [] if audience.solutions or not jobs else course_secrets(inputs, chosen, course)
    worker = Worker(inputs.course, audience, inputs.lesson_overrides, secrets)
    for job, outcome in _outcomes(jobs, worker, inputs, course, cold).items():
        problems.found += outcome.problems
        if outcome.draft:
            course.drafts_left_out.append(job.name)
        elif outcome.value and job.kind == "dataset":
            course.datasets[job.name] = DatasetSheet.from_json(outcome.value)
        elif outcome.value:
            course.pages[job.name] = RenderedPage.from_json(outcome.value)
            problems.found += course.pages[job.name].warnings
        elif job.kind == "page":
            course.unreadable.add(job.name)
    for path, page in course.pages.items():
        course.datasets_read[path] = sorted(set(inputs.datasets.known(page.datasets)))
        for name in course.datasets_read[path]:
            course.datasets.setdefault(name, DatasetSheet(name, title=name))
    problems.found += leaks_in_reports(course.datasets.values(), secrets)
    return course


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
        place = Place(path)
        text = decode(read_bytes(page_file(inputs.course, path), place, LARGEST_LESSON), place)
        return inputs.course.settings.withhold or "withhold" in text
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
    for_pages = (audience, settings.seed, settings.withhold, settings.macros)
    return digest(
        installation(),
        inputs.lesson_overrides,
        repr(() if job.kind == "dataset" else for_pages),
        settings.sd,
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
