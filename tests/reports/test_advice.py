"""Every command that a report suggests is run, from where its reader would be."""

import html
import re
import shlex
import shutil

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import sitegen
from sitegen.problems import SitegenError
from tests.conftest import ROOT


def commands(page):
    blocks = re.findall(r'class="report-command">(.*?)</pre>', page.read_text("utf-8"), re.S)
    return [shlex.split(html.unescape(re.sub("<.*?>", "", block))) for block in blocks]


@pytest.mark.parametrize("way", ["absolute", "relative"])
def test_advice_works_outside_the_tables_folder_and_keeps_the_title(
    run, tmp_path, monkeypatch, way
):
    for name in ("my data", "work"):
        (tmp_path / name).mkdir()
    table = shutil.copy(ROOT / "datasets/engel.csv", tmp_path / "my data")
    monkeypatch.chdir(tmp_path / "work")
    named = table if way == "absolute" else "../my data/engel.csv"
    said = run("report", named, "--title", "Food & pay", "-o", "first.html").output
    first = tmp_path / "work/first.html"
    assert str(tmp_path) not in first.read_text("utf-8")
    advised = [*commands(first), shlex.split(said.splitlines()[-1])]
    assert len(advised) == 3
    for _, *words in advised:
        assert run(*words, "-o", "next.html").exit_code == 0
        assert "<title>Food &amp; pay" in (tmp_path / "work/next.html").read_text("utf-8")


def test_where_the_way_would_show_the_authors_disk_the_page_names_the_folder(
    run, monkeypatch, tmp_path
):
    table = shutil.copy(ROOT / "datasets/engel.csv", tmp_path)
    monkeypatch.chdir(tmp_path.anchor)
    said = run("report", table, "-o", tmp_path / "r.html").output
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "in the folder that holds engel.csv" in page and tmp_path.name not in page
    assert run(*shlex.split(said.splitlines()[-1])[1:], "--json").exit_code == 0


@pytest.fixture
def clinics(tmp_path):
    random, level = np.random.default_rng(1), np.repeat([0, 1, 2], 20)
    dose, sleep = 4 * level + random.normal(5, 1.5, 60), random.normal(7, 1, 60)
    score = 50 + dose + 2 * sleep - 12 * level + random.normal(0, 1, 60)
    frame = pd.DataFrame({"clinic": np.array(list("ABC"))[level], "dose": dose, "sleep": sleep})
    frame.assign(score=score).to_csv(tmp_path / "t.csv", index=False)
    return frame.assign(score=score)


def test_groups_matter_with_several_predictors_and_are_suggested_once(clinics, run, tmp_path):
    options = {"x": ["dose", "sleep"], "y": "score", "group": "clinic"}
    made = sitegen.report("t.csv", "r.html", **options)
    design = np.column_stack([clinics[["dose", "sleep"]], pd.get_dummies(clinics["clinic"])])
    within = np.linalg.lstsq(design.astype(float), clinics["score"])[0][0]
    assert made.groups.reversal and made.groups.differ
    assert float(re.search(r"overall and ([\d.]+)", made.groups.message)[1]) == approx(within, 0.01)
    run(*commands(made.path)[0][1:], "-o", "next.html")
    page = (tmp_path / "next.html").read_text("utf-8")
    assert "already allows for" in page and "as a predictor" not in page


def test_groups_matter_for_a_curve_and_where_only_their_slopes_differ(clinics, run):
    options = {"y": "score", "group": "clinic", "html": False}
    assert sitegen.report("t.csv", x="dose", degree=2, **options).groups.differ
    signs = clinics["clinic"].map({"A": -1, "B": 0, "C": 1})
    clinics.assign(score=clinics["dose"] % 1 + 5 * signs * (clinics["sleep"] - 7)).to_csv("t.csv")
    assert sitegen.report("t.csv", x=["dose", "sleep"], **options).groups.differ


@pytest.mark.parametrize(
    "call",
    [
        lambda fit: fit.refit(log="banana"),
        lambda fit: fit.refit(degree=0),
        lambda fit: fit.refit(degree=99),
        lambda fit: fit.refit(intercept="perhaps"),
        lambda fit: fit.refit(logg="x"),
        lambda fit: fit.refit(where="x > 2"),
        lambda fit: fit.refit(log_base=10),
        lambda fit: fit.refit(log="x", log_base=1),
        lambda fit: sitegen.fit(["a", "b"] * 3, range(6)).refit(log="x"),
        lambda fit: fit.predict("many"),
        lambda fit: fit.slice("a", 2),
        lambda fit: fit.row(number="first"),
        lambda fit: fit.without(number=[None]),
        lambda fit: fit.share_within("one"),
        lambda fit: sitegen.report(3),
        lambda fit: sitegen.report(ROOT / "datasets/engel.csv", html="perhaps"),
        lambda fit: sitegen.report(ROOT / "datasets/engel.csv", html=False, log="banana"),
        lambda fit: sitegen.read_table(None),
        lambda fit: sitegen.read_table(ROOT / "datasets/engel.csv", totals="some"),
        lambda fit: sitegen.build(ROOT, solutions="perhaps"),
        lambda fit: sitegen.build(3),
    ],
)
def test_python_arguments_are_checked(call):
    with pytest.raises(SitegenError):
        call(sitegen.fit([1, 2, 3, 4, 5], [2, 3, 7, 8, 9]))
