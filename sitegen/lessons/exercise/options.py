"""The options of an exercise, and of each kind of question."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from sitegen.exercises.precision import MOST_DIGITS
from sitegen.lessons.withholding.options import WithholdingOptions
from sitegen.settings.schema import Options

Lines = Annotated[int, Field(ge=0, le=40)]
Points = Annotated[float, Field(ge=0, le=1000)]


class ExerciseOptions(WithholdingOptions):
    id: str | None = None
    title: str = ""
    given_away: Literal["ok"] | None = None
    print_hints: bool = False
    points: Points | None = None


class QuestionOptions(Options):
    lines: Lines = 0
    points: Points | None = None


class PrecisionOptions(QuestionOptions):
    decimals: int | None = Field(None, ge=-MOST_DIGITS, le=MOST_DIGITS)
    figures: int | None = Field(None, ge=1, le=MOST_DIGITS)
    tolerance: str | None = None


class NumericOptions(PrecisionOptions):
    answer: str
    unit: str | None = None
    lines: Lines = 2


class ChoiceOptions(QuestionOptions):
    order: Literal["sorted", "written"] = "sorted"


class BlanksOptions(PrecisionOptions, ChoiceOptions):
    pass


class TrueFalseOptions(QuestionOptions):
    answer: str


class OpenOptions(QuestionOptions):
    lines: Lines = 4


class FeedbackOptions(Options):
    answer: str | None = None


class ReadyMadeOptions(Options):
    fit: str
    versions: int = Field(4, ge=1, le=10)


class PredictOptions(ReadyMadeOptions):
    at: str | None = None


class ResidualOptions(ReadyMadeOptions):
    row: str | None = None


class RatioOptions(ReadyMadeOptions):
    term: str | None = None
    per: str | None = None


QUESTIONS: dict[str, type[QuestionOptions]] = {
    "numeric": NumericOptions,
    "choice": ChoiceOptions,
    "multiple": ChoiceOptions,
    "true-false": TrueFalseOptions,
    "blanks": BlanksOptions,
    "open": OpenOptions,
    "sketch": QuestionOptions,
}

READY_MADE: dict[str, type[ReadyMadeOptions]] = {
    "predict": PredictOptions,
    "residual": ResidualOptions,
    "line-from-summary": ReadyMadeOptions,
    "rms-error": ReadyMadeOptions,
    "residual-plot": ReadyMadeOptions,
    "audit": ReadyMadeOptions,
    "probability": PredictOptions,
    "odds-ratio": RatioOptions,
    "expected-count": PredictOptions,
    "rate-ratio": RatioOptions,
}


@cache
def with_exercise_options(schema: type[Options]) -> type[ExerciseOptions]:
    """A one-part exercise takes its question's options beside its own."""
    return type(schema.__name__, (ExerciseOptions, schema), {"__module__": __name__})
