"""Every spec of the gallery, in a browser and from disk."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sitegen
from tests.charts.conftest import PETS
from tests.charts.gallery import LIVE, SPECS, block, gallery
from tests.charts.test_block import ALIVE, encoded
from tests.conftest import ROOT

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("gallery")
    shutil.copytree(ROOT / "datasets", root / "datasets")
    for description in root.glob("datasets/*.toml"):
        description.write_bytes(description.read_bytes().partition(b"[report]")[0])
    (root / "datasets/odd.csv").write_text(f"age,mass,pet [a.b]\n1,2,{PETS['name'][3]}\n")
    name = {"field": "pet [a.b]"}
    odd = block(id="odd", data="odd", spec=encoded(color=name, tooltip=[name]) | ALIVE)
    (root / "content").mkdir()
    for file, text in (gallery() | {"course.toml": 'title = "G"', "odd.md": odd}).items():
        (root / "content" / file).write_text(text, "utf-8")
    built = sitegen.build(root)
    assert not built.warnings
    return built.folder


def awake(page, name):
    figure = page.locator(f"#{name}")
    figure.scroll_into_view_if_needed()
    drawing = figure.locator(".own-chart-live svg")
    drawing.wait_for()
    drawing.evaluate("svg => svg.scrollIntoView({block: 'center', behavior: 'instant'})")
    return figure, drawing


def drag(page, box, start, end):
    def at(shares):
        return box["x"] + shares[0] * box["width"], box["y"] + shares[1] * box["height"]

    page.mouse.move(*at(start))
    page.mouse.down()
    page.mouse.move(*at(end), steps=4)
    page.mouse.up()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desk", "phone"])
def test_every_spec_is_drawn_with_scripts_off(site, visit, device):
    page = visit(site / "index.html", java_script_enabled=False, **device)
    assert len(SPECS) > 30
    for name, entry in SPECS.items():
        picture = page.locator(f"#{name} svg:visible")
        assert all(words in picture.text_content() for words in entry["shows"]), name
    assert page.locator("figure button:visible").count() == 0
    assert page.get_by_text("Slope: 0.05.").is_visible()
    stages = page.locator(".own-chart-stage, html")
    assert not stages.evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.ariaLabel)"
    )


def test_charts_follow_the_theme(site, visit):
    def paints(scheme):
        page = visit(site / "index.html", color_scheme=scheme)
        parts = ["#histogram svg:visible text", "#histogram svg:visible path"]
        awake(page, "slider")
        parts.append("#slider .own-chart-live text")
        return [page.locator(p).last.evaluate("e => getComputedStyle(e).fill") for p in parts]

    assert all(light != dark for light, dark in zip(paints("light"), paints("dark"), strict=True))


def test_every_live_chart_wakes_as_its_picture_was(site, visit):
    page = visit(site / "index.html")
    for name in LIVE:
        figure, drawing = awake(page, name)
        still = figure.locator(".own-chart-still svg").first
        assert abs(drawing.bounding_box()["width"] - int(still.get_attribute("width"))) < 12, name
        assert all(words in drawing.text_content() for words in SPECS[name]["shows"]), name
    page.emulate_media(media="print")
    assert page.locator("figure svg:visible").count() == len(SPECS)
    assert page.locator("figure :is(.own-chart-live, input):visible").count() == 0


def test_every_live_chart_answers_and_resets(site, visit):
    def dragged(figure, drawing):
        drag(page, drawing.bounding_box(), (0.3, 0.2), (0.5, 0.4))

    def slid(figure, drawing):
        figure.get_by_role("slider").press("ArrowRight")

    actions = {
        "slider": slid,
        "curve-with-no-data": slid,
        "chosen-column": lambda f, d: f.get_by_role("combobox").select_option("displacement"),
        "radio": lambda f, d: f.get_by_role("radio").last.check(),
        "checkbox": lambda f, d: f.get_by_label("Join the points").uncheck(),
        "brush": dragged,
        "zoom": dragged,
        "overview": lambda f, d: drag(page, d.bounding_box(), (0.3, 0.82), (0.5, 0.82)),
        "legend": lambda f, d: d.get_by_text("Gentoo").click(force=True),
        "nearest": lambda f, d: d.hover(),
    }
    marks = """figure => [...figure.querySelectorAll('.own-chart-live .role-mark > *')]
        .map(e => ['d', 'transform', 'fill', 'opacity'].map(key => e.getAttribute(key))).join()"""
    page = visit(site / "index.html")
    assert set(actions) == set(LIVE)
    for name, act in actions.items():
        page.mouse.move(0, 0)
        figure, drawing = awake(page, name)
        given = [figure.element_handle(), figure.evaluate(marks)]
        act(figure, drawing)
        page.wait_for_function(f"([f, before]) => ({marks})(f) !== before", arg=given)
        figure.get_by_role("button", name="Reset").click()
        page.wait_for_function(f"([f, before]) => ({marks})(f) === before", arg=given)


def test_a_box_follows_the_pointer_on_a_chart_that_has_shrunk(site, visit):
    page = visit(site / "index.html", viewport={"width": 520, "height": 800})
    _, drawing = awake(page, "brush")
    whole = drawing.bounding_box()
    assert whole["width"] < 0.9 * int(drawing.get_attribute("width"))
    drag(page, whole, (0.3, 0.2), (0.7, 0.4))
    box = drawing.locator(".brush_brush path").bounding_box()
    assert box["x"] + box["width"] == pytest.approx(whole["x"] + 0.7 * whole["width"], abs=4)


def test_data_stays_text(site, visit):
    page = visit(site / "odd.html")
    figure, drawing = awake(page, "odd")
    drawing.locator(".role-mark path").hover(force=True)
    expect(figure.locator(".own-chart-tip")).to_have_text(f"pet [a.b]: {PETS['name'][3]}")
    assert figure.locator("img").count() == 0 and "pet [a.b]" in drawing.text_content()


def test_it_is_accessible(site, visit):
    page = visit(site / "index.html")
    for name in ("slider", "chosen-column", "radio"):
        awake(page, name)
    page.evaluate(
        "document.querySelectorAll('figure:not(#slider, #radio, #chosen-column, #ring)')"
        ".forEach(figure => figure.remove())"
    )
    found = Axe().run(page, options={"preload": False})
    assert not found.violations_count, found.generate_report()
