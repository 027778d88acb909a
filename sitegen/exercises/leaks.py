"""Whether a withheld answer can be read somewhere that students can see. Light, for any build."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sitegen.exercises.numerals import NUMERAL, digits_of

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

_CONTEXT = 30


@dataclass(frozen=True)
class Secret:
    """What it takes to recognise one withheld answer. It is cached, and never published."""

    line: int | None
    # "the withheld answer to part B"
    name: str
    # Each way that a page might round it, with no sign or grouping.
    forms: tuple[str, ...]
    # The dataset, x and y of each whole-data fit behind it.
    fits: tuple[tuple[str, str, str], ...]
    datasets: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Secret:
        fits = tuple(map(tuple, data["fits"]))
        return cls(data["line"], data["name"], tuple(data["forms"]), fits, tuple(data["datasets"]))

    def telling(self, least_figures: int) -> Iterator[str]:
        """The forms with too many figures to turn up by chance, as two-digit whole numbers do."""
        for form in self.forms:
            figures = len(form.rstrip("%").replace(".", "").lstrip("0"))
            if figures >= max(least_figures, 3 if form.isdigit() else 0):
                yield form


@lru_cache(maxsize=8)
def numerals_in(text: str) -> dict[str, str]:
    """Each number in some text, with the words round it. A log may be public, so it is masked."""
    found: dict[str, str] = {}
    for numeral in NUMERAL.finditer(text):
        form = digits_of(numeral) + (numeral["percent"] or "")
        before = text[max(0, numeral.start() - _CONTEXT) : numeral.start()]
        after = text[numeral.end() : numeral.end() + _CONTEXT]
        if form not in found:
            found[form] = f"…{before}###{after}…"
    return found


def subject_of(fit: DataModel) -> tuple[str, str, str]:
    """A fit's dataset, its predictors with their form, and its response."""
    terms = ", ".join(term.name for term in fit.terms)
    return fit.sample.dataset.name, f"{terms} {fit.options.log}", fit.y.name
