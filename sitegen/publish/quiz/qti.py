"""The QTI 1.2 package that Canvas imports: a quiz for each lesson, with variants in groups."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from sitegen.exercises.keys import NumberKey, WordsKey
from sitegen.problems import Problems
from sitegen.publish.quiz import canvas_text
from sitegen.publish.quiz.fragments import Attachments
from sitegen.publish.quiz.gathering import report_loss
from sitegen.publish.quiz.numbers import right_margins
from sitegen.publish.quiz.questions import Gap, Option, Question, Quiz, QuizExercise, Variant
from sitegen.publish.quiz.renderers import Fragment
from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import digest
from sitegen.wording import numbers, words
from sitegen.wording.xml import without_controls

SUFFIX = ".zip"
# Canvas rounds what a student types to this many.
_MOST_DECIMALS = 4
_TYPES = {
    "number": "numerical_question",
    "words": "fill_in_multiple_blanks_question",
    "list": "multiple_dropdowns_question",
    "choice": "multiple_choice_question",
    "multiple": "multiple_answers_question",
    "true-false": "true_false_question",
}


class _Group(NamedTuple):
    """One question, of whose variants Canvas picks one."""

    id: str
    name: str
    points: float
    variants: list[Markup]


def attachments() -> Attachments:
    return Attachments("images/", _as_png)


def export(quizzes: Sequence[Quiz], files: Attachments, problems: Problems) -> tuple[bytes, int]:
    """The zip, and how many questions it holds."""
    render, package, count = built_in_templates().render, dict[str, bytes](), 0
    used: dict[str, bytes] = {}
    for quiz in quizzes:
        groups = [group for e in quiz.exercises for group in _groups(e, files, problems)]
        count += sum(len(group.variants) for group in groups)
        assessment = render("quiz/qti-assessment.xml", quiz=quiz, groups=groups)
        about = render("quiz/qti-settings.xml", quiz=quiz, points=sum(g.points for g in groups))
        package[f"q{quiz.id}/q{quiz.id}.xml"] = without_controls(assessment).encode()
        package[f"q{quiz.id}/assessment_meta.xml"] = without_controls(about).encode()
        used |= {files.folder + name: data for name, data in files.used_in(assessment).items()}
    id = digest(*(quiz.id for quiz in quizzes))
    manifest = render("quiz/qti-manifest.xml", id=id, quizzes=quizzes, files=list(used))
    return _zipped({"imsmanifest.xml": manifest.encode(), **package, **used}), count


def _groups(exercise: QuizExercise, files: Attachments, problems: Problems) -> Iterator[_Group]:
    lose = partial(report_loss, problems, exercise.label, exercise.place)
    asked = [
        (place, gaps)
        for place, question in enumerate(exercise.variants[0].questions)
        for gaps in _asked_together(question)
    ]
    if len(asked) > 1 and len(exercise.variants) > 1:
        lose(f"becomes {len(asked)} questions in Canvas, and each draws its own variant")
    for place, gaps in asked:
        question = exercise.variants[0].questions[place]
        details = [question.letter and f"part {question.letter}"]
        if len(gaps) < len(question.gaps):
            lose("has blanks that Canvas cannot put in one question, so it is asked in several")
            details.append(("blanks " if gaps[1:] else "blank ") + _listed(gaps))
        if question.kind == "sketch":
            lose(
                "is a sketch, which students must add in Canvas as a picture, to be marked by hand"
            )
        id = digest(exercise.id, str(place), str(gaps))
        items = [
            _item(
                digest(id, str(index)),
                exercise.name(*details, exercise.variant_name(index)),
                variant,
                variant.questions[place],
                gaps,
                partial(_fitted, exercise, files, problems),
                lose,
            )
            for index, variant in enumerate(exercise.variants)
        ]
        yield _Group(id, exercise.name(*details), question.worth(len(gaps)), items)


def _fitted(exercise: QuizExercise, files: Attachments, problems: Problems, html: str) -> Markup:
    lose = partial(report_loss, problems, exercise.label, exercise.place)
    text = canvas_text.shortened(canvas_text.lean(f"<div>{html}</div>"), files, lose)
    if canvas_text.stored_length(text) > canvas_text.LONGEST_TEXT:
        problems.add(
            f"{exercise.label.lower()} is too long for Canvas, which discards a question of over "
            f"{numbers.grouped(canvas_text.LONGEST_TEXT)} characters of HTML. Split it, or cut its "
            "text, its formulas or what it cites.",
            exercise.place,
        )
    return text


def _asked_together(question: Question) -> list[list[int]]:
    """A question in Canvas has one number, or words only, or lists only."""
    together: dict[object, list[int]] = {}
    for index, gap in enumerate(question.gaps):
        together.setdefault(index if gap.control == "number" else gap.control, []).append(index)
    return list(together.values()) or [[]]


def _item(
    id: str,
    name: str,
    variant: Variant,
    question: Question,
    asked: list[int],
    fitted: Callable[[str], Markup],
    lose: Callable[[str], None],
) -> Markup:
    render, gaps = built_in_templates().render, {index: question.gaps[index] for index in asked}
    first = question.gaps[asked[0]] if asked else None
    key = first.key if first and isinstance(first.key, NumberKey) else None
    scale = _scale(key) if key else 1
    if scale > 1:
        lose("has more decimals than Canvas keeps, so students are told to scale their answer up")

    def blank(index: int) -> str:
        if question.kind != "blanks":
            return ""
        gap = question.gaps[index]
        box = f"[blank{index + 1}]" if index in gaps and not key else f"({index + 1}) ______"
        return render("quiz/gap.html", gap=gap, kind=question.kind, box=box)

    part = {
        "question": question,
        "lead": variant.shared_by(question),
        "prompt": question.filled(blank),
        "box": render(
            "quiz/number.html",
            box="",
            key=key,
            scale=numbers.exact(scale) if scale > 1 else "",
            blank=_listed(asked) if question.kind == "blanks" else "",
        )
        if key
        else "",
    }
    return render(
        "quiz/qti-item.xml",
        id=id,
        name=name,
        points=question.worth(len(asked)),
        type=_TYPES[first.control] if first else "essay_question",
        text=fitted(render("quiz/question.html", cited="", parts=[part], ending=variant.ending)),
        lean=canvas_text.lean,
        gaps=[(index + 1, _labels(gap)) for index, gap in gaps.items()],
        margins=right_margins(key, scale) if key else [],
        solution=render(
            "quiz/solution.html", questions=[question], shared=variant.solution
        ).strip(),
        otherwise=render(
            "quiz/qti-wrong.html",
            feedback=question.feedback,
            mistakes=_mistakes(first, key, scale) if first and key else [],
            hints=[*question.hints, *variant.hints] if first else [],
        ).strip(),
    )


def _mistakes(gap: Gap, key: NumberKey, scale: int) -> list[tuple[str, Markup]]:
    """Canvas takes every number that is listed as right, so the wrong ones go in one comment."""
    values: dict[Markup, list[str]] = {}
    for mistake, note in gap.mistakes:
        if mistake.value is not None:
            value = mistake.value * scale
            shown = key.written(value) if key.precision and scale == 1 else numbers.show(value)
            values.setdefault(note, []).append(shown)
    return [(words.listing(shown, joiner="or"), note) for note, shown in values.items()]


def _labels(gap: Gap) -> Sequence[Option]:
    if isinstance(gap.key, WordsKey):
        return [Option(Fragment(), word, True, Fragment()) for word in gap.key.right]
    return gap.options


def _listed(indexes: list[int]) -> str:
    return words.listing(str(index + 1) for index in indexes)


def _scale(key: NumberKey) -> int:
    """A power of a thousand that brings the digits that matter within Canvas's reach."""
    return int(1000 ** max(0, -((_MOST_DECIMALS - key.decimals) // 3)))


def _as_png(svg: str) -> tuple[str, bytes]:
    import vl_convert

    return ".png", vl_convert.svg_to_png(svg, scale=1.5)


def _zipped(files: dict[str, bytes]) -> bytes:
    """With fixed dates and attributes, so that the same quiz is the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
