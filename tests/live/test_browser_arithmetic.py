"""The page's one statistics module against the Python core."""

import numpy as np
import pytest

from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.live.readouts import fit_numbers
from sitegen.stats.slices import graph_of_averages
from tests.live.pages import few, figure


def test_fits_agree_at_any_scale_offset_and_weighting(show_page):
    page, random = show_page(figure("identify", few())), np.random.RandomState(2)
    for case in range(80):
        n, (x_unit, y_unit) = random.randint(3, 60), 10.0 ** random.randint(-9, 5, 2)
        z = random.standard_normal(n).round(1 if case % 3 else 9) + np.arange(n) % 2
        x = x_unit * (z + random.choice([0, 40, 1e5]))
        y = y_unit * (z * random.normal() + random.standard_normal(n) * random.choice([1, 1e-3]))
        weights = random.uniform(0.1, 9, n) if case % 2 else np.ones(n)
        table = dataset_from_columns({"x": x, "y": y, "w": weights})
        model = fit_dataset(table, FitOptions(x="x", y="y", weights="w"))
        words, within, averages = page.evaluate(
            """points => {
                const { stats } = sitegen.live, line = stats.fit(points);
                const averages = stats.averages(points, line).map(strip => strip.meanY);
                return [stats.inWords(line), stats.shareWithin(points, line, 1), averages];
            }""",
            {"x": x.tolist(), "y": y.tolist(), "weights": weights.tolist()},
        )
        assert words == {one.name: one.text for one in fit_numbers(model, *words)}
        assert within == pytest.approx(model.share_within(1))
        assert averages == pytest.approx(graph_of_averages(x, y, weights=weights).mean_y, rel=1e-6)
