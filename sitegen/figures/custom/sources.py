"""Where a spec's views get their rows: the lesson's table, or a few typed into the spec."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from sitegen.figures.custom.tree import Spec, inner_views, mistake, objects, views
from sitegen.settings.typed import OptionPath

OURS = "lesson_rows"
Tables = dict[str, list[Spec]]
_GENERATORS = {"sequence", "sphere", "graticule"}


def take_tables(spec: Spec, columns: Collection[str] | None) -> tuple[Tables, list[Spec]]:
    """Point the spec's main data at OURS, and lift out any other rows that it holds, by name.

    `columns` are those of the lesson's table, if it gives one. The spec may yet prove invalid.
    Also returns the saved rows that OURS replaces.
    """
    saved = spec.pop("datasets", None)
    holders = list(_holders(spec))
    for holder, _ in holders:
        data = holder["data"]
        if isinstance(saved, dict) and str(data.get("name")) in saved:
            data["values"] = saved[data.pop("name")]
    main = None if columns is None else _main(spec, [h["data"] for h, _ in holders], columns)
    tables: Tables = {}
    for holder, path in holders:
        data = holder["data"]
        if columns is not None and (data == main or set(data) <= {"name", "format"}):
            holder["data"] = {"name": OURS}
        elif "url" in data:
            advice = (
                'Give the block "data" or "fit", which takes its place.'
                if columns is None
                else 'Only its main data is replaced by the lesson\'s. Type other rows as "values".'
            )
            raise mistake(f"a chart cannot load a file or address. {advice}", (*path, "url"))
        elif isinstance(rows := data.get("values"), list):
            name = f"typed_rows_{len(tables) + 1}"
            tables[name] = [row if isinstance(row, dict) else {"data": row} for row in rows]
            del data["values"]
            data["name"] = name
        elif set(data) <= {"name", "format"}:
            raise mistake('this chart has no rows. Give the block "data" or "fit".', path)
    if "data" not in spec:
        if columns is None and _lacks_data(spec):
            raise mistake('this chart has no rows. Give the block "data" or "fit".')
        spec["data"] = {"values": []} if columns is None else {"name": OURS}
    replaced = main.get("values") if main else None
    return tables, [r for r in replaced if isinstance(r, dict)] if isinstance(
        replaced, list
    ) else []


def _holders(spec: Spec) -> Iterator[tuple[Spec, OptionPath]]:
    """Each view, and each lookup, that has data of its own."""
    for view, path in views(spec):
        for holder, at in [(view, path), *objects(view.get("transform"), (*path, "transform"))]:
            if isinstance(holder.get("data"), dict):
                yield holder, (*at, "data")


def _main(spec: Spec, sources: list[Spec], columns: Collection[str]) -> Spec | None:
    """The data that the spec was written for. Where layers have their own, the most like ours."""
    if isinstance(own := spec.get("data"), dict):
        return None if _GENERATORS.intersection(own) else own
    if _lacks_data(spec):
        return None

    def likeness(data: Spec) -> tuple[bool, int, int]:
        rows: Any = data.get("values")
        first = rows[0] if isinstance(rows, list) and rows and isinstance(rows[0], dict) else {}
        return "url" in data, sum(name in columns for name in first), len(json.dumps(rows))

    tables = (data for data in sources if not _GENERATORS.intersection(data))
    return max(tables, key=likeness, default=None)


def _lacks_data(view: Spec) -> bool:
    inner = [inside for inside, _ in inner_views(view)]
    return "data" not in view and (not inner or any(map(_lacks_data, inner)))
