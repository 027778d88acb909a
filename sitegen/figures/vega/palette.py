"""The light theme's colours, for a chart that has no page to take them from."""

import re
from functools import cache
from typing import Any

from sitegen.figures import styles
from sitegen.storage.folders import built_in


def in_light_colours(look: Any) -> Any:
    """A colour, or lists and mappings of them, with each variable replaced by its value."""
    if isinstance(look, dict):
        return {key: in_light_colours(value) for key, value in look.items()}
    if isinstance(look, list):
        return list(map(in_light_colours, look))
    return _colours().get(look, look) if isinstance(look, str) else look


@cache
def _colours() -> dict[str, str]:
    folder = built_in("templates") / "styles"
    sheets = (folder / "base" / "01-tokens.css", folder / "figures" / "01-palette.css")
    text = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    named = re.findall(r"(--[\w-]+): (?:light-dark\()?(#\w+)", text)
    found = {f"var({name})": colour for name, colour in reversed(named)}
    return found | {styles.PAPER: styles.WHITE}
