"""A course in another language, from its pages to its marking."""

import json
import re

import pytest

import sitegen
from sitegen.wording.numbers import show
from tests.exercises.answering import check
from tests.sample_course import edit

# The line is ŷ = 22,500.5 + 1234.5x.
TOWNS = "size,cost\n0.5,22917.75\n1.5,24752.25\n2.5,25586.75\n3.5,26421.25\n4.5,28255.75\n"
FRONT = "---\ntitle: T\nfits:\n  m: {data: towns, x: size, y: cost}\n"
FRONT += "values:\n  cut: 2.5 | decimals(1)\n"


def numeric(answer, more=""):
    return (
        f"/// exercise | numeric\n    answer: {answer}\n    decimals: 3\n{more}How much?\n///\n\n"
    )


@pytest.fixture
def course(write):
    def in_language(language, body, front="", **files):
        return write(
            {
                "content/course.toml": f'title = "T"\nlanguage = "{language}"\n',
                "content/a.md": f"{FRONT}{front}---\n{body}",
                "datasets/towns.csv": TOWNS,
            }
            | files
        )

    return in_language


def built(root, name="a.html"):
    return (sitegen.build(root).folder / name).read_text(encoding="utf-8")


def test_a_cached_course_follows_a_change_of_language(course):
    body = "{{ m.intercept | decimals(1) }} and $b = {{ m.slope | decimals(1) }}$\n\n"
    body += "/// figure | scatter\n    fit: m\n///\n"
    report = {"datasets/towns.toml": '[report]\nx = "size"\ny = "cost"'}
    root = course("en", body, **report)
    assert "22,500.5" in built(root)
    edit(root / "content/course.toml", '"en"', '"de"')
    page = built(root)
    assert all(part in page for part in ("22.500,5", "<mn>1234,5</mn>", ">24.000</text>"))
    (report_page,) = (p for p in root.glob("site/**/*.html") if "95\xa0%" in p.read_text("utf-8"))
    assert not re.search(
        r">[^<>{}]*(\b0\.\d|\d%)", report_page.read_text("utf-8").partition("<main")[2]
    )
    assert show(0.5) == "0.5"


def test_a_value_in_code_keeps_its_point_and_one_in_words_does_not(course):
    body = '/// table\n    data: towns\n    columns: [size]\n    where: "size > {{ cut }}"\n///\n\n'
    body += '/// figure | scatter\n    fit: m\n    line_label: "Cut at {{ cut }}."\n///\n'
    page = built(course("de", body))
    assert "Cut at 2,5." in page
    assert re.findall(r">(\d,5)<", page.partition("</table>")[0]) == ["3,5", "4,5"]


def test_an_unknown_language_is_named(course):
    result = sitegen.build(course("xx", "{{ m.intercept }}"))
    assert [str(warning).split(" is not known")[0] for warning in result.warnings] == [
        'content/course.toml:2: warning: the language "xx"'
    ]
    assert "22,50" in (result.folder / "a.html").read_text(encoding="utf-8")


def test_keys_and_the_names_of_choices_are_the_same_in_any_language(course):
    body = (
        numeric("m.slope")
        + "/// exercise | choice\nWhich?\n\n- [x] {{ cut }}\n- [ ] {{ m.r }}\n///\n"
    )
    english, german = (built(course(language, body)) for language in ("en", "de"))
    marking = re.compile(r"""data-key='[^']+'|data-key="[^"]+"| value="\w+\"""")
    assert len(marking.findall(english)) == 4
    assert marking.findall(german) == marking.findall(english)


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("de", "{{ m.intercept | decimals(1) }}"),
        ("de", "22.500,5"),
        ("de", "22 500,5"),
        ("de", "22500.5"),
        ("de", "$22.500{,}5$"),
        ("fr", "${{ m.intercept | decimals(1) }}$"),
        ("fr", r"$22\,500,5$"),
        ("de-CH", "22’500.5"),
    ],
)
def test_a_withheld_answer_is_seen_in_any_notation(course, language, told):
    root = course(language, f"It is {told}.\n\n" + numeric("m.intercept", "    withhold: true\n"))
    with pytest.raises(sitegen.SitegenError, match="gives away the withheld answer"):
        sitegen.build(root)


def test_a_figure_keeps_a_withheld_answer_in_any_notation(course):
    body = "/// report | summary\n    fit: m\n///\n\n/// figure | scatter\n    fit: m\n///\n\n"
    assert re.search("22\u202f50[01]", built(course("fr", body + numeric(1))))
    withheld = numeric("m.intercept", "    withhold: true\n")
    assert not re.search(r"22\s?50[01]", built(course("fr", body + withheld)))


def test_a_quiz_has_the_languages_text_and_plain_answers(course, run):
    root = course("de", numeric("m.slope", "    points: 2.5\n").replace("How", "At {{ cut }}, how"))
    assert run("quiz", "content/a.md", "--format", "moodle", "-o", "q.xml").exit_code == 0
    quiz = (root / "q.xml").read_text(encoding="utf-8")
    assert all(part in quiz for part in ("At 2,5,", "<text>1234.5", "<defaultgrade>2.5"))


def test_variants_and_their_key_follow_the_language(course, run):
    front = "  s: {data: towns, x: size, y: cost, sample: 4, vary: true}\n"
    root = course("de", "Cut at {{ cut }}.\n\n" + numeric("s.slope"))
    edit(root / "content/a.md", "values:", front + "values:")
    assert run("handout", "content/a.md", "-o", "hw", "--variants", 2).exit_code == 0
    for sheet in root.glob("hw/students/*.html"):
        assert "Cut at 2,5." in sheet.read_text(encoding="utf-8")
    assert all(re.search(r"\n\d\.5,", f.read_text("utf-8")) for f in root.glob("hw/students/*.csv"))
    assert re.search(r"<td>\d+,\d{3}</td>", (root / "hw/teacher/key.html").read_text("utf-8"))
    assert '"decimal": ","' in (root / "hw/teacher/mark.html").read_text(encoding="utf-8")


READ_AS = "Correct. This was read as {}. If you meant {}, that is not the answer."
# For answers of 25000 and of 25, and a blank of 2.5.
TYPED = {
    "de": [
        {"25000": "Correct.", "25 000,0": "Correct.", "25.000,0": "Correct.", "25": "Not quite."}
        | dict.fromkeys(["25.000", "25,000"], READ_AS.format(25000, 25)),
        {"25,000": "Correct.", "25.0": "Correct.", "25.000": READ_AS.format(25, 25000)},
        {"2.5": "Correct.", "2,50": "Correct.", "٢٫٥": "Correct.", "25": "Not quite."}
        | {"?": "Type one number in digits, such as 12,5; −0,6 or 3/4."},
    ],
    "en-IN": [
        {"25,000": "Correct.", "25.000": "Not quite.", "2,50,000/10": "Correct."},
        {"25.000": "Correct.", "25,000": READ_AS.format(25, 25000)},
    ],
}


@pytest.mark.parametrize("language", TYPED)
def test_a_number_with_two_meanings_is_never_right_in_silence(course, visit, language):
    body = numeric(25000) + numeric(25) + "/// exercise | blanks\nIt is [[ 2,5 ]].\n///\n"
    page = visit(sitegen.build(course(language, body)).folder / "a.html")
    for part, expected in zip(page.locator(".part").all(), TYPED[language], strict=False):
        for typed, feedback in expected.items():
            part.locator("[data-key]").fill(typed)
            assert " ".join(check(part).split()).startswith(feedback), typed
            assert ("read as" in part.inner_text()) == ("read as" in feedback), typed


@pytest.mark.parametrize(("language", "tick"), [("de", "25.000"), ("de-CH", "25'000")])
def test_a_chart_follows_the_language_still_and_alive(course, visit, language, tick):
    half = "0,5" if language == "de" else "0.5"
    spec = {
        "params": [{"name": "p", "value": 0.5, "bind": {"input": "range", "max": 1, "step": 0.1}}],
        "mark": "bar",
        "encoding": {
            "x": {"field": "size", "type": "ordinal"},
            "y": {"field": "cost", "type": "quantitative"},
            "opacity": {"value": {"expr": "p"}},
        },
    }
    body = "/// chart\n    data: towns\n    spec: bars.json\n///\n"
    root = course(language, body, **{"content/bars.json": json.dumps(spec)})
    page = visit(sitegen.build(root).folder / "a.html")
    page.locator(".own-chart-live svg").wait_for()
    for drawing in (".own-chart-stage > :first-child", ".own-chart-live"):
        labels = page.locator(f"{drawing} text").all_text_contents()
        assert {tick, "5000", half} <= set(labels)
    page.get_by_role("slider").fill("0.7")
    assert page.locator("[type=range] + span").inner_text() == half.replace("5", "7")
