"""Reading the nodes that hold no others: text, headings, code and tables."""

import re
from typing import TYPE_CHECKING

from sitegen.lessons.syntax import foreign
from sitegen.lessons.syntax import lines as shapes
from sitegen.lessons.syntax.lines import Lines, dedent, indent_of, starts_something
from sitegen.lessons.syntax.spans import prose_in, scan
from sitegen.lessons.syntax.tree import Code, Heading, Paragraph, Table
from sitegen.wording.words import count

if TYPE_CHECKING:
    from sitegen.lessons.syntax.structure import Structure

_MAY_RUN_ON = re.compile(r"\$\$|\\[\[(b]|<|\{\{")
# R Markdown marks a heading as unnumbered, which here they all are.
_HEADING_ID = re.compile(r"\{:? ?(?:#([^\s{}]{1,100})(?: -| \.unnumbered)?|-|\.unnumbered) ?\}$")
_BAR = re.compile(r"\\.|\|")


def read_text(lines: Lines, *, html: bool = False) -> str:
    """A paragraph, or raw HTML. Open maths or an open comment keeps its lines, list-like or not."""
    texts: list[str] = []
    while True:
        line = lines.take()
        texts.append(line if html else line.lstrip(" "))
        while awaited := _left_open(line, html):
            line = _take_until(awaited, lines, texts)
        if not lines.peek().strip() or _ends_text(lines, html, texts):
            return "\n".join(texts).rstrip()


def _ends_text(lines: Lines, html: bool, texts: list[str]) -> bool:
    line = lines.peek()
    if html:
        comment_ended = texts[0].lstrip().startswith("<!--") and texts[-1].rstrip().endswith("-->")
        return comment_ended or bool(
            shapes.BLOCK_FENCE.match(line) or shapes.CODE_FENCE.match(line)
        )
    table = "|" in line and shapes.alignments(lines.peek(1))
    return bool(starts_something(line) or table or shapes.UNDERLINE.match(line))


def _left_open(line: str, html: bool) -> str:
    if not _MAY_RUN_ON.search(line):
        return ""
    return next((span.awaits for span in scan(line, 0, markdown=not html) if span.awaits), "")


def _take_until(closing: str, lines: Lines, texts: list[str]) -> str:
    """Add lines up to the one that holds `closing`, and return what follows it there."""
    verbatim = closing.endswith(">")
    while lines:
        line = lines.peek()
        if not verbatim and (not line.strip() or shapes.BLOCK_FENCE.match(line)):
            break
        texts.append(lines.take())
        if closing in line:
            return line.partition(closing)[2]
    return ""


def read_heading(text: str, line: int, level: int) -> Heading:
    text = text.strip()
    if (bare := text.rstrip("#")).endswith(" "):
        text = bare.rstrip()
    named = _HEADING_ID.search(text)
    return Heading(
        text[: named.start()].rstrip() if named else text, line, level, named and named[1]
    )


def read_code(structure: Structure, lines: Lines) -> Code | Paragraph:
    """A fenced block. GitHub's ```math is display maths."""
    number, indent = lines.number, indent_of(lines.peek())
    opening = shapes.CODE_FENCE.match(lines.take())
    assert opening
    fence, code = opening["fence"], []
    while lines:
        line = lines.take()
        closes = line.strip().startswith(fence) and not line.strip().strip(fence[0])
        if closes and indent_of(line) < indent + 4:
            break
        code.append(dedent(line, indent))
    else:
        structure.report(f'this code is never closed. End it with a line of "{fence}".', number)
    if foreign.is_directive(info := opening["info"].strip()):
        structure.report(foreign.mistake(fence + info, info), number)
    language = re.search(r"[\w+#-]+", info)
    if language and language[0] == "math":
        return Paragraph("\n".join(["$$", *code, "$$"]), number)
    return Code("\n".join(code), number, language[0].lower() if language else "")


def read_table(structure: Structure, lines: Lines) -> Table:
    number = lines.number
    rows = [_cells(lines.take(), number)]
    alignments = shapes.alignments(lines.take()) or ()
    if len(alignments) != len(rows[0]):
        structure.report(
            f"this table has {count(len(rows[0]), 'heading')}, but the line of dashes below has "
            f"{count(len(alignments), 'column')}.",
            number,
        )
        alignments = ("",) * len(rows[0])
    while "|" in lines.peek() and not starts_something(lines.peek()):
        line = lines.number
        row = _cells(lines.take(), line)
        if len(row) == len(alignments):
            rows.append(row)
        else:
            structure.report(
                f"this row has {count(len(row), 'cell')}, but its table has "
                f'{count(len(alignments), "column")}. Write a bar inside a cell as "\\|".',
                line,
            )
    return Table(tuple(rows), number, alignments)


def _cells(text: str, line: int) -> tuple[Paragraph, ...]:
    """Split at bars, but not those in code, maths, values or blanks."""
    text = text.strip()
    bars = [
        start + bar.start()
        for start, prose in prose_in(text)
        for bar in _BAR.finditer(prose)
        if bar[0] == "|"
    ]
    edges = zip([-1, *bars], [*bars, len(text)], strict=True)
    cells = [text[start + 1 : end] for start, end in edges]
    cells = cells[text.startswith("|") : -1 if bars[-1:] == [len(text) - 1] else None]
    # GitHub has authors escape every bar in a table, even in code and maths.
    return tuple(Paragraph(cell.strip().replace("\\|", "|"), line) for cell in cells)
