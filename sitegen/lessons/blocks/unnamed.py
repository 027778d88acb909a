"""Telling the teacher which column a page speaks of without naming it."""

from typing import TYPE_CHECKING

from sitegen.analysis.checks.check import UNNAMED
from sitegen.problems import Place, Problems

if TYPE_CHECKING:
    from sitegen.analysis.model import Model


def name_for_the_teacher(html: str, model: Model, problems: Problems, place: Place) -> None:
    if UNNAMED in html and model.has("rows"):
        for message in model.with_rows().checks.for_the_teacher():
            problems.warn(message, place)
