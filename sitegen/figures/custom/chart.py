"""A teacher's spec and a lesson's table become a figure."""

import json
import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace

from sitegen.figures.custom import guides, limits, theme
from sitegen.figures.custom.compiled import retitle, settle_chance, with_rows
from sitegen.figures.custom.describing import describe, settings
from sitegen.figures.custom.engine import ask
from sitegen.figures.custom.fields import Table, find_fields
from sitegen.figures.custom.notation import follow_notation
from sitegen.figures.custom.picture import Picture, finish
from sitegen.figures.custom.reach import refuse_addresses_as_colours, refuse_reaching_out
from sitegen.figures.custom.rows import (
    Column,
    Source,
    TypedRows,
    categories_along_x,
    most_side_by_side,
    named_columns,
    rows_of,
)
from sitegen.figures.custom.sources import OURS, Tables, take_tables
from sitegen.figures.custom.summaries import refuse_summary
from sitegen.figures.custom.tree import Spec, mistake, objects, params_of
from sitegen.figures.custom.validity import require_valid
from sitegen.figures.figure import Figure
from sitegen.figures.vega.palette import in_light_colours
from sitegen.render.templates import Templates
from sitegen.storage.cache import Cache
from sitegen.wording.numbers import grouped

# A chart wider than this is drawn a second time, for a phone.
_FITS_A_PHONE = 400
# Vega-Lite leaves out what it cannot use, and only warns. Its other warnings are mostly noise.
_DROPPED = re.compile(r"(?i)\bdropp(?:ed|ing)\b(?! sort)")


@dataclass(frozen=True)
class Chart:
    """A valid spec, with safe names for its fields and its rows apart."""

    spec: Spec
    tables: Tables
    # Those of the lesson's table that it names.
    columns: Mapping[str, Column]
    categories: Collection[str]
    side_by_side: int

    @property
    def is_live(self) -> bool:
        return bool(params_of(self.spec))


@dataclass(frozen=True)
class Drawn:
    figure: Figure
    # Its titles, text marks and numbered labels.
    words: tuple[str, ...]
    warnings: tuple[str, ...]


def prepare(written: Spec, source: Source | None, cache: Cache) -> Chart:
    """Each problem raised has the path of the part at fault."""
    spec = deepcopy(written)
    if "/vega/" in str(spec.pop("$schema", "")):
        raise mistake("this is a Vega spec. A chart takes Vega-Lite.", ("$schema",))
    spec.pop("usermeta", None)
    lifted, replaced = take_tables(spec, source.columns if source else None)
    typed = {name: TypedRows(rows) for name, rows in lifted.items()}
    refuse_reaching_out(spec)
    require_valid(spec, cache)
    known: dict[str, Table] = {**typed, **({OURS: source} if source else {})}
    uses = find_fields(spec, known)
    tables = {n: rows.named([u for u in uses if u.table == n]) for n, rows in typed.items()}
    ours = [use for use in uses if use.table == OURS]
    columns = named_columns(source, ours) if source else {}
    if source:
        refuse_summary(spec, replaced, columns)
        tables[OURS] = rows_of(spec, columns, ours, source.size)
    theme.adopt(spec)
    chart = Chart(
        spec, tables, columns, categories_along_x(columns, ours), most_side_by_side(columns, ours)
    )
    size = sum(map(len, tables.values()))
    if chart.is_live:
        refuse_addresses_as_colours(spec, tables.values())
    if size > (most := limits.LIVE_ROWS if chart.is_live else limits.ROWS):
        kind = 'a chart with "params"' if chart.is_live else "a chart"
        raise mistake(
            f"{kind} is limited to {grouped(most)} rows, and this has {grouped(size)}.", ("params",)
        )
    return chart


def draw(
    chart: Chart,
    templates: Templates,
    cache: Cache,
    *,
    id: str,
    alt: str,
    note: str,
    on_screen: bool,
    live: bool,
) -> Drawn:
    compiled, warnings = _compile(chart, chart.spec, cache, narrow=False)
    picture = _paint(chart, compiled, cache, f"{id}-wide")
    if picture.categories_along_x and not chart.categories:
        # Those that a transform makes are not known until they are drawn.
        chart = replace(chart, categories=picture.categories_along_x)
        compiled, _ = _compile(chart, chart.spec, cache, narrow=False)
        picture = _paint(chart, compiled, cache, f"{id}-wide")
    pictures, specs = [picture], [compiled]
    if on_screen and picture.width > _FITS_A_PHONE:
        small, _ = _compile(chart, theme.for_a_phone(chart.spec), cache, narrow=True)
        narrow = _paint(chart, small, cache, f"{id}-narrow")
        if narrow.width < 0.9 * picture.width:
            pictures, specs = [picture, narrow], [compiled, small]
    if not picture.marks:
        warnings.append("this chart draws no marks. Check its filters and the types of its fields.")
    description = alt or chart.spec.get("description") or describe(chart.spec, picture.names)
    words = tuple(dict.fromkeys(word for p in pictures for word in (*p.names, *p.words)))
    stated = settings(chart.spec)
    html = templates.render(
        "chart/chart.html",
        pictures=pictures,
        description=description,
        words=words,
        note=note,
        settings=stated,
        script=_for_script(chart, specs) if on_screen and live and chart.is_live else None,
    )
    file = templates.render("chart/file.svg", picture=picture, description=description)
    figure = Figure(html, description, (_in_light_colours(file),), f"{stated} {note}".strip())
    return Drawn(figure, words, tuple(warnings))


def _compile(chart: Chart, spec: Spec, cache: Cache, narrow: bool) -> tuple[Spec, list[str]]:
    config = theme.configuration(spec, chart.categories, chart.side_by_side, narrow)
    compiled, warnings = ask(cache, "compile", spec, config)
    typed = {node["title"] for node, _ in objects(spec) if isinstance(node.get("title"), str)}
    retitle(compiled, {key: column.title for key, column in chart.columns.items()}, typed)
    theme.follow_theme(compiled)
    follow_notation(compiled)
    guides.write_labels(compiled)
    settle_chance(compiled)
    dropped = filter(_DROPPED.search, dict.fromkeys(warnings))
    return compiled, [f"Vega-Lite says: {warning}" for warning in dropped]


def _paint(chart: Chart, compiled: Spec, cache: Cache, prefix: str) -> Picture:
    whole = with_rows(guides.with_classes(compiled), chart.tables)
    svg, _ = ask(cache, "draw", whole, limits.SVG_BYTES)
    if svg is None:
        raise mistake(
            f"this chart's drawing is over the limit of {limits.SVG_BYTES / 1e6:g} MB. "
            "Bin or aggregate its rows."
        )
    return finish(svg, prefix)


def _for_script(chart: Chart, specs: list[Spec]) -> Spec:
    """Rows go as columns, which spares a name for each cell."""
    tables = {
        name: {"size": len(rows), "columns": [[k, [r[k] for r in rows]] for k in rows[0]]}
        if rows
        else {"size": 0, "columns": []}
        for name, rows in chart.tables.items()
    }
    # The page has the same face under a name of its own.
    in_page = json.dumps(specs).replace(json.dumps(theme.FONT), '"Sitegen Labels, sans-serif"')
    selections = (param.get("select") for param in params_of(chart.spec))
    is_dragged = "interval" in (s["type"] if isinstance(s, dict) else s for s in selections)
    return {"specs": json.loads(in_page), "tables": tables, "dragged": is_dragged}


def _in_light_colours(svg: str) -> str:
    """Only within tags: a label may happen to read like a variable."""

    def literal(tag: re.Match[str]) -> str:
        return re.sub(r"var\(--[\w-]+\)", lambda found: in_light_colours(found[0]), tag[0])

    return re.sub(r"<[^<>]*var\([^<>]*>", literal, str(svg))
