"""Exercises with all their text rendered, in a shape that suits any quiz format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from sitegen.exercises.keys import Key, Mistake
from sitegen.lessons.exercise.elements import Control
from sitegen.lessons.rendered import MARK
from sitegen.problems import Place
from sitegen.publish.quiz.renderers import Fragment


def with_gaps_filled(html: str, fill: Callable[[int], str]) -> Markup:
    return Markup(MARK.sub(lambda gap: str(fill(int(gap[2]))), str(html)))


@dataclass(frozen=True)
class Option:
    html: Fragment
    text: str
    right: bool
    feedback: Fragment


@dataclass(frozen=True)
class Gap:
    """One place to answer."""

    control: Control
    key: Key
    options: tuple[Option, ...]
    mistakes: tuple[tuple[Mistake, Fragment], ...]

    @property
    def notes(self) -> list[Fragment]:
        return [*(option.feedback for option in self.options), *(note for _, note in self.mistakes)]


@dataclass(frozen=True)
class Question:
    kind: str
    letter: str
    # What it needs from outside the exercise, or from another part, when it is asked on its own.
    cited: Markup
    # The exercise's text since the last question.
    lead: Markup
    # It holds a mark for each gap, except for the box of a `numeric` question.
    prompt: Markup
    gaps: tuple[Gap, ...]
    hints: tuple[Markup, ...]
    solution: Markup
    # For any wrong answer.
    feedback: Markup
    # None in a lesson that states no points, where each thing that is asked is worth 1.
    points: float | None

    def worth(self, gaps: int) -> float:
        """The points for this many of its gaps."""
        if self.points is None:
            return 1
        return self.points * gaps / len(self.gaps) if self.gaps else self.points

    def filled(self, fill: Callable[[int], str]) -> Markup:
        """The prompt, with `fill(index)` in each gap."""
        return with_gaps_filled(self.prompt, fill)


@dataclass(frozen=True)
class Variant:
    """One draw of an exercise."""

    questions: tuple[Question, ...]
    # What they need from outside the exercise when they are asked together.
    cited: Markup
    # Text after the last question, and help for the exercise as a whole.
    ending: Markup
    hints: tuple[Markup, ...]
    solution: Markup

    def shared_by(self, question: Question) -> Markup:
        """All that a question needs before it when it is asked on its own."""
        upto = next(at for at, other in enumerate(self.questions) if other is question)
        return question.cited + Markup().join(other.lead for other in self.questions[: upto + 1])


@dataclass(frozen=True)
class QuizExercise:
    # Unique across courses, and the same in every export.
    id: str
    label: str
    title: str
    place: Place
    variants: Sequence[Variant]

    def name(self, *details: str) -> str:
        return ", ".join(filter(None, [self.label, *details])) + (self.title and f": {self.title}")

    def variant_name(self, index: int) -> str:
        """Padded, since question banks sort by name."""
        total = len(self.variants)
        return f"variant {index + 1:0{len(str(total))}}" if total > 1 else ""


@dataclass(frozen=True)
class Quiz:
    """One lesson's exercises."""

    id: str
    title: str
    exercises: Sequence[QuizExercise]
