"""The course's exercises, answered in Chromium."""

import pytest

from tests.exercises.answering import answer_everything, check
from tests.shipped.pages import EXAM, LESSONS

# Worked on a calculator from the rounded numbers on the page, for each number box in turn.
BY_HAND = {
    1: {"by-hand": "62 69", "use-the-line": "69.7"},
    2: {
        "standard": "2 1.2 73",
        "five-numbers": "0.317 43.8",
        "new-units": "29.9 0.706",
        "backwards": "72",
        "from-covariance": "0.20",
    },
    3: {
        "horse": "34.4 11.6",
        "a-city": "-68",
        "recover": "8.0",
        "complete": "1.5 7.5 -1.5 9.5 .5",
    },
    4: {"score": "2 1.5", "by-hand": "-20 20 -1 9", "through-the-means": "20.1"},
    5: {"lucky-pick": "0.11"},
    6: {"missing": "1.6", "split": "9 12 36", "too-high": "13.3", "find-r": "-0.63"},
    7: {
        "from-residuals": "1.65 2.13",
        "short-cut": "88.7 177.4",
        "a-range": "9 49 85",
        "r-squared": "69",
    },
    8: {"describe": "64 12 16", "below": "7", "any-shape": "84 6.25"},
    9: {"leverage-sum": "0.23"},
    10: {"retest-marks": "82 58 82", "negative": "-1.26", "against-the-tide": "31"},
    11: {"two-birds": "1.0", "old-pine": "516.7", "how-sure": "0.13 72"},
    12: {"undo-the-log": "29", "engels-law": "1.81", "chemical-plant": "15.9", "brains": "7.0"},
    13: {"count-shuffles": "0.162", "wet-days": "-3.0 39 -2.7 -0.5"},
    14: {
        "city-air": "-11.3",
        "origins": "20.1 10.4",
        "sex-gap": "412",
        "acid": "17 0.95",
        "junk": "0.20",
    },
    15: {"classes": "260 0.30", "parents": "0.68", "nile": "46"},
    16: {
        "odds": "0.67 0.57",
        "penguin-sex": "0.76 5.1 18.3",
        "district": "243 0.54",
        "scatter": "0.18",
    },
}

_UNSOLVED = """parts => parts.filter(part => {
  const solution = part.querySelector(".exercise-solution details")
    ?? part.closest(".exercise-version").querySelector(":scope > .exercise-solution details");
  return solution?.querySelector("summary").textContent.trim() !== "Solution";
}).map(part => part.closest(".exercise").id)"""

_LONGEST_IS_RIGHT = """groups => groups.flatMap(group => {
  const choices = [...group.querySelectorAll(".choice:has(> [type=radio])")];
  if (choices.length < 3 || group.closest("[hidden]")) return [];
  choices.sort((a, b) => b.innerText.length - a.innerText.length);
  return JSON.parse(group.dataset.key).right.includes(choices[0].querySelector("input").value);
})"""


@pytest.mark.parametrize("name", [*LESSONS, EXAM])
def test_every_key_is_accepted(site, visit, name):
    page = visit(site / name, reduced_motion="reduce")
    assert answer_everything(page) == page.locator(".exercise").count() >= 5


@pytest.mark.parametrize("number", BY_HAND)
def test_answers_worked_by_hand_are_accepted(site, visit, number):
    page = visit(site / LESSONS[number - 1], reduced_motion="reduce")
    for exercise, answers in BY_HAND[number].items():
        typed = answers.split()
        for part in page.locator(f"#{exercise} .part:has(input[type=text]):visible").all():
            for box in part.locator("input").all():
                box.fill(typed.pop(0))
            assert check(part).startswith("Correct."), exercise
        assert not typed


def test_there_are_eighty_solved_exercises_and_length_is_no_clue(site, visit):
    page = visit(site / "404.html")
    count, longest_is_right = 0, []
    for name in [*LESSONS, EXAM]:
        page.goto((site / name).as_uri())
        count += page.locator(".exercise").count()
        assert page.locator(".part").evaluate_all(_UNSOLVED) == [], name
        longest_is_right += page.locator("[data-key]").evaluate_all(_LONGEST_IS_RIGHT)
    assert count >= 80
    assert 0 < sum(longest_is_right) < 0.4 * len(longest_is_right)
