"""One student's questions as plain data, with all that the marking page needs to mark them."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from sitegen.exercises.following import Earlier, follows
from sitegen.exercises.keys import NumberKey
from sitegen.exercises.precision import half_unit
from sitegen.lessons.exercise.elements import Field, Part, exercises_of
from sitegen.lessons.page import Content, Page
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.rendered import RenderedPage
from sitegen.publish.variants.key import model_answer
from sitegen.storage.cache import digest

_BLANK = re.compile(r'<span class="blank">.*?<\?sitegen resume \?>([^<]*)', re.S)
_NOT_THE_WORDS = re.compile(
    r'<(fieldset)\b.*</\1>|<(figure|table)\b(?:(?!class="blank").)*?</\2>', re.S
)

Json = dict[str, object]


@dataclass(frozen=True)
class SchemeQuestion:
    # Its name in the page, a hash of its wording, its label and its kind. All are public, and
    # between them they find it again after the lesson is edited.
    identity: Json
    points: float
    prompt: str
    fields: list[Json]
    solution: str
    # After any wrong answer.
    feedback: str
    # A sketch's, as HTML.
    axes: str


@dataclass
class Scheme:
    questions: list[SchemeQuestion] = field(default_factory=list)
    _boxes: int = 0

    def add(
        self, page: Page, sheet: RenderedPage, id_prefix: str, as_html: Callable[[Content], str]
    ) -> None:
        """Prompts come from the student's own `sheet`, so they hold nothing that is withheld."""

        def in_words(content: Content) -> str:
            return plain_text(as_html(content)) if content else ""

        earlier: list[tuple[int, float]] = []
        parts = _parts(page, sheet, id_prefix, in_words)
        for (identity, part), prompt in zip(parts, sheet.prompts, strict=True):
            fields, afters = [], _BLANK.findall(prompt)
            for answer in part.fields:
                after = html.unescape(afters[answer.index]) if afters[answer.index :] else ""
                following = _following(answer, Earlier(earlier))
                fields.append({**_field(answer, in_words), "after": after, **following})
                if isinstance(answer.key, NumberKey):
                    earlier.append((self._boxes, answer.scope.number(answer.source)))
                self._boxes += 1
            self.questions.append(
                SchemeQuestion(
                    identity,
                    part.points,
                    plain_text(_BLANK.sub(r"____\1", _NOT_THE_WORDS.sub(" ", prompt))),
                    fields,
                    model_answer(part, in_words),
                    in_words(part.feedback),
                    as_html(part.axes) if part.axes else "",
                )
            )


def _parts(
    page: Page, sheet: RenderedPage, id_prefix: str, in_words: Callable[[Content], str]
) -> Iterator[tuple[Json, Part]]:
    for exercise in exercises_of(page):
        if (id := id_prefix + exercise.number.id) not in sheet.exercise_ids:
            continue
        label = in_words((exercise.number.label,))
        for place, part in enumerate(exercise.parts):
            identity: Json = {
                "name": f"{id}/0/{place}",
                "wording": digest(part.wording)[:8],
                "label": f"{label} {part.letter}".strip(),
                "kind": part.kind,
            }
            yield identity, part


def _field(answer: Field, in_words: Callable[[Content], str]) -> Json:
    key = answer.key
    about: Json = {"key": key.for_page(), "text": key.text, "accepted": key.accepted}
    if isinstance(key, NumberKey):
        own = [in_words(note) for note in answer.foreseen]
        notes = [*own, *(mistake.feedback for mistake in key.mistakes[len(own) :])]
        exact = answer.scope.number(answer.source)
        return about | {
            "notes": {str(at): note for at, note in enumerate(notes)},
            # A percentage is typed as 100 times the number that a formula uses.
            "scale": round(key.value / exact) if exact else 1,
            "rounding": half_unit(key.decimals),
        }
    return about | {
        "notes": {choice.name: in_words(choice.feedback) for choice in answer.choices},
        "choices": [
            (
                choice.name,
                f"choice {place} {choice.text}".strip() if choice.is_block else choice.text,
            )
            for place, choice in enumerate(answer.choices, 1)
        ],
    }


def _following(answer: Field, earlier: Earlier) -> Json:
    if isinstance(answer.key, NumberKey):
        formula = earlier.formula(answer.source, answer.scope)
        return {"follows": formula, **_leeway(answer.key)} if follows(formula) else {}
    conditions: Sequence[object] = [
        earlier.formula(choice.condition, answer.scope) if choice.condition else None
        for choice in answer.choices
    ]
    return {"follows": conditions} if any(isinstance(c, list) for c in conditions) else {}


def _leeway(key: NumberKey) -> Json:
    """How far from the exact answer a right one may be, and to how many figures it is asked."""
    reach = max(abs(end - key.value) for span in key.right for end in span)
    return {"reach": reach, "figures": key.figures}
