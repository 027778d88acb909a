"""What must hold of any fit to a yes-or-no outcome or a count, on seeded tables."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

import sitegen
from tests.conftest import in_new_process

KINDS = {
    "yes": {"family": "logistic"},
    "won": {"trials": "tries"},
    "visits": {"exposure": "years"},
    "claims": {"family": "negative-binomial", "exposure": "years"},
}
each_kind = pytest.mark.parametrize("y", KINDS)


def table_of(n, seed=1):
    draw = np.random.default_rng(seed)
    x, tries, years = draw.normal(size=n), draw.integers(1, 9, n), draw.uniform(0.5, 4, n)
    chance, rate = special.expit(x), years * np.exp(x / 2)
    columns = {"x": x, "g": draw.choice(list("abc"), n), "tries": tries, "years": years}
    columns |= {"yes": draw.binomial(1, chance), "won": draw.binomial(tries, chance)}
    columns |= {"visits": draw.poisson(rate), "claims": draw.poisson(rate * draw.gamma(2, 0.5, n))}
    return pd.DataFrame(columns)


def fit_of(y, table, **options):
    return sitegen.fit(f"{y} ~ x + g", data=table, **KINDS[y] | options)


def numbers(fit, *names):
    return np.array([[getattr(c, name) for c in fit.coefficients] for name in names], float)


def assert_same(one, other, *wholes):
    assert numbers(one, "estimate", "se") == pytest.approx(numbers(other, "estimate", "se"), 1e-6)
    assert one.f.chi_square == pytest.approx(other.f.chi_square, 1e-6)
    for name in wholes:
        assert getattr(one, name) == pytest.approx(getattr(other, name), 1e-6), name


@each_kind
def test_the_order_of_rows_is_of_no_account(y):
    table = table_of(200)
    shuffled = table.sample(frac=1, random_state=1)
    assert_same(fit_of(y, table), fit_of(y, shuffled), "deviance", "aic", "dispersion")


@each_kind
@pytest.mark.parametrize(("unit", "origin"), [(1e-9, 0), (1e12, 0), (1, 1e7)])
def test_a_unit_of_x_changes_only_its_own_slope(y, unit, origin):
    table = table_of(200)
    plain, moved = fit_of(y, table), fit_of(y, table.assign(x=table.x * unit + origin))
    slopes = numbers(moved, "estimate", "se")[:, 1:] * [unit, 1, 1]
    assert slopes == pytest.approx(numbers(plain, "estimate", "se")[:, 1:], 1e-6)
    assert moved.rows.fitted == pytest.approx(plain.rows.fitted, 1e-6)


@pytest.mark.parametrize("penalty", [None, "firth"])
def test_trials_are_their_cases_written_out(penalty):
    table = table_of(60)
    cases = table.loc[table.index.repeat(table.tries)]
    cases = cases.assign(yes=1 * (cases.groupby(level=0).cumcount() < cases.won))
    assert_same(fit_of("won", table, penalty=penalty), fit_of("yes", cases, penalty=penalty))


@each_kind
@pytest.mark.parametrize("errors", ["plain", "robust"])
def test_counts_as_weights_are_rows_written_out(y, errors):
    table = table_of(120).assign(often=np.arange(120) % 4)
    counted = fit_of(y, table, weights="often", weights_are="counts", errors=errors)
    written = fit_of(y, table.loc[table.index.repeat(table.often)], errors=errors)
    assert_same(counted, written, "n", "deviance", "null_deviance", "bic", "dispersion")


def test_counting_the_other_outcome_turns_every_sign():
    table = table_of(200).replace({"yes": {0: "stayed", 1: "left"}})
    one, other = (fit_of("yes", table, success=word) for word in ("left", "stayed"))
    assert one.coefficient("x").estimate > 0
    turned = numbers(other, "estimate", "se") * [[-1], [1]]
    assert numbers(one, "estimate", "se") == pytest.approx(turned, 1e-9)
    assert one.rows.fitted == pytest.approx(1 - other.rows.fitted)
    assert one.aic == pytest.approx(other.aic)


def small_table(seed, family):
    """Few rows, with ties in some tables and a long tail in others, so that many are separated."""
    draw = np.random.default_rng(seed)
    n, width = draw.integers(6, 25), draw.integers(1, 4)
    kinds = (draw.integers(0, 3, (n, width)), draw.normal(size=(n, width)))
    x = (*kinds, np.exp(2 * kinds[1]))[seed % 3].astype(float)
    link = (x - np.median(x, axis=0)) @ draw.normal(0, 2, width)
    if family == "logistic":
        return x, draw.binomial(1, special.expit(link))
    return x, draw.poisson(np.exp(np.clip(link - 2, -20, 2)))


def endless_moves(columns, y, family):
    """For each coefficient, whether it can run off while no row's likelihood falls."""
    signs = 2 * y - 1 if family == "logistic" else -1 * (y == 0)
    limits = {"A_ub": -signs[:, None] * columns, "b_ub": 0 * y, "bounds": (-1, 1)}
    limits |= {"A_eq": columns * (signs == 0)[:, None], "b_eq": 0 * y}
    return [
        any(optimize.linprog(side * axis, **limits).fun < -1e-7 for side in (1, -1))
        for axis in np.eye(columns.shape[1])
    ]


@pytest.mark.parametrize("family", ["logistic", "poisson", "negative-binomial"])
def test_separation_agrees_with_a_linear_programme(family):
    seen = []
    for seed in range(60):
        x, y = small_table(seed, family)
        columns = np.column_stack([np.ones(len(y)), x])
        if not np.ptp(y) or np.linalg.matrix_rank(columns) < columns.shape[1]:
            continue
        fit, endless = sitegen.fit(x, y, family=family), endless_moves(columns, y, family)
        assert fit.overall.is_separated == any(endless), seed
        assert np.isnan(numbers(fit, "estimate", "se")).tolist() == [endless] * 2, seed
        seen.append(any(endless))
    assert 5 < sum(seen) < len(seen) - 5


@pytest.mark.parametrize("y", ["yes", "won", "visits"])
@pytest.mark.parametrize("separated", [False, True])
def test_firths_fit_is_the_peak_of_the_penalised_likelihood(y, separated):
    table = table_of(40)
    table[y] *= (table.g != "c") | (not separated)
    columns = np.column_stack([np.ones(40), table.x, table.g == "b", table.g == "c"])
    tries = table.tries.to_numpy() if y == "won" else 1

    def information(estimates):
        link = columns @ estimates
        each = tries * special.expit(link) * special.expit(-link)
        return columns.T * (np.exp(link) * table.years.values if y == "visits" else each) @ columns

    def loss(estimates):
        link = columns @ estimates
        spent = (
            np.exp(link) * table.years.values if y == "visits" else np.logaddexp(0, link) * tries
        )
        prior = np.linalg.slogdet(information(estimates))[1] / 2
        return spent.sum() - table[y].values @ link - prior

    best = optimize.minimize(loss, np.zeros(4), jac="3-point", tol=1e-9).x
    expected = np.array([best, np.sqrt(np.diag(np.linalg.inv(information(best))))])
    found = numbers(fit_of(y, table, penalty="firth"), "estimate", "se")
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", [41, 437, 704, 863, 1388])
def test_firths_fit_settles_where_its_rounds_creep_or_swing(seed):
    x, y = small_table(seed, "logistic")
    columns = np.column_stack([np.ones(len(y)), x])

    def loss(estimates):
        link = columns @ estimates
        information = columns.T * special.expit(link) * special.expit(-link) @ columns
        return np.logaddexp(0, link).sum() - y @ link - np.linalg.slogdet(information)[1] / 2

    found = numbers(sitegen.fit(x, y, family="logistic", penalty="firth"), "estimate")[0]
    best = optimize.minimize(loss, found + 0.001, jac="3-point", tol=1e-9).x
    assert found == pytest.approx(best, abs=1e-4)


@each_kind
def test_quantile_residuals_of_a_true_model_are_normal(y):
    rows = fit_of(y, table_of(5000)).augment()
    for some in (rows, rows[rows.x < -1], rows[rows.x > 1]):
        assert stats.kstest(some.quantile_residual, "norm").pvalue > 0.005


def test_a_rerun_draws_the_same_quantile_residuals():
    fit = "sitegen.fit([1, 2, 3, 4, 5, 6], [0, 2, 1, 4, 3, 9], family='poisson')"
    code = f"import sitegen; print({fit}.rows.weighted_residual.tolist())"
    here = sitegen.fit([1, 2, 3, 4, 5, 6], [0, 2, 1, 4, 3, 9], family="poisson")
    assert in_new_process(code, 7).strip() == str(here.rows.weighted_residual.tolist())
