"""What every lesson must have, and lesson 12's code."""

import re
import shlex
import shutil
import unicodedata

import pytest

from sitegen.lessons.plain_text import plain_text
from tests.shipped.pages import CONTENT, DATASETS, HANDOUTS, LESSONS, PAGES, SOURCES

WITH_CODE = "lessons/12-whole-analysis"
CODE = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_course_builds_cleanly_into_the_pages_that_are_tested(built):
    assert not built.warnings
    assert len(LESSONS) == 16
    made = {file.relative_to(built.folder).as_posix() for file in built.folder.rglob("*.html")}
    assert made == {*PAGES, *HANDOUTS}


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_page_has_no_markup_or_script_of_its_own(source):
    prose = CODE.sub("", source.read_text("utf-8"))
    prose = re.sub(r"</?(?:screen|paper)>", "", prose)
    assert re.findall(r"<[/!]?[A-Za-z-][^\n]*|javascript:", prose) == []


def test_the_course_has_no_files_but_markdown_and_its_settings():
    others = [file.name for file in CONTENT.rglob("*.*") if file.suffix != ".md"]
    assert others == ["course.toml"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_every_part(site, name):
    source = (CONTENT / name).with_suffix(".md").read_text("utf-8")
    for wanted in ("goals:", "expect:", "/// predict", "//// reveal", "/// example"):
        assert f"\n{wanted}" in source
    assert 'class="live" data-kind=' in (site / name).read_text("utf-8")
    exercises = re.findall(r"^/// exercise.*\n(?:    .*\n)*?    id: (.+)", source, re.MULTILINE)
    assert len(exercises) == source.count("\n/// exercise") >= 5
    summary = source.partition("\n## Summary\n")[2]
    assert set(re.findall(r"\[\]\(#(.+?)\)", summary)) == set(exercises)


def test_students_do_not_see_the_places_kept_for_videos(site):
    sources = "".join(source.read_text("utf-8") for source in SOURCES)
    titles = re.findall(r"^/// video \| (.+)\n///", sources, re.MULTILINE)
    assert titles
    for file in (*site.rglob("*.html"), *site.rglob("*.js")):
        text = file.read_text("utf-8")
        assert not [title for title in titles if title in text], file


@pytest.fixture
def code(tmp_path):
    """Lesson 12's code by language, with the datasets where it looks for them."""
    shutil.copytree(DATASETS, tmp_path / "datasets")
    return dict(CODE.findall((CONTENT / f"{WITH_CODE}.md").read_text("utf-8")))


def said_in(file):
    """The words of a page, with maths as plain letters and no spaces."""
    return "".join(unicodedata.normalize("NFKC", plain_text(file.read_text("utf-8"))).split())


def test_the_python_in_lesson_12_prints_its_numbers(site, code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code["python"], {})
    equation, fault, mended, prediction = capsys.readouterr().out.splitlines()
    lesson = said_in(site / f"{WITH_CODE}.html")
    assert equation == "ŷ = 46.3 − 0.00768x"
    assert "46.3−0.00768×weight" in lesson
    assert "bends" in fault and "bends" not in mended
    assert f"predictionofabout{float(prediction):.0f}mpg" in lesson


def test_the_command_in_lesson_12_reports_its_mended_line(site, code, run, tmp_path):
    program, *words = shlex.split(code["sh"])
    assert program == "sitegen"
    assert run(*words).exit_code == 0
    for file in (tmp_path / "cars.html", site / f"{WITH_CODE}.html"):
        assert "=4.14−0.000351" in said_in(file)
