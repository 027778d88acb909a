import gzip
import io
import struct
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from sitegen.cli import main
from sitegen.course.course import open_course
from sitegen.course.datasets import Datasets
from sitegen.data import limits
from sitegen.data.dataset import load_dataset
from sitegen.problems import SitegenError
from sitegen.publish.report import default_output
from sitegen.publish.site.download import download_csv

FILES = Path(__file__).parent / "files"
every_workbook = pytest.mark.parametrize("name", ["marked.xlsx", "marked.xls", "marked.ods"])
TEXT = b"x,y\n1,4.5\n2,6\n3,0.35\n"


@every_workbook
def test_a_workbook_reads_the_same_however_it_was_saved(name):
    dataset = load_dataset(FILES / name, hidden_rows="drop")
    expected = {
        "x": [987, 1.234, 4, -5.5],
        "share": [7, 12.5, 100, 30],
        "day": [0, 12, 29, 30],
        "moment": [0, 66615 / 86400, 7.5, 8.5],
        "lap": [30, 1.5, 3, 4],
        "twice": [1974, 2.468, 8, -11],
    }
    assert {column: dataset.numbers(column).tolist() for column in expected} == expected
    assert dataset.text("group").tolist() == ["Zoë", "Zoë", "c", "c"]
    assert dataset.text("note").tolist() == ['a  "b"', "two\nlines", "", "007"]
    assert (dataset.about("share").unit, dataset.gap_note("note")) == ("%", "")
    with pytest.raises(SitegenError, match=f'{name}:5: "#DIV/0!" in column "faulty"'):
        dataset.numbers("faulty")


@every_workbook
def test_what_a_workbook_hides_stays_hidden(name):
    with pytest.raises(SitegenError, match=f"{name}:6: this row is hidden"):
        load_dataset(FILES / name)
    offered = download_csv(load_dataset(FILES / name, hidden_rows="drop")).decode()
    assert "twice" in offered
    assert not any(word in offered for word in ("secret", "private", "hidden"))
    assert load_dataset(FILES / name, sheet="key").numbers("x").tolist() == [7, 8, 9]


@pytest.mark.parametrize("name", ["marked.xls", "marked.ods", "survey.sav", "survey.zsav"])
def test_a_file_that_was_cut_short(refusal, name):
    whole = (FILES / name).read_bytes()
    for size in (20, len(whole) // 2, len(whole) * 19 // 20):
        assert "damaged" in refusal(whole[:size])


def test_an_xls_whose_formulas_were_never_worked_out(refusal):
    message = refusal((FILES / "uncalculated.xls").read_bytes())
    assert message.startswith('t.csv:2: in "y", 4 cells are gaps, since their formula')


def test_an_xls_with_a_password(refusal):
    plain = (FILES / "uncalculated.xls").read_bytes()
    second_record, password_record = struct.pack("<HH", 0xE1, 2), struct.pack("<HH", 0x2F, 2)
    assert "has a password" in refusal(plain.replace(second_record, password_record, 1))


def test_a_web_page_named_like_a_workbook(tmp_path):
    (path := tmp_path / "export.xls").write_text("<html><table><tr><td>1</td></tr></table>")
    with pytest.raises(SitegenError, match="this is a web page"):
        load_dataset(path)
    path.write_bytes(TEXT)
    assert load_dataset(path).n_rows == 3


def ods(table, manifest=""):
    spaces = " ".join(
        f'xmlns:{name[0]}{name[-1]}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        archive.writestr(
            "content.xml",
            f'<oe:document-content {spaces}><oe:body><oe:spreadsheet><te:table te:name="a">'
            f"{table}</te:table></oe:spreadsheet></oe:body></oe:document-content>",
        )
    return saved.getvalue()


def cell(value="", times=1):
    start = f'<te:table-cell te:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f"{start}><tt:p>{value}</tt:p></te:table-cell>"
    return f'{start} oe:value-type="float" oe:value="{value}"/>'


def row(*cells, times=1):
    return f'<te:table-row te:number-rows-repeated="{times}">{"".join(cells)}</te:table-row>'


ROWS = row(cell("x"), cell("y")) + row(cell(1, 2), times=2) + row(cell(2), cell(5), cell("", 16000))


def test_repeated_cells_are_data_and_repeated_blanks_cost_nothing(load):
    dataset = load(ods(ROWS + row(cell("", 16384), times=10**12)))
    assert (dataset.columns, dataset.numbers("y").tolist()) == (("x", "y"), [1, 1, 5])


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        (row(cell(), times=10**12) + row(cell(1)), "far outside the table"),
        (row(cell("", 10**12), cell(1)), "5,000 columns"),
        (row(cell(1, 4000), times=10**6), "unpacks to more than the limit"),
    ],
)
def test_repeats_are_counted_before_they_are_written_out(refusal, more, complaint):
    assert complaint in refusal(ods(ROWS + more))


def test_an_ods_with_folded_rows_an_unsaved_formula_or_a_password(load, refusal):
    folded = f'<te:table-row-group te:display="false">{row(cell(3, 2))}</te:table-row-group>'
    assert refusal(ods(ROWS + folded)).startswith("t.csv:5: this row is hidden")
    unsaved = load(ods(ROWS + row(cell(3), '<te:table-cell te:formula="of:=[.A5]*2"/>')))
    assert "1 cell is a gap, since its formula" in unsaved.gap_note("y")
    assert "has a password" in refusal(ods(ROWS, "<encryption-data/>"))


def test_compressed_text_goes_by_the_name_before_both_suffixes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("week.2.CSV.gz")
    path.write_bytes(gzip.compress(TEXT) + gzip.compress(b"4,oops\n5,1\n"))
    Path("week.2.toml").write_text('title = "Week"')
    dataset = load_dataset(path)
    assert (dataset.name, dataset.info.title, dataset.n_rows) == ("week.2", "Week", 5)
    assert default_output(path) == Path("week.2-report.html")
    with pytest.raises(SitegenError, match=r"week.2.CSV.gz:5: .* in week.2.toml"):
        dataset.numbers("y")


def test_compressed_text_is_limited_by_what_it_unpacks_to(refusal, monkeypatch):
    packed = gzip.compress(TEXT * 100)
    assert "its end is missing" in refusal(packed[:-12])
    monkeypatch.setattr(limits, "BYTES", 1000)
    for content in (packed, packed + gzip.compress(TEXT)):
        assert "unpacks to more than the limit" in refusal(content)


def test_a_course_reads_each_kind_and_passes_over_an_original(tmp_path):
    survey = (FILES / "survey.sav").read_bytes()
    files = {
        "content/course.toml": b'title = "T"',
        "datasets/packed.tsv.gz": gzip.compress(TEXT),
        "datasets/packed.toml": b"",
        "datasets/kept.csv": TEXT,
        "datasets/kept.sav": survey,
        "datasets/kept.xls": b"",
        "datasets/survey.SAV": survey,
        "datasets/twice.sav": survey,
        "datasets/twice.dta": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    datasets = Datasets(open_course(tmp_path))
    assert [datasets.load(name).n_rows for name in ("packed.tsv.gz", "kept", "survey")] == [3, 3, 6]
    assert (datasets.described(), datasets.orphans()) == (["packed"], [])
    with pytest.raises(SitegenError, match="give it a name of its own"):
        datasets.load("kept.sav")
    with pytest.raises(SitegenError, match="could be"):
        datasets.load("twice")


def test_a_quiz_attaches_an_original_but_never_the_file_that_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("survey.sav").write_bytes((FILES / "survey.sav").read_bytes())
    Path("a.md").write_text(
        "---\nfits:\n  f: {data: survey, x: agree, y: share}\n---\n"
        "/// exercise | numeric\n    answer: f.slope\nSee [the data](survey.sav).\n///\n"
    )
    command = ["quiz", "a.md", "--format", "moodle", "-o", "quiz.xml"]
    assert "a link never copies" in CliRunner().invoke(main, command).output
    Path("survey.csv").write_bytes(TEXT.replace(b"x,y", b"agree,share"))
    assert CliRunner().invoke(main, command).exit_code == 0
    assert ".sav" in Path("quiz.xml").read_text("utf-8")
