"""Compiling a chart and painting it, here or in a process started ahead of need.

vl-convert takes half a second to start and holds the interpreter's lock meanwhile, so only another
process can overlap that with loading data.
"""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from sitegen.figures import converter
from sitegen.figures.line_process import LineProcess

_helper = LineProcess(Path(converter.__file__))


def warm_up() -> None:
    """Start vl-convert on another core. Call it early in a job that is sure to draw."""
    if "vl_convert" not in sys.modules and (os.process_cpu_count() or 1) > 1:
        with suppress(OSError):
            _helper.start()


# The panels of one figure often have the same spec.
@lru_cache(maxsize=4)
def paint(spec: str) -> str:
    """The SVG for a Vega spec, which is given as one line of JSON."""
    return _convert(f"{converter.PAINT} {spec}")


def compile_chart(spec: str) -> str:
    """The Vega for a Vega-Lite spec. Each is one line of JSON."""
    return _convert(f"{converter.COMPILE} {spec}")


def _convert(job: str) -> str:
    """If the helper has failed, converting here shows any error."""
    with _helper.turn:
        answer = _helper.ask(job)
        return str(json.loads(answer)) if answer else converter.convert(job)
