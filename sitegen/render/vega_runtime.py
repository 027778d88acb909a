"""Vega for the browser, with its licences."""

from functools import cache

from sitegen.render.templates import built_in_templates
from sitegen.render.vega_bundle import vega_code
from sitegen.storage.folders import built_in


def vega_notice() -> str:
    """The licences of everything in the runtime."""
    return (built_in("templates") / "live" / "vega-notice.txt").read_text(encoding="utf-8")


@cache
def vega_runtime() -> str:
    """A classic script, headed by its notice, that sets `window.vega`. It is safe to inline."""
    templates = built_in_templates()
    return str(templates.render("live/vega-runtime.txt", notice=vega_notice(), code=vega_code()))
