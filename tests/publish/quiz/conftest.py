"""Export a lesson, and read it back as each system would."""

from textwrap import dedent

import pytest

from sitegen.storage.folders import built_in
from tests.exercises.conftest import FRONT
from tests.publish.quiz.importers import read_canvas, read_moodle

FORMATS = {"moodle": ("quiz.xml", read_moodle), "qti": ("quiz.zip", read_canvas)}
both = pytest.mark.parametrize("format", FORMATS)
VARYING = """\
---
title: Week 1/2
fits:
  own: {simulate: {shape: line, n: 6, r: 0.1}, vary: true}
expect:
  - own.slope > 0
---
"""
TABLE = "//// table\n    fit: own\n////\n"


@pytest.fixture
def export(write, run, tmp_path):
    def export(format, text, *options, front=FRONT, files=()):
        mammals = {
            f"datasets/{f.name}": f.read_bytes() for f in built_in("datasets").glob("mammals.*")
        }
        lesson = (front + dedent(text)).encode()
        write(
            {"content/course.toml": 'title = "C"', "content/a.md": lesson, **mammals, **dict(files)}
        )
        name, read = FORMATS[format]
        result = run("quiz", "content/a.md", "--format", format, "-o", name, *options)
        assert result.exit_code == 0, result.output
        return read(tmp_path / name), result.stderr

    return export


def numeric(answer, question="Q?", options=""):
    return f"/// exercise | numeric\n    answer: {answer}\n{options}{question}\n///\n"
