"""A chart in each thing that sitegen writes, and a spec in a file of its own."""

import base64
import json
import re
import subprocess
import sys
import zipfile

import pytest

from tests.charts.gallery import block
from tests.charts.test_block import ALIVE, POINTS, encoded, published, texts
from tests.conftest import ROOT

TABLE = "age,mass,seen,size\n" + "".join(
    f"{n},{2 * n + n * n % 7},2024-03-{n:02},{('small', 'large', '')[n % 3]}\n"
    for n in range(1, 29)
)
FRONT = "---\nfits:\n  m: {data: pets, x: age, y: mass, sample: 12, vary: true}\n---\n\n"
LESSON = (
    f"{FRONT}//// exercise | numeric\n    answer: m.slope\nWhat is the slope?\n\n"
    f"{block('The pets.', fit='m', spec='pets.vl.json')}////\n"
)
SPEC = "content/lessons/pets.vl.json"


@pytest.fixture
def course(write):
    return write(
        {
            "content/course.toml": 'title = "T"\n',
            "content/lessons/a.md": LESSON,
            SPEC: json.dumps(POINTS | ALIVE | {"title": "First title"}, indent=1),
            "datasets/pets.csv": TABLE,
        }
    )


def test_a_build_follows_the_file_and_never_publishes_it(course, run):
    page = course / "site/lessons/a.html"
    assert run("build").exit_code == 0 and "First title" in page.read_text("utf-8")
    (course / SPEC).write_text(json.dumps(POINTS | {"title": "Other title"}))
    assert run("build").exit_code == 0 and "Other title" in page.read_text("utf-8")
    assert not list(course.glob("site/**/*.vl.json"))
    (course / SPEC).rename(course / "content/lessons/pet.vl.json")
    said = run("build").output
    assert "a.md:" in said and 'Closest match: "lessons/pet.vl.json"' in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{\n\t"mark": "point",\n\t"encoding": {\n\t\t"x": {"field": "ag"}}}', ":4: there is no"),
        ('{"title": "\\ud83d\\ude00",\n"mark": "pont"}', ':2: "mark" cannot be "pont"'),
        ('{\n"mark": point}', ":2: this is not valid JSON"),
        ("[]", ":1: a spec is one object"),
        ('{"a":' * 50 + "1" + "}" * 50, ": this is nested over the limit"),
    ],
)
def test_a_mistake_in_the_file_is_at_its_line(course, run, text, said):
    (course / SPEC).write_text(text)
    assert SPEC + said in run("check").output


def test_a_spec_outside_the_content_is_not_read(course, run):
    (course / "private.json").write_text(json.dumps(POINTS))
    (course / "content/lessons/a.md").write_text(block(data="pets", spec="../../private.json"))
    assert 'is outside the "content" folder' in run("check").output


def test_dates_gaps_and_levels(course, run, write):
    when = {"field": "seen", "type": "temporal", "axis": {"format": "%d %b"}}
    spec = encoded(x=when, y={"field": "size"}) | ALIVE
    described = '[columns]\nsize = {label = "build", levels = ["small", "large"]}\n'
    write({"datasets/pets.toml": described, "content/lessons/a.md": block(data="pets", spec=spec)})
    assert run("build").exit_code == 0
    html = (course / "site/lessons/a.html").read_text("utf-8").partition("<figure")[2]
    rows = published(html)["lesson_rows"]
    assert rows["seen"][0] == "2024-03-01T00:00:00" and rows["size"][:3] == ["large", None, "small"]
    assert texts(html)[0] == "01 Mar" and texts(html).index("small") < texts(html).index("large")
    assert "build" in texts(html)


def test_a_handout_is_alive_by_itself(course, run, visit):
    assert run("handout", "content/lessons/a.md", "-o", "sheet.html").exit_code == 0
    visit(course / "sheet.html").locator(".own-chart-live").get_by_text("First title").wait_for()


def test_a_pdf_has_the_picture_once(course, run, browser):
    assert run("handout", "content/lessons/a.md", "-o", "sheet.pdf").exit_code == 0
    words = subprocess.check_output(["pdftotext", "sheet.pdf", "-"], text=True)
    assert words.count("First title") == 1 and "The pets." in words and "Reset" not in words


def test_each_variant_has_its_own_rows(course, run):
    result = run("handout", "content/lessons/a.md", "--variants", "2", "-o", "work")
    assert result.exit_code == 0, result.output
    sheets = sorted(course.glob("work/students/*.html"))
    ages = [published(sheet.read_text("utf-8"))["lesson_rows"]["age"] for sheet in sheets]
    assert len(ages[0]) == 12 and ages[0] != ages[1]


def test_a_quiz_has_a_picture_that_stands_alone(course, run):
    for system, name in (("moodle", "quiz.xml"), ("qti", "quiz.zip")):
        result = run("quiz", "content/lessons/a.md", "--format", system, "-o", name)
        assert result.exit_code == 0 and "drawing" not in result.output, result.output
    quiz = (course / "quiz.xml").read_text("utf-8")
    svg = base64.b64decode(re.search(r'base64">([^<]+)', quiz)[1]).decode()
    assert "First title" in svg and "var(" not in svg and "A chart of points" in quiz
    assert any(name.endswith(".png") for name in zipfile.ZipFile(course / "quiz.zip").namelist())


def test_a_course_with_no_chart_loads_nothing_for_one(course):
    (course / "content/lessons/a.md").write_text(FRONT + "/// figure | scatter\n    fit: m\n///\n")
    code = f"import sitegen, sys; sitegen.build({str(course)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert "sitegen.lessons.blocks.figure" in loaded and "figures.custom" not in loaded
