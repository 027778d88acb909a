"""From a roster, through sheets and saved answers, to marks and feedback."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.publish.marking.classroom import (
    HOMEWORK,
    add,
    card,
    downloaded,
    line_of,
    marks_from,
    notices,
    press,
    saved_file,
    table_from,
    upload,
)

PROSE = '<img src=x onerror="document.title=1"> =SUM(A1)'


def answer(sheet, slope, intercept, direction):
    boxes = sheet.locator("input[type=text]")
    for at, typed in enumerate([f"{slope:.2f}", f"{intercept:.1f}"]):
        boxes.nth(at).fill(typed)
    boxes.nth(2).fill(f"{intercept + 12 * slope:.1f} marks")
    sheet.locator("select").select_option(label=direction)
    sheet.get_by_label("the slope").check()


def test_a_class_is_marked_from_roster_to_csv(hand_out, visit):
    out, files = hand_out(), []
    sheet = visit(out / "students/007.html")
    answer(sheet, *line_of(out, "007")[:2], "rises")
    sheet.get_by_label("the intercept").check()
    sheet.get_by_label("Your answer", exact=True).fill(PROSE)
    sheet.locator(".sketch-pad").click()
    files.append(upload("a.json", downloaded(sheet, "Save my answers").read_bytes()))

    sheet = visit(out / "students/8.html")
    slope, _, mean_x, mean_y = line_of(out, "8")
    answer(sheet, -slope, mean_y + slope * mean_x, "falls")
    sheet.get_by_label("the correlation").check()
    files.append(upload("b.json", downloaded(sheet, "Save my answers").read_bytes()))
    expect(sheet.locator(".hand-in")).to_contain_text("not finished Exercise 3 and Exercise 4.")

    page = visit(out / "teacher/mark.html")
    add(page, files)
    assert notices(page) == "Missing: Cy (9) and Di (10)."
    rows = page.locator("[data-show=questions] tr").all_inner_texts()
    assert "50%" in rows[0] and "1 × The size is right, but check the sign." in rows[0]
    assert "1 × Chose “the correlation”." in rows[3] and "1 to score" in rows[4]

    press(page, "Exercise 3")
    expect(card(page, "Zoë Al")).to_contain_text(PROSE)
    card(page, "Zoë Al").get_by_label("Score").fill("2.5")
    card(page, "Zoë Al").get_by_label("Comment").fill("Say <more>.")
    press(page, "Close")
    press(page, "Cy (9)")
    card(page, "Exercise 1 A").get_by_label("Answer").fill(f"{line_of(out, '9')[0]:.2f}")
    card(page, "Exercise 1 B").get_by_label("Override").fill("0.5")
    card(page, "Exercise 1 C").get_by_label("Blank 2").select_option(label="rises")
    card(page, "Exercise 3").get_by_label("Score").fill("30")
    press(page, "Close")

    questions = [f"Exercise {name}" for name in ("1 A", "1 B", "1 C", 2, 3, 4)]
    marks = [
        ["id", "name", *questions, "total"],
        ["007", "Zoë Al", "2", "1", "1", "1", "2.5", "", "7.5"],
        ["8", "'=Bo <b>", "0", "1", "1", "0", "0", "0", "2"],
        ["9", "Cy", "2", "0.5", "0.5", "0", "", "", "3"],
        ["10", "Di", *[""] * 7],
    ]
    assert table_from(page, "Download marks") == marks
    expect(page.locator("[data-show=unfinished]")).to_contain_text("3 answers still to score")

    hand_out(HOMEWORK.replace("Why?", "Why so?"))
    page.reload()
    assert table_from(page, "Download marks") == marks
    assert "a.json, from Zoë Al (007), is from an earlier version" in notices(page)
    assert "Reworded since: Exercise 3." in notices(page)

    with zipfile.ZipFile(downloaded(page, "Save all feedback pages")) as pages:
        assert pages.namelist() == [f"{id}-feedback.html" for id in ("007", 8, 9)]
        pages.extractall(out / "feedback")
    for id, others in (("007", ["Bo &lt;", "(9)"]), ("8", ["Zoë", "SUM", "Say "])):
        html = (out / f"feedback/{id}-feedback.html").read_text("utf-8")
        assert not [text for text in [*others, "Zanzibar", "Key:", "<script"] if text in html]
    feedback = visit(out / "feedback/007-feedback.html").locator("main").inner_text()
    assert all(text in feedback for text in ("7.5 / 10", PROSE, "Say <more>."))
    page.get_by_label("Put the right answers in feedback").check()
    press(page, "=Bo <b> (8)")
    html = downloaded(page, "Save feedback page").read_text("utf-8")
    assert all(text in html for text in (f"Key: {slope:.2f}", "Zanzibar", "It has no units."))


def test_a_sheet_holds_no_key_and_no_other_student(hand_out):
    out = hand_out()
    html = (out / "students/9.html").read_text("utf-8")
    slope = line_of(out, "9")[0]
    secrets = ["Zoë", "Zanzibar", "no units", "data-key='", '"follows"', f"{slope:.6f}"[:-1]]
    assert not [secret for secret in secrets if secret in html]
    # Otherwise a student could try each key in turn until a hash matched.
    hand_out(
        HOMEWORK.replace("answer: own.slope", "answer: own.r").replace("- [x] the i", "- [ ] the i")
    )
    assert (out / "students/9.html").read_text("utf-8") == html


def test_saved_answers_open_on_another_device(hand_out, visit):
    out = hand_out()
    first = visit(out / "students/9.html")
    answer(first, 1, 2, "falls")
    first.locator(".sketch-pad").click()
    saved = downloaded(first, "Save my answers").read_bytes()

    second = visit(out / "students/9.html")
    box = second.locator("input[type=text]").first
    box.fill("77")
    for file, message in (
        (saved_file(out, "10", [5]), "belongs to another student"),
        (upload("cut.json", saved[:200]), "cut.json is damaged"),
        (upload("mine.json", saved), "are now on this sheet"),
    ):
        expect(box).to_have_value("77")
        add(second, file)
        expect(second.locator(".hand-in")).to_contain_text(message)
    press(second, "Undo")
    expect(box).to_have_value("77")
    add(second, upload("mine.json", saved))
    second.reload()
    again = downloaded(second, "Save my answers").read_bytes()
    assert json.loads(again)["answers"] == json.loads(saved)["answers"]


def test_work_with_the_same_data_for_all_can_be_marked(hand_out, visit):
    lesson = "/// exercise | numeric\n    answer: 6 * 7\n    points: 3\nSix sevens?\n///\n"
    other, out = hand_out(lesson, name="other.md", out="other"), hand_out(lesson)
    page = visit(out / "teacher/mark.html")
    add(page, [saved_file(out, "007", ["42"]), saved_file(other, "8", ["42"])])
    marks = marks_from(page)
    assert (marks["007"], marks["8"]) == (["3", "3"], ["", ""])
    assert "to other work" in notices(page)


def test_no_file_is_dropped_in_silence(hand_out, visit):
    other = hand_out(HOMEWORK.replace("Week 3", "Week 2"), name="other.md", out="other")
    old = hand_out(HOMEWORK.replace("n: 8", "n: 9"), out="old")
    out = hand_out()
    right, later = [f"{line_of(out, '007')[0]:.2f}"], "2027-02-02T10:00:00Z"
    files = {
        "late.json": saved_file(out, "007", right, saved=later),
        "early.json": saved_file(out, "007", [99]),
        "copy.json": saved_file(out, "007", right),
        "week2.json": saved_file(other, "8", [1]),
        "old.json": saved_file(old, "9", [1]),
        "guest.json": saved_file(out, "8"),
        "future.json": saved_file(out, "8", version=2),
        "odd.json": saved_file(out, "8", answers=[{"given": 3}]),
        "empty.json": upload("", b""),
        "8.html": upload("", (out / "students/8.html").read_bytes()),
        "essay.pdf": upload("", b"%PDF-1.7\xff"),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("all")
        for name, file in files.items():
            content = file["buffer"]
            guest = content.replace(b'"id": "8"', b'"id": "99"')
            archive.writestr(f"all/{name}", guest if name == "guest.json" else content)
    page = visit(out / "teacher/mark.html")
    for _ in range(2):
        add(page, [upload("all.zip", packed.getvalue()), upload("cut.zip", packed.getvalue()[:99])])
    expected = [
        "Missing: =Bo <b> (8), Cy (9) and Di (10).",
        "week2.json holds the answers of =Bo <b> (8) to other work: “Week 2”.",
        "guest.json is from =Bo <b> (99), who is not on the roster.",
        "future.json was saved from a sheet that a newer sitegen made.",
        "odd.json is damaged",
        "empty.json is damaged",
        "8.html is the sheet itself",
        "essay.pdf is not a file of saved answers.",
        "cut.zip is damaged",
        "early.json, from Zoë Al (007), is repeated.",
        "copy.json, from Zoë Al (007), is repeated: it has the same answers as all/late.json.",
        "old.json, from Cy (9), is from an earlier version of the sheet, with other data",
    ]
    expect(page.locator(".marking-notices li")).to_contain_text(expected)
    expect(page.locator(".marking-notices li")).to_have_count(len(expected))
    assert marks_from(page)["007"][0] == "2"
    page.locator("li", has_text="early.json, from").get_by_text("Count this one").click()
    assert marks_from(page)["007"][0] == "0"


def test_a_score_is_for_the_answer_that_the_teacher_saw(hand_out, visit):
    out = hand_out()
    page = visit(out / "teacher/mark.html")
    add(page, saved_file(out, "9", ["5 or 6"], [], [], [], ["First."]))
    press(page, "Cy (9)")
    expect(card(page, "Exercise 1 A")).to_have_attribute("data-state", "due")
    card(page, "Exercise 3").get_by_label("Score").fill("3")
    press(page, "Close")
    backup = downloaded(page, "Save a backup")
    add(page, saved_file(out, "9", [], [], [], [], ["Second."], saved="2027-03-01"))
    assert marks_from(page)["9"][4] == ""
    press(page, "Cy (9)")
    expect(card(page, "Exercise 3")).to_contain_text("You gave 3 to a different answer.")

    elsewhere = visit(out / "teacher/mark.html")
    add(elsewhere, upload("forged.json", backup.read_bytes()))
    assert marks_from(elsewhere)["9"][-1] == ""
    with elsewhere.expect_file_chooser() as choosing:
        press(elsewhere, "Open a backup")
    choosing.value.set_files(backup)
    expect(elsewhere.locator("[data-show=backup]")).to_contain_text("is added")
    assert marks_from(elsewhere)["9"][-1] == "3"


def test_scores_and_answers_keep_to_their_question_when_one_is_put_before_it(hand_out, visit):
    out = hand_out()
    page = visit(out / "teacher/mark.html")
    add(page, saved_file(out, "9", [f"{line_of(out, '9')[0]:.2f}"], [], [], [], ["So."]))
    press(page, "Cy (9)")
    card(page, "Exercise 3").get_by_label("Score").fill("1")
    new = "/// exercise | open\nNew?\n///\n\n"
    new += "/// exercise\n//// part | numeric\n    answer: own.r\nr?\n////\n\n"
    hand_out(HOMEWORK.replace("/// exercise\n", new), roster="id,name\n1,Ed\n9,Cy\n")
    page.reload()
    assert marks_from(page)["9"] == ["0", "0", "2", "0", "0", "0", "1", "0", "3"]
    assert "Not in it: Exercise 1 and Exercise 2 A." in notices(page)


def test_the_teacher_is_told_if_the_browser_keeps_nothing(hand_out, visit):
    out = hand_out()
    page = visit(out / "teacher/mark.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    press(page, "Cy (9)")
    card(page, "Exercise 3").get_by_label("Score").fill("1")
    press(page, "Close")
    expect(page.get_by_role("alert")).to_contain_text("will not keep your scores")
    assert marks_from(page)["9"][-1] == "1"


def test_scores_wait_for_a_file_that_has_gone_and_reach_another_tab(hand_out, visit):
    out = hand_out()
    page = visit(out / "teacher/mark.html")
    file = saved_file(out, "9", [], [], [], [], ["So."], text="earlier")
    add(page, file)
    press(page, "Cy (9)")
    card(page, "Exercise 3").get_by_label("Score").fill("1,5")
    press(page, "Close")
    press(page, "Remove")
    expect(page.get_by_role("status")).to_have_text("Marked 0 of 4 students.")
    tab = page.context.new_page()
    tab.goto(page.url)
    add(tab, file)
    expect(page.get_by_role("status")).to_have_text("Marked 1 of 4 students.")
    assert marks_from(page)["9"][-1] == "1.5"
