"""A stored value, as text that the reader can take in only one way."""

import re
from datetime import timedelta
from decimal import Decimal

_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


class Percentage(float):
    """A share that its workbook shows as a percentage."""


def shows_percentage(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def cell_text(cell: object, comma: bool = False) -> str:
    """With `comma`, that is the decimal mark."""
    if type(cell) is float:
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from being taken for thousands.
        text += "0" * (1 <= abs(cell) < 1000 and text[-4:-3] == ".")
        return text.replace(".", ",") if comma else text
    if isinstance(cell, str):
        cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
        needs_quotes = '"' in cell or "\t" in cell or "\n" in cell
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
    if isinstance(cell, Percentage):
        return cell_text(float(Decimal(repr(cell)).scaleb(2)), comma) + "%"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    # An error, such as #DIV/0!, keeps its text as its value.
    return str(getattr(cell, "value", cell)).upper()
