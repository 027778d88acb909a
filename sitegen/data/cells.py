"""What one cell looks like. A cell's shape is its text with every digit turned to 9."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from sitegen.data.date_forms import date_form

# Ends each cell of a column. Line ends are all line feeds by then, so no cell holds one.
END = b"\r"
TO_SHAPE = bytes.maketrans(b"012345678", b"999999999")

_MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "n.a.", "<na>", "#nv", "#null!", "nan", "-nan", "null", "\\n", "."]
)
_LONGEST = 400
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₫฿₱₦¢]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|kr\.?|zł|Kč)"
_NUMBER = re.compile(
    rf"""(?P<open>\()?\ *(?P<sign>[-+])?\ *(?P<before>{_CURRENCY})?\ *
    (?P<inner>[-+(])?(?P<digits>[9.,](?:[9.,']|\ (?=9))*+)(?P<power>[eE][-+]?9+)?
    (?P<close>\))?\ *(?P<after>{_CURRENCY}|%)?(?P<last>[-)])?""",
    re.VERBOSE,
)
# Thousands come in threes, or in the Indian twos and a three.
_WHOLE = r"(?:9*|9{{1,3}}(?:[{0}' ]999)+|9{{1,2}}(?:{0}99)+{0}999)"
_WITH_POINT = re.compile(_WHOLE.format(",") + r"(?:\.9*)?")
_WITH_COMMA = re.compile(r"(?:9*|9{1,3}(?:[.' ]999)+)(?:,9+)?")
_SPACES = dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | {"\u200b": "", "\ufeff": ""}
_SIGNS = {"−": "-", "–": "-", "‑": "-", "’": "'", "\t": " "}
_FULL_WIDTH = {chr(ord(narrow) + 0xFEE0): narrow for narrow in "0123456789.,+-%$/:"}
_PLAIN = _SPACES | _SIGNS | _FULL_WIDTH
_ODD_SPACE = re.compile(f"[{''.join(_SPACES)}]")

UNIT = r"""[nucdmkMGhµμ]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|Wh|mol|M|bar|cal)[23]? | [KCFhd]
    | (?i:(?:in|inch|inche|ft|feet|lb|oz|mile|mph|mpg|hp|psi|rpm|pp[mb]|db|min|sec|hr|yr|deg|ohm
    |second|minute|hour|day|week|month|year|degree|unit|point|count|percent|dollar|euro|pound|atm
    |(?:kilo|centi|milli)?(?:metre|meter|gram|litre|liter)|tonne|volt|amp|newton|thousand|million
    |usd|eur|gbp|deg\ ?[cf]|mmhg|bpm)s?)"""
# Seat 12A, 5K and the 1990s have no unit.
_UNIT_AFTER = rf"""(?x)(?<=\d)(?![A-Z]$|(?<=0)s$)\ ?
    ((?:{UNIT})[²³]?(?:/(?:{UNIT})[²³]?)?|°\ ?[CF]?|[kM]?Ω)$"""


class Kind(Enum):
    EMPTY = "empty"
    MISSING = "missing"
    NUMBER = "number"
    DATE = "date"
    WORD = "word"


VALUES = (Kind.NUMBER, Kind.DATE)


@dataclass(frozen=True)
class NumberForm:
    """How a number is written. `1,234` can be read with either decimal mark."""

    with_point: bool
    with_comma: bool
    has_mark: bool
    negative: bool
    unit: str
    digits: slice


def plain(text: str) -> str:
    """Typeset signs, spaces and digits as their ASCII twins."""
    if text.isascii():
        return text.replace("\t", " ")
    for odd, usual in _PLAIN.items():
        text = text.replace(odd, usual)
    return text


def tidy(text: str) -> str:
    """A label or name, so that two that look the same are the same."""
    if not text.isascii():
        text = _ODD_SPACE.sub(lambda odd: _SPACES[odd[0]], unicodedata.normalize("NFC", text))
    return text.strip()


def shape_of(cell: str) -> str:
    return plain(cell).encode().translate(TO_SHAPE).decode()


def kind_of(cell: str) -> Kind:
    return Kind.WORD if len(cell) > _LONGEST else _kind_of_shape(shape_of(cell).strip())


def unit_after(cell: str) -> str:
    """The `kg` of `12 kg`, or nothing."""
    if len(cell) > _LONGEST or cell[-1:].isdecimal() or not re.search(r"\d", cell):
        return ""
    found = re.search(_UNIT_AFTER, cell)
    return found[1] if found and kind_of(cell[: found.start()]) is Kind.NUMBER else ""


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> Kind:
    if is_missing(shape):
        return Kind.MISSING if shape else Kind.EMPTY
    if "9" not in shape:
        return Kind.WORD
    return Kind.NUMBER if number_form(shape) else Kind.DATE if date_form(shape) else Kind.WORD


def number_form(shape: str) -> NumberForm | None:
    """None unless the shape is a number's."""
    start = len(shape) - len(shape.lstrip())
    found = _NUMBER.fullmatch(shape, start, len(shape.rstrip())) if len(shape) < _LONGEST else None
    if not found or "9" not in found["digits"] or (found["before"] and found["after"]):
        return None
    signs = "".join(found[part] or "" for part in ("open", "sign", "inner", "close", "last"))
    digits = found["digits"]
    with_point, with_comma = (bool(way.fullmatch(digits)) for way in (_WITH_POINT, _WITH_COMMA))
    if found["power"] and with_point and with_comma and digits.strip("9"):
        with_point, with_comma = "," not in digits, "." not in digits
    if signs not in ("", "+", "-", "()") or not (with_point or with_comma):
        return None
    return NumberForm(
        with_point,
        with_comma,
        has_mark="." in digits or "," in digits,
        negative=signs in ("-", "()"),
        unit=found["before"] or found["after"] or "",
        digits=slice(found.start("digits"), max(found.end("digits"), found.end("power"))),
    )
