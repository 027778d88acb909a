"""Bringing a folder up to date while touching only the files that sitegen put there.

Changed files are first written to a staging folder, so a full disk or Ctrl-C leaves the last
good output. The manifest then records the intent, and the files are renamed into place.
"""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.storage.interrupts import uninterrupted
from sitegen.storage.manifest import (
    MANIFEST,
    Manifest,
    file_fingerprint,
    fingerprint,
    is_plain_name,
)
from sitegen.storage.paths import clashes, folded, folders_of, is_file, real, same, within

STAGING = ".sitegen-staging"
_NOT_A_FILE = "a folder or a link"


@dataclass(frozen=True)
class Promised:
    """Content whose fingerprint is known, to be made only if the folder lacks it."""

    fingerprint: str
    make: Callable[[], bytes]


Files = Mapping[str, bytes | Promised]
"""Contents by forward-slash name."""


@dataclass(frozen=True)
class Written:
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    warnings: tuple[Problem, ...]


def content_of(file: bytes | Promised) -> bytes:
    return file if isinstance(file, bytes) else file.make()


def fingerprint_of(file: bytes | Promised) -> str:
    return fingerprint(file) if isinstance(file, bytes) else file.fingerprint


def check_output_folder(folder: Path, *, inputs: Iterable[Path]) -> None:
    """Refuse a folder that is an input, holds one or lies inside one, and a mere "." or ".."."""
    place = Place(folder.as_posix())
    for source in inputs:
        if within(folder, source) or within(source, folder):
            message = (
                f'the output would be mixed with the sources in "{real(source).name}". '
                'Choose a folder of its own, such as "site".'
            )
            raise SitegenError(Problem(message, place))
    if within(Path(), folder) and not is_file(folder / MANIFEST):
        message = (
            "the output would be mixed with what is in the current folder. "
            'Choose a folder of its own, such as "site".'
        )
        raise SitegenError(Problem(message, place))
    if os.path.lexists(folder) and not folder.is_dir():
        raise SitegenError(Problem("this is not a folder, so it cannot hold the output.", place))


def check_names(names: Iterable[str]) -> None:
    """Refuse names that could not be written, or could not all be copied to another computer."""
    problems = Problems()
    names = list(names)
    for name in names:
        if not is_plain_name(name) or folded(name).startswith(".sitegen"):
            problems.add(f"an output file cannot be named {name!r}.")
    for one, other in clashes(names):
        problems.add(
            f'the outputs "{one}" and "{other}" clash on a disk that ignores capitals, '
            "as on Windows and macOS. Rename the source of one."
        )
    problems.raise_any()


def write_folder(folder: Path, files: Files, *, inputs: Iterable[Path]) -> Written:
    """Make `files` sitegen's whole share of `folder`. Every refusal comes before any write."""
    check_output_folder(folder, inputs=inputs)
    check_names(files)
    try:
        update = _Update(folder, files)
        update.refuse_obstacles()
        update.carry_out()
    except OSError as error:
        message = f"cannot write to this folder: {error.strerror}."
        raise SitegenError(Problem(message, Place(folder.as_posix()))) from None
    return Written(tuple(update.changed), tuple(update.stale), tuple(update.problems.found))


def holds(folder: Path, fingerprints: dict[str, str]) -> bool:
    """Whether writing files with these fingerprints would change nothing."""
    try:
        return (
            Manifest.read(folder) == Manifest(fingerprints)
            and not os.path.lexists(folder / STAGING)
            and all(
                (folder / name).is_file() and file_fingerprint(folder / name) == wanted
                for name, wanted in fingerprints.items()
            )
        )
    except OSError:
        return False


class _Update:
    def __init__(self, folder: Path, files: Files) -> None:
        self.shown, self.root, self.files = folder, real(folder), files
        self.problems = Problems()
        self.before = Manifest.read(self.root)
        self.wanted = {name: fingerprint_of(file) for name, file in files.items()}
        names = {*self.before.files, *self.before.intended, *files}
        folders = {step for name in names for step in folders_of(name)}
        self.links = {step for step in folders if real(self.root / step) != self.root / step}
        self.found = {name: found for name in names if (found := self._look_at(name))}
        self.old_folders = {step for name in names - files.keys() for step in folders_of(name)}
        self.own = self._own_files()
        self.stale = self._stale_files()
        self.renamed = self._renamed_files()
        self.changed = [
            name
            for name, wanted in self.wanted.items()
            if self.found.get(name) != wanted or name in self.renamed
        ]

    def _look_at(self, name: str) -> str | None:
        path = self.root / name
        if self.links.intersection(folders_of(name)) or not os.path.lexists(path):
            return None
        return file_fingerprint(path) if path.is_file() and not path.is_symlink() else _NOT_A_FILE

    def _own_files(self) -> dict[str, str]:
        """Each with its fingerprint as written. An intended file counts only if it arrived."""
        arrived = {n: f for n, f in self.before.intended.items() if self.found.get(n) == f}
        return {
            name: written
            for name, written in (self.before.files | arrived).items()
            if self.found.get(name, _NOT_A_FILE) != _NOT_A_FILE
        }

    def _stale_files(self) -> list[str]:
        unwanted = sorted(self.own.keys() - self.wanted.keys())
        for name in unwanted:
            if self.found[name] != self.own[name]:
                message = "this file is no longer built, but was edited, so it has been kept."
                self.problems.warn(message, self._place(name))
        return [name for name in unwanted if self.found[name] == self.own[name]]

    def _renamed_files(self) -> set[str]:
        """New names under which a disk that ignores capitals shows a stale file."""
        twins = {folded(name): self.root / name for name in self.stale}
        return {
            name
            for name in self.wanted
            if (twin := twins.get(folded(name))) and same(twin, self.root / name)
        }

    def refuse_obstacles(self) -> None:
        stale = set(self.stale)
        obstacles = {
            name
            for name in self.changed
            if name in self.found
            and name not in self.own
            and name not in self.renamed
            and not self._will_empty(name, stale)
        }
        for step in {step for name in self.changed for step in folders_of(name)} - stale:
            path = self.root / step
            if step in self.links or (path.exists() and not path.is_dir()):
                obstacles.add(step)
        for name in obstacles:
            self.problems.add(
                "sitegen did not write this, and will not replace it. "
                "Move it away, or choose another output folder.",
                self._place(name),
            )
        self.problems.raise_any()

    def _will_empty(self, name: str, stale: set[str]) -> bool:
        """Whether `name` is a folder of stale files only, which goes when they do."""
        folder = self.root / name
        return name not in self.links and all(
            path.relative_to(self.root).as_posix() in (self.old_folders if path.is_dir() else stale)
            for path in (folder, *folder.rglob("*"))
        )

    def carry_out(self) -> None:
        staging = self.root / STAGING
        _discard(staging)
        if not self.changed and not self.stale and self.before == Manifest(self.wanted):
            return
        staging.mkdir(parents=True)
        try:
            staged = {name: self._stage(name) for name in self.changed}
            (staging / "intent").write_bytes(Manifest(self.own, self.wanted).to_bytes())
            (staging / "result").write_bytes(Manifest(self.wanted).to_bytes())
            with uninterrupted():
                (staging / "intent").replace(self.root / MANIFEST)
                self._remove_stale()
                for name, path in staged.items():
                    (self.root / name).parent.mkdir(parents=True, exist_ok=True)
                    path.replace(self.root / name)
                (staging / "result").replace(self.root / MANIFEST)
        finally:
            _discard(staging)

    def _stage(self, name: str) -> Path:
        content = content_of(self.files[name])
        self.wanted[name] = fingerprint(content)
        # Named by content too, so that two builds at once cannot swap each other's files.
        path = self.root / STAGING / fingerprint(f"{name} {self.wanted[name]}".encode())[:32]
        path.write_bytes(content)
        return path

    def _remove_stale(self) -> None:
        for name in self.stale:
            (self.root / name).unlink()
        for step in sorted(self.old_folders - self.links, reverse=True):
            with suppress(OSError):
                (self.root / step).rmdir()

    def _place(self, name: str) -> Place:
        return Place((self.shown / name).as_posix())


def _discard(staging: Path) -> None:
    if staging.is_symlink():
        staging.unlink()
    shutil.rmtree(staging, ignore_errors=True)
