"""What a kind of figure is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from sitegen.analysis.model import Model
    from sitegen.data.dataset import Dataset
    from sitegen.render.templates import Templates
    from sitegen.storage.cache import Cache


@dataclass(frozen=True)
class FigureContext:
    model: Callable[[str], Model]
    dataset: Callable[[str], Dataset]
    templates: Templates
    cache: Cache
    # Unique on the page, and the start of every element id in the figure.
    id: str
    # False keeps fitted values, residuals and verdicts out of the words and tables.
    reveal: bool = True
    # False asks for stills only, as in a PDF or a quiz.
    live: bool = True
    # Whether SDs divide by n − 1, in a figure that has no fit to say so.
    sample_sd: bool = False


@dataclass(frozen=True)
class Values:
    """A figure's numbers as a table, for those who cannot see it or want them exactly."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    remark: str = ""
    # Whether the first column is text.
    named: bool = False
    # Whether it holds results, which could be withheld answers, and not rows of data.
    is_summary: bool = False


@dataclass(frozen=True)
class Figure:
    # Everything inside the figure element except the caption.
    html: Markup
    description: str
    # Each chart as a file of its own, in light colours and with its legend.
    svgs: tuple[str, ...] = ()
    note: str = ""
