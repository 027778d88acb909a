"""Vega for the browser, from vl-convert. Charts are compiled beforehand, so Vega-Lite stays out."""

import re
from functools import cache

from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import digest, libraries, user_cache
from sitegen.storage.folders import built_in

# Either would change how a browser reads the script element that holds the code.
_ENDS_SCRIPT = re.compile(r"<(?=/script|!--)", re.IGNORECASE)


def vega_notice() -> str:
    """The licences of everything in the runtime."""
    return _own_text("vega-notice.txt")


@cache
def vega_runtime() -> str:
    """A classic script, headed by its notice, that sets `window.vega`. It is safe to inline."""
    entry = _own_text("vega-entry.js")
    code = user_cache().remember_text(digest("vega", libraries(), entry), lambda: _bundle(entry))
    page_part = built_in_templates().render(
        "live/vega-runtime.txt", notice=vega_notice(), code=code
    )
    return str(page_part)


def _bundle(entry: str) -> str:
    import vl_convert

    code = vl_convert.javascript_bundle(entry.replace("VERSION", vl_convert.get_vega_version()))
    return _ENDS_SCRIPT.sub(r"\\x3c", code)


def _own_text(name: str) -> str:
    return (built_in("templates") / "live" / name).read_text(encoding="utf-8")
