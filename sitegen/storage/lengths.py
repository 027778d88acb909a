"""Windows' limit on the length of a path, which it reports only as a file that is not found."""

import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sitegen.problems import Place, Problem, SitegenError

LONGEST_PATH = 259
# A new folder must leave room for a name of twelve characters.
LONGEST_FOLDER = 247


@cache
def is_limited() -> bool:
    """Unless long paths have been switched on, as Python's installer offers to do."""
    if sys.platform == "win32":
        import winreg

        name = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
                return not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
        except OSError:
            return True
    return False


def is_out_of_reach(path: Path) -> bool:
    """Such a file is listed in its folder, but seems not to exist."""
    return is_limited() and _length(path.resolve()) > LONGEST_PATH


def check_readable(path: Path, place: Place | None = None) -> None:
    if is_out_of_reach(path):
        _refuse("this file cannot be read", _length(path.resolve()) - LONGEST_PATH, place)


def check_writable(
    folder: Path,
    names: Iterable[str],
    place: Place | None = None,
    outcome: str = "nothing was written",
) -> None:
    """Refuse files that would not fit below a folder. With no `place`, the longest is blamed."""
    if is_limited():
        root = folder.resolve()
        excess, name = max(((_excess(root / name), name) for name in names), default=(0, ""))
        _refuse(outcome, excess, place or Place((folder / name).as_posix()))


def _excess(file: Path) -> int:
    return max(_length(file) - LONGEST_PATH, _length(file.parent) - LONGEST_FOLDER)


def _length(path: Path) -> int:
    """Windows counts in UTF-16, and has no limit for a path that is marked as long."""
    text = str(path)
    return 0 if text.startswith("\\\\?\\") else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _refuse(outcome: str, excess: int, place: Place | None) -> None:
    if excess > 0:
        from sitegen.wording.numbers import grouped

        message = (
            f"{outcome}, because the path is too long for Windows. Shorten it by {grouped(excess)} "
            "or more characters: use shorter names, or a folder nearer the top of the drive."
        )
        raise SitegenError(Problem(message, place))
