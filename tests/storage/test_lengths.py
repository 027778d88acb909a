"""Windows' limit on paths, applied on any system."""

import re
from pathlib import Path

import pytest

from sitegen.storage import lengths

LESSON = """---
title: A
fits:
  f: {simulate: {shape: line}, vary: true}
---
The slope is {{ f.slope }}.
"""
ROOM = 70


@pytest.fixture(autouse=True)
def near_the_limit(tmp_path, monkeypatch):
    """Leave ROOM characters for a name in the temporary folder."""
    longest = len(str(tmp_path.resolve())) + 1 + ROOM
    monkeypatch.setattr(lengths, "is_limited", lambda: True)
    monkeypatch.setattr(lengths, "LONGEST_PATH", longest)
    monkeypatch.setattr(lengths, "LONGEST_FOLDER", longest - 12)
    # Only what is below the folder is near the limit, wherever sitegen itself is installed.
    length = lengths._length
    below = tmp_path.resolve()
    monkeypatch.setattr(lengths, "_length", lambda p: length(p) * p.is_relative_to(below))


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def excess_in(result):
    assert result.exit_code == 1
    return int(re.search(r"too long for Windows. Shorten it by (\d+)", result.stderr)[1])


@pytest.mark.parametrize(
    "command",
    [
        "new {}",
        "build -o {}",
        "handout content/a.md -o {}.html",
        "handout content/a.md -o {}/a.html",
        "handout content/a.md -o {} --variants 2",
        "report t.csv --json --rows {}.csv",
    ],
)
def test_shortening_a_path_as_advised_brings_every_write_within_the_limit(write, run, command):
    table = "x,y\n1,2\n2,4\n3,7\n4,8\n"
    write({"content/course.toml": 'title = "T"', "content/a.md": LESSON, "t.csv": table})
    name, before = "d" * ROOM, everything()
    while (result := run(*command.format(name).split())).exit_code:
        name = name[: -excess_in(result)]
        assert {p: c for p, c in everything().items() if p.parts[0] != ".sitegen"} == before
    assert len(name) < ROOM
    assert max(len(str(path)) for path in everything()) <= ROOM


def test_a_lesson_whose_page_would_not_fit_is_named(write, run):
    name = "a" * (ROOM - len("content/.md"))
    write({"content/course.toml": 'title = "T"', f"content/{name}.md": "# A"})
    result = run("build", "-o", "public")
    assert excess_in(result) and f"{name}.html: nothing was written" in result.stderr
    assert not Path("public").exists()


def test_an_edited_file_stays_if_it_cannot_be_set_aside(write, run):
    page = "a" * (ROOM - 20) + ".html"
    write({"a.md": "# A", page: "mine"})
    before = everything()
    result = run("handout", "a.md", "-o", page)
    assert excess_in(result) and "set-aside" in result.stderr
    assert everything() == before


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("content/{}.md", "check"),
        ("content/{}.md", "handout content/{}.md -o a.html"),
        ("datasets/{}.csv", "check"),
        ("datasets/{}.csv", "report datasets/{}.csv --json"),
    ],
)
def test_a_source_that_is_out_of_reach_is_not_passed_over(write, run, file, command):
    name = "a" * ROOM
    write({"content/course.toml": 'title = "T"', "content/index.md": "# A", file.format(name): "a"})
    write({f"datasets/{name}.toml": "[report]"} if "datasets" in file else {})
    result = run(*command.format(name).split())
    assert excess_in(result) and name in result.stderr
