import numpy as np
import pytest
from playwright.sync_api import expect

from sitegen.data.dataset import dataset_from_columns
from sitegen.problems import SitegenError
from sitegen.wording.numbers import show
from tests.live.pages import embedded, figure, fit, life, logged, weighted
from tests.live.reader import PHONE


def test_pointing_at_a_point_gives_its_values(read):
    man = life().row("Man")
    reader = read(figure("identify", life()))
    reader.hover(man.x, man.y)
    assert reader.tip[0] == "Man"
    assert reader.tip[2::2] == [show(v) for v in (man.x, man.y, man.fitted, man.residual)]
    reader.keys("Escape")
    expect(reader.root.locator(".live-tip")).to_be_hidden()


def test_the_keyboard_reaches_every_point_and_each_is_announced(read):
    model = life()
    reader = read(figure("identify", model, view="residuals"))
    reader.keys("Tab", "Tab")
    seen = set()
    for _ in range(model.n):
        seen.add(reader.tip[0])
        reader.keys("ArrowRight")
    assert seen == set(model.sample.labels)
    expect(reader.root.locator("[aria-live]")).to_contain_text("African elephant, Gestation")


def test_a_tap_gives_the_values_and_a_tap_elsewhere_puts_them_away(read):
    reader = read(figure("identify", life()), **PHONE)
    reader.page.touchscreen.tap(*reader.place(267, 100))
    assert reader.tip[0] == "Man"
    reader.page.get_by_role("heading").tap()
    expect(reader.root.locator(".live-tip")).to_be_hidden()


@pytest.mark.parametrize(
    "make",
    [
        weighted,
        logged,
        lambda: life(degree=2),
        lambda: life(intercept=False),
        lambda: fit(data="stackloss", x=["air_flow", "water_temperature"], y="stack_loss"),
    ],
)
def test_any_fit_gives_its_own_residuals(make):
    model = make()
    rows = embedded(figure("identify", model))["data"]["rows"]
    assert sorted(row[-1] for row in rows) == sorted(map(show, model.rows.residual))


def test_a_large_fit_holds_its_outlier_and_few_other_rows():
    model = fit(simulate={"shape": "outlier", "n": 50_000})
    rows = embedded(figure("identify", model, flagged=True))["data"]["rows"]
    assert len(rows) < 1000
    assert show(np.max(model.rows.residual)) in [row[-1] for row in rows]


def test_an_option_of_the_other_view_is_refused():
    with pytest.raises(SitegenError, match='"band" cannot be used with "view: residuals"'):
        figure("identify", life(), view="residuals", band=True)


@pytest.mark.parametrize("kind", ["identify", "remove-points", "slice"])
def test_many_ratings_with_no_point_apart_still_come_alive(read, kind):
    ratings = np.random.RandomState(1).randint(1, 4, (2, 5000)).astype(float)
    table = dataset_from_columns({"x": ratings[0], "y": ratings[1]})
    reader = read(figure(kind, fit(lambda _: table, data="ratings"))).alive()
    reader.chart.press("ArrowRight")
    assert "NaN" not in reader.root.inner_html()


def test_long_names_are_cut_in_the_middle():
    labels = [f"{'long ' * 50}{number}" for number in range(3)]
    model = fit(points={"x": [1, 2, 3], "y": [1, 3, 2], "label": labels})
    names = [row[0] for row in embedded(figure("identify", model))["data"]["rows"]]
    assert [(len(name), name[-1]) for name in names] == [(48, "0"), (48, "1"), (48, "2")]
