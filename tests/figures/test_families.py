"""Figures of logistic, Poisson and negative binomial fits."""

import re
from functools import cache

import numpy as np
import pytest

from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.catalogue import draw_figure, kind_names, prepare_figure
from sitegen.problems import SitegenError
from tests.figures.helpers import context_for, draw

RANDOM, N = np.random.default_rng(7), 300
X, Z = RANDOM.uniform(0, 10, N), RANDOM.normal(size=N)
G, H = RANDOM.choice(list("abc"), N), RANDOM.choice(list("uv"), N)
CHANCE, MEAN = 1 / (1 + np.exp(2.5 - 0.5 * X - 0.5 * Z)), np.exp(0.15 * X)
TRIALS, TIME = RANDOM.integers(1, 9, N), RANDOM.uniform(0.5, 3, N)
YES = RANDOM.binomial(1, CHANCE)
TABLE = {
    "x": X, "z": Z, "g": G, "h": H, "trials": TRIALS, "time": TIME, "w": RANDOM.uniform(1, 3, N),
    "dose": X // 2.5, "yes": YES, "word": np.where(YES, "yes", "no"),
    "wins": RANDOM.binomial(TRIALS, 1 / (1 + np.exp(2.5 - 0.5 * X))),
    "visits": RANDOM.poisson(MEAN), "faults": RANDOM.poisson(MEAN * TIME),
    "wild": RANDOM.negative_binomial(1.5, 1.5 / (1.5 + 8 * MEAN)),
    "part": YES * (G != "c"), "whole": (X > 5) * 1,
    "crossed": RANDOM.binomial(1, 1 / (1 + np.exp((X - 5) * np.where(H == "u", 0.6, -0.3)))),
}  # fmt: skip
CELLS = {"g": list("aabb"), "h": list("uvuv"), "k": [12, 30, 7, 41], "n": [50, 60, 40, 55]}
LOGISTIC, POISSON = {"family": "logistic"}, {"family": "poisson"}
FITS = {
    "binary": {"model": "word ~ x"},
    "by group": {"model": "word ~ x + g"},
    "several": {"model": "word ~ x + z + g"},
    "crossed": {"model": "crossed ~ x + h", **LOGISTIC},
    "trials": {"model": "wins ~ x", "trials": "trials", **LOGISTIC},
    "counts": {"model": "visits ~ x", **POISSON},
    "exposure": {"model": "faults ~ log(x) + z", "exposure": "time", **POISSON},
    "weights": {"model": "yes ~ x", "weights": "w", **LOGISTIC},
    "negative binomial": {"model": "wild ~ x", "family": "negative-binomial"},
    "one category": {"model": "visits ~ g", **POISSON},
    "categories": {"model": "word ~ g + h"},
    "saturated": {"model": "k ~ g * h", "trials": "n", **LOGISTIC},
    "part separated": {"model": "part ~ x + g", **LOGISTIC},
    "separated category": {"model": "part ~ g * h", **LOGISTIC},
    "separated": {"model": "whole ~ x", **LOGISTIC},
    "separated in several": {"model": "whole ~ x + z", **LOGISTIC},
    "firth": {"model": "whole ~ x", "penalty": "firth", **LOGISTIC},
}
DRAWN = {
    "scatter": {"band": True, "flagged": True, "highlight": 2, "equation": True, "residuals": True},
    "identify": {"names": True},
    "residuals": {"smooth": True, "flagged": True},
    "histogram": {"normal": True, "sd_marks": True},
    "qq": {"flagged": True},
    "partial": {"smooth": True},
    **{kind: {} for kind in ("spread", "leverage", "lineup", "added-variable", "coefficients")},
    **{kind: {} for kind in ("effects", "ranked", "groups", "calibration", "counts")},
}


def fit(model, table=TABLE, **options):
    return fit_dataset(dataset_from_columns(table), FitOptions(model=model, **options))


@cache
def named(name):
    return fit(table=CELLS if name == "saturated" else TABLE, group="h", **FITS[name])


def words_of(figure):
    return re.sub(r"<[^>]*>", " ", re.sub(r"(?s)<script.*?</script>", "", str(figure.html)))


def figures_of(name, **shared):
    model = named(name)
    for kind, options in DRAWN.items():
        is_binary = model.discrete.is_chance and "trials" not in FITS[name]
        if kind == "counts" and is_binary:
            with pytest.raises(SitegenError, match="needs counts"):
                draw(kind, model)
        elif kind == "added-variable" and name in ("separated", "separated in several"):
            with pytest.raises(SitegenError, match="separated"):
                draw(kind, model)
        else:
            yield kind, draw(kind, model, **options, **shared)
    request = prepare_figure("multiples", {"fits": ["m"], "show": "both", **shared})
    yield "multiples", draw_figure(request, context_for({"m": model}))
    for check in ("dependence", "interaction", "omitted_column"):
        if getattr(model.checks, check).evidence:
            yield "evidence", draw("evidence", model, check=check, **shared)


@pytest.mark.parametrize("name", FITS)
def test_every_kind_draws_nothing_undefined_and_nothing_linear(name):
    for kind, figure in figures_of(name):
        assert not re.search(r"(?i)\b(nan|inf|infinity|none)\b", words_of(figure)), kind
        assert not re.search(r"NaN|(?<![a-z])nan|Infinity", "".join(figure.svgs)), kind
        assert not re.search(r"\brms|R²|Regression line|× 10", words_of(figure)), kind
        assert "—" not in figure.description, kind


def test_the_other_kinds_refuse_a_family():
    others = {*kind_names()} - {*DRAWN, "multiples", "evidence", "axes", "luck", "likelihood"}
    assert {"slice", "drag", "explorer"} < others
    for kind in others:
        with pytest.raises(SitegenError, match="this is a logistic fit"):
            draw(kind, named("binary"))
