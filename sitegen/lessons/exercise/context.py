"""The numbers that an exercise, its lesson and its solutions print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from sitegen.exercises.givens import Context, Givens, printed_in
from sitegen.exercises.rounded_work import VALUE, shown_in
from sitegen.expressions.display import as_text
from sitegen.lessons.blocks import table
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.exercise.wording import NOT_THE_QUESTION, wording
from sitegen.lessons.syntax.tree import Block, Node
from sitegen.problems import Problems, SitegenError
from sitegen.wording.equations import Written


def context_of(nodes: Sequence[Node], lesson: Evaluator) -> Context:
    def whole_lesson() -> Givens:
        if "givens" not in lesson.memo:
            everything = lesson.source.nodes
            shown = shown_in(wording(everything), lesson.scope)
            lesson.memo["givens"] = _givens(everything, shown, lesson)
        found: Givens = lesson.memo["givens"]
        return found

    shown = shown_in(wording(nodes), lesson.scope)
    exercise = cache(partial(_givens, nodes, tuple(shown), lesson))
    return solved_in(
        nodes, Context(shown, exercise, whole_lesson, list, lesson.table_decimals), lesson
    )


def solved_in(nodes: Sequence[Node], context: Context, lesson: Evaluator) -> Context:
    """With the solutions among these nodes, if there are any."""
    blocks = (node for node in nodes if isinstance(node, Block) and node.name == "solution")
    if not (solution := [child for block in blocks for child in block.children]):
        return context
    return replace(context, solution=cache(lambda: printed_in(_filled(solution, lesson)[0])))


def _givens(nodes: Sequence[Node], shown: Iterable[float], lesson: Evaluator) -> Givens:
    text, coefficients = _filled(nodes, lesson)
    return Givens(printed_in(" ".join([text, *_cells(nodes, lesson)])), [*shown, *coefficients])


def _filled(nodes: Sequence[Node], lesson: Evaluator) -> tuple[str, list[float]]:
    """The text with its values worked out, and the coefficients of its equations."""
    pieces = VALUE.split(wording(nodes))
    coefficients: list[float] = []
    for at in range(1, len(pieces), 2):
        source, pieces[at] = pieces[at], ""
        # A faulty value is reported where the text itself is evaluated.
        with suppress(SitegenError):
            value = lesson.scope.evaluate(source)
            pieces[at] = as_text(value)
            coefficients += value.numbers if isinstance(value, Written) else ()
    return " ".join(pieces), coefficients


def _cells(nodes: Iterable[Node], lesson: Evaluator) -> Iterator[str]:
    """Those that are in view, in the tables that are made from data."""
    for block in nodes:
        if not isinstance(block, Block) or block.name in NOT_THE_QUESTION:
            continue
        if block.name != "table":
            yield from _cells(block.children, lesson)
        elif block.options and block.options.values.keys() & {"fit", "data"}:
            aside = lesson.within(
                ids={}, counts=Counter(), problems=Problems(), hidden_columns=[], footnote_uses=[]
            )
            with suppress(SitegenError):
                grid = table.evaluate(replace(block, children=()), aside)
                cells = (cell for row in (*grid.rows, *grid.totals) for cell in row)
                yield from (piece for cell in cells for piece in cell if isinstance(piece, str))
