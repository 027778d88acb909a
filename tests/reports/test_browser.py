"""Reports and notebook displays in Chromium."""

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import sitegen


@pytest.fixture(scope="module")
def mammals(shipped, tmp_path_factory):
    page = tmp_path_factory.mktemp("report") / "mammals.html"
    return sitegen.report(shipped("mammals"), page, predict=[100, 900], line="8.9,0.09").path


def test_the_answer_is_on_the_first_screen(mammals, visit):
    page = visit(mammals, viewport={"width": 1280, "height": 800})
    last = page.locator(".report-answer .findings").last.bounding_box()
    assert last["y"] + last["height"] <= 800
    assert page.locator(".report-answer .findings dt").count() == 6


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_it_is_accessible_and_fits_the_screen(theme, width, mammals, visit):
    page = visit(mammals, color_scheme=theme, viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []


def test_every_figure_shows_with_scripts_off(mammals, visit):
    page = visit(mammals, java_script_enabled=False)
    for fold in page.locator(".report-fold > summary").all():
        fold.click()
    figures = page.locator("figure").all()
    assert len(figures) == 10
    assert all(figure.locator(".chart svg").first.is_visible() for figure in figures)
    assert page.locator("button:visible").count() == 0


def test_a_clean_report_prints_in_three_pages_at_most(shipped, tmp_path, visit):
    page = visit(sitegen.report(shipped("galton"), tmp_path / "r.html").path)
    assert page.locator(".report-lead").get_attribute("data-standing") == "safe"
    assert 1 <= page.pdf(format="A4").count(b"/Type /Page\n") <= 3


def test_a_tables_text_stays_text(table, tmp_path, visit):
    label, header = "</script><b>Cat</b>", "<i>{{ x }}</i> $x$"
    names = [label, *"abcdefghijk"]
    name = table({"name": names, header: range(12), "y": [40, 1, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10]})
    made = sitegen.report(tmp_path / name, tmp_path / "r.html", label="name", title="<u>T</u>")
    page = visit(made.path)
    assert page.locator("b:text('Cat'), i:text('x'), u").count() == 0
    assert page.locator("h1").inner_text() == "<u>T</u>"
    assert label in page.locator(".report-rows").inner_text()
    assert header in page.locator(".report-lead").inner_text()


def test_notebook_displays_leave_the_notebook_as_it_was(shipped, write, visit):
    frame = pd.read_csv(shipped("engel"))
    fit = sitegen.fit(frame.income, frame.food)
    cells = fit._repr_html_() + sitegen.diagnose(fit)._repr_html_()
    notebook = f'<!doctype html><meta charset="utf-8">{cells}'.encode()
    page = visit(write({"notebook.html": notebook}) / "notebook.html")
    assert page.evaluate("document.styleSheets.length") == 0
    assert "147 + 0.485 × income" in page.locator("body").inner_text()
    assert "scatter is uneven" in page.frame_locator("iframe").locator(".report-lead").inner_text()
