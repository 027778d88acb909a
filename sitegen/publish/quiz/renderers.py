"""How a lesson's elements look in a quiz, which has no style sheet and no script."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from sitegen.exercises.leaks import Secret
from sitegen.figures.figure import Figure
from sitegen.lessons.blocks.figure import LessonFigure
from sitegen.lessons.exercise.elements import Exercise, Field
from sitegen.lessons.page import Content, Element
from sitegen.lessons.renderer import Renderer
from sitegen.publish.quiz.outline import is_answer, setting_of

_WIDTH = re.compile(r'<svg[^>]*? width="(\d+)')
_OWN_TEMPLATES = {f"blocks/{name}.html": f"quiz/{name}.html" for name in ("table", "equation")}
_TABLE = (
    '<table border="1" cellpadding="6" class="table-bordered" '
    'style="border-collapse: collapse; margin: 0.5em 0 1em; text-align: right">'
)
# A report's tables are aligned by a class on each number. Here it is the words that are marked.
_REPORT_TABLE = re.compile(r'<table class="report-table".*?</table>', re.S)
_REPORT_CELL = re.compile(r'(<t[dh](?: scope="\w+")?)( class="number")?(?=[ >])')
_LEFT = ' style="text-align: left"'
_PAGE_ONLY = re.compile(
    r'(?: data-needs="[^"<>]*"| class="(?:table-scroll|wide-maths)" tabindex="0"[^<>]*)(?=[^<>]*>)'
)
_UNBROKEN = re.compile(r'<span class="unbroken">(<math>.*?</math>[^<]*)</span>')
_TO_FILL = re.compile(r'<span class="to-fill"[^<>]*></span>')


type Citation = tuple[str, str]
"""A lesson's path, and an id in it."""


class Fragment(Markup):
    """HTML that knows what it links to, and what of the lesson it holds."""

    cites: tuple[Citation, ...] = ()
    holds: tuple[Citation, ...] = ()


@dataclass(repr=False)
class QuizRenderer(Renderer):
    attach: Callable[[str], str] = str

    def template(self, name: str, /, **context: Any) -> Markup:
        if name == "figures/figure.html":
            figure: Figure = context["figure"]
            widths = (found[1] if (found := _WIDTH.search(svg)) else "" for svg in figure.svgs)
            charts = list(zip(map(self.attach, figure.svgs), widths, strict=True))
            return super().template("quiz/figure.html", charts=charts, **context)
        return super().template(_OWN_TEMPLATES.get(name, name), **context, opening=Markup(_TABLE))


@dataclass(repr=False)
class CitedRenderer(QuizRenderer):
    """Shows part of a lesson as if it stood inside a question, so that it gives no answer."""

    withheld: Callable[[], Sequence[Secret]] = tuple

    def html(self, content: Content) -> Markup:
        return super().html(tuple(map(self._unanswered, content)))

    def once[T](self, element: Element, draw: Callable[[Renderer], T]) -> T:
        self.all_secrets = self.withheld()
        return draw(self)

    def _unanswered(self, piece: Markup | Element) -> Markup | Element:
        match piece:
            case LessonFigure():
                return replace(piece, reveal=False)
            case Field():
                return Markup("______" * piece.in_text)
            case Exercise():
                title, body = self.html(piece.title), self.html(setting_of(piece))
                return self.template("quiz/cited.html", number=piece.number, title=title, body=body)
        return Markup() if is_answer(piece) else piece


def standing_alone(html: str) -> str:
    """Less what only a page's styles and scripts would read."""
    html = _REPORT_TABLE.sub(_report_table, _TO_FILL.sub("?", html))
    return _PAGE_ONLY.sub("", _UNBROKEN.sub(r"\1", html)).strip()


def _report_table(table: re.Match[str]) -> str:
    rows = table[0].partition(">")[2]
    return _TABLE + _REPORT_CELL.sub(lambda cell: cell[1] + ("" if cell[2] else _LEFT), rows)
