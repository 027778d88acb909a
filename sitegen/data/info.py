"""What NAME.toml says about a dataset, and the settings that settle an ambiguous file."""

from typing import Any, Literal

from pydantic import Field

from sitegen.data import limits
from sitegen.settings.schema import OneOrMore, Options

_MOST_LINES = limits.ROWS + limits.PREAMBLE

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first", "year-first"]
Spellings = Literal["join", "keep"]
TimeUnit = Literal["years", "months", "weeks", "days", "hours", "minutes", "seconds"]


class ReadingSettings(Options):
    """Each is a key of NAME.toml, a keyword in Python and a flag of `sitegen report`."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    header_line: int | None = Field(default=None, ge=0, le=_MOST_LINES)
    first_line: int | None = Field(default=None, ge=1, le=_MOST_LINES)
    last_line: int | None = Field(default=None, ge=1, le=_MOST_LINES)
    totals: Literal["drop", "keep"] | None = None
    hidden_rows: Literal["drop", "keep"] | None = None
    decimal: DecimalMark | None = None
    missing: OneOrMore[str] = ()
    gap_codes: Literal["keep"] | None = None
    spellings: Spellings | None = None
    date_order: DateOrder | None = None
    time_unit: TimeUnit | None = None

    @property
    def keeps_gap_codes(self) -> bool:
        """`missing = []` says that the file has no marks of its own for a gap."""
        has_none = "missing" in self.model_fields_set and not any(self.missing)
        return has_none or self.gap_codes == "keep"


class ColumnSettings(Options):
    label: str | None = None
    unit: str | None = None
    kind: Literal["category", "number"] | None = None
    levels: OneOrMore[str] = ()
    names: dict[str, str] = Field(default_factory=dict)
    formula: str | None = None

    @property
    def is_category(self) -> bool:
        return self.kind == "category" or bool(self.levels or self.names)


class DatasetInfo(ReadingSettings):
    title: str | None = None
    description: str | None = None
    source: str | None = None
    licence: str | None = None
    label: str | None = None
    download: bool = False
    columns: dict[str, ColumnSettings] = Field(default_factory=dict)
    report: dict[str, Any] | None = None
