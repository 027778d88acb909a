"""Vega's code as one script, from vl-convert. Charts come compiled, so Vega-Lite stays out."""

import re

from sitegen.storage.cache import digest, libraries, user_cache
from sitegen.storage.folders import built_in, from_wheel

VEGA_FILE = "vega.js"
# Either would change how a browser reads the script element that holds the code.
_ENDS_SCRIPT = re.compile(r"<(?=/script|!--)", re.IGNORECASE)


def vega_code() -> str:
    key = digest("vega", libraries(), _entry())
    return (from_wheel(VEGA_FILE) or user_cache().remember(key, bundle_vega)).decode()


def bundle_vega() -> bytes:
    import vl_convert

    code = vl_convert.javascript_bundle(_entry().replace("VERSION", vl_convert.get_vega_version()))
    return _ENDS_SCRIPT.sub(r"\\x3c", code).encode()


def _entry() -> str:
    return (built_in("templates") / "live" / "vega-entry.js").read_text(encoding="utf-8")
