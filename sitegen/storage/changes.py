"""Replacing and removing several files, so that all of it happens or none does."""

import os
import shutil
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from sitegen.problems import Place, Problem, SitegenError
from sitegen.storage.interrupts import uninterrupted
from sitegen.storage.lengths import check_writable

SET_ASIDE = "set-aside"
# On Windows, a virus scanner or another build stops a rename for as long as it reads the file.
_PAUSES = (0.05, 0.2, 0.5)


@dataclass(frozen=True)
class Change:
    target: Path
    place: Place
    # The file to rename over the target, or None to remove it.
    new: Path | None
    # Why the old file is someone's work, and the name to keep it under.
    keep: tuple[str, str] | None = None
    # A folder is removed only if it is empty by then.
    is_folder: bool = False


def spare_name(folder: Path) -> Path:
    return folder / f".sitegen-{os.urandom(5).hex()}"


def stopped_by(error: OSError, verb: str, place: Place) -> SitegenError:
    message = f"cannot {verb} this file: {error.strerror or error}. Nothing was changed."
    if isinstance(error, PermissionError):
        message += " If it is open in Excel or another program, close it and try again."
    return SitegenError(Problem(message, place))


def make_changes(changes: Sequence[Change], *, scratch: Path, home: Path) -> list[Problem]:
    """Returns a warning for each file that was set aside, in a new folder below `home`.

    `scratch` is a folder on the same disk as the targets.
    """
    steps, copies = _Steps(), dict[Change, Path]()
    with uninterrupted():
        try:
            # Nothing can fail after the last change, so its file needs no copy to go back to.
            for change in (change for change in changes[:-1] if change.target.is_file()):
                copies[change] = spare_name(scratch)
                _attempt(change, partial(_copy, change.target, copies[change]))
            warnings = steps.set_aside(changes, home)
            for change in changes:
                _attempt(change, partial(steps.make, change, copies.get(change)))
        except BaseException:
            steps.take_back()
            raise
        finally:
            for copy in copies.values():
                with suppress(OSError):
                    copy.unlink()
    return warnings


class _Steps:
    """Each one that is taken leaves a way to take it back."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def take_back(self) -> None:
        try:
            for undo in reversed(self._undo):
                _patiently(undo)
        except OSError as error:
            # What was set aside must then stay, and so must the manifest's record of intent.
            message = (
                f"cannot put this back as it was: {error.strerror}. The output is part old and "
                "part new. Close any of its files that are open, and run the command again."
            )
            place = Place(_shown(Path(error.filename2 or error.filename or "")))
            raise SitegenError(Problem(message, place)) from None

    def set_aside(self, changes: Sequence[Change], home: Path) -> list[Problem]:
        kept = [(change, *change.keep) for change in changes if change.keep]
        folder, warnings, now = None, [], time.strftime("%Y-%m-%d-%H%M%S")
        for change, why, name in kept:
            # With room for a number after the date.
            outcome = f'{why}, and nothing was changed. It cannot be moved to "{SET_ASIDE}"'
            check_writable(home / SET_ASIDE, [f"{now}-99/{name}"], change.place, outcome)
            try:
                folder = folder or self._dated_folder(home / SET_ASIDE, now)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                _copy(change.target, folder / name)
            except OSError as error:
                message = (
                    f'{why}, and it cannot be moved to "{_shown(home / SET_ASIDE)}": '
                    f"{error.strerror}. Nothing was changed. Move it yourself, and try again."
                )
                raise SitegenError(Problem(message, change.place)) from None
            message = f'{why}, so it has been moved to "{_shown(folder / name)}".'
            warnings.append(Problem(message, change.place, warning=True))
        return warnings

    def make(self, change: Change, copy: Path | None) -> None:
        target = change.target
        if change.is_folder:
            with suppress(OSError):
                target.rmdir()
                self._undo.append(target.mkdir)
            return
        if change.new is None:
            target.unlink()
        else:
            self._make_folder(target.parent)
            change.new.replace(target)
        self._undo.append(partial(copy.replace, target) if copy else target.unlink)

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._undo.append(partial(_remove_if_empty, folder))

    def _dated_folder(self, parent: Path, now: str) -> Path:
        self._make_folder(parent)
        for number in count(1):
            folder = parent / (f"{now}-{number}" if number > 1 else now)
            with suppress(FileExistsError):
                folder.mkdir()
                break
        self._undo.append(partial(shutil.rmtree, folder, ignore_errors=True))
        # It may hold answers and marks.
        (folder / ".gitignore").write_bytes(b"*\n")
        return folder


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _patiently(action: Callable[[], object]) -> object:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _attempt(change: Change, action: Callable[[], None]) -> None:
    try:
        _patiently(action)
    except OSError as error:
        verb = "remove" if change.new is None else "replace" if change.target.is_file() else "write"
        raise stopped_by(error, verb, change.place) from None


def _copy(source: Path, to: Path) -> None:
    """With its date and privacy. Not read-only or locked, which could not be cleared away."""
    status = source.stat()
    shutil.copyfile(source, to)
    with suppress(OSError):  # Some disks keep neither.
        os.utime(to, ns=(status.st_atime_ns, status.st_mtime_ns))
        to.chmod(status.st_mode | stat.S_IWUSR)


def _shown(path: Path) -> str:
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
