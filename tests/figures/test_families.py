"""Figures of logistic, Poisson and negative binomial fits."""

import re
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.rates import confint_poisson

from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures import styles
from sitegen.figures.catalogue import draw_figure, kind_names, prepare_figure
from sitegen.problems import SitegenError
from tests.figures.helpers import Drawing, context_for, draw, numbers_in, table_of
from tests.figures.test_browser import FAULTS, PHONE, page_of

RANDOM, N = np.random.default_rng(7), 300
X, Z = RANDOM.uniform(0, 10, N), RANDOM.normal(size=N)
G, H = RANDOM.choice(list("abc"), N), RANDOM.choice(list("uv"), N)
CHANCE, MEAN = 1 / (1 + np.exp(2.5 - 0.5 * X - 0.5 * Z)), np.exp(0.15 * X)
TRIALS, TIME = RANDOM.integers(1, 9, N), RANDOM.uniform(0.5, 3, N)
YES = RANDOM.binomial(1, CHANCE)
TABLE = {
    "x": X, "z": Z, "g": G, "h": H, "trials": TRIALS, "time": TIME, "w": RANDOM.uniform(1, 3, N),
    "day": np.datetime64("2020-01-01") + (X * 90).astype("timedelta64[D]"),
    "dose": X // 2.5, "yes": YES, "word": np.where(YES, "yes", "no"),
    "wins": RANDOM.binomial(TRIALS, 1 / (1 + np.exp(2.5 - 0.5 * X))),
    "visits": RANDOM.poisson(MEAN), "faults": RANDOM.poisson(MEAN * TIME),
    "wild": RANDOM.negative_binomial(1.5, 1.5 / (1.5 + 8 * MEAN)),
    "part": YES * (G != "c"), "whole": (X > 5) * 1,
    "crossed": RANDOM.binomial(1, 1 / (1 + np.exp((X - 5) * np.where(H == "u", 0.6, -0.3)))),
}  # fmt: skip
CELLS = {"g": list("aabb"), "h": list("uvuv"), "k": [12, 30, 7, 41], "n": [50, 60, 40, 55]}
LOGISTIC, POISSON = {"family": "logistic"}, {"family": "poisson"}
FITS = {
    "binary": {"model": "word ~ x"},
    "by group": {"model": "word ~ x + g"},
    "several": {"model": "word ~ x + z + g"},
    "crossed": {"model": "crossed ~ x + h", **LOGISTIC},
    "trials": {"model": "wins ~ x", "trials": "trials", **LOGISTIC},
    "counts": {"model": "visits ~ x", **POISSON},
    "exposure": {"model": "faults ~ log(x) + z", "exposure": "time", **POISSON},
    "weights": {"model": "yes ~ x", "weights": "w", **LOGISTIC},
    "negative binomial": {"model": "wild ~ x", "family": "negative-binomial"},
    "one category": {"model": "visits ~ g", **POISSON},
    "categories": {"model": "word ~ g + h"},
    "saturated": {"model": "k ~ g * h", "trials": "n", **LOGISTIC},
    "part separated": {"model": "part ~ x + g", **LOGISTIC},
    "separated category": {"model": "part ~ g * h", **LOGISTIC},
    "separated": {"model": "whole ~ x", **LOGISTIC},
    "separated in several": {"model": "whole ~ x + z", **LOGISTIC},
    "cases": {"model": "yes ~ dose", "weights": "trials", "weights_are": "counts", **LOGISTIC},
    "dates": {"model": "visits ~ day", "order": "day", **POISSON},
    "separated counts": {"model": "I(visits * part) ~ g + x", **POISSON},
    "firth": {"model": "whole ~ x", "penalty": "firth", **LOGISTIC},
}
DRAWN = {
    "scatter": {"band": True, "flagged": True, "highlight": 2, "equation": True, "residuals": True},
    "identify": {"names": True},
    "residuals": {"smooth": True, "flagged": True},
    "histogram": {"normal": True, "sd_marks": True},
    "qq": {"flagged": True},
    "partial": {"smooth": True},
    "box": {"of": "residual"},
    "bar": {},
    "means": {},
    "pairs": {"columns": ["residual", "residual"]},
    **{kind: {} for kind in ("spread", "leverage", "lineup", "added-variable", "coefficients")},
    **{kind: {} for kind in ("effects", "ranked", "groups", "calibration", "counts")},
}


def fit(model, table=TABLE, **options):
    return fit_dataset(dataset_from_columns(table), FitOptions(model=model, **options))


@cache
def named(name):
    return fit(table=CELLS if name == "saturated" else TABLE, group="h", **FITS[name])


def words_of(figure):
    return re.sub(r"<[^>]*>", " ", re.sub(r"(?s)<script.*?</script>", "", str(figure.html)))


def figures_of(name, **shared):
    model = named(name)
    for kind, options in DRAWN.items():
        is_binary = model.discrete.is_chance and "trials" not in FITS[name]
        if kind == "counts" and is_binary:
            with pytest.raises(SitegenError, match="needs counts"):
                draw(kind, model)
        elif kind in ("added-variable", "leverage") and name in (
            "separated",
            "separated in several",
        ):
            with pytest.raises(SitegenError, match="separated"):
                draw(kind, model)
        else:
            yield kind, draw(kind, model, **options, **shared)
    request = prepare_figure("multiples", {"fits": ["m"], "show": "both", **shared})
    yield "multiples", draw_figure(request, context_for({"m": model}))
    for check in ("dependence", "interaction", "omitted_column"):
        if getattr(model.checks, check).evidence:
            yield "evidence", draw("evidence", model, check=check, **shared)


@pytest.mark.parametrize("name", FITS)
def test_every_kind_draws_nothing_undefined_and_nothing_linear(name):
    for kind, figure in figures_of(name):
        assert not re.search(r"(?i)\b(nan|inf|infinity|none)\b", words_of(figure)), kind
        assert not re.search(r"NaN|(?<![a-z])nan|Infinity", "".join(figure.svgs)), kind
        assert not re.search(r"\brms|R²|Regression line", words_of(figure)), kind
        if "separated" in name and kind != "added-variable":
            assert not re.search(r"× 10|0\.00000", words_of(figure)), kind
        assert "undefined" not in figure.description, kind


def test_the_other_kinds_refuse_a_family():
    others = {*kind_names()} - {*DRAWN, "multiples", "evidence", "axes", "luck", "likelihood"}
    assert {"slice", "drag", "explorer"} < others
    for kind in others:
        with pytest.raises(SitegenError, match="this is a logistic fit"):
            draw(kind, named("binary"))


@pytest.mark.parametrize(
    "options",
    [
        {"band": "prediction"},
        {"residuals": "horizontal"},
        {"slice": [1, 2]},
        *({name: True} for name in ("rms_bands", "squares", "sd_line", "reverse_line")),
        *({name: True} for name in ("mean_line", "point_of_averages", "standard_units")),
    ],
)
@pytest.mark.parametrize("name", ["counts", "several"])
def test_a_scatter_refuses_what_belongs_to_a_line(name, options):
    with pytest.raises(SitegenError, match="needs a linear model"):
        draw("scatter", named(name), **options)


def test_other_refusals():
    for kind, options in (
        ("residuals", {"rms_bands": True}),
        ("residuals", {"line": [0, 1]}),
        ("partial", {"flagged": True}),
    ):
        with pytest.raises(SitegenError, match="needs a linear model"):
            draw(kind, named("counts"), **options)
    for kind in ("calibration", "counts"):
        with pytest.raises(SitegenError, match="this fit is linear"):
            draw(kind, fit("visits ~ x"))
    with pytest.raises(SitegenError, match="not the chance that word is no"):
        draw("scatter", named("binary"), {"n": fit("word ~ x", success="no")}, overlay="n")
    with pytest.raises(SitegenError, match="separated"):
        draw("scatter", named("separated"), predict=2)


def intervals(figure, number=0):
    """The x, low and high of each bin."""
    drawing = Drawing(figure, number)
    ends = drawing.values(numbers_in(drawing.path("intervals"))).reshape(-1, 4)
    return ends[:, 0], *np.sort(ends[:, [1, 3]]).T


def totals(values, by):
    return np.bincount(by.astype(int), values)


def glm(y, columns, family, **options):
    return sm.GLM(y, sm.add_constant(np.column_stack(columns)), family, **options).fit()


def test_the_curve_and_its_band_are_those_of_statsmodels():
    drawing = Drawing(draw("scatter", named("binary"), band=True))
    theirs = glm(YES, [X], sm.families.Binomial())
    x, y = drawing.lines(styles.FIT)[0].T
    assert_allclose(y, theirs.predict(sm.add_constant(x)), atol=0.003)
    x, y = drawing.lines(layer="bands")[0].T
    ends = theirs.get_prediction(sm.add_constant(x)).conf_int()
    assert np.abs(ends - y[:, None]).min(axis=1).max() < 0.003
    assert np.abs(ends.mean(axis=1) - y).max() > 0.05
    assert {*drawing.points()[:, 1].round(2) + 0} == {0, 1}


@pytest.mark.parametrize(
    ("y", "options", "sizes"),
    [
        ("yes", {}, np.ones(N)),
        ("wins", {"trials": "trials"}, TRIALS),
        ("yes", {"weights": "w"}, TABLE["w"]),
    ],
)
def test_shares_have_wilsons_intervals(y, options, sizes):
    figure, dose = draw("scatter", fit(f"{y} ~ dose", **LOGISTIC, **options)), TABLE["dose"]
    events = totals(TABLE[y] * (sizes if "weights" in options else 1), dose)
    x, low, high = intervals(figure)
    assert_allclose(x, range(4), atol=0.01)
    wanted = proportion_confint(events, totals(sizes, dose), method="wilson")
    assert_allclose([low, high], wanted, atol=0.003)
    shares = [float(row[2]) for row in table_of(figure)]
    assert_allclose(shares, events / totals(sizes, dose), atol=0.001)


def test_rates_have_score_intervals_over_their_exposure():
    figure = draw("scatter", fit("faults ~ dose", exposure="time", **POISSON), points=False)
    events, time = totals(TABLE["faults"], TABLE["dose"]), totals(TIME, TABLE["dose"])
    assert_allclose(intervals(figure)[1:], confint_poisson(events, time, "score"), atol=0.01)


@pytest.mark.parametrize("family", ["poisson", "negative-binomial"])
def test_intervals_cover_the_mean_of_overdispersed_counts(family):
    random, x = np.random.default_rng(1), np.repeat(np.arange(100.0), 40)
    mean = np.exp(1 + x / 50)
    table = {"x": x, "y": random.negative_binomial(2, 2 / (2 + mean))}
    figure = draw("scatter", fit("y ~ x", table, family=family), averages=100, points=False)
    (_, low, high), truth = intervals(figure), mean[::40]
    assert 89 <= ((low < truth) & (truth < high)).sum() <= 99
    assert ("widened" in figure.note) == (family == "poisson")


def test_a_wrong_shape_does_not_widen_the_intervals():
    table = {"x": X, "y": np.random.default_rng(2).poisson(20 + 3 * (X // 1 - 5) ** 2), "d": X // 1}
    figure = draw("calibration", fit("y ~ d", table, **POISSON))
    assert "widened" not in figure.note
    assert re.search(r"In [0-2] of 10, the interval holds", figure.description)


def test_each_group_has_its_own_bins():
    x, low, high = intervals(draw("scatter", fit("word ~ dose + h")))
    cell = TABLE["dose"] + 4 * (H == "v")
    wanted = proportion_confint(totals(YES, cell), totals(None, cell), method="wilson")
    assert_allclose([low, high], wanted, atol=0.003)
    assert_allclose(x, [*range(4)] * 2, atol=0.05)


def test_calibration_and_bins_along_one_of_several_predictors():
    model, chances = fit("word ~ x + z"), glm(YES, [X, Z], sm.families.Binomial()).fittedvalues
    fifth = np.argsort(np.argsort(chances)) // 60
    x, low, high = intervals(draw("calibration", model, bins=5, level=0.8))
    assert_allclose(x, totals(chances, fifth) / 60, atol=0.002)
    wanted = proportion_confint(totals(YES, fifth), 60, alpha=0.2, method="wilson")
    assert_allclose([low, high], wanted, atol=0.003)

    fifth = np.argsort(np.argsort(Z)) // 60
    drawn = Drawing(draw("scatter", model, against="z", averages=5)).lines(styles.FIT)[0]
    assert_allclose(drawn.T, [totals(Z, fifth) / 60, totals(chances, fifth) / 60], atol=0.005)


@pytest.mark.parametrize("name", ["counts", "exposure", "negative binomial", "trials"])
def test_counts_observed_and_expected(name):
    model = named(name)
    y, fitted = TABLE[FITS[name]["model"].split()[0]], model.rows.fitted
    law = stats.binom(TRIALS, fitted) if name == "trials" else stats.poisson(fitted)
    if name == "exposure":
        law = stats.poisson(fitted * TIME)
    elif model.theta:
        law = stats.nbinom(model.theta, model.theta / (model.theta + fitted))
    figure = draw("counts", model)
    rows = table_of(figure)
    edges = np.array([*(int(re.match(r"\d+", row[0])[0]) for row in rows), 10**6])
    expected = np.diff([law.cdf(edge - 1).sum() for edge in edges])
    assert edges[:2].tolist() == [0, 1]
    assert [int(row[1]) for row in rows] == np.histogram(y, edges)[0].tolist()
    drawing = Drawing(figure)
    ticks = drawing.ticks("y")
    down = numbers_in(drawing.group("lines_marks")[0].get("d"))[1::2]
    heights = np.polyval(np.polyfit([*ticks.values()], [*map(float, ticks)], 1), down)
    assert_allclose(heights, expected, atol=0.2)


def test_overdispersion_is_steeper_than_the_line_of_a_qq_plot():
    for family, least, most in (("poisson", 2, 5), ("negative-binomial", 0.9, 1.1)):
        drawing = Drawing(draw("qq", fit("wild ~ x", family=family)))
        assert_allclose(*drawing.lines(styles.FIT)[0].T, atol=0.02)
        assert least < np.polyfit(*drawing.points().T, 1)[0] < most


def test_each_residual_lies_within_its_counts_quantiles():
    figure, order = draw("residuals", named("counts")), np.argsort(X)
    law = stats.poisson(glm(TABLE["visits"], [X], sm.families.Poisson()).fittedvalues[order])
    low, high = (stats.norm.ppf(law.cdf(TABLE["visits"][order] - k)) for k in (1, 0))
    x, y = Drawing(figure).points().T[:, :, None]
    assert ((np.abs(x - X[order]) < 0.01) & (low - 0.02 < y) & (y < high + 0.02)).any(axis=1).all()
    assert "Randomised quantile residual" in Drawing(figure).texts("titles")


def test_ratios_effects_and_added_variables_are_those_of_statsmodels():
    model, theirs = fit("word ~ h + x"), glm(YES, [H == "v", X], sm.families.Binomial())
    figure = draw("coefficients", model)
    ratios = [float(cell) for cell in table_of(figure)[0][1:]]
    assert_allclose(ratios, np.exp([theirs.params[1], *theirs.conf_int()[1]]), rtol=0.006)
    assert "Odds ratio, log scale" in Drawing(figure).texts("titles")

    x, y = Drawing(draw("effects", model, predictors="x")).lines(layer="bands")[0].T
    held = np.full(len(x), (H == "v").mean() > 0.5)
    ends = theirs.get_prediction(np.c_[np.ones(len(x)), held, x]).conf_int()
    assert np.abs(ends - y[:, None]).min(axis=1).max() < 0.003

    x, y = Drawing(draw("added-variable", model)).points().T
    assert x @ y / (x @ x) == pytest.approx(theirs.params[2], abs=0.003)


def test_partial_residuals_are_averaged_on_the_links_scale():
    dose = TABLE["dose"]
    theirs = glm(YES, [dose, Z], sm.families.Binomial())
    weights = theirs.fittedvalues * (1 - theirs.fittedvalues)
    partial = theirs.params[1] * (dose - dose.mean()) + theirs.resid_working
    _, low, high = intervals(draw("partial", fit("word ~ dose + z"), predictors="dose"))
    middle = totals(partial * weights, dose) / totals(weights, dose)
    margin = 1.96 / np.sqrt(totals(weights, dose))
    assert_allclose([low, high], [middle - margin, middle + margin], atol=0.01)


def test_a_separated_group_has_bins_and_no_curve():
    figure = draw("scatter", named("part separated"))
    assert "separated" in figure.note
    assert "For b the curve" in figure.description
    assert "For c" not in figure.description
    assert {row[-1].strip() for row in table_of(figure) if row[0].startswith("c:")} == {"undefined"}


@pytest.mark.parametrize("name", ["by group", "crossed", "trials", "exposure", "part separated"])
def test_a_quiet_figure_says_nothing_of_the_fit(name):
    for kind, figure in figures_of(name, reveal=False):
        said = f"{figure.description} {figure.note}".replace("95%", "")
        assert not re.search(r"%|rises|falls|holds|separated|widened|SD is|expects \d", said), kind
        headings = str(figure.html).partition("<thead>")[2].partition("<tbody>")[0]
        assert not re.search(r"Fitted|Expected|[Rr]esidual|ratio|Low", headings), kind


def test_text_fits_on_a_phone(visit, tmp_path):
    figures = [(kind, named("by group"), {}) for kind in ("scatter", "calibration", "partial")]
    figures += [("counts", named(name), {}) for name in ("exposure", "negative binomial")]
    page = visit(page_of(tmp_path, figures), viewport=PHONE)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(FAULTS) == []
