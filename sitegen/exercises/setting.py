"""What every ready-made question starts from."""

from dataclasses import dataclass

from numpy.random import RandomState

from sitegen.analysis.model import Model
from sitegen.storage.cache import digest

Names = dict[str, object]

# Where along x each version's point is, in SDs.
ALONG = (0.8, -0.6, 1.4, -1.0, 0.4, 1.1, -0.3, -1.3, 0.6, 1.7)


@dataclass(frozen=True)
class Setting:
    model: Model
    seed: str
    at: float | None = None
    row: str | None = None
    term: str | None = None
    per: float | None = None

    @property
    def random(self) -> RandomState:
        return RandomState(int(digest(self.seed)[:8], 16))


def the(label: str) -> str:
    """A label as a sentence needs it: "the life span", but plain "x" or "y2"."""
    is_symbol = len(label.rstrip("0123456789")) < 2
    return label if is_symbol or label.lower().startswith("the ") else f"the {label}"
