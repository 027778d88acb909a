"""vl-convert, which compiles a chart and paints it, here or in a process started ahead of need.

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
_PAINT, _COMPILE = "paint", "compile"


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
    return _convert(f"{_PAINT} {spec}")


def compile_chart(spec: str) -> str:
    """The Vega for a Vega-Lite spec. Each is one line of JSON."""
    return _convert(f"{_COMPILE} {spec}")


def _convert(job: str) -> str:
    with _turn:
        return _ask_helper(job) or _convert_here(job)


def _ask_helper(job: str) -> str | None:
    """Nothing if there is no helper or it has failed. Painting here then shows any error."""
    if _helper is None or _helper.stdin is None or _helper.stdout is None:
        return None
    svg = None
    try:
        with suppress(OSError, ValueError):
            _helper.stdin.write(job.encode() + b"\n")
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


def _convert_here(job: str) -> str:
    import vl_convert

    verb, _, spec = job.partition(" ")
    if verb == _COMPILE:
        return json.dumps(vl_convert.vegalite_to_vega(spec))
    return vl_convert.vega_to_svg(spec, allowed_base_urls=[])


def _serve() -> None:
    _convert_here(f"{_PAINT} {{}}")
    for line in sys.stdin.buffer:
        print(json.dumps(_convert_here(line.decode())), flush=True)


if __name__ == "__main__":
    _serve()
