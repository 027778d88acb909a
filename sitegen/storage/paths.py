"""Questions about where a path really leads, whatever links or capitals it is spelt with."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path


def same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def within(inner: Path, outer: Path) -> bool:
    """Whether `inner` is `outer` or lies below it. Neither need exist."""
    inner = inner.resolve()
    return any(same(step, outer) for step in (inner, *inner.parents))


def folded(name: str) -> str:
    """A name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def folders_of(name: str) -> list[str]:
    """The folders on the way to a forward-slash name: "a/b/c" gives "a" and "a/b"."""
    steps = name.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps))]


def clashes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs of names that cannot both exist on a disk that ignores capitals."""
    first: dict[str, tuple[str, bool, str]] = {}
    for name in names:
        for step in (*folders_of(name), name):
            spelt, is_file, owner = first.setdefault(folded(step), (step, step == name, name))
            if spelt != step or is_file != (step == name):
                yield owner, name
                break
