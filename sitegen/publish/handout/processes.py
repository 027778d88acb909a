"""A browser's processes, known by their command lines, since the first may not be their parent."""

import time
from contextlib import suppress

import psutil

_SECONDS_TO_END = 2


def started_with(text: str) -> list[psutil.Process]:
    """Not by `process_iter`, whose objects all threads would share."""
    found = []
    for number in psutil.pids():
        with suppress(psutil.Error, OSError):
            if text in " ".join((process := psutil.Process(number)).cmdline()):
                found.append(process)
    return found


def stop(first: int | None, profile: str) -> None:
    """End every process that uses a profile, the first one if it still runs, and their children."""
    processes = set(started_with(profile))
    if first is not None:
        with suppress(psutil.Error):
            processes.add(psutil.Process(first))
    for process in list(processes):
        with suppress(psutil.Error):
            processes.update(process.children(recursive=True))
    # Asked first, so that the browser can clear away its own temporary files.
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.Error):
                end(process)
        deadline = time.monotonic() + _SECONDS_TO_END
        while (processes := set(filter(_is_running, processes))) and time.monotonic() < deadline:
            time.sleep(0.02)


def _is_running(process: psutil.Process) -> bool:
    """In a container, nothing may ever collect an orphan that has ended."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
