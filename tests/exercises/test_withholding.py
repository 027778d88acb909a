"""Nothing of a withheld answer reaches a student, and a page that shows one is not built."""

import json

import pytest

from sitegen.lessons.plain_text import plain_text

QUESTIONS = """
/// exercise | numeric
    answer: {number}
    decimals: 1
    unit: years
How far?

//// solution
{secret} ![{secret}]({secret}.png)[^{secret}]
////

//// feedback
    answer: 3
{secret}
////
///

[^{secret}]: {secret}

/// exercise | choice
Which?

{choices}
///

/// exercise | choice
Which plot?

{plots}
///

/// exercise | multiple
Which ones?

- [{a}] first
- [x] second
- [{b}] third
///

/// exercise | true-false
    answer: {truth}
So?
///

/// exercise | blanks
It is [[ {pick} ]], [[ {secret} ]] and [[ = {number} ]].
///

/// exercise | open
Why?

//// solution
{secret}
////
///
"""
PLOT = "- [{}] /// figure | residuals\n      fit: {}\n  ///\n"
ONE = QUESTIONS.format(
    number="hand.predict(10)",
    secret="aardvark",
    choices="- [x] up\n    > aardvark\n- [ ] down",
    plots=PLOT.format("x", "fan") + PLOT.format(" ", "hand"),
    a="x",
    b=" ",
    truth="true",
    pick="*long | short",
)
OTHER = QUESTIONS.format(
    number="12345.678",
    secret="zebra",
    choices="- [if life.r > 0] down\n- [else] up\n    > zebra",
    plots=PLOT.format("x", "hand") + PLOT.format(" ", "fan"),
    a=" ",
    b="x",
    truth="life.r < 0",
    pick="short if life.r > 0 | long",
)
RESIDUAL = "/// exercise | numeric\n    answer: cat.residual\n    withhold: true\nHow far?\n///\n\n"


def test_a_students_page_is_the_same_whatever_the_answers(lessons):
    def published(text, **audience):
        page = lessons.rendered(text, withhold=True, **audience).to_json()
        return json.dumps({k: v for k, v in page.items() if not k.startswith("withheld")})

    assert published(ONE) == published(OTHER)
    assert "aardvark" in published(ONE, solutions=True)
    assert "Check" not in published(ONE)


def test_a_withheld_ready_made_exercise_has_no_key_or_solution(lessons):
    text = "/// exercise | predict\n    fit: hand\n    at: 10\n///"
    assert "8.20" in lessons.rendered(text).body
    assert "8.2" not in lessons.rendered(text, withhold=True).body


def test_an_exercise_overrides_its_page(lessons):
    text = "/// exercise | numeric\n    answer: 77\n    withhold: false\nQ\n///"
    assert "data-key" in lessons.rendered(text, withhold=True).body


def asking(answer):
    return RESIDUAL.replace("cat.residual", answer)


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("It lives {{ cat.residual }} years longer.", "the value on line"),
        ("It is $-{{ cat.residual | decimals(2) }}$ off.", "the value on line"),
        ("$$e = {{ cat.residual }}$$", "the value on line"),
        ("| a |\n| - |\n| {{ cat.residual }} |", "the value on line"),
        ("## {{ cat.residual }} years", "the value on line"),
        ("It lives {{ 28 - cat.fitted }} years longer.", "the value on line"),
        ("It lives TYPED years longer.", "It lives ### years longer"),
        ("/// table\n    fit: life\n    rows: Cat\n///", "the table on line"),
        (
            "/// exercise | numeric\n    answer: 28 - cat.fitted\nQ\n//// solution\nS\n////\n///",
            "the self-marking question",
        ),
    ],
)
def test_a_page_that_gives_an_answer_away_is_not_built(lessons, rest, words):
    answer = f"{lessons.evaluated('').fits['life'].row('Cat').residual:.1f}"
    rest = rest.replace("TYPED", answer)
    ((line, message),) = lessons.problems(RESIDUAL + rest)
    assert (line, words in message, answer in message) == (1, True, False)
    assert lessons.rendered(RESIDUAL + rest, solutions=True).warnings == ()
    accepted = RESIDUAL.replace("    withhold", "    given_away: ok\n    withhold")
    assert lessons.rendered(accepted + rest).warnings == ()


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("cat.residual", "The line is ${{ life.equation }}$, and cats live {{ cat.y }} years."),
        ("cat.residual", "/// solution\n    withhold: true\n{{ cat.residual }}\n///"),
        ("cat.residual", "/// table\n    fit: life\n    rows: Cat\n    hide: residual\n///"),
        ("cat.x", "/// table\n    fit: life\n    rows: Cat\n    columns: [label, x]\n///"),
        # Both are 0.6, and neither tells of the other.
        ("hand.slope", "R² is {{ hand.r_squared }}."),
        ("hand.residual(2, 4)", "At 4 it is {{ hand.residual(4, 4) }}."),
    ],
)
def test_an_innocent_page_is_built_as_it_is(lessons, answer, rest):
    page = lessons.rendered(asking(answer) + rest)
    accepted = asking(answer).replace("    withhold", "    given_away: ok\n    withhold")
    assert (page.body, page.warnings) == (lessons.rendered(accepted + rest).body, ())


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("life.r_squared", "{{ life.r_squared | percent }}"),
        ("life.slope", "${{ life.equation }}$"),
        ("life.r", "{{ life.reverse.r }}"),
        ("hand.slope", "{{ hand.slope }}"),
        ("hand.residual(2, 4)", "/// table\n    fit: hand\n///"),
        ("cat.residual\n    decimals: 4", "About {{ cat.residual }}."),
    ],
)
def test_an_answer_is_known_in_any_form(lessons, answer, rest):
    ((_, message),) = lessons.problems(asking(answer) + rest)
    assert "gives away the withheld answer" in message


@pytest.mark.parametrize(
    ("answer", "figure"),
    [
        ("life.slope", "scatter\n    fit: life\n    equation: true"),
        ("life.slope | decimals(3)", "scatter\n    fit: life"),
        ("cat.residual", "scatter\n    fit: life\n    highlight: Cat"),
        ("cat.residual", "residuals\n    fit: life\n    highlight: Cat"),
        ("life.rms_error", "residuals\n    fit: life"),
    ],
)
def test_a_figure_of_the_fit_falls_quiet(lessons, answer, figure):
    shown = plain_text(lessons.rendered(f"{{{{ {answer} }}}}").body)
    text = f"{asking(answer)}/// figure | {figure}\n///"
    assert shown in lessons.rendered(text, solutions=True).body.partition("<figure")[2]
    page = lessons.rendered(text)
    assert (shown in plain_text(page.body), "<svg" in page.body, page.warnings) == (False, True, ())


def test_a_summary_keeps_every_number_but_the_answer(lessons):
    slope, r = plain_text(lessons.rendered("{{ life.slope }} {{ life.r }}").body).split()
    words = plain_text(
        lessons.rendered(asking("life.slope") + "/// summary\n    fit: life\n///").body
    )
    assert (slope in words, r in words, "stands for a withheld answer" in words) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("answer", "is_hidden"),
    [
        ("life.intercept", True),
        ("100 * life.intercept", True),
        ("round(life.y.mean, 3) - round(life.slope, 5) * life.x.mean", True),
        # Each is a multiple of an SD that comes to 8.86 or 886, as the intercept does.
        ("886.1234 / round(life.y.sd, 4) * life.y.sd", False),
        ('8.861234 / round(life.without("Man").y.sd, 4) * life.without("Man").y.sd', False),
    ],
)
def test_a_coefficient_is_not_hidden_for_looking_like_an_answer(lessons, answer, is_hidden):
    page = lessons.rendered(asking(answer) + "/// report | coefficients\n    fit: life\n///")
    assert ("8.86" not in plain_text(page.body)) == is_hidden


def test_no_figure_describes_the_verdict_that_settles_a_choice(lessons):
    text = """
    /// exercise | blanks
    [[ bent if life.checks.unequal_spread.status == "found" | straight ]]
    ///

    /// figure | residuals
        fit: life
    ///
    """
    quiet = lessons.rendered(text.replace("fit: life", "fit: life\n        reveal: false"))
    figure = lambda page: plain_text(page.body.partition("<figure")[2])  # noqa: E731
    assert figure(lessons.rendered(text, withhold=True)) == figure(quiet)
    assert figure(lessons.rendered(text)) != figure(quiet)


@pytest.mark.parametrize(
    ("kind", "is_replaced"), [("remove-points", 1), ("explorer", 1), ("identify", 0)]
)
def test_a_figure_that_refits_the_data_is_replaced(lessons, kind, is_replaced):
    text = asking('life.without("Man").r_squared') + f"/// figure | {kind}\n    fit: life\n///"
    page = lessons.rendered(text)
    assert ["live figure" in warning.message for warning in page.warnings] == [True] * is_replaced
    if kind == "explorer":
        assert "Giraffe" in lessons.rendered(text, solutions=True).body
        assert "Giraffe" not in page.body
    else:
        assert (kind in page.body) != is_replaced


def test_a_table_of_results_does_not_give_an_answer_away(lessons):
    text = asking('data("mammals").gestation.percentile(75)')
    text += "/// figure | box\n    data: mammals\n    column: gestation\n///"
    assert "Upper quartile" in lessons.rendered(text, solutions=True).body
    assert "Upper quartile" not in lessons.rendered(text).body
