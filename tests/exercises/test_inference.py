"""Tests and intervals in lessons: their values, their tables, and how answers are marked."""

import numpy as np
import pytest
from scipy import stats

from sitegen.lessons.plain_text import plain_text

FRONT = """\
---
title: T
fits:
  few: {data: mammals, model: 'life_span ~ gestation', sample: 12, vary: true}
  more: {from: few, model: 'life_span ~ gestation + log(body_weight)'}
  apart: {data: mammals, model: 'life_span ~ gestation + log(body_weight)', sample: 12, vary: true}
  life: {data: mammals, x: gestation, y: life_span}
  hand: {points: {x: [1, 2, 3, 4, 5], y: [2, 4, 5, 4, 5]}}
values:
  b: hand.coefficient("x")
  tiny: life.coefficient("gestation").p
---
"""
# "hand" has a slope of 0.6 with an SE of √0.08, on 3 degrees of freedom.
SE = 0.08**0.5


@pytest.fixture
def said(lessons):
    def words(text, solutions=False, **options):
        from sitegen.lessons.render import render

        page = lessons.evaluated(text, FRONT, **options)
        return plain_text(render(page, solutions=solutions).body)

    return words


@pytest.fixture
def key(lessons):
    def of_question(answer, question="Q", **options):
        text = f"/// exercise | numeric\n    answer: {answer}\n{question}\n///"
        page = lessons.evaluated(text, FRONT, **options)
        assert page.problems == ()
        return page.exercises[0].parts[0].fields[0].key

    return of_question


def feedback(key, answer):
    return next((m.feedback for m in key.mistakes if any(r.holds(answer) for r in m.ranges)), "")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("t_quantile(0.975, 3)", stats.t.ppf(0.975, 3)),
        ("t_cdf(-1, 7)", stats.t.cdf(-1, 7)),
        ("f_quantile(0.9, 2, 9) + f_cdf(2, 3, 4)", stats.f.ppf(0.9, 2, 9) + stats.f.cdf(2, 3, 4)),
        ("chi_squared_quantile(0.95, 2) * chi_squared_cdf(1, 3)", 5.991464547 * 0.198748043),
        ("b.interval(0.9).high", 0.6 + stats.t.ppf(0.95, 3) * SE),
        ("hand.f.statistic + hand.anova[0].sum_of_squares", 4.5 + 3.6),
        ("hand.prediction_interval(3, level=0.5).low", 4 - stats.t.ppf(0.75, 3) * 0.96**0.5),
    ],
)
def test_values(said, source, expected):
    assert float(said(f"{{{{ {source} | decimals(7) }}}}")) == pytest.approx(expected, abs=1e-7)


def test_a_lesson_may_keep_its_own_name_for_a_new_function(lessons):
    front = "---\nvalues:\n  compare: 2\n---\n"
    assert "2" in lessons.rendered("{{ compare }}", front=front).body


def test_a_model_from_another_has_its_rows_in_every_variant(lessons, said):
    for student in "abc":
        fits = lessons.evaluated("", FRONT, student=student).fits
        assert np.array_equal(fits["few"].sample.rows, fits["more"].sample.rows)
        assert (
            said("{{ compare(few, more).df1 }} {{ compare(few, more).df2 }}", student=student)
            == "1 9"
        )
    with pytest.raises(Exception, match=r"not to the same rows\. .*\{from: NAME, model"):
        said("{{ compare(few, apart).p }}", student="a")


@pytest.mark.parametrize(
    ("pair", "words"),
    [("more, few", "smaller model first"), ("few, few", "same model"), ("few, 2", "two fits")],
)
def test_only_nested_models_are_compared(said, pair, words):
    with pytest.raises(Exception, match=words):
        said(f"{{{{ compare({pair}).p }}}}")


def test_a_p_value_never_shows_as_zero(said, key):
    forms = (
        "{{ tiny | p_value }}, {{ tiny | decimals(4) }}, {{ round(tiny, 3) }}, {{ b.p | p_value }}"
    )
    assert said(forms) == "< 0.0001, < 0.0001, < 0.001, 0.12"
    assert key("tiny").text == key("tiny | decimals(4)").text == "< 0.0001"


def test_a_bound_is_a_right_answer_where_it_is_true(lessons, visit, tmp_path):
    question = "/// exercise | numeric\n    answer: {}\nQ\n///\n"
    text = question.format("tiny") + question.format("b.p")
    page = visit(lessons.write(tmp_path / "a.html", text, front=FRONT))

    def state(number, typed):
        part = page.locator(".part").nth(number)
        part.locator("input").fill(typed)
        part.get_by_role("button", name="Check").click()
        return part.get_attribute("data-state")

    assert {state(0, t) for t in ("<0.0001", "p < .001", "less than 0,0001", "5.9e-7")} == {
        "correct"
    }
    assert [state(0, "<0.05"), state(0, "<1e-9"), state(1, "<0.0001")] == [
        None,
        "incorrect",
        "incorrect",
    ]


@pytest.mark.parametrize(("decimals", "estimate", "se"), [("", 0.6, 0.283), ("1", 0.6, 0.3)])
def test_work_from_the_printed_table_is_right(key, decimals, estimate, se):
    table = "Q\n\n//// report | coefficients\n    fit: hand\n    hide: [t, interval]\n"
    table += f"    decimals: {decimals}\n////" if decimals else "////"
    assert key("b.t | decimals(3)", table).accepts(round(estimate / se, 3))
    for t in (3.182, 3.18):
        assert key("b.ci_high | decimals(3)", table).accepts(round(estimate + t * se, 3))
    assert not key("b.t | decimals(3)", table).accepts(2.2)


@pytest.mark.parametrize(
    ("answer", "wrong", "words"),
    [
        ("b.ci_high", 0.6 + 1.96 * SE, "normal curve"),
        ("b.ci_high", 0.6 + stats.t.ppf(0.975, 4) * SE, "degrees of freedom"),
        ("b.ci_high", 0.6 + stats.t.ppf(0.95, 3) * SE, "one tail"),
        (
            "b.estimate + t_quantile(0.975, hand.df_residual) * b.se",
            0.6 + 1.96 * SE,
            "normal curve",
        ),
        ("b.p", stats.t.sf(0.6 / SE, 3), "one tail"),
        ("2 * t_cdf(-2.5, 8)", stats.t.sf(2.5, 8), "one tail"),
        (
            "hand.prediction_interval(3).high",
            4 + stats.t.ppf(0.975, 3) * 0.4,
            "confidence interval",
        ),
    ],
)
def test_mistakes_are_named(key, answer, wrong, words):
    assert words in feedback(key(f"{answer} | decimals(3)"), round(wrong, 3))


def test_a_teacher_chooses_the_table_and_hides_cells(said):
    table = (
        "/// report | coefficients\n    fit: hand\n    columns: [estimate, t, interval]\n"
        "    level: 0.9\n    decimals: 2\n    hide: [x.t, interval]\n///"
    )
    assert "Term Estimate t 90% interval intercept 2.20 2.35 x 0.60 The" in said(table)
    assert "x 0.60 2.12 −0.07 to 1.27" in said(table, solutions=True)


def test_hidden_cells_are_kept_for_the_teachers_key(lessons):
    page = lessons.evaluated("/// report | coefficients\n    fit: hand\n    hide: x.t\n///", FRONT)
    assert [(c.heading, c.answers) for c in page.hidden_columns] == [(("t",), ("2.12",))]


def test_the_anova_table_and_models_side_by_side(said):
    assert "x 1 3.6 3.6 Residuals 3 2.4 0.8 Total 4 6" in said(
        "/// report | anova\n    fit: hand\n    hide: [f, p]\n///"
    )
    words = said('/// report | models\n    fits: {few: "Alone", more: "With size"}\n///')
    assert "Term Alone With size" in words and said("{{ compare(few, more).f }}") in words


def test_sds_may_divide_by_n_less_one(said, key):
    text = (
        "{{ hand.x.variance }} {{ hand.covariance }} {{ hand.slope }} {{ hand.slice(1, 2).sd }} "
        "{{ hand.x.standard_units(5) }}\n\n"
        "/// table\n    fit: hand\n    columns: x\n    totals: sd\n///"
    )
    assert said(text, sample_sd=True) == "2.5 1.5 0.6 1.41 1.26 x 1 2 3 4 5 SD 1.581"
    assert said(text).startswith("2 1.2 0.6 1 1.41")
    assert "SDs divide by n − 1" in said("/// summary\n    fit: hand\n///", sample_sd=True)
    assert "That divides by n." in feedback(key("hand.x.sd", sample_sd=True), 1.41)


def parts(lessons, *answers):
    asked = "".join(f"//// part | numeric\n    answer: {a}\nQ\n////\n" for a in answers)
    page = lessons.evaluated(f"/// exercise\n{asked}///", FRONT)
    return [part.fields[0].key for part in page.exercises[0].parts]


@pytest.mark.parametrize(
    ("earlier", "later", "work"),
    [
        ("b.t | decimals(1)", "b.p", 2 * stats.t.sf(2.1, 3)),
        ("(1 - b.estimate) / b.se | figures(1)", "t_cdf((1 - b.estimate) / b.se, 3)", 0.804),
        ("hand.f.f | decimals(0)", "hand.f.p", stats.f.sf(5, 1, 3)),
        ("hand.sum_of_squares | decimals(0)", "hand.residual_se", (2 / 3) ** 0.5),
        ("hand.n / 3 | decimals(1)", "(hand.n / 3) ** 2", 2.89),
    ],
)
def test_work_from_an_earlier_part_as_it_was_asked_for_is_right(lessons, earlier, later, work):
    work = float(f"{work:.3g}")
    assert parts(lessons, earlier, later)[1].accepts(work)
    assert not parts(lessons, later)[0].accepts(work)


def test_a_p_value_from_a_printed_statistic_is_right(key):
    assert key("b.p", "t is {{ b.t | decimals(1) }}.").accepts(0.127)


def test_a_slope_has_the_same_feedback_as_a_coefficient(key):
    assert "swapped" in feedback(key("b.estimate"), 1.0)


def test_a_withheld_share_does_not_hide_one_degree_of_freedom(said):
    table = "/// report | anova\n    fit: hand\n///\n"
    asked = "/// exercise | numeric\n    withhold: true\n    answer: hand.r_squared\nQ\n///"
    assert "?" not in said(table + asked)
