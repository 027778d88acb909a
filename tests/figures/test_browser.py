import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from markupsafe import Markup

from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates
from tests.figures.helpers import LIFE, Drawing, context_for, draw, fit_of

HEADERS = ["Sepal.Length", "mass [kg]", "time:s", "Father's height", "a\\b", "$x$", "{{ x }}", "ŷ"]
LABELS = ["</script>", "<img src=x onerror=alert(1)>", '"]]>&amp;', "datum.x", "var(--ink)"]
PHONE = {"width": 360, "height": 700}

# Text that leaves its chart, overlaps other text or is too small to read.
FAULTS = """() => [...document.querySelectorAll('.chart > svg')].flatMap(svg => {
  const frame = svg.getBoundingClientRect(), scale = frame.width / svg.viewBox.baseVal.width;
  const texts = [...svg.querySelectorAll('text')].filter(t => t.textContent).map(t => {
    const box = t.getBoundingClientRect(), size = parseFloat(getComputedStyle(t).fontSize) * scale;
    const middle = (box.top + box.bottom) / 2;
    return {name: t.textContent, size, left: box.left, right: box.right,
            top: middle - size * 0.45, bottom: middle + size * 0.45};
  });
  return texts.flatMap((a, i) => [
    ...(a.size < 11 ? [`small: ${a.name}`] : []),
    ...(a.left < frame.left - 0.5 || a.right > frame.right + 0.5 || a.top < frame.top
        || a.bottom > frame.bottom ? [`clipped: ${a.name}`] : []),
    ...texts.slice(0, i).filter(b => a.left < b.right && b.left < a.right && a.top < b.bottom
        && b.top < a.bottom).map(b => `overlap: ${a.name} and ${b.name}`),
  ]);
})"""


def page_of(folder, figures):
    """Each figure is a kind, a fit and options."""
    templates, parts = built_in_templates(), []
    for number, (kind, fit, options) in enumerate(figures):
        options = options if "fits" in options else {"fit": "m", **options}
        context = context_for({"m": fit, "n": fit}, id=f"f{number}")
        figure = draw_figure(prepare_figure(kind, options), context)
        parts.append(templates.render("figures/figure.html", figure=figure, caption="A caption."))
    body = Markup('<main class="sheet"><h1>Figures</h1>{}</main>').format(Markup().join(parts))
    path = folder / "figures.html"
    path.write_text(standalone_page(templates, title="Figures", body=body), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    noise = np.random.default_rng(1).normal(size=20)
    long, wide = "household income after housing costs " * 5, "WM" * 40
    labels = [f"{'A LONG NAME 名前 ' * 4}{n}" for n in range(20)]
    columns = {long: 1e9 + np.arange(20), wide: noise * -4e5, "l": labels}
    awkward = fit_of(columns, x=(long,), y=wide, label="l")
    days = {
        "x": np.datetime64("2023-01-10") + np.arange(20) * 30 * np.timedelta64(1, "D"),
        "y": noise * 1e-7,
    }
    cities = {"data": "cities", "x": "population", "y": "manufacturers", "log": "both"}
    penguins = {"data": "penguins", "x": "bill_length", "y": "body_mass", "group": "species"}
    figures = [
        ("scatter", LIFE, {"flagged": True, "band": True, "equation": True, "predict": 645}),
        ("scatter", cities | {"label": "city"}, {"names": True}),
        ("scatter", awkward, {"names": True}),
        ("scatter", fit_of(days), {}),
        ("scatter", penguins | {"x": "island"}, {}),
        ("ranked", awkward, {}),
        ("multiples", awkward, {"fits": {"m": long, "n": "Short"}, "show": "both"}),
        ("groups", penguins, {}),
        *((kind, awkward, {"by": "l"}) for kind in ("box", "bar", "means")),
        ("box", penguins, {"split": "sex"}),
        ("pairs", awkward, {"columns": [long, wide, "fitted", "residual"], "correlations": True}),
        ("pairs", fit_of(days), {"columns": ["x", "y", "fitted", "residual"]}),
        ("pairs", {"data": "cars", "model": "log(mpg) ~ . - origin", "sample": 30}, {}),
        *(
            (kind, fit, {})
            for kind in ("added-variable", "coefficients", "effects")
            for fit in (awkward, {"data": "cereals", "model": "log(calories) ~ maker * sugars"})
        ),
        *((kind, LIFE, {}) for kind in ("residuals", "histogram", "qq", "spread", "leverage")),
    ]
    return page_of(tmp_path_factory.mktemp("gallery"), figures)


def test_text_is_readable_and_clear_of_other_text_at_every_width(gallery, visit):
    page = visit(gallery, viewport=PHONE)
    page.evaluate("document.fonts.ready")
    for width in (360, 390, 450, 540, 620, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(FAULTS) == [], width
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_colours_follow_the_theme_and_print_is_light(gallery, visit):
    page = visit(gallery, java_script_enabled=False)
    strokes = []
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        strokes.append(page.locator(".dots").first.evaluate("e => getComputedStyle(e).stroke"))
    assert strokes == ["rgb(23, 98, 159)", "rgb(116, 182, 238)", "rgb(23, 98, 159)"]
    assert not page.locator(".chart-values").first.is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessible_with_the_values_opened_by_keyboard(tmp_path, visit, scheme):
    figures = [("scatter", LIFE, {"flagged": True, "sd_line": True}), ("histogram", LIFE, {})]
    page = visit(page_of(tmp_path, figures), color_scheme=scheme, viewport=PHONE)
    page.locator("summary").first.press("Enter")
    assert page.get_by_role("cell", name="Man", exact=True).is_visible()
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_headers_and_labels_stay_text(tmp_path, visit):
    figures = []
    for x, y in zip(HEADERS[::2], HEADERS[1::2], strict=True):
        columns = {x: [1, 2, 3, 4, 5], y: [1, 9, 4, 14, 7], "<b>": LABELS}
        fit = fit_of(columns, x=(x,), y=y, label="<b>")
        figures.append(("scatter", fit, {"names": True, "equation": True}))
    page = visit(page_of(tmp_path, [*figures, ("ranked", fit, {})]))
    titles = page.locator(".role-axis-title text").all_text_contents()
    assert {title.lower() for title in titles} >= {header.lower() for header in HEADERS}
    drawn = page.locator(".labels_marks").first.locator("text").all_text_contents()
    assert set(drawn) >= set(LABELS) - {LABELS[1]}
    assert set(page.locator("td").all_text_contents()) >= set(LABELS)
    assert page.locator("main :is(img, script, b)").count() == 0


def test_a_file_stays_well_formed_whatever_a_label_holds():
    labels = ["a\x00\x0b\x1bb", '="var(--nothing)"', "<![CDATA[", "\ufffe!"]
    fit = fit_of({"x": [1, 2, 3, 4], "y": [1, 9, 4, 14], "l": labels}, label="l", group="l")
    for kind in ("scatter", "groups"):
        drawn = Drawing(draw(kind, fit, names=True)).texts("labels")
        assert set(drawn) == {"a b", '="var(--nothing)"', "<![CDATA[", "!"}


def test_the_browser_puts_a_point_at_its_values(tmp_path, visit):
    fit = {"points": {"x": [0, 20, 30, 100], "y": [0, 40, 10, 50]}}
    page = visit(page_of(tmp_path, [("scatter", fit, {"highlight": 2})]))

    def centre(locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    point = centre(page.locator(".marked"))
    across, up = (page.locator(".role-axis-label").nth(axis) for axis in (0, 1))
    assert point[0] == pytest.approx(centre(across.get_by_text("20", exact=True))[0], abs=1)
    assert point[1] == pytest.approx(centre(up.get_by_text("40", exact=True))[1], abs=1.5)
