"""Fill a paragraph's slots from the data. What comes from data is escaped here, and only here."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from markupsafe import Markup, escape

from sitegen.analysis.checks.check import UNNAMED
from sitegen.analysis.model import Model
from sitegen.expressions.display import as_latex, as_text
from sitegen.lessons.blocks.unnamed import name_for_the_teacher
from sitegen.lessons.evaluation.medium import ForMedium
from sitegen.lessons.evaluation.punctuation import WIDE_MATHS, with_punctuation_held
from sitegen.lessons.page import Content, Element, Number, Templated
from sitegen.lessons.plain_text import plain_text, readable_text
from sitegen.lessons.rendered import Anchor, Link
from sitegen.lessons.syntax.slots import (
    Blank,
    Formula,
    InAttribute,
    LinkLabel,
    MediumWords,
    NoteMark,
    Part,
    RawId,
    Value,
)
from sitegen.lessons.withholding.statements import Statement, of_value, stated
from sitegen.problems import SitegenError, closest
from sitegen.render.maths import mathml
from sitegen.render.maths_lines import fit_for_paper
from sitegen.wording.numbers import MINUS

if TYPE_CHECKING:
    from sitegen.lessons.evaluation.evaluator import Evaluator
    from sitegen.lessons.renderer import Renderer

# Browsers never break a formula, so one with more characters than this may not fit a phone.
_WIDE = 24
# What a minus sign cannot follow without brackets, in maths and in prose.
_OPERATOR = re.compile(r"(?:[+−×·±0-9)-]|\\(?:times|cdot|pm|div))(?:\s|~|\\[,;:! ])*$")
_SIGN = re.compile(r"(?:[+−×±]|(?:^|[0-9)]) -)\s*(?:<(?:strong|em)>)*$")


def fill(parts: Sequence[Part], lesson: Evaluator) -> Content:
    content: list[Markup | Element] = []
    parts = _without_equals_before_bounds(parts, lesson)
    for index, part in enumerate(parts):
        if isinstance(part, str):
            content.append(Markup(part))
        elif isinstance(part, Link):
            content.append(_Linked("address", part))
        elif isinstance(part, LinkLabel):
            content.append(_Linked("label", part.link))
        elif isinstance(part, MediumWords):
            content.append(ForMedium(part.medium, fill(part.parts, lesson), inline=True))
        elif isinstance(part, RawId):
            content.append(_Target(part.id))
            lesson.ids.setdefault(part.id, part.line)
        elif not lesson.has_given_up:
            line = part.slot.line if isinstance(part, InAttribute) else part.line
            with lesson.problems.catching(lesson.place(line)):
                content.append(_computed(part, parts[index - 1] if index else "", lesson))
    return with_punctuation_held(content)


def _without_equals_before_bounds[T](parts: Sequence[T | str], lesson: Evaluator) -> list[T | str]:
    """An author writes "p = " before a value that may turn out to be "< 0.0001"."""
    kept = list(parts)
    for index, (text, value) in enumerate(pairwise(parts)):
        if isinstance(text, str) and isinstance(value, Value) and text.rstrip().endswith("="):
            # A mistake in it is reported when it is filled in.
            with suppress(SitegenError):
                number = lesson.scope.evaluate(value.source)
                if isinstance(number, float) and as_text(number).startswith("<"):
                    kept[index] = text.rstrip().removesuffix("=")
    return kept


def _computed(
    part: Value | Formula | Blank | NoteMark | InAttribute, before: Part, lesson: Evaluator
) -> Markup | Element:
    after_sign = isinstance(before, str) and bool(_SIGN.search(before[-30:]))
    match part:
        case Value():
            text = as_text(lesson.scope.evaluate(part.source))
            for read in lesson.scope.read_by(part.source) if UNNAMED in text else ():
                if isinstance(read, Model):
                    name_for_the_teacher(text, read, lesson.problems, lesson.place(part.line))
            text = f"({text})" if after_sign and text.startswith(MINUS) else text
            return _explained(escape(text), [part], lesson)
        case Formula():
            return _formula(part, lesson, after_sign and not part.display)
        case InAttribute(Formula() as formula):
            return escape(readable_text(_mathml(formula, lesson)))
        case InAttribute():
            return _computed(part.slot, "", lesson)
        case NoteMark():
            return _note(part.name, lesson)
    if lesson.blank is None:
        raise SitegenError(
            'a [[ blank ]] belongs in the question of a "blanks" exercise. '
            "For the brackets themselves, write them as code."
        )
    return lesson.blank(part.source, part.line)


def _formula(formula: Formula, lesson: Evaluator, after_sign: bool) -> Markup | Element:
    number = lesson.number("Equation", formula.id, formula.line) if formula.id else None
    html = _explained(fit_for_paper(_mathml(formula, lesson, after_sign)), formula.parts, lesson)
    if formula.display:
        return _Equation(html, number, formula.tag)
    return Templated(WIDE_MATHS, (html,)) if len(plain_text(html)) > _WIDE else html


def _explained(html: Markup, parts: Sequence[object], lesson: Evaluator) -> Markup:
    def explain() -> Iterator[Statement]:
        for value in (part for part in parts if isinstance(part, Value)):
            # A mistake in it has been reported already.
            with suppress(SitegenError):
                yield of_value(value.source, lesson.scope, lesson.generated_at or value.line)

    return stated(html, explain)


def _mathml(formula: Formula, lesson: Evaluator, after_sign: bool = False) -> Markup:
    pieces = []
    for index, part in enumerate(_without_equals_before_bounds(formula.parts, lesson)):
        if isinstance(part, str):
            pieces.append(part)
            continue
        latex = ""
        with lesson.problems.catching(lesson.place(part.line)):
            latex = as_latex(lesson.scope.evaluate(part.source))
        # Values have text on each side. Brackets keep "+ -2" and "-2^2" from misleading.
        before, after = str(formula.parts[index - 1]), str(formula.parts[index + 1])
        raised = after.lstrip().startswith("^") and not after.lstrip(" ^{").startswith(r"\circ")
        follows = _OPERATOR.search(before[-20:]) if before.strip() else after_sign or index > 1
        if (latex.startswith("-") and (raised or follows)) or (raised and r"\times" in latex):
            latex = f"({latex})"
        # An equation in braces could not be broken across lines on paper.
        is_bare = "=" in latex and not before.strip()
        pieces.append(latex if is_bare else f"{{{latex}}}")
    place, macros = lesson.place(formula.line), lesson.source.macros
    return mathml("".join(pieces), display=formula.display, place=place, macros=macros)


def _note(name: str, lesson: Evaluator) -> Element:
    defined = lesson.source.footnotes
    if name not in defined:
        advice = closest(name, defined) or f' Add a line "[^{name}]: its text".'
        raise SitegenError(f'the footnote "{name}" is not defined.{advice}')
    lesson.footnote_uses.append((name, lesson))
    return _NoteMark(name)


@dataclass(frozen=True)
class _Linked(Element):
    kind: Literal["address", "label"]
    link: Link

    def render(self, page: Renderer) -> Markup:
        return page.link(self.kind, self.link)


@dataclass(frozen=True)
class _Target(Element):
    id: str

    def render(self, page: Renderer) -> Markup:
        page.anchors.setdefault(self.id, Anchor(self.id))
        return Markup()


@dataclass(frozen=True)
class _Equation(Element):
    html: Markup
    number: Number | None
    tag: str | None

    def render(self, page: Renderer) -> Markup:
        id = page.anchor(self.number) if self.number else ""
        if self.number and self.tag:
            page.anchors[self.number.id] = Anchor(id, str(escape(f"Equation {self.tag}")))
        figures = self.tag or (self.number.figures if self.number else "")
        maths = page.html((self.html,))
        return page.template("blocks/equation.html", maths=maths, id=id, figures=figures)


@dataclass(frozen=True)
class _NoteMark(Element):
    name: str

    def render(self, page: Renderer) -> Markup:
        note, is_first = page.footnote(self.name)
        return page.unsearched(page.template("blocks/note-mark.html", note=note, first=is_first))
