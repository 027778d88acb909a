"""A question is given what it cites, and never an answer."""

import re

import pytest

from tests.publish.quiz.conftest import TABLE, VARYING, both, numeric
from tests.publish.quiz.importers import words

LESSON = """\
/// figure | scatter
    fit: hand
    id: plot
Five points.
///

/// table
    fit: hand
    columns: [x, residual]
    hide: residual
    id: gaps
///

$$e = mc^2 \\label{law}$$

/// example | Tea
    id: tea
A cup holds 200 ml.
//// solution
SECRET $$s = 1 \\label{secret}$$
////
///

/// predict
    id: guess
Will it rise?
//// reveal
SECRET
////
///

## Shares

Some prose.

| z | share |
| - | - |
| 1 | 16% |

## Later

| unwanted |
| - |
| 1 |

/// exercise | blanks
    id: first
In [](#plot), the class has 30 pupils, so half is [[ *SECRET | other ]].
//// hint
SECRET
////
//// solution
SECRET
////
///

"""


@both
@pytest.mark.parametrize(
    ("id", "expected", "images"),
    [
        ("plot", r"Figure 1.1 Five points.( Invented data.)? See Figure 1.1.", 1),
        ("gaps", r"Table 1.1 .* (\d\?){5} See Table 1.1.", 0),
        ("law", r".*e ?= ?mc.*\(1.1\) See Equation 1.1.", 0),
        ("tea", r"Worked example Tea A cup holds 200 ml. See Tea.", 0),
        ("guess", r"Predict first Will it rise\? See Predict first.", 0),
        ("shares", r"zshare 116% See Shares.", 0),
        ("first", r"From Exercise 1.1 In Figure 1.1, .* half is _+\. Figure 1.1 Five.*", 1),
    ],
)
def test_what_is_cited_is_carried(export, format, id, expected, images):
    (_, question), warnings = export(format, LESSON + numeric(1, f"See [](#{id})."))
    assert re.match(expected, words(question.text))
    assert (len(question.files), warnings) == (images, "")
    assert "SECRET" not in question.text


def test_a_carried_figure_describes_no_result(export):
    inside = numeric(1, "//// figure | scatter\n    fit: hand\n////")
    (cited, own), _ = export("moodle", LESSON + inside)
    assert re.findall('alt="[^"]*"', cited.text) == re.findall('alt="[^"]*"', own.text)


def test_what_is_in_a_solution_is_not_carried(export):
    (_, question), warnings = export("moodle", LESSON + numeric(1, "See [it](#secret)."))
    assert words(question.text).startswith("See it.")
    assert 'exercise 2 links to "#secret"' in warnings


def test_a_carried_table_keeps_a_withheld_answer(export):
    table = "/// summary\n    fit: hand\n    id: all\n///\n"
    withheld = numeric("hand.r", "Use [](#all).", "    withhold: true\n")
    (kept,), _ = export("moodle", table + withheld)
    (shown,), _ = export("moodle", table + numeric("hand.r", "Use [](#all)."))
    assert ["0.775" in question.text for question in (kept, shown)] == [False, True]


@both
def test_cells_to_fill_in_are_filled_only_in_the_solution(export, format):
    table = "table\n    fit: hand\n    columns: [x, residual]\n    hide: residual\n"
    text = f"/// exercise | open\n//// {table}////\n//// solution\n///// {table}/////\n////\n///"
    (question,), _ = export(format, text)
    assert (question.text.count(">?<"), question.solution.count(">?<")) == (5, 0)
    assert "0.8" in question.solution
    assert "0.8" not in question.text


def test_help_carries_what_the_question_does_not_show(export):
    helps = "//// hint\n[](#plot) [](#gaps)\n////\n//// solution\n[](#plot) [](#law)\n////"
    (_, question), _ = export("moodle", LESSON + numeric(1, f"[](#plot)\n{helps}"))
    texts = [question.text, *question.hints, question.solution]
    held = [re.findall(r"<img|<table|mc\^", text) for text in texts]
    assert held == [["<img"], ["<table"], ["mc^"]]


@both
def test_a_part_that_is_asked_alone_gets_the_figure_of_another(export, format):
    figure = "///// figure | scatter\n    fit: hand\n    id: plot\n/////\n"
    parts = (f"//// part | numeric\n    answer: 1\n{q}\n////\n" for q in (figure, "[](#plot)"))
    questions, warnings = export(format, f"/// exercise\n{''.join(parts)}///")
    assert [q.text.count("<img") for q in questions] == ([1] if format == "moodle" else [1, 1])
    assert warnings == ""


@pytest.mark.parametrize(
    ("option", "is_carried"),
    [("title: B", True), ("draft: true", False), ("release: 2999-01-01", False)],
)
def test_another_lesson_is_quoted_only_if_students_can_read_it(export, option, is_carried):
    other = f"---\n{option}\n---\n/// table\n    id: t\n| z |\n| - |\n| 77 |\n///"
    question = numeric(1, "See [](b.md#t).")
    (question,), warnings = export("moodle", question, files={"content/b.md": other})
    assert ("77" in question.text, "See Table 2.1" in words(question.text)) == (
        is_carried,
        is_carried,
    )
    assert ("links to" in warnings) != is_carried


def test_each_variant_is_given_its_own_draw_of_what_it_cites(export):
    table = TABLE.replace("fit: own", "fit: own\n    id: data\n    columns: [x, y]")
    cells = []
    for text in (table + numeric("own.slope", "[](#data)"), numeric("own.slope", table)):
        questions, warnings = export("moodle", text, "--variants", 3, front=VARYING)
        cells.append([re.findall("<td.*", question.text)[0] for question in questions])
        assert warnings == ""
    assert cells[0] == cells[1]
    assert len(set(cells[0])) == 3
