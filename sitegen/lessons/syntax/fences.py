"""Reading `/// name | argument` blocks, and catching what was meant to be one."""

import re
from typing import TYPE_CHECKING

from sitegen.lessons.syntax import foreign
from sitegen.lessons.syntax import lines as shapes
from sitegen.lessons.syntax.block_types import BLOCK_NAMES
from sitegen.lessons.syntax.lines import Lines, indent_of
from sitegen.lessons.syntax.spans import scan
from sitegen.lessons.syntax.tree import Block, Node
from sitegen.problems import Place
from sitegen.settings.typed import Typed
from sitegen.settings.yaml_options import read_yaml

if TYPE_CHECKING:
    from sitegen.lessons.syntax.structure import Structure

OPTION = re.compile(r"^ *([A-Za-z_][\w-]{0,40}) ?:", re.MULTILINE)
_HEADER = re.compile(r"(?P<space> *)(?P<name>[\w-]*) *(?P<bar>\|?) *(?P<argument>.*)")
_LOOKALIKE = re.compile(
    r"^ *(?:(?P<fence>/[/ ]{0,8}|\\{3,}+ *)(?P<name>[A-Za-z]+) *(?:\|.*)?$"
    r"|(?P<foreign>:{3,}+|!!!|\?\?\?\+?) *[{.\w]|//$)|(?P<trailing>(?<![:/])///+) *$",
    re.MULTILINE,
)


def read_block(structure: Structure, lines: Lines) -> tuple[Node, ...]:
    """The block that opens here, and anything that it swallowed by not being closed."""
    number, start, outer_margin = lines.number, lines.index, lines.margin
    lines.margin += indent_of(lines.peek())
    opening = shapes.BLOCK_FENCE.match(lines.take())
    assert opening
    fence = opening["fence"]
    name, argument = _header(structure, fence, opening["rest"].rstrip(), number)
    options = _options(structure, lines, number)

    structure.open_fences.append(fence)
    structure.check_depth(len(structure.open_fences), "blocks", number)
    children = structure.read(lines, in_block=True)
    structure.open_fences.pop()

    closing, swallowed = lines.peek().strip(), children[:0]
    if closing == fence:
        lines.take()
    elif closing and closing not in structure.open_fences:
        structure.report(
            f'"{fence} {name}" on line {number} must be closed by "{fence}", not "{closing}".',
            lines.number,
        )
        lines.take()
    else:
        structure.report(f'"{fence} {name}" is never closed. End it with "{fence}".', number)
        peers = (i for i, child in enumerate(children) if _fence_of(child) == fence)
        end = next(peers, len(children))
        children, swallowed = children[:end], children[end:]
    lines.margin = outer_margin
    source = "\n".join(lines.texts[start : lines.index])
    return Block(name, number, argument, options, children, source), *swallowed


def report_lookalikes(structure: Structure, text: str, line: int) -> None:
    """A mistyped fence would publish its block, answers and all, as a paragraph."""
    if not _LOOKALIKE.search(text):
        return
    # Code and maths are blanked out, keeping their lines.
    prose = "".join(
        span.text if span.kind == "text" else "…" + "\n…" * text.count("\n", span.start, span.end)
        for span in scan(text, line)
    )
    for number, typed in enumerate(prose.split("\n"), line):
        found = _LOOKALIKE.search(typed)
        if found is None or (found["name"] and found["name"].lower() not in BLOCK_NAMES):
            continue
        if found["foreign"]:
            message = foreign.mistake(typed.strip(), typed)
        elif found["name"]:
            message = f'a block opens with three or more slashes: "/// {found["name"].lower()}".'
        else:
            message = 'a block closes with three or more slashes, on a line of their own: "///".'
        structure.report(message, number)


def _header(structure: Structure, fence: str, rest: str, line: int) -> tuple[str, str]:
    header = _HEADER.fullmatch(rest)
    assert header
    name, argument = header["name"], header["argument"]
    if not header["space"] or (argument and not header["bar"]):
        proper = f"{fence} {name or 'name'}" + (f" | {argument[:60]}" if argument else "")
        structure.report(f'write this line as "{proper}".', line)
    return name, argument


def _options(structure: Structure, lines: Lines, line: int) -> Typed | None:
    """The lines right below the fence that are indented by four spaces."""
    texts: list[str] = []
    while indent_of(lines.peek(blanks := lines.blanks_ahead())) >= 4:
        following = lines.peek(blanks)
        if shapes.BLOCK_FENCE.match(following) or (blanks and not texts):
            break
        if blanks and indent_of(following) == 4 and not OPTION.match(following):
            break
        texts += [lines.take() for _ in range(blanks + 1)]
    place = Place(structure.file, line)
    if not texts:
        return Typed(place)
    if not OPTION.match(texts[0]) and not texts[0].lstrip().startswith("#"):
        message = 'only options, such as "fit: life", are indented below the opening of a block.'
        structure.report(message + " Its text starts at the margin.", line + 1)
        return None
    with structure.problems.catching():
        return read_yaml("\n".join(texts), place)
    return None


def _fence_of(node: Node) -> str:
    opening = shapes.BLOCK_FENCE.match(node.source) if isinstance(node, Block) else None
    return opening["fence"] if opening else ""
