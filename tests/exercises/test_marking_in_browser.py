"""Exercises worked in Chromium: marking, progress, paper, and no scripts."""

import json
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.exercises.answering import answer_everything, check

EVERY_KIND = Path(__file__).with_name("every_kind.md").read_text("utf-8")
READY_MADE = ("predict", "residual", "line-from-summary", "rms-error", "residual-plot", "audit")


def numeric(answer, question="Q?", options=""):
    return f"/// exercise | numeric\n    answer: {answer}\n{options}{question}\n///\n\n"


@pytest.fixture(scope="module")
def every_kind(lessons, tmp_path_factory):
    return lessons.write(tmp_path_factory.mktemp("kinds") / "a.html", EVERY_KIND)


def states(page):
    return page.locator(".exercise").evaluate_all("all => all.map(e => e.dataset.state ?? null)")


def answer(page, text, nth=0):
    part = page.locator(".part").nth(nth)
    part.locator("input").fill(text)
    return check(part)


TYPED = {
    "hand.row(number=4).residual": {
        "correct": [
            *("-.6", "-0.60", "-0,6", "−0.6", "– 0.6", " -0.6 ", "-0.6 years", "-0.6yrs", "-3/5"),
            *("-6e-1", "-6 × 10^-1", "-6×10⁻¹", "r = -0.6", "-$0.60", "-0.6.", "－０．６"),
        ],
        "incorrect": ["0.6", "-6", "-0.61", "-60%", "-0.6%", "0", "-0,06"],
        None: [
            "",
            "  ",
            "-",
            ".",
            "abc",
            "-0.6 or 0.6",
            "-0.6k",
            "-0.6.1",
            "1/0",
            "-0.6+1",
            "1e999",
        ],
    },
    "0.7331": {
        "correct": ["73.3%", "73,3 %", "0.733", "73.3 per cent"],
        "incorrect": ["73.3", "0.733%"],
    },
    "0.7331 | percent": {"correct": ["73.3%", "73.3", "0.733"], "incorrect": ["0.733%", "7.33"]},
    "1234": {
        "correct": ["1,234", "1 234", "1234.0", "+1234", "1'234"],
        "incorrect": ["1.234", "1,23"],
    },
    "1.234 | decimals(3)": {"correct": ["1,234", "1.234"], "incorrect": ["1234"], None: ["1,2,3"]},
    "1234567.5 | decimals(1)": {"correct": ["1,234,567.5", "1.234.567,5", "1 234 567,5"]},
    "1.5": {
        "correct": ["1 1/2", "1½", "3 / 2", "1.5 (1 d.p.)", "1.5 approx", "$1.50"],
        None: ["1.5 million", "1.5²", "1.5 SD below", "1.5 less", "1.5 m²", "150% lower"],
    },
    "0": {"correct": ["0", "-0", "0.00"], "incorrect": ["1"], None: [""]},
}
# For an answer of 8 in each unit: what is right, and what is asked for again.
IN_UNITS = {
    "g": ("8g|8 G|8 grams|8 grammes.|8 (g)|8 g to 1 dp", "8 mg|8 kg|8 gallons|8 g less|8 g/day"),
    "mg": ("8 milligrams|8 MG", "8 g|8 µg"),
    "m": ("8 metres|8 meters", "8 mm|8 ms|8 miles|8 million|8 m²|8 min"),
    "years": ("8 year|8yrs|8 y", "8 months|8 years below|8 years 2 months|8 constructor"),
    "inches": ('8 in|8 in.|8"|8″|8 inch', "8 ft|8'"),
    "years per day": ("8 years/day|8 yr / d|8 years a day|8 years", "8 days per year|8 years/week"),
    "°C": ("8°C|8 ºC|8 C|8 degrees|8 deg C|8 degrees Celsius|8℃", "8 °F|8 K|8 degrees below"),
    "µg/m³": ("8 ug/m3|8 μg/m^3|8 micrograms per cubic metre", "8 mg/m3|8 µg/m²"),
    "cubic inches": ("8 in³|8 cu. in.", "8 inches|8 cubic feet"),
    "mpg": ("8 MPG|8 miles per gallon", "8 mph"),
    "millions": ("8 million|8m", "8 billion|8k"),
    "10⁸ m³": ("8 × 10⁸ m³|8x10^8 m^3", "8 m³"),
    "$": ("$8|8$|8 dollars|8 USD", "£8|8 cents|$8k|8 €"),
    "MW": ("8 MW|8 mw", "8 mW|8 kW"),
    "SDs": ("8 SD|8 standard deviations", "8 SD below|8 SE"),
    "players": ("8 players|8 Player", "8 more players|8 teams"),
    "%": ("8%|8 percent|8 (%)", "8% less|8 points"),
}
TYPED |= {
    f'8\n    unit: "{unit}"': {"correct": ["8", *right.split("|")], None: again.split("|")}
    for unit, (right, again) in IN_UNITS.items()
}


def test_numbers_are_read_fairly(lessons, tmp_path, visit):
    text = "".join(numeric(key, f"Question {n}") for n, key in enumerate(TYPED))
    page = visit(lessons.write(tmp_path / "a.html", text))
    for index, expected in enumerate(TYPED.values()):
        wanted = {typed: state for state, all_typed in expected.items() for typed in all_typed}
        marked = (
            page.locator(".exercise")
            .nth(index)
            .evaluate(
                """(exercise, all) => all.map(typed => {
                const box = exercise.querySelector("input");
                box.value = typed;
                box.dispatchEvent(new Event("input"));
                exercise.querySelector("[data-action=check]").click();
                return exercise.dataset.state ?? null;
            })""",
                list(wanted),
            )
        )
        assert dict(zip(wanted, marked, strict=True)) == wanted


def test_another_unit_is_asked_for_again_but_a_blanks_own_words_are_not(lessons, tmp_path, visit):
    text = numeric(8, options="    unit: g\n") + "/// exercise | blanks\n[[ 2 ]] SDs above it.\n///"
    page = visit(lessons.write(tmp_path / "a.html", text))
    assert answer(page, "8 mg").startswith("Give the answer in g,")
    assert answer(page, "2 SDs below", 1).startswith("Type just the number")
    assert page.locator("[data-state], [aria-invalid]").count() == 0
    assert answer(page, "2 SDs above", 1) == "Correct."


def test_an_exercise_is_correct_only_once_no_part_is_unanswered(lessons, tmp_path, visit):
    parts = "".join(f"//// part | numeric\n    answer: {n}\nQ\n////\n" for n in (1, 2))
    text = f"/// exercise\n{parts}//// part | open\nWhy?\n////\n///"
    page = visit(lessons.write(tmp_path / "a.html", text))
    for nth, typed, state in [(0, "1", None), (1, "3", "incorrect"), (1, "2", None)]:
        answer(page, typed, nth)
        assert states(page) == [state]
        assert "0 of 1 exercise done" in page.locator(".exercise-footer").inner_text()
    page.locator("textarea").fill("Because.")
    assert states(page) == ["correct"]
    assert "1 of 1 exercise done" in page.locator(".exercise-footer").inner_text()


def test_answers_in_a_newer_format_are_left_alone(lessons, tmp_path, visit):
    page = visit(lessons.write(tmp_path / "a.html", numeric(1)))
    answer(page, "1")
    ((name, saved),) = page.evaluate("Object.entries(localStorage)")
    assert json.loads(saved)["version"] == 1
    assert "newer copy" not in page.locator(".exercise-footer").inner_text()
    newer = [name, '{"version": 2, "given": [["7"]]}']
    page.evaluate("entry => localStorage.setItem(...entry)", newer)
    page.reload()
    assert page.locator("input").input_value() == ""
    assert "newer copy" in page.locator(".exercise-footer").inner_text()
    assert answer(page, "1") == "Correct."
    page.get_by_role("button", name="Clear this page").click()
    assert page.evaluate("Object.entries(localStorage)") == [newer]


def test_feedback_names_the_mistake_and_the_teachers_words_come_first(lessons, tmp_path, visit):
    own = "Q\n\n//// feedback\n    answer: 22 - near.y.mean\n$y$ & *not* the line.\n////"
    text = numeric("22 - near.predict(220)", own, "    decimals: 2\n")
    page = visit(lessons.write(tmp_path / "a.html", text))
    assert "predicted minus observed" in answer(page, "−5.83")
    assert "& not the line" in answer(page, "6.73")
    assert answer(page, "") == "Type an answer first."
    page.locator("input").fill("5.83")
    page.keyboard.press("Enter")
    assert page.get_by_role("status").inner_text() == "Correct."


def test_every_key_of_every_kind_is_accepted(every_kind, visit):
    page = visit(every_kind)
    assert answer_everything(page) == 6
    page.reload()
    assert states(page) == ["correct"] * 6
    assert "6 of 6 exercises done" in page.locator(".exercise-footer").inner_text()


def test_wrong_choices_and_blanks_are_explained(every_kind, visit):
    page = visit(every_kind)
    _, blanks, choice, multiple, truth, *_ = page.locator(".part").all()
    blanks.locator("select").select_option(label="shorter")
    assert check(blanks) == "Blank 2: Type an answer first."
    page.keyboard.type("13.7")
    page.keyboard.press("Tab")
    page.keyboard.type(" Prediction-Error. ")
    assert "blank 1." in check(blanks)
    choice.get_by_text("below the line").click()
    assert "observed value is less" in check(choice)
    multiple.get_by_label("The residuals average zero").check()
    assert "there is more" in check(multiple)
    truth.get_by_label("False").check()
    assert "sign of the slope" in check(truth)
    assert states(page) == ["incorrect"] * 3 + [None] * 3
    truth.get_by_label("True").check()
    assert states(page)[2] is None


def test_ready_made_questions_are_marked_in_every_version(lessons, tmp_path, visit):
    text = "".join(f"/// exercise | {k}\n    fit: life\n    versions: 2\n///\n" for k in READY_MADE)
    page = visit(lessons.write(tmp_path / "a.html", text))
    first = page.locator(".exercise").first
    before = first.inner_text()
    first.get_by_role("button", name="Try another").click()
    assert before != (after := first.inner_text())
    page.reload()
    assert first.inner_text() == after
    first.get_by_role("button", name="Try another").click()
    assert answer_everything(page) == 6


def test_progress_survives_edits_and_belongs_to_one_course_and_page(lessons, tmp_path, visit):
    file, one, two = tmp_path / "a.html", numeric(1, "One?"), numeric(2, "Two?")
    page = visit(lessons.write(file, one + two))
    answer(page, "1")
    answer(page, "2", 1)
    lessons.write(file, numeric(3, "New?") + numeric(5, "Two?") + one)
    page.reload()
    assert states(page) == [None, "incorrect", "correct"]
    page.goto(lessons.write(tmp_path / "b.html", one).as_uri())
    assert states(page) == [None]
    page.goto(lessons.write(file, one, course="another").as_uri())
    assert states(page) == [None]


def test_answers_typed_while_withheld_can_be_checked_once_released(lessons, tmp_path, visit):
    page = visit(lessons.write(tmp_path / "a.html", numeric(7), withhold=True))
    page.locator("input").fill("7")
    page.keyboard.press("Enter")
    assert states(page) == [None]
    lessons.write(tmp_path / "a.html", numeric(7))
    page.reload()
    assert check(page.locator(".part")) == "Correct."


def test_progress_is_cleared_and_put_back(lessons, tmp_path, visit):
    page = visit(lessons.write(tmp_path / "a.html", numeric(1)))
    answer(page, "1")
    page.evaluate("localStorage.setItem('unrelated', 'kept')")
    page.get_by_role("button", name="Clear this page").click()
    assert (states(page), page.locator("input").input_value()) == ([None], "")
    assert page.evaluate("Object.keys(localStorage)") == ["unrelated"]
    page.get_by_role("button", name="Undo").click()
    assert states(page) == ["correct"]
    page.reload()
    assert states(page) == ["correct"]


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
        """Storage.prototype.getItem = () => '{"given": [[7], 1], "state": 3, "sketch": 1}'""",
        "Storage.prototype.getItem = () => '{'",
    ],
)
def test_marking_works_without_sound_storage(lessons, tmp_path, visit, trouble):
    page = visit(lessons.write(tmp_path / "a.html", numeric(1)))
    page.add_init_script(trouble)
    page.reload()
    assert answer(page, "1") == "Correct."
    page.get_by_role("button", name="Clear this page").click()


def test_a_sketch_is_drawn_kept_and_rubbed_out(every_kind, visit):
    page = visit(every_kind)
    pad = page.locator(".sketch-pad")
    pad.drag_to(pad, source_position={"x": 80, "y": 60}, target_position={"x": 200, "y": 120})
    drawn = pad.locator("path").get_attribute("d")
    assert drawn.startswith("M")
    page.reload()
    assert pad.locator("path").get_attribute("d") == drawn
    page.get_by_role("button", name="Undo last stroke").click()
    assert pad.locator("path").get_attribute("d") == ""


def test_solutions_unfold_with_scripts_off(every_kind, visit):
    page = visit(every_kind, java_script_enabled=False)
    assert page.locator("button:visible").count() == 0
    page.get_by_text("Solution").first.click()
    assert page.get_by_text("Observed minus predicted is").is_visible()


def test_paper_is_a_worksheet_and_only_the_teachers_has_answers(
    every_kind, lessons, tmp_path, visit
):
    page = visit(every_kind)
    page.get_by_text("Solution").first.click()
    page.emulate_media(media="print")
    assert page.locator(":is(button, select, textarea, .fold):visible").count() == 0
    assert "longer / shorter" in page.locator("main").inner_text()
    assert page.locator("[data-kind=open] .writing-room").bounding_box()["height"] > 100
    page.goto(lessons.write(tmp_path / "key.html", EVERY_KIND, solutions=True).as_uri())
    assert "14.3 years (accept 14.30 to 14.39)" in page.locator("main").inner_text()
    assert page.get_by_text("Observed minus predicted is").is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_marked_exercises_are_accessible_on_a_phone(every_kind, visit, scheme):
    page = visit(every_kind, color_scheme=scheme, viewport={"width": 360, "height": 700})
    answer(page, "1")
    page.get_by_label("True").check()
    check(page.locator("[data-kind=true-false]"))
    check(page.locator("[data-kind=open]"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    results = Axe().run(page, options={"runOnly": tags})
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_same_mistake_in_two_blanks_is_named_once(lessons, visit, tmp_path):
    text = "/// exercise | blanks\n[[ = iq.predict(130) ]] and [[ = iq.predict(70) ]]\n///"
    part = visit(lessons.write(tmp_path / "a.html", text)).locator(".part")
    for blank, typed in zip(part.locator("input").all(), ("130", "70"), strict=True):
        blank.fill(typed)
    assert check(part).count("That comes from the SD line.") == 1
