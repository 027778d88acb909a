"""Every example in the manual works."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import sitegen
from tests.conftest import ROOT
from tests.docs.manual import PAGES, TUTORIAL, examples
from tests.publish.marking.classroom import add, downloaded, marks_from, press


@pytest.fixture
def beside_datasets(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "datasets", tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)


def commands(page):
    lines = (line for example in examples(page, "sh") for line in example.text.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("sitegen ")]


def test_every_lesson_builds(write, tmp_path):
    lessons = {
        f"content/{page.stem}-line-{example.line}.md": example.text.encode()
        for page in PAGES
        for example in examples(page, "markdown")
        if page != TUTORIAL
    }
    write({"content/course.toml": 'title = "Examples"\nhandouts = false\n', **lessons})
    shutil.copytree(ROOT / "datasets", tmp_path / "datasets")
    # The datasets' own reports would be most of the build, and would give withheld answers away.
    for description in tmp_path.glob("datasets/*.toml"):
        description.write_bytes(description.read_bytes().partition(b"[report]")[0])
    built = sitegen.build(tmp_path, drafts=True)
    assert not built.warnings
    assert len(list(built.folder.glob("*-line-*.html"))) == len(lessons) > 10


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python")], ids=lambda page: page.name
)
def test_the_python_examples_run_in_order(page, beside_datasets):
    names = {}
    for example in examples(page, "python"):
        exec(compile("\n" * example.line + example.text, page, "exec"), names)


def test_the_report_commands_run_and_every_json_key_is_documented(run, beside_datasets):
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/python.md").read_text("utf-8")))
    for words in commands(ROOT / "docs/reports.md"):
        result = run(*words, "--json")
        assert result.exit_code == 0, result.output
        assert set(json.loads(result.stdout)) <= documented


def test_the_readmes_commands_name_files_in_the_clone():
    named = [word for words in commands(ROOT / "README.md") for word in words if "/" in word]
    assert named and all((ROOT / name).is_file() for name in named)


def test_the_tutorial_can_be_followed_to_the_letter(run, monkeypatch, visit):
    for example in examples(TUTORIAL):
        for names in re.findall(r"Delete `(.*?)` and `(.*?)`", example.introduction):
            for name in names:
                Path(name).unlink()
        if example.language != "sh":
            name = re.search(r"[Ss]ave this as `([^`]+)`:$", example.introduction)[1]
            Path(name).write_text(example.text, "utf-8")
            continue
        for program, *words in map(shlex.split, example.text.splitlines()):
            if program == "cd":
                monkeypatch.chdir(*words)
                continue
            # A preview never ends, and finds the same problems as a check.
            result = run(*(["check"] if words == ["serve"] else words))
            assert result.exit_code == 0 and "warning" not in result.output, result.output
    promised = ["site/index.html", "worksheet.pdf", "key.pdf", "quiz.xml", "revision-report.html"]
    assert all(Path(name).is_file() for name in [*promised, "homework/teacher/key.html"])
    assert len(list(Path("homework/students").glob("*.html"))) == 30
    assert len(list(Path("site/lessons").glob("*.html"))) == 3

    sheet = visit(Path("homework/students/1.html").resolve())
    sheet.get_by_label("Your answer").fill("No.")
    page = visit(Path("homework/teacher/mark.html").resolve())
    add(page, downloaded(sheet, "Save my answers"))
    page.locator("[data-show=questions] tr", has_text="1 to score").get_by_role("button").click()
    page.get_by_label("Score").fill("2")
    press(page, "Close")
    assert marks_from(page)["1"] == ["0", "0", "2", "2"]
