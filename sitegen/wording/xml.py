"""Text that is to go into XML."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str) -> str:
    """XML cannot hold these characters, even escaped."""
    return _FORBIDDEN.sub(" ", text)
