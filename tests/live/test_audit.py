import numpy as np
import pytest

from sitegen.wording.numbers import show
from tests.live.pages import figure, fit, galton, life


def test_trend_and_offset_say_which_coefficient_is_wrong(read):
    model = life()
    reader = read(figure("audit", model))
    cases = [
        (8.86, 0.12, "slope is too high"),
        (8.86, 0.03, "slope is too low"),
        (2, 0.0761, "intercept is too low"),
        (15, 0.0761, "intercept is too high"),
        (8.86, 0.0761, "No trend and no offset"),
    ]
    for intercept, slope, said in cases:
        reader.use("spinbutton", "Intercept, typed").fill(str(intercept))
        reader.use("spinbutton", "Slope, typed").fill(str(slope))
        residuals = model.y.values - intercept - slope * model.x.values
        own = fit(points={"x": model.x.values.tolist(), "y": residuals.tolist()})
        assert said in reader.status
        assert reader.numbers("trend", "offset", "rms") == [
            show(float(value)) for value in (own.slope, own.y.mean, np.sqrt(np.mean(residuals**2)))
        ]
        assert said in figure("audit", model, line=[intercept, slope]).description


def test_far_from_zero_the_sliders_can_still_find_the_line(read):
    reader = read(figure("audit", galton()))
    slope = reader.use("slider", "Slope")
    box = slope.bounding_box()
    slope.click(position={"x": 0.3 * box["width"], "y": 10})
    for name in ("Slope", "Intercept"):
        for _ in range(100):
            if f"{name.lower()} is too" not in reader.status:
                break
            reader.use("slider", name).press(
                "ArrowLeft" if "high" in reader.status else "ArrowRight"
            )
    assert "No trend and no offset" in reader.status
    found = float(reader.use("spinbutton", "Slope, typed").input_value())
    assert found == pytest.approx(galton().slope, abs=0.1)


def test_an_arrow_key_steps_a_box_on_the_scale_of_the_data(read):
    reader = read(figure("audit", life(), line=[8, 0.0761]))
    box = reader.use("spinbutton", "Slope, typed")
    for key in ("ArrowUp", "ArrowUp", "ArrowDown"):
        box.press(key)
    assert box.input_value() == "0.0781"
    assert reader.numbers("equation") == ["ŷ = 8 + 0.0781x"]
    assert box.evaluate("box => box.validity.valid")
