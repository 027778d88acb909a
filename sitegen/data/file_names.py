"""What the files of tables are called."""

from pathlib import PurePath

USUAL_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
# One of these is often kept beside the usual file that was made from it.
OTHER_SUFFIXES = (".csv.gz", ".tsv.gz", ".txt.gz", ".xls", ".ods", ".dta", ".sav", ".zsav")


def table_suffix(file_name: str) -> str:
    """In lower case, or nothing if the name is not a table's."""
    return next(filter(file_name.lower().endswith, USUAL_SUFFIXES + OTHER_SUFFIXES), "")


def table_name(path: PurePath) -> str:
    """`cars` for `cars.csv` and for `cars.csv.gz`."""
    return PurePath(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def description_of[P: PurePath](table: P) -> P:
    return table.parent / f"{table_name(table)}.toml"
