"""Fits to different rows count time from different dates, and still share a plot."""

import numpy as np
from numpy.testing import assert_allclose

from tests.figures.helpers import Drawing, draw, fit_of, numbers_in

DAYS = np.datetime64("2020-01-01") + np.arange(0, 80, 10) * np.timedelta64(1, "D")
COLUMNS = {"x": DAYS, "y": np.arange(8.0)}


def test_an_overlay_keeps_to_its_own_dates():
    late = fit_of(COLUMNS, where='x > "2020-02-01"')
    drawing = Drawing(draw("scatter", fit_of(COLUMNS), {"late": late}, overlay="late"))
    whole, overlay = (numbers_in(mark.get("d")) for mark in drawing.group("lines_marks"))
    assert late.x.origin == "2020-02-10"
    assert_allclose(overlay, whole, atol=0.2)


def test_shared_axes_show_the_same_dates():
    fits = {"all": fit_of(COLUMNS), "late": fit_of(COLUMNS, where='x > "2020-02-01"')}
    figure = draw("multiples", None, fits, fits=list(fits), shared_axes=True)
    whole, late = (np.sort(Drawing(figure, panel).places()[:, 0]) for panel in (0, 1))
    assert_allclose(late, whole[4:], atol=0.2)
