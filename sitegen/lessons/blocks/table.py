"""`/// table`: chosen rows and columns of a fit or a dataset, or a caption for a typed table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

import numpy as np
from markupsafe import Markup, escape
from pydantic import Field

from sitegen.analysis.data_model import DataModel
from sitegen.lessons.blocks.table_columns import TableColumn
from sitegen.lessons.blocks.table_source import Rows, TableSource, ranks, spread_out
from sitegen.lessons.evaluation import prose
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.evaluation.grid import Grid
from sitegen.lessons.page import Content, Element, HiddenColumn, Number
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block, Table
from sitegen.lessons.withholding.statements import Statement, of_column
from sitegen.problems import SitegenError, closest, in_option
from sitegen.settings.schema import OneOrMore, Options
from sitegen.stats import arrays
from sitegen.wording.numbers import decimals_in, fixed, grouped, show

MOST_ROWS = 2_000
MOST_COLUMNS = 50
_TOTALS = {"sum": "Sum", "mean": "Mean", "sd": "SD"}
_ONLY_THE_FIRST = (
    "this table shows only its first rows, which are the smallest, in case an answer depends on "
    'them. Set "spread: true" for rows from across the range, or "spread: false" to keep these.'
)
Decimals = Annotated[int, Field(ge=0, le=15)]


class TableOptions(Options):
    id: str | None = None
    fit: str | None = None
    data: str | None = None
    columns: OneOrMore[str] = Field((), max_length=MOST_COLUMNS)
    rows: OneOrMore[str] = Field((), max_length=MOST_ROWS)
    where: str | None = None
    sort: str | None = None
    limit: int | None = Field(None, ge=1, le=MOST_ROWS)
    spread: bool | None = None
    totals: OneOrMore[Literal["sum", "mean", "sd"]] = ()
    hide: OneOrMore[str] = ()
    # How many of the first rows keep their hidden cells, to show how it is done.
    worked: int = Field(0, ge=0)
    decimals: Decimals | None = None
    headings: dict[str, str] = {}  # noqa: RUF012


@dataclass(frozen=True)
class _ToFill(Element):
    answer: str

    def render(self, page: Renderer) -> Markup:
        return page.template("blocks/to-fill.html", answer=self.answer if page.solutions else "")


def evaluate(block: Block, lesson: Evaluator) -> Grid:
    options = lesson.options(block, TableOptions, fill=True)
    if block.argument:
        raise SitegenError('"table" takes nothing after its name. Its caption goes in its body.')
    typed = [node for node in block.children if isinstance(node, Table)]
    caption = [node for node in block.children if not isinstance(node, Table)]
    if len(typed) + bool(options.fit) + bool(options.data) != 1:
        raise SitegenError(
            'a table needs one source: "fit", "data", or a Markdown table inside it.'
        )
    if typed and (extra := options.model_fields_set - {"id"}):
        with in_option(min(extra)):
            raise SitegenError(f'"{min(extra)}" is for a table made from a "fit" or "data".')
    number = lesson.number("Table", options.id, block.line) if options.id or caption else None
    grid = prose.grid(typed[0], lesson) if typed else _from_data(options, block, number, lesson)
    return replace(grid, number=number, caption=lesson.content(caption, tight=True))


def _from_data(
    options: TableOptions, block: Block, number: Number | None, lesson: Evaluator
) -> Grid:
    with in_option("fit" if options.fit else "data"):
        model = lesson.model(options.fit).with_rows() if options.fit else None
        dataset = options.data or ""
        source = (
            TableSource(model.sample, model) if model else TableSource.of(lesson.dataset(dataset))
        )
    names = _column_names(options, source, lesson.reveal)
    with in_option("columns"):
        columns = [source.column(name) for name in names]
    shown = [c for c, n in zip(columns, names, strict=True) if n not in options.hide]
    chosen = _rows(options, source, shown)
    rows, cut = _limited(chosen, options, shown, block, lesson)
    if len(rows) > MOST_ROWS:
        raise SitegenError(
            f"a table is limited to {grouped(MOST_ROWS)} rows, and this has {grouped(len(rows))}. "
            'Use "limit", "rows" or "where".'
        )

    headings, cells, totals, statements = [], [], [], []
    for name, column in zip(names, columns, strict=True):
        hidden = name in options.hide
        line = lesson.typed(block).place_of("headings", name).line or block.line
        heading = options.headings.get(name)
        headings.append(lesson.inline(heading, line) if heading else (escape(column.title),))
        write = column.writer(rows, None if column.recorded else options.decimals)
        texts = list(map(write, column.values[rows]))
        cells.append([_cell(t, hidden and at >= options.worked) for at, t in enumerate(texts)])
        seen = rows[: options.worked if hidden else None]
        statements.append(partial(_statement, column, name, seen, write, model, block.line))
        ends = [
            (kind, _total(kind, column, chosen, source, options, lesson.sample_sd))
            for kind in options.totals
        ]
        totals.append([_cell(text, hidden) for _, text in ends])
        if hidden and not lesson.in_solution:
            answers = (*texts, *(f"{_TOTALS[kind]} {text}" for kind, text in ends if text))
            where = len(lesson.exercises), lesson.in_exercise
            lesson.hidden_columns.append(HiddenColumn(number, headings[-1], answers, *where))
    alignments = ["right" if column.is_number else "left" for column in columns]

    if options.totals:
        if columns[0].is_number:
            headings, alignments = [(), *headings], ["left", *alignments]
            cells, totals = [[()] * len(rows), *cells], [[], *totals]
        weighted = " (weighted)" * (source.sample.weights is not None)
        totals[0] = [_cell(_TOTALS[kind] + weighted, hidden=False) for kind in options.totals]
    in_all = grouped(len(chosen))
    remarks = [cut.format(shown=grouped(len(rows)), all=in_all)] if cut else []
    remarks += [f"The totals are of all {in_all}."] if remarks and options.totals else []
    remarks += ["Simulated data."] if model and model.origin == "simulate" else []
    return Grid(
        headings,
        list(zip(*cells, strict=True)),
        alignments,
        totals=list(zip(*totals, strict=True)),
        named_rows=alignments[0] == "left",
        remark=" ".join(remarks),
        explain=lambda: [statement() for statement in statements],
    )


def _statement(
    column: TableColumn,
    name: str,
    seen: Rows,
    write: Callable[[float], str],
    model: DataModel | None,
    line: int,
) -> Statement:
    texts = map(write, column.values[seen])
    if column.recorded or not column.is_number or model is None:
        return Statement(" ".join(texts))
    return of_column(texts, model, name, {row: column.values[row] for row in seen}, line)


def _column_names(options: TableOptions, source: TableSource, reveal: bool) -> list[str]:
    # In a question, the usual columns stop short of the answers, unless they are hidden anyway.
    answers = () if reveal else {"fitted", "residual"}.difference(options.hide)
    names = list(options.columns) or [n for n in source.usual_columns() if n not in answers]
    if not names:
        raise SitegenError('say which "columns" to show. Only those are published.')
    for option in ("hide", "headings"):
        for name in getattr(options, option):
            if name not in names:
                with in_option(option):
                    raise SitegenError(f'the table has no column "{name}".' + closest(name, names))
    return names


def _rows(options: TableOptions, source: TableSource, shown: Sequence[TableColumn]) -> Rows:
    if not shown:
        with in_option("hide"):
            raise SitegenError("at least one column must stay in view.")
    rows = source.named(options.rows) if options.rows else source.unnamed(shown)
    if options.where:
        rows = source.meeting(rows, options.where)
    if options.sort:
        with in_option("sort"):
            keys = ranks(source.column(options.sort.removeprefix("-")))[rows]
        rows = rows[np.argsort(-keys if options.sort.startswith("-") else keys, kind="stable")]
    return rows


def _limited(
    rows: Rows, options: TableOptions, shown: Sequence[TableColumn], block: Block, lesson: Evaluator
) -> tuple[Rows, str]:
    """The rows within the limit, and a remark on them if that leaves any out."""
    if options.limit is None or options.limit >= len(rows):
        return rows, ""
    spread = options.spread
    if spread is None and not (options.sort or options.rows):
        # Keys, saved answers and printed sheets may rest on a question's first rows.
        spread = not (options.hide or lesson.in_exercise or lesson.in_solution)
        if not spread:
            lesson.problems.warn(_ONLY_THE_FIRST, lesson.typed(block).place_of("limit"))
    if spread:
        return spread_out(rows, options.limit, shown), "{shown} of {all} rows, across the range."
    return rows[: options.limit], "The first {shown} of {all} rows."


def _total(
    kind: str,
    column: TableColumn,
    rows: Rows,
    source: TableSource,
    options: TableOptions,
    sample_sd: bool,
) -> str:
    if not column.is_number:
        return ""
    rows = rows[np.isfinite(column.values[rows])]
    if not len(rows):
        return ""
    values = column.values[rows]
    weights = None if source.sample.weights is None else source.sample.weights[rows]
    if kind == "sd":
        total = arrays.sd(values, weights) * arrays.sd_factor(len(values), sample_sd)
    else:
        total = arrays.mean(values, weights)
        total = 0.0 if abs(total) < 1e-10 * np.abs(values).max() else total
    if kind == "sum":
        total *= len(rows) if weights is None else float(weights.sum())
    if column.recorded and kind != "sum":
        return show(total, 4) if options.decimals is None else fixed(total, options.decimals)
    write = column.writer(rows, None if column.recorded else options.decimals)
    # A column of whole numbers need not have a whole mean.
    return write(total) if kind == "sum" or decimals_in(write(total)) else show(total)


def _cell(text: str, hidden: bool) -> Content:
    return (_ToFill(text) if hidden and text else escape(text),)
