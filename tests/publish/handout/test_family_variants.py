"""A class's sheets and quizzes, where the outcome is yes or no, or a count."""

import csv
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.sample_course import files_in

HOMEWORK = """
    ---
    title: Homework
    fits:
      all: {data: class, x: hours, y: passed}
      own: {from: all, sample: 6, vary: true}
      calls: {data: class, x: hours, y: calls, exposure: weeks, sample: 9, vary: true}
      wider: {from: calls, model: 'calls ~ hours + age'}
    ---

    /// exercise | blanks
        given_away: ok
    [[ = own.intercept ]] [[ = own.slope ]] [[ = calls.intercept ]] [[ = calls.slope ]]
    ///

    /// exercise | odds-ratio
        fit: own
    ///

    /// exercise | expected-count
        fit: calls
    ///
"""
CLASS = "hours,passed,calls,weeks,age\n" + "".join(
    f"{n},{'yes' if n + n * n % 23 > 38 else 'no'},{n * 5 % 7 + n // 9},{1 + n % 3},{n * n % 11}\n"
    for n in range(40)
)


@pytest.fixture(autouse=True)
def course(write):
    write({"content/course.toml": 'title = "T"', "content/hw.md": HOMEWORK})
    write({"datasets/class.csv": CLASS})


def columns_of(content):
    header, *rows = csv.reader(content.decode("utf-8-sig").splitlines())
    return dict(zip(header, map(np.array, zip(*rows, strict=True)), strict=True))


def test_each_key_solves_its_own_data_and_no_draw_is_separated(run):
    result = run("handout", "content/hw.md", "-o", "out", "--variants", "8")
    assert result.exit_code == 0, result.output
    files = files_in(Path("out"))
    key = columns_of(files["teacher/key.csv"])
    names = [name for name in key if name.endswith(")")][:4]
    for row, student in enumerate(key["id"]):
        a, b, c, d = (float(key[name][row]) for name in names)
        own = columns_of(files[f"students/{student}-own.csv"])
        x, y = own["hours"].astype(float), own["passed"] == "yes"
        assert x[y].min() < x[~y].max() and x[~y].min() < x[y].max()
        misses = y - 1 / (1 + np.exp(-a - b * x))
        assert [misses.sum(), misses @ x] == pytest.approx([0, 0], abs=1e-6)
        calls = columns_of(files[f"students/{student}-calls.csv"])
        assert list(calls) == ["hours", "calls", "weeks", "age"]
        x, y, weeks, _ = (column.astype(float) for column in calls.values())
        misses = y - weeks * np.exp(c + d * x)
        assert [misses.sum(), misses @ x] == pytest.approx([0, 0], abs=1e-6)


def test_quizzes_carry_the_named_mistakes(run):
    for kind, name in (("moodle", "q.xml"), ("qti", "q.zip")):
        result = run("quiz", "content/hw.md", "--format", kind, "-o", name, "--variants", "2")
        assert result.exit_code == 0, result.output
    with zipfile.ZipFile("q.zip") as archive:
        qti = b"".join(map(archive.read, archive.namelist()))
    for text in (Path("q.xml").read_bytes(), qti):
        assert b"upside down" in text and b"log of the rate" in text
