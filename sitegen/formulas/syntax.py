"""Text becomes a tree. Nothing here, or anywhere, runs it as Python."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from sitegen.formulas import tree
from sitegen.formulas.tree import LEVEL_OF, Call, Chain, Name, Node, Number, Prefixed, Text
from sitegen.problems import SitegenError
from sitegen.wording.numbers import grouped

LONGEST = 10_000
DEEPEST = 20
_SHOWN = 36  # characters on each side of a caret
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    |(?P<number>(?:[0-9][0-9_]*+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<sign>\*\*|//|[=!<>]=|not\s+in\b|[-−+*/%^:~<>()\[\],=.])
    |(?P<name>{tree.NAME.pattern})
    |`(?P<quoted>(?:[^`]|``)++)`
    |(?P<text>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')""",
    re.VERBOSE | re.DOTALL,
)
_SAME_SIGN = {"**": "^", "−": "-"}
_ODD_HEADER = "Put a header with spaces or signs in backticks, as in `mass [kg]`."
_HINTS = {
    "=": "Write == to compare, or ~ between y and its predictors.",
    "&": "Write `and` to join conditions.",
    "|": "Write `or` to join conditions. Random effects, such as (1 | group), are not fitted.",
    "×": "Write * to multiply.",
    **dict.fromkeys("“”‘’", 'Use straight quotes: "like this".'),
    **dict.fromkeys("`\"'", "It is never closed."),
}


class Misplaced(Exception):
    """A mistake at one place in a formula. `pointing` turns it into an error with a caret."""

    def __init__(self, message: str, at: int) -> None:
        self.message, self.at = message, at


@contextmanager
def pointing(source: str) -> Iterator[None]:
    try:
        yield
    except Misplaced as mistake:
        start, end = max(0, mistake.at - _SHOWN), mistake.at + _SHOWN
        line = "".join(sign if sign.isprintable() else " " for sign in source[start:end])
        before, after = "…" * (start > 0), "…" * (end < len(source))
        caret = " " * (len(before) + mistake.at - start) + "^"
        raise SitegenError(f"{mistake.message}\n    {before}{line}{after}\n    {caret}") from None


@contextmanager
def blaming(node: Node) -> Iterator[None]:
    """Put the caret here, for a mistake that has no place of its own in a file."""
    try:
        yield
    except SitegenError as error:
        if len(error.problems) != 1 or error.problems[0].place:
            raise
        raise Misplaced(error.problems[0].message, node.at) from None


@lru_cache(maxsize=256)
def parse(source: str) -> Node:
    if len(source) > LONGEST:
        raise SitegenError(f"a formula is limited to {grouped(LONGEST)} characters.")
    with pointing(source):
        parser = _Parser(source)
        node = parser.expression()
        parser.expect("end")
    return node


def single_quoted(source: str) -> str:
    """The same formula with no backticks or double quotes around its names and texts."""

    def respelt(found: re.Match[str]) -> str:
        if found["quoted"]:
            return f"col({_literal(found['quoted'].replace('``', '`'))})"
        return _literal(_unescaped(found["text"])) if found["text"] else found[0]

    try:
        parse(source)
    except SitegenError:  # Weights may be a bare header.
        return source
    return _TOKEN.sub(respelt, source)


def _literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


class _Token(NamedTuple):
    kind: str  # a sign stands for itself
    text: str
    at: int


def _tokens(source: str) -> Iterator[_Token]:
    at = 0
    while at < len(source):
        found = _TOKEN.match(source, at)
        if found is None or found.lastgroup is None:
            raise _unexpected(_Token("", source[at], at))
        kind, text = found.lastgroup, found[found.lastgroup]
        if kind == "sign" or (kind == "name" and text in tree.KEYWORDS):
            kind = _SAME_SIGN.get(text) or " ".join(text.split())
        if kind != "space":
            yield _Token(kind, text, at)
        at = found.end()
    yield _Token("end", "", len(source.rstrip()))


def _unexpected(token: _Token, wanted: str = "") -> Misplaced:
    if token.kind == "end":
        lacking = f'a "{wanted}"' if wanted else "a column or a number"
        return Misplaced(f"this formula ends too soon: it needs {lacking} here.", token.at)
    hint = _HINTS.get(token.text, "" if token.kind in (*LEVEL_OF, ")", ",") else _ODD_HEADER)
    return Misplaced(f'"{token.text[:40]}" is not expected here. {hint}'.strip(), token.at)


class _Parser:
    def __init__(self, source: str) -> None:
        self._ahead, self._depth = list(_tokens(source))[::-1], 0

    @property
    def _next(self) -> _Token:
        return self._ahead[-1]

    def expect(self, kind: str) -> None:
        if self._next.kind != kind:
            raise _unexpected(self._next, kind)
        self._ahead.pop()

    def expression(self, least: int = 0) -> Node:
        """As much as is joined by signs of at least this level."""
        left = self._operand()
        while (level := LEVEL_OF.get(self._next.kind, -1)) >= least and self._next.kind != "not":
            signs, parts = [], [left]
            while LEVEL_OF.get(self._next.kind) == level:
                signs.append(self._ahead.pop().kind)
                is_power = signs[-1] == "^"
                parts.append(self._nested(level) if is_power else self.expression(level + 1))
            left = Chain(tuple(signs), tuple(parts), at=left.at)
        return left

    def _nested(self, least: int = 0) -> Node:
        if self._depth == DEEPEST:
            raise Misplaced(f"a formula is limited to {DEEPEST} levels of nesting.", self._next.at)
        self._depth += 1
        node = self.expression(least)
        self._depth -= 1
        return node

    def _operand(self) -> Node:
        kind, text, at = token = self._next
        if kind == "end":
            raise _unexpected(token)
        self._ahead.pop()
        match kind:
            case "-" | "+" | "not":
                level = LEVEL_OF["not" if kind == "not" else "sign"]
                return Prefixed(kind, (self._nested(level),), at=at)
            case "number" if math.isfinite(value := float(text.replace("_", ""))):
                return Number(value, at=at)
            case "text":
                return Text(_unescaped(text), at=at)
            case "name" if self._next.kind == "(":
                return self._call(text, at)
            case "name" | "quoted":
                return Name(text.replace("``", "`"), at=at)
            case ".":
                return tree.Dot(at=at)
            case "(" | "[":
                parts = self._listed(self._nested, ")" if kind == "(" else "]")
                is_group = kind == "(" and len(parts) == 1
                return parts[0] if is_group else tree.Items(tuple(parts), at=at)
        raise _unexpected(token)

    def _call(self, function: str, at: int) -> Node:
        def argument() -> tuple[str, Node]:
            name = ""
            if self._next.kind == "name" and self._ahead[-2].kind == "=":
                name = self._ahead.pop().text
                self._ahead.pop()
            return name, self._nested()

        self._ahead.pop()
        given = self._listed(argument, ")")
        match function, given:
            case "col" | "Q", [("", Text(value=header))] if header:
                return Name(header, at=at)
        return Call(function, tuple(p for _, p in given), tuple(n for n, _ in given), at=at)

    def _listed[Item](self, read: Callable[[], Item], closing: str) -> list[Item]:
        items = []
        while self._next.kind != closing:
            items.append(read())
            if self._next.kind != ",":
                break
            self._ahead.pop()
        self.expect(closing)
        return items


def _unescaped(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return str(json.loads(f'"{escape[0]}"')) if escape[1] else escape[2]

    return re.sub(r"""\\(?:([bfnrt]|u[0-9a-fA-F]{4})|(["'\\]))""", character, literal[1:-1])
