"""What Chromium does differently. It also stands in for Safari 16.4, less what that lacks."""

import re
import shutil
import subprocess
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browsers.course import PARTED_MARKS
from tests.conftest import unavailable
from tests.hosting import hosted

_TOO_NEW = re.compile(r"light-dark(?=\()|details-content|popover(?=-open|target|>)")
_COLOURS = """[...document.querySelectorAll("body, a, .chart > svg *")].map(one => {
    const { color, backgroundColor, fill, stroke } = getComputedStyle(one);
    return [color, backgroundColor, fill, stroke].join(" ");
})"""


@pytest.fixture(scope="module")
def old_site(site, tmp_path_factory):
    """Each feature is renamed to one that no browser has."""
    copy = shutil.copytree(site, tmp_path_factory.mktemp("old") / "site")
    for file in copy.rglob("*"):
        if file.suffix in (".html", ".css", ".js"):
            text = _TOO_NEW.sub("unknown", file.read_text("utf-8"))
            file.write_text(text.replace('"popover" in', '"unknown" in'), "utf-8")
    return copy


@pytest.mark.parametrize("system", ["light", "dark"])
def test_colours_are_the_same_without_light_dark(site, old_site, visit, system):
    def colours(folder):
        page = visit(folder / "lesson.html", color_scheme=system)
        first = page.evaluate(_COLOURS)
        page.evaluate("document.querySelector('.site-theme-button').click()")
        switched = page.evaluate(_COLOURS)
        page.emulate_media(media="print")
        return [set(seen) for seen in (first, switched, page.evaluate(_COLOURS))]

    first, switched, _ = new = colours(site)
    assert colours(old_site) == new and first != switched


def test_folded_text_prints_and_a_solution_does_not(old_site, visit, tmp_path):
    if not shutil.which("pdftotext"):
        unavailable("no pdftotext on PATH: on Debian, `apt install poppler-utils`")
    page = visit(old_site / "lesson.html")
    page.pdf(path=tmp_path / "a.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")
    assert "What is said." in text and "The answer." not in text
    assert page.locator("details[open]").count() == 0


def test_the_menu_works_without_popovers(old_site, visit):
    wide = visit(old_site / "other.html")
    assert wide.locator(".site-sidebar").bounding_box()["y"] < 100
    phone = {"viewport": {"width": 360, "height": 740}}
    page = visit(old_site / "other.html", **phone)
    menu = page.locator(".site-sidebar")
    for close in (
        page.get_by_role("button", name="Close the menu").click,
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(350, 300),
    ):
        expect(menu).to_be_hidden()
        page.get_by_role("button", name="Menu", exact=True).click()
        expect(menu).to_be_in_viewport(ratio=1)
        close()
    expect(menu).to_be_hidden()
    plain = visit(old_site / "other.html", java_script_enabled=False, **phone)
    assert plain.locator(".site-sidebar a").first.is_visible()


def test_a_box_and_a_stroke_are_drawn(site, visit):
    page = visit(site / "maths.html")
    page.evaluate("document.fonts.ready")
    boxed, cancelled, plain = (
        sum(Image.open(BytesIO(one.screenshot())).convert("L").histogram()[:200])
        for one in page.locator("math:has(menclose) > :is(menclose, mi)").all()
    )
    assert min(boxed, cancelled) > 1.1 * plain


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_formula_keeps_its_punctuation(site, visit, media):
    page = visit(site / "maths.html")
    page.emulate_media(media=media)
    assert page.evaluate(PARTED_MARKS) == [9, []]


def test_a_top_page_takes_over_an_answer_that_names_no_page(site, visit):
    page = visit(site / "other.html")
    page.evaluate(
        """() => localStorage.setItem(
            `sitegen:${document.documentElement.dataset.course}:answers:#${sitegen.parts[0].name}`,
            '{"given": [["2"]], "state": "correct"}')"""
    )
    page.reload()
    page.goto((site / "lesson.html").as_uri())
    page.get_by_role("button", name="Clear this page").click()
    page.goto((site / "other.html").as_uri())
    assert page.locator(".exercise input").input_value() == "2"


def test_youtube_is_a_link_from_disk_and_a_player_on_a_server(site, visit):
    page = visit(site / "lesson.html")
    link = page.get_by_role("link", name="Play the video")
    assert link.get_attribute("href") == "https://youtu.be/abc"
    assert page.get_by_role("button", name="Play the video").count() == 0
    with hosted(site, "/") as top:
        page = visit(top + "lesson.html")
        assert page.locator("iframe").count() == 0
        page.route("https://www.youtube-nocookie.com/**", lambda to: to.fulfill(body="playing"))
        page.get_by_role("button", name="Play the video").press("Enter")
        expect(page.frame_locator("iframe[title='A film']").locator("body")).to_have_text("playing")
        page.close()
