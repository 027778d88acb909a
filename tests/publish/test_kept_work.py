"""What a person has typed into an output outlives the next run."""

import re
import shutil
import subprocess
import sys

import pytest

import sitegen
from tests.conftest import ROOT
from tests.sample_course import edit, files_in

HOMEWORK = "content/lessons/3-homework.md"
REPORT = "report datasets/cafe.csv --x temperature --y hot_drinks"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("build", "site/index.html"),
        (f"handout {HOMEWORK} --variants 2 -o hw", "hw/teacher/key.csv"),
        (f"handout {HOMEWORK} --variants 2 -o hw", "hw/students/1.html"),
        (f"handout {HOMEWORK} -o site/sheet.html", "site/sheet.html"),
        (f"quiz {HOMEWORK} --format moodle -o quiz.xml", "quiz.xml"),
        (f"{REPORT} -o report.html", "report.html"),
        (f"{REPORT} --json --rows rows.csv", "rows.csv"),
    ],
)
def test_an_edited_output_is_moved_out_of_what_is_published(starter, run, command, name):
    run(*command.split())
    edit(starter / "datasets/cafe.toml", 'label = "', 'label = "the ')
    assert "moved" not in run(*command.split()).stderr
    made = (starter / name).read_bytes()
    (starter / name).write_bytes(made + b"7 out of 10")
    result = run(*command.split())
    assert result.exit_code == 0
    (kept,) = re.findall(f'^{name}: warning: .* moved to "(set-aside/.*)"', result.stderr, re.M)
    assert (starter / kept).read_bytes() == made + b"7 out of 10"
    assert (starter / name).read_bytes() == made


def test_rows_replace_only_an_earlier_rows_file(starter, run):
    (starter / "other.csv").write_text("row,line,fitted\n1,2,3\n")
    before = files_in(starter)
    result = run(*REPORT.split(), "--rows", "other.csv")
    assert result.exit_code == 1
    assert result.stderr.startswith("other.csv: this is not an earlier rows file")
    assert files_in(starter) == before

    table, rows = starter / "datasets/cafe.csv", starter / "rows.csv"
    assert sitegen.report(table, html=False, rows=rows).warnings == ()
    assert sitegen.report(table, html=False, rows=rows, log="x").warnings == ()
    rows.write_bytes(rows.read_bytes().replace(b",", b";").replace(b"\r\n", b";note\r\n"))
    assert len(sitegen.report(table, html=False, rows=rows).warnings) == 1


@pytest.mark.parametrize(
    ("command", "change", "name"),
    [
        (f"handout {HOMEWORK} -o out --variants 2", "--variants 3", "out/teacher/key.csv"),
        (f"{REPORT} -o out/a.html --rows out/a.csv", "--log x", "out/a.csv"),
    ],
)
def test_a_file_open_in_excel_stops_the_whole_run(starter, run, hold_open, command, change, name):
    run(*command.split())
    with (starter / name).open("a") as file:
        file.write("7 out of 10")
    before = files_in(starter / "out")
    hold_open(starter / name)
    result = run(*command.split(), *change.split())
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{name}: cannot replace this file")
    assert files_in(starter / "out") == before
    assert not (starter / "set-aside").exists()


def test_builds_at_once_take_turns(starter):
    command = [sys.executable, "-m", "sitegen", "build", starter]
    builds = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) for _ in range(3)]
    said = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0, 0]
    assert sum(b"nothing changed" in words for words in said) == 2
    together = files_in(starter / "site")
    shutil.rmtree(starter / "site")
    assert files_in(sitegen.build(starter).folder) == together
