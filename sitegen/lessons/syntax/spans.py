"""The scanner within a paragraph: code, values, maths, blanks and tags, each with its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sitegen.lessons.syntax import foreign

Kind = Literal[
    "text", "code", "value", "maths", "display", "blank", "note", "tag", "comment", "mistake"
]

_ENVIRONMENT = r"\\begin\{(?P<environment>[A-Za-z]{1,20}\*?)\}"
_ATTRIBUTE = r"""\s+[\w:.@-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?"""
TAG = re.compile(rf"<(?:(?P<name>[A-Za-z][\w-]*)(?:{_ATTRIBUTE})*+\s*/?|/[A-Za-z][\w-]*\s*)>")
_OPENING = re.compile(rf"{_ENVIRONMENT}|\\.|`+|\{{\{{|\}}\}}|\{{%|\$\$?|\[\[|\[\^|<!--|<", re.S)
_NOTE = re.compile(r"\[\^([^\s\[\]]{1,100})\]")
_NEXT_DOLLAR = re.compile(r"(?:[^$\\]|\\.)*+\$", re.S)
_BACKTICKS = re.compile("`+")
# Inside these elements, raw HTML is code: nothing in it is a value or maths.
VERBATIM = ("script", "style", "pre", "textarea", "code")


@dataclass(frozen=True)
class Span:
    kind: Kind
    # What is inside the delimiters; for a mistake, the message.
    text: str
    line: int
    start: int
    end: int
    # For an opening that is never closed: what would close it, perhaps on a later line.
    awaits: str = ""


def scan(text: str, line: int, *, markdown: bool = True) -> list[Span]:
    """Cover all of `text` with spans. In raw HTML, backticks and brackets mean nothing."""
    return list(_Scanner(text, line, markdown).spans())


def prose_in(text: str) -> list[tuple[int, str]]:
    """Each stretch that is only text, with its start."""
    if not _OPENING.search(text):
        return [(0, text)]
    return [(span.start, span.text) for span in scan(text, 0) if span.kind == "text"]


class _Scanner:
    def __init__(self, text: str, line: int, markdown: bool) -> None:
        self.text, self.line, self.markdown = text, line, markdown
        self._found: dict[str, int] = {}
        self._last_backticks = {len(run[0]): run.start() for run in _BACKTICKS.finditer(text)}

    def spans(self) -> Iterator[Span]:
        done = position = 0
        while opening := _OPENING.search(self.text, position):
            position = opening.end()
            if found := self._read(opening):
                kind, inner, position, awaits = found
                if opening.start() > done:
                    yield self._span(
                        "text", self.text[done : opening.start()], done, opening.start()
                    )
                yield self._span(kind, inner, opening.start(), position, awaits)
                done = position
        if done < len(self.text):
            yield self._span("text", self.text[done:], done, len(self.text))

    def _span(self, kind: Kind, inner: str, start: int, end: int, awaits: str = "") -> Span:
        span = Span(kind, inner, self.line, start, end, awaits)
        self.line += self.text.count("\n", start, end)
        return span

    def _read(self, opening: re.Match[str]) -> tuple[Kind, str, int, str] | None:
        """What starts here: its kind, its inside, its end, and the closing that it lacks."""
        token, end = opening[0], opening.end()
        if name := opening["environment"]:
            closing = rf"\end{{{name}}}"
            kind, inner, after, awaits = self._until("display", opening, closing)
            return kind, token + inner + closing if kind == "display" else inner, after, awaits
        match token:
            case "$":
                return self._dollar(opening.start())
            case "$$":
                return self._until("display", opening, "$$")
            case r"\[":
                return self._until("display", opening, r"\]")
            case r"\(":
                return self._until("maths", opening, r"\)")
            case "<!--":
                return self._until("comment", opening, "-->")
            case "<":
                return self._tag(opening.start())
            case "{{":
                return self._value(end)
            case "}}":
                return "mistake", 'this "}}" closes no value. Write one as {{ x }}.', end, ""
            case "{%":
                return "mistake", "lessons have {{ values }}, but no {% statements %}.", end, ""
            case "[[" if self.markdown:
                return self._blank(end)
            case "[^" if self.markdown and (note := _NOTE.match(self.text, opening.start())):
                return "note", note[1], note.end(), ""
            case _ if token[0] == "`" and self.markdown:
                return self._code(len(token), end)
        return None

    def _find(self, closing: str, start: int) -> int:
        """`str.find`, remembered, so that many openings with no closing take linear time."""
        known = self._found.get(closing)
        if known is None or 0 <= known < start:
            known = self._found[closing] = self.text.find(closing, start)
        return known

    def _until(
        self, kind: Kind, opening: re.Match[str], closing: str
    ) -> tuple[Kind, str, int, str]:
        end = self._find(closing, opening.end())
        if end < 0:
            return (
                "mistake",
                f'"{opening[0]}" is never closed by "{closing}".',
                opening.end(),
                closing,
            )
        return kind, self.text[opening.end() : end], end + len(closing), ""

    def _dollar(self, at: int) -> tuple[Kind, str, int, str] | None:
        text = self.text
        if text[at - 1 : at].isdigit() or not text[at + 1 : at + 2].strip():
            return None
        # GitHub's $`…`$.
        end = self._find("`", at + 2) if text.startswith("`", at + 1) else -1
        if end > 0 and text.startswith("$", end + 1):
            return "maths", text[at + 2 : end], end + 2, ""
        closing = _NEXT_DOLLAR.match(text, at + 1)
        if closing is None:
            return None
        inner, after = closing[0][:-1], closing.end()
        # A "$" in code is not a candidate, and one before a value is a currency sign: ${{ a }}.
        currency = text.startswith("{{ ", after) and inner.startswith("{{ ")
        if inner[-1].isspace() or text[after : after + 1].isdigit() or "`" in inner or currency:
            return None
        return "maths", inner, after, ""

    def _value(self, start: int) -> tuple[Kind, str, int, str]:
        end, following = self._find("}}", start), self._find("{{", start)
        if end < 0 or 0 <= following < end:
            return "mistake", '"{{" is never closed by "}}".', start, "}}"
        inner = self.text[start:end]
        if not inner.strip():
            return "mistake", "there is no expression between these braces.", end + 2, ""
        if inner.startswith("<"):
            return "mistake", foreign.mistake("{{" + inner + "}}", inner), end + 2, ""
        if not (inner[0].isspace() and inner[-1].isspace()):
            message = f"a value needs spaces inside its braces: {{{{ {inner.strip()[:60]} }}}}."
            return "mistake", message, end + 2, ""
        return "value", inner.strip(), end + 2, ""

    def _blank(self, start: int) -> tuple[Kind, str, int, str] | None:
        """`[[1]](address)` is a link, so a blank is not followed by a bracket."""
        end, following = self._find("]]", start), self._find("[[", start)
        if end < 0 or 0 <= following < end:
            spaced = self.text[start : start + 1].isspace()
            return ("mistake", '"[[" is never closed by "]]".', start, "") if spaced else None
        while self.text.startswith("]", end + 2):
            end += 1
        inner = self.text[start:end]
        if self.text.startswith("(", end + 2) and not inner[:1].isspace():
            return None
        return "blank", inner.strip(), end + 2, ""

    def _code(self, length: int, start: int) -> tuple[Kind, str, int, str] | None:
        if self._last_backticks.get(length, -1) < start:
            return None
        closing = next(r for r in _BACKTICKS.finditer(self.text, start) if len(r[0]) == length)
        code, opens = self.text[start : closing.start()].strip(), start - length
        if role := foreign.ROLE.search(self.text, max(0, opens - 33), opens):
            return "mistake", foreign.mistake(f"{role[0]}`{code}`", role[0]), closing.end(), ""
        if length == 1 and (message := foreign.in_code(code)):
            return "mistake", message, closing.end(), ""
        return "code", code, closing.end(), ""

    def _tag(self, start: int) -> tuple[Kind, str, int, str] | None:
        tag = TAG.match(self.text, start)
        if tag is None:
            return None
        end = tag.end()
        if (tag["name"] or "").lower() in VERBATIM:
            closing = f"</{tag['name']}>"
            if (at := self._find(closing, end)) < 0:
                return "mistake", f'"<{tag["name"]}>" is never closed by "{closing}".', end, closing
            end = at + len(closing)
        return "tag", self.text[start:end], end, ""
