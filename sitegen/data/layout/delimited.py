"""Text files: which character parts the cells."""

import re

from sitegen.data import limits
from sitegen.data.cells import VALUES, kind_of
from sitegen.data.layout.aligned import GAP, WIDE_GAP, tabbed
from sitegen.data.layout.comments import Comments
from sitegen.data.layout.grid import Grid, count_of
from sitegen.data.origin import Origin
from sitegen.problems import Place
from sitegen.storage.text import as_utf8
from sitegen.wording.numbers import grouped

# A tie goes to the earlier one: a comma is often inside a cell, and a tab hardly ever.
_MARKS = {"tab": b"\t", "semicolon": b";", "bar": b"|", "comma": b","}
_SEP_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(rb'(?<![^\s,;|])"(?:[^"]++|"")*+"(?![^\s,;|])')
_DIGIT = re.compile(rb"\d")
_HEAD_BYTES = 300_000


def read_delimited(data: bytes, origin: Origin) -> Grid:
    text = as_utf8(data, Place(origin.shown_as), origin.settings.encoding)
    _check(text, origin)
    named = origin.settings.delimiter
    mark = _MARKS.get(named or "")
    if declared := _SEP_LINE.match(text):
        text, mark = text[declared.end() - 1 :], mark or declared[1]
    comments = Comments(text)
    if mark is None:
        marks = [GAP, WIDE_GAP] if named else [*_MARKS.values(), GAP, WIDE_GAP]
        mark = _best_mark(text, marks, comments)
    if mark in (GAP, WIDE_GAP):
        return Grid(tabbed(text, mark, comments), b"\t", origin, comments, text[:_HEAD_BYTES])
    return Grid(text, mark, origin, comments)


def _check(text: bytes, origin: Origin) -> None:
    if (place := text.find(b"\0")) >= 0:
        raise origin.error(
            "this line holds a NUL character, so the file is damaged or is not plain text. "
            f"If it is UTF-16, {origin.setting('encoding', 'utf-16-le', 'utf-16-be')}.",
            text.count(b"\n", 0, place),
        )
    if len(text) > limits.ROWS and count_of(text, b"\n") > limits.ROWS + limits.PREAMBLE:
        raise origin.error(f"this table has more than the limit of {grouped(limits.ROWS)} rows.")


def _best_mark(text: bytes, marks: list[bytes], comments: Comments) -> bytes:
    head = text[:_HEAD_BYTES]
    if b'"' in head:
        head = _QUOTED.sub(lambda cell: b"9" if _is_value(cell[0][1:-1]) else b"q", head)
    lines = head.split(b"\n", 2 * limits.PREAMBLE)
    if len(lines) > 2 * limits.PREAMBLE or (len(text) > _HEAD_BYTES and len(lines) > 1):
        lines.pop()
    lines = [line for line in lines if line.strip() and not comments.is_signed(line)]
    lines = lines[:2] + lines[2 :: len(lines) // 24 + 1]
    # Titles and footnotes have spaces, which would speak for the wrong mark.
    marked = [line for line in lines if any(mark in line for mark in _MARKS.values())]
    if 2 * len(marked) > len(lines):
        lines = marked
    sample = b"".join(lines)
    marks = [mark for mark in marks if mark in (b",", GAP, WIDE_GAP) or mark in sample]
    if not re.search(rb"[ \t]", sample) or _splits_names_and_rows_alike(lines):
        marks = [mark for mark in marks if len(mark) == 1] or marks
    return marks[0] if len(marks) == 1 else max(marks, key=lambda mark: _score(lines, mark))


def _splits_names_and_rows_alike(lines: list[bytes]) -> bool:
    """Then spaces are only spaces, although `1,12 kg` could be a decimal and a word."""
    counts = ({line.count(mark) for line in lines} for mark in _MARKS.values())
    is_even = any(len(found) == 1 and 0 not in found for found in counts)
    return is_even and not all(map(_DIGIT.search, lines))


def _is_value(cell: bytes) -> bool:
    return kind_of(cell.decode(errors="ignore")) in VALUES


def _score(lines: list[bytes], mark: bytes) -> float:
    """The right mark gives lines of one width, and leaves their digits in numbers."""
    is_gap = len(mark) > 1
    rows = [re.split(mark, line.strip()) if is_gap else line.split(mark) for line in lines]
    cells = (cell for row in rows for cell in row[:8] if _DIGIT.search(cell))
    are_values = [_is_value(cell) for cell in cells]
    if is_gap and not any(are_values):
        return 0.0
    share = sum(are_values) / max(1, len(are_values))
    # A mark that splits nothing still beats one that splits badly: the table has one column.
    alike = max(
        _alike([len(row) for row in rows]),
        _alike([len(row) - (not row[-1]) for row in rows]),
        0.01,
    )
    return alike + share


def _alike(widths: list[int]) -> float:
    return max(map(widths.count, set(widths) - {0, 1}), default=0) / max(1, len(widths))
