"""Noticing that a course's sources have changed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from sitegen.course.course import SOURCE_FOLDERS

# An editor may save in several steps, so wait for this many quiet milliseconds.
_QUIET = 10
_RECHECK = 500


def changes(
    root: Path, stop: threading.Event | None = None, is_due: Callable[[], bool] = lambda: False
) -> Iterator[None]:
    """Yields after each burst of changes, whenever one could have been missed, and when due.

    Only the sources are watched: the rest of a course may hold a large `.git` or `.venv`.
    """
    stop = stop or threading.Event()
    while not stop.is_set():
        watched, fresh = _watched(root), True
        if not watched:
            stop.wait(_RECHECK / 1000)
            continue
        # A folder may vanish between being listed and being watched.
        with suppress(FileNotFoundError):
            for found in watch(
                *watched,
                watch_filter=None,
                step=_QUIET,
                stop_event=stop,
                rust_timeout=_RECHECK,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                if found or fresh or is_due():
                    yield
                fresh = False
                if _watched(root) != watched:
                    break


def _watched(root: Path) -> dict[Path, int]:
    """Each path with its identity, since a watch ends when what it was set on is replaced."""
    paths = [root / name for name in SOURCE_FOLDERS]
    for pattern in ("datasets/*", "content/**/*.md"):
        paths += (path for path in root.glob(pattern) if path.is_symlink())
    watched = {}
    for path in map(Path.resolve, paths):
        with suppress(OSError):
            if path.is_relative_to(root):
                watched[path] = path.stat().st_ino
    return watched
