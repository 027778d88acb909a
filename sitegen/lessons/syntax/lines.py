"""What a line of a lesson looks like, and a cursor over lines."""

import re
from dataclasses import dataclass

BLOCK_FENCE = re.compile(r" *(?P<fence>/{3,})(?P<rest>.*)")
CODE_FENCE = re.compile(r" *(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*)")
HEADING = re.compile(r" {0,3}(?P<level>#{1,6})(?: +(?P<text>.*)|$)")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}+ *$")
UNDERLINE = re.compile(r" {0,3}(=+|-{2,}) *$")
QUOTE = re.compile(r" {0,3}> ?")
# A list pasted from a word processor keeps its bullets, some as characters of the Symbol font.
BULLET = "[-*+•◦▪\uf0a7\uf0b7]"
ITEM = re.compile(rf"(?P<indent> *)(?:{BULLET}|(?P<number>[0-9]{{1,9}})[.)])(?: {{1,4}}(?! )| |$)")
FOOTNOTE = re.compile(r" {0,3}\[\^(?P<name>[^\s\[\]]{1,100})\]: *")
REFERENCE = re.compile(
    r""" {0,3}\[(?P<name>[^\[\]^][^\[\]]{0,200})\]: *<?(?P<address>[^\s<>]+)>?"""
    r"""(?: +["'(](?P<title>.*)["')])? *$"""
)
HTML = re.compile(
    r" {0,3}(?:<!--|</?(?:address|article|aside|audio|blockquote|center|details|dialog|div|dl"
    r"|fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|li|link|nav|object|ol|p|pre"
    r"|script|section|style|summary|svg|table|tbody|td|textarea|tfoot|th|thead|tr|ul|video)"
    r"(?:[\s>/]|$))",
    re.IGNORECASE,
)
# Words and punctuation that mean nothing in a lesson, so that the scanner can be spared.
PLAIN = re.compile(r"(?![0-9]+[.)](?: |$))[^\W_ǂ](?:[^\W_ǂ]++|[ ,;?!()%]|([-.])(?!\1))*+")
_DIVIDER_CELL = re.compile(r" *(:?)-+(:?) *")
_ALIGNMENTS = {("", ""): "", (":", ""): "left", ("", ":"): "right", (":", ":"): "center"}


@dataclass
class Lines:
    """Consecutive lines, the first of which is line `first` of the file."""

    texts: list[str]
    first: int
    index: int = 0
    # The indent of the enclosing block's fence, which is taken off each line.
    margin: int = 0

    def __bool__(self) -> bool:
        return self.index < len(self.texts)

    @property
    def number(self) -> int:
        return self.first + self.index

    def peek(self, ahead: int = 0) -> str:
        """A line, or "" past the end."""
        index = self.index + ahead
        return dedent(self.texts[index], self.margin) if index < len(self.texts) else ""

    def take(self) -> str:
        line = self.peek()
        self.index += 1
        return line

    def blanks_ahead(self) -> int:
        count = 0
        while self.index + count < len(self.texts) and not self.texts[self.index + count].strip():
            count += 1
        return count


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def dedent(line: str, columns: int) -> str:
    return line[min(columns, indent_of(line)) :] if columns else line


def alignments(line: str) -> tuple[str, ...] | None:
    """The columns of a table's `|---|--:|` line; None for any other line."""
    if "|" not in line or "-" not in line:
        return None
    cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    found = [cell for text in cells if (cell := _DIVIDER_CELL.fullmatch(text))]
    return tuple(_ALIGNMENTS[c[1], c[2]] for c in found) if len(found) == len(cells) else None


def starts_something(line: str) -> bool:
    """Whether a line ends the paragraph above it, even with no blank line between them."""
    if item := ITEM.match(line):
        # A wrapped sentence may well start a line with "1984."
        return bool(line[item.end() :].strip()) and item["number"] in (None, "1")
    starts = (BLOCK_FENCE, CODE_FENCE, HEADING, RULE, QUOTE, FOOTNOTE, HTML)
    return any(start.match(line) for start in starts)
