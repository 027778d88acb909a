"""Keys, tolerances and named mistakes, against numbers worked by hand."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.renderer import Renderer
from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import Cache
from sitegen.wording.numerals import numerals_in


def named(key, typed):
    assert not key.accepts(typed)
    found = (m.feedback for m in key.mistakes if any(span.holds(typed) for span in m.ranges))
    return next(found, "")


@pytest.mark.parametrize(
    ("answer", "options", "right", "wrong"),
    [
        ("hand.row(number=4).residual", {}, [-0.6], [-0.61, -0.59, -1, 0.6]),
        ("iq.rms_error", {}, [10.7, 10.712, 11], [10.8, 10.6, 10]),
        ("hand.rms_error", {"decimals": 1}, [0.7, 0.69, 0.693], [0.6, 0.8]),
        ("iq.rms_error | decimals(3)", {}, [10.712], [10.71, 10.713]),
        ("iq.rms_error", {"figures": 4}, [10.71], [10.7, 10.72]),
        ("iq.predict(150)", {}, [135], [134, 136, 140]),
        ("iq.predict(135)", {}, [124.5, 124, 125], [120, 123.9]),
        ("iq.predict(150)", {"tolerance": 3}, [132, 138], [131.9, 138.1]),
        ("iq.predict(150)", {"tolerance": "10%"}, [121.5, 148.5], [121, 149]),
        ("iq.predict(150)", {"tolerance": "iq.y.sd / 15"}, [134, 136], [133.9]),
        ("1 / 3", {"tolerance": 0.00001}, [0.33333], [0.3333]),
        ("12.5", {}, [12.5], [12, 13]),
        ("hand.n", {}, [5], [4, 6, 5.1]),
        ("hand.residuals.mean", {}, [0], [0.1, -0.1]),
        ("123456", {"decimals": -3}, [123000, 123456], [124000]),
        ("0.00001234", {}, [0.0000123], [0, 0.000013]),
        ("hand.r_squared | percent", {}, [60], [61, 0.6]),
        ("hand.r_squared", {"unit": '"%"'}, [60], [61]),
        ("73.3%", {}, [73.3], [73.4]),
        ('"{{ hand.slope }}"', {}, [0.6], [0.7]),
    ],
)
def test_the_tolerance_follows_the_precision_asked_for(lessons, answer, options, right, wrong):
    key = lessons.key(answer, **options)
    assert [typed for typed in right + wrong if key.accepts(typed)] == right


@pytest.mark.parametrize(
    "answer",
    [
        "near.residual(220, 22)",
        "22 - near.predict(220)",
        "22 - (near.intercept + near.slope * 220)",
    ],
)
def test_work_from_the_printed_equation_is_right(lessons, answer):
    key = lessons.key(answer, decimals=2)
    assert key.text == "5.84"
    assert [key.accepts(typed) for typed in (5.82, 5.83, 5.84, 5.85)] == [False, True, True, False]
    assert "predicted minus observed" in named(key, -5.83)
    assert "That is the prediction" in named(key, 16.17)


def test_coarser_rounding_counts_only_if_the_question_shows_it(lessons):
    coarse = "Use {{ near.intercept | decimals(1) }} + {{ near.slope | decimals(2) }}x."
    invited = lessons.key("near.predict(220)", coarse, decimals=1)
    assert [invited.accepts(typed) for typed in (15.1, 15.6, 16.2)] == [True, False, True]
    assert not lessons.key("near.predict(220)", decimals=1).accepts(15.1)


def test_a_residual_may_be_taken_from_the_printed_prediction(lessons):
    question = "The line predicts {{ near.predict(220) }}."
    assert lessons.key("near.residual(220, 22)", question, decimals=2).accepts(5.8)
    assert not lessons.key("near.residual(220, 22)", decimals=2).accepts(5.8)


def test_an_answer_may_be_carried_into_the_next_question(lessons):
    blanks = "[[ = near.slope | decimals(2) ]] [[ = near.intercept | decimals(1) ]]"
    _, intercept = lessons.fields(f"/// exercise | blanks\n{blanks}\n///")
    # 15.2651 − 0.04 × 200 is 7.3.
    assert [intercept.key.accepts(typed) for typed in (6.3, 6.8, 7.3)] == [True, False, True]


def test_work_from_rounded_summary_numbers_is_right(lessons):
    assert lessons.key("hand.slope", decimals=3).accepts(round(0.775 * 1.10 / 1.41, 3))
    rms = round(math.sqrt(1 - 0.775**2) * 1.10, 3)
    assert rms == 0.695
    assert lessons.key("hand.rms_error", decimals=3).accepts(rms)


def test_copying_a_number_with_too_few_digits_is_not_work(lessons):
    key = lessons.key("hand.r", decimals=4)
    assert key.accepts(0.7746)
    assert "close" in named(key, 0.775)


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [
        ("hand.row(number=1).residual", 0.8, "predicted minus observed"),
        ("hand.row(number=3).residual", 4, "That is the prediction"),
        ("abs(hand.row(number=1).residual)", -0.8, "sign"),
        ("hand.row(number=1).residual / hand.rms_error", 1.15, "predicted minus observed"),
        ("hand.slope", 1, "swapped"),
        ("hand.predict(10)", 9, "swapped"),
        ("hand.predict(10)", 13, "swapped"),
        ("iq.reverse.predict(135)", 150, "swapped"),
        ("hand.without(1).rms_error * 10", 6.32, "n − 2"),
        ("hand.residual_se", 0.693, "divides by n,"),
        ("near.rms_error", 86.6, "swapped"),
        ("hand.r_squared", 0.775, "r where R² is needed"),
        ("hand.r ** 2", 0.775, "r where R² is needed"),
        ("1 - hand.r_squared", 0.225, "r where R² is needed"),
        ("hand.r_squared | percent", 77.5, "r where R² is needed"),
        ("hand.r", 0.6, "R² where the correlation"),
        ("hand.r_squared", 60, "% sign"),
        ("hand.x.sd", 2, "variance"),
        ("hand.rms_error", 0.48, "variance"),
        ("hand.x.variance", 1.41, "SD where the variance"),
        ("hand.x.sd", 1.58, "n − 1"),
        ("iq.predict(150)", 150, "SD line"),
        ("iq.predict(150) - iq.predict(100)", 50, "SD line"),
        ("iq.slope", 1, "SD line"),
        ("iq.predict(150)", 105, "intercept is missing"),
        ("iq.rms_error", 15, "SD of y"),
        ("iq.rms_error", 8.22, "r where r² is needed"),
    ],
)
def test_mistakes_are_named(lessons, answer, typed, words):
    assert words in named(lessons.key(answer), typed)


def test_a_level_line_has_no_reverse_to_mistake_it_for(lessons):
    front = "---\nfits:\n  flat: {points: {x: [1, 2, 3], y: [2, 2, 2]}}\n---\n"
    text = "/// exercise | numeric\n    answer: flat.sd_line.predict(3)\nQ\n///"
    assert lessons.evaluated(text, front).exercises[0].parts[0].fields[0].key.text == "2"


def test_a_mistake_that_gives_the_right_answer_is_dropped(lessons):
    # At the mean, the SD line and the swapped line agree with the regression line.
    feedback = " ".join(mistake.feedback for mistake in lessons.key("iq.predict(100)").mistakes)
    assert "intercept" in feedback
    assert "SD line" not in feedback
    assert "swapped" not in feedback


@given(st.floats(-500, 900), st.floats(-50, 50), st.sampled_from([None, 0, 1, 3]))
def test_the_key_as_written_is_right_and_no_named_mistake_is(lessons, x, y, decimals):
    options = {} if decimals is None else {"decimals": decimals}
    key = lessons.key(f"({y:.3f}) - life.predict({x:.3f})", **options)
    assert key.accepts(key.for_page()["answer"])
    assert not any(key.accepts(m.value) for m in key.mistakes if m.value is not None)
    assert not key.accepts(key.value + 2)


@pytest.mark.parametrize(
    ("answer", "unit"),
    [
        ("cat.residual", "years"),
        ("22 - life.predict(220)", "years"),
        ("life.slope", "years per day"),
        ("life.x.sd", "days"),
        ("life.r", ""),
        ("cat.residual / life.rms_error", ""),
    ],
)
def test_the_unit_comes_from_the_data(lessons, answer, unit):
    assert lessons.key(answer).unit == unit


def test_a_teachers_key_gives_the_range_in_words(lessons):
    key = lessons.key("hand.predict(10)", decimals=1)
    assert (key.text, key.accepted) == ("8.2 years", "8.15 to 8.25")


EQUATION = "The line is ${{ life.equation }}$."
FIVE = "{{ life.x.mean }}, {{ life.x.sd }}, {{ life.y.mean }}, {{ life.y.sd }} and {{ life.r }}."
RESIDUALS = "They are −0.8, 0.6, 1, −0.6 and −0.2."
POINTS = "//// table\n    fit: hand\n    columns: [x, y]\n////"


@pytest.mark.parametrize(
    ("answer", "question", "possible", "impossible"),
    [
        ("life.predict(300)", EQUATION, ["intercept", "swapped"], ["SD line", "backwards"]),
        ("life.predict(300)", FIVE, ["intercept", "SD line", "backwards"], []),
        ("near.predict(220)", "Use 6.29 + 0.0449x.", ["intercept"], ["SD line"]),
        ("hand.rms_error", RESIDUALS, ["n − 2", "variance"], ["SD of y", "swapped", "√(1 − r²)"]),
        ("hand.rms_error", "{{ hand.r }} and {{ hand.y.sd }}", ["SD of y"], ["n − 2", "swapped"]),
        ("hand.predict(10)", POINTS, ["SD line", "intercept"], []),
        ("2 * life.rms_error", "{{ life.rms_error }} " + FIVE, ["variance"], ["SD of y"]),
        ("hand.row(number=5).residual", "{{ hand.row(number=4).residual }}", ["sign"], ["predict"]),
        ("cat.residual", "{{ cat.y }} and {{ cat.fitted }}", ["minus observed"], ["intercept"]),
    ],
)
def test_a_mistake_is_named_only_if_the_numbers_shown_allow_it(
    lessons, answer, question, possible, impossible
):
    feedback = " ".join(mistake.feedback for mistake in lessons.key(answer, question).mistakes)
    assert [words for words in possible + impossible if words in feedback] == possible


@pytest.mark.parametrize(("prose", "is_named"), [(EQUATION, False), (FIVE, True)])
def test_a_question_with_no_numbers_draws_on_its_lesson(lessons, prose, is_named):
    text = f"{prose}\n\n/// exercise | numeric\n    answer: life.predict(300)\nAt 300?\n///"
    feedback = " ".join(mistake.feedback for mistake in lessons.fields(text)[0].key.mistakes)
    assert "intercept" in feedback
    assert ("SD line" in feedback) == is_named


def test_a_number_that_two_mistakes_give_is_blamed_on_neither(lessons):
    # At x = 0 the SD line gives 0, and so does leaving out the intercept.
    assert named(lessons.key("iq.predict(0)"), 0) == ""
    assert "SD line" in named(lessons.key("iq.predict(10)"), 10)
    assert "intercept" in named(lessons.key("iq.predict(10)"), 7)


def warnings_about(lessons, options, body="Q"):
    page = lessons.evaluated(f"/// exercise | numeric\n    {'\n    '.join(options)}\n{body}\n///")
    assert all(problem.warning for problem in page.problems)
    return [problem.message for problem in page.problems]


@pytest.mark.parametrize(
    ("answer", "asked", "method", "advice", "mended"),
    [
        # 100.7 against 101.
        ("iq.predict(101)", "decimals: 0", "the SD line", "1 decimal place.", "decimals: 1"),
        ("iq.predict(100.1)", "decimals: 0", "the SD line", "2 decimal places.", "decimals: 2"),
        # 135 against 150.
        ("iq.predict(150)", "tolerance: 16", "the SD line", "a tolerance of 7.", "tolerance: 7"),
        # 0.49 against 0.51.
        ("iq.r_squared", "decimals: 1", "1 − R² for R²", "2 decimal places.", "decimals: 2"),
    ],
)
def test_the_author_is_told_what_separates_a_wrong_method(
    lessons, answer, asked, method, advice, mended
):
    (told,) = (w for w in warnings_about(lessons, [f"answer: {answer}", asked]) if method in w)
    assert told.endswith(f"ask for {advice}")
    assert warnings_about(lessons, [f"answer: {answer}", mended]) == []


def test_a_teachers_own_wrong_answer_must_be_wrong_but_a_convention_need_not(lessons):
    own = "Q\n//// feedback\n    answer: 2.04\nNo.\n////"
    (told,) = warnings_about(lessons, ["answer: 2", "decimals: 1"], own)
    assert told.startswith("the mistake that your feedback describes would be marked right")
    assert warnings_about(lessons, ["answer: life.x.sd", "figures: 2"]) == []


def test_the_author_is_told_of_a_solution_that_would_be_marked_wrong(lessons):
    options = ["answer: near.residual(220, 22)", "decimals: 2"]
    (told,) = warnings_about(lessons, options, "Q\n//// solution\nIt is 5.82.\n////")
    assert told.startswith("the solution comes to a number near the key")


def test_a_ready_made_question_asks_for_the_precision_that_it_needs(lessons):
    front = "---\nfits:\n  f: {line: [0.002, 0.5]}\n---\n"
    page = lessons.evaluated("/// exercise | predict\n    fit: f\n    at: 10\n///", front)
    key = page.exercises[0].parts[0].fields[0].key
    assert (page.problems, key.text) == ((), "5.002")
    assert not key.accepts(5)


@pytest.mark.parametrize(
    ("solution", "text"),
    [
        ("22 − 16.168 is {{ 22 - 16.168 | decimals(2) }}.", "5.83"),
        ("It is 5.83.", "5.83"),
        ("It is 5.83, or {{ near.residual(220, 22) }} with no rounding.", "5.84"),
        ("It is about 5.8, and not 5.92.", "5.84"),
    ],
)
def test_the_key_is_the_right_answer_that_the_solution_gives(lessons, solution, text):
    key = lessons.key("near.residual(220, 22)", f"Q\n//// solution\n{solution}\n////", decimals=2)
    assert (key.text, key.for_page()["answer"]) == (text, float(text))
    assert key.accepts(5.83)
    assert key.accepts(5.84)


@pytest.mark.parametrize("kind", ["predict", "residual", "line-from-summary", "rms-error"])
@pytest.mark.parametrize("seed", range(6))
def test_a_ready_made_solution_comes_to_its_key(lessons, kind, seed):
    fit = f"{{data: mammals, x: gestation, y: life_span, sample: 30, seed: {seed}}}"
    text = f"/// exercise | {kind}\n    fit: f\n    versions: 10\n///"
    page = lessons.evaluated(text, f"---\nfits:\n  f: {fit}\n---\n")
    renderer = Renderer(page, built_in_templates(), Cache(), solutions=True)
    for version in page.exercises[0].versions:
        for part in (part for part in version.parts if part.kind == "numeric"):
            key, solution = part.fields[0].key, plain_text(renderer.html(part.help.solutions))
            assert numerals_in(solution)[-1].size == abs(key.for_page()["answer"]), solution
