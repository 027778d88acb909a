"""A lesson's exercises, and each variant of them, made ready for a quiz."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from markupsafe import Markup

from sitegen.course.numbering import label_before
from sitegen.course.progress import with_progress
from sitegen.course.variants import varies
from sitegen.exercises.keys import Mistake, NumberKey
from sitegen.lessons.exercise.elements import (
    Choice,
    Exercise,
    Field,
    Help,
    Part,
    exercises_of,
    states_points,
)
from sitegen.lessons.page import Content
from sitegen.lessons.plain_text import readable_text
from sitegen.problems import Place, Problems
from sitegen.publish.quiz.fragments import Attachments, Fragments
from sitegen.publish.quiz.questions import Gap, Option, Question, Quiz, QuizExercise, Variant
from sitegen.publish.quiz.renderers import Citation, Fragment
from sitegen.publish.quiz.shelf import Shelf
from sitegen.storage.cache import digest


def gather(
    shelf: Shelf, path: str, variants: int | None, attachments: Attachments, problems: Problems
) -> Quiz:
    course, own = shelf.course, shelf.open(path)
    lesson, whole, lessons = own.lesson, own.whole, [own]
    problems.found += whole.warnings
    if not own.page.exercises:
        problems.warn("this lesson has no exercises.", Place(lesson.file))
    elif variants and not varies(lesson):
        message = 'no fit has "vary: true", so there is one variant of each question.'
        problems.warn(message, Place(lesson.file))
    elif variants:
        students = with_progress(range(1, variants + 1), variants, "Drawing", "variant")
        lessons = [shelf.variant(own, number) for number in students]
        for number, drawn in enumerate(lessons, 1):
            failed = (problem for problem in drawn.page.problems if not problem.warning)
            problems.found += (
                replace(p, message=f"in variant {number}, {p.message}") for p in failed
            )
            problems.raise_any()

    exercises, pages = [], [drawn.page for drawn in lessons]
    total = len(pages[0].exercises)
    for draws in with_progress(
        zip(*map(exercises_of, pages), strict=True), total, "Writing", "exercise"
    ):
        first = draws[0]
        label = f"Exercise {first.number.count}"
        lose = partial(report_loss, problems, label, first.place)
        renderers = [Fragments(shelf, drawn, attachments, problems, lose) for drawn in lessons]
        exercises.append(
            QuizExercise(
                digest(course.id, path, first.number.id),
                label,
                readable_text(renderers[0](first.title)),
                first.place,
                _variants(draws, renderers),
            )
        )
    title = whole.title
    if whole.label:
        label = shelf.numbering.labels.get(path, whole.label)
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
    return (
        variant.cited,
        variant.ending,
        *(
            (
                question.lead,
                question.prompt,
                *(o.html for gap in question.gaps for o in gap.options),
            )
            for question in variant.questions
        ),
    )


def _before(exercise: Exercise, html: Fragments) -> list[Markup]:
    """Each piece of the lesson above an exercise, less anything that holds an answer."""
    above = takewhile(lambda piece: piece is not exercise, html.drawn.page.content)
    quiet = replace(html, lose=lambda what: None)
    pieces = (quiet((piece,)) for piece in above if not isinstance(piece, Exercise))
    return [Markup() if 'class="fold' in p or 'class="exercise' in p else p for p in pieces]


def _led_by(lead: Markup, variant: Variant) -> Variant:
    first, *others = variant.questions
    return replace(variant, questions=(replace(first, lead=lead + first.lead), *others))


def _variant(exercise: Exercise, html: Fragments) -> Variant:
    version, parts = exercise.versions[0], exercise.parts
    # The text before each part, and then that after the last.
    runs: list[Content] = [exercise.lead]
    for piece in version.content:
        if isinstance(piece, Part):
            runs.append(())
        else:
            runs[-1] += (piece,)
    *leads, ending = map(html, runs)
    itself = (html.drawn.page.path, exercise.number.id)
    questions, asked = [], [*leads]
    for at, part in enumerate(parts):
        question, own = _question(part, leads[: at + 1], ending, html, {itself})
        questions.append(question)
        asked += own
    shown = {itself}
    cited = html.cited_by([*asked, ending], shown)
    return Variant(tuple(questions), cited, ending, *_help(version.help, [], html, shown))


def _question(
    part: Part, leads: Sequence[Fragment], ending: Fragment, html: Fragments, shown: set[Citation]
) -> tuple[Question, list[Fragment]]:
    """With it come its prompt and choices, for what they cite."""
    gaps = tuple(_gap(field, html) for field in part.fields)
    prompt, feedback = html(part.prompt + part.axes), html(part.feedback, solutions=True)
    asked = [prompt, *(option.html for gap in gaps for option in gap.options)]
    cited = html.cited_by([*leads, *asked, ending], shown)
    notes = [feedback, *(note for gap in gaps for note in gap.notes)]
    hints, solution = _help(part.help, notes, html, shown)
    points = part.points if states_points(html.drawn.page) else None
    question = Question(
        part.kind, part.letter, cited, leads[-1], prompt, gaps, hints, solution, feedback, points
    )
    return question, asked


def _help(
    help: Help, notes: Sequence[Fragment], html: Fragments, shown: set[Citation]
) -> tuple[tuple[Markup, ...], Markup]:
    """What feedback cites goes with the solution, since an embedded answer can hold no figure."""
    hints = (hint + html.cited_by([hint], {*shown}) for hint in map(html, help.hints))
    solutions = [html(solution.content, solutions=True) for solution in help.solutions]
    return tuple(hints), Markup().join(solutions) + html.cited_by([*solutions, *notes], {*shown})


def _gap(field: Field, html: Fragments) -> Gap:
    options = tuple(_option(choice, field, html) for choice in field.choices)
    return Gap(field.control, field.key, options, tuple(_mistakes(field, html)))


def _option(choice: Choice, field: Field, html: Fragments) -> Option:
    label = html(choice.content) or Fragment.escape(choice.text)
    text = readable_text(label) if field.in_text else choice.text
    return Option(label, text, choice.right, html(choice.feedback, solutions=True))


def _mistakes(field: Field, html: Fragments) -> Iterator[tuple[Mistake, Fragment]]:
    if isinstance(field.key, NumberKey):
        own = iter(field.foreseen)
        for mistake in field.key.mistakes:
            note = Fragment.escape(mistake.feedback) or html(next(own), solutions=True)
            if mistake.ranges:
                yield mistake, note
