import re

import numpy as np
import pytest
from scipy import special, stats

from sitegen.problems import SitegenError
from sitegen.wording.numbers import fixed, show
from tests.exercises.conftest import Lessons
from tests.live.pages import (
    doses,
    embedded,
    few,
    figure,
    fit,
    logistic,
    passes,
    separated,
    sexes,
)
from tests.live.reader import PHONE, number

CROSSING, SLOPE = "Where it crosses one half", "Steepness"
EIGHT = {"x": [1, 2, 3, 4, 6, 7, 8, 9], "y": [0, 0, 1, 0, 1, 0, 1, 1], "w": [3, 1, 2, 5] * 2}
DAYS = np.datetime64("2024-01-01") + np.array(EIGHT["x"]) * np.timedelta64(9, "D")
FITS = {
    "words": sexes,
    "falling": lambda: sexes(success="female"),
    "trials": doses,
    "logged": lambda: doses(log="x", log_base=2),
    "precisions": lambda: logistic(EIGHT, weights="w", weights_are="precisions"),
    "counts": lambda: logistic(EIGHT, weights="w", weights_are="counts"),
    "dates": lambda: logistic(EIGHT | {"x": DAYS}),
    "far from zero": lambda: logistic(EIGHT | {"x": np.array(EIGHT["x"]) + 1e9}),
    "tiny": lambda: logistic(EIGHT | {"x": np.array(EIGHT["x"]) * 1e-7}),
    "rare": lambda: logistic({"x": np.arange(200), "y": 1 * (np.arange(200) % 37 == 30)}),
    "level": lambda: logistic({"x": [1, 2, 3, 4, 5], "y": [0, 1, 0, 1, 0]}),
}


def typed(reader):
    return [float(box.input_value()) for box in reader.root.get_by_role("spinbutton").all()]


def type_in(reader, *values):
    for box, value in zip(reader.root.get_by_role("spinbutton").all(), values, strict=True):
        box.fill(str(value))


def by_formula(model, crossing, slope, level=0.5):
    events = model.discrete.events
    chances = special.expit(special.logit(level) + slope * (model.x.values - crossing))
    each = stats.binom.logpmf(events.counts, events.size, chances)
    return np.sum(each * (1 if events.weights is None else events.weights))


def score(reader):
    return number(*reader.numbers("likelihood"))


def bar(reader):
    return float(reader.root.locator("[data-gauge]").get_attribute("width").rstrip("%"))


@pytest.mark.parametrize("name", FITS)
def test_the_log_likelihood_is_the_formulas_and_at_best_the_fits(read, name):
    model = FITS[name]()
    reader = read(figure("likelihood", model))
    crosses = reader.root.locator(".live-slider label").first.inner_text()
    assert (crosses != CROSSING) == (name in ("rare", "level"))
    level = 0.5 if crosses == CROSSING else float(crosses.split()[-1])
    still = reader.numbers(), bar(reader)
    reader.root.evaluate("root => sitegen.live.wake(root).change()")
    assert (reader.numbers(), bar(reader)) == (still[0], pytest.approx(still[1], abs=0.06))

    sliders = reader.root.get_by_role("slider")
    for slider, key in [(0, "PageUp"), (1, "PageUp"), (0, "ArrowLeft"), (1, "Home")]:
        before = typed(reader)
        sliders.nth(slider).press(key)
        assert typed(reader) != before
        crossing, slope = float(sliders.first.input_value()), typed(reader)[1]
        assert score(reader) == pytest.approx(by_formula(model, crossing, slope, level), abs=0.006)
        assert 0 < bar(reader) < 100

    reader.use("button", "Go to the best").click()
    assert reader.numbers("likelihood") == [fixed(model.log_likelihood, 2)]
    assert bar(reader) == pytest.approx(100)
    assert reader.status.startswith("This is the best curve.")
    if ratio := model.coefficients[1].ratio:
        assert reader.numbers("ratio") == [show(ratio)]
    # The sliders alone can get there, to within a step.
    for slider in sliders.all():
        slider.dispatch_event("input")
    assert score(reader) == pytest.approx(model.log_likelihood, abs=0.02)
    assert not re.search("NaN|Infinity|undefined", reader.alive().root.inner_text())


def test_dragging_slides_and_tilts_the_curve_until_the_best_is_revealed(read):
    model = passes()
    reader = read(figure("likelihood", model, crossing=4, slope=0.5))
    assert reader.numbers("equation", "ratio") == ["log odds = −2 + 0.5x", "1.65"]
    reader.drag((4, 0.5), (5, 0.5))
    assert typed(reader) == pytest.approx([5, 0.5], abs=0.03)
    reader.drag((7.2, special.expit(1.1)), (6, 0.2))
    assert typed(reader) == pytest.approx([5, special.logit(0.2)], abs=0.06)
    reader.drag((3, 0.94), (2, 0.94))
    assert typed(reader)[0] == pytest.approx(4, abs=0.05)
    assert "Best curve" not in reader.legend

    type_in(reader, 3, 1)
    reader.use("checkbox", "Reveal the best curve").check()
    times = np.exp(model.log_likelihood - by_formula(model, 3, 1))
    assert f"{show(model.intercept)} + {show(model.slope)}x" in reader.status
    assert f"{show(times, 2)} times as likely" in reader.status
    assert "Best curve" in reader.legend
    reader.reset()
    assert (typed(reader), reader.status) == ([4, 0.5], "")


def test_a_segment_is_as_long_as_the_chance_of_what_happened(read):
    model = passes()
    reader = read(figure("likelihood", model))
    type_in(reader, 5, 0.8)
    chances = stats.bernoulli.pmf(model.y.values, special.expit(0.8 * (model.x.values - 5)))
    paths = reader.alive().root.locator(".live-drawing .segments").all()
    ends = re.findall(r"M(\S+) (\S+) \S+ ([\d.]+)", "".join(p.get_attribute("d") for p in paths))
    unit = reader.root.evaluate(
        "root => { const [f] = sitegen.live.wake(root).frames; return f.down(0) - f.down(1); }"
    )
    lengths = [abs(b - a) / unit for _, a, b in sorted(tuple(map(float, end)) for end in ends)]
    assert lengths == pytest.approx(chances, abs=0.001)
    assert [row[-1] for row in reader.values()] == list(map(show, chances))


def test_a_row_of_trials_gives_the_chance_of_its_count(read):
    reader = read(figure("likelihood", doses(log="x")))
    type_in(reader, 4, 1)
    reader.hover(np.log(4), 9 / 20)
    assert reader.tip[3::2] == ["9 of 20", "0.5", show(stats.binom.pmf(9, 20, 0.5))]


@pytest.mark.parametrize(("tied", "limit"), [([], "0"), ([5, 5], "−1.39")])
def test_under_separation_it_keeps_rising_and_no_curve_is_best(read, tied, limit):
    model = logistic({"x": [1, 2, 4, *tied, 6, 8, 9], "y": np.repeat([0, 1], 3 + len(tied) // 2)})
    reader = read(figure("likelihood", model))
    scores = []
    for slope in (0.5, 1, 2, 4, 8):
        type_in(reader, 5, slope)
        scores.append((score(reader), bar(reader)))
    assert (np.diff(scores, axis=0) > 0).all()
    assert scores[-1][1] < 100
    assert f"never reached: {limit}" in reader.root.inner_text()
    assert reader.status.startswith("There is no best curve")
    assert not re.search("Reveal|Go to|Best|NaN|undefined", reader.root.inner_text())


@pytest.mark.parametrize("model", [sexes, separated])
def test_without_reveal_the_page_holds_nothing_of_the_best_curve(read, model):
    model = model()
    drawn = figure("likelihood", model, reveal=False)
    assert not {"best", "goal"} & embedded(drawn)["data"].keys()
    assert not re.search("separated|Reveal|Best|data-gauge", drawn.html)
    reader = read(drawn)
    start = reader.numbers("likelihood")
    reader.use("slider", SLOPE).press("Home")
    assert reader.numbers("highest") == start != reader.numbers("likelihood")
    reader.chart.press("End")
    assert len(reader.tip) == 4


def test_a_finger_moves_it_and_a_wild_number_breaks_nothing(read):
    reader = read(figure("likelihood", passes(), crossing=4), **PHONE)
    reader.swipe(reader.place(4, 0.5), reader.place(6, 0.5))
    assert typed(reader)[0] == pytest.approx(6, abs=0.06)
    for values in [("", ""), ("1e300", "1e300"), (-5000, 5000), (5, 0), (5, -1e6)]:
        type_in(reader, *values)
        assert not re.search("NaN|Infinity|undefined", reader.alive().root.inner_html())
    # Far beyond where a chance is too small for a float.
    assert score(reader) == -1e6 * (4 + 3 + 1 + 1 + 3 + 4)


def test_the_still_prints_with_its_own_bar(read):
    reader = read(figure("likelihood", passes()))
    before = reader.numbers("likelihood")[0], bar(reader)
    reader.use("button", "Go to the best").click()
    reader.alive().page.emulate_media(media="print")
    assert before[0] in reader.root.inner_text()
    assert reader.root.locator(".live-gauge rect:visible").get_attribute("width") == f"{before[1]}%"


def test_the_page_gives_away_neither_other_columns_nor_the_order_of_rows():
    random = np.random.RandomState(3)
    columns = {"x": random.randint(0, 5, 40), "n": random.choice([2, 4, 8], 40)}
    columns |= {"y": random.binomial(columns["n"], 0.5), "secret": 98000 + np.arange(40)}

    def page_of(order):
        model = logistic({name: values[order] for name, values in columns.items()}, trials="n")
        html = figure("likelihood", model).html
        assert not re.search(r"secret|\b98\d{3}\b|\brow \d", html)
        return re.sub(r"[\d.]{13,}", lambda long: f"{float(long[0]):.6g}", html).split(",")

    assert page_of(np.arange(40)) == page_of(random.permutation(40))


@pytest.mark.parametrize(
    ("model", "options", "said"),
    [
        (few, {}, "needs a logistic fit, but this fit is linear"),
        (lambda: passes(family="poisson"), {}, "this is a Poisson fit"),
        (lambda: fit(line=[1, 2]), {}, "needs points"),
        (lambda: logistic(EIGHT, x=["x", "w"]), {}, "several predictors"),
        (lambda: fit(data="penguins", x="species", y="sex"), {}, "holds categories"),
        (lambda: passes(degree=2), {}, "they bend"),
        (lambda: passes(intercept=False), {}, "needs an intercept"),
        (lambda: passes(penalty="firth"), {}, "Firth"),
        (lambda: logistic({"x": np.arange(5001), "y": np.arange(5001) % 2}), {}, "at most 5,000"),
        (passes, {"crossing": 50}, "off the chart"),
        (passes, {"slope": 1e200}, "too steep"),
    ],
)
def test_what_it_cannot_draw_is_refused(model, options, said):
    with pytest.raises(SitegenError, match=said):
        figure("likelihood", model(), **options)


@pytest.mark.parametrize("answer", ["sexes.slope", "sexes.log_likelihood"])
def test_a_withheld_answer_takes_the_best_curve_away(answer):
    text = f"""
    /// exercise | numeric
        answer: {answer}
    What is it?
    ///

    /// figure | likelihood
        fit: sexes
    ///
    """
    front = "---\ntitle: T\nfits:\n  sexes: {data: penguins, x: body_mass, y: sex}\n---\n"
    best = [fixed(sexes().log_likelihood, 2), show(sexes().slope), "Reveal the best curve"]
    for withhold in (False, True):
        body = Lessons().rendered(text, front=front, withhold=withhold).body
        assert 'data-kind="likelihood"' in body
        assert [part in body for part in best] == [not withhold] * 3
