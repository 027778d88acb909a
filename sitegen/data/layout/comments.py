"""Which lines of a text file are comments or rules."""

import re
from collections import Counter

from sitegen.data import limits

# What starts a comment in MATLAB, Fortran, Stata, SQL, gnuplot, batch files and instruments' logs.
SIGN = r"(?:[#%;!*@&$'/\\]+|--+|REM\b)"
_USUAL = rb"#(?![,;|]|N/A|NV|[A-Z/0]+[!?])|//|```"
# Before a delimiter a sign is a column's name, and before a digit it is part of a number.
_IN_COMMENT = rb"(?![,|]| ?[-+.(]?\d)"
_SIGNED = re.compile(rb"\s*(%b)%b" % (SIGN.encode(), _IN_COMMENT))
_RULE = re.compile(rb"(?=.*?[-=_]{3})[-=_\s,;|:+]*+")
_NUMBERS = re.compile(rb"\d[\s,;|]+[-+.$]?\d")


class Comments:
    """`#` and `//` always start one. So does any sign that starts two lines above the data."""

    def __init__(self, text: bytes = b"") -> None:
        sign = _own_sign(text)
        own = b"|" + re.escape(sign) + _IN_COMMENT if sign else b""
        self.initials = b"#/`=_" + sign[:1]
        self._signed = re.compile(rb"\s*(?:%b%b)" % (_USUAL, own))

    def is_signed(self, line: bytes) -> bool:
        return bool(self._signed.match(line))

    def __contains__(self, line: bytes) -> bool:
        return self.is_signed(line) or bool(_RULE.fullmatch(line))


def _own_sign(text: bytes) -> bytes:
    signs = Counter[bytes]()
    for line in text[:100_000].split(b"\n", limits.PREAMBLE)[:-1]:
        if signed := _SIGNED.match(line):
            signs[signed[1][: {b"R": 3, b"-": 2}.get(signed[1][:1], 1)]] += 1
        elif _NUMBERS.search(line):
            del signs[b"#"], signs[b"/"]
            # A sign that the data have too is a delimiter or a quotation mark.
            return next((s for s, uses in signs.most_common() if uses > 1 and s not in line), b"")
    return b""
