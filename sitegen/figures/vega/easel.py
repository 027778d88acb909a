"""Painting in the background, so that the next figure can be worked out meanwhile."""

import os
from collections.abc import Callable
from contextvars import ContextVar

from markupsafe import Markup

_Postpone = Callable[[Callable[[], str]], str]
_postpone: ContextVar[_Postpone] = ContextVar("postpone")


def drawing(make: Callable[[], str]) -> Markup:
    """What `make` returns or, within `with_charts`, a marker that will be replaced by it."""
    return Markup(postpone(make) if (postpone := _postpone.get(None)) else make())


def with_charts(render: Callable[[], Markup]) -> Markup:
    """The same HTML as `render()`, which must do nothing with a drawing but put it in the page."""
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: dict[str, Future[str]] = {}

    def postpone(make: Callable[[], str]) -> str:
        marker = os.urandom(16).hex()
        pending[marker] = easel.submit(make)
        return marker

    with ThreadPoolExecutor(max_workers=1) as easel:
        before = _postpone.set(postpone)
        try:
            html = str(render())
        finally:
            _postpone.reset(before)
    for marker, made in pending.items():
        html = html.replace(marker, made.result())
    return Markup(html)
