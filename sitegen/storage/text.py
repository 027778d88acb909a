"""Bytes that a person saved, as text."""

import codecs
from pathlib import Path

from sitegen.problems import Place, Problem, SitegenError
from sitegen.storage.lengths import check_readable

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
LARGEST_LESSON = 2_000_000


def decode(data: bytes, place: Place) -> str:
    """Text with no byte-order mark and with plain line feeds."""
    return as_utf8(data, place).decode()


def as_utf8(data: bytes, place: Place, encoding: str | None = None) -> bytes:
    """The same text as UTF-8. A large table that is already so is not copied."""
    try:
        if encoding is not None:
            data = data.decode(encoding).encode()
        elif not data.isascii():
            data = _recoded(data)
    except LookupError, ValueError:
        wanted = "text" if encoding is None else f'text in an encoding called "{encoding}"'
        message = f"this file is not {wanted}. Save it as UTF-8 text."
        raise SitegenError(Problem(message, place)) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _recoded(data: bytes) -> bytes:
    from charset_normalizer import from_bytes

    # Maths signs look like "mess" to the library, so its ranking gives way to the list's order.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda found: ENCODINGS.index(found.encoding))
    return data if match.encoding == "utf_8" else str(match).encode()


def read_bytes(path: Path, place: Place, limit: int) -> bytes:
    """A whole file of at most `limit` bytes."""
    check_readable(path, place)
    try:
        size = path.stat().st_size if path.is_file() else limit
        with path.open("rb") as file:
            data = file.read(size + 1) if size <= limit else b""
    except OSError as error:
        raise SitegenError(Problem(f"cannot read this file: {error.strerror}.", place)) from None
    if max(size, len(data)) > limit:
        shown = f"{limit / 1e9:g} GB" if limit >= 1e9 else f"{limit / 1e6:g} MB"
        raise SitegenError(Problem(f"this file is over the limit of {shown}.", place))
    return data
