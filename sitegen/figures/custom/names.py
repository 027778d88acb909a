"""Headers as Vega-Lite can take them.

It reads dots, brackets and quotes in a field as a path. Its escapes for them fail in many
transforms, so each sign is swapped for a lookalike, and swapped back wherever it is shown.
"""

import re

_SIGNS, _LOOKALIKES = ".[]'\"\\\n", "\u2024\u298b\u298c\u02b9\u02ba\u29f5\u2424"
_TO_SAFE, _FROM_SAFE = str.maketrans(_SIGNS, _LOOKALIKES), str.maketrans(_LOOKALIKES, _SIGNS)


def safe(name: str) -> str:
    return name.translate(_TO_SAFE)


def restored(text: str) -> str:
    return text.translate(_FROM_SAFE)


def unescaped(field: str) -> str:
    return re.sub(r"\\([.\[\]'\"\\])", r"\1", field)
