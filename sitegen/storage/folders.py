"""Where the built-in `templates`, `content` and `datasets` folders are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def built_in(name: str) -> Path:
    """A wheel carries these folders inside the package; a checkout has them beside it."""
    bundled = PACKAGE / "bundled" / name
    return bundled if bundled.is_dir() else PACKAGE.parent / name


def from_wheel(name: str) -> bytes | None:
    """A file that hatch_build.py made ahead. A checkout has none."""
    file = PACKAGE / "bundled" / "made" / name
    return file.read_bytes() if file.is_file() else None
