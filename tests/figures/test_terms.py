"""The figures of a model's terms, read back and checked against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import sitegen
from tests.figures.helpers import Drawing, draw, numbers_in, table_of
from tests.figures.test_kinds import assert_points

KINDS = ("added-variable", "coefficients", "effects")


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(7)
    x, noise = random.normal(size=(2, 90))
    z = (0.7 * x + random.normal(size=90)).round(2)
    g, w = random.choice(list("abc"), 90, p=[0.2, 0.5, 0.3]), random.uniform(1, 4, 90)
    y = 20 + x * (1 + (g == "b")) - z + 0.4 * z**2 + noise
    return pd.DataFrame({"x": x.round(2), "z": z, "g": g, "w": w, "y": y})


def numbers_of(figure):
    rows = [[cell.partition("<")[0].strip() for cell in row] for row in table_of(figure)]
    return {name: [numbers_in(c.replace("−", "-"))[0] for c in cells] for name, *cells in rows}


def test_an_added_variable_plot_is_of_two_sets_of_residuals(table):
    figure = draw("added-variable", sitegen.fit("y ~ x + z + g", data=table, weights="w"))
    whole = smf.wls("y ~ x + z + g", table, weights=table.w).fit()
    assert len(figure.svgs) == 2
    for number, (own, other) in enumerate(["xz", "zx"]):
        x, y = (
            smf.wls(f"{name} ~ {other} + g", table, weights=table.w).fit().resid
            for name in (own, "y")
        )
        drawing = Drawing(figure, number)
        assert_points(drawing.points(), x, y, 0.05)
        assert_allclose(np.polyfit(*drawing.lines()[0].T, 1), [whole.params[own], 0], atol=0.02)


@pytest.mark.parametrize(
    ("model", "terms", "labels"),
    [
        ("y ~ x * g + ns(z, 3)", [], ["x"]),
        ("y ~ g", [], ["[g is b]", "[g is c]"]),
        ("y ~ x + g", ["g[c]", "x"], ["[g is c]", "x"]),
        ("y ~ x * g", ["x:g"], ["x × [g is b]", "x × [g is c]"]),
    ],
)
def test_which_columns_get_an_added_variable_plot(table, model, terms, labels):
    figure = draw("added-variable", sitegen.fit(model, data=table), terms=terms)
    said = figure.description.split("Added-variable plot for ")[1:]
    assert [each.partition(".")[0] for each in said] == labels


def test_each_comparison_is_the_one_that_its_label_names(table):
    figure = draw("coefficients", sitegen.fit("y ~ x * g + poly(z, 2)", data=table), level=0.9)
    other = smf.ols("y ~ x * g + z + I(z ** 2)", table).fit()
    rows, expected = numbers_of(figure), []
    for name in rows:
        words = name.replace("−", "-").replace(",", "").lower().split()
        start = {"x": 0.0, "z": 0.0, "g": "a"}
        if "when" in words:
            start[words[-3]] = words[-1] if words[-3] == "g" else float(words[-1])
        ends = (words[3], words[1]) if words[0] == "g" else (float(words[2]), float(words[4]))
        points = pd.DataFrame([start | {words[0]: end} for end in ends])
        low, high = np.asarray(other._transform_predict_exog(points)[0])
        test = other.t_test(high - low)
        expected.append([test.effect.item(), *test.conf_int(0.1).ravel()])
    assert len(rows) == 3 + 4 + 1
    assert_allclose(list(rows.values()), expected, rtol=0.006)
    assert "curved in z" in figure.note
    assert "beyond the data" not in figure.note


@pytest.mark.parametrize("kind", ["coefficients", "effects"])
def test_a_setting_that_a_group_never_reaches_is_noted(kind):
    figure = draw(kind, {"data": "penguins", "model": "body_mass ~ flipper_length * species"})
    assert "beyond the data: where species is " in figure.note


@pytest.mark.parametrize("kind", ["coefficients", "effects"])
def test_settings_with_no_room_are_noted(table, kind):
    many = sitegen.fit("y ~ x * k", data=table.assign(k=list("abcdefghi") * 10))
    assert "effect of x varies with more settings" in draw(kind, many).note
    assert "more settings" not in draw(kind, sitegen.fit("y ~ x * g", data=table)).note


def test_comparisons_do_not_depend_on_units_or_the_intercept(table):
    first = draw("coefficients", sitegen.fit("y ~ x + g", data=table))
    second = draw("coefficients", sitegen.fit("y ~ x + g - 1", data=table.assign(x=table.x * 1e3)))
    assert list(numbers_of(first).values()) == list(numbers_of(second).values())


def test_a_comparison_under_a_log_is_a_ratio(table):
    figure = draw("coefficients", sitegen.fit("log(y) ~ x + I(z > 1)", data=table))
    other = smf.ols("np.log(y) ~ x + I(1.0 * (z > 1))", table).fit()
    expected = np.exp([other.params.iloc[2], *other.conf_int().iloc[2]])
    assert_allclose(list(numbers_of(figure).values())[1], expected, rtol=0.006)


def test_an_effect_has_a_line_and_band_for_each_group_on_the_scale_of_y(table):
    figure = draw("effects", sitegen.fit("log(y) ~ x * g + z", data=table), predictors="x")
    other, drawing = smf.ols("np.log(y) ~ x * g + z", table).fit(), Drawing(figure)
    held = table.z.quantile(0.5, interpolation="nearest")
    for g, line, band in zip("abc", drawing.lines(), drawing.lines(layer="bands"), strict=True):
        found = other.get_prediction(pd.DataFrame({"x": line[:, 0], "z": held, "g": g}))
        own = table.x[table.g == g]
        assert_allclose(line[[0, -1], 0], [own.min(), own.max()], atol=0.02)
        assert_allclose(line[:, 1], np.exp(found.predicted_mean), atol=0.06)
        edges = np.exp(found.conf_int())
        assert_allclose(np.sort(band[:, 1]), np.sort(edges.ravel()), atol=0.06)


def test_an_effect_of_a_category_is_its_fitted_values(table):
    figure = draw("effects", sitegen.fit("y ~ g", data=table), level=0.8)
    found = smf.ols("y ~ g", table).fit().get_prediction(pd.DataFrame({"g": list("abc")}))
    expected = np.c_[found.predicted_mean, found.conf_int(alpha=0.2)]
    assert_allclose(list(numbers_of(figure).values()), expected, atol=0.051)


@pytest.mark.parametrize("kind", KINDS)
def test_row_order_leaves_no_trace(table, kind):
    fits = [
        sitegen.fit("y ~ x * g + z", data=rows)
        for rows in (table, table[::-1].reset_index(drop=True))
    ]
    for fit in fits:
        fit.private = True
    assert draw(kind, fits[0]).html == draw(kind, fits[1]).html


@pytest.mark.parametrize("kind", KINDS)
def test_hundreds_of_coefficients_make_a_small_figure_that_keeps_the_amount(kind):
    x, y = np.random.default_rng(1).normal(size=(2, 1200))
    columns = {"x": x, "y": y, "firm": [f"firm {k % 400}" for k in range(1200)]}
    figure = draw(kind, sitegen.fit("y ~ firm + x", data=pd.DataFrame(columns)))
    assert len(figure.html) < 60_000
    assert any(t[:2] in ("x", "x,") for n in range(len(figure.svgs)) for t in texts_of(figure, n))


def texts_of(figure, number):
    drawing = Drawing(figure, number)
    return drawing.texts("titles") + drawing.texts("labels")


@pytest.mark.parametrize("outcome", ["y", "high"])
def test_a_dummy_is_drawn_as_its_category_would_be(table, outcome):
    coded = table.assign(d=(table.g == "b").astype(int), high=np.where(table.w > 2, "yes", "no"))
    named = coded.assign(d=[f"d = {code}" for code in coded.d])
    dummy, category = (
        draw("scatter", sitegen.fit(f"{outcome} ~ d * x", data=data)) for data in (coded, named)
    )
    assert "For d = 1 the" in dummy.description
    assert dummy.svgs == category.svgs
