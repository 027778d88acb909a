"""Codes and words that mark a gap, and advice about them that works when it is followed."""

import re
import shlex

import numpy as np
import pytest

import sitegen
from sitegen.problems import SitegenError

ORDINARY = [12.5, 14, 9.25, 20, 31, 17, 25.5, 8]


def table(cells):
    return "x,y\n" + "".join(f"{k * k % 11},{cell}\n" for k, cell in enumerate(cells))


CODED = [
    ([*ORDINARY, -999], ["-999"]),
    ([*ORDINARY, "-99.99", "-99.99"], ["-99.99"]),
    ([*ORDINARY, "9999.0"], ["9999"]),
    ([*ORDINARY, -200, -200], ["-200"]),
    ([*range(600, 2000, 100), -200, -200], ["-200"]),
    ([*ORDINARY, -999, -99, 9999], ["-999", "-99", "9999"]),
    ([1, 2, 3, 4, 5, 98, 99, 99], ["99", "98"]),
    ([1, 2, 3, 4, 5, 998, 999], ["999", "998"]),
    ([0, 1, 1, 0, -9, -9], ["-9"]),
    ([*ORDINARY, "-3.4028235e38"], ["-3.4028235e+38"]),
]


@pytest.mark.parametrize(("cells", "codes"), CODED)
def test_a_far_code_stops_the_reading(load, refusal, cells, codes):
    message = refusal(table(cells))
    assert "code for a gap" in message and "missing = []" in message
    assert re.findall(r"--missing ([^\s)]+)", message) == codes
    gaps = np.isnan(load(table(cells), missing=codes).numbers("y"))
    assert gaps.tolist() == [float(cell) in map(float, codes) for cell in cells]
    for kept in ({"missing": []}, {"toml": "missing = []"}, {"missing": "-", "gap_codes": "keep"}):
        assert load(table(cells), **kept).numbers("y").tolist() == list(map(float, cells))


UNCODED = [
    [-99, -95, -80, -62, -97, -71],
    [-99, -40, 12, 85, 110, -75],
    [35, 62, 80, 99, 99, 91],
    [120, 450, 999, 780, 310],
    [-200, -100, 0, 100, 200] * 2,
    [-1, 1, -1, 1, 0],
    [*ORDINARY, 850],
    [99, 99, 99],
]


@pytest.mark.parametrize("cells", UNCODED)
def test_a_value_among_its_neighbours_is_data(load, cells):
    assert load(table(cells)).numbers("y").tolist() == cells


def test_one_piece_of_advice_names_every_gap_word(write, run):
    write(
        {
            "t.csv": "x,y\n1,4\n?,6\n3,no reply\n4,-\n5,9\n6,15\n7,x\n8,12\n",
            "t.toml": 'missing = "x"',
        }
    )
    said = run("report", "t.csv", "--json").output
    flags, settings = (
        set(re.findall("or pass (.*?) to a", said)),
        set(re.findall("set (.*?) in", said)),
    )
    assert len(flags) == len(settings) == 1
    assert '"n": 4,' in run("report", "t.csv", "--json", *shlex.split(*flags)).output
    write({"t.toml": settings.pop()})
    assert sitegen.report("t.csv", html=False).model.n == 4


def test_an_empty_missing_setting_reaches_the_reader_by_every_way(write, run):
    write({"t.csv": table([*ORDINARY, -999])})
    with pytest.raises(SitegenError, match="-999"):
        sitegen.read_table("t.csv")
    assert sitegen.report("t.csv", html=False, missing=[]).model.n == 9
    assert run("report", "t.csv", "--missing", "").exit_code == 0
