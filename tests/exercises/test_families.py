"""Exercises on chances and counts, from fits whose every number is known by hand."""

from math import exp, log, sqrt

import pytest
from scipy import stats

from sitegen.course.variants import draw_variant
from sitegen.lessons.parse import parse
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.render import LessonError
from tests.exercises.answering import answer_everything, check
from tests.exercises.conftest import dataset

# At x = 0 and 10, "m" has chances of 0.2 and 0.6, and "c" has means of 2 and 7.
FRONT = f"""\
---
title: T
fits:
  m: {{points: {{x: {[0] * 5 + [10] * 5}, y: [1, 0, 0, 0, 0, 1, 1, 1, 0, 0]}}, family: logistic}}
  c: {{points: {{x: [0, 0, 10, 10], y: [1, 3, 6, 8]}}, family: poisson, y_unit: visits}}
  apart: {{points: {{x: [1, 2, 3, 4], y: [0, 0, 1, 1]}}, family: logistic}}
  sex: {{data: penguins, model: 'sex ~ body_mass + species'}}
  crossed: {{from: sex, model: 'sex ~ body_mass * species'}}
  life: {{data: mammals, x: gestation, y: life_span}}
values:
  b: m.coefficient("x")
---
"""
A, B, SE = log(0.25), log(6) / 10, sqrt(1 + 1 / 4 + 1 / 3 + 1 / 2) / 10
OR, RR = exp(B), 3.5**0.1


def chance(link):
    return 1 / (1 + exp(-link))


@pytest.fixture
def key(lessons):
    def of_question(answer, question="Q"):
        text = f"/// exercise | numeric\n    answer: {answer}\n{question}\n///"
        page = lessons.evaluated(text, FRONT)
        assert [problem for problem in page.problems if not problem.warning] == []
        return page.exercises[0].parts[0].fields[0].key

    return of_question


@pytest.fixture
def said(lessons):
    return lambda text, **options: plain_text(lessons.rendered(text, front=FRONT, **options).body)


def feedback(key, answer):
    return next((m.feedback for m in key.mistakes if any(r.holds(answer) for r in m.ranges)), "")


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "words"),
    [
        ("m.predict(10)", 0.6, 1.5, "That is the odds"),
        ("m.predict(12)", chance(A + 12 * B), A + 12 * B, "That is the log odds"),
        ("m.predict(10)", 0.6, 0.4, "other outcome"),
        ("m.predict(10)", 0.6, 60, "percentage"),
        ("m.predict(10)", 0.6, 6 / 7, "intercept is missing from the log odds"),
        ("m.row(number=6).fitted", 0.6, 1.5, "That is the odds"),
        ("1 - m.predict(0)", 0.8, 0.2, "other outcome"),
        ("1 / (1 + exp(-m.intercept - 10 * m.slope))", 0.6, 1.5, "That is the odds"),
        ("m.predict(10) - m.predict(0)", 0.4, 1.25, "uses odds"),
        ("m.predict(10) / (1 - m.predict(10))", 1.5, 0.6, "That is the probability"),
        ("exp(m.intercept + 10 * m.slope)", 1.5, log(1.5), "That is the log odds"),
        ("m.intercept + 10 * m.slope", log(1.5), 1.5, "That is the odds."),
        ("b.estimate", B, OR, "That is the odds ratio"),
        ("b.ratio", OR, B, "log of the odds ratio"),
        ("b.ratio", OR, OR - 1, "less 1"),
        ("b.ratio", OR, 1 / OR, "upside down"),
        ("b.ratio ** 10", 6, log(6), "That is the log of the odds ratio"),
        ("b.ratio ** 10", 6, 1 + 10 * (OR - 1), "adds the same change"),
        ("exp(10 * m.slope)", 6, 10 * OR, "by the number of steps"),
        ("exp(10 * b.estimate)", 6, 5, "less 1"),
        ("exp(10 * b.estimate)", 6, OR, "for one unit"),
        ("100 * (b.ratio - 1)", 100 * (OR - 1), 100 * OR, "ratio itself"),
        ("100 * (b.ratio ** 10 - 1)", 500, 1000 * (OR - 1), "adds the same change"),
        ("0.5 * b.ratio", OR / 2, 0.5 + OR, "adds the odds ratio"),
        ("c.predict(10)", 7, log(7), "log of the expected count"),
        ("9 - c.predict(10)", 2, -2, "predicted minus observed"),
        ("c.predict(10) / c.predict(0)", 3.5, 1 + 10 * (RR - 1), "adds the same change"),
        ("c.coefficient('x').ratio ** 10", 3.5, log(3.5), "log of the rate ratio"),
        ("b.ci_high", B + 1.959964 * SE, B + stats.t.ppf(0.975, 8) * SE, "normal curve"),
        ("b.ratio_high", exp(B + 1.959964 * SE), OR + 1.96 * SE, "SE is on the log scale"),
        ("b.ratio_high", exp(B + 1.959964 * SE), B + 1.96 * SE, "log of the odds ratio"),
        ("b.p", 2 * stats.norm.sf(B / SE), stats.norm.sf(B / SE), "one tail"),
        ("b.z", B / SE, -B / SE, "sign"),
    ],
)
def test_mistakes_are_named(key, answer, right, wrong, words):
    found = key(f"{answer} | decimals(3)")
    assert found.value == pytest.approx(right, rel=1e-6)
    assert found.accepts(round(right, 3)) and not found.accepts(round(wrong, 3))
    assert words in feedback(found, round(wrong, 3))


@pytest.mark.parametrize("answer", ["m.predict(3)", "1 - m.predict(3)", "m.slope", "b.p", "m.x.sd"])
def test_no_mistake_of_a_line_is_named(key, answer):
    words = " ".join(mistake.feedback for mistake in key(answer).mistakes)
    assert words
    assert not any(w in words for w in ("swapped", "SD line", "residual", "slope times", "freedom"))


def test_work_from_rounded_numbers_is_right(key):
    table = "Q\n\n//// report | coefficients\n    fit: m\n    decimals: 1\n////"
    assert key("m.predict(10) | decimals(4)").accepts(round(chance(-1.39 + 1.79), 4))
    assert key("m.predict(10) | decimals(3)", table).accepts(round(chance(-1.4 + 2), 3))
    assert not key("m.predict(10) | decimals(3)").accepts(round(chance(-1.4 + 2), 3))
    for answer in ("b.ratio ** 10", "exp(10 * m.slope)"):
        found = key(f"{answer} | decimals(3)")
        assert found.accepts(round(exp(1.79), 3)) and found.accepts(round(1.2**10, 3))
        assert not found.accepts(6.1)
    assert key("b.ratio_high | decimals(4)").accepts(round(exp(0.179 + 1.96 * 0.144), 4))
    assert not key("exp(m.slope) | decimals(3)").accepts(1.2)


def test_a_ratio_near_one_keeps_its_digits(key):
    found = key("sex.coefficient('body_mass').ratio")
    assert found.decimals >= 4 and not found.accepts(1) and not found.accepts(1.01)


def test_only_a_count_has_its_unit(key):
    assert [key(a).unit for a in ("c.predict(3)", "c.intercept", "c.slope")] == ["visits", "", ""]


@pytest.mark.parametrize(
    ("block", "answers"),
    [
        ("probability\n    fit: m\n    at: 10", [0.6]),
        ("odds-ratio\n    fit: m\n    per: 10", [6, 500]),
        ("odds-ratio\n    fit: m\n    per: -10", [1 / 6, 500 / 6]),
        ("expected-count\n    fit: c\n    at: 10", [7]),
        ("rate-ratio\n    fit: c\n    per: 10", [3.5, 250]),
    ],
)
def test_ready_made_keys(lessons, block, answers):
    page = lessons.evaluated(f"/// exercise | {block}\n    versions: 1\n///", FRONT)
    keys = [field.key for part in page.exercises[0].parts for field in part.fields]
    numbers = [key for key in keys if hasattr(key, "value")]
    assert [key.value for key in numbers] == pytest.approx(answers)
    assert not any(key.cautions for key in numbers)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("/// exercise | predict\n    fit: m\n///", 'logistic fit. Use "probability"'),
        ("/// exercise | audit\n    fit: c\n///", 'Poisson fit. Use "expected-count"'),
        ("/// exercise | probability\n    fit: life\n///", "this fit is linear"),
        ("/// exercise | odds-ratio\n    fit: c\n///", '"rate-ratio"'),
        ("/// exercise | probability\n    fit: apart\n///", "separated"),
        ("/// exercise | odds-ratio\n    fit: crossed\n///", "in an interaction"),
        ("/// exercise | probability\n    fit: sex\n    at: 3\n///", "several predictors"),
        ("{{ m.r_squared }}", "no meaning for a logistic fit"),
        ("{{ 'up' if apart.slope > 0 else 'down' }}", "no finite estimate"),
    ],
)
def test_what_has_no_meaning_is_refused_at_its_line(said, text, words):
    with pytest.raises(LessonError) as raised:
        said(text)
    (problem,) = raised.value.problems
    assert words in problem.message and problem.place.line > FRONT.count("\n")


def test_a_student_answers_every_ready_made_question(lessons, visit, tmp_path):
    asked = [(kind, fit) for kind in ("probability", "odds-ratio") for fit in ("m", "sex")]
    asked += [("expected-count", "c"), ("rate-ratio", "c")]
    text = "".join(f"/// exercise | {k}\n    fit: {f}\n    versions: 2\n///\n" for k, f in asked)
    text = "/// exercise | probability\n    fit: m\n    at: 10\n    versions: 1\n///\n" + text
    page = visit(lessons.write(tmp_path / "a.html", text, front=FRONT))
    part = page.locator(".part").first
    for typed, words in (("1.5", "That is the odds"), ("60", "percentage"), ("60%", "Correct")):
        part.locator("input").fill(typed)
        assert words in check(part)
    assert answer_everything(page) == 7


def test_a_table_says_what_is_counted(said):
    assert "Sex (1 = male) Predicted chance" in said("/// table\n    fit: sex\n    limit: 1\n///")
    table = "/// table\n    fit: m\n    rows: [6]\n    columns: [y, link, fitted, residual]\n"
    assert "1 0.405 0.600 0.400" in said(table + "    decimals: 3\n///")


WITHHELD = "/// exercise | numeric\n    answer: {}\n    withhold: true\nQ\n///\n\n"


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("m.predict(3)", "{{ m.predict(3) | percent }}"),
        ("m.predict(3) | percent", "{{ m.predict(3) }}"),
        ("b.ratio", "{{ exp(m.slope) }}"),
        ("b.ratio", "{{ (b.ratio - 1) | percent }}"),
    ],
)
def test_an_answer_in_other_words_is_a_leak(said, answer, shown):
    assert "0.179" in said(WITHHELD.format(answer) + "${{ m.equation }}$")
    with pytest.raises(LessonError, match="gives away"):
        said(WITHHELD.format(answer) + shown)


def test_a_table_hides_a_withheld_ratio_and_keeps_the_rest(said):
    words = said(WITHHELD.format("b.ratio") + "/// report | coefficients\n    fit: m\n///")
    assert "x 0.179 0.144 1.24 0.21 ?" in words and "y is 1" in words


def test_no_draw_of_a_few_rows_gives_a_huge_ratio(lessons):
    front = "---\nfits:\n  m: {data: penguins, x: body_mass, y: sex, sample: 7, vary: true}\n---\n"
    lesson = parse(front, path="a.md")
    pages = [draw_variant(lesson, dataset, seed=0, student=str(n)) for n in range(60)]
    for fit in (page.fits["m"] for page in (*pages, lessons.evaluated("", front))):
        assert abs(fit.slope * fit.x.sd) < log(100)
