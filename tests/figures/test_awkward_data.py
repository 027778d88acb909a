"""Every kind, with most things switched on, against data that tends to break a chart."""

import re

import numpy as np
import pytest

from sitegen.figures.axes.frame import FULL
from tests.figures.helpers import Drawing, draw, fit_of, table_of

RANDOM = np.random.default_rng(2)
X, NOISE = np.arange(1.0, 13), RANDOM.normal(size=12)
GROUPS = list("ab") * 6
AWKWARD = {
    "constant y": {"x": X, "y": X * 0 + 3},
    "all zero": {"x": X, "y": X * 0},
    "exact": {"x": X, "y": 2 * X + 0.1},
    "exact but one": {"x": X, "y": np.where(X == 5, 50, X)},
    "three rows": {"x": X[:3], "y": NOISE[:3]},
    "one lever": {"x": np.where(X == 5, 9.0, 1), "y": NOISE},
    "huge": {"x": X * 1e50, "y": NOISE * 1e55},
    "tiny": {"x": X * 1e-50, "y": NOISE * 1e-55},
    "offset": {"x": X / 1000 + 1e9, "y": NOISE / 1000 - 1e9},
    "dates": {
        "x": np.datetime64("2020-01-01") + np.arange(12) * 40 * np.timedelta64(1, "D"),
        "y": NOISE,
    },
    "categories": {"x": list("uvw") * 4, "y": NOISE},
}
KINDS = {
    "scatter": {"band": ["confidence", "prediction"], "flagged": True, "squares": True},
    "residuals": {"smooth": True, "flagged": True, "rms_bands": True, "segments": True},
    "histogram": {"normal": True, "sd_marks": True},
    "qq": {"flagged": True},
    "spread": {},
    "leverage": {},
    "partial": {"smooth": True},
    "added-variable": {"flagged": True},
    "coefficients": {},
    "effects": {},
    "ranked": {},
    "groups": {"names": True},
    "box": {"sort": True},
    "bar": {"sort": True},
    "means": {"points": True},
    "pairs": {"columns": ["y", "fitted", "residual"], "correlations": True},
}


@pytest.mark.parametrize("name", AWKWARD)
def test_nothing_undefined_is_drawn(name):
    columns = AWKWARD[name]
    fit = fit_of(columns | {"g": GROUPS[: len(columns["y"])]}, group="g")
    for kind, options in KINDS.items():
        figure = draw(kind, fit, **options)
        assert not re.search(r"\b(nan|inf|infinity|null)\b", figure.html, re.IGNORECASE), kind
        assert "undefined" not in figure.description + figure.svgs[0], kind
        if kind in ("scatter", "residuals", "qq", "leverage"):
            assert len(Drawing(figure).places()) == fit.n, kind


@pytest.fixture(scope="module")
def crowd():
    x, y = RANDOM.normal(size=(2, 200_000))
    x[-1], y[-1] = 1.5, 14
    x[:20], y[:20] = -6, 8
    return fit_of({"x": x, "y": y})


@pytest.mark.parametrize("kind", ["scatter", "residuals"])
def test_an_outlier_in_the_last_of_many_rows_is_drawn(crowd, kind):
    """Even unflagged, as is a far pile of identical rows."""
    points = Drawing(draw(kind, crowd)).points()
    for far in ([1.5, 14], [-6, 8]):
        assert np.abs(points - far).max(axis=1).min() < 0.05


def test_a_lone_value_gets_a_visible_bar_and_a_point_on_the_qq_plot(crowd):
    last = Drawing(draw("histogram", crowd)).group("bars_marks")[-1]
    assert float(re.search(r"v([\d.]+)", last.get("d"))[1]) >= 1.5
    assert Drawing(draw("qq", crowd)).points()[:, 1].max() == pytest.approx(14, abs=0.05)


@pytest.mark.parametrize(
    "kind", ["scatter", "residuals", "qq", "leverage", "partial", "added-variable"]
)
def test_bytes_are_bounded(crowd, kind):
    figure = draw(kind, crowd, flagged=True)
    assert len(figure.html) < 60_000
    assert len(table_of(figure)) <= 50


def test_shading_covers_every_point_that_is_not_drawn_singly():
    x, y = RANDOM.standard_t(4, size=(2, 5000))
    drawing = Drawing(draw("scatter", fit_of({"x": x, "y": y})))
    runs = np.array(re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)", drawing.path("density")), dtype=float)
    corners = drawing.values(runs[:, :2]), drawing.values(runs[:, 2:])
    slack = np.ptp(y) / FULL.plot_height / 2
    (left, top), (right, bottom) = (corner.T for corner in corners)
    shaded = (x[:, None] > left - slack) & (x[:, None] < right + slack)
    shaded &= (y[:, None] > bottom - slack) & (y[:, None] < top + slack)
    rest = np.c_[x, y][~shaded.any(axis=1)]
    assert len(rest) > 20
    assert np.abs(rest[:, None] - drawing.points()).max(axis=2).min(axis=1).max() < 12 * slack
