"""The teacher's key to every variant, as a spreadsheet and as a page."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass

from sitegen.exercises.keys import NumberKey
from sitegen.lessons.exercise.elements import Field, Part, exercises_of
from sitegen.lessons.page import Content, HiddenColumn, Page
from sitegen.lessons.plain_text import readable_text
from sitegen.publish.handout.page import Handout
from sitegen.publish.spreadsheet import number_cell, table_bytes, text_cell
from sitegen.publish.variants.roster import Student
from sitegen.render.templates import Templates

_NO_MODEL = "(no model answer)"


@dataclass(frozen=True)
class Answer:
    # As the sheet numbers it: "Exercise 3.2 B", with "(2)" for a second blank.
    question: str
    text: str
    accepted: str = ""
    # Not rounded, for a spreadsheet to compare with.
    value: float | None = None
    # None for a table's column, which is not marked.
    points: float | None = None


@dataclass(frozen=True)
class StudentKey:
    student: Student
    sheet: str
    answers: Sequence[Answer]

    @property
    def points(self) -> float:
        return sum(answer.points or 0 for answer in self.answers)


def answers_to(page: Page, as_html: Callable[[Content], str]) -> Iterator[Answer]:
    """In the order of the sheet, but with an exercise's tables before its questions."""

    def in_words(content: Content) -> str:
        return readable_text(as_html(content))

    def columns_after(exercises: int, next_label: str = "") -> Iterator[Answer]:
        for column in page.hidden_columns:
            if column.exercises_before == exercises:
                yield _column_answer(column, next_label, in_words)

    for before, exercise in enumerate(exercises_of(page)):
        label = in_words((exercise.number.label,))
        yield from columns_after(before, label)
        for part in exercise.parts:
            question = f"{label} {part.letter}".strip()
            for count, field in enumerate(part.fields, 1):
                name = f"{question} ({count})" if part.fields[1:] else question
                yield _answer(name, field, part.points / len(part.fields))
            if not part.fields:
                yield Answer(
                    question, model_answer(part, in_words) or _NO_MODEL, points=part.points
                )
    yield from columns_after(len(page.exercises))


def _column_answer(
    column: HiddenColumn, exercise: str, name_of: Callable[[Content], str]
) -> Answer:
    table = name_of((column.table.label,)) if column.table else "Table"
    where = f"{exercise}, {table}" if column.in_exercise else table
    cells = "; ".join(answer or "(empty)" for answer in column.answers)
    return Answer(f"{where}: {name_of(column.heading)}", cells)


def _answer(question: str, field: Field, points: float) -> Answer:
    key = field.key
    value = key.answer if isinstance(key, NumberKey) else None
    return Answer(question, key.text, key.accepted, value, points)


def model_answer(part: Part, in_words: Callable[[Content], str]) -> str:
    solutions = part.help.solutions or part.shared_solutions
    if part.kind == "sketch":
        return "(a sketch: --solutions draws it)" if solutions else "(a sketch)"
    return " ".join(in_words(solution.content) for solution in solutions)


def key_csv(keys: Sequence[StudentKey]) -> bytes:
    """A row for each student, so that it can be set beside a list of their answers."""
    rows = [_cells(key) for key in keys]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    cells = ([row.get(heading, "") for heading in headings] for row in rows)
    return table_bytes([map(text_cell, headings), *cells])


def _cells(key: StudentKey) -> dict[str, str]:
    about = {"id": key.student.id, "name": key.student.name, "sheet": key.sheet}
    cells = {heading: text_cell(text) for heading, text in about.items()}
    for answer in key.answers:
        heading = unused(answer.question, cells)
        if answer.value is None:
            cells[heading] = text_cell(answer.text)
        else:
            cells[heading] = number_cell(float(f"{answer.value:.12g}"))
        if answer.accepted:
            cells[f"{heading} accept"] = text_cell(answer.accepted)
    return cells


def unused(heading: str, taken: Container[str]) -> str:
    """Two lessons with no number each have an "Exercise 1"."""
    while heading in taken:
        heading += " again"
    return heading


def key_page(keys: Sequence[StudentKey], title: str, course: str, templates: Templates) -> Handout:
    body = templates.render("handout/key.html", keys=keys, title=title, course=course)
    return Handout(f"Key to {title}", body, foot=f"Key · {title}")
