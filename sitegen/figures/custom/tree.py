"""Finding one's way about a spec, which is plain JSON."""

from collections.abc import Iterator
from typing import Any

from sitegen.problems import Problem, SitegenError
from sitegen.settings.typed import OptionPath

Spec = dict[str, Any]
_VIEW_LISTS = ("layer", "concat", "hconcat", "vconcat")


def objects(node: object, path: OptionPath = ()) -> Iterator[tuple[Spec, OptionPath]]:
    """Every object from `node` down, each before those inside it. Typed rows are passed over."""
    if isinstance(node, dict):
        yield node, path
        for key, value in list(node.items()):
            if key != "values":
                yield from objects(value, (*path, key))
    elif isinstance(node, list):
        for index, value in enumerate(node):
            yield from objects(value, (*path, index))


def inner_views(view: Spec, path: OptionPath = ()) -> Iterator[tuple[Spec, OptionPath]]:
    if isinstance(view.get("spec"), dict):
        yield view["spec"], (*path, "spec")
    for key in _VIEW_LISTS:
        for index, inner in enumerate(view[key] if isinstance(view.get(key), list) else ()):
            if isinstance(inner, dict):
                yield inner, (*path, key, index)


def views(view: Spec, path: OptionPath = ()) -> Iterator[tuple[Spec, OptionPath]]:
    yield view, path
    for inner, at in inner_views(view, path):
        yield from views(inner, at)


def mark_of(view: Spec) -> str:
    mark = view.get("mark", "")
    return str(mark.get("type", "") if isinstance(mark, dict) else mark)


def params_of(spec: Spec) -> list[Spec]:
    return [param for view, _ in views(spec) for param in view.get("params", ())]


def mistake(message: str, path: OptionPath = ()) -> SitegenError:
    return SitegenError(Problem(message, option=path))
