"""The names that a lesson's expressions can use."""

import re
from collections.abc import Callable, Mapping

from sitegen.expressions import evaluator, syntax
from sitegen.expressions.display import describe
from sitegen.expressions.evaluator import Lens
from sitegen.expressions.sandbox import LONGEST_REPEAT
from sitegen.expressions.vocabulary import FUNCTIONS
from sitegen.problems import SitegenError, closest
from sitegen.wording.numbers import grouped

_KEYWORDS = {"and", "or", "not", "if", "else", "in", "is", "true", "false", "none", "self"}


class Scope:
    def __init__(self, names: Mapping[str, object] | None = None) -> None:
        self._names: dict[str, object] = {**FUNCTIONS, **(names or {})}
        self._sources: dict[str, str] = {}
        # Functions that give way to an author's own use of their name.
        self.yielding: set[str] = set()
        # Whether a name's own mistake has been reported, so that its uses fail with no message.
        self.is_broken: Callable[[str], bool] = lambda name: False

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def child(self, **names: object) -> Scope:
        """A copy with more names, whose own definitions stay its own."""
        scope = Scope(self._names | names)
        scope._sources = {name: text for name, text in self._sources.items() if name not in names}
        scope.is_broken = self.is_broken
        return scope

    def bind(self, name: str, value: object) -> None:
        """Give a name, typed by the author, to a fit or any other object."""
        if not re.fullmatch(r"[^\W\d]\w*", name) or not name.isidentifier():
            raise SitegenError(
                f'"{name}" cannot be a name: use letters, digits and _, as in my_fit.'
            )
        if (name in self._names and name not in self.yielding) or name.lower() in _KEYWORDS:
            raise SitegenError(f'the name "{name}" is already in use. Choose another.')
        self._names[name] = value
        self.yielding.discard(name)

    def offering(self, functions: Mapping[str, object]) -> Scope:
        self._names |= functions
        self.yielding |= functions.keys()
        return self

    def define(self, name: str, source: str) -> None:
        """Name the result of an expression. Under a lens, it is worked out afresh."""
        value = self.evaluate(source)
        if _size(value) > LONGEST_REPEAT:
            raise SitegenError(
                f"a value is limited to {grouped(LONGEST_REPEAT)} characters or items."
            )
        self.bind(name, value)
        self._sources[name] = source

    def evaluate(self, source: str, lens: Lens | None = None) -> object:
        return self._evaluate(source, lens, {})

    def definition(self, name: str) -> str | None:
        return self._sources.get(name)

    def read_by(self, source: str) -> list[object]:
        """What an expression reads, itself or through the values that it names."""
        found: list[object] = []
        for name in syntax.names_in(source):
            is_value = name in self._sources
            found += [self._names[name], *(self.read_by(self._sources[name]) if is_value else ())]
        return found

    def number(self, source: str, lens: Lens | None = None) -> float:
        value = self.evaluate(source, lens)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise SitegenError(f"`{source.strip()}` should give a number, not {describe(value)}.")
        return value if isinstance(value, float) else float(value)

    def truth(self, source: str) -> bool:
        value = self.evaluate(source)
        if not isinstance(value, bool):
            raise SitegenError(
                f"`{source.strip()}` should be true or false, as a comparison is, "
                f"but gives {describe(value)}."
            )
        return value

    def _evaluate(self, source: str, lens: Lens | None, redone: dict[str, object]) -> object:
        names = {}
        for name in syntax.names_in(source):
            if name not in self._names:
                if self.is_broken(name):
                    raise SitegenError()
                raise SitegenError(f'unknown name "{name}".{closest(name, self._names)}')
            if lens and name in self._sources and name not in redone:
                redone[name] = self._evaluate(self._sources[name], lens, redone)
            names[name] = redone.get(name, self._names[name])
        return evaluator.run(source, names, lens)


def _size(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return 1 + sum(map(_size, value))
    return len(value) if isinstance(value, str) else 1
