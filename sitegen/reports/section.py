"""What a section is given, and the shape that most sections have."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from markupsafe import Markup

if TYPE_CHECKING:
    from sitegen.render.templates import Templates
    from sitegen.storage.cache import Cache


class Cell(str):
    """Text with a quieter `aside` after it, or in the colour of a good, bad or cautious `tone`."""

    aside: str
    tone: str

    def __new__(cls, text: str, aside: str = "", tone: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.aside, cell.tone = aside, tone
        return cell


@dataclass(frozen=True)
class Table:
    """Plain text. The first cell names its row; the rest are numbers, unless listed in `worded`."""

    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    worded: Collection[int] = ()
    titled: bool = False  # whether sighted readers need the name too
    has_blanks: bool = False


@dataclass(frozen=True)
class SectionContext:
    templates: Templates
    cache: Cache
    # Unique on the page, and the start of every element id in the section.
    id: str
    # The level of the section's topmost headings.
    level: int = 2
    # False asks for stills only.
    live: bool = True
    # Whether cells that are left for students to fill in show their answers.
    solutions: bool = False
    in_lesson: bool = False

    @property
    def has_files(self) -> bool:
        """Whether figures can be saved. That needs scripts, and would weigh a lesson down."""
        return self.live and not self.in_lesson

    def within(self, name: str) -> SectionContext:
        return replace(self, id=f"{self.id}-{name}", level=min(self.level + 1, 6))

    def render(self, template: str, **values: object) -> Markup:
        return self.templates.render(
            f"reports/{template}.html", id=self.id, level=self.level, **values
        )

    def panel(
        self,
        *tables: Table,
        lead: Iterable[str] = (),
        warnings: Iterable[str] = (),
        notes: Iterable[str] = (),
        command: str | None = None,
    ) -> Markup:
        """What was found, then its tables, then how to read them. Empty parts are left out."""
        return self.render(
            "panel",
            lead=list(filter(None, lead)),
            tables=[table for table in tables if table.rows],
            warnings=list(warnings),
            notes=list(filter(None, notes)),
            command=command,
        )
