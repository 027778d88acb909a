import pytest

from sitegen.wording.numbers import show
from tests.live.pages import few, figure, fit, galton
from tests.live.reader import PHONE, line_of, number


def refitted(reader):
    """The core's fit to the points that the table of values now lists."""
    x, y, *_ = zip(*([number(cell) for cell in row] for row in reader.values()), strict=True)
    return fit(points={"x": x, "y": y})


def test_the_line_follows_a_dragged_point_and_an_added_one(read):
    reader = read(figure("drag", few()))
    reader.drag((9, 9), (8, 1))
    reader.click(5, 11)
    model = refitted(reader)
    assert [model.x[6], model.y[6], model.x[7], model.y[7]] == pytest.approx([8, 1, 5, 11], abs=0.1)
    assert reader.line() == line_of(model)
    assert reader.numbers("rms_error") == [show(model.rms_error)]
    assert [row[-1] for row in reader.values()] == list(map(show, model.rows.residual))
    reader.reset()
    assert reader.line() == line_of(few())


def test_the_keyboard_moves_adds_and_deletes(read):
    reader = read(figure("drag", few()))
    reader.keys("Tab", "Tab", "Enter", "ArrowUp", "ArrowUp", "Enter", "End", "Delete")
    reader.use("button", "Add a point").press("Enter")
    reader.keys("ArrowLeft", "Enter")
    model = refitted(reader)
    assert list(model.x[:6]) == [1, 2, 3, 4, 6, 7]
    assert model.y[0] > 2.3 and 4.5 < model.x[6] < 5
    assert reader.line() == line_of(model)


def test_a_finger_drags_a_point_and_elsewhere_scrolls_the_page(read):
    reader = read(figure("drag", few()), around='{}<div style="height:200vh"></div>', **PHONE)
    reader.swipe(reader.place(7, 10), reader.place(7, 2))
    assert reader.page.evaluate("scrollY") == 0
    assert refitted(reader).y[5] == pytest.approx(2, abs=0.2)
    before = reader.line()
    reader.swipe(reader.place(10, 1), reader.place(10, 11))
    reader.page.wait_for_function("scrollY > 0")
    assert reader.line() == before


def test_a_thick_cloud_does_not_trap_a_scrolling_finger(read):
    reader = read(figure("drag", galton()), around='{}<div style="height:200vh"></div>', **PHONE)
    reader.swipe(reader.place(69, 65), reader.place(69, 82))
    reader.page.wait_for_function("scrollY > 0")
    assert reader.line() == line_of(galton())


def test_points_lined_up_vertically_give_a_message(read):
    reader = read(figure("drag", fit(points={"x": [10, 10, 50], "y": [1, 3, 2]})))
    reader.drag((50, 2), (10, 2))
    assert "one vertical line" in reader.status
    for _ in range(4):
        reader.use("button", "Remove the last").click()
    assert "at least two" in reader.status
    assert "NaN" not in reader.alive().root.inner_html()
