"""Gradebook exports as rosters, and marks as each system's importer wants them.

The shapes are those of Canvas's GradebookExporter and GradebookImporter, and of Moodle's
grade_export_txt and gradeimport_csv_load_data.
"""

import pytest

from tests.publish.marking.classroom import add, line_of, marks_from, saved_file, table_from

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz 1 (77),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,(read only)
"Al, Zoë",101,s01,zal,Stats A,private,8.00,80.00
"Bo, Cy",102,,cbo,Stats B,,,
"""
CANVAS_WITH_SEMICOLONS = """\
\ufeffLastName;FirstName;ID;SIS Login ID;Section;Quiz 1 (77)
    Points Possible;;;;;10,00
Al;Zoë;101;zal;Stats A;8,00
Bo;Cy;102;cbo;Stats B;
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address",\
"Quiz: One (Real)","Course total (Real)","Last downloaded from this course"
Zoë,Al,{},,,zal@example.org,8.00,8.00,1799000000
Cy,Bo,,,,cbo@example.org,-,-,1799000000
"""
FOR_MOODLE = ["First name", "Last name", "ID number", "Email address", "Week 3"]


@pytest.mark.parametrize(
    ("roster", "ids", "system", "expected"),
    [
        (
            CANVAS,
            ["101", "102"],
            "Canvas",
            [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"],
                ["Points Possible", "", "", "", "", "10"],
                ["Al, Zoë", "101", "s01", "zal", "Stats A", "2"],
            ],
        ),
        (
            CANVAS_WITH_SEMICOLONS,
            ["101", "102"],
            "Canvas",
            [
                ["LastName", "FirstName", "ID", "SIS Login ID", "Section", "Week 3"],
                ["Points Possible", "", "", "", "", "10"],
                ["Al", "Zoë", "101", "zal", "Stats A", "2"],
            ],
        ),
        (
            MOODLE.format("007"),
            ["007", "cbo@example.org"],
            "Moodle",
            [FOR_MOODLE, ["Zoë", "Al", "007", "zal@example.org", "2"]],
        ),
        (
            MOODLE.format(""),
            ["zal@example.org", "cbo@example.org"],
            "Moodle",
            [FOR_MOODLE, ["Zoë", "Al", "", "zal@example.org", "2"]],
        ),
    ],
    ids=["Canvas", "Canvas with semicolons", "Moodle", "Moodle with no id numbers"],
)
def test_marks_go_back_where_the_roster_came_from(hand_out, visit, roster, ids, system, expected):
    out = hand_out(roster=roster.encode())
    page = visit(out / "teacher/mark.html")
    add(page, saved_file(out, ids[0], [f"{line_of(out, ids[0])[0]:.2f}"]))
    assert list(marks_from(page)) == ids
    assert table_from(page, f"Download for {system}") == expected
    assert "Stats A" not in (out / f"students/{ids[0]}.html").read_text("utf-8")
