"""A lesson as it was typed: nested nodes that know their lines, with nothing computed yet."""

from dataclasses import dataclass

from sitegen.settings.typed import Typed


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: int


@dataclass(frozen=True)
class Heading:
    text: str
    line: int
    level: int
    id: str | None = None


@dataclass(frozen=True)
class Code:
    text: str
    line: int
    language: str = ""
    fenced: bool = True


@dataclass(frozen=True)
class RawHtml:
    text: str
    line: int


@dataclass(frozen=True)
class Rule:
    line: int


@dataclass(frozen=True)
class Table:
    """The first row is the header. An alignment is "left", "center", "right" or ""."""

    rows: tuple[tuple[Paragraph, ...], ...]
    line: int
    alignments: tuple[str, ...]


@dataclass(frozen=True)
class Quote:
    """`alert` is the NOTE of GitHub's `> [!NOTE]`, in lower case."""

    children: tuple[Node, ...]
    line: int
    alert: str = ""


@dataclass(frozen=True)
class Item:
    """`box` is what stood in a leading `[ ]`, `[x]`, `[if …]`, `[else]` or `[{{ … }}]`."""

    children: tuple[Node, ...]
    line: int
    box: str | None = None


@dataclass(frozen=True)
class Items:
    """A list, numbered from `start` if that is given. A loose one has blank lines in it."""

    items: tuple[Item, ...]
    line: int
    start: int | None = None
    loose: bool = False


@dataclass(frozen=True)
class Block:
    """`/// name | argument`, with its options and body."""

    name: str
    line: int
    argument: str
    # None when the options could not be read, which has been reported already.
    options: Typed | None
    children: tuple[Node, ...]
    # From the opening fence to the closing one.
    source: str


Node = Paragraph | Heading | Code | RawHtml | Rule | Table | Quote | Items | Block
