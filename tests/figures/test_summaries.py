"""Box plots, bars, means and the scatterplot matrix, read back from their SVG."""

import json
import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.catalogue import picture_of, prepare_figure
from sitegen.problems import SitegenError
from tests.figures.helpers import Drawing, context_for, fit_of, numbers_in, panels_of, table_of

RANDOM = np.random.default_rng(7)
G, H = RANDOM.choice(list("abc"), 90), RANDOM.choice(list("uv"), 90)
X, Y = RANDOM.normal(20, 3, 90), RANDOM.lognormal(2, 0.7, 90)
W, YES = RANDOM.integers(1, 5, 90), RANDOM.random(90) < 0.4
TABLE = {"g": G, "h": H, "x": X, "y": Y, "w": W, "ok": np.where(YES, "yes", "no")}
GROUPS = [level == G for level in "abc"]
EVERY_KIND = {
    "box": {"column": "y", "by": "g"},
    "bar": {"column": "y", "by": "g"},
    "means": {"column": "y", "by": "g", "points": True},
    "pairs": {"columns": ["x", "y"], "group": "g", "correlations": True},
}


def picture(kind, source=TABLE, sample_sd=False, **options):
    """Of a table or of a fit."""
    given = {"data": "t"} if isinstance(source, dict) else {"fit": "m"}
    context = context_for(
        {"m": source}, lambda _: dataset_from_columns(source), sample_sd=sample_sd
    )
    return picture_of(prepare_figure(kind, given | options), context)


def drawn(kind, source=TABLE, **options):
    return picture(kind, source, **options).drawn()


def read(ticks, places, scale=float):
    shown = [scale(float(label.replace("−", "-").replace(",", ""))) for label in ticks]
    return np.polyval(np.polyfit(list(ticks.values()), shown, 1), places)


def heights(figure, name, scale=float):
    """From left to right, the amounts at each mark's ends, low first."""
    drawing, width = Drawing(figure), 2 if name in ("dots", "marked") else 4
    marks = np.array(sorted(numbers_in(m)[:width] for m in drawing.path(name).split("M")[1:]))
    return np.sort(read(drawing.ticks("y"), marks[:, 1::2], scale), axis=1)


def column_of(figure, place):
    return [float(row[place].replace("−", "-").replace(",", "")) for row in table_of(figure)]


def rounded(text):
    return round(float(text), 8)


def t_interval(values, level=0.95):
    return stats.ttest_1samp(values, 0).confidence_interval(level)


def test_boxes_whiskers_and_points():
    figure = drawn("box", column="y", by="g")
    quartiles = np.array([np.percentile(Y[own], [25, 50, 75]) for own in GROUPS])
    assert_allclose(heights(figure, "boxes"), quartiles[:, ::2], atol=0.03)
    assert_allclose(heights(figure, "intervals")[:, 0], quartiles[:, 1], atol=0.03)
    assert_allclose(np.sort(heights(figure, "dots")[:, 0]), np.sort(Y), atol=0.03)
    ends, beyond = [], []
    for own, (low, _, high) in zip(GROUPS, quartiles, strict=True):
        inside = np.abs(Y[own] - (low + high) / 2) <= 2 * (high - low)
        ends += [Y[own][inside].min(), Y[own][inside].max()]
        beyond += list(Y[own][~inside])
    caps = [low for low, high in heights(figure, "segments") if low == high]
    assert_allclose(sorted(caps), sorted(ends), atol=0.03)
    bare = drawn("box", column="y", by="g", points=False)
    assert_allclose(np.sort(heights(bare, "dots")[:, 0]), sorted(beyond), atol=0.03)
    assert sum(column_of(figure, -1)) == len(beyond) > 0


def test_a_log_axis_moves_no_quartile():
    figure = drawn("box", {"y": [1.0, 10, 100, 1000]}, column="y", log=True)
    assert_allclose([column_of(figure, k)[0] for k in (2, 3, 4)], [7.75, 55, 325])
    tied = drawn("box", {"y": [63.0] * 9 + [70]}, column="y", log=True)
    assert column_of(tied, -1) == [1]


def test_residuals_by_a_column_outside_the_fit_keep_to_its_rows():
    fit, kept = fit_of(TABLE, where="x > 18"), X > 18
    residuals = Y - np.polyval(np.polyfit(X[kept], Y[kept], 1), X)
    medians = [np.median(residuals[own & kept]) for own in GROUPS]
    figure = drawn("box", fit, of="residual", by="g")
    assert_allclose(heights(figure, "intervals")[:, 0], medians, atol=0.03)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"column": "g"}, [own.sum() for own in GROUPS]),
        ({"column": "g", "sort": True}, sorted((own.sum() for own in GROUPS), reverse=True)),
        ({"column": "w", "show": "share"}, 100 * np.bincount(W)[1:] / 90),
        ({"column": "y", "by": "g"}, [Y[own].mean() for own in GROUPS]),
        ({"column": "y", "by": "g", "show": "sum"}, [Y[own].sum() for own in GROUPS]),
        (
            {"column": "h", "by": "g", "show": "share"},
            [100 * np.mean(H[own] == level) for own in GROUPS for level in "uv"],
        ),
    ],
)
def test_bars(options, expected):
    ends = heights(drawn("bar", **options), "boxes")
    assert_allclose(ends, np.c_[np.zeros(len(ends)), expected], atol=max(expected) / 1000)


def test_bars_undo_a_log_add_up_events_and_go_below_zero():
    logged = drawn("bar", fit_of(TABLE, x=("g",), log="y"))
    assert_allclose(column_of(logged, -1), [Y[own].mean() for own in GROUPS], rtol=0.005)
    rates = fit_of(TABLE, x=("g",), y="w", family="poisson", exposure="x")
    assert column_of(drawn("bar", rates, show="sum"), -1) == [W[own].sum() for own in GROUPS]
    expected = [W[own].sum() / X[own].sum() for own in GROUPS]
    assert_allclose(column_of(drawn("bar", rates), -1), expected, rtol=0.005)
    below = drawn("bar", {"g": ["a", "b"], "y": [-3, -1]}, column="y", by="g")
    assert_allclose(heights(below, "boxes"), [[-3, 0], [-1, 0]], atol=0.01)


def test_an_interaction_plot_has_t_intervals_and_a_line_for_each_part():
    figure = drawn("means", column="y", by="g", split="h", level=0.9)
    cells = [Y[own & (level == H)] for own in GROUPS for level in "uv"]
    assert_allclose(heights(figure, "intervals"), [t_interval(c, 0.9) for c in cells], atol=0.01)
    assert_allclose(heights(figure, "marked")[:, 0], [c.mean() for c in cells], atol=0.01)
    assert len(Drawing(figure).group("lines_marks")) == 2


def test_means_of_logs_are_geometric():
    figure = drawn("means", fit_of(TABLE, x=("g",), log="y"))
    expected = [t_interval(np.log(Y[own])) for own in GROUPS]
    assert_allclose(heights(figure, "intervals", np.log), expected, atol=0.002)
    assert_allclose(column_of(figure, 2), [stats.gmean(Y[own]) for own in GROUPS], rtol=0.005)
    assert "geometric mean" in figure.description


def test_precisions_weight_a_mean_as_least_squares_does():
    figure = drawn("means", fit_of(TABLE, x=("g",), weights="w", weights_are="precisions"))
    fits = [sm.WLS(Y[own], np.ones(own.sum()), W[own]).fit() for own in GROUPS]
    assert_allclose(heights(figure, "intervals"), [fit.conf_int()[0] for fit in fits], atol=0.01)


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_counts_are_the_table_written_out(kind):
    counted = fit_of(TABLE, weights="w", weights_are="counts")
    in_full = {name: np.repeat(values, W) for name, values in TABLE.items()}
    one, other = (table_of(drawn(kind, each, **EVERY_KIND[kind])) for each in (counted, in_full))
    assert one == other != table_of(drawn(kind, **EVERY_KIND[kind]))


def test_shares_have_wilsons_intervals():
    def wilson(hits, trials):
        tests = (stats.binomtest(hits[own].sum(), trials[own].sum()) for own in GROUPS)
        return [test.proportion_ci(method="wilson") for test in tests]

    ones = np.ones(90, int)
    tries = fit_of(TABLE | {"k": W * YES}, x=("g",), y="k", trials="w", family="logistic")
    for figure, expected in (
        (drawn("means", column="ok", by="g"), wilson(YES, ones)),
        (drawn("means", {"g": G, "y": YES * 1}, column="y", by="g"), wilson(YES, ones)),
        (drawn("means", column="w", by="g", success="2"), wilson(W == 2, ones)),
        (drawn("means", fit_of(TABLE, x=("g",), y="ok", success="no")), wilson(~YES, ones)),
        (drawn("means", tries), wilson(W * YES, W)),
    ):
        assert_allclose(heights(figure, "intervals"), expected, atol=0.001)


@pytest.mark.parametrize("sample_sd", [False, True])
def test_the_sd_follows_the_course_and_the_interval_does_not(sample_sd):
    figure = drawn("means", column="y", by="g", sample_sd=sample_sd)
    assert_allclose(column_of(figure, -1), [Y[o].std(ddof=sample_sd) for o in GROUPS], rtol=0.004)
    assert_allclose(heights(figure, "intervals"), [t_interval(Y[o]) for o in GROUPS], atol=0.01)


def test_each_tile_is_its_rows_column_against_its_own():
    columns = [X, np.log(Y), W]
    made = picture("pairs", columns=["x", "y", "w"], log="y", correlations=True)
    panels, scales = panels_of(made), [float, np.log, float]
    for row, column in ((1, 0), (2, 0), (2, 1)):
        across, down = panels[3 * row + column].places().T
        x = read(panels[6 + column].ticks("x"), across, scales[column])
        labels = [g for g in panels[3 * row].root.iter("g") if g.get("class") == "role-axis-label"]
        ticks = {text.text: numbers_in(text.get("transform"))[1] for text in labels[-1]}
        gaps = (
            np.c_[x, read(ticks, down, scales[row])][:, None] - np.c_[columns[column], columns[row]]
        )
        assert len(x) == 90 and np.abs(gaps).max(axis=2).min(axis=0).max() < 0.03
        r = stats.pearsonr(columns[row], columns[column]).statistic
        assert panels[3 * column + row].texts("labels") == [f"r = {r:.2f}".replace("-", "−")]
    assert len(made.drawn().svgs) == 1 and made.spec()["columns"] == 3


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_neither_the_order_of_rows_nor_another_column_is_published(kind):
    order = RANDOM.permutation(90)
    shuffled = {name: values[order] for name, values in TABLE.items()} | {"name": ["Ada"] * 90}
    one, other = (picture(kind, table, **EVERY_KIND[kind]) for table in (TABLE, shuffled))
    assert one.drawn() == other.drawn()
    # The order of a sum changes its last digit.
    specs = [json.loads(json.dumps(each.spec()), parse_float=rounded) for each in (one, other)]
    assert specs[0] == specs[1]


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_reveal_false_states_no_result(kind):
    figure = drawn(kind, reveal=False, **EVERY_KIND[kind])
    assert re.findall(r"\d+", figure.description.replace("95%", "")) == ["90"]
    assert "<table" not in figure.html and "r = " not in figure.html


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_gaps_one_row_and_very_many(kind):
    options = EVERY_KIND[kind]
    gappy = drawn(kind, TABLE | {"y": np.where(W == 1, np.nan, Y)}, **options)
    assert f"Leaves out {(W == 1).sum()} rows with no y." in gappy.note
    assert table_of(gappy) == table_of(
        drawn(kind, {k: v[W > 1] for k, v in TABLE.items()}, **options)
    )
    alone = drawn(kind, {name: values[:1] for name, values in TABLE.items()}, **options)
    assert "1 row" in alone.description and not re.search("(?i)nan|undefined", alone.html)
    x, y = RANDOM.normal(size=(2, 90_000))
    assert len(drawn(kind, {"x": x, "y": y, "g": np.tile(G, 1000)}, **options).html) < 100_000


def test_long_names_go_down_the_page_and_shares_count_those_with_no_room():
    names = [f"Category {number}" for number in range(80)]
    figure = drawn("bar", {"g": names + names[:20]}, column="g", show="share")
    ticks = Drawing(figure).ticks("y")
    assert sorted(ticks, key=ticks.get) == [row[0] for row in table_of(figure)]
    assert sorted(column_of(figure, -1)) == [1] * 40 + [2] * 20
    assert "commonest 60 of the 80" in figure.note


def test_dates_are_read_as_dates():
    days = {"day": np.datetime64("2020-01-01") + np.array([0, 10, 20], "m8[D]"), "y": [1, 2, 3]}
    assert "2020-01-11" in drawn("box", days, column="day").description
    assert table_of(drawn("bar", days, column="y", by="day"))[1][0] == "2020-01-11"
    with pytest.raises(SitegenError, match="holds dates"):
        drawn("bar", days, column="day", by="y")


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("box", {"column": "okk"}, 'Closest match: "ok"'),
        ("box", {}, 'name a "column"'),
        ("box", {"column": "g"}, "holds categories"),
        ("box", {"column": "y", "fit": "m"}, 'either a "fit" or "data"'),
        ("box", {"column": "y", "by": "x"}, "90 different values"),
        ("bar", {"column": "y", "show": "mean"}, 'Name a column as "by"'),
        ("bar", {"column": "g", "by": "h", "split": "w"}, 'no "split"'),
        ("means", {"column": "g"}, 'count as "success"'),
        ("means", {"column": "ok", "success": "yess"}, 'Closest match: "yes"'),
        ("pairs", {"columns": "x"}, "from 2 to 6"),
        ("pairs", {"columns": ["x", "y"], "log": "w"}, "not one of the columns"),
    ],
)
def test_mistakes(kind, options, message):
    with pytest.raises(SitegenError, match=message):
        drawn(kind, **options)
