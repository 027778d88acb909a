"""Canvas's sanitiser, and its limit on the length of a question."""

import pytest

from sitegen.publish.quiz.canvas_text import stored_length
from tests.publish.quiz.conftest import numeric


def table(rows, first="a | 1 | 2"):
    return f"| name | $\\bar x$ | y |\n| - | - | - |\n| {first} |\n" + "| b | 10.5 | −2 |\n" * rows


def test_a_table_of_hundreds_of_rows_stays_in_the_question(export):
    (question,), warnings = export("qti", numeric(1, table(250)))
    assert (question.text.count("<tr>"), question.files, warnings) == (252, {}, "")


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_longer_table_becomes_a_file(export, language):
    first = "=1+1, *a* | {{ 0 - 12345.5 | decimals(1) }} | {{ 0.000000125 }}"
    settings = {"content/course.toml": f"title = 'C'\nlanguage = '{language}'"}
    text = numeric(1, f"{table(1)}\n{table(600, first)}")
    (question,), warnings = export("qti", text, files=settings)
    (data,) = question.files.values()
    lines = data.decode("utf-8-sig").splitlines()
    assert lines[:3] == ["name,x̄,y", '"\'=1+1, a",-12345.5,1.25e-7', "b,10.5,-2"]
    assert (len(lines), question.text.count("<table")) == (602, 1)
    assert "exercise 1 is too long for Canvas" in warnings


@pytest.mark.parametrize("question", ["word " * 4000, table(600, "[[ *up | down ]] | 1 | 2")])
def test_what_cannot_fit_is_refused(write, run, question):
    folder = write({"a.md": f"/// exercise | blanks\n[[ one ]]\n\n{question}\n///"})
    result = run("quiz", "a.md", "--format", "qti", "-o", "q.zip")
    assert (result.exit_code, (folder / "q.zip").exists()) == (1, False)
    assert "a.md:1: exercise 1 is too long for Canvas" in result.stderr


def test_length_is_that_of_the_html_as_canvas_writes_it():
    given = 'é\xa0<mspace/><img src="images/a.png">'
    assert stored_length(given) == len(f'é&nbsp;<mspace></mspace><img src="{"x" * 80}">')


def test_formulas_keep_their_spaces(export):
    (question,), _ = export("qti", numeric(1, r"$a\,b\quad\ln c$"))
    assert '<mi>a</mi><mpadded width="0.167em"></mpadded><mi>b</mi>' in question.text
    assert '<mpadded width="1em">' in question.text
