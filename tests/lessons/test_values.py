import re
from html import unescape

import pytest

from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.parse import parse
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.render import render


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('{{ pets.slope*pets.n*2 }} {{ data("pets").mass.mean }}', "20 7"),
        ("${{ pets.equation }}$", "y\u0302=1+2x"),
        ("1 + {{ -2 }} and {{ -2 }}", "1 + (−2) and −2"),
        ("$1 + {{ -2 }} = {{ -1 }}, {{ -3 }}^2$", "1+(−2)=−1,(−3)²"),
        ("${{ 0.5 | percent }}$", "50%"),
    ],
)
def test_values(lessons, source, text):
    assert plain_text(lessons.html(source)) == text


def test_a_value_in_maths_is_one_argument(lessons):
    assert "<mfrac><mn>12</mn><mn>34</mn></mfrac>" in lessons.html(r"$\frac{{ 12 }}{{{ 34 }}}$")


@pytest.mark.parametrize(
    "source",
    [
        "*V*",
        "## V",
        "| a |\n|---|\n| V |",
        "![V](a.png)",
        '<div title="V">',
        "/// note | V\n///",
        "/// definition | V\nV\n///",
        "/// table\n    fit: pets\n///",
    ],
)
def test_text_from_data_stays_text(lessons, source):
    html = lessons.html(source.replace("V", "{{ pets.row(number=4).label }}"))
    assert lessons.nasty in unescape(html)
    assert not re.search("</script|<b>|<math|<\\?", html)


def test_text_from_data_stays_text_in_maths(lessons):
    html = lessons.html("${{ pets.row(number=4).label }}$")
    assert "</script><b>*a* $x$ {{ 1 }}" in plain_text(html)
    assert not re.search("</script|<b>|<\\?", html)


def test_fits_and_values_may_come_in_any_order(lessons):
    source = """
        ---
        values:
          top: moved.predict(1)
          step: base.slope + 1
        fits:
          moved: {line: [{{ base.intercept }}, {{ step }}]}
          more: {from: base, add: [6, 13]}
          base: {data: pets, x: age, y: mass}
        ---
        {{ top }} {{ more.n }}
    """
    assert lessons.html(source) == "<p>4 6</p>"


def test_each_student_has_a_draw_of_their_own(lessons):
    lesson = parse(
        "---\nfits:\n  own: {simulate: {shape: fan}, vary: true}\n"
        "  same: {simulate: {shape: fan}}\n"
        "expect: own.n < 0\n---"
    )

    def slopes(**draw):
        page = evaluate(lesson, lessons.datasets, **draw)
        assert page.broken_expectations
        return page.fits["own"].slope, page.fits["same"].slope

    draws = [
        {},
        {"student": "a"},
        {"student": "b"},
        {"student": "a", "attempt": 1},
        {"student": "a", "seed": 1},
    ]
    own, same = zip(*(slopes(**draw) for draw in draws), strict=True)
    assert (len(set(own)), len(set(same))) == (5, 1)
    assert slopes(student="a")[0] == own[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_lesson_as_windows_saves_it(lessons, encoding, ending):
    source = "---\ntitle: Café\n---\n/// note\n    id: a\nDéjà vu, {{ 1 }}.\n///\n"
    saved = source.replace("\n", ending).encode(encoding)
    clean, other = (render(evaluate(parse(text), lessons.datasets)) for text in (source, saved))
    assert other == clean


def test_the_size_limit():
    assert "2 MB" in parse("a" * (2_000_001)).problems[0].message


def test_a_bound_takes_the_place_of_an_equals_sign(lessons):
    tiny = "{{ 0.00001 | p_value }}"
    html = lessons.html(f"p = {tiny}, $p = {tiny}$ and p = {{{{ 0.03 | p_value }}}}")
    assert "".join(plain_text(html).split()) == "p<0.0001,p<0.0001andp=0.03"


def test_a_long_equation_of_a_fit_can_wrap_on_paper(lessons):
    label = "the number of whole years since it was born"
    fit = f"{{data: pets, x: age, y: mass, degree: 3, x_label: {label}}}"
    html = lessons.html("$${{ f.named_equation }}$$", front=f"---\nfits:\n  f: {fit}\n---\n")
    assert html.count("<math") >= 3
