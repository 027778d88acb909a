"""Options that several kinds of figure share."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, Field

from sitegen.problems import in_option
from sitegen.settings.schema import OneOrMore, Options

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel
    from sitegen.analysis.model import Model
    from sitegen.figures.figure import FigureContext


def _pair(given: object) -> object:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise ValueError("a range is a low and a high value, such as [0, 100].")
    return given


def _titled(given: object) -> object:
    if isinstance(given, dict):
        return given
    names = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(name, str) for name in names):
        raise ValueError('name fits as in [a, b], or with titles as in {a: "First", b: "Second"}.')
    return dict.fromkeys(names, "")


# As typed, since an end may be a date.
Limits = Annotated[tuple[str, str], BeforeValidator(_pair)]
# Names of fits, each with a title that may be empty.
TitledFits = Annotated[dict[str, str], BeforeValidator(_titled)]


class FigureOptions(Options):
    reveal: bool = True
    # False says that the `points` typed into a fit are real, and drops the note.
    invented: bool = True

    def fit_names(self) -> tuple[str, ...]:
        return ()

    def for_paper(self) -> dict[str, object]:
        """The options that differ in a still, which nobody can work."""
        return {}


class FitFigure(FigureOptions):
    fit: str

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit,)

    def model(self, context: FigureContext) -> Model:
        with in_option("fit"):
            return context.model(self.fit)

    def rows(self, context: FigureContext) -> DataModel:
        with in_option("fit"):
            return context.model(self.fit).with_rows()


class Ranges(Options):
    x_range: Limits | None = None
    y_range: Limits | None = None
    # False labels the axis of a logged variable with the logarithms themselves.
    original_units: bool = True


class Marking(Options):
    """Which points are picked out."""

    highlight: OneOrMore[str] = ()
    names: bool = False
    flagged: bool = False


def _switch(on: object, off: object) -> BeforeValidator:
    """Let an option that takes a value also take true, for its usual value, and false."""
    meanings = {"true": on, "yes": on, "false": off, "no": off}
    return BeforeValidator(lambda given: meanings.get(str(given).casefold(), given))


Direction = Annotated[Literal["vertical", "horizontal"] | None, _switch("vertical", None)]
Intervals = Annotated[OneOrMore[Literal["confidence", "prediction"]], _switch(["confidence"], [])]
RmsWidths = Annotated[OneOrMore[Annotated[float, Field(gt=0, le=10)]], _switch([1, 2], [])]
Level = Annotated[float, Field(gt=0, lt=1)]
StripCount = Annotated[int, Field(ge=0, le=100), _switch(10, 0)]
