"""The site as a student meets it: from disk, at the top of a server and under a prefix."""

import random
import re
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import sitegen
from sitegen.course.accent import accent_pair
from tests.hosting import hosted
from tests.sample_course import SAMPLE, write_course

PHONE = {"width": 360, "height": 700}
DESKTOP = {"width": 1400, "height": 800}
LESSON = "lessons/1-lines.html"
PAGES = ["index.html", LESSON, "glossary.html", "datasets/pets.html", "notices.html", "404.html"]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    extras = {
        # A yellow that is unreadable as it stands.
        "content/course.toml": 'title = "Lines & residuals"\naccent = "#ffe000"',
        "content/lessons/4-odd.md": '---\ntitle: "`</script><img src=x>` café"\n---\nNaïve words.',
        "content/lessons/5-signs.md": "# Signs\n$$\\sigma^2 < \\frac12 \\label{a}$$\nBy [](#a).",
    }
    return sitegen.build(write_course(tmp_path_factory.mktemp("course"), SAMPLE | extras)).folder


@pytest.fixture
def host(site):
    with ExitStack() as servers:
        yield lambda prefix: servers.enter_context(hosted(site, prefix))


@pytest.mark.parametrize("prefix", [None, "/", "/~prof/stat101/"])
def test_one_build_works_anywhere(site, host, visit, prefix):
    top = host(prefix) if prefix else f"{site.as_uri()}/"
    page = visit(top + "index.html", viewport=DESKTOP)
    page.get_by_role("link", name="Start with lesson 1").click()
    page.wait_for_url(top + LESSON)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.fonts.load('1em \"Sitegen Text\"').then(f => f.length)") == 1
    page.locator("a[rel=next]").click()
    page.wait_for_url(top + "lessons/2-residuals.html")
    assert page.evaluate("sitegen.searchIndex") is None
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("residuals")
    expect(page.locator("dialog a").first).to_contain_text("Observed minus predicted")
    page.keyboard.press("Enter")
    page.wait_for_url(top + "glossary.html#term-residual")


@pytest.mark.parametrize("prefix", ["/", "/~prof/stat101/"])
def test_the_404_page_finds_home_from_any_depth(host, browser, prefix):
    top = host(prefix)
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(top + "no/such/page.html").status == 404
        expect(page.get_by_role("link")).to_have_attribute("href", top + "index.html")
        assert page.evaluate("getComputedStyle(document.body).margin") == "0px"


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_every_kind_of_page_is_accessible_and_fits(host, visit, scheme, viewport):
    top = host("/")
    page = visit(top + "index.html", color_scheme=scheme, viewport=viewport)

    def audit():
        found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        assert found.violations_count == 0, page.url + found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]

    for name in PAGES:
        page.goto(top + name)
        audit()
    page.goto(top + LESSON)
    page.keyboard.press("Control+k")
    page.keyboard.type("line")
    page.locator("dialog a").first.wait_for()
    audit()


def test_any_accent_is_readable_in_both_themes(site, visit):
    rng = random.Random(1)
    colours = ["#fff", "#000", "#ff0", "#00f", *(f"#{rng.randbytes(3).hex()}" for _ in range(20))]
    page = visit(site / "404.html")
    page.evaluate(
        """pairs => document.body.innerHTML = pairs.flatMap(pair => ["light", "dark"].flatMap(
            (scheme, i) => ["paper", "panel", "good-wash", "caution-wash", "bad-wash"].map(
              name => `var(--${name})`
            ).concat(`color-mix(in srgb, ${pair[i]} 8%, var(--paper))`).map(
              back => `<div style="color-scheme: ${scheme}; color: ${pair[i]};
                background: ${back}">Text</div>`
            ))).join("")""",
        [accent_pair(colour) for colour in colours],
    )
    result = Axe().run(page, options={"runOnly": ["color-contrast"]}).response
    assert result["violations"] == []
    assert len(result["passes"][0]["nodes"]) == len(colours) * 12
    assert accent_pair("#1b5a8f")[0] == "#1b5a8f"


def test_search_by_keyboard(site, visit):
    page = visit(site / LESSON)
    page.keyboard.press("Control+k")
    results, box = page.locator("dialog a"), page.get_by_role("searchbox")
    box.fill("NAIVE cafe")
    expect(results.locator("strong")).to_have_text(["</script><img src=x> café"])
    box.fill("zanzibar")
    expect(page.locator("dialog")).to_contain_text("Nothing matches")
    box.fill("overach")
    page.keyboard.press("ArrowDown")
    expect(results).to_be_focused()
    expect(results).to_have_attribute("href", "../lessons/2-residuals.html#the-sign")
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()


def test_a_symbol_is_found_by_its_name_and_its_excerpt_is_whole(site, visit):
    page = visit(site / LESSON)
    page.keyboard.press("Control+k")
    page.get_by_role("searchbox").fill("sigma squared")
    expect(page.locator("dialog a span")).to_have_text(
        re.compile(r"^σ² < 1/2 \((\d\.1)\) By Equation \1\.")
    )
    expect(page.locator("dialog mark")).to_have_text("σ²")


def test_the_skip_link_comes_first(site, visit):
    page = visit(site / LESSON, viewport=DESKTOP)
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Download as a handout")).to_be_focused()


def test_the_chosen_theme_is_set_before_the_next_page_is_drawn(host, visit):
    page = visit(host("/") + LESSON, color_scheme="light")
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.get_by_role("button", name="Dark theme").click()
    page.route("**/site.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    assert page.evaluate(paper) != light
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert page.locator(":is(nav, button, .site-header, .site-download):visible").count() == 0


def test_the_phone_menu_works_with_scripts_off(site, visit):
    page = visit(site / LESSON, viewport=PHONE, java_script_enabled=False)
    assert page.locator(".site-header button:visible").all_inner_texts() == ["Menu"]
    link = page.get_by_role("navigation", name="Course").get_by_role("link", name="Datasets")
    assert not link.is_visible()
    page.get_by_role("button", name="Menu").click()
    link.click()
    page.wait_for_url("**/datasets.html")


def test_a_downloaded_handout_works_alone(site, visit, tmp_path):
    shutil.copy(site / "handouts" / LESSON, tmp_path / "alone.html")
    page = visit(tmp_path / "alone.html")
    expect(page.locator("h1")).to_contain_text("Fitting a line")
    assert page.get_by_alt_text("A sketch").evaluate("image => image.naturalWidth") == 9
    assert page.locator('a[href]:not([href^="#"])').count() == 0
