"""A paragraph becomes finished HTML with slots. This is done once, however often it is filled."""

import html
import re
from collections.abc import Container
from dataclasses import dataclass, field

from sitegen.lessons.rendered import Link
from sitegen.lessons.syntax import strays
from sitegen.lessons.syntax.emphasis import EDGE, MARKUP, InlineMarkdown, References
from sitegen.lessons.syntax.formulas import REFERENCE, read_formula
from sitegen.lessons.syntax.slots import (
    Blank,
    Formula,
    InAttribute,
    LinkLabel,
    MediumWords,
    NoteMark,
    Part,
    RawId,
    Value,
)
from sitegen.lessons.syntax.spans import TAG, VERBATIM, Span, scan
from sitegen.problems import Place, Problem, Problems
from sitegen.wording.numbers import grouped

# Python-Markdown takes quadratic time within a paragraph, so paragraphs are bounded.
LENGTH_LIMIT = 50_000
MARKUP_LIMIT = 1_000

_SLOT = re.compile(f"{EDGE}([0-9]+){EDGE}")
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:.@-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)""")
_MEDIUM_TAG = re.compile(r"</?(screen|paper)>")
_MEDIUM_WORDS = re.compile(r"<(screen|paper)>((?:(?!</?(?:screen|paper)>).)*)</\1>", re.S)
_ADDRESSES = ("href", "xlink:href", "src", "srcset", "poster", "data")
_WORDS = ("alt", "title", "aria-label")
_VOID = ("br", "hr", "wbr", "img", "input")
_UNPAIRED = (
    '"<{medium}>" and "</{medium}>" go in pairs within one paragraph, with no other pair inside. '
    'For whole paragraphs, use a "/// {medium}" block.'
)


@dataclass(frozen=True)
class Inline:
    parts: tuple[Part, ...]
    problems: tuple[Problem, ...]


@dataclass
class InlineReader:
    """One for each lesson."""

    file: str
    references: References
    names: Container[str]
    _known: dict[tuple[str, int, bool], Inline] = field(default_factory=dict)

    def read(self, text: str, line: int, *, markdown: bool = True) -> Inline:
        key = (text, line, markdown)
        if key not in self._known:
            reading = _Reading(self, text, line)
            parts = reading.parts(markdown)
            self._known[key] = Inline(parts, tuple(reading.problems.found))
        return self._known[key]


class _Reading:
    def __init__(self, reader: InlineReader, text: str, line: int) -> None:
        self.reader, self.text, self.line = reader, text, line
        self.problems = Problems()
        self.slots: list[Part] = []
        self._searched, self._searched_line = 0, line

    def parts(self, markdown: bool) -> tuple[Part, ...]:
        spans = scan(self.text, self.line, markdown=markdown)
        markup = self._markdown(spans) if markdown else "".join(map(self._raw, spans))
        markup = re.sub(rf"(?P<tag>{TAG.pattern})(?P<empty>(?=</a>))?", self._open_up, markup)
        markup = _MEDIUM_WORDS.sub(
            lambda words: self._slot(MediumWords(words[1], self._split(words[2]))), markup
        )
        if unpaired := _MEDIUM_TAG.search(markup):
            self._report(_UNPAIRED.format(medium=unpaired[1]), self._line_of(unpaired[0]))
        return self._split(markup)

    def _split(self, markup: str) -> tuple[Part, ...]:
        pieces = enumerate(_SLOT.split(markup))
        parts = (self.slots[int(piece)] if index % 2 else piece for index, piece in pieces)
        return tuple(part for part in parts if part != "")

    def _markdown(self, spans: list[Span]) -> str:
        converter, pieces = InlineMarkdown.shared(), []
        closed = {"screen", "paper", *re.findall(r"</([\w-]+)", self.text)}
        for span in spans:
            typed = self.text[span.start : span.end]
            # A footnote's mark is no word, or it would undo the emphasis in _this_[^note].
            if span.kind == "note" or (span.kind == "tag" and _is_html(typed, closed)):
                pieces.append(converter.keep(self._raw(span)))
            elif span.kind in ("text", "code", "tag"):
                if span.kind == "text":
                    typed = REFERENCE.sub(r"[](#\1)", typed)
                    self.problems.found += strays.in_text(typed, span, self.reader.file)
                    typed = re.sub(r"(?<!\\)\\\n", "  \n", typed)
                pieces.append(self._guarded(typed))
            elif span.kind == "maths" and (reference := REFERENCE.fullmatch(span.text)):
                pieces.append(self._guarded(f"[](#{reference[1]})"))
            else:
                pieces.append(self._raw(span))
        text = "".join(pieces)
        marks = len(MARKUP.findall(text)) + text.count("\x02")
        if not marks:
            return text.strip()
        if marks > MARKUP_LIMIT or len(text) > LENGTH_LIMIT:
            self._report(
                f"this paragraph is over the limit of {grouped(LENGTH_LIMIT)} characters or "
                f"{grouped(MARKUP_LIMIT)} Markdown signs. Split it with a blank line.",
                self.line,
            )
            return ""
        if unclosed := strays.unclosed_link(spans, self.reader.file):
            self.problems.found.append(unclosed)
            return ""
        try:
            markup, leftovers = converter.convert(text, self.reader.references)
        except RecursionError:
            self._report("the emphasis or links here are nested too deeply.", self.line)
            return ""
        for leftover in leftovers:
            self.problems.found.append(
                strays.left_by_markdown(
                    leftover, self.reader.references, self.reader.file, self.line
                )
            )
        return markup

    def _raw(self, span: Span) -> str:
        """The HTML for a span that Markdown does not touch."""
        match span.kind:
            case "text":
                return self._guarded(span.text.replace(r"\$", "$").replace("<?", "&lt;?"))
            case "tag":
                return self._tag(span)
            case "value":
                return self._slot(Value(span.text, span.line))
            case "blank":
                return self._slot(Blank(span.text, span.line))
            case "note":
                return self._slot(NoteMark(span.text, span.line))
            case "maths" | "display":
                with self.problems.catching(Place(self.reader.file, span.line)):
                    return self._slot(read_formula(span, self.reader.names))
            case "mistake":
                self._report(span.text, span.line)
        return ""

    def _tag(self, span: Span) -> str:
        tag = TAG.match(span.text)
        assert tag
        if (tag["name"] or "").lower() in VERBATIM:
            inside = span.text[tag.end() :].replace("<?sitegen", "&lt;?sitegen")
            return self._guarded(tag[0]) + self._slot(inside)
        if "{{" not in span.text:
            return self._guarded(span.text)
        return "<" + "".join(map(self._raw, scan(span.text[1:], span.line, markdown=False)))

    def _slot(self, part: Part) -> str:
        self.slots.append(part)
        return f"{EDGE}{len(self.slots) - 1}{EDGE}"

    def _guarded(self, text: str) -> str:
        """The author's own use of the letter that marks slots stays a letter."""
        return text.replace(EDGE, self._slot(EDGE)) if EDGE in text else text

    def _open_up(self, tag: re.Match[str]) -> str:
        """Make slots of a tag's addresses and id, and of the text of a link that has none."""
        name, after = (tag["name"] or "").lower(), []

        def attribute(found: re.Match[str]) -> str:
            key, quoted = found[1].lower(), found[2][0] in "\"'"
            value = found[2][1:-1] if quoted else found[2]
            if key in _WORDS and quoted:
                return _SLOT.sub(self._as_words, found[0])
            value = _SLOT.sub(lambda slot: self._as_constant(slot, key), value)
            if key == "id" or (name, key) == ("a", "name"):
                after.append(self._slot(RawId(html.unescape(value), self._searched_line)))
            if key not in _ADDRESSES:
                return found[0]
            followed = name in ("a", "area")
            unlabelled = followed and tag["empty"] is not None
            links = []
            for choice in value.split(",") if key == "srcset" else [value]:
                address, size = choice.strip(), ""
                if key == "srcset":
                    address, _, size = address.partition(" ")
                address = html.unescape(address)
                link = Link(address, self._line_of(address), not followed, unlabelled)
                if not address:
                    self._report("this link or image has no address.", link.line)
                elif address.lower().startswith(("attachment:", "file:")):
                    message = "readers cannot reach this address. Put the file beside the lesson."
                    self._report(message, link.line)
                links.append(f"{self._slot(link)} {size}".strip())
            if unlabelled:
                after.append(self._slot(LinkLabel(link)))
            return f'{found[1]}="{", ".join(links)}"'

        return _ATTRIBUTE.sub(attribute, tag[0]) + "".join(after)

    def _as_words(self, found: re.Match[str]) -> str:
        slot = self.slots[int(found[1])]
        if isinstance(slot, Value | Formula):
            return self._slot(InAttribute(slot))
        return self._guarded(self._as_constant(found, "description"))

    def _as_constant(self, found: re.Match[str], attribute: str) -> str:
        """Data must never choose an address, a style or a script."""
        slot = self.slots[int(found[1])]
        if not isinstance(slot, str):
            where = "an address" if attribute in _ADDRESSES else f'"{attribute}"'
            line = getattr(slot, "line", self.line)
            self._report(f"{where} cannot hold a value, maths, a blank or a footnote.", line)
        return EDGE

    def _line_of(self, text: str) -> int:
        """Where some text was typed. Searches come in order, so each starts from the last."""
        at = self.text.find(text, self._searched, self._searched + LENGTH_LIMIT)
        if at >= 0:
            self._searched_line += self.text.count("\n", self._searched, at)
            self._searched = at + 1
        return self._searched_line

    def _report(self, message: str, line: int) -> None:
        self.problems.add(message, Place(self.reader.file, line))


def _is_html(tag: str, closed: Container[str]) -> bool:
    """`x<y and y>z` looks like a tag, and a browser would swallow it."""
    name = re.match(r"<([\w-]*)", tag)
    assert name
    return (
        not name[1] or name[1] in closed or name[1].lower() in _VOID or tag.endswith(("/>", '">'))
    )
