"""Course sites, diagnostic reports and offline handouts for regression."""

from importlib import import_module
from typing import TYPE_CHECKING

from sitegen.problems import SitegenError

if TYPE_CHECKING:
    from sitegen.api.build import build
    from sitegen.api.chart import chart
    from sitegen.api.compare import compare
    from sitegen.api.diagnose import diagnose
    from sitegen.api.fit import fit
    from sitegen.api.read_table import read_table
    from sitegen.api.report import report

__all__ = ["SitegenError", "build", "chart", "compare", "diagnose", "fit", "read_table", "report"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `--help` and an unchanged build never load pandas.
    if name in __all__:
        return getattr(import_module(f"sitegen.api.{name}"), name)
    raise AttributeError(f"module 'sitegen' has no attribute {name!r}")
