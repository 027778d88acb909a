"""A lesson's exercises, and each variant of them, made ready for a quiz."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from markupsafe import Markup, escape

from sitegen.course.course import course_of
from sitegen.course.datasets import Datasets
from sitegen.course.inputs import Inputs
from sitegen.course.numbering import label_before
from sitegen.course.progress import with_progress
from sitegen.course.reading import read_lesson
from sitegen.course.standing import numbering_of
from sitegen.course.variants import draw_variant, varies
from sitegen.exercises.keys import Mistake, NumberKey
from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.exercise.elements import (
    Exercise,
    Field,
    Help,
    Part,
    exercises_of,
    states_points,
)
from sitegen.lessons.page import Content
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.render import render
from sitegen.problems import Place, Problems
from sitegen.publish.quiz.fragments import Attachments, Fragments
from sitegen.publish.quiz.questions import Gap, Option, Question, Quiz, QuizExercise, Variant
from sitegen.storage.cache import digest


def gather(file: Path, variants: int | None, attachments: Attachments, problems: Problems) -> Quiz:
    course, path = course_of(file)
    lesson = read_lesson(course, path)
    load, seed, sample_sd = (
        Datasets(course).load,
        course.settings.seed,
        course.settings.sd == "sample",
    )
    pages = [evaluate(lesson, load, seed=seed, sample_sd=sample_sd)]
    whole = render(pages[0], course.templates(), course.cache, solutions=True, live=False)
    problems.found += whole.warnings
    if not pages[0].exercises:
        problems.warn("this lesson has no exercises.", Place(lesson.file))
    elif variants and not varies(lesson):
        message = 'no fit has "vary: true", so there is one variant of each question.'
        problems.warn(message, Place(lesson.file))
    elif variants:
        students = with_progress(range(1, variants + 1), variants, "Drawing", "variant")
        pages = [
            draw_variant(lesson, load, seed=seed, student=str(n), sample_sd=sample_sd)
            for n in students
        ]
        for number, page in enumerate(pages, 1):
            failed = (problem for problem in page.problems if not problem.warning)
            problems.found += (
                replace(p, message=f"in variant {number}, {p.message}") for p in failed
            )
            problems.raise_any()

    exercises = []
    total = len(pages[0].exercises)
    for draws in with_progress(
        zip(*map(exercises_of, pages), strict=True), total, "Writing", "exercise"
    ):
        first = draws[0]
        label = f"Exercise {first.number.count}"
        lose = partial(report_loss, problems, label, first.place)
        renderers = [Fragments(course, page, whole, attachments, problems, lose) for page in pages]
        exercises.append(
            QuizExercise(
                digest(course.id, path, first.number.id),
                label,
                plain_text(renderers[0](first.title)),
                first.place,
                _variants(draws, renderers),
            )
        )
    title = whole.title
    if whole.label:
        label = numbering_of(Inputs(course), [path]).labels.get(path, whole.label)
        title = label_before(title, label) + title
    return Quiz(digest(course.id, path), title, exercises)


def report_loss(problems: Problems, label: str, place: Place, what: str) -> None:
    problems.warn(f"{label.lower()} {what}.", place)


def _variants(draws: Sequence[Exercise], renderers: Sequence[Fragments]) -> list[Variant]:
    made = [_variant(exercise, html) for exercise, html in zip(draws, renderers, strict=True)]
    if all(variant == made[0] for variant in made):
        return made[:1]
    if len({_asked(variant) for variant in made}) > 1:
        return made
    # The answer varies and the question does not, so its data must be elsewhere on the page.
    before = [_before(exercise, html) for exercise, html in zip(draws, renderers, strict=True)]
    differing = [pieces for pieces in zip(*before, strict=True) if len(set(pieces)) > 1]
    renderers[0].lose(
        "shows none of the data that varies, so "
        + (
            "the varying text and figures above it are copied in"
            if differing
            else "students need it from elsewhere"
        )
    )
    return [
        _led_by(Markup().join(pieces[index] for pieces in differing), variant)
        for index, variant in enumerate(made)
    ]


def _asked(variant: Variant) -> tuple[object, ...]:
    return variant.ending, *(
        (question.lead, question.prompt, *(o.html for gap in question.gaps for o in gap.options))
        for question in variant.questions
    )


def _before(exercise: Exercise, html: Fragments) -> list[Markup]:
    """Each piece of the lesson above an exercise, less anything that holds an answer."""
    above = takewhile(lambda piece: piece is not exercise, html.page.content)
    quiet = replace(html, lose=lambda what: None)
    pieces = (
        quiet((piece,), solutions=False) for piece in above if not isinstance(piece, Exercise)
    )
    return [Markup() if 'class="fold' in p or 'class="exercise' in p else p for p in pieces]


def _led_by(lead: Markup, variant: Variant) -> Variant:
    first, *others = variant.questions
    return replace(variant, questions=(replace(first, lead=lead + first.lead), *others))


def _variant(exercise: Exercise, html: Fragments) -> Variant:
    version, questions = exercise.versions[0], []
    waiting: Content = exercise.lead
    for piece in version.content:
        if isinstance(piece, Part):
            questions.append(_question(piece, html(waiting), html))
            waiting = ()
        else:
            waiting += (piece,)
    return Variant(tuple(questions), html(waiting), *_help(version.help, html))


def _question(part: Part, lead: Markup, html: Fragments) -> Question:
    gaps = tuple(_gap(field, html) for field in part.fields)
    prompt = html(part.prompt + part.axes)
    hints, solution = _help(part.help, html)
    points = part.points if states_points(html.page) else None
    return Question(
        part.kind, part.letter, lead, prompt, gaps, hints, solution, html(part.feedback), points
    )


def _help(help: Help, html: Fragments) -> tuple[tuple[Markup, ...], Markup]:
    solution = Markup().join(html(solution.content) for solution in help.solutions)
    return tuple(map(html, help.hints)), solution


def _gap(field: Field, html: Fragments) -> Gap:
    options = tuple(
        Option(
            html(choice.content) or escape(choice.text),
            choice.text,
            choice.right,
            html(choice.feedback),
        )
        for choice in field.choices
    )
    return Gap(field.control, field.key, options, tuple(_mistakes(field, html)))


def _mistakes(field: Field, html: Fragments) -> Iterator[tuple[Mistake, Markup]]:
    if isinstance(field.key, NumberKey):
        own = iter(field.foreseen)
        for mistake in field.key.mistakes:
            note = escape(mistake.feedback) or html(next(own))
            if mistake.ranges:
                yield mistake, note
