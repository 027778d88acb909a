"""Rows that are alike wander together, which looks like a bend. Is there one beyond that?"""

from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.autocorrelation import MATTERS
from sitegen.analysis.checks.check import Check
from sitegen.analysis.checks.dependence import FEWEST_CLUSTERS
from sitegen.stats import arrays, clusters, distributions
from sitegen.stats.arrays import Floats
from sitegen.stats.autoregression import prais_winsten
from sitegen.stats.serial import serial_correlation
from sitegen.stats.verdicts.findings import Finding

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

_SURE = 0.001
# A bow that is this much of the residuals is plain to see, whatever their errors.
_PLAIN_BOW = 0.6


class Bend:
    """The residuals' bow along one axis, or their step, apart from the model's own terms."""

    def __init__(self, model: DataModel, finding: Finding) -> None:
        self._fit = fit = model.solution
        axis = fit.fitted if finding.axis is None else model.predictors[finding.axis].values
        degree = 1 if finding.axis is None else model.design.degree(finding.axis)
        self._is_step = finding.shape == "step"
        shape = (
            axis > finding.places[0]
            if self._is_step
            else arrays.standard_units(axis) ** (degree + 1)
        )
        column = shape * (1.0 if fit.weights is None else np.sqrt(fit.weights))
        absorbed = np.sum([column[rows] @ fit.orthonormal(rows) for rows in fit.blocks()], axis=0)
        for rows in fit.blocks():
            column[rows] -= fit.orthonormal(rows) @ absorbed
        self._column: Floats = column / (np.linalg.norm(column) or 1.0)
        self._size = float(self._column @ fit.weighted_residuals)
        self._left = fit.weighted_residuals - self._size * self._column

    def explains(self, dependence: Check) -> bool:
        """Whether the runs in time are only this bend."""
        evidence = dependence.evidence
        if dependence.kind != "order" or evidence is None:
            return False
        return (
            serial_correlation(self._left[evidence.positions], evidence.ranks).lag_one or 0
        ) < MATTERS

    def stands(self, dependence: Check) -> bool:
        evidence, fit = dependence.evidence, self._fit
        assert evidence is not None
        if self.explains(dependence) or (
            self._size**2 > _PLAIN_BOW * fit.sum_of_squares and not self._is_step
        ):
            return True
        if dependence.kind == "order":
            order = evidence.positions[np.argsort(evidence.ranks, kind="stable")]
            if not self._column.any():
                return False
            found = prais_winsten(fit, order, self._column[:, None])
            t, df = found.shift[-1] / np.linalg.norm(found.errors.root[-1]), found.errors.df
        else:
            codes = evidence.ranks.astype(np.intp)
            if (df := int(codes.max())) + 1 < FEWEST_CLUSTERS:
                return True
            own = self._column[evidence.positions]
            pulls = clusters.totals((own * self._left[evidence.positions])[:, None], codes)
            t = self._size * float(own @ own) / (np.linalg.norm(pulls) or 1e-300)
        # A step's place was picked from many.
        return float(distributions.t_two_sided(t, df)) < _SURE / (100 if self._is_step else 1)
