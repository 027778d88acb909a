"""Options as someone typed them: their values, and the line that each is on."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from sitegen.problems import Place, SitegenError

OptionPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Typed:
    place: Place
    values: Mapping[str, object] = field(default_factory=dict)
    lines: Mapping[OptionPath, int] = field(default_factory=dict)
    # The values that were put in quotes, and so are text whatever they look like.
    quoted: Collection[OptionPath] = ()

    def place_of(self, *option: str | int) -> Place:
        """The line of an option, or else of the nearest one that holds it."""
        for length in range(len(option), 0, -1):
            if option[:length] in self.lines:
                return Place(self.place.file, self.lines[option[:length]])
        return self.place

    @contextmanager
    def locating(self, *option: str | int) -> Iterator[None]:
        """Put each placeless problem raised inside on the line of the option that it blames."""
        try:
            yield
        except SitegenError as error:
            placed = (
                p if p.place else replace(p, place=self.place_of(*option, *p.option))
                for p in error.problems
            )
            raise SitegenError(*placed) from None
