"""Every page under axe-core, on a phone, by keyboard, without scripts and on paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.shipped.pages import DESKTOP, HANDOUTS, LESSONS, PAGES, PHONE, WRITTEN, unfold

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The other rules read only the markup, which is the same in each theme and at each width.
BY_SIGHT = ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]

_WATCH_FOCUS = """() => {
  const controls = `a[href], button, input, select, textarea, summary, [tabindex="0"]`;
  const isOffered = control => control.checkVisibility({ visibilityProperty: true })
    && !control.disabled;
  window.unreached = new Set([...document.querySelectorAll(controls)].filter(isOffered));
  addEventListener("focusin", ({ target }) => {
    // Tab stops once in a group of radio buttons, and the arrows do the rest.
    const group = target.type === "radio" ? document.getElementsByName(target.name) : [target];
    for (const control of group) unreached.delete(control);
  });
  return unreached.size;
}"""

_UNSEEN = """all => all.filter(element => {
  const shown = element.matches("figure")
    ? element.querySelector(":is(svg, table):not(.needs-script *)") : element;
  const box = shown?.getBoundingClientRect();
  return !(shown?.checkVisibility() && box.width > 0 && box.height > 0);
}).map(element => element.outerHTML.slice(0, 200))"""


def audit(page, rules):
    # Preloading would fetch the style sheets by script, which a page on disk may not do.
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, options=options)
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("name", [*PAGES, HANDOUTS[1], HANDOUTS[8]])
def test_a_page_passes_axe_in_both_themes_and_fits_a_phone(site, visit, name):
    page = visit(site / name, viewport=DESKTOP, color_scheme="light", reduced_motion="reduce")
    unfold(page)
    audit(page, WCAG)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    audit(page, BY_SIGHT)
    page.evaluate("document.querySelectorAll('main details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("name", [*WRITTEN, "datasets/galton.html", "reports/mammals.html"])
def test_tab_reaches_every_control(site, visit, name):
    page = visit(site / name, viewport=DESKTOP, reduced_motion="reduce")
    controls = page.evaluate(_WATCH_FOCUS)
    assert controls > 15
    # Chromium also stops at any box that scrolls.
    for _ in range(controls + 5):
        page.keyboard.press("Tab")
    assert page.evaluate("[...unreached].map(control => control.outerHTML.slice(0, 200))") == []


def test_figures_and_formulas_show_with_scripts_off(site, visit):
    page = visit(site / "404.html", java_script_enabled=False)
    for name in [*LESSONS, "index.html", "formulas.html", "explorer.html", "reports/cars.html"]:
        page.goto((site / name).as_uri())
        unfold(page)
        # Later versions of a ready-made question need "Try another".
        absent = ".exercise-version[hidden] *, .needs-script *"
        wanted = page.locator(f"main :is(figure, math):not({absent})")
        assert wanted.count() and wanted.evaluate_all(_UNSEEN) == [], name
        assert page.locator("merror, main button:visible").count() == 0, name


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_page(site, visit, paper):
    printed = visit(site / "formulas.html").pdf(format=paper)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
