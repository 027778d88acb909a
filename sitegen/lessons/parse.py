"""A lesson's source becomes a tree. Mistakes are kept, to be shown with all that come later."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sitegen.lessons.syntax.front_matter import (
    FrontMatter,
    check_front_matter,
    set_aside_computed_fits,
    split_front_matter,
)
from sitegen.lessons.syntax.inline import InlineReader
from sitegen.lessons.syntax.lines import BULLET, Lines
from sitegen.lessons.syntax.structure import Footnote, Structure
from sitegen.lessons.syntax.tree import Node
from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.render.macros import Macros
from sitegen.settings.typed import Typed
from sitegen.storage.text import LARGEST_LESSON, decode, read_bytes

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_INDENT = re.compile(
    rf"^[ \t\xa0]*+(?:(?:{BULLET}|>|[0-9]+[.)]|/{{3,}}|#{{1,6}})[ \t\xa0]*)?", re.M
)

Files = Callable[[str, int], bytes]
"""Reads a file by its path below content/, if it is of at most so many bytes."""


def _no_files(path: str, limit: int) -> bytes:
    raise SitegenError(f'there is no file "{path}".')


@dataclass(frozen=True)
class Lesson:
    # Below content/, such as "lessons/a.md"; and the name that messages use.
    path: str
    file: str
    front: FrontMatter
    # Fits that hold {{ values }}, as typed: they can be checked only when those are known.
    computed_fits: Mapping[str, dict[str, object]]
    # The front matter as it was typed, for its lines.
    typed: Typed
    # Fits and values whose mistakes have been reported. None if even their names are unknown.
    broken: frozenset[str] | None
    nodes: tuple[Node, ...]
    footnotes: Mapping[str, Footnote]
    inline: InlineReader
    problems: tuple[Problem, ...]
    files: Files = _no_files
    macros: Macros = field(default_factory=dict)
    # Whether a `solutions_from` has passed. On a student's own sheet, none ever does.
    has_come: Callable[[datetime], bool] = lambda moment: False


def read_front_matter(source: Path, problems: Problems) -> FrontMatter:
    """Just the options that are sound, for when a lesson's text is not wanted."""
    place = Place(source.name)
    lines = split_lines(decode(read_bytes(source, place, LARGEST_LESSON), place))
    typed, _ = split_front_matter(lines, place.file, problems)
    if not typed:
        return FrontMatter()
    return check_front_matter(set_aside_computed_fits(typed)[0], problems)[0]


def parse(source: str | bytes, *, path: str = "lesson.md", file: str | None = None) -> Lesson:
    file, problems, text = file or path, Problems(), ""
    with problems.catching(Place(file)):
        if len(source) > LARGEST_LESSON:
            raise SitegenError(f"this lesson is over the limit of {LARGEST_LESSON / 1e6:g} MB.")
        text = source if isinstance(source, str) else decode(source, Place(file))
    lines = split_lines(text)
    typed, start = split_front_matter(lines, file, problems)
    typed, computed_fits = set_aside_computed_fits(typed) if typed else (None, {})
    front, broken = check_front_matter(typed, problems) if typed else (FrontMatter(), None)
    structure, nodes = Structure(file, problems), tuple[Node, ...]()
    with problems.catching():
        nodes = structure.read(Lines(lines[start:], start + 1))
    return Lesson(
        path=path,
        file=file,
        front=front,
        computed_fits=computed_fits,
        typed=typed or Typed(Place(file, 1)),
        broken=None if broken is None else frozenset(broken),
        nodes=nodes,
        footnotes=structure.footnotes,
        inline=InlineReader(
            file, structure.references, {*front.fits, *computed_fits, *front.values}
        ),
        problems=tuple(problems.found),
    )


def split_lines(text: str) -> list[str]:
    """Lines whose indents are plain spaces, whichever editor or web page they came from."""
    text = _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if "\t" in text or "\xa0" in text:
        text = _INDENT.sub(lambda indent: indent[0].replace("\xa0", " ").expandtabs(4), text)
    return text.split("\n")
