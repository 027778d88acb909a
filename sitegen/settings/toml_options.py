"""TOML settings files."""

import re
import tomllib

from sitegen.problems import Place, Problem, SitegenError
from sitegen.settings.typed import OptionPath, Typed
from sitegen.storage.text import decode

SIZE_LIMIT = 1_000_000
_CURLY_VALUE = re.compile(r"(?m)=[ \[]*[“”‘„]|[”’]\]? *\r?$")
_KEY = re.compile(r'"([^"]*)"|\'([^\']*)\'|([\w-]+)')


def read_toml(data: bytes, place: Place) -> Typed:
    text = decode(data, place)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, where = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", where)
        quotes = "straight quotes, not curly ones" if _CURLY_VALUE.search(text) else "quotes"
        message = f'this is not valid TOML: {cause}. Text needs {quotes}, as in title = "My title".'
        if "\\" in cause or "hex value" in cause:
            message = r"text that has a backslash goes in single quotes, as in a = '\alpha'."
        raise SitegenError(
            Problem(message, Place(place.file, int(line[1]) if line else None))
        ) from None
    return Typed(place, values, _key_lines(text))


def _key_lines(text: str) -> dict[OptionPath, int]:
    """Where each key is first set. tomllib keeps no lines, and these only aim a message."""
    lines: dict[OptionPath, int] = {}
    table: OptionPath = ()
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if line.startswith("["):
            path = table = _path(line.rpartition("]")[0])
        elif "=" in line and not line.startswith("#"):
            path = table + _path(line.partition("=")[0])
        else:
            continue
        lines.setdefault(path, number)
    return lines


def _path(dotted: str) -> OptionPath:
    return tuple("".join(groups) for groups in _KEY.findall(dotted))
