"""An evaluated exercise. Pages render it; quizzes and teachers' keys read it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from sitegen.analysis.quantity import Quantity
from sitegen.exercises.keys import Key, NumberKey
from sitegen.expressions.scope import Scope
from sitegen.lessons.blocks.solution import Solution
from sitegen.lessons.page import Content, Element, Number, Page
from sitegen.lessons.rendered import mark
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.withholding.statements import Statement, of_key
from sitegen.problems import Place

Control = Literal["number", "words", "list", "choice", "multiple", "true-false"]

_NO_NAMES = Scope()


@dataclass(frozen=True)
class Choice:
    # Made from its words alone, so it is no clue to the key.
    name: str
    text: str
    content: Content
    right: bool
    feedback: Content = ()
    # It holds more than one line of text: paragraphs, a table or a figure.
    is_block: bool = False
    # The expression that makes it right; "" if it is right when no other is.
    condition: str = ""


@dataclass(frozen=True)
class Field(Element):
    """One place to answer: a box, a blank or a set of choices."""

    control: Control
    key: Key
    withheld: bool
    # Its place among its question's fields, from 0.
    index: int = 0
    in_text: bool = False
    choices: tuple[Choice, ...] = ()
    # The teacher's words for the first of a number key's mistakes.
    foreseen: tuple[Content, ...] = ()
    # What the key was worked out from, for telling whether a page gives it away.
    reads: tuple[Quantity, ...] = ()
    # A number's expression, and the names that it or the choices' conditions use.
    source: str = ""
    scope: Scope = _NO_NAMES

    def feedback(self, written: Callable[[Content], str]) -> list[tuple[str, str]]:
        """Each note, by the name of the choice or the number of the mistake that earns it."""
        if isinstance(self.key, NumberKey):
            own = list(map(written, self.foreseen))
            notes = [*own, *(mistake.feedback for mistake in self.key.mistakes[len(own) :])]
            return [(str(index), note) for index, note in enumerate(notes)]
        return [(c.name, written(c.feedback)) for c in self.choices if c.feedback]

    def render(self, page: Renderer) -> Markup:
        if page.target == "quiz":
            return mark("placeholder", self.index)
        html = page.template(
            "exercises/blank.html" if self.in_text else "exercises/answer.html",
            field=self,
            id=page.unique_id("answer"),
            key=None if page.hides(self.withheld) else self.key.for_page(),
            choices=[(c, "" if self.in_text else page.html(c.content)) for c in self.choices],
        )
        return page.unsearched(html)


@dataclass(frozen=True)
class Help:
    hints: tuple[Content, ...] = ()
    solutions: tuple[Solution, ...] = ()

    def render(self, page: Renderer) -> dict[str, object]:
        return {
            "hints": [page.unsearched(page.html(hint)) for hint in self.hints],
            "solution": page.html(self.solutions),
        }


@dataclass(frozen=True)
class Part(Element):
    """One question. Its prompt holds its blanks or choices, but not a `numeric` box."""

    kind: str
    # "" for the only part.
    letter: str
    prompt: Content
    fields: tuple[Field, ...]
    help: Help
    withheld: bool
    place: Place
    lines: int = 0
    # Shown after any wrong answer.
    feedback: Content = ()
    # A sketch's empty axes.
    axes: Content = ()
    # The whole exercise's solutions, which serve a part that has none of its own.
    shared_solutions: tuple[Solution, ...] = ()
    # Its own, or its share of the exercise's.
    stated_points: float | None = None
    # Its source, with no trace of the answer.
    wording: str = ""

    @property
    def points(self) -> float:
        return 1.0 if self.stated_points is None else self.stated_points

    def render(self, page: Renderer) -> Markup:
        hidden = page.hides(self.withheld)
        solutions = self.help.solutions or self.shared_solutions
        is_solved = any(not page.hides(solution.withheld) for solution in solutions)
        prompt, axes = page.html(self.prompt), page.html(self.axes)
        if page.page.student is not None:
            page.prompts.append(str(prompt))
        notes = [] if hidden else list(self._notes(page))
        if not hidden:
            page.explanations.append(self._keys)
        return page.template(
            "exercises/part.html",
            part=self,
            prompt=prompt,
            shows_points=bool(self.letter) and _shows_points(page.page),
            axes=axes,
            box=page.html(self.fields) if self.kind == "numeric" else "",
            can_check=not hidden and (bool(self.fields) or is_solved),
            notes=notes,
            shows_key=bool(self.fields) and not hidden and (page.solutions or not is_solved),
            for_teacher=page.solutions,
            unsearched=page.unsearched,
            **self.help.render(page),
        )

    def _keys(self) -> Iterator[Statement]:
        for field in self.fields:
            if isinstance(field.key, NumberKey) and field.reads:
                yield of_key(field.key.value, field.reads, self.place.line)

    def _notes(self, page: Renderer) -> Iterator[tuple[str, str]]:
        for field in self.fields:
            notes = field.feedback(page.html)
            yield from ((f"{field.index}-{name}", note) for name, note in notes)
        if self.feedback:
            yield "wrong", page.html(self.feedback)


@dataclass(frozen=True)
class Version:
    """A whole set of questions. Only a ready-made exercise has more than one."""

    # The parts, and the text before, between and after them.
    content: Content
    help: Help = Help()

    @property
    def parts(self) -> list[Part]:
        return [piece for piece in self.content if isinstance(piece, Part)]


@dataclass(frozen=True)
class Exercise(Element):
    number: Number
    title: Content
    # Text that comes before every version.
    lead: Content
    versions: tuple[Version, ...]
    withheld: bool
    print_hints: bool
    place: Place
    # The author accepts that its withheld answers can be read elsewhere.
    given_away: bool = False

    @property
    def parts(self) -> list[Part]:
        """Those that go on paper, in a teacher's key and in a quiz."""
        return self.versions[0].parts

    def render(self, page: Renderer) -> Markup:
        id, hidden = page.anchor(self.number), page.hides(self.withheld)
        # Feedback and hints may define a term, which the glossary would then give away.
        defined = len(page.definitions)
        title, lead = page.html(self.title), page.html(self.lead)
        versions = [
            {"body": page.html(version.content), **version.help.render(page)}
            for version in self.versions
        ]
        del page.definitions[defined:]
        points = sum(part.points for part in self.parts) if _shows_points(page.page) else None
        page.points += points or 0
        return page.template(
            "exercises/exercise.html",
            id=id,
            label_id=page.unique_id("exercise-label"),
            label=self.number.label,
            title=title,
            lead=lead,
            points=points,
            versions=versions,
            hidden=hidden,
            for_teacher=page.solutions,
            print_hints=self.print_hints,
            is_first=len(page.exercise_ids) == 1,
            unsearched=page.unsearched,
        )


def exercises_of(page: Page) -> list[Exercise]:
    return [element for element in page.exercises if isinstance(element, Exercise)]


def states_points(page: Page) -> bool:
    parts = (part for exercise in exercises_of(page) for part in exercise.parts)
    return any(part.stated_points is not None for part in parts)


def _shows_points(page: Page) -> bool:
    """A lesson that is only for practice has no use for them."""
    return page.student is not None or states_points(page)
