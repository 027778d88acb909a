"""No command puts a teacher's file in or over a students' folder."""

import json
import shutil
import subprocess

import pytest

import sitegen
from sitegen.storage.manifest import MANIFEST
from tests.conftest import unavailable
from tests.sample_course import files_in, write_course

HOMEWORK = "content/lessons/3-homework.md"
TEACHERS_COMMANDS = [
    "build --solutions -o {}",
    "build --drafts -o {}",
    "build --solutions -o {}/deep/er",
    f"handout {HOMEWORK} --solutions -o {{}}/key.html",
    f"handout {HOMEWORK} --solutions -o {{}}/deep/key.pdf",
    f"handout {HOMEWORK} --variants 2 -o {{}}",
    f"handout {HOMEWORK} --variants 2 -o {{}}/week1",
    f"quiz {HOMEWORK} --format moodle -o {{}}/quiz.xml",
    "report datasets/cafe.csv -o {}/index.html",
    "report datasets/cafe.csv --json --rows {}/rows.csv",
]


@pytest.mark.parametrize("options", [{"solutions": True}, {"drafts": True}])
def test_a_teachers_build_has_its_own_folder_which_git_ignores(tmp_path, options):
    course = write_course(tmp_path)
    public = files_in(sitegen.build(course).folder)
    built = sitegen.build(course, **options)
    assert built.folder == course / "site-instructor"
    assert files_in(course / "site") == public
    assert json.loads(public[MANIFEST])["audience"] == "students"
    assert json.loads((built.folder / MANIFEST).read_bytes())["audience"] == "teacher"
    (built.folder / "index.html").write_text("my notes")
    assert len(sitegen.build(course, **options).warnings) == 1
    if not shutil.which("git"):
        unavailable("git is not installed")
    subprocess.run(["git", "init", "-q"], cwd=course, check=True)
    seen = subprocess.check_output(["git", "status", "--porcelain"], cwd=course, text=True)
    assert seen.split()[1::2] == ["content/", "datasets/", "site/"]


def test_every_students_folder_is_refused_by_every_teachers_command(starter, run):
    assert run("build", "-o", "public").exit_code == 0
    assert run("handout", HOMEWORK, "--variants", 2, "-o", "hw").exit_code == 0
    shutil.copytree(starter / "public", starter / "copy", ignore=shutil.ignore_patterns(".*"))
    (starter / "link").symlink_to("public")
    (starter / "www").mkdir()
    (starter / "site").symlink_to("www")
    before = files_in(starter)
    for folder in ("site", "public", "copy", "link", "hw/students", "hw/../public/lessons"):
        for command in TEACHERS_COMMANDS:
            result = run(*command.format(folder).split())
            assert result.exit_code == 1, (folder, command)
            assert "is a folder for students" in result.stderr, (folder, command)
    assert files_in(starter) == before


def test_other_places_are_allowed(starter, run):
    for words in (
        "build",
        "build --solutions",
        f"handout {HOMEWORK} -o site/sheet.html",
        f"handout {HOMEWORK} --solutions -o site/../key.html",
        f"handout {HOMEWORK} --solutions -o site-instructor/key.html",
        f"handout {HOMEWORK} --variants 2 -o hw",
        f"quiz {HOMEWORK} --format qti -o hw/teacher/quiz.zip",
        "build --drafts",
    ):
        result = run(*words.split())
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        ("build --solutions -o out", "build -o out", "is for the teacher"),
        ("check", "build -o site-instructor", "is for the teacher"),
        (f"handout {HOMEWORK} --variants 2 -o out", "build -o out/teacher", "is for the teacher"),
        ("build --drafts -o out/staff", "build -o out", '"out/staff", which is for the teacher'),
        ("build -o out/a/b", "build --solutions -o out", '"out/a/b", which is for students'),
        (f"handout {HOMEWORK} --variants 2 -o out", "build -o out", "sheets and their key"),
        (f"handout {HOMEWORK} --variants 2 -o out", "build --drafts -o out", "their key"),
        ("build --solutions -o out", f"handout {HOMEWORK} --variants 2 -o out", "holds a site"),
    ],
)
def test_a_folder_keeps_its_audience(starter, run, first, then, cause):
    assert run(*first.split()).exit_code == 0
    before = files_in(starter / "out")
    result = run(*then.split())
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert files_in(starter / "out") == before


def test_new_sheets_do_not_take_in_a_teachers_file(starter, run):
    for name in ("students/answers.html", "answers.html"):
        run("handout", HOMEWORK, "--solutions", "-o", f"out/{name}")
    run("handout", HOMEWORK, "--variants", 1, "-o", "out")
    assert list(starter.glob("out/**/answers.html")) == [starter / "out/answers.html"]
    assert len(list(starter.glob("set-aside/*/out/students/answers.html"))) == 1


def test_a_new_site_does_not_take_in_a_teachers_files(starter, run):
    run("handout", HOMEWORK, "--solutions", "-o", "out/key.html")
    run("quiz", HOMEWORK, "--format", "qti", "-o", "out/quiz.zip")
    run("handout", HOMEWORK, "-o", "out/sheet.html")
    before = files_in(starter / "out")
    assert run("build", "-o", "out").stderr.count("is for the teacher only") == 2
    assert before.keys() & files_in(starter / "out").keys() == {"sheet.html"}
    (kept,) = starter.glob("set-aside/*/out")
    assert files_in(kept) == {name: before[name] for name in ("key.html", "quiz.zip")}
