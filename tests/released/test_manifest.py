"""Output folders that 3654e62 wrote, whose manifests have no version or audience, open whole.

outputs.tar.xz holds a small course, and what that commit made of it:

- site: `build --solutions --drafts`, with old.html, an edited draft that is no longer built
- public: `build`, with key.html from `handout --solutions`
- staff: `build --solutions`
- sheets: `handout --variants 2`
"""

import json
import tarfile
from pathlib import Path

import pytest

from sitegen.storage.manifest import MANIFEST, VERSION, Manifest
from tests.sample_course import files_in

VARIANTS = "handout content/homework.md --variants 1 -o"


@pytest.fixture(autouse=True)
def unpack(tmp_path):
    with tarfile.open(Path(__file__).with_name("outputs.tar.xz")) as archive:
        archive.extractall(tmp_path)


@pytest.mark.parametrize(
    ("name", "command", "audience", "moved"),
    [
        ("site", "build -o", "students", ["old.html"]),
        ("public", "build -o", "students", ["key.html"]),
        ("staff", "build --solutions -o", "teacher", []),
        ("sheets", VARIANTS, "teacher", []),
    ],
)
def test_a_released_folder_becomes_what_a_new_one_would_be(
    tmp_path, run, name, command, audience, moved
):
    folder = tmp_path / name
    before = files_in(folder)
    assert json.loads(before[MANIFEST]) == {"files": Manifest.read(folder).files}
    for out in (name, "new"):
        result = run(*command.split(), out)
        assert result.exit_code == 0, result.output
    after = files_in(folder)
    assert after == files_in(tmp_path / "new")
    stored = json.loads(after[MANIFEST])
    assert (stored["version"], stored["audience"]) == (VERSION, audience)
    kept = {path.name: path.read_bytes() for path in tmp_path.glob(f"set-aside/*/{name}/*")}
    assert kept == {file: before[file] for file in moved}


def test_marks_in_a_released_key_are_kept(tmp_path, run):
    key = tmp_path / "sheets/teacher/key.csv"
    marked = key.read_bytes() + b"7 out of 10"
    key.write_bytes(marked)
    assert run(*VARIANTS.split(), "sheets").exit_code == 0
    assert [path.read_bytes() for path in tmp_path.glob("set-aside/**/*.csv")] == [marked]


@pytest.mark.parametrize("name", ["site", "public", "sheets/students"])
def test_a_released_students_folder_is_known_for_one(run, name):
    result = run("handout", "content/homework.md", "--solutions", "-o", f"{name}/answers.html")
    assert (result.exit_code, "is a folder for students" in result.stderr) == (1, True)


def test_a_newer_format_is_left_alone(tmp_path, run):
    (tmp_path / "public" / MANIFEST).write_text(json.dumps({"version": VERSION + 1}))
    before = files_in(tmp_path / "public")
    result = run("build", "-o", "public")
    assert (result.exit_code, "written by a newer sitegen" in result.stderr) == (1, True)
    assert files_in(tmp_path / "public") == before
