"""Choices, blanks and ready-made questions as a teacher writes them, rightly and wrongly."""

import re

import numpy as np
import pytest

from sitegen.exercises.ready_made import Setting, versions_of
from sitegen.lessons.plain_text import plain_text


def exercise(kind, body, **options):
    lines = "".join(f"    {name}: {value}\n" for name, value in options.items())
    return f"/// exercise | {kind}\n{lines}{body}\n///\n"


@pytest.mark.parametrize(
    ("blank", "control", "answer", "entries"),
    [
        ("longer if cat.residual > 0 | shorter", "list", "longer", ["longer", "shorter"]),
        ("longer if cat.residual < 0 | shorter", "list", "shorter", ["longer", "shorter"]),
        ("up | *down | level", "list", "down", ["down", "level", "up"]),
        (
            "*10 | 9 | −2 | none of these | 9.5",
            "list",
            "10",
            ["−2", "9", "9.5", "10", "none of these"],
        ),
        ("a if 1 > 2 | b if (0.5 | abs) < 1 | c", "list", "b", ["a", "b", "c"]),
        ('*"only if so" | never', "list", "only if so", ["never", "only if so"]),
        ("*{{ hand.slope | decimals(2) }} | $|r|$", "list", "0.60", ["0.60", "|r|"]),
        (r"*$\frac{1}{2}$ | $\sqrt{3}$", "list", "1/2", ["1/2", "√3"]),
        ("= hand.slope | decimals(2)", "number", "0.60 years per day", []),
        ("= iq.predict(150) ± 2", "number", "135", []),
        ("= iq.predict(150) +- 2%", "number", "135", []),
        ("{{ iq.predict(150) }}", "number", "135", []),
        ("-0.5", "number", "−0.5", []),
        ("residual; error", "words", "residual", []),
        ("{{ life.furthest_above.label }}", "words", "Man", []),
    ],
)
def test_blanks(lessons, blank, control, answer, entries):
    (field,) = lessons.fields(exercise("blanks", f"It is [[ {blank} ]]."))
    assert (field.control, field.key.text) == (control, answer)
    assert [choice.text for choice in field.choices] == entries


def test_blanks_stand_in_table_cells(lessons):
    table = "| x | sign |\n| - | - |\n| [[ 2 ]] | [[ *plus | minus ]] |"
    assert [field.key.text for field in lessons.fields(exercise("blanks", table))] == ["2", "plus"]


@pytest.mark.parametrize(("comparison", "answer"), [(">", "rises"), ("<", "falls")])
def test_a_computed_choice_follows_the_data(lessons, comparison, answer):
    condition = f'life.without("Man").r_squared {comparison} life.r_squared'
    body = f"R²\n\n- [if {condition}] rises\n- [else] falls\n- [ ] cannot tell"
    (field,) = lessons.fields(exercise("choice", body))
    assert field.key.text == answer
    assert [choice.text for choice in field.choices] == ["falls", "rises", "cannot tell"]


def test_the_written_order_can_be_kept(lessons):
    (field,) = lessons.fields(exercise("choice", "Q\n\n- [x] up\n- [ ] down", order="written"))
    assert [choice.text for choice in field.choices] == ["up", "down"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (exercise("choice", "Q\n\n- [ ] a\n- [ ] b"), 4, "no choice is right"),
        (exercise("multiple", "Q\n\n- [if 1 > 2] a\n- [ ] b"), 4, "no choice is right"),
        (exercise("choice", "Q\n\n- [x] a\n- [x] b"), 4, "2 choices are right"),
        (exercise("choice", "Q\n\n- [x] a"), 4, "at least two"),
        (exercise("choice", "Q\n\n- [x] a\n- b"), 5, "needs a box"),
        (exercise("choice", "Q\n\n- [x] {{ 1 }}\n- [ ] {{ 2 - 1 }}"), 4, 'both read "1"'),
        (exercise("choice", "Q\n\n- [ ] a\n- [if lfe.r > 0] b"), 5, 'Closest match: "life"'),
        (exercise("choice", "Q\n\n- [ ] a\n- [if life.r] b"), 5, "true or false"),
        (exercise("choice", "Q"), 1, "one list of choices"),
        (exercise("numeric", "Q"), 1, '"answer" is required'),
        (exercise("numeric", "Q", decimals=1, answer="cat.resid"), 3, 'match: "residual"'),
        (exercise("numeric", "Q", answer="1 / 0"), 2, "divides by zero"),
        (exercise("numeric", "Q", answer="life"), 2, "should give a number"),
        (exercise("numeric", "Q", answer=1, decimal=1), 3, 'Closest match: "decimals"'),
        (exercise("numeric", "Q", answer=1, decimals=1, figures=2), 1, "not both"),
        (exercise("numeric", "Q", answer=1, tolerance=-1), 3, "cannot be negative"),
        (exercise("numeric", "Q\nanswer: 2", answer=1), 4, "slipped into the text"),
        (exercise("numeric", "Q [[ 2 ]]", answer=1), 3, '"blanks" exercise'),
        (exercise("numeric", "Q\n\n- [x] a", answer=1), 5, "would be published"),
        (exercise("numeric", "", answer=1), 1, "has no text"),
        (exercise("true-false", "Q", answer="3"), 2, "true or false"),
        (exercise("numerical", "Q"), 1, 'Closest match: "numeric"'),
        ("/// exercise\nQ\n///", 1, "what kind of question"),
        ("/// exercise\n//// part | chioce\nQ\n////\n///", 2, 'Closest match: "choice"'),
        (exercise("open", "//// part | open\nQ\n////"), 2, "cannot have parts"),
        (exercise("open", "Q\n\n//// exercise | open\nQ\n////"), 4, "cannot be inside"),
        (exercise("open", "Q\n\n//// feedback\nF\n////"), 4, "not marked"),
        (exercise("blanks", "Q"), 1, "has no blank"),
        (exercise("blanks", "Q\n[[ a | b ]]"), 3, "no choice is right"),
        (exercise("blanks", "[[ a if 1 > 2 | b | c ]]"), 2, "no choice is right"),
        (exercise("blanks", "[[ *a | *b ]]"), 2, "2 choices are right"),
        (exercise("blanks", "[[ cat.residual ]]"), 2, 'starts with "="'),
        (exercise("blanks", "[[ a if 1 > 2 ]]"), 2, "second entry"),
        (exercise("blanks", "[[ *a | ]]"), 2, "empty answer"),
        (exercise("sketch", "Q", x_rang="[0, 1]"), 2, 'Closest match: "x_range"'),
        (exercise("predict", "", fit="lfe"), 2, 'Closest match: "life"'),
        (exercise("audit", "", fit="iq"), 2, "needs points"),
        (exercise("residual", "", fit="life", row="Catt"), 3, 'Closest match: "Cat"'),
        (exercise("open", "Q", id="a") + exercise("open", "R", id="a"), 5, "already used"),
    ],
)
def test_a_teachers_mistake_is_an_error_on_its_line(lessons, text, line, words):
    ((found, message),) = lessons.problems(text)
    assert words in message
    assert found == line


def test_ids_outlive_other_exercises_and_changes_to_the_answer(lessons):
    def ids(*texts):
        return lessons.rendered("".join(texts)).exercise_ids

    first, second = exercise("numeric", "One?", answer=1), exercise("numeric", "Two?", answer=2)
    assert ids(second, first)[1] == ids(first)[0] == ids(first.replace("1", "7"))[0]
    assert len(set(ids(first, first, second))) == 3


def test_search_finds_the_question_and_nothing_that_answers_it(lessons):
    help = "".join(f"\n//// {name}\nSecret.\n////\n" for name in ("hint", "solution", "feedback"))
    page = lessons.rendered(exercise("numeric", "How far?\n" + help, answer=77))
    assert page.opening_text == "How far?"


def test_ready_made_keys_by_hand(lessons):
    def keys(kind, **options):
        return [field.key.text for field in lessons.fields(exercise(kind, "", **options))]

    assert keys("predict", fit="hand", at=10) == ["8.20 years"]
    assert keys("residual", fit="hand", row=4) == ["−0.60 years", "below"]
    assert keys("line-from-summary", fit="iq") == ["0.700", "30.0"]
    assert keys("rms-error", fit="iq") == ["10.7", "21.4"]


FITS = """\
---
fits:
  life: {data: mammals, x: gestation, y: life_span, label: species}
  logs: {data: mammals, x: body_weight, y: brain_weight, log: both}
  tiny: {points: {x: [1, 2, 3, 4], y: [-0.002, -0.0041, -0.0058, -0.0083]}}
  iq: {from_summary: {mean_x: 100, sd_x: 15, mean_y: 100, sd_y: 15, r: -0.7}}
  told: {line: [3, -2]}
---
"""
ROWS = ["life", "logs", "tiny"]
SUITED = {
    "predict": [*ROWS, "iq", "told"],
    "residual": [*ROWS, "iq", "told"],
    "line-from-summary": [*ROWS, "iq"],
    "rms-error": [*ROWS, "iq"],
    "residual-plot": ROWS,
    "audit": ROWS,
}


@pytest.mark.parametrize("kind", SUITED)
def test_ready_made_versions_differ_and_each_is_solved(lessons, kind):
    text = "".join(exercise(kind, "", fit=fit, versions=3) for fit in SUITED[kind])
    page = lessons.rendered(text, front=FITS)
    for html in page.body.split('<section class="exercise')[1:]:
        versions = html.split('class="exercise-version"')[1:]
        assert len({plain_text(version.partition(">")[2]) for version in versions}) >= 2
        assert all("Solution" in version for version in versions)
    assert "life span" in page.opening_text
    assert not re.search(r"undefined|\bnan\b|[+−] ?−\d", plain_text(page.body))


def test_ready_made_wording_suits_both_labels_and_symbols(lessons):
    text = exercise("predict", "", fit="life") + exercise("predict", "", fit="hand")
    said = plain_text(lessons.rendered(text).body)
    assert "Predict the life span when the gestation is" in said
    assert "Predict y when x is" in said


def test_no_one_is_asked_to_see_an_outlier_inside_a_curved_cloud(lessons):
    x = np.linspace(-3, 3, 101)
    y = x**2 + np.random.default_rng(1).normal(0, 0.2, x.size) + 4 * (x == 0)
    front = f"---\nfits:\n  bowl: {{points: {{x: {x.tolist()}, y: {y.tolist()}}}}}\n---\n"
    bowl = lessons.evaluated("", front).fits["bowl"]
    assert (bowl.checks.curvature.status, bowl.checks.outliers.status) == ("found", "found")
    assert next(versions_of("residual-plot", Setting(bowl, "seed")))["simulated"]


def test_an_audited_line_has_the_fault_that_its_key_says(lessons):
    life = lessons.evaluated("").fits["life"]
    x, y, faults = life.x.values, life.y.values, set()
    for version in versions_of("audit", Setting(life, "seed")):
        residuals = y - version["claimed"].predict(x)
        trend = abs(np.corrcoef(x, residuals)[0, 1]) > 0.3
        offset = abs(residuals.mean()) > 0.3 * residuals.std()
        assert version["fault"] == ("slope" if trend else "intercept" if offset else "neither")
        faults.add(version["fault"])
    assert len(faults) == 3
