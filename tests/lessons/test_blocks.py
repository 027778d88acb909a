import json
import re
from dataclasses import asdict

import pytest

from sitegen.lessons.plain_text import plain_text


def cells(html):
    rows = re.findall("<tr>(.*?)</tr>", html)
    return [[plain_text(cell) for cell in re.findall("<t[dh].*?</t[dh]>", row)] for row in rows]


def table(*options):
    return "/// table\n" + "".join(f"    {option}\n" for option in options) + "///"


def test_a_table_of_a_fit(lessons):
    source = table("fit: pets", "rows: [Ant, Dog]")
    assert cells(lessons.html(source)) == [
        ["Name", "Age", "Mass", "Predicted", "Residual"],
        ["Ant", "5", "12", "11", "1"],
        ["Dog", "2", "4", "5", "−1"],
    ]


def test_computed_columns_and_totals(lessons):
    columns = "columns: [x, x_deviation, x_standard, product, squared_residual, leverage]"
    rows = cells(
        lessons.html(table("fit: pets", columns, "totals: [sum, mean, sd]", "decimals: 3"))
    )
    # By hand: SDx = √2, SDy = √8.8, and r = 4 / √17.6.
    assert rows[1] == ["", "1", "−2.000", "−1.414", "1.430", "1.000", "0.600"]
    assert rows[-3] == ["Sum", "15", "0.000", "0.000", "4.767", "4.000", "2.000"]
    assert (rows[-2][4], rows[-1][3]) == ("0.953", "1.000")


def test_sorting_choosing_and_limiting(lessons):
    options = ("columns: [name, mass]", "where: age < {{ pets.x.max }}", "sort: -age", "limit: 2")
    html = lessons.html(table("data: pets", *options, "totals: sum", "headings: {mass: $m$}"))
    assert cells(html) == [["Name", "m"], [lessons.nasty, "8"], ["Cat", "7"], ["Sum", "23"]]
    assert "The first 2 of 4 rows. The totals are of all 4." in html


@pytest.mark.parametrize(
    ("options", "ages"),
    [
        (["limit: 3"], "135"),
        (["limit: 1"], "3"),
        (["limit: 3", "where: age > 1"], "245"),
        (["limit: 3", "spread: false"], "123"),
        (["limit: 3", "sort: -x", "spread: true"], "531"),
        (["limit: 2", "rows: [Dog, Cat, Ant]"], "23"),
        (["limit: 3", "hide: y", "spread: true"], "135"),
    ],
)
def test_a_limit_spreads_the_rows_over_the_range(lessons, options, ages):
    text = table("fit: pets", "columns: [x, y]", *options)
    assert [row[0] for row in cells(lessons.html(text))[1:]] == list(ages)
    assert lessons.page(text).warnings == ()


def test_the_range_is_that_of_a_number_and_not_of_the_names(lessons):
    html = lessons.html(table("fit: pets", "columns: [label, x]", "limit: 2"))
    assert cells(html)[1:] == [["Ant", "5"], ["Eel", "1"]]


@pytest.mark.parametrize(
    "text",
    [
        table("fit: pets", "columns: [x, y]", "limit: 2", "hide: y"),
        "//// exercise | open\n" + table("fit: pets", "columns: x", "limit: 2") + "\nWhy?\n////",
    ],
)
def test_a_question_keeps_its_rows_until_the_teacher_chooses(lessons, text):
    assert [row[0] for row in cells(lessons.html(text))[1:]] == ["1", "2"]
    [warning] = lessons.page(text).warnings
    assert 'Set "spread: true"' in warning.message


def test_a_table_keeps_neither_the_file_order_nor_other_columns(lessons):
    html = lessons.html(table("data: pets", "columns: name"))
    assert [row[0] for row in cells(html)[2:]] == ["Ant", "Cat", "Dog", "Eel"]
    assert "p1" not in html


def test_hidden_cells_are_only_in_the_teachers_copy(lessons):
    source = table("fit: pets", "columns: [x, fitted]", "hide: fitted", "worked: 1", "totals: sum")
    assert [row[2] for row in cells(lessons.html(source))[1:]] == ["3", "", "", "", "", ""]
    answers = [row[2] for row in cells(lessons.html(source, solutions=True))[1:]]
    assert answers == ["3", "5", "7", "9", "11", "35"]


def test_a_figure_in_a_question_reveals_nothing_until_its_answer(lessons):
    figure = "///// figure | scatter\n    fit: pets\n/////\n"
    asked = lessons.html(f"/// predict\n{figure}///")
    answered = lessons.html(f"/// predict\n//// reveal\n{figure}////\n///")
    hidden = lessons.html(figure.replace("pets", "pets\n    reveal: false"))
    assert "Residual" in answered and "Residual" not in asked
    assert hidden in asked


def test_search_text_has_captions_and_no_internals(lessons):
    page = lessons.page(
        """
        Start <script>secret()</script>
        ## Part
        /// figure | scatter
            fit: pets
        The caption.
        ///
        /// summary
            fit: pets
        ///
        /// solution
        Spoiler.
        ///
        """
    )
    assert (page.opening_text, page.sections[0].text) == ("Start", "The caption.")
    assert page.datasets == ("pets",)


def test_a_report_section_with_a_caption_is_a_numbered_table(lessons):
    html = lessons.html("[](#c)\n/// report | coefficients\n    fit: pets\n    id: c\nTerms.\n///")
    assert '<a href="#c">Table\xa03.1</a>' in html and "Terms.</figcaption>" in html
    assert [float(row[1]) for row in cells(html)[1:]] == [1, 2]


def test_options_may_hold_values_and_a_fit_may_be_an_expression(lessons):
    html = lessons.html(table('fit: pets.without("Ant")', "limit: {{ pets.n - 3 }}"))
    assert "2 of 4 rows, across the range." in html


def test_definitions_are_collected(lessons):
    page = lessons.page(
        "/// definition | Rms *error*\nA size.[^a]\n///\n[^a]: b\n\n/// glossary\n///"
    )
    (found,) = page.definitions
    assert (found.id, found.term, found.text) == ("term-rms-error", "Rms error", "A size.")
    assert page.placeholders == ("glossary",)


@pytest.mark.parametrize(
    ("url", "player"),
    [
        (
            "https://www.youtube.com/watch?v=a-1&t=1m5s",
            "youtube-nocookie.com/embed/a-1?autoplay=1&amp;start=65",
        ),
        ("https://youtu.be/a-1", "youtube-nocookie.com/embed/a-1?"),
        ("https://vimeo.com/12/ab", "player.vimeo.com/video/12?autoplay=1&amp;dnt=1&amp;h=ab"),
        ("clips/a.mp4", 'preload="none" src="clips/a.mp4"'),
        ("https://example.org/youtu.be/a", "Watch on example.org"),
    ],
)
def test_videos(lessons, url, player):
    html = lessons.html(f"/// video | A\n    url: {url}\nSaid.\n///")
    assert player in html and "<iframe" not in html


def test_an_unfilled_video_is_only_for_the_teacher(lessons):
    source = "/// video | Soon\n///"
    assert lessons.html(source) == ""
    assert "Soon" in lessons.html(source, drafts=True)
    assert "Soon" in lessons.html(source, solutions=True)


SOLVED = """
Question.[^open]

/// solution | SECRET title
## SECRET heading
It is SECRET.[^SECRET] <!-- SECRET --> ![](SECRET.png) $$SECRET \\label{SECRET}$$

//// definition | SECRET term
SECRET
////
//// figure | scatter
    fit: pets
SECRET
////
///

/// figure | scatter
    fit: pets
///

[^open]: Open.
[^SECRET]: SECRET note.
"""


def test_a_withheld_solution_leaves_no_trace(lessons):
    page = asdict(lessons.page(SOLVED, withhold=True))
    assert [link["address"] for link in page.pop("withheld_links")] == ["SECRET.png"]
    assert "SECRET" in page.pop("withheld_anchors")
    assert "secret" not in json.dumps(page).lower()
    assert page["body"].count("<figure") == 1


def test_teacher_and_student_see_the_same_numbers(lessons):
    student, teacher = (lessons.html(SOLVED, withhold=True, solutions=s) for s in (False, True))
    assert re.findall('figure-label">(.*?)<', teacher) == ["Figure\xa03.1"]
    assert "Figure\xa03.1" in student and "SECRET note" in teacher


@pytest.mark.parametrize(
    ("course", "lesson", "block", "shown"),
    [
        (True, "", "", False),
        (False, "true", "", False),
        (True, "false", "", True),
        (False, "", "true", False),
    ],
)
def test_the_nearest_withhold_wins(lessons, course, lesson, block, shown):
    source = f"---\nwithhold: {lesson}\n---\n/// solution\n    withhold: {block}\nKey\n///"
    assert ("Key" in lessons.html(source, withhold=course)) == shown


def test_a_withheld_solution_is_still_checked(lessons):
    source = "/// solution\n{{ no }}\n//// figure | scatter\n    fit: pets\n    highlight: C\n"
    source += "////\n///"
    assert [line for line, _ in lessons.problems(source, withhold=True)] == [2, 5]
