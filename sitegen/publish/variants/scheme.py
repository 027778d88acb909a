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
from sitegen.lessons.plain_text import readable_text
from sitegen.lessons.render import finished
from sitegen.lessons.rendered import RenderedPage
from sitegen.publish.handout.page import Included
from sitegen.publish.variants.key import model_answer, unused
from sitegen.storage.cache import digest

_BLANK = re.compile(r'<span class="blank">.*?<\?sitegen resume \?>([^<]*)', re.S)
_NOT_THE_WORDS = re.compile(
    r'<(fieldset)\b.*</\1>|<(figure|table)\b(?:(?!class="blank").)*?</\2>', re.S
)

Json = dict[str, object]


@dataclass(frozen=True)
class SchemeQuestion:
    name: str
    # As a hash.
    wording: str
    label: str
    kind: str
    points: float
    prompt: str
    fields: list[Json]
    solution: str
    # After any wrong answer.
    feedback: str
    # A sketch's, as HTML.
    axes: str

    @property
    def identity(self) -> Json:
        """What finds it again after the lesson is edited. All of this is public."""
        return {"name": self.name, "wording": self.wording, "label": self.label, "kind": self.kind}


@dataclass
class Scheme:
    questions: list[SchemeQuestion] = field(default_factory=list)
    _boxes: int = 0

    def add(
        self, page: Page, lesson: Included, id_prefix: str, as_html: Callable[[Content], str]
    ) -> None:
        """Prompts come from the student's own sheet, so they hold nothing that is withheld."""

        def in_words(content: Content) -> str:
            return readable_text(as_html(content)) if content else ""

        earlier = Earlier([])
        parts = _parts(page, lesson.page, id_prefix, in_words)
        for (name, label, part), prompt in zip(parts, lesson.page.prompts, strict=True):
            if part.letter in ("", "A"):
                earlier = earlier.for_next_exercise()
            fields, afters = [], _BLANK.findall(prompt)
            for answer in part.fields:
                after = html.unescape(afters[answer.index]) if afters[answer.index :] else ""
                following = _following(answer, earlier)
                fields.append({**_field(answer, in_words), "after": after, **following})
                if isinstance(answer.key, NumberKey):
                    earlier.answers.append((self._boxes, answer.scope.number(answer.source)))
                self._boxes += 1
            question = SchemeQuestion(
                name=name,
                wording=digest(part.wording)[:8],
                label=unused(label, [question.label for question in self.questions]),
                kind=part.kind,
                points=part.points,
                prompt=_words_of(prompt, lesson),
                fields=fields,
                solution="" if part.axes else model_answer(part, in_words),
                feedback=in_words(part.feedback),
                axes=as_html(part.axes) if part.axes else "",
            )
            self.questions.append(question)


def _parts(
    page: Page, sheet: RenderedPage, id_prefix: str, in_words: Callable[[Content], str]
) -> Iterator[tuple[str, str, Part]]:
    """With the name and the label that the sheet gives each."""
    for exercise in exercises_of(page):
        if (id := id_prefix + exercise.number.id) in sheet.exercise_ids:
            label = in_words((exercise.number.label,))
            for place, part in enumerate(exercise.parts):
                yield f"{id}/0/{place}", f"{label} {part.letter}".strip(), part


def _words_of(prompt: str, lesson: Included) -> str:
    bare = finished(_BLANK.sub(r"____\1", _NOT_THE_WORDS.sub(" ", prompt)))
    return readable_text(lesson.links.resolve(bare, lesson.page))


def _field(answer: Field, in_words: Callable[[Content], str]) -> Json:
    key, notes = answer.key, dict(answer.feedback(in_words))
    about: Json = {
        "key": key.for_page(),
        "text": key.text,
        "accepted": key.accepted,
        "notes": notes,
    }
    if isinstance(key, NumberKey):
        # A percentage is typed as 100 times the number that a formula uses.
        scale = round(key.value / exact) if (exact := answer.scope.number(answer.source)) else 1
        return about | {"scale": scale, "rounding": half_unit(key.decimals)}
    if not answer.choices:
        return about
    texts = {
        choice.name: f"choice {place} {choice.text}".strip()
        if choice.is_block
        else in_words(choice.content) or choice.text
        for place, choice in enumerate(answer.choices, 1)
    }
    return about | {"choices": list(texts.items()), "text": "; ".join(texts[n] for n in key.right)}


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
