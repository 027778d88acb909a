"""A new course: the small starter, or a copy of the whole course that comes with sitegen."""

import os
from contextlib import suppress
from pathlib import Path

from markupsafe import Markup

from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.publish.starter.source import public_source
from sitegen.render.templates import built_in_templates
from sitegen.storage.folders import built_in
from sitegen.storage.interrupts import uninterrupted
from sitegen.storage.lengths import check_writable
from sitegen.storage.paths import folders_of


def write_starter(folder: Path, *, full: bool = False) -> list[Problem]:
    """Returns the warnings. A new repository's own README or ignore file is no obstacle."""
    course, problems = _course_files(full), Problems()
    extras = _extras(full)
    for name in [name for name in extras if os.path.lexists(folder / name)]:
        advice = ' Add "/site/" and "teacher/" to it.' if name == ".gitignore" else ""
        problems.warn(f"this file exists, so it was left as it is.{advice}", _place(folder / name))
        del extras[name]
    files = course | extras
    check_writable(folder, files)
    _refuse_obstacles(folder, files)
    with uninterrupted():
        _write_new(folder, files)
    return problems.found


def _course_files(full: bool) -> dict[str, bytes]:
    files = {}
    for part in ("content", "datasets"):
        source = built_in(part) if full else built_in("templates") / "starter" / part
        for path in sorted(source.rglob("*")):
            name = f"{part}/{path.relative_to(source).as_posix()}"
            if path.is_file() and "/." not in name:
                files[name] = path.read_bytes()
    return files


def _extras(full: bool) -> dict[str, bytes]:
    """Their templates have plain names, since packaging tools skip or obey hidden files."""
    first = min((built_in("content") / "lessons").glob("*.md")).name
    context = {"full": full, "first": first, "source": Markup(public_source())}
    names = {
        "README.md": "README.md",
        ".gitignore": "ignore.txt",
        ".github/workflows/pages.yml": "pages.yml",
    }
    render = built_in_templates().render
    return {
        name: f"{render(f'starter/{template}', **context)}\n".encode()
        for name, template in names.items()
    }


def _refuse_obstacles(folder: Path, files: dict[str, bytes]) -> None:
    folders = [folder, *(folder / step for name in files for step in folders_of(name))]
    blocked = [path for path in folders if os.path.lexists(path) and not path.is_dir()]
    blocked += (folder / name for name in files if os.path.lexists(folder / name))
    if blocked:
        message = "this exists already, so nothing was written. Choose a new folder."
        raise SitegenError(Problem(message, _place(blocked[0])))


def _write_new(folder: Path, files: dict[str, bytes]) -> None:
    """All or none, so that a second try finds nothing in its way."""
    written = []
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        message = f"cannot write to this folder: {error.strerror}."
        raise SitegenError(Problem(message, _place(folder))) from None


def _place(path: Path) -> Place:
    return Place(path.as_posix())
