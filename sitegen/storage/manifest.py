"""The record, kept in an output folder, of whom it is for and which files are sitegen's own."""

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from sitegen.problems import Place, Problem, SitegenError

MANIFEST = ".sitegen-manifest.json"
# Version 1 has neither a version nor an audience.
VERSION = 2
Readers = Literal["students", "teacher"]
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

    audience: Readers | None = None
    files: dict[str, str] = field(default_factory=dict)
    intended: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        """Anyone may have edited it, so whatever is not well formed claims nothing."""
        path = folder / MANIFEST
        try:
            stored = json.loads(path.read_bytes()) if path.is_file() else {}
            version, audience = stored.get("version", 1), stored.get("audience")
            if version not in range(1, VERSION + 1):
                message = (
                    f"this folder was written by a newer sitegen, in format {version!r:.20}, so it "
                    "has been left as it is. Upgrade sitegen, or choose another folder."
                )
                raise SitegenError(Problem(message, Place(path.as_posix())))
            return cls(
                audience if audience in get_args(Readers) else None,
                _entries(stored.get("files", {})),
                _entries(stored.get("intended", {})),
            )
        except OSError, ValueError, AttributeError, RecursionError:
            return cls()

    def to_bytes(self) -> bytes:
        parts = {"version": VERSION, "audience": self.audience, "files": self.files}
        parts |= {"intended": self.intended} if self.intended else {}
        return json.dumps(parts, indent=1, sort_keys=True).encode()


def _entries(stored: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in stored.items() if is_plain_name(name)}
