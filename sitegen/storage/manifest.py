"""The record, kept in an output folder, of which files there are sitegen's own."""

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

MANIFEST = ".sitegen-manifest.json"
# A null, or what Python makes of bytes that are not text.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_fingerprint(path: Path) -> str:
    with path.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_plain_name(name: str) -> bool:
    """Whether a forward-slash name stays below the folder that it is joined to."""
    return not _UNWRITABLE.search(name) and all(
        step not in ("", ".", "..") and os.path.split(step)[1] == step for step in name.split("/")
    )


@dataclass(frozen=True)
class Manifest:
    """Fingerprints by name. `intended` is what a build that has not finished set out to write."""

    files: dict[str, str] = field(default_factory=dict)
    intended: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        """Anyone may have edited it, so whatever is not well formed claims nothing."""
        path = folder / MANIFEST
        try:
            stored = json.loads(path.read_bytes()) if path.is_file() else {}
            return cls(_entries(stored.get("files", {})), _entries(stored.get("intended", {})))
        except OSError, ValueError, AttributeError, RecursionError:
            return cls()

    def to_bytes(self) -> bytes:
        parts = {"files": self.files} | ({"intended": self.intended} if self.intended else {})
        return json.dumps(parts, indent=1, sort_keys=True).encode()


def _entries(stored: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in stored.items() if is_plain_name(name)}
