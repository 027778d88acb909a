"""The two seeded piles: in the browser, in prose and as answers."""

import numpy as np
import pytest
from scipy import stats

from sitegen.lessons.plain_text import plain_text
from sitegen.problems import SitegenError
from sitegen.stats import stream
from sitegen.wording.numbers import show
from tests.exercises.conftest import Lessons
from tests.live.pages import counted, few, figure, fit, galton, life, logged, weighted
from tests.live.reader import Reader, number

FRONT = """\
---
title: T
fits:
  m: {data: penguins, x: bill_length, y: bill_depth, sample: 60, vary: true}
---
"""
WORDS = {"permutation": "Shuffle", "bootstrap": "Resample"}
ANSWERS = [
    "m.permutation.p",
    "m.permutation.as_steep",
    "m.bootstrap.low",
    "m.bootstrap(level=0.9).high",
    "m.bootstrap.se",
]
# The line that the latest draw's own points give.
LATEST_LINE = """root => {
    const [from, to] = sitegen.live.wake(root).plots[0].rows.lines.slice(-2);
    return (to.y - from.y) / (to.x - from.x);
}"""


def expected(kind, model, draws, **settings):
    found = getattr(model, kind)(draws, **settings)
    shown = {"draws": f"{draws:,}", "latest": show(found.pile.drawn[-1]), "real": show(model.slope)}
    if kind == "permutation":
        return shown | {"steep": f"{found.as_steep:,.0f}", "p": show(found.p)}
    return shown | {"se": show(found.se), "interval": f"{show(found.low)} to {show(found.high)}"}


def question(answer):
    return f"/// exercise | numeric\n    answer: {answer}\nWhat is it?\n///\n"


@pytest.mark.parametrize("sample_sd", [False, True])
def test_the_still_and_the_finished_pile_show_the_numbers_in_the_prose(visit, tmp_path, sample_sd):
    text = """
    Said: {{ m.permutation.p }}; {{ m.bootstrap(20, level=0.8).se }};
    {{ m.bootstrap(20, level=0.8) }}

    /// figure | permutation
        fit: m
    ///

    /// figure | bootstrap
        fit: m
        draws: 20
        level: 0.8
    ///
    """

    class Course(Lessons):
        def evaluated(self, text, front, **options):
            return super().evaluated(text, FRONT, sample_sd=sample_sd, **options)

    page = visit(Course().write(tmp_path / "a.html", text))
    said = page.get_by_text("Said:").inner_text().removeprefix("Said: ").split("; ")
    shuffles, resamples = Reader(page, 0), Reader(page, 1)

    def shown():
        return shuffles.numbers("p") + resamples.numbers("se", "interval")

    assert shown() == said
    for reader, word in zip((shuffles, resamples), WORDS.values(), strict=True):
        reader.use("button", f"{word} once").click()
    assert not set(shown()) & set(said)
    for _ in range(10):
        shuffles.use("button", "Shuffle 100").click()
    resamples.use("button", "Finish the pile").click()
    assert shown() == said


@pytest.mark.parametrize("kind", WORDS)
@pytest.mark.parametrize("model", [few, counted, logged, galton])
def test_a_growing_pile_follows_python_by_keyboard(read, kind, model):
    model, seed = model(), 2**32 - 1
    reader = read(figure(kind, model, draws=250, seed=seed))
    table = reader.values()
    for button, size in [
        (f"{WORDS[kind]} 100", 100),
        (f"{WORDS[kind]} once", 101),
        ("Finish the pile", 250),
    ]:
        reader.use("button", button).press("Enter")
        assert reader.numbers() == expected(kind, model, size, seed=seed)
        assert sum(number(row[2]) for row in reader.values()) == size
        latest = getattr(model, kind)(size, seed).pile.drawn[-1]
        assert reader.root.evaluate(LATEST_LINE) == pytest.approx(latest)
    assert reader.values() == table


def test_the_page_draws_the_same_rows_as_python(read):
    page = read(figure("permutation", few())).page
    for name, draw in (("shuffle", stream.shuffles), ("resample", stream.resamples)):
        rows = page.evaluate(f"sitegen.live.stream.{name}(7, 9999, 5000)")
        assert rows == draw(7, np.array([9999]), 5000)[0].tolist()


def test_an_interval_waits_for_enough_slopes_and_reset_finishes_it(read):
    reader = read(figure("bootstrap", life()))
    finished = reader.numbers()
    reader.use("button", "Resample once").press("Space")
    assert reader.numbers("draws", "se", "interval") == ["1", "too few yet", "too few yet"]
    assert "Middle 95% of the slopes" not in reader.legend
    reader.reset()
    assert reader.numbers() == finished
    assert "Middle 95% of the slopes" in reader.legend


def test_resamples_that_were_drawn_again_are_counted():
    skipped = len(counted().bootstrap.pile.skipped)
    assert f"one x throughout: {skipped} resamples." in figure("bootstrap", counted()).note


@pytest.mark.parametrize("kind", WORDS)
def test_without_reveal_there_is_a_pile_but_no_answer(read, kind):
    reader = read(figure(kind, life(), reveal=False))
    answers = [life().slope, life().permutation.p, life().bootstrap.se, *life().bootstrap]
    for _ in range(2):
        assert [*reader.numbers()] == ["draws", "latest"]
        words = plain_text(reader.root.inner_html().partition("<script")[0]).split()
        assert not {*map(show, answers), "p-value", "Middle"} & {w.strip(".,") for w in words}
        reader.use("button", "Finish the pile").click()


@pytest.mark.parametrize("kind", WORDS)
def test_what_cannot_be_drawn_is_refused(kind):
    clustered = fit(data="penguins", x="bill_length", y="bill_depth", cluster="island")
    for model, said in [(weighted(), "with weights"), (clustered, "independent rows")]:
        with pytest.raises(SitegenError, match=said):
            figure(kind, model)
    with pytest.raises(SitegenError, match=r"10,?000"):
        figure(kind, few(), draws=10_001)


@pytest.mark.parametrize("answer", ANSWERS)
def test_each_variant_has_its_own_key_and_no_mistake_from_a_t_test(answer):
    values = set()
    for student in "abc":
        page = Lessons().evaluated(question(answer), FRONT, student=student)
        assert page.problems == ()
        key, value = page.exercises[0].parts[0].fields[0].key, eval(answer, {"m": page.fits["m"]})
        assert key.value == value
        assert key.accepts(number(show(value)))
        assert not key.accepts(1.2 * value)
        named = {m.feedback for m in key.mistakes if not m.feedback.startswith("That is close")}
        assert named <= {"The size is right, but check the sign."}
        values.add(key.value)
    assert len(values) == 3


def test_a_tolerance_admits_a_simulation_of_ones_own():
    key = Lessons().key("life.bootstrap.se", tolerance="10%")
    theirs = stats.bootstrap(
        (life().x.values, life().y.values),
        lambda x, y: np.polyfit(x, y, 1)[0],
        paired=True,
        n_resamples=2000,
        rng=1,
    )
    assert key.accepts(theirs.standard_error)
    assert not key.accepts(life().coefficients[1].se)


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_withheld_answer_takes_the_piles_away(answer):
    text = question(answer) + "".join(f"\n/// figure | {k}\n    fit: m\n///\n" for k in WORDS)
    for withhold in (False, True):
        body = Lessons().rendered(text, front=FRONT, withhold=withhold).body
        assert body.count('"slopes":') == (0 if withhold else 2)


def test_a_test_by_itself_asks_for_one_of_its_parts():
    [(_, message)] = Lessons().problems("{{ life.permutation }}")
    assert "a permutation test cannot be shown as it is. Name one of its parts" in message
    assert ".p." in message
