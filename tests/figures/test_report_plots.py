from concurrent.futures import ThreadPoolExecutor

import pytest
from markupsafe import Markup

from sitegen.analysis.diagnosis.request import ReportOptions, diagnose_dataset
from sitegen.data.dataset import dataset_from_columns
from sitegen.render.templates import built_in_templates
from sitegen.reports.plots import Plots
from sitegen.reports.section import SectionContext
from sitegen.storage.cache import Cache
from tests.figures.test_families import CELLS, FITS, TABLE

METHODS = [name for name in vars(Plots) if not name.startswith("_") and name != "claimed"]


def plots_of(table, **options):
    options = ReportOptions(group="h", **options)
    diagnosis = diagnose_dataset(dataset_from_columns(table), options, None)
    return Plots(
        diagnosis, SectionContext(built_in_templates(), Cache(), "r"), ThreadPoolExecutor(1)
    )


@pytest.mark.parametrize(
    "name", ["several", "exposure", "saturated", "part separated", "separated in several"]
)
def test_every_plot_suits_a_family(name):
    plots = plots_of(CELLS if name == "saturated" else TABLE, **FITS[name])
    drawn = {method: Markup().join(getattr(plots, method)()) for method in METHODS}
    assert not [method for method, html in drawn.items() if "rms error" in html]
    assert "quantile residual" in drawn["qq"]
    assert bool(drawn["counts"]) == (name in ("exposure", "saturated"))
    assert bool(drawn["calibration"]) == (name != "saturated")


def test_a_line_has_no_calibration_or_counts():
    plots = plots_of(TABLE, model="visits ~ x")
    assert plots.calibration() == plots.counts() == []
