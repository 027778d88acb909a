"""A spec saved from a summary, which would pile up the whole table's rows in its place."""

from collections.abc import Iterator, Mapping

from sitegen.figures.custom.names import restored
from sitegen.figures.custom.rows import Column
from sitegen.figures.custom.sources import OURS
from sitegen.figures.custom.transforms import KEYED, kind_of
from sitegen.figures.custom.tree import Spec, inner_views, mark_of, mistake
from sitegen.wording.numbers import grouped
from sitegen.wording.words import listing

_STACKING = ("bar", "area", "arc")
_SUMMARISING = ("boxplot", "errorbar", "errorband")


def refuse_summary(spec: Spec, saved: list[Spec], columns: Mapping[str, Column]) -> None:
    """`saved` are the rows that the lesson's table has replaced."""
    for mark, encoding in _row_by_row(spec, {}, is_raw=False):
        for keys, are_categories in _groupings(encoding, columns):
            theirs = [tuple(str(row.get(restored(key))) for key in keys) for row in saved]
            cells = zip(*(columns[key].cells for key in keys), strict=True)
            ours = [row for row in cells if None not in row]
            groups = set(ours)
            if not (1 < len(theirs) == len(set(theirs)) and len(groups) < len(ours)):
                continue
            if are_categories:
                is_summary = mark in _STACKING or len(theirs) - len(groups) in (0, 1)
            else:
                values = [row.get(restored(keys[0])) for row in saved]
                is_summary = len(values) == len(groups) and all(v in values for (v,) in groups)
            if is_summary:
                names = listing([f'"{restored(key)}"' for key in keys])
                raise mistake(
                    f"this spec was saved from a summary, with one row for each {names}. The "
                    f"table's {grouped(len(ours))} rows would pile up in place of its "
                    f'{grouped(len(saved))}. Aggregate in the spec, as with "aggregate: mean", or '
                    'drop the block\'s "data" or "fit" to draw the saved rows.',
                    ("data",),
                )


def _row_by_row(view: Spec, shared: Spec, is_raw: bool) -> Iterator[tuple[str, Spec]]:
    """The marks that are drawn once for each row of the lesson's table, with their encodings."""
    if "data" in view:
        is_raw = (view["data"] or {}).get("name") == OURS
    is_raw = is_raw and not any(kind_of(step) in KEYED for step in view.get("transform", ()))
    facet = view.get("facet", {})
    encoding = shared | ({"facet": facet} if "field" in facet else facet)
    for channel, own in view.get("encoding", {}).items():
        if isinstance(own, dict) and channel != "tooltip":
            encoding[channel] = encoding.get(channel, {}) | own
    for inner, _ in inner_views(view):
        yield from _row_by_row(inner, encoding, is_raw)
    is_aggregated = any("aggregate" in each for each in encoding.values())
    if is_raw and not is_aggregated and mark_of(view) not in ("", *_SUMMARISING):
        yield mark_of(view), encoding


def _groupings(encoding: Spec, columns: Mapping[str, Column]) -> Iterator[tuple[list[str], bool]]:
    """The columns that a summary might be by, and whether they are drawn as categories."""
    fields = {channel: each for channel, each in encoding.items() if "field" in each}
    ours = {c: each for c, each in fields.items() if str(each["field"]) in columns}
    keys = {each["field"]: None for each in ours.values() if each.get("type") != "quantitative"}
    if keys and any(str(each["field"]) not in keys for each in fields.values()):
        yield list(keys), True
    if len(fields) > 1:
        yield from (([ours[side]["field"]], False) for side in ("x", "y") if side in ours)
