"""How a yes-or-no outcome or a count is read from a file, and how a wrong one is refused."""

import json

import pandas as pd
import pytest

import sitegen

COUNTS = [0, 1, 0, 2, 1, 3, 2, 4, 3, 5]
TRUTHS = [False, False, True, False, False, True, True, False, True, True]
WORDS = ["Yes" if truth else "No" for truth in TRUTHS]


@pytest.mark.parametrize(
    ("y", "wrong", "options", "reason"),
    [
        (COUNTS, -1, {"family": "poisson"}, "cannot be negative"),
        (COUNTS, -1, {"trials": "tries"}, "cannot be negative"),
        (COUNTS, 1.5, {"family": "negative-binomial"}, "a whole number"),
        (COUNTS, 1.5, {"exposure": "tries"}, "a whole number"),
        (COUNTS, 1.5, {"trials": "tries"}, "a whole number"),
        (COUNTS, 7, {"trials": "tries"}, "more successes"),
        (WORDS, "Maybe", {}, '"Maybe"'),
        (WORDS, "Maybe", {"family": "logistic"}, '"Maybe"'),
        (list(map(int, TRUTHS)), 9, {"family": "logistic"}, '"9"'),
    ],
)
def test_a_wrong_outcome_names_its_rows(run, tmp_path, y, wrong, options, reason):
    values = [wrong if row in (4, 8) else value for row, value in enumerate(y * 2, 1)]
    # The gap in the first row must not shift the numbers.
    table = pd.DataFrame({"x": [None, *range(19)], "y": values, "tries": 6})
    with pytest.raises(sitegen.SitegenError, match=f"{reason}.* rows 4 .*and 8"):
        sitegen.fit("y ~ x", data=table, **options)

    table.to_csv(tmp_path / "t.csv", index=False)
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    result = run("report", "t.csv", "--model", "y ~ x", *flags)
    assert result.exit_code and not list(tmp_path.glob("*.html"))
    for words in ("t.csv", reason, "rows 4 (line 5) and 8 (line 9)"):
        assert words in result.output


@pytest.mark.parametrize("name", ["upper.csv", "title.csv", "cells.xlsx", "upper.xlsx"])
def test_true_and_false_are_a_yes_or_no_outcome(run, tmp_path, name):
    spell = {"upper": lambda truth: str(truth).upper(), "title": str, "cells": bool}
    file = tmp_path / name
    table = pd.DataFrame({"x": range(11), "y": [*map(spell[file.stem], TRUTHS), None]})
    (table.to_csv if file.suffix == ".csv" else table.to_excel)(file, index=False)
    slope = sitegen.fit(range(10), list(map(int, TRUTHS)), family="logistic").slope

    fit = sitegen.fit("y ~ x", data=file)
    assert (fit.family, fit.n, fit.slope) == ("logistic", 10, pytest.approx(slope))
    assert sitegen.fit("y ~ x", data=file, success=False).slope == pytest.approx(-slope)
    said = json.loads(run("report", name, "--model", "y ~ x", "--json").stdout)
    assert (said["family"], said["slope"]) == ("logistic", pytest.approx(slope))
