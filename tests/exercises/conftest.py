"""Lessons about the shipped mammals, and about a line whose every number is known by hand."""

from functools import cache
from textwrap import dedent

import pytest
from markupsafe import Markup

from sitegen.data.dataset import load_dataset
from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.parse import parse
from sitegen.lessons.references import CrossReferences
from sitegen.lessons.render import LessonError, render
from sitegen.problems import Problems
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates
from sitegen.storage.folders import built_in

# "hand" is ŷ = 2.2 + 0.6x, with R² = 0.6, SDs of √2 and √1.2, and squared residuals adding to 2.4.
# "iq" is ŷ = 30 + 0.7x. "near" is ŷ = 6.294 + 0.04486x, which pages show as 6.29 + 0.0449x.
FRONT = """\
---
title: T
fits:
  life: {data: mammals, x: gestation, y: life_span, label: species}
  hand: {points: {x: [1, 2, 3, 4, 5], y: [2, 4, 5, 4, 5]}, x_unit: days, y_unit: years}
  iq: {from_summary: {mean_x: 100, sd_x: 15, mean_y: 100, sd_y: 15, r: 0.7}}
  near: {from_summary: {mean_x: 200, sd_x: 100, mean_y: 15.2651, sd_y: 8.972, r: 0.5}}
  fan: {simulate: {shape: fan, n: 60, seed: 1}}
values:
  cat: life.row("Cat")
---
"""


@cache
def dataset(name):
    return load_dataset(built_in("datasets") / f"{name}.csv")


class Lessons:
    front = FRONT

    def evaluated(self, text, front=FRONT, **options):
        return evaluate(parse(front + dedent(text).lstrip("\n"), path="a.md"), dataset, **options)

    def rendered(self, text, *, withhold=False, front=FRONT, **audience):
        return render(self.evaluated(text, front, withhold=withhold), **audience)

    def fields(self, text):
        page = self.evaluated(text)
        assert [problem for problem in page.problems if not problem.warning] == []
        return [field for e in page.exercises for part in e.parts for field in part.fields]

    def key(self, answer, question="Q?", **options):
        lines = "".join(f"    {name}: {value}\n" for name, value in options.items())
        text = f"/// exercise | numeric\n    answer: {answer}\n{lines}{question}\n///"
        return self.fields(text)[0].key

    def problems(self, text):
        """Each as (line, message), with lines counted from the start of `text`."""
        with pytest.raises(LessonError) as raised:
            self.rendered(text)
        return [(p.place.line - FRONT.count("\n"), p.message) for p in raised.value.problems]

    def write(self, file, text, course="course", **options):
        page = self.rendered(text, **options)
        body = CrossReferences({"a.md": page}).resolve(page.body, page, lambda to: "#", Problems())
        body = Markup('<main class="sheet"><h1>T</h1>{}</main>').format(Markup(body))
        html = standalone_page(built_in_templates(), title="T", body=body, course_id=course)
        file.write_text(html, encoding="utf-8")
        return file


@pytest.fixture(scope="session")
def lessons():
    return Lessons()
