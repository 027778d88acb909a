import pytest

from sitegen.problems import SitegenError
from sitegen.storage.output_file import OutputFile, write_files


def save(path, content=b"new", inputs=()):
    file = OutputFile(path, content, [".html", ".csv"])
    return write_files([file], inputs=inputs, home=path.parent)


def test_replaces_a_file_and_makes_folders(write):
    root = write({"a.HTML": "old"})
    save(root / "a.HTML")
    save(root / "deep/er/b.html", iter([b"in ", b"pieces"]))
    assert (root / "a.HTML").read_text() == "new"
    assert (root / "deep/er/b.html").read_text() == "in pieces"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("data.csv", "is an input"),
        ("soft.html", "is an input"),
        ("hard.html", "is an input"),
        ("notes.txt", "must end in .html or .csv"),
        ("notes.html", "must end in .html or .csv"),
        ("folder.html", "is a folder"),
        ("notes.txt/a.html", "cannot write"),
        ("n" * 300 + ".html", "cannot write"),
    ],
)
def test_refuses_what_would_lose_a_file(write, name, cause):
    root = write({"data.csv": "x,y", "notes.txt": "mine", "folder.html/a": ""})
    (root / "soft.html").symlink_to("data.csv")
    (root / "hard.html").hardlink_to(root / "data.csv")
    (root / "notes.html").symlink_to("notes.txt")
    with pytest.raises(SitegenError, match=cause):
        save(root / name, inputs=[root / "data.csv"])
    assert (root / "data.csv").read_text() == "x,y"
    assert (root / "notes.txt").read_text() == "mine"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(write):
    def pieces():
        yield b"half"
        raise KeyboardInterrupt

    root = write({"a.html": "old"})
    with pytest.raises(KeyboardInterrupt):
        save(root / "a.html", pieces())
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.html": "old"}


def test_a_private_file_stays_private(write):
    path = write({"key.csv": "old"}) / "key.csv"
    path.chmod(0o600)
    before = path.stat().st_mode
    save(path)
    assert path.stat().st_mode == before


def test_only_a_file_that_is_not_as_it_was_written_is_set_aside(tmp_path):
    path = tmp_path / "a.csv"
    path.touch()
    assert save(path, b"first") == save(path, b"second") == []
    for marks in (b"second,7", b"second,8"):
        path.write_bytes(marks)
        (warning,) = save(path, b"second")
        assert (tmp_path / warning.message.split('"')[1]).read_bytes() == marks
    assert sorted(p.read_bytes() for p in tmp_path.rglob("a.csv")) == [
        *(b"second", b"second,7", b"second,8")
    ]


def test_a_file_that_cannot_be_set_aside_is_not_replaced(write):
    root = write({"a.csv": "my marks", "set-aside": "a file"})
    with pytest.raises(SitegenError, match=r"a\.csv: .* cannot be moved"):
        save(root / "a.csv")
    assert (root / "a.csv").read_text() == "my marks"
