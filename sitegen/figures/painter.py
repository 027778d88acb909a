"""vl-convert, which turns a Vega spec into SVG, here or in a process started ahead of need.

It takes half a second to start and holds the interpreter's lock meanwhile, so only another
process can overlap that with loading data. That process runs this file, and so it imports
nothing of sitegen's.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import lru_cache

_helper: subprocess.Popen[bytes] | None = None
_turn = threading.Lock()


def warm_up() -> None:
    """Start vl-convert on another core. Call it early in a job that is sure to draw."""
    global _helper
    if _helper is not None or "vl_convert" in sys.modules or (os.process_cpu_count() or 1) < 2:
        return
    with suppress(OSError):
        _helper = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(_stop_helper)


# The panels of one figure often have the same spec.
@lru_cache(maxsize=4)
def paint(spec: str) -> str:
    """The SVG for a Vega spec, which is given as one line of JSON."""
    with _turn:
        return _ask_helper(spec) or _paint_here(spec)


def _ask_helper(spec: str) -> str | None:
    """Nothing if there is no helper or it has failed. Painting here then shows any error."""
    if _helper is None or _helper.stdin is None or _helper.stdout is None:
        return None
    svg = None
    try:
        with suppress(OSError, ValueError):
            _helper.stdin.write(spec.encode() + b"\n")
            _helper.stdin.flush()
            svg = str(json.loads(_helper.stdout.readline()))
    finally:
        # Also after an interrupt, when its late answer would be taken for the next chart's.
        if svg is None:
            _stop_helper()
    return svg


def _stop_helper() -> None:
    global _helper
    helper, _helper = _helper, None
    if helper is not None:
        with suppress(OSError), helper:
            helper.kill()


def _paint_here(spec: str) -> str:
    import vl_convert

    return vl_convert.vega_to_svg(spec, allowed_base_urls=[])


def _serve() -> None:
    _paint_here("{}")
    for line in sys.stdin.buffer:
        print(json.dumps(_paint_here(line.decode())), flush=True)


if __name__ == "__main__":
    _serve()
