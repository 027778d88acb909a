"""Marks for work that follows from a student's own wrong answer."""

import itertools
import math

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from tests.publish.marking.classroom import add, card, marks_from, press, saved_file

FRONT = """\
---
fits:
  own: {data: t, x: x, y: y, sample: 12, vary: true}
  logged: {from: own, model: 'log(y) ~ x'}
  both: {from: own, model: 'y ~ x + z'}
values:
  double: 2 * own.slope
---
"""
TABLE = "x,z,y\n" + "".join(f"{n},{n * n % 7},{20 + 2 * n + n * n % 11}\n" for n in range(30))


def by_standard_units(x, y):
    return y.mean() + np.corrcoef(x, y)[0, 1] * 1.5 * y.std()


# The earlier answer, what the student gave for it, the later one, and what follows.
CASES = [
    ("own.r", 0.6, "own.slope", lambda x, y: 0.6 * y.std() / x.std()),
    ("own.r", 0.6, "own.r_squared | percent(1)", lambda x, y: 36),
    ("own.r_squared | percent(1)", "64%", "own.rms_error", lambda x, y: 0.6 * y.std()),
    ("own.x.mean", 3.5, "own.intercept", lambda x, y: y.mean() - 3.5 * np.polyfit(x, y, 1)[0]),
    ("own.slope", 3.5, "own.predict(40)", lambda x, y: y.mean() + 3.5 * (40 - x.mean())),
    ("own.slope", 3.5, "own.predict(40)", lambda x, y: np.polyfit(x, y, 1)[1] + 140),
    ("own.x.standard_units(40)", 1.5, "own.predict(40)", by_standard_units),
    ("own.slope", "3,5", "sqrt(double) ** 3 - 1", lambda x, y: 7**1.5 - 1),
    ("own.predict(40)", 61.5, "own.residual(40, 70)", lambda x, y: 8.5),
    ("own.y.variance", 49, "own.y.sd", lambda x, y: 7),
    ("logged.slope", 0.5, "exp(logged.slope)", lambda x, y: math.exp(0.5)),
    ('both.coefficient("z").se', 0.01, 'both.coefficient("z").t', None),
    ('both.coefficient("z").t', -2.5, 'both.coefficient("z").p', lambda x, y: 0.0339),
    ("both.r_squared", 0.5, "both.f.f", lambda x, y: 4.5),
    ("both.r_squared", 0.55, "both.adjusted_r_squared", lambda x, y: 0.45),
]


def asking(*answers):
    return FRONT + "".join(
        f"\n/// exercise | numeric\n    answer: {answer}\nQuestion {at}?\n///\n"
        for at, answer in enumerate(answers)
    )


@pytest.mark.parametrize(("earlier", "wrong", "later", "follows"), CASES)
def test_only_what_follows_earns_the_mark(hand_out, write, visit, earlier, wrong, later, follows):
    write({"t.csv": TABLE})
    out = hand_out(asking(earlier, later), roster="id\n1\n2\n3\n")
    files = []
    for id, first, factor in (("1", wrong, 1), ("2", wrong, 1.2), ("3", "", 1)):
        data = np.genfromtxt(out / f"students/{id}-own.csv", delimiter=",", names=True)
        if follows:
            value = follows(data["x"], data["y"])
        else:
            design = np.c_[np.ones(12), data["x"], data["z"]]
            value = np.linalg.lstsq(design, data["y"])[0][2] / wrong
        files.append(saved_file(out, id, [first], [f"{factor * value:.3g}"]))
    page = visit(out / "teacher/mark.html")
    add(page, files)
    assert [marks[:2] for marks in marks_from(page).values()] == [["0", "1"], *[["0", "0"]] * 2]


def test_words_are_marked_and_a_choice_follows_a_sign(hand_out, write, visit):
    write({"t.csv": TABLE})
    blanks = "It is [[ up if 0 < own.r < 2 | down ]], and called a [[ residual; error ]]."
    out = hand_out(f"{asking('own.r')}\n/// exercise | blanks\n{blanks}\n///\n", roster="id\n1\n")
    page = visit(out / "teacher/mark.html")
    press(page, "Sheet 1")
    page.get_by_label("Blank 1").select_option(label="down")
    page.get_by_label("Blank 2").fill("Error")
    expect(card(page, "Exercise 2")).to_contain_text("0.5 / 1")
    page.get_by_label("Answer", exact=True).fill("-0.5")
    expect(card(page, "Exercise 2")).to_have_attribute("data-state", "follows")


def test_nothing_follows_from_zero_or_from_an_unrelated_answer(hand_out, write, visit):
    write({"t.csv": TABLE})
    out = hand_out(asking("own.r", "own.r_squared", "2 * 3", "(4 + 2) * 5"), roster="id\n1\n2\n")
    page = visit(out / "teacher/mark.html")
    add(page, [saved_file(out, "1", [0], [0]), saved_file(out, "2", [1], [0.5], [7], [35])])
    assert [marks[-1] for marks in marks_from(page).values()] == ["0", "0"]


def test_a_test_follows_from_its_sums_of_squares(hand_out, write, visit):
    write({"t.csv": TABLE})
    test = "compare(own, both)"
    lesson = asking("own.sum_of_squares", "both.sum_of_squares", f"{test}.f", f"{test}.p")
    out = hand_out(lesson, roster="id\n1\n2\n3\n4\n")
    given = {"1": (2000, 9, 0.015), "2": (2000, 9, 0.03), "3": (9000, 72, "<0.0001")}
    given["4"] = (2000, 9, "<0.0001")
    page = visit(out / "teacher/mark.html")
    add(page, [saved_file(out, id, [s], [1000], [f], [p]) for id, (s, f, p) in given.items()])
    assert ["".join(marks[:4]) for marks in marks_from(page).values()] == ["0011", "0010"] * 2


def test_the_pages_areas_are_scipys(hand_out, write, visit):
    write({"t.csv": TABLE})
    page = visit(hand_out(asking("own.r"), roster="id\n1\n") / "teacher/mark.html")
    cases = [("normal_cdf", [z], stats.norm.cdf(z)) for z in (-6, -1.7, 0, 2)]
    for x, df in itertools.product((0, 0.3, 1, 4, 30), (1, 2.5, 38, 5000)):
        cases += [
            ("t_cdf", [-x, df], stats.t.cdf(-x, df)),
            ("f_cdf", [x, 3, df], stats.f.cdf(x, 3, df)),
            ("chi_squared_cdf", [x * df, df], stats.chi2.cdf(x * df, df)),
        ]
    found = page.evaluate("cases => cases.map(([name, at]) => sitegen.areas[name](...at))", cases)
    assert found == pytest.approx([area for *_, area in cases], rel=1e-4)
