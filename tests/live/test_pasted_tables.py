"""The explorer's reader gives the numbers that Python's gives, or a true message."""

import re
from contextlib import suppress

import numpy as np
import pytest

from sitegen.data.dataset import load_dataset
from sitegen.problems import SitegenError
from tests.conftest import watched_page
from tests.live.pages import few, figure, page_html
from tests.tables import TABLES

READ = """([text, answers]) => {
    try { return sitegen.pasted.readTable(text, name => answers[name] ?? ""); }
    catch (error) {
        if (error instanceof sitegen.pasted.Unreadable) return error.message;
        throw error;
    }
}"""
# Each answer to a question in the explorer, with the setting that says the same to Python.
ANSWERS = {
    "“Totals”": [({"totals": way}, {"totals": way}) for way in ("drop", "keep")],
    "“Decimal mark”": [({"decimal": mark}, {"decimal": mark}) for mark in ("point", "comma")],
    "“First line”": [({"first": "data"}, {"header_line": 0})],
    "“Gap marks”": [({"gaps": "values"}, {"gap_codes": "keep"}), ({"gaps": "gaps"}, {})],
}
# The only tables that Python reads and the explorer does not.
ONLY_PYTHON = {
    "units beside names": "On line 2, “12 kg” is not a plain number",
    "units in the cells": "On line 2, “4.5kg” is not a plain number",
    "units and decimal commas": "On line 2, “4,5 m/s” is not a plain number",
    "dates beside names": "On line 2, “2020-01-01” is not a plain number",
    "dates as digits": "On line 2, “20240130” is a date",
    "labels with spaces": "Line 3 has 3 cells, but line 1 has 4",
    "printed frame": "Line 2 has 4 cells, but line 1 has 3",
    "absent notes": "Line 2 has 2 cells, but line 1 has 3",
    "a row that stops early": "Line 3 has 2 cells, but line 1 has 3",
    "write.table": "Line 2 has 3 cells, but line 1 has 2",
    "write.table unquoted": "Line 2 has 3 cells, but line 1 has 2",
    "stray quotes": "Line 4 opens a quotation mark",
    "12,34,567 1,000": "“12,34,567” is not a plain number",
    "−1.5 –2 +3 4-": "“4-” is not a plain number",
    "$1,234 $5 -$7 $-8 ($9) $ (10) 11": "“$ (10)” is not a plain number",
    "EUR 2.5 3 EUR": "only “x” has plain numbers",
    "2,5 kr. 3 kr.": "“2,5 kr.” is not a plain number",
    "１２  3 ": "“１２” is not a plain number",
}
CAUSES = {
    TABLES["a share among percentages"]: "Line 2 has “50%” but line 3 has “0.4”",
    TABLES["a slip beside names"]: "On line 3, “4y” is not a plain number",
    TABLES["a gap word beside names"]: "On line 3, “absent” is not a number",
    TABLES["one column beside names"]: "only “x” has plain numbers",
    TABLES["thousands or decimals"]: "On line 2, “1,234” could be 1234 or 1.234",
    TABLES["two units"]: "On line 2, “12 kg” is not a plain number",
    TABLES["rounded subtotals"]: "on lines 5 and 9.",
    "": "nothing to read",
    "hello there": "Line 1 is the only row",
    "1,5,2,5\n3,5,4,5": "On line 1, the commas could part columns or mark decimals",
    "1x\t2\n2\t3\n3\t5": "Line 1 has “1x” beside a number",
    "a,b\n1,2\n2,1e999": "On line 3, “1e999” is too large",
    "n,a,b\nG\ufffdteborg,1,2": "Line 2 has letters that are not in UTF-8",
    "PK\x03\x04": "not a text file",
    "1,2\n" * 11_000: "Line 10001 is past the limit of 10,000 rows",
}


@pytest.fixture(scope="module")
def in_browser(browser, tmp_path_factory):
    """A table as the explorer reads it, or its message."""
    path = tmp_path_factory.mktemp("explorer") / "page.html"
    path.write_text(page_html(figure("explorer")), encoding="utf-8")
    page = watched_page(browser, [])
    page.goto(path.as_uri())
    yield lambda text, **answers: page.evaluate(READ, [text, answers])
    page.context.close()


def in_python(path, **settings):
    """The columns that can be read as numbers."""
    columns = {}
    with suppress(SitegenError):
        dataset = load_dataset(path, **settings)
        for name in filter(dataset.is_numeric, dataset.columns):
            with suppress(SitegenError):
                columns[name] = dataset.numbers(name)
    return columns


def assert_same_numbers(table, path, **settings):
    sound = [column for column in table["columns"] if "problem" not in column]
    if marks := [mark for column in sound for mark in column["marks"]]:
        settings["missing"] = marks
    wanted = in_python(path, **settings)
    if not wanted and not table["headings"]:
        # Python must be told that a table has no headings. The explorer says that it found none.
        wanted = in_python(path, header_line=0, first_line=table["start"], **settings)
    np.testing.assert_equal([column["values"] for column in sound], list(wanted.values()))
    for column, name in zip(sound, wanted, strict=True):
        assert column["title"] == name or column["title"] not in wanted


def assert_quotes_its_lines(message, text):
    lines = re.split(r"\r\n?|\n", text)
    for line, cell in re.findall(r"[Ll]ine (\d+)(?:,| has) “(.*?)”", message):
        assert cell in lines[int(line) - 1]


@pytest.mark.parametrize("name", TABLES)
def test_both_readers_agree(in_browser, tmp_path, name):
    text, path = TABLES[name], tmp_path / "t.csv"
    path.write_bytes(text.encode())
    table = in_browser(text)
    if not isinstance(table, str):
        assert name not in ONLY_PYTHON
        assert_same_numbers(table, path)
        return
    assert_quotes_its_lines(table, text)
    if len(in_python(path)) > 1:
        assert ONLY_PYTHON[name] in table
    for question in filter(table.__contains__, ANSWERS):
        tables = [(in_browser(text, **answer), same) for answer, same in ANSWERS[question]]
        settled = [(one, same) for one, same in tables if not isinstance(one, str)]
        assert settled, "no answer to the question reads the table"
        for one, same in settled:
            assert_same_numbers(one, path, **same)


@pytest.mark.parametrize(("text", "cause"), CAUSES.items(), ids=CAUSES.values())
def test_a_message_names_the_cause(in_browser, text, cause):
    assert cause in in_browser(text)


def test_only_a_page_with_the_explorer_carries_its_reader():
    assert "sitegen.pasted = " in page_html(figure("explorer"))
    assert "sitegen.pasted = " not in page_html(figure("drag", few()))
