"""`download = true` publishes the table that was read, and nothing else in its file."""

import datetime

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

import sitegen
from tests.sample_course import files_in


@pytest.fixture
def published(write):
    def publish(files, settings=""):
        course = {"content/course.toml": 'title = "T"', "datasets/a.toml": "download = true\n"}
        course["datasets/a.toml"] += settings
        return files_in(sitegen.build(write(course | files)).folder)

    return publish


def test_a_workbook_gives_only_its_visible_table(published, tmp_path):
    book = Workbook()
    sheet = book.active
    sheet.append(["name", "answer", "day", "x", "z"])
    for n, name in enumerate(["=1+1", "Secret", "@home", "Zoë, Z"], 1):
        sheet.append([name, "Secret", datetime.date(2024, 3, n), -n / 2, n * n])
    sheet["A2"].data_type = "s"
    sheet["D2"].comment = Comment("Secret", "")
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["B"].hidden = sheet.column_dimensions["E"].hidden = True
    book.create_sheet("Marks").append(["Secret"])
    book["Marks"].sheet_state = "hidden"
    (tmp_path / "datasets").mkdir()
    book.save(tmp_path / "datasets/a.xlsx")
    links = {"content/b.md": "# B\n[one](../datasets/a.xlsx) [two](../datasets/a.csv)"}
    site = published(links, 'hidden_rows = "drop"\n[columns]\nz = {label = "z"}')
    assert site["datasets/a.csv"].decode("utf-8-sig").splitlines() == [
        "name,day,x,z",
        "'=1+1,2024-03-01,-0.5,1",
        "'@home,2024-03-03,-1.5,9",
        '"Zoë, Z",2024-03-04,-2,16',
    ]
    assert site["b.html"].count(b'href="datasets/a.csv"') == 2
    assert not any(name.endswith(".xlsx") or b"Secret" in file for name, file in site.items())


def test_values_are_those_that_the_lessons_use(published):
    table = """
        # Collected by Secret
        id;sex;mass;when;odd
        001;male;1.234,5;01/03/2024;-1
        002;MALE;-999;02/03/2024;2
        003;male;-2,25;03/03/2024;=A1
        004;-999;7;04/03/2024;4
    """
    settings = 'missing = "-999"\ndate_order = "day-first"'
    assert published({"datasets/a.txt": table}, settings)["datasets/a.csv"].decode().split() == [
        "id,sex,mass,when,odd",
        "001,male,1234.5,2024-03-01,-1",
        "002,male,,2024-03-02,2",
        "003,male,-2.25,2024-03-03,'=A1",
        "004,,7,2024-03-04,4",
    ]


def test_the_download_follows_its_table_and_settings(published):
    table = {"datasets/a.csv": "x,y\n1,2.50\n2,7\n3,5\n"}
    assert published(table)["datasets/a.csv"] == b"x,y\n1,2.50\n2,7\n3,5\n"
    assert published(table, "last_line = 3")["datasets/a.csv"] == b"x,y\n1,2.50\n2,7\n"
