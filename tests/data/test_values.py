"""Numbers, gaps, dates and labels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from sitegen.data.values import numbers
from sitegen.problems import SitegenError

NAN = np.nan


@pytest.fixture(params=["small", "large"], autouse=True)
def either_reader(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(numbers, "FAST_READER_ROWS", 0)


def table(cells, mark=";"):
    return f"x{mark}y\n" + "".join(f"{n}{mark}{cell}\n" for n, cell in enumerate(cells, 1))


WRITTEN = [
    (["1,20", "22,3", "1.234,56"], [1.2, 22.3, 1234.56], ""),
    (["1,234.5", "12,000", "7"], [1234.5, 12000, 7], ""),
    (["1,234", "1,234,567"], [1234, 1234567], ""),
    (["1.234", "1.234.567"], [1234, 1234567], ""),
    (["1,234", "0,500"], [1.234, 0.5], ""),
    (["1.234", "-0.500"], [1.234, -0.5], ""),
    (["1\u202f234,5", "12\u00a0000", "1 000"], [1234.5, 12000, 1000], ""),
    (["1'234.50", "1’000"], [1234.5, 1000], ""),
    (["12,34,567", "1,000"], [1234567, 1000], ""),
    (["−1.5", "–2", "+3", "4-"], [-1.5, -2, 3, -4], ""),
    (["1.5e3", "2E-2", "−1.234e+2", ".5", "5."], [1500, 0.02, -123.4, 0.5, 5], ""),
    (["1,234E+03", "2,000E-01"], [1234, 0.2], ""),
    (
        ["$1,234", "$5", "-$7", "$-8", "($9)", "$ (10)", "11"],
        [1234, 5, -7, -8, -9, -10, 11],
        "$",
    ),
    (["1.234,50 €", "-3 €"], [1234.5, -3], "€"),
    (["EUR 2.5", "3 EUR"], [2.5, 3], "EUR"),
    (["2,5 kr.", "3 kr."], [2.5, 3], "kr."),
    (["12.5%", "7 %", "(3%)", "NA"], [12.5, 7, -3, NAN], "%"),
    (["１２", " 3 "], [12, 3], ""),
    (["1", "", "NA", "n/a", "#N/A", "NaN", "null", ".", " "], [1, *[NAN] * 8], ""),
    (["007", "99999999999999999999999"], [7, 1e23], ""),
]


@pytest.mark.parametrize(("cells", "wanted", "unit"), WRITTEN)
def test_numbers_as_people_write_them(load, cells, wanted, unit):
    dataset = load(table(cells))
    assert_array_equal(dataset.numbers("y"), wanted)
    assert dataset.about("y").unit == unit


DOUBTFUL = [
    (["987", "1,234"], 3, 'set decimal = "point" or "comma" in t.toml (or pass --decimal '),
    (["987", "1.234"], 3, "thousands"),
    (["1.5", "2", "2,5"], 4, 'different decimal mark from "1.5" on line 2'),
    (["1", "2", "about 3", "4"], 4, 'missing = "about 3"'),
    (["1", "2", "#DIV/0!"], 4, "is not a number"),
    (["1", "2", "-"], 4, 'missing = "-"'),
    (["1", "inf", "2"], 3, "is not a number"),
    (["1", "1e999"], 3, "too large"),
    (["1", "TRUE", "0"], 3, "is not a number"),
    (["1", "1_000", "0"], 3, "is not a number"),
    (["1", "2", "1,23,4"], 4, "is not a number"),
    (["1", "2", "3-4"], 4, "is not a number"),
    (["1", "2", "(-3)"], 4, "is not a number"),
    (["1", "2", "3e"], 4, "is not a number"),
    (["1", "2", "2024-03-01"], 4, "is not a number"),
    (["red", "green"], 2, "this column holds text"),
    (["50%", "0.4"], 3, 'same unit as "50%" on line 2'),
    (["$5", "6", "€7"], 4, 'same unit as "$5" on line 2'),
    (["01/02/2024", "03/02/2024"], 2, 'date_order = "day-first" or "month-first"'),
    (["13/02/2024", "02/14/2024"], 3, 'same order as "13/02/2024" on line 2'),
    (["2024-02-28", "2024-02-30"], 3, "not a real date"),
    (["2024-02-28", "2024-02-29", "soon"], 4, "is not a date"),
    (["2024-01-01T10:00Z", "2024-01-01T11:00"], 3, "lacks a time zone"),
    (["31/01/68", "31/01/69"], 2, "four digits"),
]


@pytest.mark.parametrize(("cells", "line", "cause"), DOUBTFUL)
def test_a_doubtful_cell_is_named(refusal, cells, line, cause):
    message = refusal(table(cells))
    assert message.startswith(f"t.csv:{line}: ") and cause in message, message


def test_a_comma_parts_thousands_in_a_comma_file_of_whole_numbers(load, refusal):
    assert load('x,y\n231,"2,037"\n536,"4,831"\n').numbers("y").tolist() == [2037, 4831]
    assert load('x,y\n1,"2,037"\n2,45\n').numbers("y").tolist() == [2037, 45]
    assert "thousands" in refusal("x;y\n231;2,037\n536;4,831\n")


def test_other_columns_settle_the_decimal_mark(load):
    assert load("x;y\n1,5;1.234\n2;987\n").numbers("y").tolist() == [1234, 987]
    assert load("x;y\n1,5;1,234\n2;987\n").numbers("y").tolist() == [1.234, 987]
    assert load('x,y\n1.5,"1,234"\n2,987\n').numbers("y").tolist() == [1234, 987]
    assert load('x,y\n"1,5",1.234\n2,987\n').numbers("y").tolist() == [1234, 987]


@pytest.mark.parametrize("mark", [",", "\t", " "])
def test_three_decimals_after_a_point_are_ordinary(load, mark):
    assert load(table(["1.234", "2.345"], mark)).numbers("y").tolist() == [1.234, 2.345]


def test_the_decimal_setting(load, refusal):
    assert load(table(["1,234"]), decimal="comma").numbers("y").tolist() == [1.234]
    assert load(table(["1,234"]), decimal="point").numbers("y").tolist() == [1234]
    assert refusal(table(["1,234", "1.5"]), decimal="comma").startswith('t.csv:3: "1.5"')


def test_the_missing_setting(load):
    dataset = load(table(["1", "-999.0", "absent", "-"]), missing=["-999", "absent", "-"])
    assert_array_equal(dataset.numbers("y"), [1, NAN, NAN, NAN])


def test_doubles_are_correctly_rounded(load):
    random = np.random.default_rng(1)
    doubles = (random.normal(size=2000) * 10.0 ** random.integers(-200, 200, 2000)).tolist()
    hard = [
        "9007199254740993",
        "0.000000000000000000001234567890123456789",
        "2.2250738585072011e-308",
    ]
    dataset = load(table([*map(repr, doubles), *hard], ","))
    assert dataset.numbers("y").tolist() == [*doubles, *map(float, hard)]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-02-13", "2024-03-01"],
        ["2024/2/1", "2024/2/13", "2024/3/1"],
        ["01/02/2024", "13/02/2024", "01/03/2024"],
        ["2/1/24", "2/13/24", "3/1/24"],
        ["1.2.2024", "13.2.2024", "1.3.2024"],
        ["1 Feb 2024", "13-Feb-24", "1st March 2024"],
        ["Feb 1, 2024", "Tuesday, February 13, 2024", "Mar. 1 2024"],
        ["2/1/2024 12:00 AM", "2/13/2024 0:00", "3/1/2024"],
        ["2024-02-01T00:00:00Z", "2024-02-13T05:30:00+05:30", "2024-02-29T20:30:00-0330"],
    ],
)
def test_dates_count_days_from_the_first(load, cells):
    dataset = load(table([*cells, "NA"]))
    assert_array_equal(dataset.numbers("y"), [0, 12, 29, NAN])
    about = dataset.about("y")
    assert (about.unit, about.dates.to_text(12)) == ("days", "2024-02-13")
    assert about.dates.from_text("2024-01-31") == -1


@pytest.mark.parametrize(
    ("cells", "settings", "wanted", "unit"),
    [
        (["2000-01-01", "2004-01-01"], {}, [0, 4], "years"),
        (["2000-01-01", "2000-01-15"], {"time_unit": "weeks"}, [0, 2], "weeks"),
        (["2000-01-01", "2000-01-02"], {}, [0, 1], "days"),
        (["2000-01-01 23:00", "2000-01-02 03:30"], {}, [0, 4.5], "hours"),
        (["0:01:30", "0:10:00"], {}, [1.5, 10], "minutes"),
        (["2024-01", "Feb 2024", "2024 Q2"], {}, [0, 31, 91], "days"),
        (["01/02/2024", "03/02/2024"], {"date_order": "day-first"}, [0, 2], "days"),
        (["01/02/2024", "03/02/2024"], {"date_order": "month-first"}, [0, 60], "days"),
        (["24/01/02", "24/02/02"], {"date_order": "year-first"}, [0, 31], "days"),
    ],
)
def test_the_unit_of_time(load, cells, settings, wanted, unit):
    dataset = load(table(cells), **settings)
    assert_allclose(dataset.numbers("y"), wanted)
    assert dataset.about("y").unit == unit


def test_a_date_column_may_take_its_unit_from_its_description(load):
    dataset = load(table(["2000-01-01", "2000-01-15"]), toml='columns.y.unit = "weeks"')
    assert (dataset.numbers("y").tolist(), dataset.about("y").unit) == ([0, 2], "weeks")


def test_eight_digits_are_a_date_only_under_such_a_header(load):
    dataset = load("Date,sales\n20240131,20240131\n20240201,20240201\n")
    assert dataset.numbers("date").tolist() == [0, 1]
    assert dataset.numbers("sales").tolist() == [20240131, 20240201]


def test_a_typed_date_must_be_unambiguous(load):
    scale = load(table(["2024-01-01", "2024-02-01"])).about("y").dates
    with pytest.raises(SitegenError, match='written like "2024-01-01"'):
        scale.from_text("01/02/2024")


def test_labels_stay_as_typed(load):
    labels = ["NA", "007", "", "1.50", "</script>", '"say ""a,\nb"""', " Zoe\u0308 "]
    wanted = ["NA", "007", "", "1.50", "</script>", 'say "a,\nb"', "Zoë"]
    assert load(table(labels, ",")).text("y").tolist() == wanted


def test_a_sparse_column_is_still_numbers(load):
    dataset = load(table([""] * 501 + ["7"] + [""] * 500, ","))
    assert dataset.is_numeric("y") and np.nansum(dataset.numbers("y")) == 7


def test_a_clean_table_keeps_every_bit_and_gap_across_runs_of_rows(load, monkeypatch):
    monkeypatch.setattr(numbers, "_RUN", 64)
    random = np.random.default_rng(1)
    y = random.normal(size=300) * 10.0 ** random.integers(-20, 20, 300)
    y[[63, 64, 299]] = NAN
    cells = ["" if np.isnan(value) else repr(value) for value in y.tolist()]
    np.testing.assert_array_equal(load(table(cells, ",")).numbers("y"), y)
