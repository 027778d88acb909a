"""Asking worker.py. One process serves every chart, and is replaced only if a chart ends it."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from sitegen.figures.custom import limits
from sitegen.figures.custom.names import restored
from sitegen.problems import SitegenError
from sitegen.storage.cache import Cache, digest, installation

_worker: subprocess.Popen[bytes] | None = None
_turn = threading.Lock()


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
    with _turn:
        worker, answer, start = _running(), b"", time.monotonic()
        assert worker.stdin and worker.stdout
        try:
            with suppress(OSError):
                worker.stdin.write(request.encode() + b"\n")
                worker.stdin.flush()
                answer = worker.stdout.readline()
        finally:
            # Also after an interrupt, when its late answer would be taken for the next chart's.
            if not answer.endswith(b"\n"):
                _stop()
    if answer.endswith(b"\n"):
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


def _running() -> subprocess.Popen[bytes]:
    global _worker
    if _worker is None or _worker.poll() is not None:
        _stop()
        script = Path(__file__).with_name("worker.py")
        try:
            _worker = subprocess.Popen(
                [sys.executable, "-P", script, str(limits.MEMORY_BYTES)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"TZ": "UTC", "NO_COLOR": "1"},
            )
        except OSError as error:
            raise SitegenError(f"cannot start the process that draws charts: {error}.") from None
    return _worker


@atexit.register
def _stop() -> None:
    global _worker
    worker, _worker = _worker, None
    if worker is not None:
        with suppress(OSError), worker:
            worker.kill()
