"""What holds for every live figure."""

import gzip
import re
from functools import cache

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sitegen.data.dataset import dataset_from_columns
from sitegen.problems import SitegenError
from sitegen.render.vega_runtime import vega_runtime
from sitegen.wording.numbers import show
from tests.live.pages import (
    counted,
    dated,
    doses,
    embedded,
    few,
    figure,
    fit,
    galton,
    life,
    logged,
    logistic,
    page_html,
    passes,
    separated,
    sexes,
    weighted,
)
from tests.live.reader import PHONE, Reader

PILES = ("resample", "permutation", "bootstrap")
STRAIGHT = ("explore", "drag", "own-line", "remove-points", "audit", "restrict", *PILES)
WITH_FIT = ("identify", "slice", "lineup", *STRAIGHT, "explorer")
EXTRAS = ["residuals", "sd-line", "reverse-line", "averages", "bands"]
AWKWARD = r"</script><b>{{ x }} a\b &amp; {n} $&"

# The ends of every mark in a chart, and its text, as they fall on the screen.
GEOMETRY = """svg => [...svg.querySelectorAll("path, line, text")]
    .filter(mark => !mark.closest("defs") && !mark.matches(".background, .foreground"))
    .map(mark => {
        const { left, top, right, bottom } = mark.getBoundingClientRect();
        const { stroke, fill, strokeWidth, opacity } = getComputedStyle(mark);
        const look = [mark.textContent, stroke, opacity, stroke === "none" ? fill : strokeWidth];
        return [look.join(), left, top, right, bottom];
    })"""


@cache
def all_kinds(**options):
    return [
        *(figure(kind, life(), id=kind, **options) for kind in WITH_FIT),
        figure("luck", id="luck", **options),
        figure("likelihood", sexes(), id="likelihood", **options),
    ]


@cache
def small_kinds():
    return [
        *(figure(kind, few(), id=kind) for kind in WITH_FIT),
        figure("luck", id="luck", n=20),
        figure("likelihood", passes(), id="likelihood"),
    ]


def readers(page):
    return [Reader(page, number) for number in range(page.locator(".live").count())]


def test_coming_alive_moves_nothing_and_changes_no_number(show_page):
    page = show_page(
        *all_kinds(),
        figure("explore", weighted(), id="a", show=EXTRAS, view="residuals"),
        figure("explore", logged(), id="b", show=[*EXTRAS, "standard-units"]),
        figure("remove-points", life(), id="c", rows=["Cat"], removed=["Man"], flagged=True),
        figure("restrict", galton(), id="d", by="y", range=[62, 70]),
        figure("slice", fit(simulate={"shape": "fan", "n": 9000}), id="e", of="residual"),
        figure("own-line", weighted(), id="g", line=[90, -0.3]),
        figure("audit", counted(), id="j"),
        figure("explore", counted(), id="k"),
        figure("drag", few(), id="h", residuals=False, residual_plot=False),
        figure("explore", fit(simulate={"shape": "fan", "n": 5000}), id="i"),
        figure("likelihood", doses(log="x"), id="l", crossing=30, slope=-4),
        figure("likelihood", separated(), id="m", segments=False, slope=0),
        figure("permutation", few(), id="n", draws=30, seed=4),
        figure("permutation", galton(), id="o", reveal=False),
        figure("bootstrap", counted(), id="p", level=0.5),
        figure("bootstrap", logged(), id="q", draws=10, reveal=False),
    )
    assert page.evaluate("window.vega") is None
    for reader in readers(page):
        box, before = reader.root.bounding_box(), (reader.numbers(), reader.status, reader.legend)
        reader.root.evaluate("root => sitegen.live.wake(root).change()")
        reader.alive()
        assert reader.root.bounding_box() == box
        assert (reader.numbers(), reader.status, reader.legend) == before
        for chart in reader.root.locator(".chart:has(.live-drawing)").all():
            live, still = (
                sorted(svg.evaluate(GEOMETRY), key=lambda m: m[0])
                for svg in chart.locator("svg").all()
            )
            assert [mark[0] for mark in live] == [mark[0] for mark in still]
            gaps = np.array([m[1:] for m in live]) - np.array([m[1:] for m in still])
            assert np.abs(gaps).max() < 0.5
    assert page.locator("head > script").count() == 1


def test_in_a_fold_on_a_phone_they_fit_and_can_be_read(show_page):
    around = "<details><summary>Solution</summary>{}</details>"
    page = show_page(*all_kinds(), around=around, color_scheme="dark", **PHONE)
    page.get_by_text("Solution").tap()
    for reader in readers(page):
        reader.alive()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    smallest = page.locator(".live-drawing text").evaluate_all(
        """all => Math.min(...all.map(
            text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
    )
    assert smallest >= 11


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(show_page, scheme):
    page = show_page(*small_kinds(), color_scheme=scheme)
    for reader in readers(page):
        reader.alive()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_without_scripts_there_are_numbers_and_both_views_but_no_controls(show_page):
    page = show_page(*all_kinds(), java_script_enabled=False)
    assert page.locator(":is(button, input, select, textarea):visible").count() == 0
    assert page.locator("[data-kind=explore] .chart:visible").count() == 2
    assert show(life().slope) in page.locator("[data-kind=drag]").inner_text()
    expect(page.get_by_text("is the real one")).to_be_visible()
    for setting in ("Share that is ability: 50%.", "Points in each sample: 25."):
        expect(page.get_by_text(setting)).to_be_visible()
    expect(page.get_by_text("Your lowest")).to_be_hidden()


def test_the_still_prints_with_its_own_numbers(read):
    reader = read(figure("explore", life()))
    reader.use("checkbox", "Standard units").check()
    reader.use("checkbox", "SD line").check()
    expect(reader.root.locator("[aria-live]")).to_contain_text("SD line")
    reader.alive().page.emulate_media(media="print")
    assert reader.root.locator(".chart:visible").count() == 2
    assert reader.root.locator(":is(.live-drawing, button, input):visible").count() == 0
    printed = reader.root.inner_text()
    assert show(life().slope) in printed
    assert "SD line" not in printed


def test_a_still_has_no_script_and_brings_no_vega():
    html = page_html(*all_kinds(live=False))
    assert not re.search("<script|<button|<input", html)
    assert all(one.svgs and one.description for one in all_kinds(live=False))


@pytest.mark.parametrize("kind", WITH_FIT)
def test_a_page_carries_vega_only_if_a_chart_is_redrawn(kind):
    carried = 'id="vega-source"' in page_html(all_kinds()[WITH_FIT.index(kind)])
    assert carried == (kind not in ("identify", "lineup"))


@pytest.mark.parametrize("kind", ["identify", "slice", "own-line", "remove-points"])
def test_a_fit_to_logs_or_dates_says_what_its_numbers_are_of(kind):
    assert re.fullmatch("The fit .* log₁₀.* and log₁₀.*", figure(kind, logged()).note)
    assert figure(kind, life()).note == ""
    assert "day as days since 2024-01-01." in figure(kind, dated()).note


def test_a_counted_row_is_drawn_as_heavily_as_its_count():
    points = embedded(figure("remove-points", counted()))["data"]["points"]
    assert points["sizes"] == [1, 3, 3, 3, 2, 2]


def test_without_reveal_no_fitted_value_or_residual_is_given(show_page):
    man = life().row("Man")
    page = show_page(*all_kinds(reveal=False))
    for reader, drawn in zip(readers(page), all_kinds(reveal=False), strict=True):
        said = drawn.description
        if reader.chart.count():
            reader.chart.press("End")
            said += " ".join(reader.tip)
            reader.root.evaluate("root => sitegen.live.wake(root).change()")
            said += reader.root.locator(".chart-values").text_content() + reader.status
        assert not re.search("Fitted|Residual(?! plot)|rises|far above|too (high|low)|worse", said)
        assert show(man.residual) not in [cell for row in reader.values() for cell in row]


def test_users_text_stays_text(show_page):
    model = fit(
        points={"x": [1, 2, 3, 4], "y": [1, 3, 2, 5], "label": ["a", "b", "c", AWKWARD]},
        x_label=AWKWARD,
    )
    columns = {"x": [1, 2, 3, 4], "y": ["a", AWKWARD] * 2, "name": ["a", "b", "c", AWKWARD]}
    page = show_page(
        *(figure(kind, model, id=kind) for kind in WITH_FIT if kind != "lineup"),
        figure("likelihood", logistic(columns, label="name", x_label=AWKWARD)),
    )
    for reader in readers(page):
        reader.alive().chart.press("End")
        assert reader.tip[:2] == [AWKWARD, AWKWARD]
        reader.keys("Enter")
    assert page.locator("main b").count() == 0
    assert f"Removed: {AWKWARD}." in page.locator("[data-kind=remove-points]").inner_text()


@pytest.mark.parametrize("n", [80, 450])
@pytest.mark.parametrize("kind", WITH_FIT)
def test_a_page_gives_away_neither_other_columns_nor_the_order_of_rows(kind, n):
    random = np.random.RandomState(3)
    x = random.randint(0, 90, n).astype(float)
    columns = {"x": x, "y": x + random.randint(0, 40, n), "secret": 98000.0 + np.arange(n)}

    def page_of(order):
        table = dataset_from_columns({name: values[order] for name, values in columns.items()})
        html = figure(kind, fit(lambda _: table, data="marks", x="x", y="y")).html
        assert not re.search(r"secret|\b98\d{3}\b|\brow \d", html)
        # Sums taken in another order differ in their last digits.
        return re.sub(r"[\d.]{13,}", lambda long: f"{float(long[0]):.6g}", html).split(",")

    assert page_of(np.arange(n)) == page_of(random.permutation(n))


@pytest.mark.parametrize("kind", STRAIGHT)
def test_a_fit_that_the_browser_cannot_refit_is_refused(kind):
    for change, said in [({"degree": 2}, "is a curve"), ({"intercept": False}, "no intercept")]:
        with pytest.raises(SitegenError, match=said):
            figure(kind, life(**change))
    with pytest.raises(SitegenError, match="needs points"):
        figure(kind, fit(line=[1, 2]))


def test_too_many_rows_are_refused_with_a_way_out():
    with pytest.raises(SitegenError, match=r'at most 5,000 rows.*"sample: '):
        figure("drag", fit(simulate={"shape": "football", "n": 5001}))


def test_awkward_fits_come_alive_without_nan(show_page):
    models = [
        fit(points={"x": [1, 2, 3], "y": [5, 5, 5]}),
        fit(points={"x": [-1, 0, 1], "y": [-2, 0, 2]}),
        fit(points={"x": [1e12, 1e12 + 1, 1e12 + 3], "y": [1e-9, 3e-9, 2e-9]}),
        dated(),
    ]
    kinds = [kind for kind in WITH_FIT if kind != "lineup"]
    page = show_page(*(figure(k, m, id=f"{k}{n}") for n, m in enumerate(models) for k in kinds))
    page.evaluate(
        """async () => {
            for (const root of document.querySelectorAll(".live")) {
                root.querySelectorAll(".live-controls [type=checkbox]").forEach(box => box.click());
                sitegen.live.wake(root).change();
                await sitegen.live.wake(root).draw();
            }
        }"""
    )
    assert not re.search("NaN|Infinity", page.locator("main").inner_html())


def test_galtons_rows_make_a_light_handout():
    kinds = ("identify", "explore", "slice", "restrict", "remove-points", "lineup")
    html = page_html(*(figure(kind, galton(), id=kind) for kind in kinds))
    assert len(html.encode()) < 1_300_000
    own = re.sub(r"url\(data:[^)]*\)", "", html.replace(vega_runtime(), ""))
    assert len(gzip.compress(own.encode())) < 130_000
