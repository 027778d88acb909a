"""Words for the screen only, or for paper only."""

import pytest

BOTH = "Look. <screen>Drag **{{ pets.n }}** big\npoints.</screen><paper>Draw $x$.</paper>"


def test_the_words_may_hold_markdown_values_and_line_breaks(lessons):
    assert '<span class="needs-script">Drag <strong>5</strong> big\npoints.' in lessons.html(BOTH)


def test_a_quiz_has_only_the_words_for_paper(lessons):
    html = lessons.html(f"{BOTH}\n/// screen\nPress it.\n///", target="quiz")
    assert html.startswith("<p>Look. Draw <math")
    assert "Drag" not in html and "Press" not in html


def test_search_has_only_the_words_for_the_screen(lessons):
    assert lessons.page(BOTH).opening_text == "Look. Drag 5 big points."


@pytest.mark.parametrize("text", ["<screen>Drag.", "Drag.</screen>", "<screen>Drag.</paper>"])
def test_a_tag_without_its_partner_is_an_error(lessons, text):
    [(line, message)] = lessons.problems(f"Look.\n{text}")
    assert line == 2
    assert message.startswith('"<screen>" and "</screen>" go in pairs within one paragraph')
