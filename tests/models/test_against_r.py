"""Splines, both kinds of ANOVA and AIC, against what answers.R wrote."""

import json
from pathlib import Path

import numpy as np
import pytest

import sitegen

CASES = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["model"] for case in CASES])
def test_a_formula_agrees(case, request):
    table = request.getfixturevalue(case["table"]).dropna()
    fit = sitegen.fit(case["model"], data=table, weights=case["weights"])
    result = fit.to_dict()
    beyond = table.iloc[:1].assign(**{x.name: 5000 for x in fit.predictors if not x.levels})
    found = {
        "estimates": [c["estimate"] for c in result["coefficients"]],
        "f": result["f"]["statistic"],
        "beyond": fit.y.to_fitted_scale(fit.predict(beyond)),
        **{key: result[key] for key in ("adjusted_r_squared", "aic", "bic")},
        **{key: [test["f"] for test in result[key]] for key in ("anova", "term_tests")},
    }
    for key, values in found.items():
        assert np.ravel(values) == pytest.approx(np.ravel(case[key]), rel=1e-8), key
