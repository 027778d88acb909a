"""Lessons become one HTML or PDF file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sitegen.course.calendar import AsOf
from sitegen.course.jobs import Audience, Job
from sitegen.course.rendering import render_course
from sitegen.course.standing import standing_of
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Problem, Problems
from sitegen.publish.audiences import refuse_if_published, unpublished
from sitegen.publish.handout.browser import find_browser
from sitegen.publish.handout.page import Included, compose
from sitegen.publish.handout.pdf import DEFAULT_PAPER, print_pdf
from sitegen.publish.handout.surroundings import Chosen, Surroundings, choose
from sitegen.storage.output_file import OutputFile, check_output_file, write_files

_SUFFIXES = (".html", ".pdf")


def write_handout(
    lessons: Sequence[Path],
    output: Path,
    *,
    solutions: bool = False,
    paper: str | None = None,
    as_of: AsOf = None,
) -> list[Problem]:
    """Returns the warnings."""
    check_output_file(output, suffixes=_SUFFIXES, inputs=lessons)
    chosen, problems = choose(lessons, as_of), Problems()
    around, course = Surroundings(chosen), chosen.course
    is_early = any(standing_of(around.inputs, path).unreleased for path in chosen.paths)
    if is_teachers := bool(solutions or is_early or course.calendar.ahead):
        refuse_if_published(output)
    browser = find_browser() if output.suffix.lower() == ".pdf" else None
    with course.writing():
        pages = _rendered(chosen, around, Audience(solutions=solutions, live=not browser), problems)
        # With a lesson unread, every link to it would be a second complaint.
        if len(pages) < len(chosen.paths):
            problems.raise_any()
        templates = course.templates(around.inputs.lesson_overrides)
        included = around.include(pages, problems)
        handout = compose(included, templates, solutions=solutions)
    problems.raise_any()
    if browser:
        content = print_pdf(browser, handout.html(course, templates, paper or DEFAULT_PAPER))
    else:
        content = handout.html(course, templates, paper).encode()
    files = [file for lesson in included for file in _embedded_files(lesson)]
    made = OutputFile(output, content, _SUFFIXES, "teacher" if is_teachers else "students")
    moved = write_files([made], inputs=[*lessons, *files], home=unpublished(course.root))
    return [*problems.in_order(), *moved]


def _embedded_files(lesson: Included) -> list[Path]:
    page, links = lesson.page, lesson.links
    found = (links.references.destination(page, link) for link in page.links if link.embedded)
    return [links.course.content / destination.path for destination in found if destination]


def _rendered(
    chosen: Chosen, around: Surroundings, audience: Audience, problems: Problems
) -> list[RenderedPage]:
    """Through the site's cache. What the site leaves out has here been asked for."""
    jobs, pages = defaultdict[Audience, list[Job]](list), dict[str, RenderedPage]()
    for path in chosen.paths:
        standing = standing_of(around.inputs, path)
        wider = replace(audience, drafts=standing.draft, unreleased=standing.unreleased)
        jobs[wider].append(Job("page", path, chosen.id_prefix(path)))
    for wider, only in jobs.items():
        pages |= render_course(around.inputs, wider, problems, only=only).pages
    return [pages[path] for path in chosen.paths if path in pages]
