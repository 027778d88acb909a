"""Asking worker.py. One process serves every chart, and is replaced only if a chart ends it."""

import json
import time
from pathlib import Path
from typing import Any, Literal

from sitegen.figures.custom import limits
from sitegen.figures.custom.names import restored
from sitegen.figures.line_process import LineProcess
from sitegen.problems import SitegenError
from sitegen.storage.cache import Cache, digest, installation

_worker = LineProcess(Path(__file__).with_name("worker.py"), TZ="UTC", NO_COLOR="1")


def ask(
    cache: Cache, job: Literal["check", "compile", "draw"], *arguments: object
) -> tuple[Any, list[str]]:
    """The job's result, and Vega's warnings."""
    request = json.dumps({"job": job, "arguments": arguments, "seconds": limits.SECONDS})
    key = digest("chart", installation(), request)
    answer = json.loads(cache.remember(key, lambda: _exchange(request)))
    if "error" in answer:
        cause = restored(answer["error"]).removeprefix("Error: ").rstrip(".")[:300]
        raise SitegenError(f"Vega-Lite cannot draw this chart: {cause}.")
    return answer["value"], answer["warnings"]


def _exchange(request: str) -> bytes:
    with _worker.turn:
        try:
            _worker.start(str(limits.MEMORY_BYTES))
        except OSError as error:
            raise SitegenError(f"cannot start the process that draws charts: {error}.") from None
        start = time.monotonic()
        if answer := _worker.ask(request):
            return answer
    limit = (
        f"{limits.SECONDS} seconds"
        if time.monotonic() - start >= limits.SECONDS
        else f"{limits.MEMORY_BYTES / 1e9:g} GB of memory"
    )
    raise SitegenError(
        f"this chart was stopped at the limit of {limit}. Look for a very small step, or a very "
        "large count or range."
    )
