"""Text whose cells are parted by runs of spaces, rewritten with one tab between them."""

import re

import numpy as np

from sitegen.data.layout.comments import SIGN, Comments

GAP, WIDE_GAP = rb"[ \t]+", rb"[ \t]{2,}|\t"
# Cutting by position holds every line, padded to the longest, in memory.
_MOST_CHARACTERS = 20_000_000
_BEFORE_NAMES = re.compile(rf"\s*(?:{SIGN}(?:\s*[A-Za-z ]+:(?=\s))?)?")
# A unit in brackets belongs to the name before it.
_NAME = re.compile(r'"[^"]*"|\S+(?: [(\[][^()\[\]]*[)\]])?')

Span = tuple[int, int]


def tabbed(text: bytes, gap: bytes, comments: Comments) -> bytes:
    parted = _at_gaps(text, gap)
    if b"  " not in text or len(text) > _MOST_CHARACTERS or b'"' in text or b"\t" in text:
        return parted
    lines = (line for line in parted.split(b"\n") if line.strip() and not comments.is_signed(line))
    widths = [line.count(b"\t") + 1 for line in lines]
    if len(set(widths)) < 2:
        return parted
    return _at_gutters(text, widths[0], comments) or parted


def names_over(heading: str, rows: list[str], width: int) -> list[str] | None:
    """A name or "" for each column of these rows. None if the heading's words do not line up."""
    heading = _BEFORE_NAMES.sub(lambda sign: " " * len(sign[0]), heading.expandtabs(), count=1)
    for between in (r"\s*[,;]\s*", r"\s{2,}"):
        if len(names := re.split(between, heading.strip())) == width and all(names):
            return names
    words = list(_NAME.finditer(heading))
    names, columns = [word[0].strip('"') for word in words], _inked(rows)
    is_laid_out = re.search(r"\S  +\S|^ {4,}\S", heading) and len(columns) == width
    if is_laid_out and words[-1].start() < columns[-1][1]:
        under = [_overlapped(word.span(), columns) for word in words]
        in_turn = all(place in found for place, found in enumerate(under) if found)
        # Names that were only spaced out by eye start at the left and stop short.
        is_placed = words[0].start() > columns[0][1] or width - 1 in under[-1]
        if len(words) != width or (is_placed and not in_turn):
            return _by_place(words, under, width)
    return names if len(names) == width else None


def _overlapped(word: Span, columns: list[Span]) -> list[int]:
    return [k for k, (start, end) in enumerate(columns) if start < word[1] and word[0] < end]


def _by_place(words: list[re.Match[str]], under: list[list[int]], width: int) -> list[str] | None:
    """Only if every word stands over just one column, and most columns get a name."""
    names, end = [""] * width, 0
    for word, found in zip(words, under, strict=True):
        if len(found) != 1 or (names[found[0]] and word.start() > end + 1):
            return None
        names[found[0]], end = f"{names[found[0]]} {word[0]}".strip(), word.end()
    return names if 2 * sum(map(bool, names)) > width else None


def _at_gaps(text: bytes, gap: bytes) -> bytes:
    if gap == GAP and b'"' not in text:
        text = text.replace(b" ", b"\t")
        while b"\t\t" in text:
            text = text.replace(b"\t\t", b"\t")
    else:
        cell_or_gap = rb'((?<!\S)"(?:[^"\n]++|"")*+"(?!\S))|' + gap
        text = re.sub(cell_or_gap, lambda found: found[1] or b"\t", text)
    return text.replace(b"\n\t", b"\n").replace(b"\t\n", b"\n").strip(b"\t")


def _at_gutters(text: bytes, columns: int, comments: Comments) -> bytes | None:
    """Cut where every line has a space, which allows for empty cells and for `New York`."""
    lines = text.split(b"\n")
    spans = _inked([line.decode() for line in lines if not comments.is_signed(line)])
    if len(spans) != columns or columns < 2:
        return None

    def cut(line: str) -> bytes:
        return "\t".join(line[start:end].strip() for start, end in spans).encode()

    return b"\n".join(line if comments.is_signed(line) else cut(line.decode()) for line in lines)


def _inked(lines: list[str]) -> list[Span]:
    """The runs of places at which some line has a character."""
    longest = max(map(len, lines), default=0)
    if not 0 < longest * len(lines) <= _MOST_CHARACTERS:
        return []
    codes = np.array(lines, f"U{longest}").view(np.uint32).reshape(len(lines), longest)
    inked = (codes > ord(" ")).any(axis=0)
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
