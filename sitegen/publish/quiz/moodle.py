"""Moodle XML: a category for each lesson, and one for each question that has variants."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from sitegen.exercises.keys import NumberKey
from sitegen.lessons.rendered import mark
from sitegen.problems import Problems
from sitegen.publish.quiz import cloze
from sitegen.publish.quiz.fragments import Attachments
from sitegen.publish.quiz.gathering import report_loss
from sitegen.publish.quiz.moodle_text import with_tex
from sitegen.publish.quiz.numbers import Margin, right_margins
from sitegen.publish.quiz.questions import Question, Quiz, QuizExercise, Variant, with_gaps_filled
from sitegen.render.templates import built_in_templates
from sitegen.wording import numbers
from sitegen.wording.xml import without_controls

SUFFIX = ".xml"
# Moodle refuses a grade that is not on its list, which has every fraction down to a tenth.
_MOST_RIGHT = 10
_TYPES = {
    "numeric": "numerical",
    "choice": "multichoice",
    "multiple": "multichoice",
    "true-false": "truefalse",
    "open": "essay",
    "sketch": "essay",
}


@dataclass(frozen=True)
class _Answer:
    text: str
    percent: float
    feedback: str = ""
    tolerance: str | None = None


def attachments() -> Attachments:
    return Attachments("@@PLUGINFILE@@/", lambda svg: (".svg", svg.encode()))


def export(quizzes: Sequence[Quiz], files: Attachments, problems: Problems) -> tuple[bytes, int]:
    """The file, and how many questions it holds."""
    categories: dict[tuple[str, ...], list[Markup]] = {}
    for quiz in quizzes:
        for exercise in quiz.exercises:
            for index in range(len(exercise.variants)):
                for topic, xml in _questions(exercise, index, files, problems):
                    path = (quiz.title, topic) if len(exercise.variants) > 1 else (quiz.title,)
                    categories.setdefault(path, []).append(xml)
    # A slash would start a subcategory.
    named = [([step.replace("/", "∕") for step in path], xml) for path, xml in categories.items()]
    xml = built_in_templates().render("quiz/moodle.xml", categories=named)
    return without_controls(xml).encode(), sum(map(len, categories.values()))


def _questions(
    exercise: QuizExercise, index: int, files: Attachments, problems: Problems
) -> Iterator[tuple[str, Markup]]:
    variant = exercise.variants[index]
    lose = partial(report_loss, problems, exercise.label, exercise.place)
    groups = [variant.questions]
    if not all(_can_be_embedded(question, files) for question in variant.questions):
        groups = [(question,) for question in variant.questions]
    if len(groups) > 1 and len(exercise.variants) > 1:
        lose("becomes a question for each part in Moodle, and each draws its own variant")
    for group in groups:
        part = f"part {group[0].letter}" if len(groups) > 1 else ""
        name = exercise.name(part, exercise.variant_name(index))
        yield exercise.name(part), _question(name, variant, group, files, lose)


def _can_be_embedded(question: Question, files: Attachments) -> bool:
    """An embedded answer has no files of its own, and is never an essay."""
    inside = [question.feedback]
    for gap in question.gaps:
        inside += [*(option.html for option in gap.options), *gap.notes]
    return bool(question.gaps) and not files.used_in("".join(inside))


def _question(
    name: str,
    variant: Variant,
    group: Sequence[Question],
    files: Attachments,
    lose: Callable[[str], None],
) -> Markup:
    first, render = group[0], built_in_templates().render
    too_many = any(sum(o.right for o in gap.options) > _MOST_RIGHT for gap in first.gaps)
    type = "cloze" if len(group) > 1 or too_many else _TYPES.get(first.kind, "cloze")
    if first.kind == "sketch":
        lose("is a sketch, which students must attach in Moodle as a picture, to be marked by hand")
    if any(cloze.needs_wildcard(gap) for question in group for gap in question.gaps):
        lose('has "~" or "\\" in a blank, where Moodle will accept any characters')
    if type == "cloze" and first.gaps and not _can_be_embedded(first, files):
        lose("has an image in its feedback or choices, which Moodle will not show there")
    scale = cloze.weight_of_a_point(group) if type == "cloze" else 1
    if scale > 1:
        points = numbers.show(sum(question.points or 0 for question in group), 4)
        lose(
            "has points that Moodle cannot share among its answers in whole numbers, so they are "
            f"multiplied by {scale}. Set its maximum mark to {points} in the quiz"
        )

    # The answers go in last, as all other text is kept from looking like one.
    answers: list[Markup] = []

    def gap(question: Question, index: int) -> Markup:
        if type != "cloze":
            return _gap(question, index, Markup())
        weight = round(scale * question.worth(1))
        answers.append(cloze.embedded(question.gaps[index], weight, question.feedback))
        return _gap(question, index, mark("placeholder", len(answers) - 1))

    parts = [
        {
            "question": question,
            "lead": question.lead if len(group) > 1 else variant.shared_by(question),
            "prompt": question.filled(partial(gap, question)),
            "box": gap(question, 0) if question.kind == "numeric" else "",
        }
        for question in group
    ]
    cited = variant.cited if len(group) > 1 else ""
    text = with_tex(render("quiz/question.html", cited=cited, parts=parts, ending=variant.ending))
    solution = render("quiz/solution.html", questions=group, shared=variant.solution)
    return render(
        "quiz/moodle-question.xml",
        type=type,
        name=name,
        kind=first.kind,
        points=first.worth(len(first.gaps)),
        text=with_gaps_filled(text, answers.__getitem__),
        solution=solution,
        otherwise=first.feedback,
        hints=[*(hint for question in group for hint in question.hints), *variant.hints],
        answers=[] if type in ("cloze", "essay") else list(_answers(first)),
        with_tex=with_tex,
        attached=lambda html: [(n, b64encode(d).decode()) for n, d in files.used_in(html).items()],
    )


def _gap(question: Question, index: int, box: Markup) -> Markup:
    gap, render = question.gaps[index], built_in_templates().render
    if question.kind == "numeric":
        return render("quiz/number.html", key=gap.key, box=box, blank="", scale="")
    return render("quiz/gap.html", gap=gap, kind=question.kind, box=box)


def _answers(question: Question) -> Iterator[_Answer]:
    (gap,) = question.gaps
    if isinstance(gap.key, NumberKey):
        yield from (_Answer(m.value, 100, "", m.tolerance) for m in right_margins(gap.key))
        for mistake, note in gap.mistakes:
            margins = map(Margin.of, mistake.ranges)
            yield from (_Answer(m.value, 0, note + question.feedback, m.tolerance) for m in margins)
        if question.feedback:
            yield _Answer("*", 0, question.feedback, "0")
    for option in gap.options:
        share = round(100 / sum(other.right for other in gap.options), 5)
        # Each wrong tick cancels a right one, or ticking everything would earn full marks.
        percent = share if option.right else -share if gap.control == "multiple" else 0
        if gap.control == "true-false":
            yield _Answer(option.text.lower(), percent, "" if option.right else question.feedback)
        else:
            yield _Answer(option.html, percent, option.feedback)
