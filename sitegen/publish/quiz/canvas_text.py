"""HTML that comes through Canvas's sanitiser whole, and within its limit on a question's length."""

import re
from collections.abc import Callable

from markupsafe import Markup

from sitegen.lessons.plain_text import readable_text
from sitegen.publish.quiz.fragments import Attachments
from sitegen.publish.spreadsheet import table_bytes, text_cell
from sitegen.render.templates import built_in_templates
from sitegen.wording import notation
from sitegen.wording.numbers import MINUS, SUPERSCRIPTS

LONGEST_TEXT = 16_384
# Canvas measures a question while a name of its own stands for each file. This is the longest.
_ADDRESS = 80
_OWN_ADDRESS = re.compile(r' (?:src|href)="(?!#|https?:)([^"]*)"')
_SELF_CLOSED = re.compile(r"<(\w+)[^<>]*/>")
_SPACE = re.compile(r'<mspace width="([0-9.]+)r?(em|ex)"[^<>]*/>')
_UPRIGHT = re.compile(r"<mrow><mspace/>(<mi[^<>]*>[^<>]*</mi>)</mrow>")
_ALIGNED = re.compile(r'<mtd(?= style="[^"]*text-align: (left|right))')
_TABLE = re.compile(r"<table\b(?:[^<]++|<(?!/?table\b))*+</table>")
_NOT_DATA = re.compile(r"\[blank\d+\]|\(\d+\) ______|<img\b| (?:col|row)span=")
_ROW = re.compile(r"<tr\b.*?</tr>", re.S)
_CELL = re.compile(r"<t[dh]\b[^<>]*>(.*?)</t[dh]>", re.S)
_FOR_PROGRAMS = {raised: plain for plain, raised in SUPERSCRIPTS.items()} | {ord(MINUS): "-"}


def lean(html: str) -> Markup:
    """Canvas takes the width from an `mspace`, and leaves that of an `mpadded`."""
    html = _UPRIGHT.sub(r"\1", str(html)).replace("&ApplyFunction;", "\u2061")
    html = _SPACE.sub(lambda gap: f'<mpadded width="{float(gap[1]):.3g}{gap[2]}"></mpadded>', html)
    return Markup(_ALIGNED.sub(r'<mtd columnalign="\1"', html))


def stored_length(html: str) -> int:
    """The most characters that this can have once Canvas has read it and written it out again."""
    html = str(html)
    entities = len("nbsp;") * html.count("\xa0") + html.count("&#34;")
    end_tags = sum(len(tag) + 2 for tag in _SELF_CLOSED.findall(html))
    addresses = sum(max(0, _ADDRESS - len(address)) for address in _OWN_ADDRESS.findall(html))
    return len(html) + entities + end_tags + addresses


def shortened(html: str, files: Attachments, lose: Callable[[str], None]) -> Markup:
    """With its tables as files, from the longest down, until it fits or there are no more."""
    html = str(html)
    if stored_length(html) > LONGEST_TEXT:
        tables = (table for table in _TABLE.findall(html) if not _NOT_DATA.search(table))
        for table in sorted(tables, key=len, reverse=True):
            html = html.replace(table, _attached(table, files))
            lose("is too long for Canvas, so students get a table of it as a CSV file")
            if stored_length(html) <= LONGEST_TEXT:
                break
    return Markup(html)


def _attached(table: str, files: Attachments) -> str:
    marks = notation.current()
    group, decimal = re.escape(marks.group), re.escape(marks.decimal)
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}})"
    number = re.compile(rf"[-{MINUS}]?{whole}(?:{decimal}\d+)?(?: × 10[⁻⁰¹²³⁴-⁹]+)?")

    def cell(html: str) -> str:
        text = html if number.fullmatch(html) else readable_text(html)
        if not number.fullmatch(text):
            return text_cell(text)
        text = text.replace(" × 10", "e").replace(marks.group, "").replace(marks.decimal, ".")
        return text.translate(_FOR_PROGRAMS)

    rows = [list(map(cell, _CELL.findall(row))) for row in _ROW.findall(table)]
    address = files.add(".csv", table_bytes(rows))
    return built_in_templates().render("quiz/attached.html", address=address)
