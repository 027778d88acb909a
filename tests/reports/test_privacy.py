"""A finding may rest on a column outside the model, but never gives away that column's cells."""

import json
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import sitegen

N = 120
COLUMN = "zebra_day"


@dataclass
class Planted:
    check: str
    table: pd.DataFrame
    # Matches any cell of the column, as written or as a page might round or format it.
    cells: str


def planted(check, x, y, column, cells):
    table = pd.DataFrame({"x": x.round(2), "y": y.round(2), COLUMN: column})
    return Planted(check, table, cells)


def in_groups(rng, names, cells):
    group, x = np.arange(N) // 6, rng.normal(size=N)
    y = x + rng.normal(size=N) + 1.5 * rng.normal(size=20)[group]
    return planted("dependence", x, y, np.array(names)[group], cells)


def in_runs(rng, times, cells):
    x = rng.normal(size=N)
    return planted("dependence", x, x + lfilter([1], [1, -0.8], rng.normal(size=N)), times, cells)


def reversed_by(rng, z, column, cells):
    x = 2 * z + rng.normal(size=N)
    return planted("omitted_column", x, 5 * z - x + rng.normal(size=N), column, cells)


# A whole number from 73,519,000 to 73,519,999, and not a run of digits inside another.
LARGE = r"(?<![\w.])73,?519,?\d{3}(?!\d)|73\.5 ?(M|million)\b|7\.35\d*e\+?0?7"
STAGES, AMOUNTS = np.arange(N) % 3, np.linspace(0, 3, N)
CASES = {
    "named clusters": lambda rng: in_groups(
        rng, [f"Quillfeather {k}" for k in range(20)], "Quillf"
    ),
    "numbered clusters": lambda rng: in_groups(rng, 73_519_000 + 37 * np.arange(20), LARGE),
    "numbered times": lambda rng: in_runs(rng, 73_519_000 + np.arange(N), LARGE),
    "dates": lambda rng: in_runs(
        rng, pd.date_range("1873-02-01", periods=N), r"1873-\d\d|[A-Z][a-z]+ 1873"
    ),
    "an omitted category": lambda rng: reversed_by(
        rng, STAGES, [f"Quillfeather {'abc'[k]}" for k in STAGES], "Quillf"
    ),
    "an omitted amount": lambda rng: reversed_by(
        rng, AMOUNTS, (73_519_000 + 300 * AMOUNTS).round(2), LARGE
    ),
}
LESSON = """
---
title: Findings
fits:
  m: {data: study, x: x, y: y}
---

{{ m.checks.CHECK.message }}

/// figure | evidence
    fit: m
    check: CHECK
///

/// report | verdicts
    fit: m
///

/// report | safe-uses
    fit: m
///

/// report | remedies
    fit: m
///
"""


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param](np.random.default_rng(5))


@pytest.fixture
def build(write):
    """Every text file of a site with a lesson and a report on the table, and the warnings."""

    def build_site(case, described="", lesson=LESSON):
        files = {
            "content/course.toml": 'title = "T"',
            "content/findings.md": lesson.replace("CHECK", case.check),
            "datasets/study.csv": case.table.to_csv(index=False),
            "datasets/study.toml": f'title = "Study"\n{described}\n[report]\nx = "x"\ny = "y"\n',
        }
        built = sitegen.build(write(files))
        assert built.reports == 1
        paths = [path for path in built.folder.rglob("*") if path.is_file()]
        texts = {
            path.relative_to(built.folder).as_posix(): path.read_text("utf-8", errors="ignore")
            for path in paths
        }
        return texts, "\n".join(built.warnings)

    return build_site


def holding(pattern, texts):
    return {name: found[0] for name, text in texts.items() if (found := re.search(pattern, text))}


def test_a_report_names_the_column_but_shows_none_of_its_cells(case, table, run, as_json, tmp_path):
    name = table(case.table)
    said = run("report", name, "--x", "x", "--y", "y")
    result = as_json(name, "--x", "x", "--y", "y")
    check = result["checks"][case.check]
    assert (check["status"], check["column"]) == ("found", COLUMN)
    texts = {
        "source": (tmp_path / name).read_text("utf-8"),
        "page": (tmp_path / "data-report.html").read_text("utf-8"),
        "json": json.dumps(result),
        "terminal": said.output,
        "python": str(sitegen.report(name, x="x", y="y", html=False)),
    }
    assert "zebra" in texts["page"]
    assert list(holding(case.cells, texts)) == ["source"]


def test_a_site_tells_only_the_teacher_of_a_column_that_is_not_described(case, build):
    texts, warnings = build(case)
    assert holding(f"(?i:zebra)|{case.cells}", texts) == {}
    assert len(holding("an unnamed column", texts)) >= 2
    assert COLUMN in warnings and not re.search(case.cells, warnings)


def test_the_teacher_is_told_of_a_column_that_only_a_sentence_speaks_of(case, build):
    warnings = build(case, lesson=LESSON.partition("///")[0])[1]
    assert re.search(f"findings.md:7: .*{COLUMN}", warnings)


def test_a_site_names_a_described_column_but_shows_none_of_its_cells(case, build):
    texts, warnings = build(case, f'[columns]\n{COLUMN} = {{ label = "zebra crossing" }}')
    assert holding(case.cells, texts) == {}
    assert len(holding("zebra crossing", texts)) >= 2
    assert holding("an unnamed column", texts) == {} and "zebra" not in warnings


def test_clustering_by_a_column_does_not_show_its_cells(tmp_path):
    case = CASES["named clusters"](np.random.default_rng(5))
    report = sitegen.report(case.table, tmp_path / "page.html", x="x", y="y", cluster=COLUMN)
    texts = {"page": report.path.read_text("utf-8"), "json": json.dumps(report.to_dict())}
    assert report.checks.dependence.allowed_for
    assert holding(case.cells, texts) == {}


def test_a_site_keeps_back_the_name_and_cells_of_an_unreadable_column(build):
    case = CASES["named clusters"](np.random.default_rng(5))
    case.table["walrus"] = ["7351.9o", *np.linspace(1, 9, N - 1).round(2)]
    texts, _ = build(case)
    assert holding("could not be read", texts)
    assert holding(r"(?i)walrus|7351\.9o", texts) == {}
