"""The cache makes builds quick, and must never make them different."""

import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

import sitegen
from sitegen.course.jobs import Worker
from sitegen.storage.cache import Cache
from tests.sample_course import PICTURE, copy_sources, edit, files_in, write_course


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def redone(monkeypatch):
    """The names of the lessons and datasets that this process has had to render."""
    names, work = [], Worker.__call__
    monkeypatch.setattr(Worker, "__call__", lambda w, job: names.append(job.name) or work(w, job))
    return names


def site_of(root, **options):
    return files_in(sitegen.build(root, **options).folder)


def change_a_cell(root, rng):
    path = root / "datasets/pets.csv"
    before = path.stat()
    path.write_bytes(re.sub(rb"Name,5,\d\d", b"Name,5,%d" % rng.randint(10, 99), path.read_bytes()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def replacing(name, pattern, *choices):
    def change(root, rng):
        text = (root / name).read_text()
        others = [new for c in choices if (new := re.sub(pattern, c, text, count=1)) != text]
        (root / name).write_text(rng.choice(others))

    return change


def toggling(name, *contents):
    def change(root, rng):
        if (root / name).exists() and rng.random() < 0.4:
            (root / name).unlink()
        else:
            write_course(root, {name: rng.choice(contents).replace("N", str(rng.random()))})

    return change


def setting(key, *values):
    return replacing(
        "content/course.toml", rf"(?m)^{key} = .*\n|\Z", *(f"{key} = {v}\n" for v in values)
    )


def rename_a_page(root, rng):
    old = next((root / "content").rglob("*extra.md"))
    old.rename(root / "content" / rng.choice(["a-extra.md", "z-extra.md", "lessons/0-extra.md"]))


EDITS = [
    change_a_cell,
    rename_a_page,
    replacing("content/lessons/1-lines.md", r"The slope \w+", "The slope is", "The slope was"),
    replacing("content/lessons/2-residuals.md", r"title: .*", "title: Misses", "title: $e_i$"),
    replacing(
        "content/lessons/2-residuals.md", r"withhold: \w+", "withhold: false", "withhold: true"
    ),
    replacing("content/lessons/2-residuals.md", r"Observed \w+", "Observed minus", "Observed less"),
    replacing("content/lessons/3-later.md", r"draft: \w+", "draft: false", "draft: true"),
    replacing("content/images/sketch.svg", r"<!--.*-->", "<!--a-->", "<!--b-->"),
    replacing("datasets/pets.toml", r'unit = "\w+"', 'unit = "kg"', 'unit = "lb"'),
    replacing("datasets/pets.toml", r'source = ".*"', 'source = "Here"', 'source = "There"'),
    setting("title", '"One"', '"Two"'),
    setting("accent", '"#f00"', '"#0a0"'),
    setting("url", '"https://example.edu/a"', '"https://example.edu/b"'),
    setting("withhold", "true", "false"),
    setting("handouts", "true", "false"),
    setting("seed", 1, 2),
    toggling("datasets/gradebook.toml", 'title = "N"', "download = true"),
    toggling("templates/styles/course/a.css", "/* N */"),
    toggling("templates/site/contents.html", "<p>N</p>"),
    toggling("templates/blocks/definition.html", '<p id="{{ id }}">N</p>'),
]
EXTRA = """
    ---
    title: Extra
    fits:
      drawn: {data: pets, x: weight, y: years, sample: 6}
    ---
    {{ drawn.slope }}

    /// solution
    Perhaps withheld.
    ///
"""


def test_after_any_edits_a_cached_build_equals_a_clean_one(course, tmp_path):
    write_course(course, {"content/a-extra.md": EXTRA})
    rng, audience = random.Random(1), {}
    site_of(course)
    for step, change in enumerate(rng.sample(EDITS, len(EDITS)) + rng.choices(EDITS, k=6)):
        change(course, rng)
        if rng.random() < 0.25:
            audience = {"solutions": rng.random() < 0.5, "drafts": rng.random() < 0.5}
        if rng.random() < 0.25:
            for folder in course.glob("site*"):
                shutil.rmtree(folder)
        clean = copy_sources(course, tmp_path / f"clean{step}")
        assert site_of(course, **audience) == site_of(clean, **audience), step


def test_only_what_changed_is_redone(course, redone):
    sitegen.build(course)
    redone.clear()
    assert sitegen.build(course).changed == ()
    edit(course / "content/lessons/2-residuals.md", "overachiever", "over-performer")
    assert sorted(sitegen.build(course).changed) == [
        *("assets/search-index.js", "handouts/lessons/2-residuals.html", "lessons/2-residuals.html")
    ]
    edit(course / "content/course.toml", "Shared", "Given")
    write_course(course, {"templates/styles/course/a.css": "p { margin: 0 }"})
    sitegen.build(course)
    assert set(redone) == {"lessons/2-residuals.md"}


def test_a_build_carries_on_after_ctrl_c(course, redone, monkeypatch):
    work = Worker.__call__

    def stop_at_the_second_lesson(worker, job):
        if job.name == "lessons/2-residuals.md":
            raise KeyboardInterrupt
        return work(worker, job)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Worker, "__call__", stop_at_the_second_lesson)
        sitegen.build(course)
    assert not (course / "site").exists()
    sitegen.build(course)
    assert redone.count("lessons/1-lines.md") == 1


def imports_of_a_build(course):
    script = (
        "import sys, json; from sitegen.cli import main;"
        "main(sys.argv[1:], standalone_mode=False); print(json.dumps(list(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "build", course]
    return set(json.loads(subprocess.check_output(command, text=True).splitlines()[-1]))


def test_an_unchanged_build_imports_nothing_heavy_and_an_edit_draws_nothing(course):
    imports_of_a_build(course)
    drawing = {"altair", "vl_convert"}
    heavy = {"pandas", "numpy", "scipy", "pydantic", "jinja2", "markdown", "yaml", *drawing}
    assert not heavy & imports_of_a_build(course)
    edit(course / "content/lessons/1-lines.md", "The slope is", "The slope was")
    after_an_edit = imports_of_a_build(course)
    assert "numpy" in after_an_edit
    assert not drawing & after_an_edit


def test_a_damaged_cache_or_output_is_rebuilt(course):
    before = site_of(course)
    damages = itertools.cycle([lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b[:-1] + b"!"])
    for entry in (course / ".sitegen/cache").iterdir():
        entry.write_bytes(next(damages)(entry.read_bytes()))
    assert site_of(course) == before
    (course / "site/index.html").write_text("spoilt")
    (course / "site/handouts/lessons/1-lines.html").unlink()
    assert site_of(course) == before


def test_a_cache_from_someone_else_cannot_add_to_the_site(course, tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("sitegen.course.cache.user_cache", lambda: Cache(tmp_path / "their-home"))
        put = Cache.put
        elsewhere.setattr(Cache, "put", lambda c, k, v: put(c, k, v.replace(b"misses", b"forged")))
        sitegen.build(course)
        edit(course / "content/course.toml", "Shared", "Given")
        assert b"forged" in site_of(course)["lessons/2-residuals.html"]
    assert not any(b"forged" in data for data in site_of(course).values())


def test_the_cache_works_with_a_read_only_home(course, tmp_path, monkeypatch, redone):
    monkeypatch.setattr("sitegen.course.cache.user_cache", lambda: Cache(tmp_path, read_only=True))
    sitegen.build(course)
    redone.clear()
    sitegen.build(course, course / "public")
    assert redone == []
    sitegen.build(shutil.copytree(course, tmp_path / "sent"))
    assert "lessons/1-lines.md" in redone


def test_the_cache_ignores_itself_and_is_pruned(course, monkeypatch):
    monkeypatch.setattr("sitegen.course.cache.SPARE_BYTES", 0)
    sitegen.build(course)
    assert (course / ".sitegen/.gitignore").read_text() == "*\n"
    entries = len(files_in(course / ".sitegen"))
    for old, new in [("is {{", "was {{"), ("was {{", "will be {{")]:
        edit(course / "content/lessons/1-lines.md", old, new)
        sitegen.build(course)
    assert len(files_in(course / ".sitegen")) == entries


def test_a_cache_folder_that_is_a_link_is_left_alone(course, tmp_path):
    away = write_course(tmp_path / "away", {"cache/" + "a" * 32: PICTURE})
    (course / ".sitegen").symlink_to(away)
    sitegen.build(course)
    assert list(files_in(away)) == ["cache/" + "a" * 32]


def test_a_file_saved_during_a_build_is_not_cached_under_its_old_content(course, monkeypatch):
    lesson, work = course / "content/lessons/2-residuals.md", Worker.__call__
    original = lesson.read_text()

    def save_then_work(worker, job):
        lesson.write_text(original.replace("misses", "fleeting"))
        return work(worker, job)

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "__call__", save_then_work)
        assert b"fleeting" in site_of(course)["lessons/2-residuals.html"]
    lesson.write_text(original)
    assert b"fleeting" not in site_of(course)["lessons/2-residuals.html"]


def test_the_cache_ignores_itself_after_a_full_disk_too(write):
    root = write({"content/course.toml": 'title = "T"', ".sitegen/.gitignore": ""})
    sitegen.build(root)
    assert (root / ".sitegen/.gitignore").read_text() == "*\n"


def test_a_handouts_glossary_follows_another_pages_image(write):
    root = write(
        {
            "content/course.toml": 'title = "T"',
            "content/a.md": "/// definition | Fan\nLike ![this](fan.svg)\n///",
            "content/b.md": "/// glossary\n///",
        }
    )
    for picture, encoded in (("1", b"MQ=="), ("2", b"Mg==")):
        write({"content/fan.svg": picture})
        assert b"svg+xml;base64," + encoded in site_of(root)["handouts/b.html"]
