"""The answer in words, for each kind of model, and which uses it calls safe."""

import numpy as np
import pytest

X = np.arange(1.0, 41)


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        (3 - 0.25 * X, {}, "y is 2.5 lower for every increase of 10 in x"),
        (2 * X, {"x_unit": "days", "y_unit": "$"}, "$20 higher for every extra 10 days of x"),
        (2 * X, {"y_unit": "%"}, "20 percentage points higher"),
        (2 * X, {"x_label": "year"}, "20 higher for every 10 years that pass"),
        (1.5 ** (X / 10), {"log": "y", "log_base": 10}, "y is 50% higher for every increase of 10"),
        (7 * np.log2(X), {"log": "x"}, "y is 7 higher for every doubling of x"),
        (X**3, {"log": "both"}, "y is 8 times as high for every doubling of x"),
        (1 / X, {"log": "both"}, "y is 50% lower for every doubling of x"),
        (-((X - 25) ** 2), {"degree": 2}, "y rises until x is about 25, and then falls"),
        (X**2, {"degree": 2}, "y rises along a curve with x, from 1 at 1 to 1600 at 40"),
        (np.full(40, 5.0), {}, "Every row has the same y, 5."),
        (X + (-1) ** X, {"intercept": False}, "has no intercept"),
        (X + (-1) ** X, {"weights": "1 / x"}, "equally, the line is typically off by 1.0"),
        (X + (-1) ** X, {"weights": "x"}, "Counting all rows equally"),
    ],
)
def test_the_fit_in_words(y, options, words, diagnosed):
    assert words in diagnosed({"x": X, "y": y}, **options).description


def test_categories_and_several_predictors_in_words(diagnosed):
    columns = {"x": X, "sex": ["f", "m"] * 20, "y": 2 * X + [4, 0] * 20}
    words = diagnosed(columns, x=["x", "sex"]).description
    assert "alike in the other predictors" in words
    assert "is 4 higher where sex is f than where it is m" in words


def statuses(diagnosis):
    return [use.status for use in diagnosis.uses.values()]


def test_each_fault_rules_out_its_own_uses(diagnosed, random):
    x, z = random.uniform(1, 10, 500), random.normal(size=500)

    def uses(y, **options):
        return statuses(diagnosed({"x": x, "y": y}, **options))

    assert uses(x + z) == ["safe", "safe", "safe"]
    assert uses(x + z * x / 4) == ["safe", "with_care", "unsafe"]
    assert uses(x**2 + z) == ["with_care", "unsafe", "unsafe"]
    assert uses((x - 5.5) ** 2 + z) == ["unsafe", "unsafe", "unsafe"]
    assert uses(x + random.exponential(size=500))[2] == "with_care"
    assert uses(z - np.polyval(np.polyfit(x, z, 1), x))[:2] == ["with_care", "with_care"]


def test_a_slip_that_swamps_the_error_is_pointed_out(diagnosed):
    y = X + (-1) ** X
    y[20] += 100
    diagnosis = diagnosed({"x": X, "y": y})
    assert "Without the flagged rows, it would be off by only 0.99" in diagnosis.description
    assert diagnosis.uses["intervals"].status == "unsafe"


def test_categories_alone_leave_no_doubt_about_shape(diagnosed, random):
    columns = {"x": list("abc") * 100, "y": np.arange(300) % 3 + random.normal(size=300)}
    assert statuses(diagnosed(columns)) == ["safe"] * 3


def test_eight_rows_get_no_all_clear(diagnosed, random):
    diagnosis = diagnosed({"x": X[:8], "y": X[:8] + random.normal(size=8)})
    assert "safe" not in statuses(diagnosis)
    assert "cannot show" in diagnosis.headline


def test_a_line_that_one_point_decides_is_safe_for_nothing(diagnosed):
    diagnosis = diagnosed({"x": [8] * 10 + [19], "y": [*range(10), 20]})
    assert statuses(diagnosis) == ["unsafe"] * 3
    assert diagnosis.headline.endswith("it rests on row 11.")


def test_a_yes_or_no_response_is_not_called_safe(diagnosed, random, section):
    x = random.normal(size=200)
    diagnosis = diagnosed({"x": x, "y": 1.0 * (x + 3 * random.normal(size=200) > 0)})
    assert "takes just two values" in diagnosis.headline
    assert "logistic regression" in section("remedies", diagnosis.model)
    assert diagnosis.uses["intervals"].status == "unsafe"


def test_the_page_says_which_rows_were_left_out(diagnosed, section):
    y = np.append(X[1:] + (-1) ** X[1:], np.nan)
    text = section("report", diagnosed({"x": X, "y": y}, exclude=["1", "2"]).model)
    assert "1 other row was left out because a value is missing. 2 other rows were excluded" in text


def test_a_line_is_not_said_to_suit_while_its_shape_is_in_doubt(diagnosed):
    x = np.arange(11.0)
    y = x + 0.1 * (-1) ** x + 3 * (x == 5)
    assert diagnosed({"x": x, "y": y}).headline.startswith("A straight line may suit")
