import errno
import itertools
import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sitegen.problems import SitegenError
from sitegen.storage.manifest import MANIFEST, fingerprint
from sitegen.storage.output_folder import STAGING, Promised, write_folder

OLD = {"index.html": b"old", "gone/deep/a.html": b"a", "same.css": b"css", "x": b"file"}
NEW = {"index.html": b"new", "fresh/b.html": b"b", "same.css": b"css", "x/y": b"y", "gone": b"g"}


def publish(folder, files, inputs=()):
    return write_folder(folder, files, audience="students", inputs=inputs, home=folder.parent)


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def test_an_updated_folder_equals_a_fresh_one(tmp_path):
    publish(tmp_path / "used", OLD)
    untouched = (tmp_path / "used/same.css").stat().st_ino
    written = publish(tmp_path / "used", NEW)
    publish(tmp_path / "fresh", NEW)
    assert tree(tmp_path / "used") == tree(tmp_path / "fresh")
    assert written.removed == ("gone/deep/a.html", "x")
    assert (tmp_path / "used/same.css").stat().st_ino == untouched


def test_promised_content_is_made_only_when_the_folder_lacks_it(tmp_path):
    made = []
    files = {"a": Promised(fingerprint(b"a"), lambda: made.append(1) or b"a")}
    publish(tmp_path, files)
    publish(tmp_path, files)
    assert made == [1]
    (tmp_path / "a").unlink()
    publish(tmp_path, files)
    assert (tmp_path / "a").read_text() == "a"


def test_other_files_are_kept_and_edited_ones_are_set_aside(write):
    root = write({"out/grades.txt": "A", "out/gone/mine.txt": "B"})
    out = root / "out"
    publish(out, OLD)
    for name in ("x", "index.html", "same.css"):
        (out / name).write_text(f"my {name}")
    written = publish(out, {"index.html": b"new", "same.css": b"css"})
    theirs = {"grades.txt", "gone", "gone/mine.txt"}
    assert set(tree(out)) == {MANIFEST, "index.html", "same.css", *theirs}
    (kept,) = root.glob("set-aside/*/out")
    assert tree(kept) == {name: f"my {name}".encode() for name in ("x", "index.html", "same.css")}
    assert f'was edited, so it has been moved to "{kept.as_posix()}/x"' in str(written.warnings[0])


def test_an_edit_made_while_files_are_staged_is_kept(tmp_path):
    def slowly():
        (tmp_path / "out/x").write_text("marks")
        return b"next"

    publish(tmp_path / "out", OLD)
    publish(tmp_path / "out", {"x": Promised("", slowly)})
    assert [path.read_text() for path in tmp_path.glob("set-aside/*/out/x")] == ["marks"]


@pytest.mark.parametrize("name", [*sorted((OLD | NEW).keys() - {"same.css"}), MANIFEST])
def test_a_file_in_use_is_named_and_nothing_changes(tmp_path, hold_open, name):
    publish(tmp_path / "out", OLD)
    (tmp_path / "out/index.html").write_text("edited")
    before = tree(tmp_path)
    hold_open(tmp_path / "out" / name)
    with pytest.raises(SitegenError, match=f"out/{name}: cannot .* close it"):
        publish(tmp_path / "out", NEW)
    assert tree(tmp_path) == before


def test_a_write_that_cannot_be_taken_back_says_so_and_loses_nothing(tmp_path, monkeypatch):
    out, rename = tmp_path / "out", Path.replace

    def refuse_after_one(source, target):
        if (out / "a").read_bytes() == b"new":
            raise PermissionError(errno.EACCES, "Access is denied", str(target))
        return rename(source, target)

    publish(out, {"a": b"old", "b": b"old"})
    (out / "a").write_text("marks")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse_after_one)
        patch.setattr("sitegen.storage.changes._PAUSES", ())
        with pytest.raises(SitegenError, match="out/a: cannot put this back"):
            publish(out, {"a": b"new", "b": b"new"})
    assert publish(out, {"a": b"new", "b": b"new"}).changed == ("b",)
    assert [path.read_text() for path in tmp_path.glob("set-aside/*/out/a")] == ["marks"]


def test_writers_take_turns(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        written = list(pool.map(publish, [tmp_path / "out"] * 24, [OLD, NEW] * 12))
    assert not any(each.warnings for each in written)
    publish(tmp_path / "old", OLD)
    publish(tmp_path / "new", NEW)
    assert tree(tmp_path / "out") in (tree(tmp_path / "old"), tree(tmp_path / "new"))


@pytest.mark.parametrize("name", ["index.html", "index.html/inside", "fresh"])
def test_a_file_in_the_way_stops_everything(write, name):
    root = write({name: "mine"})
    before = tree(root)
    with pytest.raises(SitegenError, match=f"{name.split('/')[0]}: sitegen did not write this"):
        publish(root, NEW)
    assert tree(root) == before


@pytest.mark.parametrize("out", [".", "..", "datasets", "content/new", "link", "site/../content"])
def test_refuses_to_mix_output_with_sources(write, out):
    root = write({"c/content/a.md": "", "c/datasets/a.csv": ""}) / "c"
    (root / "link").symlink_to("datasets")
    with pytest.raises(SitegenError, match="mixed with the sources"):
        publish(root / out, NEW, [root / "content", root / "datasets"])


def test_a_tampered_manifest_reaches_nothing_outside_or_unknown(write):
    root = write({"secret.txt": "s", "away/b.html": "s", "out/grades.txt": "A"})
    out = root / "out"
    (out / "link").symlink_to(root / "away")
    (out / STAGING).symlink_to(root / "away")
    names = ["../secret.txt", str(root / "secret.txt"), "link/b.html", "grades.txt", "\0", "."]
    (out / MANIFEST).write_text(json.dumps({"files": dict.fromkeys(names, fingerprint(b"s"))}))
    publish(out, NEW)
    assert (root / "secret.txt").exists()
    assert (root / "away/b.html").exists()
    assert [path.read_text() for path in root.rglob("grades.txt")] == ["A"]


@pytest.mark.parametrize("link", ["fresh", "index.html"])
def test_never_writes_through_a_link(write, link):
    root = write({"away/b.html": "mine"})
    publish(root / "out", {"index.html": b""})
    (root / "out" / link).unlink(missing_ok=True)
    (root / "out" / link).symlink_to(root / ("away" if link == "fresh" else "away/b.html"))
    with pytest.raises(SitegenError, match="did not write this"):
        publish(root / "out", NEW)
    assert tree(root / "away") == {"b.html": b"mine"}


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"files": 3}', b"\xff\x00", b"[" * 100_000])
def test_a_damaged_manifest_is_restored(tmp_path, damage):
    publish(tmp_path, NEW)
    before = tree(tmp_path)
    (tmp_path / MANIFEST).write_bytes(damage)
    publish(tmp_path, NEW)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("names", [("A.html", "a.html"), ("L/a", "l/b"), ("é", "e\u0301")])
def test_names_that_clash_on_other_disks_are_reported(tmp_path, names):
    with pytest.raises(SitegenError, match="ignores capitals"):
        publish(tmp_path, dict.fromkeys(names, b""))


def test_a_full_disk_leaves_the_last_good_output(tmp_path, monkeypatch):
    publish(tmp_path, OLD)
    before, write_bytes = tree(tmp_path), Path.write_bytes

    def fill_up(path, data):
        if data == b"y":
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(SitegenError, match="No space left"):
        publish(tmp_path, NEW)
    assert tree(tmp_path) == before


def test_ctrl_c_waits_for_the_files_to_be_in_place(tmp_path, monkeypatch):
    publish(tmp_path / "out", OLD)
    publish(tmp_path / "clean", NEW)
    replace = Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda *a: signal.raise_signal(signal.SIGINT) or replace(*a)
    )
    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path / "out", NEW)
    assert tree(tmp_path / "out") == tree(tmp_path / "clean")


@pytest.mark.parametrize("then", [OLD, NEW, {"other": b""}])
def test_recovers_from_being_killed_at_any_step(tmp_path, monkeypatch, then):
    out, moments = tmp_path / "out", itertools.count()
    publish(out, OLD)

    def photographing(action):
        def act(*arguments):
            shutil.copytree(out, tmp_path / f"killed{next(moments)}")
            return action(*arguments)

        return act

    with monkeypatch.context() as patch:
        for name in ("replace", "unlink", "rmdir", "write_bytes"):
            patch.setattr(Path, name, photographing(getattr(Path, name)))
        publish(out, NEW)
    publish(tmp_path / "clean", then)
    assert next(moments) > 10
    for killed in tmp_path.glob("killed*"):
        publish(killed, then)
        assert tree(killed) == tree(tmp_path / "clean")
