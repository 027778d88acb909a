"""Lines become nodes, by GitHub's rules for what nests in what. Inline Markdown comes later."""

import re
from dataclasses import dataclass, field

from sitegen.lessons.syntax import lines as shapes
from sitegen.lessons.syntax.fences import OPTION, read_block, report_lookalikes
from sitegen.lessons.syntax.leaves import read_code, read_heading, read_table, read_text
from sitegen.lessons.syntax.lines import Lines, dedent, indent_of, starts_something
from sitegen.lessons.syntax.tree import (
    Code,
    Heading,
    Item,
    Items,
    Node,
    Paragraph,
    Quote,
    RawHtml,
    Rule,
)
from sitegen.problems import Place, Problem, Problems, SitegenError

DEPTH_LIMIT = 16
_ALERT = re.compile(r" *\[!(\w+)\] *")
_NOT_LIKE_CODE = re.compile(r"\{\{ |\$\$")
_BOX = re.compile(r"\[( ?|[xX]|else|if .*?|\{\{ .*? \}\})\](?: +|$)")


@dataclass(frozen=True)
class Footnote:
    children: tuple[Node, ...]
    line: int


@dataclass
class Structure:
    """Reads one lesson. Footnotes and link definitions belong to all of it, wherever they are."""

    file: str
    problems: Problems
    footnotes: dict[str, Footnote] = field(default_factory=dict)
    references: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    # The fences of the blocks that are open, and the count of open lists and quotations.
    open_fences: list[str] = field(default_factory=list)
    depth: int = 0

    def report(self, message: str, line: int) -> None:
        self.problems.add(message, Place(self.file, line))

    def check_depth(self, depth: int, what: str, line: int) -> None:
        if depth > DEPTH_LIMIT:
            message = f"{what} are nested over the limit of {DEPTH_LIMIT} deep."
            raise SitegenError(Problem(message, Place(self.file, line)))

    def read(self, lines: Lines, *, in_block: bool = False) -> tuple[Node, ...]:
        """Nodes up to the end or, in a block, up to the next closing fence."""
        nodes: list[Node] = []
        while lines:
            line = lines.peek()
            if not line.strip():
                lines.take()
            elif fence := shapes.BLOCK_FENCE.match(line):
                if fence["rest"].strip():
                    nodes.extend(read_block(self, lines))
                elif in_block:
                    break
                else:
                    self.report(f'this "{fence["fence"]}" closes no block.', lines.number)
                    lines.take()
            elif node := self._node(lines):
                nodes.append(node)
        return tuple(nodes)

    def _node(self, lines: Lines) -> Node | None:
        line, number = lines.peek(), lines.number
        if shapes.CODE_FENCE.match(line):
            return read_code(self, lines)
        if shapes.RULE.match(line):
            lines.take()
            return Rule(number)
        if shapes.ITEM.match(line):
            return self._items(lines)
        if indent_of(line) >= 4:
            return self._indented(lines)
        if heading := shapes.HEADING.match(line):
            lines.take()
            return read_heading(heading["text"] or "", number, len(heading["level"]))
        if shapes.QUOTE.match(line):
            return self._quote(lines)
        if note := shapes.FOOTNOTE.match(line):
            self._footnote(note, lines)
            return None
        if found := shapes.REFERENCE.match(line):
            lines.take()
            name = " ".join(found["name"].lower().split())
            self.references.setdefault(name, (found["address"], found["title"]))
            return None
        if shapes.HTML.match(line):
            text = read_text(lines, html=True)
            return RawHtml(text, number)
        if "|" in line and shapes.alignments(lines.peek(1)):
            return read_table(self, lines)
        return self._paragraph(lines)

    def _paragraph(self, lines: Lines) -> Paragraph | Heading:
        number = lines.number
        text = read_text(lines)
        report_lookalikes(self, text, number)
        if underline := shapes.UNDERLINE.match(lines.peek()):
            lines.take()
            return read_heading(text, number, 1 if "=" in underline[1] else 2)
        return Paragraph(text, number)

    def _indented(self, lines: Lines) -> Code:
        number, code = lines.number, []
        while indent_of(lines.peek(blanks := lines.blanks_ahead())) >= 4:
            if shapes.BLOCK_FENCE.match(lines.peek(blanks)):
                break
            code += [dedent(lines.take(), 4) for _ in range(blanks + 1)]
        text = "\n".join(code)
        if (self.open_fences or _NOT_LIKE_CODE.search(text)) and not OPTION.match(text):
            message = "these lines are indented, so they are code. Unindent them, or fence them."
            self.problems.warn(message, Place(self.file, number))
        return Code(text, number, fenced=False)

    def _nested(self, texts: list[str], first: int) -> tuple[Node, ...]:
        self.depth += 1
        self.check_depth(self.depth, "lists and quotations", first)
        is_plain = len(texts) == 1 and shapes.PLAIN.fullmatch(texts[0])
        nodes = (
            (Paragraph(texts[0].rstrip(), first),) if is_plain else self.read(Lines(texts, first))
        )
        self.depth -= 1
        return nodes

    def _quote(self, lines: Lines) -> Quote:
        number, texts = lines.number, list[str]()
        while lines:
            if marker := shapes.QUOTE.match(lines.peek()):
                texts.append(lines.take()[marker.end() :])
            elif _runs_on(texts[-1], lines):
                texts.append(lines.take())
            else:
                break
        if alert := _ALERT.match(texts[0]):
            texts[0] = texts[0][alert.end() :]
        return Quote(self._nested(texts, number), number, alert[1].lower() if alert else "")

    def _items(self, lines: Lines) -> Items:
        number, items, loose = lines.number, list[Item](), False
        first = marker = shapes.ITEM.match(lines.peek())
        assert first
        while marker:
            line = lines.number
            # Two spaces are enough to nest, even under "10. ".
            texts = _hanging(lines, marker.end(), len(marker["indent"]) + 2)
            if box := _BOX.match(texts[0]):
                texts[0] = texts[0][box.end() :]
            ticked = box and ("x" if box[1] == "X" else box[1].strip())
            items.append(Item(self._nested(texts, line), line, ticked))
            blanks = lines.blanks_ahead()
            following = lines.peek(blanks)
            marker = None if shapes.RULE.match(following) else shapes.ITEM.match(following)
            if marker and (marker["number"] is None) == (first["number"] is None):
                lines.index += blanks
                loose = loose or blanks > 0
            else:
                marker = None
        return Items(tuple(items), number, int(first["number"]) if first["number"] else None, loose)

    def _footnote(self, note: re.Match[str], lines: Lines) -> None:
        number, name = lines.number, note["name"]
        texts = _hanging(lines, note.end(), 2, strip=4)
        if earlier := self.footnotes.get(name):
            self.report(f'footnote "{name}" is already defined on line {earlier.line}.', number)
        self.footnotes.setdefault(name, Footnote(self._nested(texts, number), number))


def _hanging(lines: Lines, start: int, least: int, strip: int | None = None) -> list[str]:
    """The rest of this line from `start`, and what is indented below it by at least `least`."""
    texts, strip = [lines.take()[start:]], strip or start
    while lines:
        blanks = lines.blanks_ahead()
        if (indent := indent_of(lines.peek(blanks))) >= least:
            strip = min(strip, indent)
            texts += [dedent(lines.take(), strip) for _ in range(blanks + 1)]
        elif not blanks and not shapes.ITEM.match(lines.peek()) and _runs_on(texts[-1], lines):
            texts.append(lines.take())
        else:
            break
    return texts


def _runs_on(above: str, lines: Lines) -> bool:
    """Whether the next line carries on a paragraph without repeating its indent or its ">"."""
    line = lines.peek()
    if not line.strip():
        return False
    ends = shapes.CODE_FENCE.match(above) or shapes.BLOCK_FENCE.match(above) or not above.strip()
    starts = starts_something(line) or shapes.alignments(lines.peek(1)) or line.strip() == "$$"
    return not ends and not starts
