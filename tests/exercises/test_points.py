"""Points, on a sheet, in its key and in both kinds of quiz."""

import re
import zipfile

import pytest

from tests.publish.quiz.importers import read_canvas, read_moodle

FRONT = "---\ntitle: Exam\nfits:\n  own: {simulate: {shape: line, n: 9}, vary: true}\n---\n"
EXAM = """
/// exercise
    points: 7
//// part | numeric
    answer: 2.5
    points: 3
A?
////

//// part | blanks
B: [[ 1 ]] and [[ 2 ]].
////

//// part | true-false
    answer: true
C?
////
///

/// exercise | open
    points: 2.5
Why?
///

/// exercise | true-false
    answer: true
So?
///
"""


@pytest.fixture
def make(write, run):
    def make(command, *words, text=EXAM):
        write({"exam.md": FRONT + text})
        return run(command, "exam.md", *words)

    return make


def shown(path):
    return re.findall(r'class="(?:points|handout-total)">([^<]*)', path.read_text("utf-8"))


def test_a_sheet_and_its_key_show_points_and_their_total(make, tmp_path):
    assert make("handout", "--variants", 1, "-o", "out").exit_code == 0
    assert shown(tmp_path / "out/students/1.html") == [
        "Total: 10.5 points",
        *(f"{points} points" for points in (7, 3, 2, 2, 2.5)),
        "1 point",
    ]
    key = (tmp_path / "out/teacher/key.html").read_text("utf-8")
    assert re.findall(r"<td>([\d.]+)</td></tr>", key) == ["3", "1", "1", "2", "2.5", "1", "10.5"]


def test_a_lesson_for_practice_shows_none(make, tmp_path):
    make("handout", "-o", "out.html", text=re.sub(" +points.*\n", "", EXAM))
    assert shown(tmp_path / "out.html") == []


def test_points_give_away_no_answer(make):
    text = "/// exercise | numeric\n    answer: own.slope * 0 + 2.5\n    points: 2.5\n"
    assert make("handout", "--variants", 1, "-o", "out", text=text + "Q?\n///\n").exit_code == 0


def test_parts_cannot_be_worth_more_than_their_exercise(make):
    result = make("handout", "-o", "out.html", text=EXAM.replace("points: 7", "points: 2"))
    assert "exam.md:7: " in result.stderr
    assert 'come to 3, but the exercise has "points: 2"' in result.stderr


def test_quizzes_carry_points(make, tmp_path):
    assert "points: 10.5" in make("quiz", "--format", "moodle", "-o", "q.xml").output
    questions = read_moodle(tmp_path / "q.xml")
    assert [question.points for question in questions] == [7, 2.5, 1]
    assert [gap.points for gap in questions[0].gaps] == [3, 1, 1, 2]
    make("quiz", "--format", "qti", "-o", "q.zip")
    assert [question.points for question in read_canvas(tmp_path / "q.zip")] == [3, 1, 1, 2, 2.5, 1]
    with zipfile.ZipFile(tmp_path / "q.zip") as package:
        (about,) = (name for name in package.namelist() if name.endswith("meta.xml"))
        assert b"<points_possible>10.5<" in package.read(about)


def test_moodle_gets_whole_weights_in_proportion(make, tmp_path):
    text = EXAM.replace("points: 7", "points: 5")
    result = make("quiz", "--format", "moodle", "-o", "q.xml", text=text)
    assert "multiplied by 2. Set its maximum mark to 5 in" in result.stderr
    assert [gap.points for gap in read_moodle(tmp_path / "q.xml")[0].gaps] == [6, 1, 1, 2]


def test_each_lesson_of_a_handout_has_its_own_total(make, write, tmp_path):
    parts = "//// part | open\nWhy?\n////\n" * 3
    write({"more.md": f"/// exercise\n    points: 5\n{parts}///\n"})
    make("handout", "more.md", "-o", "out.html")
    found = shown(tmp_path / "out.html")
    assert [found[0], found[-5], found[-1]] == [
        "Total: 10.5 points, of 15.5 points in all",
        "Total: 5 points, of 15.5 points in all",
        "1.67 points",
    ]


def test_a_table_of_blanks_fits_a_phone_below_its_points(make, visit, tmp_path):
    table = "| Term | Estimate |\n|---|---|\n| the intercept | [[ = 2.5 ]] |\n"
    asked = f"//// part | blanks\n    points: 2\n    figures: 3\n\n{table}////\n"
    make("handout", "-o", "out.html", text=f"/// exercise\n{asked * 2}///\n")
    page = visit(tmp_path / "out.html")
    page.set_viewport_size({"width": 360, "height": 700})
    hidden = "tables => tables.map((table) => table.scrollWidth - table.clientWidth)"
    assert page.locator(".table-scroll").evaluate_all(hidden) == [0, 0]
