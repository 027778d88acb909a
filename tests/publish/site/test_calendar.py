import json
from datetime import UTC, date, datetime

import pytest

import sitegen
from sitegen.course.jobs import Audience
from sitegen.preview.state import Preview
from sitegen.preview.watcher import changes
from tests.sample_course import PETS, PICTURE, copy_sources, edit, files_in, write_course

TERM = {
    "content/course.toml": """
        title = "Term"
        url = "https://example.edu/"
        timezone = "america/new york"
    """,
    "content/1.md": """
        # First
        Read [on](2.md#part), then [](2.md) and [that word](glossary.md#term-zword).
    """,
    "content/2.md": """
        ---
        title: Zanzibar
        release: 2090-02-01
        solutions_from: 2090-02-08 17:00
        fits:
          f: {data: zpets, x: weight, y: years, sample: 9, vary: true}
        ---
        ## Part
        ![](zimage.svg) [Notes](znotes.ipynb) [Rows](../datasets/zlinked.csv)

        /// definition | Zword
        A word.
        ///

        /// exercise | numeric
            answer: f.slope
        The slope?

        //// solution
        Timbuktu.
        ////
        ///
    """,
    "content/3.md": "# Third",
    "content/zimage.svg": PICTURE,
    "content/znotes.ipynb": "{}",
    "datasets/zpets.csv": PETS,
    "datasets/zpets.toml": 'source = "Zsource"\ndownload = true',
    "datasets/zlinked.csv": PETS,
    "datasets/zlinked.toml": "download = true",
}
UNRELEASED = (
    b"Zanzibar",
    b"Zword",
    b"zword",
    b"zimage",
    b"znotes",
    b"zpets",
    b"zlinked",
    b"2.html",
)


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path, TERM)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(utc):
        now = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()
        for module in ("course.calendar", "preview.state"):
            monkeypatch.setattr(f"sitegen.{module}.clock", lambda: now)

    return set_to


def everything(folder):
    return b"".join(name.encode() + file for name, file in files_in(folder).items())


def test_nothing_unreleased_is_in_a_students_file(course, run):
    result = run("build")
    assert run("handout", "content/1.md", "-o", "site/extra.html").exit_code == 0
    site = everything(course / "site")
    assert [word for word in UNRELEASED if word in site] == []
    for name in ("1.html", "handouts/1.html", "extra.html"):
        page = (course / "site" / name).read_text("utf-8")
        assert "Read <a>on</a>, then <a>Lesson 2</a> and <a>that word</a>." in page
    assert b"Lesson 3" in (course / "site/3.html").read_bytes()
    assert result.stderr == ""
    assert "(1 unreleased page left out)" in result.stdout
    assert result.stdout.endswith(
        "Next to come out: content/2.md, in the first build from "
        "Wednesday 1 February 2090 at 00:00 (America/New_York).\n"
    )


def test_a_cached_build_notices_each_date(course, set_clock, tmp_path_factory):
    def build_at(utc):
        set_clock(utc)
        return sitegen.build(course), everything(course / "site")

    build_at("2090-01-01")
    assert build_at("2090-02-01 04:59")[0].changed == ()
    built, site = build_at("2090-02-01 05:00")
    assert all(word in site for word in UNRELEASED)
    assert b"Timbuktu" not in site
    assert "solutions in content/2.md" in built.coming_next
    assert build_at("2090-02-08 21:59")[0].changed == ()
    built, site = build_at("2090-02-08 22:00")
    assert (b"Timbuktu" in site, built.coming_next) == (True, "")
    clean = copy_sources(course, tmp_path_factory.mktemp("clean") / "course")
    assert everything(sitegen.build(clean).folder) == site
    assert b"Zanzibar" not in build_at("2090-01-01")[1]


def test_a_preview_notices_a_date(course, set_clock):
    preview = Preview(course, Audience())
    assert "2.html" not in preview.rebuild().files
    waiting = changes(course, is_due=preview.is_due)
    next(waiting)
    assert not preview.is_due()
    set_clock("2090-02-02")
    next(waiting)
    waiting.close()
    assert "2.html" in preview.rebuild().files
    assert not preview.is_due()


def test_a_future_day_is_the_teachers(course, run):
    sitegen.build(course)
    built = sitegen.build(course, as_of=date(2090, 2, 9))
    assert built.folder.name == "site-instructor"
    for name in ("2.html", "handouts/2.html"):
        page = (built.folder / name).read_text("utf-8")
        assert "Instructor’s preview" in page
        assert "Timbuktu" in page
    for command in (
        ("build", "--as-of", "2090-02-09", "-o", "site"),
        ("handout", "content/1.md", "--as-of", "2090-02-09", "-o", "site/a.html"),
        ("handout", "content/2.md", "-o", "site/a.html"),
    ):
        assert "is a folder for students" in run(*command).stderr
    assert run("check", "--as-of", "soon").exit_code == 2
    assert sitegen.build(course, as_of="2020-01-01").folder.name == "site"
    assert b"Zanzibar" not in everything(course / "site")


def test_drafts_show_an_unreleased_page_with_its_date(course):
    page = (sitegen.build(course, drafts=True).folder / "2.html").read_text("utf-8")
    assert "leaves this page out until Wednesday 1 February 2090" in page


@pytest.mark.parametrize("slip", ["release: 1/2/2090", "relaese: 2090-02-01", "release: [2090"])
def test_a_mistyped_release_gives_nothing_to_another_handout(course, run, slip):
    edit(course / "content/2.md", "release: 2090-02-01", slip)
    edit(
        course / "content/1.md",
        " and [that word](glossary.md#term-zword).",
        "\n\n/// glossary\n///",
    )
    assert run("handout", "content/1.md", "-o", "a.html").stderr == ""
    sheet = (course / "a.html").read_text("utf-8")
    assert ("Zanzibar" in sheet, "Zword" in sheet, "Lesson 2" in sheet) == (False, False, True)


def test_a_sheet_can_be_made_ahead_and_variants_never_get_solutions(course, run, set_clock):
    assert run("handout", "content/2.md", "-o", "a.html").exit_code == 0
    sheet = (course / "a.html").read_text("utf-8")
    assert ("Lesson 2" in sheet, "Timbuktu" in sheet) == (True, False)
    set_clock("2091-01-01")
    edit(course / "content/2.md", "    answer:", "    solutions_from: 2020-01-01\n    answer:")
    assert run("handout", "content/2.md", "-o", "hw", "--variants", 1).exit_code == 0
    assert b"Timbuktu" not in everything(course / "hw/students")


@pytest.mark.parametrize(
    ("page", "exercise", "is_shown"),
    [
        ("withhold: true", "solutions_from: 2020-01-01", True),
        ("withhold: false", "solutions_from: 2095-01-01", False),
        ("solutions_from: 2020-01-01", "withhold: true", False),
        ("solutions_from: 2020-01-01\nwithhold: true", "id: a", True),
    ],
)
def test_the_innermost_date_or_withhold_wins(course, page, exercise, is_shown):
    edit(course / "content/2.md", "release: 2090-02-01\nsolutions_from: 2090-02-08 17:00", page)
    edit(course / "content/2.md", "    answer:", f"    {exercise}\n    answer:")
    assert (b"Timbuktu" in everything(sitegen.build(course).folder)) == is_shown


def test_an_unreleased_answer_is_kept_from_released_pages(course):
    edit(course / "content/2.md", ", sample: 9, vary: true", "")
    telling = "---\nfits:\n  f: {data: zpets, x: weight, y: years}\n---\n{{ f.slope }}"
    write_course(course, {"content/3.md": telling})
    with pytest.raises(sitegen.SitegenError, match=r"3\.md gives away the withheld answer"):
        sitegen.build(course)


@pytest.mark.parametrize(
    ("sound", "broken"), [("x: weight", "z: weight"), ("zimage", "none"), ("## Part", "## Other")]
)
def test_a_mistake_in_an_unreleased_page_only_warns(course, sound, broken):
    edit(course / "content/2.md", sound, broken)
    built = sitegen.build(course)
    assert "will stop the build when the page is released" in built.warnings[0]
    assert b"zpets" not in everything(built.folder)
    with pytest.raises(sitegen.SitegenError):
        sitegen.build(course, as_of="2090-02-01")


@pytest.mark.parametrize(
    ("file", "sound", "broken", "told"),
    [
        ("2.md", "2090-02-01", "1/2/2090", '2.md:3: "release" should be a date'),
        ("course.toml", "america/new york", "Berlin", 'toml:3: "timezone".*"Europe/Berlin"'),
    ],
)
def test_a_doubtful_date_or_zone_stops_the_build(course, file, sound, broken, told):
    edit(course / "content" / file, sound, broken)
    with pytest.raises(sitegen.SitegenError, match=told):
        sitegen.build(course)


FRONT = "---\nwithhold: true\nfits:\n  f: {data: zpets, x: weight, y: years}\n---\n"
QUESTION = "/// exercise | numeric\n    answer: f.slope\nThe slope?\n///\n"


def example(solution):
    return f"/// example\nTry it.\n\n//// solution\n{solution}\n////\n///\n\n"


def built_with(course, text):
    write_course(course, {"content/3.md": text})
    built = sitegen.build(course)
    return built.warnings, everything(built.folder)


def test_a_worked_example_keeps_its_solution_unless_it_tells(course):
    text = FRONT + example("Harmless.") + example("Telling {{ f.slope }}.") + QUESTION
    warnings, site = built_with(course, text + example("    withhold: true\nPrivate."))
    assert [word in site for word in (b"Harmless", b"Telling", b"Private")] == [True, False, False]
    assert [warning[:40] for warning in warnings] == ["content/3.md:17: warning: this worked ex"]


def test_examples_are_the_questions_of_a_withheld_page_with_no_exercise(course):
    assert b"Harmless" not in built_with(course, FRONT + example("Harmless."))[1]
    edit(course / "content/course.toml", "url", "withhold = true\nurl")
    assert b"Harmless" in built_with(course, example("Harmless."))[1]


def test_an_older_site_is_told_once_of_each_solution_that_it_gains(course):
    sitegen.build(course)
    manifest = course / "site/.sitegen-manifest.json"
    manifest.write_text(json.dumps({"files": json.loads(manifest.read_bytes())["files"]}))
    (warning,), _ = built_with(course, FRONT + example("Harmless.") + QUESTION)
    assert "is now in the students' site" in warning
    assert sitegen.build(course).warnings == ()
