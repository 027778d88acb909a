"""Delimiters, encodings, headers and the lines around a table."""

import numpy as np
import pytest

CLEAN = "x,y\n1,4.5\n2,6\n3,9.25\n"
X, Y = [1, 2, 3], [4.5, 6, 9.25]
SPACED = "1 4.5\n2 6\n3 9.25\n"
SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": "  x      y\n  1   4.5\n  2   6  \n  3   9.25\n",
    "aligned with tabs": "x\t\ty\n1\t4.5\n2\t\t6\n3\t\t\t9.25\n",
    "labels with spaces": "my town   x  y\nNew York  1  4.5\nLeeds     2  6\nSan Jose  3  9.25\n",
    "printed frame": "     town x    y\n New York 1  4.5\n    Leeds 2    6\n San Jose 3 9.25\n",
    "markdown": "| x | y |\n|---|---|\n| 1 | 4.5 |\n| 2 | 6 |\n| 3 | 9.25 |\n",
    "decimal commas": "x;y\n1;4,5\n2;6\n3;9,25\n",
    "decimal commas and spaces": "x y\n1 4,5\n2 6,0\n3 9,25\n",
    "quoted decimal commas": 'x,y\n1,"4,5"\n2,6\n3,"9,25"\n',
    "commas on every line too": "x;y;a, b\n1;4,5;u\n2;6,0;v\n3;9,25;w\n",
    "semicolons on every row too": "x,y,tags\n1,4.5,a;b\n2,6,c;d\n3,9.25,e;f\n",
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": ("Größe in €\n" + CLEAN).encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "My results\n\n" + CLEAN,
    "padded title": "My results,\n,\n" + CLEAN,
    "title with a comma": "Run 2, Tuesday\n" + CLEAN,
    "export details": "Instrument,AB-2\nRate,100\nDate,2024-01-31\nOperator,Ann\n" + CLEAN,
    "long preamble": "".join(f"Setting {n}: on\n" for n in range(300)) + CLEAN,
    "comments": '# a 5" pipe, cold\nx,y\n1,4.5\n# paused\n2,6\n# 7,7\n3,9.25\n# end\n',
    "names in a comment": "# made by numpy\n# x y\n1 4.5\n2 6\n3 9.25\n",
    **{
        f"names after {sign}": f"{sign} run 3, cold\n{sign} x y\n{sign} taken by hand\n{SPACED}"
        for sign in ("#", "%", ";", "!", "*", "--", "//", "'", "REM")
    },
    **{f"names after one {sign}": f"{sign} x y\n{SPACED}" for sign in ("%", ";", "!", "--")},
    "a sign that touches its name": "%x y\n" + SPACED,
    "a sign before a tab": "%\tx\ty\n" + SPACED.replace(" ", "\t"),
    "names with commas in a comment": "% Model,a.mph\n% x,y\n" + SPACED.replace(" ", ","),
    "spaced names over commas": "# x y\n" + SPACED.replace(" ", ","),
    "a label before the names": "# Columns: x, y\n" + SPACED,
    "units in a comment": "# x y\n# s kg\n" + SPACED,
    "names placed over some columns": (
        "#          whole   its\n#            x     y     no. of\n"
        + "".join(f" 1990   {x}   {x}.0   {y:4.2f}    31.25\n" for x, y in zip(X, Y, strict=True))
    ),
    "two lines of names": "a,b,c\nx,y,z\n1,4.5,0\n2,6,0\n3,9.25,0\n",
    "a survey's header": (
        'x,y,z\n"Rate it, please",Rate it,Rate it\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n'
        "1,4.5,0\n2,6,0\n3,9.25,0\n"
    ),
    "a percent sign in a name": "% done,x,y\n5,1,4.5\n7,2,6\n9,3,9.25\n",
    "code fence": "```csv\n" + CLEAN + "```\n",
    "rule": "x  y\n-  ----\n1  4.5\n2  6\n3  9.25\n",
    "units": "x,y\ns,kg\n1,4.5\n2,6\n3,9.25\n",
    "title and units": "Results\nx,y\n(furlongs),[stones]\n1,4.5\n2,6\n3,9.25\n",
    "one unit": "x,y\n,m/s\n1,4.5\n2,6\n3,9.25\n",
    "group names": "Who,Measures,\nname,x,y\na,1,4.5\nb,2,6\nc,3,9.25\n",
    "blank rows": 'x,y\n\n1,4.5\n , \n2,6\n"",""\n3,9.25\n,\n\n',
    "blank columns": ",x,,y,\n,1,,4.5,\n,2,,6,\n,3,,9.25,\n",
    "trailing delimiter": "x,y\n1,4.5,\n2,6,\n3,9.25,\n",
    "some trailing delimiters": "x,y\n1,4.5,\n2,6\n3,9.25\n",
    "absent notes": "x,y,notes\n1,4.5\n2,6,late\n3,9.25\n",
    "pandas row names": ",x,y\n0,1,4.5\n1,2,6\n2,3,9.25\n",
    "write.csv": '"","x","y"\n"1",1,4.5\n"2",2,6\n"3",3,9.25\n',
    "write.table": '"x" "y"\n"a b" 1 4.5\n"c" 2 6\n"d" 3 9.25\n',
    "write.table unquoted": "x\ty\n1\t1\t4.5\n2\t2\t6\n3\t3\t9.25\n",
    "header case and spaces": CLEAN.replace("x,y", " X , Y\u00a0"),
    "all quoted": '"x","y"\n"1","4.5"\n"2","6"\n"3","9.25"\n',
    "spaces around quotes": '"x", "y", "z"\n1, "4.5" , "a, b"\n2, 6, c\n3, 9.25, d\n',
    "stray quotes": 'x,y,z\n1,4.5,5\'10"\n2,6,6\'1"\n3,9.25,"open\n',
    "quoted line break": 'x,y,z\n1,4.5,"a\n7,7"\n2,6,c\n3,9.25,d\n',
    "repeated header": "x,y\n1,4.5\nx,y\n2,6\n3,9.25\n",
    "footnote": CLEAN + "Source: my notebook\n",
    "footnotes after a gap": CLEAN + "\nMeasured twice, by hand\n* rounded\n",
    "footnote with a year": CLEAN + "\nSource: Galton, 1886\n",
    "hash in a label": "who,x,y\n#1 seed,1,4.5\nb,2,6\n#3,3,9.25\n",
    "a row that stops early": "x,y,z\n1,4.5,7\n2,6\n3,9.25,8\n",
    "units in the cells": "x,y\n1 day,4.5kg\n2 days,6 kg\n3 days,9.25 kg\n",
    "units and decimal commas": "x;y\n1 °C;4,5 m/s\n2 °C;6 m/s\n3 °C;9,25 m/s\n",
    "hash as a header": "#,x,y\n1,1,4.5\n2,2,6\n3,3,9.25\n",
    "a name like a total": "who,x,y\nTotal Corn,1,4.5\nAnn,2,6\nMax,3,9.25\n",
    "a rating like a summary": "rated,x,y\nAverage,1,4.5\nGood,2,6\nAverage,3,9.25\n",
    "faults in unused columns": "x,y,z,z,w\n1,4.5,1,,1\n2,6,oops,,2\n3,9.25,3,1,3%\n",
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_reads_as_the_clean_file(load, form):
    dataset = load(SAME[form])
    assert dataset.numbers("x").tolist() == X
    assert dataset.numbers("y").tolist() == Y


REFUSED = {
    "empty": ("", "t.csv: this table is empty."),
    "header only": ("x,y\n", "t.csv:1: this table has no rows of data."),
    "no header": ("1,4\n2,6\n3,9\n", "t.csv:1:", "header_line = 0", "--header-line"),
    "no header, labels": ("Cat,1,4\nDog,2,6\nPig,3,9\n", "t.csv:1:", "header_line = 0"),
    "too few names in a comment": ("# x y\n7 1 4\n9 2 6\n", "t.csv:1:", "do not line up"),
    "too many names in a comment": ("# t x y z\n1 4\n2 6\n", "t.csv:1:", "header_line = 0"),
    "too many names": ("body x y\n1 4\n2 6\n", "t.csv:1:", "do not line up with the 2 columns"),
    "a sign for a name": ("%,x,y\n1,4\n2,6\n", "t.csv:1:", "do not line up"),
    "a label counted as a name": ("# Columns: x y\n7 1 4\n9 2 6\n", "t.csv:1:", "do not line up"),
    "units counted as names": ("# x (s) y (m)\n7 1 4 3\n9 2 6 5\n", "t.csv:1:", "do not line up"),
    "repeated name": ("x,y,y\n1,2,3\n4,5,6\n", "t.csv:1:", '"y (column 2)" or "y (column 3)"'),
    "names apart by case": ("X,x ,Y,Y_\n1,2,3,4\n4,5,6,7\n", "t.csv:1:", '"Y" or "Y_"'),
    "long row": ("x,y\n1,2\n3,1,234\n5,6\n", "t.csv:3: this line has 3 cells"),
    "unquoted decimal commas": ("x,y\n1,4,5\n2,6,5\n3,9,5\n", "t.csv:2: this line has 3 cells"),
    "the same with labels": ("y,x\nAnn,4,5\nBo,6,5\n", "t.csv:2: this line has 3 cells"),
    "spilt into notes": ("x,y,note\n1,2,\n3,1,234,\n5,6,\n", "t.csv:3: this line has 4 cells"),
    "short row, shifted": ("n,x,y\na,1,2\n4,6\nc,8,9\n", "t.csv:3: this line has 2 cells"),
    "short row among spaces": ("x y z\n1 2 3\n4 6\n7 8 9\n", "t.csv:3: this line has 2 cells"),
    "ditto marks": ('g,x,y\na,1,2\n",3,4\n",5,6\nb,7,8\n', "t.csv:3: a quote opens here"),
    "nul": (b"x,y\n1,2\n3,4\x005\n", "t.csv:3:", "NUL"),
    "utf-16 with no mark": (CLEAN.encode("utf-16-le"), 'encoding = "utf-16-le"'),
    "picture": (b"\x89PNG\r\n\x1a\n\x81\x8d\x00", "t.csv: this file is not text"),
    "old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
    "second table": (CLEAN + "\nu,v\n7,8\n9,9\n", 't.csv:6: "u"', "last_line = 4"),
    "words on the first row": ("x,y\n<1,<2\n2,3\n4,5\n5,7\n", 't.csv:2: "<1"', "first_line = 3"),
    "total": (CLEAN + "Total,19.75\n", "t.csv:5:", 'totals = "drop" or "keep"', "--totals"),
    "labelled total": ("n,x,y\na,1,2\nb,3,4\nGrand Total,4,6\n", "t.csv:4:", "totals"),
    "subtotal": ("n,x,y\na,1,2\nb,3,4\nEast total,4,6\nc,1,1\nd,2,7\n", "t.csv:4:", "totals"),
    "mean": ("n,x,y\na,1,2\nb,3,4\nc,2,3\nMean,2,3\nSD,1,1\n", "t.csv:5:", "totals"),
    "bare total": ("x,y\n1,2\n2,5\n3,4\n4,9\n10,20\n", "t.csv:6:", "sum of the other rows"),
    "bare mean": ("n,x,y\na,1,2\nb,3,4\nc,5,9\n\n,3,5\n", "t.csv:6:", "mean of the other rows"),
    "two units": ("x,y\n1,12 kg\n2,13 kg\n3,500 g\n", 't.csv:4: "500 g"', "not in kg"),
    "a unit left off": ("x,y\n1,12 kg\n2,500\n3,5 kg\n", 't.csv:3: "500"', "not in kg"),
    "decades": ("x,y\n1980s,1\n1990s,2\n2000s,4\n", 't.csv:2: "1980s"'),
    "means set apart": ("x,y\n1,2\n3,4\n5,9\n\n3,5\n1.6,2.9\n", "t.csv:6:", "mean of the other"),
    "a mean by another name": ("n,x,y\na,1,2\nb,3,4\nc,5,9\nMean score,3,5\n", "t.csv:5:", "mean"),
    "full marks": ("n,x,y\n  Points Possible,9,9\na,1,2\nb,3,4\n", "t.csv:2:", "full marks"),
    "school years": ("x,y\n2009-10,1\n2010-11,2\n2011-12,4\n", "t.csv:2:", "two years"),
    "past midnight": ("x,y\n23:58:00,1\n23:59:00,2\n0:00:00,4\n", "t.csv:4:", "next day"),
    "days with no year": ("x,y\nJan-20,1\nJan-21,2\nJan-22,4\n", "t.csv:2:", "day or in a year"),
    "half a time": ("x,y\n9:00,1\n9:30,2\n10:00,4\n", "t.csv:2:", "hours or minutes"),
    "total on top": ("n,x,y\nWorld,10,20\na,1,2\nb,2,5\nc,3,4\nd,4,9\n", "t.csv:2:", "sum of"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_doubtful_layout_names_its_line_and_cause(refusal, form):
    content, *wanted = REFUSED[form]
    message = refusal(content)
    assert all(part in message for part in wanted), message


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        (CLEAN + "Total,19.75\n", {"totals": "drop"}),
        (CLEAN + "\nu,v\n7,8\n", {"last_line": 4}),
        ("a,b,c\nx,y,z\n1,4.5,0\n2,6,0\n3,9.25,0\n", {"header_line": 2}),
        ("x,y\nHow old?,How tall?\n1,4.5\n2,6\n3,9.25\n", {"header_line": 1, "first_line": 3}),
        (CLEAN.encode("utf-16-le"), {"encoding": "utf-16-le"}),
        (CLEAN.replace(",", " "), {"delimiter": "space"}),
    ],
)
def test_a_setting_settles_it(load, content, settings):
    dataset = load(content, **settings)
    assert (dataset.numbers("x").tolist(), dataset.numbers("y").tolist()) == (X, Y)


def test_totals_can_be_kept(load):
    assert load("x,y\n1,2\n2,5\n3,4\n4,9\n10,20\n", totals="keep").n_rows == 5


def test_one_column_that_happens_to_add_up_is_data(load):
    assert load("x,y\n1,2\n2,5\n3,4\n4,9\n10,11\n").n_rows == 5


def test_a_table_without_names(load):
    dataset = load("1,4\n2,6\n", header_line=0)
    assert dataset.columns == ("column 1", "column 2")
    assert dataset.numbers("column 2").tolist() == [4, 6]


def test_with_no_header_no_row_is_taken_for_a_title(load, refusal):
    assert load("# made up\n1,52,NA,NA\n2,41,NA,NA\n4,4,2,3\n5,5,1,3\n", header_line=0).n_rows == 4
    with pytest.raises(Exception, match="first_line = 2"):
        load("Title,\n1,4\n2,6\n3,9\n", header_line=0).numbers("column 1")


def test_years_can_name_columns(load):
    assert load("team,2018,2019\na,0.5,0.6\nb,0.4,0.3\n").numbers("2019").tolist() == [0.6, 0.3]


def test_a_table_of_words_has_a_header_too(load):
    dataset = load("Class list\nname,group\nAnn Lee,red\nBo,blue\n")
    assert dataset.text("name").tolist() == ["Ann Lee", "Bo"]
    assert load("name\nAnn Lee\nBo Ray\n").text("name").tolist() == ["Ann Lee", "Bo Ray"]


def test_export_details_above_names_and_values(load):
    dataset = load("Exported,2024-01-31\nRows,3\n\nname,score\na,1\nb,2\nc,4\n")
    assert dataset.numbers("score").tolist() == [1, 2, 4]


def test_words_below_sparse_rows_are_not_the_header(refusal):
    assert refusal("x,y\n1,\n,2\nu,v\n3,4\n5,6\n").startswith('t.csv:4: "u"')


def test_a_repeated_name_is_reached_by_its_place(load):
    assert load("x,y,y\n1,2,3\n4,5,6\n").numbers("y (column 3)").tolist() == [3, 6]


def test_lines_are_those_of_a_spreadsheet(load):
    dataset = load('Title\n\nx,y,z\ns,kg,\n1,2,"a\nb"\n\n3,,c\n5,6,d\n')
    assert dataset.lines(np.arange(3)).tolist() == [5, 7, 8]
    assert (dataset.about("x").unit, dataset.about("y").unit) == ("s", "kg")


def test_a_last_row_with_gaps_is_still_a_row(load):
    assert load("name,x,y\nCat,1,2\nDog,3,4\nZebra,,\n").n_rows == 3


def test_a_gap_in_aligned_text_stays_in_its_column(load):
    dataset = load("x    y    z\n1    4    7\n2         8\n3    6    9\n")
    np.testing.assert_array_equal(dataset.numbers("y"), [4, np.nan, 6])


def test_notes_give_lines_and_none_of_their_text(load):
    dataset = load("Secret\nx,y\n1,2\n# secret\n3,4\nx,y\n5,7\nTotal,13\nSecret\n", totals="drop")
    assert dataset.notes == (
        "Line 1 was passed over as text above the table.",
        "Line 4 was passed over as comment.",
        "Line 6 was passed over as a repeat of the header.",
        "Line 9 was passed over as text below the table.",
        "Line 8 was passed over as totals.",
    )


def test_row_names_are_not_offered_as_x_or_y(load):
    assert load(SAME["pandas row names"]).number_columns() == ["x", "y"]
    assert load(SAME["write.csv"]).number_columns() == ["x", "y"]
