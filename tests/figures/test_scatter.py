"""What is drawn is read back through the tick labels, and compared with numpy's own fit."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from sitegen.figures import styles
from sitegen.problems import SitegenError
from tests.figures.helpers import Drawing, draw, numbers_in

X = np.array([1.0, 2, 3, 4, 6, 9])
Y = np.array([2.0, 5, 3, 7, 6, 11])
SMALL = {"points": {"x": X.tolist(), "y": Y.tolist(), "label": list("abcdef")}}
UPRIGHT = {"points": {"x": [2, 2, 2], "y": [1, 2, 4]}, "intercept": False}
LINE = np.polyfit(X, Y, 1)
SUMMARY = {"from_summary": {"mean_x": 100, "sd_x": 15, "mean_y": 100, "sd_y": 15, "r": 0.7}}


def close(drawn, expected):
    assert_allclose(drawn, expected, atol=0.02)


def by_x(rows):
    return rows[np.argsort(rows[:, 0])]


def assert_on(line, coefficients):
    close(line[:, 1], np.polyval(coefficients, line[:, 0]))


def test_points_line_and_residuals_are_where_the_data_puts_them():
    drawing = Drawing(draw("scatter", SMALL, residuals=True))
    close(by_x(drawing.points()), np.c_[X, Y])
    assert_on(*drawing.lines(), LINE)
    close(drawing.segments(), np.c_[X, Y, X, np.polyval(LINE, X)])


def test_horizontal_residuals_of_chosen_points_reach_the_line_of_x_on_y():
    drawing = Drawing(draw("scatter", SMALL, residuals="horizontal", residuals_for="d"))
    reverse = np.polyfit(Y, X, 1)
    close(drawing.segments(), [[4, 7, np.polyval(reverse, 7), 7]])
    assert_on(drawing.lines(styles.REVERSE)[0][:, ::-1], reverse)


def test_sd_line_mean_line_and_point_of_averages():
    drawing = Drawing(draw("scatter", SMALL, sd_line=True, mean_line=True, point_of_averages=True))
    slope = Y.std() / X.std()
    assert_on(*drawing.lines(styles.SD_LINE), [slope, Y.mean() - slope * X.mean()])
    assert_on(*drawing.lines(styles.REFERENCE), [Y.mean()])
    close(drawing.points("marked"), [[X.mean(), Y.mean()]])


@pytest.mark.parametrize(("band", "new"), [("confidence", 0), ("prediction", 1)])
def test_bands_follow_the_textbook_formula(band, new):
    (edge,) = Drawing(draw("scatter", SMALL, band=band, level=0.9)).lines(layer="bands")
    x, y = edge.T
    s = np.sqrt(np.sum((Y - np.polyval(LINE, X)) ** 2) / 4)
    margin = stats.t.ppf(0.95, 4) * s * np.sqrt(new + 1 / 6 + (x - X.mean()) ** 2 / (6 * X.var()))
    close(np.abs(y - np.polyval(LINE, x)), margin)


def test_rms_bands():
    drawing = Drawing(draw("scatter", SMALL, rms_bands=True))
    error = np.std(Y - np.polyval(LINE, X))
    below, above = drawing.lines(styles.TWO_OUT)
    assert_on(below, LINE - [0, 2 * error])
    assert_on(above, LINE + np.array([0, 2 * error]))


def test_standard_units_make_the_slope_r():
    drawing = Drawing(draw("scatter", SMALL, standard_units=True))
    close(by_x(drawing.points()), np.c_[stats.zscore(X), stats.zscore(Y)])
    assert_on(*drawing.lines(), [np.corrcoef(X, Y)[0, 1], 0])
    across, up = np.ptp(drawing.places(), axis=0) / np.ptp(drawing.points(), axis=0)
    assert across == pytest.approx(up, rel=0.02)


def test_squares_are_square_on_the_page():
    drawing = Drawing(draw("scatter", SMALL, squares=True))
    left, top, right, bottom, _ = np.reshape(numbers_in(drawing.path("boxes")), (-1, 5)).T
    assert len(left) == 6
    assert_allclose(right - left, bottom - top, atol=0.21)


def test_graph_of_averages():
    fit = {"points": {"x": [1, 1, 2, 2, 3, 3], "y": [1, 3, 2, 6, 5, 5]}}
    close(Drawing(draw("scatter", fit, averages=True)).points("marked"), [[1, 2], [2, 4], [3, 5]])


def test_a_polynomial_and_an_overlay():
    others = {"straight": SMALL}
    figure = draw("scatter", SMALL | {"degree": 2}, others, overlay={"straight": "A line"})
    curve, line = Drawing(figure).lines()
    assert_on(curve, np.polyfit(X, Y, 2))
    assert_on(line, LINE)
    assert "Fitted curve" in figure.html
    assert "A line" in figure.html


def test_an_overlay_on_logs_is_carried_back_to_the_original_units():
    figure = draw("scatter", SMALL, {"logged": SMALL | {"log": "y"}}, overlay="logged")
    x, y = Drawing(figure).lines()[1].T
    close(y, np.exp(np.polyval(np.polyfit(X, np.log(Y), 1), x)))


def test_the_axes_make_room_for_a_distant_overlay():
    drawing = Drawing(draw("scatter", SMALL, {"far": {"line": [-20, 0]}}, overlay="far"))
    assert "−20" in drawing.ticks("y")


def test_a_very_steep_line_keeps_its_course_through_narrow_axes():
    drawing = Drawing(draw("scatter", SMALL, y_range=[5, 5.01], x_range=[0, 10]))
    (line,) = drawing.lines()
    close(line[:, 0], (line[:, 1] - LINE[1]) / LINE[0])
    assert np.ptp(line[:, 1]) < 0.04


def test_several_predictors_show_observed_against_fitted():
    fit = {"data": "stackloss", "x": ["air_flow", "water_temperature"], "y": "stack_loss"}
    drawing = Drawing(draw("scatter", fit))
    assert drawing.texts("titles") == ["Observed stack loss", "Fitted stack loss"]
    assert_on(*drawing.lines(), [1, 0])


def test_fixed_ranges_say_what_they_leave_out():
    figure = draw("scatter", SMALL, x_range=[0, 5], line=False)
    assert len(Drawing(figure).points()) == 4
    assert Drawing(figure).lines() == []
    assert figure.note == "Invented data. The axes leave out 2 points."


def test_description_is_written_from_the_data():
    figure = draw("scatter")
    assert "rises by about 0.076 years per day. Man lies far above the line." in figure.description
    assert Drawing(figure).texts("titles") == ["Life span (years)", "Gestation (days)"]
    assert figure.note == ""


def test_notes_say_where_points_came_from():
    assert draw("scatter", {"simulate": {"shape": "fan"}}).note == "Simulated data."
    assert draw("scatter", SMALL, invented=False).note == ""
    added = {"data": "engel", "x": "income", "y": "food", "add": [3000, 100]}
    assert draw("scatter", added).note == "Includes 1 invented point."


def test_fits_without_rows_draw_their_line_and_a_prediction():
    figure = draw("scatter", SUMMARY, predict=150)
    assert_allclose(Drawing(figure).points("marked"), [[150, 135]], atol=0.1)
    assert Drawing(figure).texts("labels") == ["135"]
    assert_on(*Drawing(draw("scatter", {"line": [1, 2]})).lines(), [2, 1])


@pytest.mark.parametrize(
    ("fit", "option", "value", "message"),
    [
        (SUMMARY, "residuals", True, 'this needs points, but a fit made with "from_summary"'),
        ({"line": [1, 2]}, "sd_line", True, "needs means and SDs"),
        ({"line": [1, 2]}, "overlay", "wild", "too large or too small to draw"),
        (SMALL | {"log": "y"}, "predict", 1e9, "too far from the data"),
        (UPRIGHT, "sd_line", True, "x is constant"),
        (SMALL, "highlight", "z", 'no row is labelled "z"'),
        (SMALL, "x_range", [5, 1], "should run from a low value to a higher one"),
        (SMALL, "x_range", 5, "a range is a low and a high value"),
        (SMALL, "y_range", [0, "inf"], "not a number that can be drawn"),
        (SMALL, "predict", "soon", 'should be a number, not "soon"'),
        (SMALL, "hilight", "a", 'Closest match: "highlight"'),
        (SMALL | {"log": "x"}, "x_range", [0, 5], "must be above zero"),
        ({"simulate": {"shape": "fan", "n": 4000}}, "squares", True, "too many to draw"),
    ],
)
def test_mistakes_blame_their_option(fit, option, value, message):
    with pytest.raises(SitegenError, match=message) as raised:
        draw("scatter", fit, {"wild": {"line": [1, 1e300]}}, **{option: value})
    assert raised.value.problems[0].option[0] == option
