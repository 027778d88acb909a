"""Lessons become one file for Moodle or Canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sitegen.course.course import course_of
from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.publish.audiences import refuse_if_published, unpublished
from sitegen.publish.quiz import moodle, qti
from sitegen.publish.quiz.gathering import gather
from sitegen.publish.quiz.shelf import Shelf
from sitegen.storage.output_file import OutputFile, check_output_file, write_files


@dataclass(frozen=True)
class Exported:
    exercises: int
    questions: int
    # None unless every lesson states its points.
    points: float | None
    warnings: Sequence[Problem]


def export_quiz(
    lessons: Sequence[Path], format: str, output: Path, variants: int | None = None
) -> Exported:
    system = moodle if format == "moodle" else qti
    check_output_file(output, suffixes=[system.SUFFIX], inputs=lessons)
    refuse_if_published(output)
    files, problems, quizzes = system.attachments(), Problems(), []
    shelves: dict[tuple[Path, str], Shelf] = {}
    for lesson in {lesson.resolve(): lesson for lesson in lessons}.values():
        with problems.catching(Place(lesson.as_posix())):
            course, path = course_of(lesson)
            # A lone lesson is a course of its own, even beside another.
            shelf = shelves.setdefault((course.content, course.id), Shelf(course))
            with course.writing():
                quizzes.append(gather(shelf, path, variants, files, problems))
    problems.raise_any()
    quizzes = [quiz for quiz in quizzes if quiz.exercises]
    if not quizzes:
        raise SitegenError(Problem("there is no exercise to export.", Place(lessons[0].as_posix())))
    course = course_of(lessons[0])[0]
    with course.writing():
        data, questions = system.export(quizzes, files, problems)
    problems.raise_any()
    made = OutputFile(output, data, [system.SUFFIX], "teacher")
    home = unpublished(course.root)
    moved = write_files([made], inputs=[*lessons, *files.sources], home=home)
    exercises = sum(len(quiz.exercises) for quiz in quizzes)
    asked = [q.points for quiz in quizzes for e in quiz.exercises for q in e.variants[0].questions]
    points = None if None in asked else sum(filter(None, asked))
    return Exported(exercises, questions, points, [*problems.in_order(), *moved])
