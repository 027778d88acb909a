import io
import re
import zipfile
from datetime import date, datetime, timedelta

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from sitegen.data import limits

TABLE = [["x", "y"], [1, 4.5], [2, 6], [3, 0.1 + 0.25]]
OTHER = [["x", "y"], [7, 1], [8, 2], [9, 4]]


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_hidden_rows_wait_for_a_setting(load, refusal):
    def hide(*rows):
        return workbook(
            lambda sheet: [setattr(sheet.row_dimensions[row], "hidden", True) for row in rows],
            data=[["A title"], *TABLE],
        )

    message = refusal(hide(4))
    assert message.startswith("t.csv:4:") and 'hidden_rows = "drop" or "keep"' in message
    dropped = load(hide(4), hidden_rows="drop")
    assert dropped.numbers("x").tolist() == [1, 3]
    assert "Line 4 was passed over as hidden in the sheet." in dropped.notes
    assert load(hide(4), hidden_rows="keep").n_rows == load(hide(1, 9)).n_rows == 3


def test_formulas_with_no_saved_result_say_why_they_are_gaps(load, refusal):
    some = load(workbook(data=[*TABLE, [4, "=A5*2"]]))
    assert_array_equal(some.numbers("y"), [4.5, 6, 0.35, np.nan])
    assert "1 cell is a gap, since its formula has no saved result" in some.gap_note("y")
    assert some.gap_note("x") == ""
    every = workbook(data=[["x", "y"], *([k, f"=A{k}*2"] for k in range(2, 6))])
    assert refusal(every).startswith('t.csv:2: in "y", 4 cells are gaps, since their formula')

    def with_results(result):
        source, saved = zipfile.ZipFile(io.BytesIO(every)), io.BytesIO()
        with zipfile.ZipFile(saved, "w") as copy:
            for name in source.namelist():
                copy.writestr(name, re.sub(rb"<v ?/>|<v></v>", result, source.read(name)))
        return saved.getvalue()

    # XlsxWriter saves 0 for every formula.
    assert "no saved result" in refusal(with_results(b"<v>0</v>"))
    assert load(with_results(b"<v>7</v>")).numbers("y").tolist() == [7] * 4


def test_a_table_anywhere_on_its_sheet(load):
    dataset = load(workbook(a=[[], [None, "Title"], [], *([None, None, *row] for row in TABLE)]))
    assert dataset.columns == ("x", "y")
    assert dataset.numbers("y").tolist() == [4.5, 6, 0.35]
    assert dataset.lines([0, 2]).tolist() == [5, 7]


def test_the_choice_of_sheet(load, refusal):
    both = workbook(First=TABLE, Second=OTHER)
    assert 'sheet = "First" or "Second"' in refusal(both)
    assert load(both, sheet="second").numbers("x").tolist() == [7, 8, 9]
    assert 'Closest match: "Second"' in refusal(both, sheet="Secnd")
    assert load(workbook(Notes=[["Read me"]], Data=OTHER, Empty=[])).n_rows == 3


def test_percent_formats_read_as_they_show(load):
    def format_cells(sheet):
        for row, code in ((3, "0%"), (4, "0.0%"), (5, "0.00%")):
            sheet.cell(row, 3).number_format = code
            sheet.cell(row, 2).number_format = '0"%"'

    rows = [[], [None, "x", "y"], [None, 1, 0.07], [None, 2, 0.125], [None, 3, 1]]
    dataset = load(workbook(format_cells, a=rows))
    assert (dataset.numbers("y").tolist(), dataset.about("y").unit) == ([7, 12.5, 100], "%")
    assert dataset.numbers("x").tolist() == [1, 2, 3]


def test_dates_and_durations(load):
    rows = [
        ["x", "y"],
        [date(2024, 2, 1), timedelta(hours=30)],
        [datetime(2024, 2, 13, 12), timedelta(minutes=90)],
    ]
    dataset = load(workbook(a=rows))
    assert dataset.numbers("x").tolist() == [0, 12.5]
    assert (dataset.numbers("y").tolist(), dataset.about("y").unit) == ([30, 1.5], "hours")


def test_error_cells(load, refusal):
    assert_array_equal(load(workbook(a=[*OTHER, [5, "#N/A"]])).numbers("y"), [1, 2, 4, np.nan])
    assert refusal(workbook(a=[*OTHER, [5, "#DIV/0!"]])).startswith('t.csv:5: "#DIV/0!"')


def test_a_cell_merged_downwards_fills_its_rows(load):
    rows = [["g", "x"], ["a", 1], [None, 2], [None, 3], ['b\t"c"', 5]]
    dataset = load(workbook(lambda sheet: sheet.merge_cells("A2:A3"), a=rows))
    assert dataset.text("g").tolist() == ["a", "a", "", 'b\t"c"']


def test_true_numbers_are_never_in_doubt(load):
    rows = [["x", "y"], [987, "1,5"], [1.234, "2,25"]]
    for settings in ({}, {"decimal": "comma"}):
        dataset = load(workbook(a=rows), **settings)
        assert dataset.numbers("x").tolist() == [987, 1.234]
        assert dataset.numbers("y").tolist() == [1.5, 2.25]


def test_true_numbers_do_not_settle_typed_ones(refusal):
    assert "--decimal" in refusal(workbook(a=[["x", "y"], [1.5, "1,234"], [2.5, 2.25]]))


def test_a_far_cell_is_refused_before_the_sheet_is_loaded(refusal):
    far = workbook(lambda sheet: sheet.cell(1_000_000, 4000, 1), a=TABLE)
    assert "far outside the table" in refusal(far)
    assert "5,000 columns" in refusal(workbook(lambda sheet: sheet.cell(1, 5001, 1), a=TABLE))


def test_the_unpacked_size_counts(refusal, monkeypatch):
    packed = workbook(a=TABLE)
    monkeypatch.setattr(limits, "BYTES", len(packed) + 1)
    assert "unpacks to more than the limit" in refusal(packed)


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"])
def test_a_damaged_workbook(refusal, part):
    whole, damaged = zipfile.ZipFile(io.BytesIO(workbook(a=TABLE))), io.BytesIO()
    with zipfile.ZipFile(damaged, "w") as archive:
        for name in whole.namelist():
            content = whole.read(name)
            archive.writestr(name, content[: len(content) * 2 // 3] if name == part else content)
    assert "damaged" in refusal(damaged.getvalue())


def test_dates_that_were_only_partly_converted_are_refused(refusal):
    rows = [["x", "y"], [date(2020, 1, 2), 1], ["13/02/2020", 2], [date(2020, 3, 4), 4]]
    assert 't.csv:3: "13/02/2020" in column "x" is stored as text' in refusal(workbook(a=rows))
