"""The page on which the teacher marks the files that students hand in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from markupsafe import Markup

from sitegen.course.course import Course
from sitegen.publish.handout.page import Handout
from sitegen.publish.handout.surroundings import Chosen
from sitegen.publish.variants.gradebook import Gradebook
from sitegen.publish.variants.roster import Student
from sitegen.publish.variants.scheme import Json, SchemeQuestion
from sitegen.storage.cache import digest


@dataclass(frozen=True)
class HandIn:
    """What ties a student's saved answers to their sheet, and the scheme that marks them."""

    student: Student
    # Hashes of what the student is given, and never of the key.
    text: str
    data: str
    questions: Sequence[SchemeQuestion]

    def for_sheet(self, chosen: Chosen, title: str) -> Json:
        return {
            "file": f"{_stem(chosen)}-{self.student.stem}-answers.json",
            "assignment": _assignment(chosen),
            "title": title,
            **self._whose(),
            "questions": [question.identity for question in self.questions],
        }

    def for_teacher(self, axes: Sequence[str]) -> Json:
        questions = [vars(q) | {"axes": axes.index(q.axes)} for q in self.questions]
        return {**self._whose(), "stem": self.student.stem, "questions": questions}

    def _whose(self) -> Json:
        student = self.student
        return {"id": student.id, "name": student.name, "text": self.text, "data": self.data}


def marking_page(
    chosen: Chosen, title: str, hand_ins: Sequence[HandIn], gradebook: Gradebook | None
) -> Handout:
    course = chosen.course
    axes = list(dict.fromkeys(q.axes for hand_in in hand_ins for q in hand_in.questions))
    marks = Gradebook(
        "", ("id", "name"), [(each.student.id, each.student.name) for each in hand_ins]
    )
    body = course.templates().render(
        "marking/page.html",
        course=course.settings.title,
        title=title,
        axes=map(Markup, axes),
        system=gradebook and gradebook.system,
        scheme={
            "assignment": _assignment(chosen),
            "title": title,
            "stem": _stem(chosen),
            "students": [hand_in.for_teacher(axes) for hand_in in hand_ins],
            "marks": marks.for_page([*(q.label for q in hand_ins[0].questions), "total"]),
            "gradebook": gradebook and gradebook.for_page([title]),
        },
    )
    return Handout(f"Marking: {title}", body, storage_key=_storage_key(course, chosen), foot=title)


def _stem(chosen: Chosen) -> str:
    return PurePosixPath(chosen.paths[0]).stem


def _assignment(chosen: Chosen) -> str:
    return digest(chosen.course.id, *sorted(chosen.paths))[:12]


def _storage_key(course: Course, chosen: Chosen) -> str:
    """A new seed is a new class. Lone lessons of one name are told apart by their folders."""
    folder = "" if course.is_whole else course.root.name
    return digest(_assignment(chosen), str(course.settings.seed), folder)[:12]
