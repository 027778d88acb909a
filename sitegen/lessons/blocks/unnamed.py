"""Telling the teacher which column a page speaks of without naming it."""

from typing import TYPE_CHECKING

from sitegen.analysis.checks.check import UNNAMED
from sitegen.lessons.renderer import Renderer
from sitegen.problems import Place

if TYPE_CHECKING:
    from sitegen.analysis.model import Model


def name_for_the_teacher(html: str, model: Model, page: Renderer, place: Place) -> None:
    if UNNAMED in html and model.has("rows"):
        for message in model.with_rows().checks.for_the_teacher():
            page.problems.warn(message, place)
