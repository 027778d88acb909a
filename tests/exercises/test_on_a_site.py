"""Exercises in a built course: at any depth, in a lone handout, and withheld."""

import shutil
from pathlib import Path

import pytest

from sitegen.storage.folders import built_in
from tests.exercises.answering import answer_everything
from tests.exercises.conftest import FRONT

EVERY_KIND = Path(__file__).with_name("every_kind.md").read_text("utf-8")


@pytest.fixture
def course(write):
    table = (built_in("datasets") / "mammals.csv").read_bytes()
    return lambda files: write(
        {"content/course.toml": 'title = "C"', "datasets/mammals.csv": table, **files}
    )


def test_each_kind_is_marked_alike_wherever_it_is(course, run, visit):
    folder = course(dict.fromkeys(["content/top.md", "content/a/b/deep.md"], FRONT + EVERY_KIND))
    assert run("build").exit_code == 0
    (folder / "empty").mkdir()
    lone = Path(shutil.copy(folder / "site/handouts/top.html", folder / "empty/alone.html"))
    top, deep = folder / "site/top.html", folder / "site/a/b/deep.html"
    page = visit(top)
    for file in (lone, top, deep):
        page.goto(file.as_uri())
        assert page.locator("[data-state]").count() == 0
        assert answer_everything(page) == 6
    page.get_by_role("button", name="Clear the whole course").click()
    page.goto(top.as_uri())
    assert page.locator("[data-state]").count() == 0


def test_a_student_build_leaves_nothing_of_an_instructors(course, run):
    lesson = FRONT.replace("title: T", "title: T\nwithhold: true") + (
        "/// exercise | numeric\n    answer: cat.residual + 76543\nHow far?\n\n"
        "//// solution\nAardvark ![Aardvark](aardvark.svg)\n////\n///\n"
    )
    folder = course({"content/a.md": lesson, "content/aardvark.svg": "<svg/>"})

    def secrets(*options):
        assert run("build", *options).exit_code == 0
        site = folder / ("site-instructor" if options else "site")
        files = [file for file in site.rglob("*") if file.is_file()]
        text = b" ".join(file.name.encode() + file.read_bytes() for file in files).lower()
        return [word for word in (b"aardvark", b"76557", b"76,557") if word in text]

    assert len(secrets("--solutions")) == 3
    assert secrets() == []
    course({"content/a.md": lesson.replace("withhold: true\n", "")})
    assert b"aardvark" in secrets()
