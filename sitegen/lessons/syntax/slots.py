"""What is left open in a paragraph's HTML, to be filled for each set of data."""

from dataclasses import dataclass

from sitegen.lessons.rendered import Link


@dataclass(frozen=True)
class Value:
    source: str
    line: int


@dataclass(frozen=True)
class Formula:
    parts: tuple[str | Value, ...]
    line: int
    display: bool
    # From \label{…} and \tag{…}.
    id: str | None = None
    tag: str | None = None


@dataclass(frozen=True)
class Blank:
    source: str
    line: int


@dataclass(frozen=True)
class NoteMark:
    name: str
    line: int


@dataclass(frozen=True)
class LinkLabel:
    """The text of a link that was given none."""

    link: Link


@dataclass(frozen=True)
class RawId:
    """An id in the author's own HTML."""

    id: str
    line: int


@dataclass(frozen=True)
class InAttribute:
    """A value or formula where only plain text can go, such as an image's description."""

    slot: Value | Formula


@dataclass(frozen=True)
class MediumWords:
    """What stands within <screen>…</screen> or <paper>…</paper>."""

    medium: str
    parts: tuple[Part, ...]


# A str is finished HTML.
Part = (
    str | Value | Formula | Blank | NoteMark | Link | LinkLabel | RawId | InAttribute | MediumWords
)
