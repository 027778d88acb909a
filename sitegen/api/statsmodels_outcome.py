"""What a model of statsmodels says of its outcome: the family, the values and the weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats

_OF_A_MODEL = {
    "OLS": "linear",
    "WLS": "linear",
    "Logit": "logistic",
    "Poisson": "poisson",
    "NegativeBinomial": "negative-binomial",
}
_OF_A_GLM = {
    ("Gaussian", "identity"): "linear",
    ("Binomial", "logit"): "logistic",
    ("Poisson", "log"): "poisson",
    ("NegativeBinomial", "log"): "negative-binomial",
}


@dataclass(frozen=True, eq=False)
class Outcome:
    family: str
    name: str
    # Counts, or a linear model's y less its offset.
    values: Floats
    # Trials or exposure.
    sizes: Floats | None
    precisions: Floats | None
    # How many cases each row stands for.
    cases: Floats | None

    @property
    def weights(self) -> Floats:
        given = (w for w in (self.precisions, self.cases) if w is not None)
        return np.asarray(np.prod([np.ones(len(self.values)), *given], axis=0))


def outcome_of(model: Any) -> Outcome:
    family, y = _family(model), np.asarray(model.endog, float)
    name = model.endog_names if isinstance(model.endog_names, str) else model.endog_names[0]

    def given(attribute: str, usual: float) -> Floats | None:
        values = getattr(model, attribute, None)
        if values is None or np.all(values == usual):
            return None
        return np.broadcast_to(np.asarray(values, float), len(y))

    # A GLM's own `weights` are those of its last round.
    precisions = given("weights" if type(model).__name__ == "WLS" else "var_weights", 1)
    cases, sizes = given("freq_weights", 1), given("n_trials", 1)
    # The exposure is kept as its log.
    offsets = [v for v in (given("offset", 0), given("exposure", 0)) if v is not None]
    if family == "linear":
        name = f"{name} less its offset" if offsets else name
        return Outcome(family, str(name), y - sum(offsets), None, precisions, cases)
    if offsets and family == "logistic":
        raise SitegenError("diagnose cannot take a logistic model with an offset.")
    y = y if sizes is None else y * sizes
    sizes = np.exp(np.sum(offsets, axis=0)) if offsets else sizes
    # A share or a rate, weighted by what it was divided by, is a count out of that.
    scale = cases if precisions is None else precisions
    if scale is not None and family != "negative-binomial" and not _is_whole(y):
        y, sizes = y * scale, scale if sizes is None else sizes * scale
        precisions, cases = None, None if precisions is None else cases
    return Outcome(family, str(name), y.round() if _is_whole(y) else y, sizes, precisions, cases)


def _family(model: Any) -> str:
    if (kind := type(model).__name__) == "GLM":
        family, link = type(model.family).__name__, type(model.family.link).__name__
        if (family, link.casefold()) not in _OF_A_GLM:
            raise SitegenError(
                "diagnose takes a GLM that is Binomial with the logit link, Poisson or "
                "NegativeBinomial with the log link, or Gaussian with the identity link. "
                f"This is {family} with the {link} link."
            )
        return _OF_A_GLM[family, link.casefold()]
    if kind not in _OF_A_MODEL:
        raise SitegenError(
            "diagnose takes statsmodels' OLS, WLS, GLM, Logit, Poisson and NegativeBinomial, "
            f"and this is {kind}."
        )
    if (variance := getattr(model, "loglike_method", "nb2")) != "nb2":
        raise SitegenError(f'diagnose takes the negative binomial "nb2", and this is "{variance}".')
    return _OF_A_MODEL[kind]


def _is_whole(values: Floats) -> bool:
    return bool(np.allclose(values, values.round(), 0, 1e-6))
