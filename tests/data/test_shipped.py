"""Each shipped table gives the fit that was computed from its source package."""

from pathlib import Path

import numpy as np
import pytest

import sitegen
from sitegen.data.dataset import load_dataset

FOLDER = Path(__file__).parents[2] / "datasets"
FITS = {
    "anscombe": (11, [3.00009, 0.500091]),
    "batting": (18, [0.214572, 0.190226]),
    "cars": (392, [39.9359, -0.157845]),
    "cereals": (65, [-0.782648, 0.0298936]),
    "cholera": (38, [2.400305, -0.0203045]),
    "cities": (41, [-0.276003, 1.03702]),
    "co2": (43, [-2334.63, 1.35086]),
    "couples": (205, [58.0824, 0.0853996]),
    "economy": (42, [1.27013, -0.37393]),
    "engel": (235, [147.475, 0.485178]),
    "galton": (934, [22.6362, 0.637361]),
    "loblolly": (84, [-1.3124, 2.59052]),
    "mammals": (55, [8.86195, 0.0761347]),
    "nile": (100, [6132.17, -2.71431]),
    "pearson_lee": (1078, [33.2681, 0.519265]),
    "penguins": (342, [20.8855, -0.0850213]),
    "sat": (687, [207.525, 0.657633]),
    "shuttle": (23, [15.0429, -0.232163]),
    "stackloss": (21, [-39.9197, 0.71564, 1.29529, -0.152123]),
    "us_population": (22, [-2347.71, 1.28886]),
}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_a_shipped_table(path):
    dataset = load_dataset(path)
    info, report = dataset.info, dataset.info.report
    assert info.title and info.description and info.source and info.licence
    assert tuple(info.columns) == dataset.columns and not dataset.notes

    fit = sitegen.fit(data=path, **report)
    rows, wanted = FITS[path.stem]
    assert fit.n == rows
    np.testing.assert_allclose(fit.estimates, wanted, rtol=5e-6)
