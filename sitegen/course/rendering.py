"""Rendering a whole course, redoing only the lessons and datasets whose inputs have changed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience, Job, Outcome, Worker
from sitegen.course.progress import with_progress
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Problems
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


def render_course(
    inputs: Inputs,
    audience: Audience,
    problems: Problems,
    *,
    cold: bool = False,
    only: list[Job] | None = None,
) -> RenderedCourse:
    """`cold` says that no figure is likely to be in the cache. `only` chooses a part."""
    jobs = _every_job(inputs) if only is None else only
    keys = {job: _key(job, inputs, audience) for job in jobs}
    outcomes = {job: found for job in jobs if (found := _recall(keys[job], inputs))}
    fresh: dict[Job, Outcome] = {}
    try:
        fresh.update(_work(inputs, audience, [job for job in jobs if job not in outcomes], cold))
    finally:
        # Also after Ctrl-C, so that the next build carries on from here.
        settled = _remember(fresh, keys, inputs)
    outcomes |= fresh

    course = RenderedCourse(settled=settled, cache_keys=set(keys.values()))
    for job in jobs:
        outcome = outcomes[job]
        problems.found += outcome.problems
        course.cache_keys.update(outcome.cache_keys)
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
    if any(page.withheld_keys for page in course.pages.values()):
        from sitegen.course.leaks import leaks_between_pages

        reported = {sheet.report.subject for sheet in course.datasets.values() if sheet.report}
        problems.found += leaks_between_pages(course.pages.values(), reported)
    return course


def _every_job(inputs: Inputs) -> list[Job]:
    pages = [Job("page", path) for path in inputs.pages]
    return pages + [Job("dataset", name) for name in inputs.datasets.described()]


def _key(job: Job, inputs: Inputs, audience: Audience) -> str:
    settings = inputs.course.settings
    return digest(
        installation(),
        inputs.lesson_overrides,
        repr((audience, settings.seed, settings.withhold) if job.kind == "page" else ()),
        job.input_name,
        job.id_prefix,
        inputs.fingerprint(job.input_name),
    )


def _recall(key: str, inputs: Inputs) -> Outcome | None:
    if (stored := inputs.course.cache.get(key)) is None:
        return None
    outcome = Outcome(**json.loads(stored))
    return outcome if inputs.match(outcome.inputs) else None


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


def _work(
    inputs: Inputs, audience: Audience, jobs: list[Job], cold: bool
) -> Iterable[tuple[Job, Outcome]]:
    if not jobs:
        return ()
    from sitegen.course.parallel import share_out, spare_cores
    from sitegen.figures.painter import warm_up

    # Reports are the longest jobs, so they go first.
    jobs = sorted(jobs, key=lambda job: job.kind != "dataset")
    helpers = min(spare_cores(), len(jobs) // JOBS_PER_HELPER)
    if cold and not helpers:
        warm_up()
    worker = Worker(inputs.course, audience, inputs.lesson_overrides)
    finished = with_progress(share_out(worker, jobs, helpers), len(jobs), "Building", "page")
    return ((jobs[position], outcome) for position, outcome in finished)
