"""Bringing a folder up to date while touching only the files that sitegen put there.

Changed files are first written to a staging folder, so a full disk or Ctrl-C leaves the last
good output. The manifest then records the intent, and the files are renamed into place. If
one cannot be, the others are put back.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.storage.changes import Change, make_changes, spare_name, stopped_by
from sitegen.storage.lengths import check_writable
from sitegen.storage.manifest import (
    MANIFEST,
    Manifest,
    Readers,
    file_fingerprint,
    fingerprint,
    is_plain_name,
)
from sitegen.storage.paths import clashes, folded, folders_of, same, within
from sitegen.storage.turns import turn_at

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
    check_writable(folder, [spare_name(Path(STAGING)).as_posix()], place)
    for source in inputs:
        if within(folder, source) or within(source, folder):
            message = (
                f'the output would be mixed with the sources in "{source.resolve().name}". '
                'Choose a folder of its own, such as "site".'
            )
            raise SitegenError(Problem(message, place))
    if within(Path(), folder) and not (folder / MANIFEST).is_file():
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


def write_folder(
    folder: Path,
    files: Files,
    *,
    audience: Readers,
    inputs: Iterable[Path],
    home: Path,
    strays: Collection[str] = (),
) -> Written:
    """Make `files` sitegen's whole share of `folder`. Every refusal comes before any write.

    Files that have been edited are set aside below `home`, and so are the `strays`.
    """
    check_output_folder(folder, inputs=inputs)
    check_names(files)
    check_writable(folder, files)
    try:
        with turn_at(folder):
            update = _Update(folder, files, audience, strays)
            update.refuse_obstacles()
            warnings = update.carry_out(home)
    except OSError as error:
        message = f"cannot write to this folder: {error.strerror}."
        raise SitegenError(Problem(message, Place(folder.as_posix()))) from None
    return Written(tuple(update.changed), tuple(update.stale), tuple(warnings))


def holds(folder: Path, manifest: Manifest) -> bool:
    """Whether writing the files of this manifest would change nothing."""
    try:
        return (
            not os.path.lexists(folder / STAGING)
            and Manifest.read(folder) == manifest
            and all(
                (folder / name).is_file() and file_fingerprint(folder / name) == wanted
                for name, wanted in manifest.files.items()
            )
        )
    except OSError:
        return False


class _Update:
    def __init__(
        self, folder: Path, files: Files, audience: Readers, strays: Collection[str]
    ) -> None:
        self.shown, self.root, self.files = folder, folder.resolve(), files
        self.audience, self.strays = audience, strays
        self.before = Manifest.read(folder)
        self.wanted = {name: fingerprint_of(file) for name, file in files.items()}
        names = {*self.before.files, *self.before.intended, *strays, *files}
        folders = {step for name in names for step in folders_of(name)}
        self.links = {step for step in folders if (self.root / step).resolve() != self.root / step}
        self.found = {name: found for name in names if (found := self._look_at(name))}
        self.old_folders = {step for name in names - files.keys() for step in folders_of(name)}
        self.own = self._own_files()
        self.stale = sorted(self.own.keys() - self.wanted.keys())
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
        if path.is_symlink() or not path.is_file():
            return _NOT_A_FILE
        try:
            return file_fingerprint(path)
        except OSError as error:
            raise stopped_by(error, "read", self._place(name)) from None

    def _own_files(self) -> dict[str, str]:
        """Each with its fingerprint as written. An intended file counts only if it arrived."""
        arrived = {n: f for n, f in self.before.intended.items() if self.found.get(n) == f}
        listed = dict.fromkeys(self.strays, "") | self.before.files | arrived
        return {
            name: written
            for name, written in listed.items()
            if self.found.get(name, _NOT_A_FILE) != _NOT_A_FILE
        }

    def _renamed_files(self) -> set[str]:
        """New names under which a disk that ignores capitals shows a stale file."""
        twins = {folded(name): self.root / name for name in self.stale}
        return {
            name
            for name in self.wanted
            if (twin := twins.get(folded(name))) and same(twin, self.root / name)
        }

    def refuse_obstacles(self) -> None:
        stale, problems = set(self.stale), Problems()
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
            problems.add(
                "sitegen did not write this, and will not replace it. "
                "Move it away, or choose another output folder.",
                self._place(name),
            )
        problems.raise_any()

    def _will_empty(self, name: str, stale: set[str]) -> bool:
        """Whether `name` is a folder of stale files only, which goes when they do."""
        folder = self.root / name
        return name not in self.links and all(
            path.relative_to(self.root).as_posix() in (self.old_folders if path.is_dir() else stale)
            for path in (folder, *folder.rglob("*"))
        )

    def carry_out(self, home: Path) -> list[Problem]:
        staging, manifest = self.root / STAGING, self.root / MANIFEST
        _discard(staging)
        if not self.changed and self.before == Manifest(self.audience, self.wanted):
            return []
        staging.mkdir(parents=True)
        try:
            staged = {name: self._stage(name, n) for n, name in enumerate(self.changed)}
            intent, result = staging / "intent", staging / "result"
            intent.write_bytes(Manifest(self.audience, self.own, self.wanted).to_bytes())
            result.write_bytes(Manifest(self.audience, self.wanted).to_bytes())
            changes = [
                Change(manifest, self._place(MANIFEST), intent),
                *(self._change(name, None) for name in self.stale),
                *(
                    Change(self.root / step, self._place(step), None, is_folder=True)
                    for step in sorted(self.old_folders - self.links, reverse=True)
                ),
                *(self._change(name, new) for name, new in staged.items()),
                Change(manifest, self._place(MANIFEST), result),
            ]
            return make_changes(changes, scratch=staging, home=home)
        finally:
            _discard(staging)

    def _stage(self, name: str, number: int) -> Path:
        content = content_of(self.files[name])
        self.wanted[name] = fingerprint(content)
        path = self.root / STAGING / str(number)
        path.write_bytes(content)
        return path

    def _change(self, name: str, new: Path | None) -> Change:
        # Looked at again, since staging may have taken minutes.
        found, keep = self._look_at(name) if name in self.own else None, None
        if found and found not in (self.own[name], self.wanted.get(name)):
            why = "is for the teacher only" if name in self.strays else "was edited"
            keep = f"this file {why}", f"{self.root.name}/{name}"
        return Change(self.root / name, self._place(name), new, keep)

    def _place(self, name: str) -> Place:
        return Place((self.shown / name).as_posix())


def _discard(staging: Path) -> None:
    if staging.is_symlink():
        staging.unlink()
    shutil.rmtree(staging, ignore_errors=True)
