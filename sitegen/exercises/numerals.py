"""The numbers in running text, as pages write them."""

import re

NUMERAL = re.compile(
    r"(?P<sign>(?<!\w)[-−])?(?<![0-9.])(?P<whole>[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)"
    r"(?:\.(?P<decimals>[0-9]+))?(?P<percent>%)?"
)


def digits_of(numeral: re.Match[str]) -> str:
    """Without sign or grouping: `12345.6`."""
    return ".".join(filter(None, [numeral["whole"].replace(",", ""), numeral["decimals"]]))


def form_of(numeral: re.Match[str]) -> str:
    return digits_of(numeral) + (numeral["percent"] or "")


def forms_in(text: str) -> list[str]:
    return [form_of(numeral) for numeral in NUMERAL.finditer(text)]


def value_of(numeral: re.Match[str]) -> float:
    return float(digits_of(numeral)) * (-1 if numeral["sign"] else 1)
