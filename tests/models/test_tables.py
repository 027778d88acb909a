"""Categories and derived columns in NAME.toml, and DataFrames in and out."""

import numpy as np
import pandas as pd
import pytest

import sitegen

CARS = "cyl,month,weight,height,mpg\n" + "".join(
    f"{(4, 6, 8.0)[n % 3]},{('Nov-2017', 'Jan-2018', 'Feb-2018', 'Dec-2017')[n % 4]},"
    f"{50 + n * 7 % 31},{1.5 + n % 5 / 10},{20 + n * n % 11}\n"
    for n in range(24)
)


@pytest.fixture
def terms(write):
    def of_model(model, columns="", **options):
        root = write({"t.csv": CARS, "t.toml": f"[columns]\n{columns}\n"})
        of_model.fit = sitegen.fit(model, data=root / "t.csv", **options)
        return [c.term for c in of_model.fit.coefficients[1:]]

    return of_model


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("", ["cyl"]),
        ('cyl = {kind = "category"}', ["cyl[6]", "cyl[8]"]),
        ("cyl = {levels = [8, 6]}", ["cyl[6]", "cyl[4]"]),
        ("cyl = {levels = [8, 4, 6, 12]}", ["cyl[4]", "cyl[6]"]),
        ('cyl = {names = {4 = "small", 6 = "big", 8 = "big"}}', ["cyl[big]"]),
        ('cyl = {names = {4 = "four", 6 = "six"}, levels = ["six", 8]}', ["cyl[8]", "cyl[four]"]),
    ],
)
def test_codes_become_categories(terms, columns, expected):
    assert terms("mpg ~ cyl", columns) == expected


def test_a_named_code_is_known_either_way(terms):
    names = 'cyl = {names = {4 = "four", 6 = "six", 8 = "eight"}}'
    for where in ("cyl > 4", 'cyl != "four"', 'cyl in ["6", "eight"]'):
        assert terms("mpg ~ cyl", names, where=where) == ["cyl[eight]"]
    assert terms.fit.predict(8) == terms.fit.predict("eight")


def test_months_come_in_their_own_order(terms):
    assert terms("mpg ~ factor(month)") == ["month[Dec-2017]", "month[Jan-2018]", "month[Feb-2018]"]


def test_a_derived_column_is_a_column(terms):
    columns = 'bmi = {formula = "weight / height ** 2"}\n'
    columns += 'heavy = {formula = "BMI > 22", kind = "category"}'
    assert terms("mpg ~ bmi + heavy", columns, where="bmi < 99") == ["bmi", "heavy[1]"]
    derived = terms.fit.tidy().estimate
    terms("mpg ~ I(weight / height^2) + I(weight / height^2 > 22)")
    assert derived.to_numpy() == pytest.approx(terms.fit.tidy().estimate)


def test_rows_where_a_derived_column_has_no_value_are_left_out_and_told(terms):
    terms("mpg ~ odd", 'odd = {formula = "weight / (cyl - 4)"}')
    assert terms.fit.dropped.count == 8 and "no value in 8 rows" in terms.fit.sample.notes[0]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("cyl = {levels = [5, 4, 6]}", 'no row has "5"'),
        ('b = {formula = "wieght * 2"}', 'Closest match: "weight"'),
        ('b = {formula = "b + 1"}', 'no column "b"'),
        ('mpg = {formula = "weight"}', "already has a column"),
    ],
)
def test_a_mistake_is_on_its_line(terms, columns, words):
    with pytest.raises(sitegen.SitegenError) as error:
        terms("mpg ~ cyl", columns)
    assert "t.toml:2: " in str(error.value) and words in str(error.value)


def test_a_frame_gives_what_its_file_gives(cars, tmp_path):
    cars.to_csv(tmp_path / "c.csv", index=False)
    frame, file = (
        sitegen.report(table, tmp_path / "r.html", model="mpg ~ horsepower * origin").to_dict()
        for table in (cars, tmp_path / "c.csv")
    )
    assert frame == file


def test_rows_keep_the_callers_index(cars):
    named = cars.drop_duplicates("name").set_index("name")
    fit = sitegen.fit("mpg ~ horsepower", data=named)
    rows = fit.augment()
    assert rows.index.equals(named.dropna(subset=["mpg", "horsepower"]).index)
    assert (rows.fitted + rows.residual).to_numpy() == pytest.approx(named.mpg[rows.index])
    assert sitegen.diagnose(fit).to_dict()["furthest_above"][0]["label"] == rows.residual.idxmax()
    some = sitegen.fit("mpg ~ horsepower", data=cars[cars.origin == "USA"])
    assert some.furthest_above.label == f"index {some.augment().residual.idxmax()}"


def test_three_tables(cars):
    fit = sitegen.fit(x=["weight", "origin"], y="mpg", data=cars)
    assert list(fit.tidy()) == [
        "term",
        "estimate",
        "se",
        "se_robust",
        "t",
        "p",
        "ci_low",
        "ci_high",
    ]
    (row,) = fit.glance().to_dict("records")
    assert (row["model"], row["n"], row["aic"]) == ("mpg ~ weight + origin", fit.n, fit.aic)
    assert list(fit.augment())[:5] == ["weight", "origin", "mpg", "fitted", "residual"]


def test_a_fit_is_not_changed_by_what_then_happens_to_its_frame():
    frame = pd.DataFrame({"x": np.arange(9.0), "y": np.arange(9.0) ** 2})
    fit = sitegen.fit("y ~ x", data=frame)
    frame.loc[0, "y"] = 1e6
    assert fit.rows.residual[0] == pytest.approx(28 / 3)
