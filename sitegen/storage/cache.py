"""A cache keyed by content. Entries are plain bytes, and a damaged one is simply missing."""

import hashlib
import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from sitegen.storage.folders import PACKAGE, built_in


def digest(*parts: bytes | str) -> str:
    """A name for some content. Parts are length-prefixed, so ("ab", "c") is not ("a", "bc")."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8, "big"))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def folder_digest(folder: str | Path, suffix: str = "") -> str:
    """A name for the paths and contents of all the files below a folder that have a suffix."""
    # Every command begins with this, and pathlib would take three times as long.
    parts: list[str | bytes] = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir() and entry.name != "__pycache__":
            parts += entry.name, folder_digest(entry.path, suffix)
        elif entry.name.endswith(suffix) and entry.is_file():
            with io.FileIO(entry.path) as file:
                parts += entry.name, file.readall()
    return digest(*parts)


@cache
def libraries() -> str:
    """A name for the installed versions of Python and every library."""
    # Folder names hold the versions, and listing them is far quicker than importlib.metadata.
    found = {info.name for entry in sys.path if entry for info in Path(entry).glob("*.dist-info")}
    return digest(sys.version, *sorted(found))


@cache
def installation() -> str:
    """A name for all the code that shapes output: libraries, sitegen and its templates."""
    return digest(libraries(), folder_digest(PACKAGE, ".py"), folder_digest(built_in("templates")))


@dataclass(frozen=True)
class Cache:
    """Entries in a folder. With no folder, or one that cannot be written, nothing is kept."""

    folder: Path | None = None
    read_only: bool = False
    # Signs each entry, so that one written by someone who lacks it counts as damaged.
    secret: str = field(default="", repr=False)

    def get(self, key: str) -> bytes | None:
        if self.folder is None or not (self.folder / key).is_file():
            return None
        try:
            stored = (self.folder / key).read_bytes()
        except OSError:
            return None
        check, data = stored[:32], stored[32:]
        return data if check == digest(self.secret, key, data).encode() else None

    def put(self, key: str, data: bytes) -> None:
        if self.folder is None or self.read_only:
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self.folder / f"{key}.{os.urandom(6).hex()}.partial"
            partial.write_bytes(digest(self.secret, key, data).encode() + data)
            partial.replace(self.folder / key)

    def remember(self, key: str, make: Callable[[], bytes]) -> bytes:
        data = self.get(key)
        if data is None:
            data = make()
            self.put(key, data)
        return data

    def remember_text(self, key: str, make: Callable[[], str]) -> str:
        return self.remember(key, lambda: make().encode()).decode()

    def remember_json(self, key: str, make: Callable[[], object]) -> object:
        """Always returned through JSON, so that a hit and a miss give the very same value."""
        return json.loads(self.remember_text(key, lambda: json.dumps(make(), allow_nan=False)))


def user_cache() -> Cache:
    """For what depends only on the installed versions: fonts, chart specs, the Vega bundle."""
    return Cache(user_cache_path("sitegen", appauthor=False))
