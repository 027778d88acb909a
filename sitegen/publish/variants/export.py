"""A sheet and data for each student, and one key for the teacher, in folders of their own."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sitegen.course.course import Course, sources_around
from sitegen.course.parallel import share_out, spare_cores
from sitegen.course.progress import with_progress
from sitegen.course.variants import varies
from sitegen.problems import Place, Problem, Problems
from sitegen.publish.audiences import (
    KEY_TABLE,
    STUDENTS,
    TEACHER,
    check_variants_folder,
    teachers_strays,
    unpublished,
)
from sitegen.publish.handout.browser import find_browser
from sitegen.publish.handout.page import Handout
from sitegen.publish.handout.pdf import DEFAULT_PAPER, print_pdf
from sitegen.publish.handout.surroundings import choose
from sitegen.publish.variants.key import StudentKey, key_csv, key_page
from sitegen.publish.variants.marking import marking_page
from sitegen.publish.variants.roster import Student, numbered_students, read_roster
from sitegen.publish.variants.sheet import SheetMaker, Variant
from sitegen.storage.changes import SET_ASIDE
from sitegen.storage.lengths import check_writable
from sitegen.storage.output_folder import Promised, check_output_folder, write_folder
from sitegen.storage.turns import turn_at

# A helper spends as long on its imports as on about this many sheets.
_SHEETS_PER_HELPER = 25


@dataclass(frozen=True)
class Made:
    sheets: int
    folders: tuple[Path, Path]
    warnings: Sequence[Problem]


def write_variants(
    lessons: Sequence[Path],
    folder: Path,
    who: int | Path,
    *,
    solutions: bool = False,
    paper: str | None = None,
    pdf: bool = False,
) -> Made:
    """`who` is a number of variants, or a roster."""
    chosen, problems = choose(lessons), Problems()
    course = chosen.course
    _check_folder(folder, course, lessons)
    browser = find_browser() if pdf else None
    maker = SheetMaker(chosen, solutions=solutions)
    _check_for_a_varying_fit(maker, problems, is_needed=isinstance(who, int))
    roster = numbered_students(who) if isinstance(who, int) else read_roster(who, problems)
    students = roster.students
    with course.writing():
        variants = _make_all(maker, students)

    files: dict[str, bytes | Promised] = {}
    pages, keys = {}, []
    for student, variant in zip(students, variants, strict=True):
        pages[f"{STUDENTS}/{student.stem}"] = variant.sheet
        if variant.worked:
            pages[f"{TEACHER}/solutions/{student.stem}"] = variant.worked
        files |= {f"{STUDENTS}/{name}": content for name, content in variant.data.items()}
        keys.append(StudentKey(student, f"{student.stem}.html", variant.answers))
    title = variants[0].title
    with course.writing():
        pages[f"{TEACHER}/key"] = key_page(keys, title, course.settings.title, course.templates())
    files[KEY_TABLE] = key_csv(keys)
    files |= {f"{name}.html": _promised(page, course, paper) for name, page in pages.items()}
    if browser:
        check_writable(folder, files)
        files |= _printed(pages, course, browser, paper or DEFAULT_PAPER)
    if variants[0].hand_in.questions:
        with course.writing():
            marking = marking_page(chosen, title, [v.hand_in for v in variants], roster.gradebook)
        files[f"{TEACHER}/mark.html"] = _promised(marking, course, paper)
    with turn_at(folder):
        # A site may have been built there while the sheets were drawn.
        inputs = _check_folder(folder, course, lessons)
        written = write_folder(
            folder,
            files,
            audience="teacher",
            inputs=inputs,
            home=unpublished(course.root),
            strays=list(teachers_strays(folder, STUDENTS)),
        )
    of_any_sheet = dict.fromkeys(warning for variant in variants for warning in variant.warnings)
    warnings = [*problems.in_order(), *of_any_sheet, *written.warnings]
    return Made(len(students), (folder / STUDENTS, folder / TEACHER), warnings)


def _check_folder(folder: Path, course: Course, lessons: Sequence[Path]) -> list[Path]:
    """Returns the sources that the output must stay clear of."""
    inputs = [
        *lessons,
        course.root / SET_ASIDE,
        *sources_around(course.root),
        *sources_around(folder),
    ]
    check_output_folder(folder, inputs=inputs)
    check_variants_folder(folder)
    return inputs


def _check_for_a_varying_fit(maker: SheetMaker, problems: Problems, *, is_needed: bool) -> None:
    """A roster's sheets can be handed in and marked even if they are all alike."""
    if any(map(varies, maker.lessons)):
        return
    # A fit with a mistake in it is not known to vary, and the mistake is the thing to report.
    Problems([problem for lesson in maker.lessons for problem in lesson.problems]).raise_any()
    tell = problems.add if is_needed else problems.warn
    for lesson in maker.lessons:
        tell(
            'no fit has "vary: true", so every student has the same questions. For different data, '
            'add it to a fit that has "sample" or "simulate", as in {data: NAME, x: X, y: Y, '
            "sample: 20, vary: true}.",
            Place(lesson.file),
        )
    problems.raise_any()


def _make_all(maker: SheetMaker, students: Sequence[Student]) -> list[Variant]:
    """The first is made alone, so that a mistake in the lesson is told once and at once."""
    first, others = maker.make(students[0], checked=True), students[1:]
    helpers = min(spare_cores(), len(others) // _SHEETS_PER_HELPER)
    done = dict(with_progress(share_out(maker, others, helpers), len(others), "Drawing", "sheet"))
    return [first, *(done[position] for position in range(len(others)))]


def _promised(page: Handout, course: Course, paper: str | None) -> Promised:
    """Made as it is written: 2,000 sheets with live figures would not fit in memory."""
    return Promised("", lambda: page.html(course, course.templates(), paper).encode())


def _printed(
    pages: dict[str, Handout], course: Course, browser: str, paper: str
) -> dict[str, bytes]:
    def print_one(page: Handout) -> bytes:
        return print_pdf(browser, page.html(course, course.templates(), paper))

    with ThreadPoolExecutor(spare_cores() + 1) as pool:
        try:
            done = with_progress(pool.map(print_one, pages.values()), len(pages), "Printing", "PDF")
            return {f"{name}.pdf": content for name, content in zip(pages, done, strict=True)}
        finally:
            pool.shutdown(cancel_futures=True)
