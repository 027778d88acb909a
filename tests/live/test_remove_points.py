import numpy as np
import pytest
from playwright.sync_api import expect

from sitegen.problems import SitegenError
from sitegen.wording.numbers import fixed
from tests.live.pages import embedded, figure, fit, life, logged, weighted
from tests.live.reader import PHONE, line_of


def test_a_click_a_checkbox_and_a_key_each_remove_a_point(read):
    model = life()
    reader = read(figure("remove-points", model))
    reader.click(267, 100)
    expect(reader.use("checkbox", "Man")).to_be_checked()
    assert reader.line("now_") == line_of(model.without("Man"))
    assert reader.numbers("all_r_squared", "now_r_squared") == ["0.378", "0.474"]
    assert reader.legend == ["Line for the points kept", "Line for all the points", "Removed"]

    reader.use("checkbox", "Cat").check()
    reader.chart.focus()
    reader.keys("End", "Enter")
    without = model.without("Man", "Cat", "African elephant")
    assert reader.line("now_") == line_of(without)
    assert reader.line("all_") == line_of(model)
    expect(reader.root.locator("[aria-live]")).to_contain_text(fixed(without.r_squared, 3))
    assert sum(row[-1] == "removed" for row in reader.values()) == 3

    reader.reset()
    assert reader.line("now_") == line_of(model)
    expect(reader.use("checkbox", "Man")).not_to_be_checked()


@pytest.mark.parametrize("make", [weighted, logged])
def test_weighted_and_logged_fits_refit_rightly_by_touch(read, make):
    model = make()
    furthest = int(np.argmax(model.rows.residual))
    reader = read(figure("remove-points", model), **PHONE)
    reader.page.touchscreen.tap(*reader.place(model.x[furthest], model.y[furthest]))
    assert reader.line("now_") == line_of(model.without_positions([furthest]))


def test_a_large_fit_gives_numbers_for_all_its_rows(read):
    model = fit(simulate={"shape": "influential", "n": 60_000, "mean_x": 1e6})
    drawn = figure("remove-points", model)
    assert len(drawn.html) < 150_000
    reader = read(drawn)
    reader.click(model.x[-1], model.y[-1])
    assert reader.line("now_") == line_of(model.without_positions([model.n - 1]))
    assert reader.alive().root.locator(".live-drawing .density").count() > 0


def test_points_with_no_line_get_a_message(read):
    reader = read(figure("remove-points", fit(points={"x": [0.1, 0.1, 0.1, 5], "y": [1, 2, 4, 4]})))
    boxes = reader.root.get_by_role("checkbox")
    for place, said in [(3, "one vertical line"), (0, "one vertical line"), (1, "at least two")]:
        boxes.nth(place).check()
        assert said in reader.status
        assert reader.numbers("now_slope", "now_r") == ["undefined", "undefined"]
    boxes.nth(3).uncheck()
    assert "same y" in reader.status
    assert reader.numbers("now_slope", "now_intercept") == ["0", "4"]
    for place in (2, 3):
        boxes.nth(place).check()
    assert "NaN" not in reader.alive().root.inner_html()


def test_rows_removed_at_the_start_are_in_the_still():
    drawn = figure("remove-points", life(), rows=["Cat"], removed=["Man"])
    assert ">0.474<" in drawn.html
    assert "Removed: Man." in drawn.description
    assert drawn.html.count('type="checkbox"') == 2
    assert len(embedded(drawn)["data"]["removed"]) == 1


def test_a_row_that_is_not_there_blames_its_option():
    with pytest.raises(SitegenError, match='Closest match: "Man"') as error:
        figure("remove-points", life(), rows=["Mann"])
    assert error.value.problems[0].option == ("rows",)
