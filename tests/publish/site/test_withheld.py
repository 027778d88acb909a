"""An answer that one page withholds is kept by every other page, and by a draft's too."""

import re

import pytest

import sitegen
from tests.sample_course import PETS, edit, files_in

FIT = "fits:\n  pets: {data: pets, x: weight, y: years}\n"
QUESTION = "/// exercise | numeric\n    answer: pets.slope\n    decimals: 3\nThe slope?\n///\n"
REPORT = {"datasets/pets.toml": '[report]\nx = "weight"\ny = "years"'}


@pytest.fixture(params=["", "draft: true\n"], ids=["published", "draft"])
def course(request, write):
    def with_files(body="", **files):
        return write(
            {
                "content/course.toml": 'title = "T"\n',
                "content/exam.md": f"---\n{request.param}withhold: true\n{FIT}---\n{QUESTION}",
                "content/notes.md": f"---\n{FIT}---\n{body}",
                "datasets/pets.csv": PETS,
            }
            | files
        )

    return with_files


def slope(root):
    pets = sitegen.read_table(root / "datasets/pets.csv")
    return f"{sitegen.fit(pets['weight'], pets['years']).slope:.3g}"


def refusal(root):
    with pytest.raises(sitegen.SitegenError) as error:
        sitegen.build(root)
    assert not (root / "site").exists()
    return str(error.value)


def test_a_datasets_report_stops_the_build_every_time(course):
    root = course(**REPORT)
    for _cached in (False, True):
        assert 'the published report on dataset "pets" gives away' in refusal(root)


def test_a_report_on_other_columns_is_published(course):
    root = course(**{"datasets/pets.toml": '[report]\nx = "years"\ny = "weight"'})
    assert sitegen.build(root).warnings == ()


def test_a_number_on_another_page_stops_the_build_until_it_is_accepted(course):
    root = course("It rises by {{ pets.slope }}.")
    assert "the value on line 5 of content/notes.md gives away" in refusal(root)
    edit(root / "content/notes.md", "{{ pets.slope }}", slope(root))
    assert 'content/notes.md, at "…' in refusal(root)
    edit(root / "content/exam.md", "    decimals", "    given_away: ok\n    decimals")
    assert sitegen.build(root).warnings == ()


def test_figures_elsewhere_follow_the_exam_as_it_is_withheld_and_released(course):
    root = course("/// figure | scatter\n    fit: pets\n    equation: true\n///\n")

    def pages_with_it():
        site = files_in(sitegen.build(root).folder)
        stated = rf"ŷ = [^<]*{slope(root)}|The line (rises|falls) by"
        return sorted(n for n in site if "notes" in n and re.search(stated, site[n].decode()))

    assert pages_with_it() == []
    edit(root / "content/exam.md", "withhold: true", "withhold: false")
    assert pages_with_it() == ["handouts/notes.html", "notes.html"]
    edit(root / "content/exam.md", "withhold: false", "withhold: true")
    assert pages_with_it() == []


def test_a_handout_keeps_the_answers_of_the_rest_of_its_course(course, run):
    course("It rises by {{ pets.slope }}.")
    result = run("handout", "content/notes.md", "-o", "notes.html")
    assert (result.exit_code, "gives away" in result.output) == (1, True)
