import numpy as np
import pytest

from sitegen.problems import SitegenError
from sitegen.wording.numbers import show
from tests.live.pages import embedded, figure, fit, galton, weighted
from tests.live.reader import number


def slope_of(data, sample):
    x, y = (np.array(column["values"])[sample] for column in data["points"]["columns"])
    return fit(points={"x": x.tolist(), "y": y.tolist()}).slope


def test_each_line_is_the_fit_to_its_sample(read):
    drawn = figure("resample", galton(), size=10, samples=5)
    data = embedded(drawn)["data"]
    reader = read(drawn)
    assert reader.numbers("latest") == [show(float(slope_of(data, data["sample"])))]
    reader.page.evaluate("() => { let k = 0; Math.random = () => (++k * 90.5 % 934) / 934; }")
    reader.use("button", "Draw a sample").press("Enter")
    sample = [int(k * 90.5) for k in range(1, 11)]
    assert reader.numbers("samples", "latest") == ["6", show(float(slope_of(data, sample)))]


def test_slopes_spread_by_their_standard_error(read):
    model = galton()
    reader = read(figure("resample", model))
    reader.page.evaluate(
        "() => { let s = 1; Math.random = () => (s = s * 48271 % 2147483647) / 2 ** 31; }"
    )
    reader.root.get_by_role("slider").press("End")
    for _ in range(4):
        reader.use("button", "Draw 100").click()
    slopes = [number(row[2]) for row in reader.values()]
    size, samples, mean, sd = map(number, reader.numbers("size", "samples", "mean", "sd"))
    assert (size, samples, len(slopes)) == (400, 420, 420)
    assert [mean, sd] == pytest.approx([np.mean(slopes), np.std(slopes)], abs=1e-3)
    assert sd == pytest.approx(model.coefficients[1].se_robust * np.sqrt(model.n / size), rel=0.15)


def test_a_sample_with_one_x_is_left_out(read):
    reader = read(figure("resample", galton(), samples=1))
    reader.page.evaluate("() => { Math.random = () => 0; }")
    reader.root.get_by_role("slider").press("Home")
    assert "no slope" in reader.status
    assert "NaN" not in reader.alive().root.inner_html()


def test_weights_are_refused():
    with pytest.raises(SitegenError, match="with weights"):
        figure("resample", weighted())
