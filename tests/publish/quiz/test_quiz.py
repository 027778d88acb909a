"""`sitegen quiz`, judged by what each system would make of its files."""

import re
from pathlib import Path

import numpy as np
import pytest

from sitegen.course.variants import draw_variant
from sitegen.lessons.parse import parse
from sitegen.problems import SitegenError
from tests.exercises.conftest import dataset
from tests.publish.quiz.conftest import FORMATS, TABLE, VARYING, both, numeric
from tests.publish.quiz.importers import formulas, words

EVERY_KIND = (Path(__file__).parents[2] / "exercises" / "every_kind.md").read_text("utf-8")


def test_every_kind_in_moodle(export):
    (cat, several, truth, plots, essay, sketch), warnings = export("moodle", EVERY_KIND)
    residual, pick, fitted, word, choice = cat.gaps
    assert (residual.mark("14.3").grade, fitted.mark("13.7").grade) == (1, 1)
    assert (pick.right, word.right) == (["longer"], ["residual", "prediction error"])
    assert choice.right[0].startswith("above the line")
    assert "<em>less</em>" in choice.answers[1].feedback
    assert len(cat.hints) == 2
    assert "28 − 13.7" in cat.solution
    assert [answer.grade for answer in several.answers] == [-0.5, 0.5, 0.5]
    assert (truth.type, truth.right) == ("truefalse", ["true"])
    assert all(data.startswith(b"<svg xmlns") for data in plots.files.values())
    assert len(plots.files) == 2
    assert (essay.type, sketch.type) == ("essay", "essay")
    assert "do not cancel" in essay.solution
    assert re.fullmatch(r"content/a.md:\d+: warning: exercise 6 is a sketch.*\n", warnings)


def test_every_kind_in_canvas(export):
    questions, warnings = export("qti", EVERY_KIND)
    residual, pick, fitted, word, choice, several, truth, plots, essay, _ = questions
    assert all("gestation is 63 days" in question.text for question in questions[:5])
    assert (residual.mark("14.3").grade, fitted.mark("13.7").grade) == (1, 1)
    assert (pick.type, pick.gaps[0].right) == ("multiple_dropdowns_question", ["longer"])
    assert word.gaps[0].right == ["residual", "prediction error"]
    assert "Answer blank 2" in fitted.text
    assert "<em>less</em>" in choice.answers[1].feedback
    assert "Predict its life span" in residual.otherwise
    assert (several.type, len(several.right)) == ("multiple_answers_question", 2)
    assert (truth.type, truth.right) == ("true_false_question", ["True"])
    assert [data[:4] for data in plots.files.values()] == [b"\x89PNG"] * 2
    assert "do not cancel" in essay.solution
    assert "exercise 1 has blanks that Canvas cannot put in one question" in warnings


@both
def test_tolerances_and_named_mistakes(export, format):
    text = numeric("22 - near.predict(220)", options="    decimals: 2\n    withhold: true\n")
    (question, share), _ = export(format, text + numeric("hand.r_squared | percent"))
    grades = [question.mark(typed).grade for typed in ("5.82", "5.83", "5.84", "5.85", "-5.83")]
    assert grades == [0, 1, 1, 0, 0]
    assert "to 2 decimal places" in question.text
    feedback = question.mark("-5.83").feedback if format == "moodle" else question.otherwise
    assert "predicted minus observed" in feedback
    assert [share.mark(typed).grade for typed in ("60", "0.6", "61")] == [1, 1, 0]


@both
@pytest.mark.parametrize(
    ("option", "shown", "right", "wrong"),
    [("decimals: 1", "11.6", "11.557", "11.4"), ("tolerance: 0.01", "11.56", "11.55", "11.6")],
)
def test_the_right_answer_is_shown_as_it_was_asked_for(export, format, option, shown, right, wrong):
    (question,), _ = export(format, numeric("11.557", options=f"    {option}\n"))
    assert question.answers[0].text == shown
    assert [question.mark(typed).grade for typed in (shown, right, wrong)] == [1, 1, 0]


def test_canvas_is_asked_for_no_number_that_it_would_round_away(export):
    (question,), warnings = export("qti", numeric("0.00001234"))
    assert "multiply it by 1000," in question.text
    assert [question.mark(typed).grade for typed in ("0.0123", "0", "0.0125")] == [1, 0, 0]
    assert "exercise 1 has more decimals than Canvas keeps" in warnings
    (question,), warnings = export("moodle", numeric("0.00001234"))
    assert (question.mark("0.0000123").grade, warnings) == (1, "")


AWKWARD = r"=R&D ]]> %50% a~b #1 {1:SA:=x} {#1} &lt; a\b c\ "


@both
@pytest.mark.parametrize("parts", [1, 2])
def test_awkward_text_survives(export, format, parts):
    code = f"`{AWKWARD.strip()}`"
    choices = f"- [x] {code}\n    > {code}\n- [ ] no"
    part = f"//// part | choice\n$0<r<1$ R&D ]]> \x0c{code}\n\n{choices}\n////\n"
    text = f"/// exercise\n    title: R&D <1> ]]>\n<div title=']]>'></div>\n\n{part * parts}///"
    (question, *_), _ = export(format, text)
    assert f" R&D ]]> {AWKWARD.strip()}" in words(question.text.replace("']]>'", ""))
    assert formulas(question.text) == ([r"0 \lt r \lt 1"] * parts if format == "moodle" else [])
    assert "title=']]>'" in question.text
    assert "R&D <1> ]]>" in question.name.replace("&lt;", "<")
    answers = (question.gaps[0] if question.gaps else question).answers
    (right,) = (answer for answer in answers if answer.grade)
    assert (len(answers), words(right.text), words(right.feedback)) == (2, *[AWKWARD.strip()] * 2)


def test_awkward_blanks_survive_in_moodle(export):
    blanks = "[[ `R&D #1 a}b`; `2*3` ]] [[ *`=a~b}` | `%50%` ]] [[ `y~x` ]]"
    (question,), warnings = export("moodle", f"/// exercise | blanks\n{blanks}\n///")
    typed, picked, tilde = ([answer.text for answer in gap.answers] for gap in question.gaps)
    assert (typed, list(map(words, picked))) == (["R&D #1 a}b", r"2\*3"], ["%50%", "=a~b}"])
    assert tilde == ["y*x"]
    assert 'has "~"' in warnings


@pytest.mark.parametrize("right", [3, 7, 11])
def test_moodle_is_given_only_grades_that_it_allows(export, right):
    choices = "".join(f"- [x] right {n}\n" for n in range(right)) + "- [ ] wrong"
    (question,), _ = export("moodle", f"/// exercise | multiple\nQ\n\n{choices}\n///")
    assert len((question.gaps[0] if question.gaps else question).right) == right


@both
def test_images_tables_and_footnotes_travel_and_lost_links_are_reported(export, format):
    body = "![A dot](<a dot.png>) See [more](b.md)[^n].\n\n| x |\n| - |\n| 7 |"
    files = {"content/a dot.png": b"\x89PNG dot", "content/b.md": "# B"}
    (question,), warnings = export(format, numeric(1, body) + "\n[^n]: Aside.", files=files)
    assert list(question.files.values()) == [b"\x89PNG dot"]
    assert words(question.text).startswith("See more1. x 7 Aside.")
    assert "<?" not in question.text
    assert "b.md" not in question.text
    assert 'exercise 1 links to "b.md"' in warnings


@both
def test_each_variant_has_its_own_data_and_key_and_meets_expectations(export, format):
    text = numeric("own.slope | decimals(3)", TABLE + "Slope?") + numeric(2)
    questions, _ = export(format, text, "--variants", 12, front=VARYING)
    variants = [question for question in questions if "variant" in question.name]
    assert (len(questions), len({question.text for question in variants})) == (13, 12)
    (group,) = {question.group for question in variants}
    assert group == ("$course$/top/Week 1∕2/Exercise 1" if format == "moodle" else "Exercise 1")
    for question in variants:
        cells = [
            float(cell.replace("−", "-")) for cell in re.findall(r">([−\d.]+)</td>", question.text)
        ]
        slope = np.polyfit(cells[::2], cells[1::2], 1)[0]
        assert slope > 0
        assert (question.mark(f"{slope:.3f}").grade, question.mark(f"{slope + 1:.3f}").grade) == (
            1,
            0,
        )
    fewer, _ = export(format, numeric(3, "New") + text, "--variants", 10, front=VARYING)
    assert {q.answers[0].text for q in fewer if "variant" in q.name} < {
        q.answers[0].text for q in variants
    }


def test_each_variant_keeps_the_draw_of_the_released_version(export):
    text = numeric("own.slope | decimals(3)", TABLE + "Slope?")
    questions, _ = export("moodle", text, "--variants", 3, front=VARYING)
    assert [question.answers[0].text for question in questions] == ["0.943", "0.984", "0.028"]


def test_data_that_varies_is_copied_into_a_question_that_lacks_it(export):
    text = f"Same for all.\n\n{TABLE}\n/// solution\nIt is {{{{ own.slope }}}}.\n///\n" + numeric(
        "own.slope"
    )
    questions, warnings = export("moodle", text, "--variants", 2, front=VARYING)
    assert len({question.text for question in questions}) == 2
    assert not any("It is" in q.text or "Same" in q.text for q in questions)
    assert "copied in" in warnings


def test_a_claim_that_no_draw_meets_is_an_error():
    lesson = parse(VARYING.replace("own.slope > 0", "own.r > 1"), path="a.md")
    with pytest.raises(SitegenError, match=r'a.md:6: .* None of 100 draws for "ann"'):
        draw_variant(lesson, dataset, seed=0, student="ann")


@both
def test_lone_lessons_give_the_same_bytes_each_time(write, run, format):
    lesson = "---\nfits:\n  f: {data: pets, x: a, y: b}\n---\n/// exercise | audit\n    fit: f\n///"
    folder = write({"a.md": lesson, "b.md": numeric(1), "pets.csv": "a,b\n1,2\n2,5\n3,5\n4,9\n"})
    name, read = FORMATS[format]
    for output in (name, f"again/{name}"):
        assert run("quiz", "a.md", "b.md", "a.md", "--format", format, "-o", output).exit_code == 0
    assert (folder / name).read_bytes() == (folder / "again" / name).read_bytes()
    assert len(read(folder / name)) == 2


@pytest.mark.parametrize(
    ("lesson", "options", "status", "message"),
    [
        (numeric(1), ["-o", "a.md"], 1, "is an input"),
        (numeric(1), ["-o", "q.zip"], 1, "must end in .xml"),
        (numeric(1), ["-o", "q.xml", "--variants", 2001], 2, "2000"),
        (numeric(1), ["-o", "q.xml", "aa.md"], 1, 'Closest match: "a.md"'),
        (numeric("oops"), ["-o", "q.xml"], 1, 'a.md:2: unknown name "oops"'),
        (numeric(1, "![x](gone.png)"), ["-o", "q.xml"], 1, "a.md:3: there is no page or file"),
        (numeric(1, "![x](../up.png)"), ["-o", "q.xml"], 1, "is outside"),
        (numeric(1, "[x](q.xml)"), ["-o", "q.xml"], 1, "is an input"),
        ("Only prose.", ["-o", "q.xml"], 1, "no exercise to export"),
    ],
)
def test_a_failed_export_says_why_and_writes_nothing(write, run, lesson, options, status, message):
    folder = write({"a.md": lesson, "q.xml": "before"})
    result = run("quiz", "a.md", "--format", "moodle", *options)
    assert (result.exit_code, (folder / "q.xml").read_text()) == (status, "before")
    assert message in result.stderr


@pytest.mark.parametrize("out", ["site/quiz.xml", "public/week/quiz.xml"])
def test_the_answers_are_not_written_into_a_site(write, run, out):
    root = write({"content/course.toml": 'title = "C"', "content/a.md": numeric(2)})
    assert run("build", "-o", "public").exit_code == 0
    result = run("quiz", "content/a.md", "--format", "moodle", "-o", out)
    assert (result.exit_code, "is a folder for students" in result.stderr) == (1, True)
    assert not (root / out).exists()
