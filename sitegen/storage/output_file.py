"""Writing the files that a user named, without losing what had those names."""

import hashlib
import stat
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sitegen.problems import Place, Problem, SitegenError
from sitegen.storage.cache import digest, user_cache
from sitegen.storage.changes import Change, make_changes, spare_name, stopped_by
from sitegen.storage.lengths import check_writable
from sitegen.storage.manifest import Readers, file_fingerprint
from sitegen.storage.paths import same


@dataclass(frozen=True)
class OutputFile:
    path: Path
    # Large content may come in pieces.
    content: bytes | Iterable[bytes]
    suffixes: Collection[str]
    # None for a file that is no part of a course.
    audience: Readers | None = None
    # Whether the file there now can itself show that it is as sitegen wrote it.
    is_sealed: bool = False


def check_output_file(path: Path, *, suffixes: Collection[str], inputs: Iterable[Path]) -> None:
    """Refuse a name that could cost someone a file. Call it before slow work, to fail early."""
    check_writable(path.parent, [path.name, spare_name(path).name], Place(path.as_posix()))
    if any(same(path, source) for source in inputs):
        raise _refusal(path, "this file is an input, so it cannot be the output too.")
    if path.is_dir():
        raise _refusal(path, "this is a folder. Name a file for the output.")
    if any(name.suffix.lower() not in suffixes for name in (path, path.resolve())):
        raise _refusal(path, f"the output's name must end in {' or '.join(suffixes)}.")


def write_files(
    files: Sequence[OutputFile], *, inputs: Collection[Path], home: Path
) -> list[Problem]:
    """Replace them all whole, or leave them as they were. Put the largest last.

    An old file that is not as sitegen wrote it is set aside below `home`, with a warning.
    """
    for file in files:
        check_output_file(file.path, suffixes=file.suffixes, inputs=inputs)
    staged = [spare_name(file.path.resolve().parent) for file in files]
    try:
        changes = [_stage(file, new) for file, new in zip(files, staged, strict=True)]
        return make_changes(changes, scratch=staged[0].parent, home=home)
    finally:
        for path in staged:
            with suppress(OSError):
                path.unlink()


def is_teachers_file(path: Path) -> bool:
    """Whether this user's sitegen wrote these very bytes for a teacher."""
    return user_cache().get(_receipt(file_fingerprint(path))) == b"teacher"


def _stage(file: OutputFile, new: Path) -> Change:
    target, hasher, keep = file.path.resolve(), hashlib.sha256(), None
    place = Place(file.path.as_posix())
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with new.open("xb") as opened:
            for piece in [file.content] if isinstance(file.content, bytes) else file.content:
                opened.write(piece)
                hasher.update(piece)
        user_cache().put(_receipt(hasher.hexdigest()), (file.audience or "").encode())
        if target.is_file():
            # A private file stays private. Windows could not clear away a read-only one.
            new.chmod(target.stat().st_mode | stat.S_IWUSR)
            found = file_fingerprint(target)
            is_known = found == hasher.hexdigest() or user_cache().get(_receipt(found)) is not None
            if target.stat().st_size and not (is_known or file.is_sealed):
                keep = "the file that had this name may hold your own work", target.name
    except OSError as error:
        raise stopped_by(error, "write", place) from None
    return Change(target, place, new, keep)


def _receipt(fingerprint: str) -> str:
    """A lone file has no manifest beside it. If its receipt is lost, it is only set aside."""
    return digest("written", fingerprint)


def _refusal(path: Path, message: str) -> SitegenError:
    return SitegenError(Problem(message, Place(path.as_posix())))
