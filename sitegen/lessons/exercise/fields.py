"""The places to answer, each with its key: number boxes, choices and blanks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from markupsafe import Markup

from sitegen.analysis.model import Model
from sitegen.analysis.quantity import Quantity, quantity
from sitegen.exercises.blanks import ListBlank, NumberBlank, WordsBlank, lone_value, read_blank
from sitegen.exercises.choices import refuse_repeats, right_choices, sort_key
from sitegen.exercises.givens import Context
from sitegen.exercises.keys import ChoicesKey, WordsKey
from sitegen.exercises.lenses import read_by
from sitegen.exercises.number_key import number_key
from sitegen.exercises.precision import Request, without_filters
from sitegen.expressions.syntax import names_in
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.exercise.elements import Choice, Control, Field
from sitegen.lessons.exercise.options import BlanksOptions
from sitegen.lessons.exercise.wording import split_choice, wording
from sitegen.lessons.page import Content, Element, Templated
from sitegen.lessons.plain_text import plain_text, readable_text
from sitegen.lessons.syntax.tree import Block, Item, Items, Node, Paragraph, Quote
from sitegen.problems import Problem, SitegenError, in_option, located
from sitegen.settings.schema import Options
from sitegen.storage.cache import digest
from sitegen.wording.notation import ENGLISH, current, written_in

_FIXED_BOXES = {"": "false", "x": "true", "else": ""}
_MARK_A_CHOICE = 'Mark one with "[x]", or use "[if CONDITION]" and "[else]".'
_MARK_AN_ENTRY = "Star one, as in [[ *up | down ]], or write [[ up if CONDITION | down ]]."


def number_field(
    request: Request,
    lesson: Evaluator,
    context: Context,
    line: int,
    foreseen: Sequence[tuple[float, Content]] = (),
) -> Field:
    key = number_key(request, lesson.scope, context, [answer for answer, _ in foreseen])
    # A ready-made question's precision is not the author's to change.
    for caution in () if lesson.generated_at else key.cautions:
        lesson.problems.warn(caution, lesson.place(line))
    source = without_filters(request, lesson.scope).source
    notes = tuple(note for _, note in foreseen)
    made = Field("number", key, lesson.withhold, foreseen=notes, reads=_reads(source, lesson))
    return replace(made, source=source, scope=lesson.scope)


def true_false_field(answer: str, lesson: Evaluator) -> Field:
    source = answer.lower() if answer.lower() in ("true", "false") else _unbraced(answer)
    with in_option("answer"):
        truth = lesson.scope.truth(source)
    choices = [
        Choice("true", "True", (Markup("True"),), truth, condition=source),
        Choice("false", "False", (Markup("False"),), not truth),
    ]
    return _picking("true-false", choices, lesson)


def choices_field(items: Items, control: Control, order: str, lesson: Evaluator) -> Field:
    with located(lesson.place(items.line)):
        marks = [_mark(item, lesson) for item in items.items]
        right = right_choices(marks, several=control == "multiple", how=_MARK_A_CHOICE)
        texts = [_first_words(split_choice(item)[0], lesson) for item in items.items]
        refuse_repeats([t for t, item in zip(texts, items.items, strict=True) if _is_line(item)])
    listed = list(zip(texts, items.items, right, strict=True))
    if order == "sorted":
        # Sorted before they are evaluated, or the numbers of their figures would tell the order.
        listed.sort(key=lambda entry: (sort_key(entry[0]), _tie_break(entry[1])))
    choices = []
    for place, (text, item, is_right) in enumerate(listed):
        label, notes = split_choice(item)
        in_english = _in_english(text, partial(_first_words, label, lesson))
        name = digest(in_english, "" if _is_line(item) else str(place))[:8]
        content = lesson.content(label, tight=_is_line(item))
        feedback = tuple(piece for note in notes for piece in _feedback(note, lesson))
        is_block, condition = not _is_line(item), _condition(item.box or "")
        shown = _first_words(label, lesson, readable_text)
        choices.append(Choice(name, shown, content, is_right, feedback, is_block, condition))
    return _picking(control, choices, lesson)


@dataclass(frozen=True)
class Blanks:
    """Turns each `[[ … ]]` of one question into a field."""

    options: BlanksOptions
    lesson: Evaluator
    context: Context
    fields: list[Field] = field(default_factory=list)
    # Including any that failed.
    lines: list[int] = field(default_factory=list)

    def __call__(self, source: str, line: int) -> Element:
        self.lines.append(line)
        blank = read_blank(source)
        value = lone_value(blank) if isinstance(blank, WordsBlank) else None
        if value and isinstance(self.lesson.scope.evaluate(value), int | float):
            blank = NumberBlank(value, None)
        if isinstance(blank, NumberBlank):
            asked = self.options
            tolerance = blank.tolerance or asked.tolerance
            request = Request(blank.source, asked.decimals, asked.figures, tolerance)
            made = number_field(request, self.lesson, self.context, line)
        elif isinstance(blank, WordsBlank):
            key = WordsKey(tuple(self._text(answer, line) for answer in blank.right))
            made = Field("words", key, self.lesson.withhold)
        else:
            made = self._list(blank, line)
        self.fields.append(replace(made, index=len(self.fields), in_text=True))
        return self.fields[-1]

    def _list(self, blank: ListBlank, line: int) -> Field:
        scope, entries = self.lesson.scope, blank.entries
        otherwise = "" if sum(not entry.condition for entry in entries) == 1 else "false"
        conditions = [e.condition or ("true" if e.starred else otherwise) for e in entries]
        marks = [scope.truth(condition) if condition else None for condition in conditions]
        right = right_choices(marks, several=False, how=_MARK_AN_ENTRY)
        labels = [self._label(entry.text, line) for entry in entries]
        refuse_repeats([_plain(label) for label in labels])
        choices = []
        for entry, label, is_right, when in zip(entries, labels, right, conditions, strict=True):
            name = digest(_in_english(_plain(label), partial(self._text, entry.text, line)))[:8]
            shown = _plain(label, readable_text)
            choices.append(Choice(name, shown, label, is_right, condition=when))
        if self.options.order == "sorted":
            choices.sort(key=lambda choice: (sort_key(choice.text), choice.text))
        return _picking("list", choices, self.lesson)

    def _text(self, source: str, line: int) -> str:
        return _plain(self._label(source, line))

    def _label(self, source: str, line: int) -> Content:
        return self.lesson.within(blank=None).inline(source, line)


def _picking(control: Control, choices: Sequence[Choice], lesson: Evaluator) -> Field:
    right = [(place, choice) for place, choice in enumerate(choices, 1) if choice.right]
    texts = (
        " ".join(filter(None, [f"choice {place}", c.text and f"({c.text})"]))
        if c.is_block
        else c.text
        for place, c in right
    )
    listed = "; ".join(text.removesuffix(".") if right[1:] else text for text in texts)
    key = ChoicesKey(tuple(choice.name for _, choice in right), listed)
    conditions = (choice.condition for choice in choices if choice.condition)
    reads = tuple(read for source in conditions for read in _reads(source, lesson))
    return Field(
        control, key, lesson.withhold, choices=tuple(choices), reads=reads, scope=lesson.scope
    )


def _in_english(text: str, write: Callable[[], str]) -> str:
    """A saved answer names its choice by these words, so a change of language must leave them."""
    if current() == ENGLISH:
        return text
    with written_in(ENGLISH):
        return write()


def _reads(source: str, lesson: Evaluator) -> tuple[Quantity, ...]:
    read = read_by(lesson.scope, source)[1]
    if ".checks" in source:
        # A verdict is not a number, so no lens sees it.
        named = map(lesson.scope.evaluate, names_in(source))
        read += [quantity(0, "verdict", fit) for fit in named if isinstance(fit, Model)]
    return tuple(read)


def _mark(item: Item, lesson: Evaluator) -> bool | None:
    place = lesson.place(item.line)
    if item.box is None:
        raise SitegenError(Problem('this choice needs a box before it: "- [ ]" or "- [x]".', place))
    if not split_choice(item)[0]:
        raise SitegenError(Problem("this choice has no text.", place))
    with located(place):
        return lesson.scope.truth(condition) if (condition := _condition(item.box)) else None


def _condition(box: str) -> str:
    return _FIXED_BOXES.get(box, _unbraced(box.removeprefix("if ")))


def _unbraced(source: str) -> str:
    return source.strip().removeprefix("{{").removesuffix("}}")


def _is_line(item: Item) -> bool:
    label = split_choice(item)[0]
    return len(label) == 1 and isinstance(label[0], Paragraph)


def _tie_break(item: Item) -> str:
    label = split_choice(item)[0]
    return digest(wording(label), *(node.source for node in label if isinstance(node, Block)))


def _first_words(
    label: Sequence[Node], lesson: Evaluator, as_text: Callable[[str], str] = plain_text
) -> str:
    if not isinstance(label[0], Paragraph):
        return ""
    aside = lesson.within(ids={}, counts=Counter())
    return _plain(aside.inline(label[0].text, label[0].line), as_text)


def _plain(content: Content, as_text: Callable[[str], str] = plain_text) -> str:
    def html(pieces: Content) -> str:
        nested = (html(p.content) if isinstance(p, Templated) else p for p in pieces)
        return "".join(piece for piece in nested if isinstance(piece, str))

    return as_text(html(content))


def _feedback(note: Quote | Block, lesson: Evaluator) -> Content:
    if isinstance(note, Block):
        lesson.options(note, Options)
    return lesson.solution().content(note.children)
