"""Lessons become one HTML or PDF file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sitegen.course.jobs import Audience, Job
from sitegen.course.rendering import render_course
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
    lessons: Sequence[Path], output: Path, *, solutions: bool = False, paper: str | None = None
) -> list[Problem]:
    """Returns the warnings."""
    check_output_file(output, suffixes=_SUFFIXES, inputs=lessons)
    if solutions:
        refuse_if_published(output)
    chosen, problems = choose(lessons), Problems()
    browser = find_browser() if output.suffix.lower() == ".pdf" else None
    around, course = Surroundings(chosen), chosen.course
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
    made = OutputFile(output, content, _SUFFIXES, "teacher" if solutions else "students")
    moved = write_files([made], inputs=[*lessons, *files], home=unpublished(course.root))
    return [*problems.in_order(), *moved]


def _embedded_files(lesson: Included) -> list[Path]:
    page, links = lesson.page, lesson.links
    found = (links.references.destination(page, link) for link in page.links if link.embedded)
    return [links.course.content / destination.path for destination in found if destination]


def _rendered(
    chosen: Chosen, around: Surroundings, audience: Audience, problems: Problems
) -> list[RenderedPage]:
    """Through the site's cache. A draft is left out of the site, but here it was asked for."""
    jobs = [Job("page", path, chosen.id_prefix(path)) for path in chosen.paths]
    first = render_course(around.inputs, audience, problems, only=jobs)
    drafts = [job for job in jobs if job.name in first.drafts_left_out]
    second = render_course(around.inputs, replace(audience, drafts=True), problems, only=drafts)
    pages = first.pages | second.pages
    return [pages[path] for path in chosen.paths if path in pages]
