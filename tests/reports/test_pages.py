"""Sections and whole reports, for ordinary, awkward and private data."""

import json
import re

import numpy as np
import pytest

import sitegen
from sitegen.analysis.options import FitSpec
from sitegen.analysis.sources import make_fit
from sitegen.data.dataset import load_dataset
from sitegen.problems import SitegenError
from sitegen.reports.catalogue import SECTIONS, prepare_section
from sitegen.reports.document import report_document
from sitegen.reports.whole import dataset_report
from tests.conftest import in_new_process

PARTS = ["The answer", "The evidence", "The rows", "What to try", "The detail"]


@pytest.fixture
def lesson_fit(shipped):
    def fit(**spec):
        return make_fit("life", FitSpec(**spec), lambda name: load_dataset(shipped(name)), None)

    return fit


@pytest.fixture
def life(lesson_fit):
    return lesson_fit(data="mammals", x="gestation", y="life_span")


def test_the_summary_needs_no_rows_and_no_verdicts(section, lesson_fit, life):
    five = {"mean_x": 180, "sd_x": 60, "mean_y": 12, "sd_y": 4, "r": 0.4}
    assert "rms error 3.67" in section("summary", lesson_fit(from_summary=five))
    assert "5 + 3.4 × x" in section("summary", lesson_fit(line=(5, 3.4)))
    assert "rows 55 correlation, r 0.615 R² 0.378" in section("summary", life)
    assert "checks" not in vars(life)
    with pytest.raises(SitegenError, match="needs points"):
        section("verdicts", lesson_fit(line=(5, 3.4)))


def test_each_section_shows_its_numbers(section, life, lesson_fit):
    birds = lesson_fit(data="penguins", x="bill_length", y="bill_depth", group="species")
    stack = lesson_fit(data="stackloss", x=["air_flow", "water_temperature"], y="stack_loss")
    shown = {
        "summary": (life, {}, "8.86 + 0.0761 × gestation"),
        "verdicts": (life, {"only": "outliers"}, "Outliers ✕ Found Man"),
        "safe-uses": (birds, {}, "Describing the trend ✕ Not safe"),
        "effects": (life, {}, "+7.6 years +4.9 to +10.3"),
        "identities": (life, {}, "14.368 14.368"),
        "shares": (life, {}, "85% 68%"),
        "spread-table": (life, {"slices": 2}, "SD ÷ rms error"),
        "with-and-without": (life, {"rows": ["Man"]}, "Without Man 0.0689 8.61 0.689 0.474"),
        "coefficients": (life, {}, "gestation 0.0761 0.0134"),
        "anova": (life, {}, "gestation 1 6901 6901 32.2 < 0.0001 Residuals 53"),
        "models": (life, {"fits": ["a", "b"]}, "gestation 0.0761 (0.0134) 0.0761 (0.0134)"),
        "performers": (life, {"count": 1}, "Man 267 100 29.2 +70.8 outlier"),
        "remedies": (birds, {}, "Refit with species as a predictor"),
        "groups": (birds, {}, "Adelie 151 0.179"),
        "inflation": (stack, {}, "2.57 1.60×"),
        "tests": (life, {}, "Koenker"),
        "predictions": (life, {"at": ["700"]}, "700 days extrapolation 62"),
        "claimed-line": (life, {"line": ["8.9", "0.09"]}, "The slope is wrong"),
        "left-out": (life, {}, "7 rows with no value for gestation or life_span."),
        "report": (life, {"predict": ["100"]}, "Interval for one new row"),
    }
    assert shown.keys() == SECTIONS.keys()
    for name, (model, options, expected) in shown.items():
        assert expected in section(name, model, **options), name


def test_a_misspelt_section_or_option_gets_a_suggestion():
    with pytest.raises(SitegenError, match='Closest match: "verdicts"'):
        prepare_section("verdict", {"fit": "a"})
    with pytest.raises(SitegenError, match='Closest match: "rows"'):
        prepare_section("with-and-without", {"fit": "a", "row": "Man"})


def test_a_site_report_gives_away_no_row_number_or_order(write, context, words_of, random):
    x = random.uniform(0, 10, 60).round(2)
    lines = [f"pupil{k},{a},{a + random.normal():.2f}" for k, a in enumerate(x)]
    lines += ["Absent,3,", "Odd,5,30", "Gone,4,4"]
    settings = '[report]\nx = "a"\ny = "b"\nwhere = \'name != "Gone"\'\n'

    def page(rows):
        folder = write({"marks.csv": "\n".join(["name,a,b", *rows]), "marks.toml": settings})
        return dataset_report(load_dataset(folder / "marks.csv"), context)

    first = page(lines)
    text = words_of(first.body)
    assert "the point (5, 30)" in text
    assert not re.search(r"\b(row|line)s? \d+[,)]|pupil|Absent|Odd|Gone", text, re.I)
    assert words_of(page(lines[::-1]).body).split() == text.split()
    assert [(level, name) for level, _, name in first.headings] == [(3, name) for name in PARTS]
    ids = re.findall(r'\sid="([^"]+)"', first.body)
    assert len(ids) == len(set(ids)) and all(name.startswith("part-") for name in ids)


def test_a_mistake_in_a_report_table_is_placed_on_its_line(write, context):
    folder = write(
        {"d.csv": "a,b\n1,2\n2,3\n3,5\n", "d.toml": '[report]\nx = "a"\npredict = "z"\n'}
    )
    with pytest.raises(SitegenError, match=r"^d\.toml:3: "):
        dataset_report(load_dataset(folder / "d.csv"), context)


TEN = np.arange(1.0, 11)
NOISE = np.array([3, -1, 2, -2, 0, 1, -3, 2, -1, 1]) / 4
AWKWARD = {
    "three rows": ({"x": [1, 2, 4], "y": [1, 3, 2]}, {}),
    "constant y": ({"x": TEN, "y": TEN * 0}, {"line": "0,1"}),
    "exact": ({"x": TEN, "y": 0.1 * TEN, "g": list("aabbccdddd")}, {"group": "g", "order": "x"}),
    "exact but one": ({"x": TEN, "y": np.where(TEN == 4, 30, TEN)}, {"line": "0,1"}),
    "one point decides": ({"x": TEN // 10, "y": NOISE}, {"order": "x"}),
    "constant x": ({"x": TEN * 0 + 2, "y": NOISE}, {"intercept": False, "line": "0,1"}),
    "huge and tiny": ({"x": TEN * 1e-30, "y": (TEN + NOISE) * 1e40}, {"degree": 2}),
    "lone category": ({"x": list("aaaabbbbbc"), "y": TEN + NOISE}, {"predict": "c"}),
    "all groups of one": ({"x": TEN, "y": NOISE, "g": list("abcdefghij")}, {"group": "g"}),
    "overflowing log": ({"x": TEN, "y": 10 ** (TEN + NOISE)}, {"log": "y", "predict": "1e6"}),
}  # fmt: skip


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_gives_a_report_with_no_nan(case, diagnosed, words_of):
    columns, options = AWKWARD[case]
    diagnosis = diagnosed(columns, **{"predict": "5"} | options)
    json.dumps(diagnosis.to_dict(), allow_nan=False)
    text = words_of(report_document(diagnosis))
    assert all(part in text for part in PARTS)
    assert not re.search(r"\b(nan|inf|None(?! \(this))\b|−0(\.0+)?(?![.\d])", text)


def test_long_lists_are_capped(table, tmp_path, words_of, random):
    n = 12_000
    x = random.uniform(0, 10, n)
    y = x + random.normal(size=n) + np.where(np.arange(n) % 100 == 1, 40, 0)
    y[::3] = np.nan
    labels = [f"{'long name ' * 6}{k}" for k in range(n)]
    name = table({"x": x, "y": y, "g": np.arange(n) % 2000, "name": labels})
    made = sitegen.report(tmp_path / name, tmp_path / "r.html", group="g", label="name")
    text = words_of(made.path.read_text("utf-8"))
    assert made.path.stat().st_size < 2_000_000
    assert "3,960 more" in text and "20 largest of 2,000 groups" in text
    assert "of 80 flagged rows" in text and str(tmp_path) not in made.path.read_text("utf-8")


def test_exclusions_are_listed_with_their_lines(shipped, section):
    made = sitegen.report(shipped("mammals"), html=False, exclude="Man", where="gestation < 600")
    text = section("left-out", made.model)
    assert "1 row excluded on request: Man (row 34, line 35)." in text
    assert "2 rows that failed the condition gestation < 600." in text


def test_rows_outside_a_drawn_sample_are_counted(lesson_fit, section):
    drawn = lesson_fit(data="engel", x="income", y="food", sample=35)
    assert section("left-out", drawn) == "200 rows not drawn for this sample."


def test_the_same_input_gives_the_same_bytes(shipped, tmp_path):
    pages = [tmp_path / "a.html", tmp_path / "b.html"]
    for hash_seed, page in enumerate(pages):
        table = str(shipped("batting"))
        in_new_process(f"import sitegen; sitegen.report({table!r}, {str(page)!r})", hash_seed)
    assert pages[0].read_bytes() == pages[1].read_bytes()
