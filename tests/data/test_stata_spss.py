import io
import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

import sitegen
from sitegen.data import limits, rowwise
from sitegen.data.dataset import load_dataset
from sitegen.problems import Problems, SitegenError
from sitegen.publish.site.download import download_csv
from sitegen.publish.variants.roster import read_roster

SURVEY = Path(__file__).parent / "files" / "survey.sav"
SIZES = {1: "small", 2: "medium", 3: "large"}


def stata(columns, labels=None, version=118, **options):
    saved = io.BytesIO()
    frame = pd.DataFrame(columns)
    frame.to_stata(saved, write_index=False, version=version, value_labels=labels, **options)
    return saved.getvalue()


@pytest.mark.parametrize("suffix", [".sav", ".zsav"])
def test_spss_labels_missing_values_and_dates(suffix):
    frame = sitegen.read_table(SURVEY.with_suffix(suffix), missing=["Don't know", "Refused"])
    assert list(frame["size"].cat.categories) == ["small", "medium", "large"]
    assert frame["size"].cat.codes.tolist() == [2, 0, 1, -1, 0, 2]
    assert frame["town"].cat.codes.tolist() == [0, 1, -1, 0, 1, 0]
    assert frame["agree"].tolist() == [1, 4, 7, 2, 5, 3]
    assert_array_equal(frame["age"], [34, nan, 51, nan, 27, 45])
    assert_array_equal(frame["income"], [987, 1.234, nan, nan, nan, 310.5])
    assert [str(frame[name][1]) for name in ("born", "seen", "lap")] == [
        "1985-12-31 00:00:00",
        "2024-03-02 06:30:15",
        "1 days 06:00:00",
    ]
    labels = frame.attrs["labels"]
    assert (labels["age"], labels["agree"]) == ("age at interview", "agree")
    assert frame.attrs["units"] == {"share": "%"}
    assert 'Only some values of "agree" have labels' in " ".join(frame.attrs["notes"])


def test_a_labelled_code_among_amounts_waits_for_a_setting():
    with pytest.raises(SitegenError, match=r"""survey.sav:2: "98" .* \["Don't know", "Refused"]"""):
        load_dataset(SURVEY).numbers("age at interview")
    assert np.nanmax(load_dataset(SURVEY, missing=[98, 99]).numbers("age")) == 51
    assert load_dataset(SURVEY, gap_codes="keep").numbers("age").max() == 99


def test_a_download_has_labels_and_no_missing_codes():
    lines = download_csv(load_dataset(SURVEY)).decode().splitlines()
    assert lines[1].startswith("1,large,1,34,987,Nîmes,1990-02-01,")
    assert lines[3].startswith("3,medium,7,51,,,2001-07-04,")


@pytest.mark.parametrize(
    ("values", "labels", "expected"),
    [
        ([3, 1, 2, 10], SIZES | {10: "huge", 4: "unused"}, ("small", "medium", "large", "huge")),
        ([3, 1, 2], {1: "no", 2: "yes", 3: "no"}, ("no", "yes")),
        ([3, 1, 2, 7], SIZES, ("small", "medium", "large", "7")),
        ([1, 2, 9], SIZES | {9: "Refused"}, ("small", "medium", "Refused")),
        ([1, 2], {1: "NA", 2: "EU"}, ("NA", "EU")),
        ([1, 3, 4, 5], {1: "low", 3: "middling", 5: "high"}, "numbers"),
        ([1, 2, 3], {1: "low", 2: "2", 3: "high"}, "numbers"),
        ([1, 4, 8, 9], {1: "low", 9: "high"}, "numbers"),
        ([-3, 0, 1, 3], {-3: "left", 3: "right"}, "numbers"),
        ([70, 85, 92, 99], {99: "99 or older"}, "numbers"),
        ([70, 85, 97, 98], {98: "weiß nicht", 99: "verweigert"}, "doubted"),
        ([1, 5, 6, 7, 8], {1: "nie", 7: "immer", 8: "weiß nicht"}, "doubted"),
        ([0, 2, 3, -1], {-1: "trifft nicht zu"}, "doubted"),
        ([3, 2, 5, 0], {0: "Not applicable"}, "doubted"),
    ],
)
def test_what_value_labels_make_of_a_column(load, values, labels, expected):
    dataset = load(stata({"x": values}, {"x": labels}))
    assert dataset.is_categorical("x") == isinstance(expected, tuple)
    if expected == "numbers":
        assert dataset.numbers("x").tolist() == values
    elif expected == "doubted":
        with pytest.raises(SitegenError, match=f"t.csv:{len(values)}: .* is labelled"):
            dataset.numbers("x")
    else:
        assert dataset.categories("x").levels == expected


def test_a_description_overrides_the_labels(load):
    file = stata({"x": [3, 1, 2, 3]}, {"x": SIZES}, variable_labels={"x": "Size of cup"})
    dataset = load(file, 'columns.x = {names = {1 = "S", large = "L"}, levels = ["L"]}')
    assert (dataset.categories("x").levels, dataset.label("x")) == (
        ("L", "S", "medium"),
        "Size of cup",
    )
    for source in ("x == 3", 'x == "L"'):
        assert rowwise.condition(source, dataset).true.tolist() == [True, False, False, True]
    assert load(file, "").on_rows(np.array([1])).categories("x").levels == ("small",)
    dataset = load(file, 'columns.x = {kind = "number", label = "size"}')
    assert (dataset.is_categorical("x"), dataset.label("x")) == (False, "size")


def test_a_labelled_outcome_says_how_to_use_its_codes(tmp_path):
    columns = {"x": [1, 2, 4, 5, 7, 9], "y": [1, 1, 2, 3, 2, 3]}
    (path := tmp_path / "cups.dta").write_bytes(stata(columns, {"y": SIZES}))
    with pytest.raises(SitegenError, match=r'y = {kind = "number"} under \[columns] in cups.toml'):
        sitegen.fit(data=path, x="x", y="y")
    (tmp_path / "cups.toml").write_text('[columns]\ny = {kind = "number"}')
    assert (
        sitegen.fit(data=path, x="x", y="y").slope == sitegen.fit(columns["x"], columns["y"]).slope
    )


@pytest.mark.parametrize("version", [114, 117, 118, 119])
@pytest.mark.parametrize("decimal", ["point", "comma"])
def test_stata_numbers_are_those_that_were_typed(load, version, decimal):
    typed = [987, 1.234, 0.1, 1e-7, 2.5e20, nan]
    columns = {"x": np.float32(typed), "y": typed, "name": ['a\t"b"', "#c", "é", "", "e", ""]}
    dataset = load(stata(columns, version=version), decimal=decimal)
    assert_array_equal([dataset.numbers("x"), dataset.numbers("y")], [typed, typed])
    assert dataset.text("name").tolist() == columns["name"]


def test_stata_extended_missing_values_are_gaps(load):
    labels = SIZES | {1_234_567: "Refused"}
    file = stata({"x": np.int32([1, 1_234_567, 2, 7_654_321])}, {"x": labels})
    for stand_in, code in ((1_234_567, 2_147_483_622), (7_654_321, 2_147_483_647)):  # .a and .z
        file = file.replace(struct.pack("<i", stand_in), struct.pack("<i", code))
    assert load(file).text("x").tolist() == ["small", "", "medium", ""]


@pytest.mark.parametrize("period", ["tc", "td", "tw", "tm", "tq", "th"])
def test_stata_dates(load, period):
    days = ["1955-01-01", "2024-07-01"]
    dataset = load(stata({"x": pd.to_datetime([*days, None])}, convert_dates={"x": period}))
    assert dataset.text("x").tolist() == [*days, ""] and dataset.about("x").dates


def test_stata_text_that_was_never_converted_to_unicode(load, refusal):
    file = stata({"x": ["cafe"]}).replace(b"cafe", b"caf\xe9")
    assert "set encoding" in refusal(file)
    assert load(file, encoding="latin_1").text("x").tolist() == ["café"]


def test_a_roster_keeps_its_first_student(tmp_path):
    (path := tmp_path / "class.dta").write_bytes(stata({"id": [71, 72], "name": ["A", "B"]}))
    students = read_roster(path, Problems()).students
    assert [(student.id, student.name) for student in students] == [("71", "A"), ("72", "B")]


def test_limits_and_settings_that_cannot_apply(refusal, monkeypatch):
    file = stata({"x": np.arange(5000.0)})
    assert "has its own names" in refusal(file, header_line=1)
    assert "not a workbook" in refusal(file, sheet="a")
    assert "damaged" in refusal(file[: len(file) // 2])
    assert "no rows" in refusal(stata({"x": np.arange(0.0)}))
    monkeypatch.setattr(limits, "ROWS", 4999)
    assert "more than the limit" in refusal(file)
