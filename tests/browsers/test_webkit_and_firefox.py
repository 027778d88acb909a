"""A lesson, a handout and the marking page, opened from disk in the other two engines."""

import csv
import json

import pytest

from tests.browsers.course import PARTED_MARKS
from tests.browsers.drivers import FirefoxWindow
from tests.hosting import hosted
from tests.publish.marking.classroom import HOMEWORK, ROSTER, line_of

STATE = "document.querySelector('.exercise').dataset.state"
WHOLE_COURSE = "[data-progress=course]"


def is_firefox(window):
    return isinstance(window, FirefoxWindow)


def answer(window, typed="2", state="correct"):
    window.type(".exercise input", typed)
    window.click("button", "Check")
    window.wait_for(f"{STATE} === arguments[0]", state)


def clear(window):
    window.click("[data-progress=page]")
    window.wait_for(f"!{STATE}")


@pytest.mark.parametrize("page", ["lesson.html", "handouts/lesson.html"])
def test_a_lesson_is_worked(window, site, page):
    window.open(site / page)
    answer(window, "-2", "incorrect")
    window.wait_for_text(".part-status", "sign")
    clear(window)
    answer(window)
    window.open(site / page)
    window.wait_for(f"{STATE} === 'correct'")
    clear(window)

    window.find(".live .chart")
    places = """[[4, 9], [4, 3]].map(([x, y]) => {
        const figure = sitegen.live.wake(document.querySelector(".live"));
        const { frame } = figure.plots[0], box = figure.stages[0].getBoundingClientRect();
        const scale = box.width / frame.outerWidth;
        return [box.left + scale * (frame.left + frame.across(x)),
                box.top + scale * (frame.top + frame.down(y))];
    })"""
    window.drag(*window.evaluate(places))
    slope = "Number(document.querySelector('[data-show=slope]').textContent)"
    window.wait_for(f"Math.abs({slope} - 0.2) < 0.05")
    window.find(".live-drawing svg path")

    window.find(".own-chart")
    window.type(".own-chart [type=range]", "\ue010")  # the End key
    window.wait_for("document.querySelector('.own-chart-live').textContent.includes('10')")
    assert window.evaluate("arguments[0].href", window.find(".video-play")).endswith("youtu.be/abc")


def test_the_theme_is_switched(window, site):
    paper = "getComputedStyle(document.body).backgroundColor"
    window.open(site / "other.html")
    for colour in ("rgb(1, 2, 3)", "rgb(255, 255, 255)"):
        window.click(".site-theme-button")
        window.wait_for(f"{paper} === arguments[0]", colour)


def test_text_and_maths_are_set_properly(window, site):
    window.open(site / "maths.html")
    in_ems = """[...document.querySelectorAll(arguments[0])].map(one =>
        one.getBoundingClientRect()[arguments[1]] / parseFloat(getComputedStyle(one).fontSize))"""
    assert window.evaluate(in_ems, "#signs", "width") == [pytest.approx(2.6, abs=0.2)]
    # A floating bar makes x̄ over 1.1 high in WebKit. Firefox leaves more room above its own.
    assert window.evaluate(in_ems, "mover", "height")[0] < (1.15 if is_firefox(window) else 0.9)
    spill, left, right = window.evaluate(
        """(box => {
            const [outer, first, last] = [box, box.querySelector("mi"), box.querySelector(
                "mi:last-child")].map(one => one.getBoundingClientRect());
            return [box.scrollWidth - box.clientWidth, first.left - outer.left,
                    outer.right - last.right];
        })(document.querySelector(".equation-scroll"))"""
    )
    assert spill == 0 and left == pytest.approx(right, abs=4)
    assert window.evaluate(PARTED_MARKS) == [9, []]


def test_the_whole_course_is_cleared_only_where_it_can_be(window, site):
    def offers_to_clear(lesson, other):
        window.open(other)
        answer(window)
        window.open(lesson)
        is_offered = window.evaluate("!document.querySelector(arguments[0]).hidden", WHOLE_COURSE)
        window.click(WHOLE_COURSE if is_offered else "[data-progress=page]")
        window.open(other)
        assert window.evaluate(f"!{STATE}") == is_offered
        return is_offered

    from_disk = offers_to_clear(site / "lesson.html", site / "other.html")
    assert not (from_disk and is_firefox(window))
    with hosted(site, "/") as top:
        assert offers_to_clear(top + "lesson.html", top + "other.html")


def test_a_sheet_is_saved_and_marked_and_the_scores_are_kept(window, write, run):
    folder = write({"hw.md": HOMEWORK, "class.csv": ROSTER})
    assert run("handout", "hw.md", "-o", "out", "--roster", "class.csv").exit_code == 0
    slope = f"{line_of(folder / 'out', '007')[0]:.2f}"
    window.open(folder / "out/students/007.html")
    window.type("input[type=text]", slope)
    window.type("textarea", "Because.")
    saved = window.download("Save my answers")
    assert json.loads(saved)["answers"][0]["given"] == [[slope]]
    (folder / "saved.json").write_text(saved, "utf-8")

    window.open(folder / "out/teacher/mark.html")
    window.type("input[type=file]", folder / "saved.json")
    window.wait_for_text("[data-show=questions]", "1 to score")
    window.click("button", "Exercise 3")
    window.type("dialog .marked input", "2.5\t")
    window.click("dialog button", "Close")
    window.wait_for_text("[data-show=students]", "4.5")

    window.open(folder / "out/teacher/mark.html")
    window.wait_for_text("[data-show=students]", "4.5")
    marks = list(csv.reader(window.download("Download marks").splitlines()))
    assert marks[1] == ["007", "Zoë Al", "2", "0", "0", "0", "2.5", "0", "4.5"]
