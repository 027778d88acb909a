import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.nonparametric.smoothers_lowess import lowess

from sitegen.figures import styles
from sitegen.figures.catalogue import prepare_figure
from sitegen.problems import SitegenError
from sitegen.stats.smoothing import share_for
from tests.figures.helpers import LIFE, Drawing, draw, fit_of, numbers_in, shipped, table_of

RANDOM = np.random.default_rng(4)
X = np.sort(RANDOM.uniform(0, 10, 40))
Y = 1 + X + RANDOM.normal(size=40)
RESIDUALS = Y - np.polyval(np.polyfit(X, Y, 1), X)
ANSCOMBE = {k: {"data": "anscombe", "x": f"x{n}", "y": f"y{n}"} for n, k in enumerate("pqrs", 1)}


def assert_points(drawn, x, y, tolerance=0.02):
    """The same points, in any order."""
    gaps = np.abs(drawn[:, None] - np.c_[x, y]).max(axis=2)
    assert len(drawn) == len(x)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < tolerance


def test_residuals_against_x_fitted_and_order():
    order = RANDOM.permutation(40) / 4
    fit = fit_of({"x": X, "y": Y, "t": order}, order="t")
    for against, along in (("x", X), ("fitted", Y - RESIDUALS), ("order", order)):
        assert_points(Drawing(draw("residuals", fit, against=against)).points(), along, RESIDUALS)


def test_residuals_from_a_claimed_line():
    figure = draw("residuals", fit_of({"x": X, "y": Y}), line=[2, 0.5])
    assert_points(Drawing(figure).points(), X, Y - 2 - 0.5 * X)
    assert float(table_of(figure)[0][-1].replace("−", "-")) == pytest.approx(
        Y[0] - 2 - 0.5 * X[0], abs=0.01
    )


def test_weighted_fits_plot_weighted_residuals():
    weights = 1 / (1 + X)
    line = np.polyfit(X, Y, 1, w=np.sqrt(weights))
    drawing = Drawing(draw("residuals", fit_of({"x": X, "y": Y, "w": weights}, weights="w")))
    assert_points(drawing.points(), X, (Y - np.polyval(line, X)) * np.sqrt(weights))
    assert drawing.texts("titles")[0] == "Weighted residual"


def test_the_smooth_is_lowess_even_where_no_bend_is_found():
    fit = fit_of({"x": X, "y": Y})
    (smooth,) = Drawing(draw("residuals", fit, smooth=True)).lines(styles.SMOOTH)
    expected = lowess(RESIDUALS, X, share_for(40), it=0)
    assert fit.checks.curvature.status == "not_found" and np.ptp(expected[:, 1]) > 0.2
    assert_allclose(smooth, expected, atol=0.02)


def test_histogram_bars_hold_their_low_edge():
    fit = fit_of({"x": [0.1, 0.2, 0.3, 0.3, 0.7], "y": [1, 2, 3, 5, 4]})
    figure = draw("histogram", fit, of="x", bin_width=0.1)
    expected = [["0.1", "0.2", "1"], ["0.2", "0.3", "1"], ["0.3", "0.4", "2"], ["0.7", "0.8", "1"]]
    assert table_of(figure) == expected
    drawing = Drawing(figure)
    corners = [numbers_in(bar.get("d"))[:2] for bar in drawing.group("bars_marks")]
    assert_points(drawing.values(corners), [0.1, 0.2, 0.3, 0.7], [1, 1, 2, 1])


def test_histogram_of_a_column_with_its_normal_curve_and_marks():
    heights = shipped("galton").numbers("child")
    options = {"data": "galton", "column": "child", "bin_width": 2}
    drawing = Drawing(draw("histogram", None, normal=True, sd_marks=True, **options))
    curve = drawing.lines(styles.FIT)[0]
    density = stats.norm.pdf(curve[:, 0], heights.mean(), heights.std())
    assert_allclose(curve[:, 1], density * 2 * len(heights), atol=0.5)
    marks = [line[0, 0] for line in drawing.lines(styles.TWO_OUT)]
    assert_allclose(marks, heights.mean() + heights.std() * np.array([-2, 2]), atol=0.02)


def test_qq_plot():
    drawing = Drawing(draw("qq", fit_of({"x": X, "y": Y})))
    assert_points(drawing.points(), stats.norm.ppf((np.arange(40) + 0.5) / 40), np.sort(RESIDUALS))


def test_spread_by_slice():
    drawing = Drawing(draw("spread", fit_of({"x": X, "y": Y}), slices=2))
    halves = (slice(20), slice(20, 40))
    assert_points(
        drawing.points("marked"),
        [X[h].mean() for h in halves],
        [RESIDUALS[h].std() for h in halves],
    )
    assert_allclose(drawing.lines()[0][:, 1], RESIDUALS.std(), atol=0.01)


def test_leverage_against_studentised_residual():
    leverage = 1 / 40 + (X - X.mean()) ** 2 / (40 * X.var())
    others = (np.sum(RESIDUALS**2) - RESIDUALS**2 / (1 - leverage)) / 37
    x, y = Drawing(draw("leverage", fit_of({"x": X, "y": Y}))).points().T
    assert_allclose(np.sort(x), np.sort(leverage), atol=2e-4)
    assert_allclose(np.sort(y), np.sort(RESIDUALS / np.sqrt(others * (1 - leverage))), atol=0.02)


def test_a_point_that_decides_the_line_alone_is_still_drawn():
    figure = draw("leverage", ANSCOMBE["s"])
    assert_points(Drawing(figure).points("marked"), [1], [0])
    assert "undefined is drawn at zero" in figure.note


def test_partial_residuals():
    z = RANDOM.normal(size=40) + X / 3
    y = Y - 2 * z
    design = np.c_[np.ones(40), X, z]
    b = np.linalg.lstsq(design, y)[0]
    figure = draw("partial", fit_of({"x": X, "z": z, "y": y}, x=("x", "z")))
    assert_points(Drawing(figure, 1).points(), z, y - design @ b + b[2] * (z - z.mean()), 0.03)


def test_ranked_residuals():
    figure = draw("ranked", top=2, bottom=1, highlight="Cat")
    heights = Drawing(figure).ticks("y")
    assert sorted(heights, key=heights.get)[:3] == ["Man", "Echidna", "Cat"]
    assert "51 other points are not shown" in figure.note


def test_groups_have_their_own_shapes_and_lines():
    x = np.array([1, 2, 3, 6, 7, 8, 5.0])
    y = np.array([3, 2, 1, 9, 7, 5, 4.0])
    figure = draw("groups", fit_of({"x": x, "y": y, "g": list("aaabbbc")}, group="g"))
    drawing = Drawing(figure)
    assert_points(drawing.points("dots"), x[:3], y[:3])
    assert_points(drawing.points("shapes"), x[3:], y[3:])
    slopes = [np.polyfit(*line.T, 1)[0] for line in drawing.lines()]
    assert_allclose(slopes, [-1, -2, np.polyfit(x, y, 1)[0]], atol=0.01)


def test_a_group_whose_line_leaves_the_plot_is_still_named():
    fit = {"data": "cars", "x": "horsepower", "y": "mpg", "group": "origin"}
    assert Drawing(draw("groups", fit)).texts("labels") == ["Europe", "Japan", "USA"]


def test_multiples_are_lettered_and_keep_their_names_to_themselves():
    fits = {"secret_fan": ANSCOMBE["p"], "secret_curve": ANSCOMBE["s"]}
    figure = draw("multiples", None, fits, fits=list(fits), shared_axes=True, show="both")
    drawings = [Drawing(figure, number) for number in range(4)]
    assert [d.texts("headings") for d in drawings] == [["A"], ["A"], ["B"], ["B"]]
    assert drawings[0].ticks("x") == drawings[2].ticks("x")
    assert "secret" not in figure.html
    ids = re.findall(r' id="([^"]*)"', figure.html)
    assert len(ids) == len(set(ids)) == 4


def test_empty_axes_need_no_fit():
    assert prepare_figure("axes", {}).fits == ()
    drawing = Drawing(draw("axes", None, x="Income", y="Residual", x_range=[0, 40], zero_line=True))
    assert drawing.texts("titles") == ["Residual", "Income"]
    assert "40" in drawing.ticks("x")


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("scatter", {"highlight": "Man", "flagged": True, "predict": 267, "rms_bands": True}),
        ("residuals", {"highlight": "Man", "flagged": True, "smooth": True}),
        *((kind, {}) for kind in ("histogram", "qq", "spread", "leverage", "partial", "ranked")),
        *((kind, {}) for kind in ("added-variable", "coefficients", "effects")),
        *((kind, {"of": "residual"}) for kind in ("box", "means")),
        ("pairs", {"columns": ["life_span", "residual"], "correlations": True}),
    ],
)
def test_reveal_false_gives_no_fitted_value_residual_or_verdict(kind, options):
    """Two fits to the same points differ in all of these, so their words must not differ."""
    words = []
    for fit in (LIFE, LIFE | {"intercept": False}):
        figure = draw(kind, fit, reveal=False, **options)
        words.append((figure.description, figure.html.partition("<details")[2]))
    assert words[0] == words[1]
    assert not re.search("outlier|influential|far above", figure.html, re.IGNORECASE)
    assert draw(kind, **options).description != draw(kind, fit, **options).description


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("scater", {}, 'Closest match: "scatter"'),
        ("residuals", {"against": "gestaton"}, 'Closest match: "gestation"'),
        ("residuals", {"against": "order"}, "this fit has no order"),
        ("groups", {}, "this fit has no groups"),
        ("histogram", {"column": "sleep"}, 'give either a "fit"'),
        ("histogram", {"bin_width": 1e-9}, "this width is too small"),
        ("added-variable", {"terms": "gestaton"}, 'Closest match: "gestation"'),
        ("added-variable", {"terms": "intercept"}, "the intercept has no"),
        ("ranked", {"top": 0, "bottom": 0}, "cannot both be 0"),
    ],
)
def test_mistakes(kind, options, message):
    with pytest.raises(SitegenError, match=message):
        draw(kind, **options)
