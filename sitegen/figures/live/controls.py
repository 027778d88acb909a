"""What a student can set or press. A kind's script reads each control by its name."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar


@dataclass(frozen=True)
class Box:
    """A number to type, beside a slider."""

    name: str
    value: float
    # What an arrow key adds, where the box is not in the slider's units.
    step: float | None = None

    @property
    def text(self) -> str:
        """0.00005, and not 5e-05."""
        return f"{Decimal(f'{self.value:.12g}'):f}"


@dataclass(frozen=True)
class Slider:
    KIND: ClassVar[str] = "slider"

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float = 1
    # What the value means. The script keeps it up to date, as it does a number of the same name.
    text: str = ""
    box: Box | None = None
    # Where there is no slider, its setting is stated, unless the figure says it in another way.
    on_paper: bool = True


@dataclass(frozen=True)
class Switch:
    KIND: ClassVar[str] = "switch"

    name: str
    label: str
    on: bool = False
    value: int = 0


@dataclass(frozen=True)
class Choice:
    """A few options side by side."""

    KIND: ClassVar[str] = "choice"

    name: str
    label: str
    options: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Menu(Choice):
    KIND: ClassVar[str] = "menu"


@dataclass(frozen=True)
class Button:
    KIND: ClassVar[str] = "button"

    name: str
    label: str
    primary: bool = False


Control = Slider | Switch | Choice | Button
