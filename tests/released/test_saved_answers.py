"""Answers that a student's browser kept under 3654e62 open whole.

saved_answers.json holds the storage of a Chromium that worked that commit's build of the starter,
and what `on_show` gave there for each page after a reload.
"""

import json

import pytest

from tests.released.test_courses import HERE, unpack

SAVED = json.loads((HERE / "saved_answers.json").read_text(encoding="utf-8"))
_PARTS = """parts => parts.map(part => ({
  shown: !part.closest(".exercise-version").hidden,
  state: part.dataset.state ?? null,
  typed: [...part.querySelectorAll("input[type=text], textarea, select")].map(box => box.value),
  ticked: [...part.querySelectorAll("input:checked")].map(tick => tick.parentNode.textContent),
  sketch: part.querySelector(".sketch-pad path")?.getAttribute("d") ?? null,
}))"""


def on_show(page):
    return page.locator(".part").evaluate_all(_PARTS)


def storage(page):
    return page.evaluate("({...localStorage})")


@pytest.fixture
def reopen(tmp_path, run, visit):
    unpack(tmp_path)
    assert run("build", "starter").exit_code == 0
    site = tmp_path / "starter/site"
    page = visit(site / "index.html")
    page.evaluate("entries => void Object.assign(localStorage, entries)", SAVED["storage"])

    def open_lesson(name):
        page.goto((site / name).as_uri())
        return page

    return open_lesson


def test_released_answers_open_whole_and_gain_a_version_when_saved_again(reopen):
    for name, parts in SAVED["pages"].items():
        page = reopen(name)
        assert on_show(page) == parts
    assert storage(page) == SAVED["storage"]

    page = reopen("lessons/2-practice.html")
    page.get_by_role("button", name="Check", exact=True).first.click()
    ((name, now),) = storage(page).items() - SAVED["storage"].items()
    assert json.loads(now) == {"version": 1} | json.loads(SAVED["storage"][name])
