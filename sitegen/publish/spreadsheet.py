"""Text in a CSV that a spreadsheet will open."""

import codecs
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
# Where the list separator is a semicolon or a tab, a new cell starts after one, quoted or not.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')


def text_cell(text: str) -> str:
    """One cell, with an apostrophe before anything that would be run as a formula."""
    text = _INNER_FORMULA.sub("'", text)
    if _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def number_cell(value: float) -> str:
    """The fewest digits that read back as the very same number."""
    return repr(value + 0.0).removesuffix(".0")


def table_bytes(rows: Iterable[Iterable[str]], line_end: str = "\r\n") -> bytes:
    """Finished cells as a file. Excel takes it for UTF-8 only if it has the mark."""
    text = "".join(",".join(row) + line_end for row in rows)
    # Older versions of R would put the mark into the first column's name.
    return (b"" if text.isascii() else codecs.BOM_UTF8) + text.encode()
