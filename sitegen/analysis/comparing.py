"""Whether a model does better than a smaller one that lies within it."""

from dataclasses import replace
from typing import cast

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.inference import FTest
from sitegen.analysis.result import Test
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import grouped

_FROM = (
    "Make one from the other, as in {from: NAME, model: 'y ~ x + z'} in a lesson or "
    "fit.refit(model=…) in Python, which keeps the very rows."
)


def compare(small: DataModel, big: DataModel) -> FTest:
    """The F test, or the likelihood-ratio test, of all that `big` adds to `small`."""
    if not (isinstance(small, DataModel) and isinstance(big, DataModel)):
        raise SitegenError(
            "compare needs two fits to rows, the smaller first: compare(small, big)."
        )
    if reason := why_incomparable(small, big):
        raise SitegenError(reason)
    if (added := _added(small, big)) is None:
        if _added(big, small) is not None:
            raise SitegenError("compare takes the smaller model first.")
        raise SitegenError(
            f'"{small.formula}" is not nested in "{big.formula}", so no test compares them. '
            "Their AIC does: the lower is the better."
        )
    if small.family == big.family and not len(added):
        raise SitegenError("these are the same model, so there is nothing to compare.")
    if big.discrete:
        return FTest(big, _by_likelihood(small, big, added))
    return FTest(big, big.overall.test("", "", added))


def _by_likelihood(small: DataModel, big: DataModel, added: Floats) -> Test:
    from sitegen.analysis.discrete_result import DiscreteOverall, likelihood_test

    if (widens := small.family != big.family) and big.family == "poisson":
        raise SitegenError("compare takes the smaller model first, which is the Poisson.")
    if not cast("DiscreteOverall", big.overall).has_likelihood_tests or small.options.penalty:
        if widens:
            raise SitegenError(
                "two families can be compared only with plain errors and no penalty."
            )
        return big.overall.test("", "", added)
    gain = 2 * (big.reweighted.log_likelihood - small.reweighted.log_likelihood)
    test = likelihood_test("", "", gain, len(added) + widens)
    if not widens:
        return test
    # The Poisson lies at the very edge of the negative binomials, where half of all fits stop.
    at_edge = likelihood_test("", "", gain, len(added)).p if len(added) else float(gain < 1e-9)
    return replace(test, p=((test.p or 0) + (at_edge or 0)) / 2)


def why_incomparable(one: DataModel, other: DataModel) -> str:
    """Empty if two fits predict the same numbers, with the same weights."""
    if not np.array_equal(one.sample.rows, other.sample.rows):
        sizes = "" if one.n == other.n else f" ({grouped(one.n)} and {grouped(other.n)})"
        return f"these fits are not to the same rows{sizes}. {_FROM}"
    if len({fit.discrete.is_chance if fit.discrete else None for fit in (one, other)}) > 1:
        return f"these fits are of different families: {one.family} and {other.family}."
    if not np.array_equal(one.y.values, other.y.values):
        if one.y.label == other.y.label:
            return f"these fits are not to the same rows. {_FROM}"
        return f"these fits predict different things: {one.y.label} and {other.y.label}."
    if not np.array_equal(one.sample.weights, other.sample.weights):  # type: ignore[arg-type]
        return "these fits have different weights."
    return ""


def _added(small: DataModel, big: DataModel) -> Floats | None:
    """The directions in `big` that `small` lacks. None unless all of `small` is in `big`."""
    width, inner = big.design.width, small.solution
    if inner.basis.width > width:
        return None
    triangle = big.solution.triangle(lambda rows: list(inner.design(rows).T))[:, width:]
    outside = np.linalg.norm(triangle[width:], axis=0) / np.linalg.norm(triangle, axis=0)
    if outside.max() > 1e-7:
        return None
    return np.asarray(np.linalg.qr(triangle[:width], mode="complete").Q[:, inner.basis.width :].T)
