"""What a teacher's own chart may show, so that it gives no withheld answer away."""

import json
from collections.abc import Iterator, Sequence

from sitegen.analysis.identity import topic_of
from sitegen.exercises.leaks import Secret, about
from sitegen.figures.custom.chart import Chart
from sitegen.figures.custom.sources import OURS
from sitegen.figures.custom.tree import Spec, objects
from sitegen.lessons.blocks.chart_source import ChartSource
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.withholding import quiet
from sitegen.lessons.withholding.statements import Statement
from sitegen.problems import Place
from sitegen.wording.numbers import show
from sitegen.wording.numerals import numerals_in

_SUMMARY_MARKS = ("boxplot", "errorbar", "errorband")


def may_live(chart: Chart, source: ChartSource | None, page: Renderer, place: Place) -> bool:
    """A live chart holds its rows to every digit, and shows more than its first picture."""
    if not (chart.is_live and (secrets := page.secrets)):
        return True
    typed = json.dumps([chart.spec, *(rows for name, rows in chart.tables.items() if name != OURS)])
    reached = [secret for secret in secrets if quiet.mentions([secret], typed)]
    reached += _within_reach(chart, source, secrets) if source else []
    if reached:
        page.problems.warn(
            f"this live chart could give away a withheld answer in {reached[0].file}, so students "
            'get its first picture. To keep it as it is, give that exercise "given_away: ok".',
            place,
        )
    return not reached


def _within_reach(chart: Chart, source: ChartSource, secrets: list[Secret]) -> list[Secret]:
    fits = [source.model] if source.model else []
    if _calculates(chart.spec):
        return about(secrets, [source.dataset.name, *map(topic_of, fits)])
    if any(column.is_computed for column in chart.columns.values()):
        return quiet.behind(secrets, fits) or quiet.within_reach(secrets, fits)
    return []


def _calculates(spec: Spec) -> bool:
    """Whether it fits a line, or can print a summary other than a count."""
    nodes = [node for node, _ in objects(spec)]
    summarises = any(
        node.get("op", node.get("aggregate")) not in (None, "count")
        and not isinstance(node.get("aggregate"), list)
        for node in nodes
    )
    marks = [node.get(key) for node in nodes for key in ("mark", "type")]
    prints = "text" in marks or any(node.get("tooltip") for node in nodes)
    # These marks have tooltips unasked.
    has_own = any(mark in _SUMMARY_MARKS for mark in marks)
    return any("regression" in node for node in nodes) or (summarises and prints) or has_own


def statements_in(words: Sequence[str], chart: Chart, place: Place) -> Iterator[Statement]:
    """A chart's words are in its description, so they are checked as typed text is."""
    recorded = (column.cells for column in chart.columns.values() if not column.is_computed)
    cells = {cell for column in recorded for cell in column}
    sizes = {abs(cell) for cell in cells if isinstance(cell, int | float)}
    for word in words:
        for numeral in numerals_in(word):
            value = numeral.size
            if word in cells or value in sizes:
                yield Statement(numeral.text)
            else:
                # Vega prints twelve figures, which is more than anyone would type.
                by = f"the chart on line {place.line}"
                yield Statement(show(value, 3), [value], is_direct=False, source=by)
