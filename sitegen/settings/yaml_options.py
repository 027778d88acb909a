"""YAML options. Values stay text, as typed, so `y: no` is a column and `010` is not 8."""

import re
from dataclasses import dataclass, field

import yaml

from sitegen.problems import Place, Problem, SitegenError
from sitegen.settings.typed import OptionPath, Typed
from sitegen.wording.numbers import grouped

DEPTH_LIMIT = 16
ITEM_LIMIT = 200_000

# To YAML, `{{ x }}` is a mapping inside a mapping, and a value may hold commas and colons.
_VALUE = re.compile(r"\{\{ (?:(?!\{\{ )[^\n])*? \}\}")
_HIDDEN = re.compile("\ue000([0-9]{1,7})\ue001")
_NUMBER_SIGN = re.compile(r" +#[0-9]")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(text: str, place: Place) -> Typed:
    """`place` is the line just above `text`. An option with nothing after it is left out."""
    reader = _Reader(place)
    text = _VALUE.sub(reader.hide, text)
    try:
        reader.skim(text)
        root = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        raise SitegenError(reader.explain(error, text)) from None
    if root is None:
        return Typed(place)
    if not isinstance(root, yaml.MappingNode):
        message = 'options are written as "name: value", with a space after the colon.'
        raise SitegenError(Problem(message, reader.place_of(root.start_mark.line)))
    values = reader.mapping(root, ())
    if reader.problems:
        raise SitegenError(*reader.problems)
    return Typed(place, values, reader.lines, reader.quoted)


@dataclass
class _Reader:
    place: Place
    hidden: list[str] = field(default_factory=list)
    lines: dict[OptionPath, int] = field(default_factory=dict)
    quoted: set[OptionPath] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    size: int = 0

    def hide(self, value: re.Match[str]) -> str:
        self.hidden.append(value[0])
        return f"\ue000{len(self.hidden) - 1}\ue001"

    def place_of(self, line: int) -> Place:
        return Place(self.place.file, self._line(line))

    def skim(self, text: str) -> None:
        """Composing recurses in C, so depth is measured first, on the flat stream of events."""
        depth = 0
        for event in yaml.parse(text, _Loader):
            is_bare = isinstance(event, yaml.ScalarEvent) and not event.style
            if is_bare and event.end_mark and _NUMBER_SIGN.match(text, event.end_mark.index):
                message = 'a "#" starts a comment here. Put the text in quotes to keep all of it.'
                self.problems.append(Problem(message, self.place_of(event.end_mark.line)))
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEPTH_LIMIT and event.start_mark:
                raise self._too_deep(event.start_mark.line)

    def explain(self, error: yaml.YAMLError, text: str) -> Problem:
        if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
            return Problem("these options hold a control character. Delete it.", self.place)
        lines = text.split("\n")
        # An unclosed bracket or quote is noticed late, but it is the opening that needs mending.
        unclosed = re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
        line = min(mark.line, len(lines) - 1)
        advice = (
            "Indent with spaces, not tabs."
            if "\t" in lines[line]
            else "Check the indentation and brackets. Text that has a colon or a backslash, or "
            "starts with a bracket, quote or *, goes in single quotes."
        )
        return Problem(f"this is not valid YAML: {error.problem}. {advice}", self.place_of(line))

    def mapping(self, node: yaml.MappingNode, path: OptionPath) -> dict[str, object]:
        values: dict[str, object] = {}
        for key, value in node.value:
            place = self.place_of(key.start_mark.line)
            if not isinstance(key, yaml.ScalarNode):
                message = "a name should come first here. Write a value as {{ x }}, with spaces."
                raise SitegenError(Problem(message, place))
            name = self._text(key)
            if first := self.lines.get((*path, name)):
                self.problems.append(Problem(f'"{name}" is already set on line {first}.', place))
                continue
            self.lines[*path, name] = self._line(key.start_mark.line)
            converted = self._convert(value, (*path, name))
            if converted != "" or value.style or node.flow_style:
                values[name] = converted
        return values

    def _convert(self, node: yaml.Node, path: OptionPath) -> object:
        if len(path) > DEPTH_LIMIT:
            raise self._too_deep(node.start_mark.line)
        # An alias is counted each time that it is used, and long text counts for more.
        self.size += 1 + len(node.value) // 20
        if self.size > ITEM_LIMIT:
            message = f"these options expand to over the limit of {grouped(ITEM_LIMIT)} items."
            raise SitegenError(Problem(message, self.place_of(node.start_mark.line)))
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self.lines[*path, index] = self._line(item.start_mark.line)
            return [self._convert(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode) and node.style:
            self.quoted.add(path)
        return self._text(node)

    def _text(self, node: yaml.Node) -> str:
        def restore(found: re.Match[str]) -> str:
            index = int(found[1])
            return self.hidden[index] if index < len(self.hidden) else ""

        return _HIDDEN.sub(restore, node.value)

    def _line(self, line: int) -> int:
        return (self.place.line or 0) + 1 + line

    def _too_deep(self, line: int) -> SitegenError:
        message = f"these options are nested over the limit of {DEPTH_LIMIT} deep."
        return SitegenError(Problem(message, self.place_of(line)))
