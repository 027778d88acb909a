import numpy as np
import pytest
from numpy.random import RandomState

from sitegen.problems import SitegenError
from sitegen.stats.chance import chance_residuals
from sitegen.wording.numbers import fixed
from tests.live.pages import embedded, figure, fit, life, weighted


def test_a_pick_by_mouse_or_keyboard_is_judged(read):
    model = life()
    drawn = figure("lineup", model, panels=6)
    real, reader = embedded(drawn)["data"]["real"] + 1, read(drawn)
    assert reader.values()[real - 1][-1] == fixed(model.row("Man").residual / model.rms_error, 1)
    assert "is the real one" not in reader.root.inner_text()
    other = real % 6 + 1
    reader.use("button", f"Plot {other}").click()
    assert f"Plot {other} is only chance. The real one is plot {real}." in reader.status
    reader.reset()
    assert reader.status == ""
    reader.use("button", f"Plot {real}").press("Enter")
    assert reader.status.startswith(f"Yes, plot {real}")
    assert reader.page.evaluate("window.vega") is None


def test_the_real_plot_moves_with_the_seed():
    places = {
        embedded(figure("lineup", life(), panels=4, seed=s))["data"]["real"] for s in range(5)
    }
    assert len(places) > 1


def test_the_answer_is_not_in_the_page_unless_it_may_be_revealed():
    drawn = figure("lineup", life(), panels=4, reveal=False)
    assert embedded(drawn)["data"] == {}
    assert "Answer" not in drawn.html


@pytest.mark.parametrize("make", [life, weighted, lambda: life(degree=2)])
def test_chance_residuals_obey_the_same_identities_as_real_ones(make):
    model = make()
    chance = chance_residuals(model.solution, np.arange(model.n), RandomState(1))
    root = 1 if model.sample.weights is None else np.sqrt(model.sample.weights)
    for power in range(model.options.degree + 1):
        assert chance @ (root * (model.x.values / 100) ** power) == pytest.approx(0, abs=1e-9)
    assert chance @ chance == pytest.approx(model.sum_of_squares)


def test_an_exact_fit_is_refused():
    with pytest.raises(SitegenError, match="nothing to hide"):
        figure("lineup", fit(points={"x": [1, 2, 3], "y": [2, 4, 6]}))
