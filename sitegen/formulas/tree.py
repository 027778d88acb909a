"""A parsed formula, and the one way to write it out again."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

NAME = re.compile(r"[^\W\d](?:[\w.]|[^\x00-\x7f\s−×‘’“”≤≥≠])*")
KEYWORDS = frozenset({"and", "or", "not", "in"})
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
# From the loosest to the tightest, as in R. "not" and the signs go before what they apply to.
LEVELS = (
    ("~",), ("or",), ("and",), ("not",), COMPARISONS, ("+", "-"), ("*", "/", "//", "%"), (":",),
    ("sign",), ("^",),
)  # fmt: skip
LEVEL_OF = {sign: level for level, signs in enumerate(LEVELS) for sign in signs}


@dataclass(frozen=True)
class Node:
    # Where it starts in the text, for a caret.
    at: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Number(Node):
    value: float


@dataclass(frozen=True)
class Text(Node):
    value: str


@dataclass(frozen=True)
class Dot(Node):
    pass


@dataclass(frozen=True)
class Items(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True)
class Call(Node):
    function: str
    parts: tuple[Node, ...]
    # Each argument's name, or "" for one given by its place.
    names: tuple[str, ...] = ("",)


@dataclass(frozen=True)
class Prefixed(Node):
    sign: str
    parts: tuple[Node]


@dataclass(frozen=True)
class Chain(Node):
    """`a + b - c`: signs of one level. It is flat, so that a long formula is not a deep one."""

    signs: tuple[str, ...]
    parts: tuple[Node, ...]

    @property
    def steps(self) -> Iterator[tuple[str, Node]]:
        return zip(self.signs, self.parts[1:], strict=True)


_BRANCHES = (Items, Call, Prefixed, Chain)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts if isinstance(node, _BRANCHES) else ():
        yield from walk(part)


def columns_in(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name)))


def renamed(node: Node, rename: Callable[[Name], Node]) -> Node:
    if isinstance(node, _BRANCHES):
        return replace(node, parts=tuple(renamed(p, rename) for p in node.parts))  # type: ignore[arg-type]
    return rename(node) if isinstance(node, Name) else node


def quoted_name(name: str) -> str:
    is_plain = NAME.fullmatch(name) and name not in KEYWORDS
    return name if is_plain else "`" + name.replace("`", "``") + "`"


def text_of(node: Node, name: Callable[[str], str] = quoted_name, within: int = -1) -> str:
    """Parsing the text gives the node again. `within` is the level of the sign next to it."""

    def inside(part: Node, level: int = -1) -> str:
        return text_of(part, name, level)

    match node:
        case Name():
            return name(node.name)
        case Number():
            return repr(node.value).removesuffix(".0")
        case Text():
            return json.dumps(node.value, ensure_ascii=False)
        case Items():
            return f"[{', '.join(map(inside, node.parts))}]"
        case Call():
            pairs = zip(node.names, node.parts, strict=True)
            given = (f"{key}={inside(part)}" if key else inside(part) for key, part in pairs)
            return f"{node.function}({', '.join(given)})"
        case Prefixed():
            level = LEVEL_OF["not" if node.sign == "not" else "sign"]
            text = node.sign + " " * (node.sign == "not") + inside(node.parts[0], level - 1)
        case Chain():
            level = LEVEL_OF[node.signs[0]]
            space = "" if node.signs[0] in ":^" else " "
            text = inside(node.parts[0], level)
            text += "".join(f"{space}{s}{space}{inside(part, level)}" for s, part in node.steps)
        case _:
            return "."
    return f"({text})" if level <= within else text
