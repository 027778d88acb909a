"""Words for the screen only, or for paper only."""

import pytest

BOTH = "Look. <screen>Drag **{{ pets.n }}** big\npoints.</screen><paper>Draw $x$.</paper>"


def test_the_words_may_hold_markdown_values_and_line_breaks(lessons):
    assert '<span class="needs-script">Drag <strong>5</strong> big\npoints.' in lessons.html(BOTH)


def test_a_quiz_has_only_the_words_for_paper(lessons):
    html = lessons.html(f"{BOTH}\n/// screen\nPress it.\n///", target="quiz")
    assert html.startswith('<p>Look. Draw <span class="unbroken"><math')
    assert "Drag" not in html and "Press" not in html


def test_search_has_only_the_words_for_the_screen(lessons):
    assert lessons.page(BOTH).opening_text == "Look. Drag 5 big points."


@pytest.mark.parametrize("text", ["<screen>Drag.", "Drag.</screen>", "<screen>Drag.</paper>"])
def test_a_tag_without_its_partner_is_an_error(lessons, text):
    [(line, message)] = lessons.problems(f"Look.\n{text}")
    assert line == 2
    assert message.startswith('"<screen>" and "</screen>" go in pairs within one paragraph')


def media(lessons, *options, **audience):
    """The figure for the screen, and that for paper."""
    text = "\n    ".join(["/// figure | explore", "fit: pets", *options]) + "\n///"
    screen, _, paper = lessons.html(text, **audience).partition(
        '<div class="unscripted"><div class="live"'
    )
    return screen, paper


def test_a_still_shows_what_the_listed_switches_would(lessons):
    screen, paper = media(lessons, "switches: [bands]")
    assert "Within 1 rms error lie 20%" in paper and "<script" not in paper
    assert "lie 20%" not in screen
    assert "lie 20%" in media(lessons, "switches: [bands]", live=False)[0]


@pytest.mark.parametrize(
    "options", [[], ["switches: [bands]", "reveal: false"], ["switches: [bands]", "show: bands"]]
)
def test_otherwise_the_first_picture_is_the_still(lessons, options):
    assert media(lessons, *options)[1] == ""


def test_a_teacher_chooses_the_still(lessons):
    paper = media(lessons, "switches: [bands]", "paper: {show: sd-line}")[1]
    assert "The SD line has slope" in paper and "Within 1" not in paper
    [(line, message)] = lessons.problems(
        "/// figure | slice\n    fit: pets\n    paper: {att: 2}\n///"
    )
    assert line == 3 and '"att"' in message
