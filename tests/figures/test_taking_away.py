"""A figure as an altair chart, as a file from the command, and from a report's links."""

import json
import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import altair as alt
import numpy as np
import pytest
import vl_convert

import sitegen
from sitegen.storage.folders import built_in
from tests.figures.test_specs import points_of, validator

ENGEL = built_in("datasets") / "engel.csv"


@pytest.fixture(scope="module")
def budget():
    return sitegen.fit("food ~ income", data=ENGEL)


def test_a_chart_is_altairs_and_can_be_changed(budget):
    chart = sitegen.chart(budget, "residuals", smooth=True)
    assert isinstance(chart, alt.LayerChart)
    (points,) = (layer for layer in chart.layer if layer.description == "dots1")
    rows = points.data.to_dict()["values"]
    assert sorted(row["y"] for row in rows) == pytest.approx(sorted(budget.rows.residual))
    rule = alt.Chart().mark_text(text="Mine").encode(x=alt.datum(3000), y=alt.datum(0))
    changed = (chart + rule).properties(width=700, title="Changed")
    svg = vl_convert.vegalite_to_svg(changed.to_dict())
    assert all(text in svg for text in (">Changed<", ">Mine<", "Residual (francs)"))


def test_charts_can_be_joined_and_zoomed(budget):
    both = sitegen.chart(budget, band=True).interactive() | sitegen.chart(budget, "qq")
    svg = vl_convert.vegalite_to_svg(both.configure_axis(grid=False).to_dict())
    assert svg.count('aria-roledescription="point"') == 2 * 235 and "role-axis-grid" not in svg


def test_a_long_key_is_wrapped_and_never_cut(run, tmp_path):
    label = "what a household spends on all of its food in one whole year"
    assert (
        run(
            "figure",
            ENGEL,
            "--y-label",
            label,
            "--log",
            "y",
            "--set",
            f"line_label={label} and more and more",
            "-o",
            "f.svg",
        ).exit_code
        == 0
    )
    assert "and more</text>" in (tmp_path / "f.svg").read_text("utf-8")


def test_a_chart_takes_other_fits_and_plain_tables(budget):
    curve = budget.refit("food ~ poly(income, 2)")
    assert "A curve" in sitegen.chart(budget, overlay={"A curve": curve}).to_json()
    assert len(sitegen.chart(budget, "multiples", fits=[budget, curve]).concat) == 2
    assert "Yearly income" in sitegen.chart(ENGEL, "histogram", column="income").to_json()
    with pytest.raises(sitegen.SitegenError, match='Closest match: "smooth"'):
        sitegen.chart(budget, "residuals", smoth=True)
    with pytest.raises(sitegen.SitegenError, match="needs a fit"):
        sitegen.chart(ENGEL, "residuals")


@pytest.mark.parametrize(
    ("name", "start"),
    [("f.svg", b"<svg"), ("f.png", b"\x89PNG"), ("f.pdf", b"%PDF"), ("f.vl.json", b"{")],
)
def test_the_command_writes_each_format(name, start, run, tmp_path):
    options = ("--log", "both", "--kind", "residuals", "--set", "smooth=true")
    assert run("figure", ENGEL, *options, "-o", name).exit_code == 0
    content = (tmp_path / name).read_bytes()
    assert content.startswith(start)
    if name == "f.svg":
        assert b"smoothed" in content and not re.search(rb"var\(|<style|baseline", content)
    if name == "f.vl.json":
        assert len(points_of(json.loads(content))) == 235


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["-o", "f.gif"], 1, "must end in .svg"),
        (["--kind", "resid", "-o", "f.svg"], 1, 'Closest match: "residuals"'),
        (["--set", "smooth", "-o", "f.svg"], 2, "NAME=VALUE"),
        (["--set", "column=food", "--where", "food > 1", "-o", "f.svg"], 2, "--where is for a fit"),
        (["--log", "z", "-o", "f.svg"], 2, "--log"),
    ],
)
def test_the_command_names_a_mistake_and_writes_nothing(words, status, said, run, tmp_path):
    result = run("figure", ENGEL, *words)
    assert (result.exit_code, said in result.output) == (status, True)
    assert not list(tmp_path.glob("f.*"))


def test_a_reports_links_give_its_pictures_and_no_finer_numbers(tmp_path, visit):
    random = np.random.default_rng(1)
    x = random.uniform(1, 9, 300)
    table = {"x": x, "y": x + random.normal(size=300), "secret": random.normal(size=300)}
    made = sitegen.report(table, tmp_path / "r.html", x="x", y="y")
    page = visit(made.path)
    page.evaluate("document.querySelectorAll('.report-fold').forEach(fold => fold.open = true)")

    def saved(figure, name):
        link = figure.get_by_role("link", name=name)
        link.wait_for()
        with page.expect_download() as download:
            link.click()
        return Path(download.value.path()).read_text("utf-8")

    first, *others = page.locator("figure").all()
    spec, svg = json.loads(saved(first, "Vega-Lite spec")), saved(first, "SVG")
    validator().validate(spec)
    shown = np.array([row["x"] for row in points_of(spec)])
    assert shown == pytest.approx(np.sort(x), abs=1e-3) and (shown == shown.round(3)).all()
    dots = [path.get("d") for path in fromstring(svg).iter() if path.get("class") == "dots"]
    assert "".join(dots).count("h.01") == 300 and "var(" not in svg
    assert len(others) > 5
    for figure in others:
        links = figure.locator(".chart-files a[href]")
        assert links.count() == 2
        assert "%40" not in links.first.get_attribute("href")
