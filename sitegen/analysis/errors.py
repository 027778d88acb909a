"""The kind of standard error that a fit asks for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sitegen.analysis.options import FitOptions
from sitegen.analysis.sample import Sample
from sitegen.problems import SitegenError, in_option
from sitegen.stats import uncertainty
from sitegen.stats.arrays import Positions
from sitegen.stats.autoregression import Autoregression, prais_winsten
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.uncertainty import Uncertainty
from sitegen.wording.numbers import fixed, grouped


@dataclass(frozen=True, eq=False)
class Errors:
    # One of the options of `errors`, or "clustered".
    kind: str
    # Autoregressive errors move the fit too. Any other is the least-squares fit.
    fit: LeastSquares
    asked: Uncertainty
    # The column that clusters or orders the rows.
    column: str = ""
    clusters: Positions | None = None
    autoregression: Autoregression | None = None
    is_jackknife: bool = False

    @cached_property
    def robust(self) -> Uncertainty | None:
        """What is shown beside the standard errors that were asked for."""
        if self.is_jackknife:
            return self.asked
        if self.clusters is not None:
            return uncertainty.cluster_jackknife(self.fit, self.clusters)
        if self.autoregression or not self.fit.df_residual:
            return None
        return self.asked if self.kind == "robust" else uncertainty.robust(self.fit)

    @property
    def allow_for_spread(self) -> bool:
        return self.kind in ("robust", "clustered", "newey-west")

    @property
    def name(self) -> str:
        """Finishes "The standard errors are …"."""
        if self.kind == "clustered":
            method = ", by jackknife" * self.is_jackknife
            return (
                f"clustered by {self.column} ({grouped(int(self.asked.df) + 1)} clusters{method})"
            )
        if self.autoregression:
            carry = fixed(self.autoregression.carry, 2)
            return f"autoregressive in order of {self.column} (Prais–Winsten, ρ = {carry})"
        if self.kind == "newey-west":
            lags = uncertainty.newey_west_lags(self.fit.n)
            return f"Newey–West’s, with {lags} lags in order of {self.column}"
        return "robust to unequal scatter (HC3)" if self.kind == "robust" else "plain"


def errors_for(fit: LeastSquares, sample: Sample, options: FitOptions) -> Errors:
    kind = options.errors
    with in_option("errors"):
        if kind == "autoregressive" and not fit.SPARE_ROWS:
            raise SitegenError("autoregressive errors need a linear model. Use newey-west.")
        if not fit.df_residual and (kind != "plain" or sample.clusters is not None):
            raise SitegenError("with a coefficient for each row, only plain errors can be had.")
    if sample.clusters is not None:
        with in_option("cluster"):
            if kind not in ("plain", "robust"):
                raise SitegenError(f"errors can be clustered or {kind}, but not both.")
            codes = np.unique(sample.clusters, return_inverse=True)[1]
            if not codes.any():
                raise SitegenError(
                    f'every row has the same "{options.cluster}", so it has no clusters.'
                )
        label = sample.dataset.about(str(options.cluster)).label
        method = uncertainty.cluster_jackknife if kind == "robust" else uncertainty.clustered
        asked = method(fit, codes)
        if np.abs(asked.root).max() < 1e-4 * fit.residual_se and not fit.is_exact:
            with in_option("cluster"):
                raise SitegenError(
                    f'the model fits each "{options.cluster}" by itself, so the clusters leave '
                    "nothing to measure the errors by. Use robust errors, or another column."
                )
        return Errors("clustered", fit, asked, label, codes, is_jackknife=kind == "robust")
    if kind in ("plain", "robust"):
        return Errors(
            kind, fit, (uncertainty.plain if kind == "plain" else uncertainty.robust)(fit)
        )
    with in_option("errors"):
        order, label = _order(sample, kind)
    if kind == "newey-west" or fit.is_exact:
        return Errors("newey-west", fit, uncertainty.newey_west(fit, order), label)
    found = prais_winsten(fit, order)
    return Errors(kind, fit.moved(found.shift), found.errors, label, autoregression=found)


def _order(sample: Sample, kind: str) -> tuple[Positions, str]:
    if sample.order is None or sample.order_variable is None:
        raise SitegenError(
            f"{kind} errors need the rows' order in time. Name its column as the order."
        )
    order = np.argsort(sample.order, kind="stable")
    if len(tied := np.flatnonzero(np.diff(sample.order[order]) == 0)):
        raise SitegenError(
            f'{kind} errors need one row for each "{sample.order_variable.name}", and '
            f"{sample.cite(order[tied[0] : tied[0] + 2])} share one. For several series, cluster "
            "by the column that names them."
        )
    return order, sample.order_variable.label
