"""Links between rows, and odd rows, that a first look at a table would pass over."""

import numpy as np
import pandas as pd
import pytest

import sitegen


@pytest.fixture
def random():
    return np.random.default_rng(3)


def judged(model, **columns):
    return sitegen.diagnose(sitegen.fit(model, data=pd.DataFrame(columns)))


def wandering(random, n=200):
    return np.convolve(random.normal(size=n + 29), 0.8 ** np.arange(30), "valid")


def test_numbered_groups_count_when_a_predictor_is_fixed_in_each(random):
    person = np.repeat(np.arange(40), 8)
    x = random.normal(size=40)[person]
    y = x + random.normal(size=40)[person] + random.normal(size=320)
    found = judged("y ~ x", nr=person, x=x, y=y).checks.dependence
    assert (found.status, found.column) == ("found", "nr")


def test_mildly_alike_groups_count_though_the_line_has_followed_them(random):
    group = np.repeat(np.arange(18), 20)
    level, own = np.linspace(-2, 2, 18), random.normal(size=(18, 20))
    own = (own - own.mean(axis=1, keepdims=True)).ravel()
    # Only the groups near the middle are off the line, so their pulls on the slope are small.
    shift = 0.7 * (-1) ** np.arange(18) * (np.abs(level) < 0.9)
    x = level[group] + random.normal(0, 0.1, 360)
    found = judged("y ~ x", site=group, x=x, y=x + shift[group] + own).checks.dependence
    assert found.status == "found" and found.size < 0.25


def test_dates_that_pandas_left_as_text_order_the_rows(random):
    days, x = pd.date_range("2020-01-01", periods=200).astype(str), random.normal(size=200)
    found = judged("y ~ x", when=days, x=x, y=x + wandering(random)).checks.dependence
    assert (found.status, found.kind, found.column) == ("found", "order", "when")


def test_runs_with_no_time_column_get_no_green_light_and_no_alarm(random):
    x = random.normal(size=200)
    found = judged("y ~ x", x=x, y=x + wandering(random))
    assert found.checks.dependence.status == "cannot_tell"
    assert found.uses["intervals"].status == "with_care"


@pytest.mark.parametrize("keys", [["y"], ["z"], ["kind", "y"], ["kind", "z"]])
def test_runs_that_a_sort_made_are_passed_over(random, keys):
    x, z, noise = random.normal(size=(3, 300))
    table = pd.DataFrame({"x": x, "z": z, "kind": random.choice(list("abc"), 300)})
    table = table.assign(y=x + 2 * z + noise).sort_values(keys)
    assert judged("y ~ x", **table).checks.dependence.status == "not_found"


def test_a_likely_reversal_is_no_finding_but_costs_the_green_light(random):
    basis = np.linalg.qr(np.column_stack([np.ones(100), random.normal(size=(100, 3))]))[0]
    z, own, noise = 10 * basis[:, 1:].T
    # Given z, the slope's t is −0.23 × √97, which is between the limits for 5% and 1%.
    x = z + own
    found = judged("y ~ x", x=x, z=z, y=2 * z - 0.23 * x + noise)
    assert found.checks.omitted_column.status == "cannot_tell"
    assert found.uses["trend"].status == "with_care"


def test_a_few_rows_that_make_one_of_several_effects_forbid_describing_it(random):
    x, z, y = random.normal(size=(3, 60))
    x[:2], y[:2] = 12, 15
    assert judged("y ~ x + z", x=x, z=z, y=y + z).uses["trend"].status == "unsafe"


def test_runs_in_a_growing_series_are_not_put_down_to_sorting(random):
    x = np.cumsum(1 + 0.9 * random.normal(size=200))
    found = judged("y ~ x", x=x, y=x + wandering(random) / 3)
    assert found.checks.dependence.status == "cannot_tell"
    assert found.uses["intervals"].status != "safe"


def test_a_few_kinds_of_row_are_a_difference_left_out(random):
    job, x = random.integers(6, size=400), random.normal(size=400)
    y = x + np.array([0, 2, 1, -1, 3, 0])[job] + random.normal(size=400)
    found = judged("y ~ x", x=x, y=y, job=np.array(list("abcdef"))[job])
    assert found.headline.endswith("it leaves out differences by job.")
    assert found.remedies.suggested.change.name == "job as a predictor"


@pytest.mark.parametrize(("firms", "more"), [(16, {"errors": "robust"}), (60, {})])
def test_few_clusters_get_the_jackknife(random, firms, more):
    firm = np.repeat(np.arange(firms), 12)
    x = random.normal(size=len(firm))
    y = x + 1.5 * random.normal(size=firms)[firm] + random.normal(size=len(firm))
    found = judged("y ~ x", x=x, y=y, firm_id=firm)
    assert found.remedies.suggested.options == {"cluster": "firm_id"} | more


def test_a_smooth_rise_among_crowded_values_is_no_step(random):
    for _ in range(10):
        x = np.exp(3 * random.normal(size=80))
        found = judged("y ~ x", x=x, y=np.log(x) + random.normal(size=80))
        assert found.checks.curvature.shape != "step"


def test_a_span_that_only_slips_give_earns_no_log(random):
    x = random.uniform(0, 10, 40)
    y = 8 + 2 * x + random.normal(size=40)
    y[:4] *= 15
    assert judged("y ~ x", x=x, y=y).remedies.suggested is None
