"""Sentences agree with the plots beside them, for pairs of columns from every shipped table."""

import itertools
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.api import OLS, add_constant

import sitegen
from tests.conftest import ROOT
from tests.figures.helpers import Drawing, draw, table_of

TABLES = sorted(path.stem for path in (ROOT / "datasets").glob("*.csv"))
NUMBER = r"(−?[\d,]*\.?\d+)"


@cache
def fits_of(name):
    table = pd.read_csv(ROOT / "datasets" / f"{name}.csv").select_dtypes("number").iloc[:, :4]
    pairs = (table[list(pair)].dropna() for pair in itertools.permutations(table, 2))
    fits = (sitegen.fit(*rows.to_numpy().T) for rows in pairs if rows.nunique().min() > 2)
    return [fit for fit in fits if not fit.overall.is_exact]


def numbers(pattern, text):
    found = re.search(pattern.replace("#", NUMBER), text)
    return [float(n.replace("−", "-").replace(",", "")) for n in found.groups()] if found else []


@pytest.mark.parametrize("name", TABLES)
def test_a_sentence_on_spread_quotes_the_spread_plot(name):
    for fit in fits_of(name):
        check = fit.checks.unequal_spread
        plotted = [numbers("#", row[2])[0] for row in table_of(draw("spread", fit))]
        if quoted := numbers("an SD of # against #", check.message):
            assert set(quoted) <= set(plotted)
            for ratio in numbers("about # times", check.message):
                assert ratio == pytest.approx(quoted[0] / quoted[1], rel=0.06)
        elif check.found:
            assert "by a smooth estimate; the SDs of slices" in check.message
        elif quoted := numbers("run from # to #", check.message):
            assert quoted == [min(plotted), max(plotted)]
        elif check.status == "not_found" and fit.n > 200:
            assert max(plotted) < 2.1 * min(plotted)


@pytest.mark.parametrize("name", TABLES)
def test_a_sentence_on_outliers_quotes_the_residuals_and_passes_over_no_far_row(name):
    for fit in (fit for fit in fits_of(name) if fit.n < 600):
        check, other = fit.checks.outliers, OLS(fit.y.values, add_constant(fit.x.values)).fit()
        tests = other.outlier_test()
        if check.found:
            (quoted,) = numbers("residual is #", check.message)
            assert np.isclose(other.resid[check.positions], quoted, rtol=0.006).any()
            for size in numbers("(?:or|only) # when studentised", check.message):
                assert np.isclose(tests[check.positions, 0], size, atol=0.051).any()
        elif check.status == "not_found":
            far = tests[np.abs(tests[:, 0]).argmax()]
            expected = [round(far[0], 1)] * int(far[2] < 0.05)
            assert numbers("studentised residual of #, but", check.message) == expected


@pytest.mark.parametrize("name", TABLES)
def test_the_ends_of_a_qq_plot_are_described_as_drawn(name):
    for fit in fits_of(name)[:4]:
        figure = draw("qq", fit)
        (x, y), line = Drawing(figure).points().T, Drawing(figure).lines()[0]
        gaps = (y - np.polyval(np.polyfit(*line.T, 1), x)) / np.ptp(y)
        for end, gap in (("lowest", gaps[x.argmin()]), ("highest", gaps[x.argmax()])):
            said = re.search(
                rf"{end}[^.]*? lies? (?:[\d.,]+ )?([a-z ]+) the line", figure.description
            )
            if abs(gap) > 0.065:
                assert ("above" if gap > 0 else "below") in said[1]


def test_a_qq_plot_of_normal_scores_is_said_to_follow_its_line():
    y = stats.norm.ppf((np.arange(50) + 0.5) / 50)
    figure = draw("qq", sitegen.fit(np.arange(50.0), y), of="y")
    assert figure.description.endswith("Every point lies near the line.")


def test_the_mammals_are_quoted_as_plotted():
    table = pd.read_csv(ROOT / "datasets" / "mammals.csv")
    checks = sitegen.fit("life_span ~ gestation", data=table).checks
    assert "about 1.8 times" in checks.unequal_spread.message
    assert "residual is 70.8, or 6.6 when studentised" in checks.outliers.message


def test_a_slice_with_no_scatter_gives_no_absurd_ratio():
    x = np.r_[np.zeros(45), np.linspace(1, 9, 75)]
    y = 0.1 + x * (1 + np.random.default_rng(1).normal(size=120))
    message = sitegen.fit(x, y).checks.unequal_spread.message
    assert "many times as wide" in message and message.endswith("against 0.")
