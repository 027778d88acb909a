"""A lesson, read with all that its course gives it."""

from dataclasses import replace
from functools import partial

from sitegen.course.course import Course
from sitegen.course.sources import page_file, read_linked
from sitegen.lessons.parse import Files, Lesson, parse
from sitegen.problems import Place
from sitegen.storage.text import LARGEST_LESSON, read_bytes


def read_lesson(course: Course, path: str, files: Files | None = None) -> Lesson:
    file = course.shown(course.content / path)
    source = read_bytes(page_file(course, path), Place(file), LARGEST_LESSON)
    return replace(
        parse(source, path=path, file=file),
        files=files or partial(read_linked, course),
        macros=course.settings.macros,
    )
