import csv
import re
from pathlib import Path

import numpy as np
import pytest

from sitegen.publish.variants import export as variants
from tests.sample_course import edit, files_in

LESSON = "content/hw.md"
HOMEWORK = """
    ---
    title: Homework
    withhold: false
    fits:
      own: {data: class, x: hours, y: mark, sample: 6, vary: true}
      made: {simulate: {shape: line, n: 9, sd_x: 0.003}, vary: true}
      fixed: {data: class, x: hours, y: mark}
    expect:
      - own.slope > fixed.slope
    ---

    /// exercise
    //// part | numeric
        answer: own.slope
    What is the slope?
    ////

    //// part | blanks
    The other has slope [[ = made.slope ]] and intercept [[ = made.intercept ]].
    ////

    //// part | open
    Why?

    ///// solution
    Zanzibar has {{ own.n }} rows.
    /////
    ////
    ///
"""
CLASS = "pupil,hours,mark,phone\n" + "".join(
    f"Pupil{n},{n * 7 % 41 / 7!r},{n * n % 13 + n * 7 % 41 - 20},555{n}\n" for n in range(40)
)


@pytest.fixture
def make(write, run, tmp_path):
    write({"content/course.toml": 'title = "T"', LESSON: HOMEWORK, "datasets/class.csv": CLASS})

    def make_variants(*words, roster=None, out="out", lesson=LESSON):
        if roster is not None:
            write({"roster.csv": roster})
            words = (*words, "--roster", "roster.csv")
        result = run("handout", lesson, "-o", out, *words)
        assert result.exit_code == 0, result.output
        return files_in(Path(out))

    return make_variants


def rows_of(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def line_of(content, x, y):
    rows = rows_of(content)
    return np.polyfit([float(row[x]) for row in rows], [float(row[y]) for row in rows], 1)


def data_in(files):
    return {name: data for name, data in files.items() if re.match(r"students/.*\.csv", name)}


def test_the_key_follows_from_each_students_own_file(make):
    files = make("--variants", 12)
    key = rows_of(files["teacher/key.csv"])
    assert [row["id"] for row in key] == [str(n) for n in range(1, 13)]
    assert len(set(data_in(files).values())) == 24
    overall, _ = line_of(CLASS.encode(), "hours", "mark")
    for row in key:
        slope, _ = line_of(files[f"students/{row['id']}-own.csv"], "hours", "mark")
        made = line_of(files[f"students/{row['id']}-made.csv"], "x", "y")
        answers = [float(row[f"Exercise 1.1 {part}"]) for part in ("A", "B (1)", "B (2)")]
        assert answers == pytest.approx([slope, *made], rel=1e-10)
        assert slope > overall
        assert row["Exercise 1.1 C"] == "Zanzibar has 6 rows."
        assert row["Exercise 1.1 A accept"].encode() in files["teacher/key.html"]


def test_what_is_handed_out_holds_no_answer_and_no_other_column(make):
    files = make("--variants", 2, "--solutions")
    handed_out = {name: data for name, data in files.items() if name.startswith("students/")}
    assert len(handed_out) == 6
    for content in handed_out.values():
        assert not re.search(rb"Zanzibar|data-key='|Pupil[0-9]", content)
    assert list(rows_of(files["students/1-own.csv"])[0]) == ["hours", "mark"]
    assert b"Zanzibar" in files["teacher/solutions/2.html"]
    assert not any("solutions" in name for name in make("--variants", 2))


def test_a_draw_depends_only_on_the_seed_lesson_fit_and_id(make, tmp_path, monkeypatch):
    before = data_in(make(roster="id,name\nb,Bo\na,Al\n"))
    new = "/// exercise | numeric\n    answer: own.r\nWhat is r?\n///\n\n/// exercise\n"
    edit(tmp_path / LESSON, "/// exercise\n", new)
    after = data_in(make(roster="id,name\nc,Cy\na,Alan\nb,Bo\n"))
    assert len(before) == 4 and before.items() < after.items()
    monkeypatch.chdir(tmp_path / "content")
    assert data_in(make("--roster", "../roster.csv", lesson="hw.md", out="../other")) == after
    edit(tmp_path / "content/course.toml", "title", "seed = 1\ntitle")
    reseeded = data_in(make("--roster", "../roster.csv", lesson="hw.md", out="../other"))
    assert not reseeded.items() & after.items()


def test_helper_processes_change_nothing(make, monkeypatch):
    monkeypatch.setattr(variants, "spare_cores", lambda: 0)
    alone = make("--variants", 60)
    monkeypatch.setattr(variants, "spare_cores", lambda: 1)
    assert make("--variants", 60, out="shared") == alone


def test_ids_stay_as_typed_and_are_safe_as_files_and_cells(make):
    ids = [
        "007",
        "7",
        "1e3",
        "NA",
        "CON",
        "nul.x",
        "../up",
        "a:b",
        "a?b",
        "dot.",
        "=1+1",
        "é" * 300,
    ]
    names = ["=HYPERLINK(1)", "@x", "<b>Bo</b>", *[""] * 9]
    files = make(
        roster="ID;Name\n" + "".join(f"{i};{n}\n" for i, n in zip(ids, names, strict=True))
    )
    key = rows_of(files["teacher/key.csv"])
    assert [row["id"] for row in key] == [f"'{id}" if id[0] == "=" else id for id in ids]
    assert [row["name"] for row in key[:2]] == ["'=HYPERLINK(1)", "'@x"]
    sheets = [row["sheet"] for row in key]
    assert sheets[:4] == ["007.html", "7.html", "1e3.html", "NA.html"] and len(set(sheets)) == 12
    for name in sheets:
        assert f"students/{name}" in files and len(name.encode()) < 200
        assert not re.search(r'(?i)[<>:"/\\|?*]|^\.|^(con|nul)\.', name)
    assert b"<b>Bo" not in files["students/1e3.html"] + files["teacher/key.html"]


@pytest.mark.parametrize(
    ("roster", "ids"),
    [
        ("id\n1\n2\n3\n", ["1", "2", "3"]),
        ("id,name\nguest,Al\n1,Bo\n2,Cy\n3,Di\n4,Ed\n5,Fi\nlate,\n", ["guest", *"12345", "late"]),
        ("id,name\n#1,Al\n#2,Bo\n", ["#1", "#2"]),
        ("Class of 2026\n\nname,id,email\nAl,01,a@x\n,,\nBo,02,b@x\n", ["01", "02"]),
        ("id\tname\r\n01\tZoë\r\n".encode("utf-16"), ["01"]),
    ],
)
def test_no_student_is_lost_from_a_roster(make, roster, ids):
    assert [row["id"] for row in rows_of(make(roster=roster)["teacher/key.csv"])] == ids


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("id,name\n1,Al\n\n2,Bo\n1,Cy\n", 'r.csv:5: the id "1" is also on line 2.'),
        ("id,name\n1,Al\n ,Bo\n", 'r.csv:3: this row has no "id".'),
        ("id\nab\nAB\n", 'r.csv:3: the id "AB" differs only in capitals from "ab" on line 2'),
        ("number,name\n1,Al\n", 'no column "id"'),
        ("id,name\n", "no rows"),
        pytest.param("id\n" + "\n".join(map(str, range(2001))), "limit is 2,000", id="too long"),
    ],
)
def test_a_bad_roster_is_refused_by_line(make, write, run, roster, message):
    write({"r.csv": roster})
    result = run("handout", LESSON, "-o", "out", "--roster", "r.csv")
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("old", "new", "out", "message"),
    [
        ("vary: true", "seed: 2", "out", 'content/hw.md: no fit has "vary: true"'),
        ("> fixed.slope", "> 1000", "out", 'None of 100 draws for "1"'),
        ("own.n", "own.m", "out", "content/hw.md:26: "),
        ("", "", "content/out", "would be mixed with the sources"),
        ("", "", "site/homework", "is a folder for students"),
    ],
)
def test_mistakes_are_explained(make, write, run, old, new, out, message):
    write({LESSON: HOMEWORK.replace(old, new)})
    result = run("handout", LESSON, "-o", out, "--variants", 3)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert not Path(out).exists()


def test_lone_lessons_with_dates_groups_weights_and_computed_options(write, run):
    days = "".join(f"2024-01-{n + 1:02},{n * n % 11},{'=ab'[n % 3]}x,{n + 1}\n" for n in range(20))
    fit = "{data: t, x: day, y: y, group: g, weights: w, sample: {{ size }}, vary: true}"
    lesson = f"---\nvalues: {{size: 4 + 5}}\nfits:\n  f: {fit}\n---\n"
    lesson += "/// exercise | numeric\n    answer: f.intercept\nWhat?\n///\n"
    write({"t.csv": "day,y,g,w\n" + days, "a.md": lesson, "b.md": lesson})
    assert run("handout", "a.md", "b.md", "-o", "out", "--variants", 1).exit_code == 0
    files = files_in(Path("out"))
    for lesson in (1, 2):
        rows = rows_of(files[f"students/1-{lesson}-f.csv"])
        assert re.fullmatch("day,days since 2024-01-..,y,g,weights", ",".join(rows[0]))
        assert len(rows) == 9 and not any(row["g"].startswith("=") for row in rows)
        x, y, w = (
            np.array([float(r[c]) for r in rows]) for c in (list(rows[0])[1], "y", "weights")
        )
        answer = rows_of(files["teacher/key.csv"])[0][f"Exercise {lesson}.1"]
        assert float(answer) == pytest.approx(np.polyfit(x, y, 1, w=np.sqrt(w))[1])


@pytest.mark.parametrize(
    "roster",
    [
        "Student ID;Name\n01;Al Bo\n",
        "student_id,full_name\n01,Al Bo\n",
        "First name,Last name,ID number,Email address\nAl,Bo,01,a@x\n",
        "Student,ID,SIS User ID\nAl Bo,01,9\n",
    ],
)
def test_a_roster_may_have_the_headers_of_a_class_list(make, roster):
    (row,) = rows_of(make(roster=roster)["teacher/key.csv"])
    assert (row["id"], row["name"]) == ("01", "Al Bo")


def asking_for_the_slope(rest):
    head = HOMEWORK[: HOMEWORK.index("    /// exercise")].replace("withhold: false", "")
    return (
        f"{head}    /// exercise | numeric\n        answer: own.slope\n    Q\n    ///\n\n    {rest}"
    )


def test_every_variant_is_searched_for_its_own_answers(make, write, run):
    write({LESSON: asking_for_the_slope("")})
    slopes = [line_of(data, "hours", "mark")[0] for data in data_in_own(make("--variants", 6))]
    # Only a student whose slope is steeper than the first's is shown it.
    assert max(slopes) > slopes[0] + 1e-3
    write(
        {
            LESSON: asking_for_the_slope(
                f"{{{{ own.slope if own.slope > {slopes[0] + 1e-3} else 0 }}}}"
            )
        }
    )
    result = run("handout", LESSON, "-o", "other", "--variants", 6)
    assert (result.exit_code, Path("other").exists()) == (1, False)
    assert re.search('with the data drawn for "0*[2-6]", .* gives away', result.output)


def test_a_number_that_is_one_students_answer_by_chance_stops_nothing(make, write):
    write({LESSON: asking_for_the_slope("")})
    first = line_of(data_in_own(make("--variants", 3))[0], "hours", "mark")[0]
    write({LESSON: asking_for_the_slope(f"Last year it rained {first:.2f} cm.")})
    assert f"{first:.2f} cm".encode() in make("--variants", 3)["students/1.html"]


def test_a_typed_answer_that_every_student_shares_stops_the_sheets(make, write, run):
    slope = line_of(CLASS.encode(), "hours", "mark")[0]
    write({LESSON: asking_for_the_slope(f"It is {slope:.2f}.").replace("r: own", "r: fixed")})
    assert "gives away" in run("handout", LESSON, "-o", "out", "--variants", 3).output


def data_in_own(files):
    return [data for name, data in sorted(data_in(files).items()) if name.endswith("-own.csv")]


def test_the_key_has_the_hidden_columns_of_each_table(make, write):
    lesson = """
        ---
        fits:
          own: {data: class, x: hours, y: mark, sample: 4, vary: true}
          hand: {points: {x: [1, 2, 3, 4, 5], y: [2, 4, 5, 4, 5]}}
        ---

        /// exercise | open
        Fill it in.

        //// table
            fit: own
            hide: residual
            decimals: 3
        ////
        ///

        /// table
            fit: hand
            hide: [fitted, residual]
            worked: 1
            totals: sum
        By hand.
        ///
    """
    write({LESSON: lesson})
    files = make("--variants", 2)
    for row in rows_of(files["teacher/key.csv"]):
        data = files[f"students/{row['id']}-own.csv"]
        line = line_of(data, "hours", "mark")
        points = sorted((float(r["hours"]), float(r["mark"])) for r in rows_of(data))
        cells = row["Exercise 1.1, Table: Residual"].replace("−", "-").split("; ")
        residuals = [y - np.polyval(line, x) for x, y in points]
        assert list(map(float, cells)) == pytest.approx(residuals, abs=0.0005)
        assert row["Table 1.1: Predicted"] == "2.8; 3.4; 4.0; 4.6; 5.2; Sum 20.0"
    assert "−0.8; 0.6; 1.0; −0.6; −0.2; Sum 0.0" in files["teacher/key.html"].decode()
