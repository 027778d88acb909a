"""A page of every block, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from markupsafe import Markup

from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates

LONG = " + ".join(f"x_{{{n}}}" for n in range(30))
LESSON = f"""
A long formula ${LONG}$ in a line.[^a]
$$ {LONG} \\label{{long}} $$
- [x] See [](#long).

```python
print("{"long " * 30}", 1)  # a comment
```

> [!TIP]
> A tip.

/// warning | Careful
A [link](#long) and `code`.
///
<screen>Drag it *far*.</screen> <paper>Sketch it.</paper>
/// screen
Press the button.
///
/// paper
Use a ruler.
///
/// definition | Term
Its meaning.
///
/// predict
Which?
//// reveal
This one.
////
///
/// solution
The answer.
///
/// table
    fit: pets
    columns: [x, y, fitted, residual, squared_residual, leverage, product]
    hide: residual
    totals: sum
A caption.
///
/// video | A film
    url: https://youtu.be/abc
What is said.
///

[^a]: A footnote.
"""


@pytest.fixture
def page_file(lessons, tmp_path):
    def write(**audience):
        body = Markup(f"<main class='sheet'><h1>T</h1>{lessons.html(LESSON, **audience)}</main>")
        page = standalone_page(built_in_templates(), title="T", body=body)
        (tmp_path / "a.html").write_text(page, encoding="utf-8")
        return tmp_path / "a.html"

    return write


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_accessible_on_a_phone(visit, page_file, theme):
    page = visit(page_file(), color_scheme=theme, viewport={"width": 360, "height": 700})
    for fold in page.locator("summary").all():
        fold.press("Enter")
    assert page.get_by_text("This one.").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".equation-scroll").evaluate("box => box.scrollWidth > box.clientWidth")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_formula_keeps_its_comma_and_its_subscript_shrinks(visit, lessons, tmp_path):
    body = Markup(lessons.html(r"Take $n_\text{eff}$, or $\text{eff}$."))
    file = tmp_path / "a.html"
    file.write_text(standalone_page(built_in_templates(), title="T", body=body), encoding="utf-8")
    page = visit(file)
    page.locator("p").evaluate("paragraph => paragraph.style.width = '1px'")
    lines = page.locator(":has(> math)").evaluate_all(
        "all => all.map(s => s.getClientRects().length)"
    )
    assert (lines, page.locator(":has(> math)").first.inner_text()[-1]) == ([1, 1], ",")
    script, plain = (word.bounding_box()["width"] for word in page.locator("mtext").all())
    assert script < 0.85 * plain


@pytest.mark.parametrize("solutions", [False, True])
def test_on_paper(visit, page_file, solutions):
    page = visit(page_file(solutions=solutions))
    page.emulate_media(media="print")
    text = page.inner_text("main")
    assert "https://youtu.be/abc" in text and "What is said." in text
    assert "Play the video" not in text
    assert ("The answer." in text) == ("This one." in text) == solutions


def test_with_scripts_off_a_video_is_a_link(visit, page_file):
    page = visit(page_file(), java_script_enabled=False)
    assert page.locator(".video-play:visible").count() == 0
    assert page.get_by_role("link", name="Watch on youtu.be").is_visible()


@pytest.mark.parametrize(
    ("media", "scripts"), [("screen", True), ("screen", False), ("print", True)]
)
def test_words_for_one_medium(visit, page_file, media, scripts):
    page = visit(page_file(), java_script_enabled=scripts)
    page.emulate_media(media=media)
    text, workable = page.inner_text("main"), media == "screen" and scripts
    assert ("Drag it far." in text) == ("Press the button." in text) == workable
    assert ("Sketch it." in text) == ("Use a ruler." in text) == (not workable)
