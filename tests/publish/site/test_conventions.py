import re

import pytest

import sitegen
from sitegen.render.maths import mathml
from tests.sample_course import edit, files_in, write_course

EXERCISE = "/// exercise | numeric\n    id: sum\n    answer: 2\nWhat is $1 + 1$?\n///\n"
MACROS = r"""title = "T"
[macros]
E = '\operatorname{E}'
'\T' = '^\top'
mean = '\E\left[#1\right]'
over = '\frac{#2}{#1}'
h = '\hat'
vec = '\mathbf{#1}'
"""


def course_with(root, settings='title = "T"', **pages):
    files = {f"content/{name}.md": text for name, text in pages.items()}
    return write_course(root, files | {"content/course.toml": settings})


def page(*options, body=""):
    return "\n".join(["---", *options, "---", body])


def built(root):
    sitegen.build(root)
    files = files_in(root / "site").items()
    return {n: f.decode().replace("\xa0", " ") for n, f in files if n.endswith(".html")}


def eyebrows(site):
    found = (re.search('"site-eyebrow">(.*?)<', html) for n, html in site.items() if n[0] == "p")
    return [label[1] for label in found if label]


@pytest.mark.parametrize(
    ("labels", "headed"),
    [
        (["", "Exam", ""], ["Lesson 1", "Exam", "Lesson 2"]),
        (["Lab", "", "Lab", "Lesson"], ["Lab 1", "Lesson 1", "Lab 2", "Lesson 2"]),
        (["Week 3", "Week 3", "<i>"], ["Week 3", "Week 3", "&lt;i&gt;"]),
    ],
)
def test_each_label_is_counted_apart(tmp_path, labels, headed):
    pages = {f"p{n}": page(f"label: {label}") for n, label in enumerate(labels)}
    assert eyebrows(built(course_with(tmp_path, **pages))) == headed


def test_a_course_of_chapters_numbers_its_exercises_by_them(tmp_path):
    chapter = page("label: Chapter", body=EXERCISE)
    site = built(course_with(tmp_path, a=page("label: Syllabus"), b=chapter, c=chapter))
    assert "Exercise 2.1" in site["c.html"]
    assert "Start with Chapter 1" in site["index.html"]


def test_an_exam_is_named_alike_everywhere(tmp_path, run):
    options = ("title: Lines", "label: Exam", "author: [A & B, C]", "date: 2027-03-01")
    course_with(tmp_path, a="See [](b.md#sum).", b=page(*options, body=EXERCISE))
    site = built(tmp_path)
    run("handout", "content/a.md", "-o", "a.html")
    run("handout", "content/b.md", "-o", "b.html")
    run("quiz", "content/b.md", "--format", "moodle", "-o", "b.xml")
    a, b, quiz = ((tmp_path / n).read_text("utf-8") for n in ("a.html", "b.html", "b.xml"))
    for html in (site["b.html"], site["handouts/b.html"], b):
        assert "Exam</p>" in html
        assert ">A &amp; B, C · 2027-03-01<" in html
    for html in (site["a.html"], site["handouts/a.html"], a.replace("\xa0", " ")):
        assert ">Exam, Exercise 1<" in html
    assert "Exam: Lines" in site["a.html"]
    assert "Exam: Lines" in quiz


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"X\T X", r"X^\top X"),
        (r"\mean{\mean y}", r"\operatorname{E}\left[\operatorname{E}\left[y\right]\right]"),
        (r"\over{a+b} \beta", r"\frac{\beta}{a+b}"),
        (r"\h y \vec{x}\Eta", r"\hat y \mathbf{x}\Eta"),
        (r"\newcommand{\E}{z}\E", "z"),
    ],
)
def test_macros_are_written_out(tmp_path, typed, meant):
    site = built(course_with(tmp_path, MACROS, a=f"${typed}$"))
    assert mathml(meant) in site["a.html"]


def test_macros_reach_every_output_and_a_change_is_noticed(tmp_path, run):
    text = "/// definition | Mean\n$\\E$\n///\n\n" + EXERCISE.replace("1 + 1", r"\E")
    course_with(tmp_path, MACROS, a=text)
    built(tmp_path)
    edit(tmp_path / "content/course.toml", "{E}", "{Avg}")
    site = built(tmp_path)
    run("quiz", "content/a.md", "--format", "moodle", "-o", "a.xml")
    quiz = (tmp_path / "a.xml").read_text("utf-8")
    for text in (site["a.html"], site["glossary.html"], site["handouts/a.html"], quiz):
        assert "Avg" in text


@pytest.mark.parametrize(
    ("macro", "formula", "told"),
    [
        (r"b = '\betta'", "x", r'toml:9: in the macro "b": unknown command "\betta".'),
        (r'b = "\beta"', "x", 'toml:9: the macro "b" has lost a backslash'),
        (r'b = "\alpha"', "x", "toml:9: text that has a backslash goes in single quotes"),
        ('timezone = "UTC"', "x", 'toml:9: "timezone" is below [macros]'),
        ("b2 = 'x'", "x", 'toml:9: "b2" cannot name a macro'),
        ("b = '{x'", "x", 'toml:9: the braces in the macro "b"'),
        (r"b = '\b\b'", "x", r'toml:9: the macro "\b" never ends'),
        (
            "",
            r"{\over{a}}",
            r'a.md:1: the macro "\over" lacks an argument. Write it as \over{…}{…}',
        ),
    ],
)
def test_a_mistake_with_a_macro_is_told_where_it_is(tmp_path, macro, formula, told):
    with pytest.raises(sitegen.SitegenError, match=re.escape(told)):
        sitegen.build(course_with(tmp_path, MACROS + macro, a=f"${formula}$"))
