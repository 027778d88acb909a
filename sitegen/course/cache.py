"""The cache in a course's .sitegen folder. Only entries that this user wrote are believed."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sitegen.storage.cache import Cache, digest, user_cache

CACHE_FOLDER = ".sitegen"
# Entries that the latest build did not use may serve an undo, a handout or another audience.
SPARE_BYTES = 20_000_000
_ENTRY = re.compile(r"[0-9a-f]{32}(\.\w+\.partial)?")


def course_cache(root: Path, *, read_only: bool = False) -> Cache:
    folder = root.resolve() / CACHE_FOLDER / "cache"
    # Through a link, pruning would delete files somewhere else.
    if folder.resolve() != folder:
        return Cache()
    marker = folder.parent / ".gitignore"
    if not read_only:
        with suppress(OSError):
            folder.parent.mkdir(exist_ok=True)
            # A full disk leaves it empty, and git would then take in the cache and its answers.
            if not (marker.is_file() and marker.stat().st_size):
                marker.unlink(missing_ok=True)
                marker.write_bytes(b"*\n")
    secret = _user_secret() or _identity(marker)
    return Cache(folder, read_only, secret) if secret else Cache()


def _user_secret() -> str:
    """Kept outside the course, so that a cache from elsewhere cannot have been signed with it."""
    cache, key = user_cache(), digest("the secret that signs course caches")
    if cache.get(key) is None:
        cache.put(key, os.urandom(32).hex().encode())
    return (cache.get(key) or b"").decode()


def _identity(marker: Path) -> str:
    """For a read-only home: what the disk gave this file on arrival, which no archive carries."""
    try:
        status = marker.lstat()
    except OSError:
        return ""
    return f"{status.st_ino} {status.st_ctime_ns}"


@dataclass(frozen=True)
class RecordingCache(Cache):
    """Notes each key that is asked for, so that pruning can spare it."""

    used: set[str] = field(default_factory=set)

    @classmethod
    def over(cls, cache: Cache) -> RecordingCache:
        return cls(cache.folder, cache.read_only, cache.secret)

    def get(self, key: str) -> bytes | None:
        self.used.add(key)
        return super().get(key)


def prune(cache: Cache, in_use: Collection[str]) -> None:
    """Keep what is in use, and the newest of the rest."""
    if cache.folder is None or cache.read_only:
        return
    with suppress(OSError), os.scandir(cache.folder) as entries:
        spare = [e for e in entries if e.name not in in_use and _ENTRY.fullmatch(e.name)]
        total = 0
        for entry in sorted(spare, key=lambda e: -e.stat(follow_symlinks=False).st_mtime):
            total += entry.stat(follow_symlinks=False).st_size
            if total > SPARE_BYTES:
                with suppress(OSError):
                    Path(entry).unlink()
