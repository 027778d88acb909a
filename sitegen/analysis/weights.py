"""What a fit's weights mean: each row's precision, or how many identical cases it stands for."""

import re
from dataclasses import replace

import numpy as np

from sitegen.analysis.options import MOST_CASES, FitOptions
from sitegen.analysis.sample import Sample
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError, in_option
from sitegen.stats.counts import cases
from sitegen.wording.numbers import grouped, show

_NAME_OF_COUNTS = re.compile(
    r"(?<![a-z])(freqs?|frequency|frequencies|counts?|tally|repeats)(?![a-z])", re.IGNORECASE
)


def is_formula(dataset: Dataset, weights: str) -> bool:
    return not dataset.has_column(weights) and bool(re.search(r"[*/+(]| - ", weights))


def weighted(sample: Sample, options: FitOptions) -> Sample:
    """The sample with its weights checked, and with a row for each case if they are counts."""
    if sample.weights is None:
        if options.weights_are:
            with in_option("weights_are"):
                raise SitegenError("there are no weights for this setting to describe.")
        return sample
    with in_option("weights"):
        if (bad := (sample.weights < 0) | np.isinf(sample.weights)).any():
            rows = sample.cite(np.flatnonzero(bad))
            raise SitegenError(f"a weight must be a number of zero or more. See {rows}.")
        if _is_unexplained_column(sample, options) and _NAME_OF_COUNTS.search(str(options.weights)):
            raise SitegenError(
                f'"{options.weights}" could be meant in two ways, which give different standard '
                "errors. If each row stands for that many identical cases, pass --weights-are "
                "counts. If each y is an average of that many, pass --weights-are precisions. "
                "In a lesson, a .toml or Python, the setting is weights_are."
            )
        # A row of weight zero takes no part in the fit, as in R.
        zero = np.flatnonzero(sample.weights == 0)
        sample = sample.excluding(zero) if len(zero) else sample
        return _in_full(sample) if options.weights_are == "counts" else sample


def may_be_counts(sample: Sample, options: FitOptions) -> bool:
    """Whole numbers under a name that says nothing are read as precisions, which pages say."""
    weights = sample.weights
    if weights is None or not _is_unexplained_column(sample, options):
        return False
    return bool((weights == np.round(weights)).all() and weights.max() > 1)


def _is_unexplained_column(sample: Sample, options: FitOptions) -> bool:
    name = options.weights
    return name is not None and not options.weights_are and not is_formula(sample.dataset, name)


def _in_full(sample: Sample) -> Sample:
    assert sample.weights is not None
    total = float(sample.weights.sum())
    if total > MOST_CASES:
        raise SitegenError(
            f"the counts add up to {show(total)}, and a fit is limited to {grouped(MOST_CASES)} "
            "cases."
        )
    if round(total) < sample.n:
        raise SitegenError(
            f"the counts add up to {show(total)}, which is less than one for each of the "
            f"{grouped(sample.n)} rows. Give numbers of cases, not shares."
        )
    positions, weights = cases(sample.weights)
    return replace(sample.take(positions), weights=weights, counted=True)
