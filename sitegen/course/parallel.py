"""Sharing independent jobs among the cores, with this process taking its turn too."""

import gc
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import TYPE_CHECKING, Any

from sitegen.wording.notation import Notation, current, written_in

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess
    from multiprocessing.sharedctypes import Synchronized


def spare_cores() -> int:
    return 0 if multiprocessing.current_process().daemon else (os.process_cpu_count() or 1) - 1


def share_out[Job, Result](
    work: Callable[[Job], Result], jobs: Sequence[Job], helpers: int
) -> Iterator[tuple[int, Result]]:
    """Each job's position and result, as they finish. `work` and the jobs must be picklable.

    Whatever a helper fails to deliver is done here, so errors are raised as they would be alone.
    """
    waiting = set(range(len(jobs)))
    processes: list[BaseProcess] = []
    try:
        if helpers and (shared := _start(work, jobs, helpers, processes)):
            taken, results = shared
            while waiting:
                position = _take(taken)
                if position < len(jobs):
                    waiting.remove(position)
                    yield position, work(jobs[position])
                running = any(process.is_alive() for process in processes)
                with suppress(queue.Empty):
                    while waiting:
                        done, result = results.get(timeout=0.005 * (position >= len(jobs)))
                        waiting.remove(done)
                        yield done, result
                if not running:
                    break
        yield from ((position, work(jobs[position])) for position in sorted(waiting))
    finally:
        for process in processes:
            process.kill()
            process.join()


def _start[Job, Result](
    work: Callable[[Job], Result], jobs: Sequence[Job], helpers: int, processes: list[BaseProcess]
) -> tuple[Synchronized[int], multiprocessing.Queue[tuple[int, Result]]] | None:
    context = multiprocessing.get_context("spawn")
    # Some sandboxes allow no semaphores or no more processes.
    with suppress(OSError, ImportError):
        taken, results = context.Value("q", 0), context.Queue()
        with _as_if_interactive(), _interrupts_held():
            for _ in range(helpers):
                process = context.Process(
                    target=_help,
                    args=(work, jobs, taken, results, gc.get_threshold(), current()),
                    daemon=True,
                )
                process.start()
                processes.append(process)
        return taken, results
    return None


@contextmanager
def _as_if_interactive() -> Iterator[None]:
    """A spawned process runs its parent's script again, unless there seems to be none."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Helpers inherit this, so Ctrl-C prints no traceback from one that is still starting."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _take(taken: Synchronized[int]) -> int:
    with taken.get_lock():
        taken.value += 1
        return taken.value - 1


def _help[Job, Result](
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    taken: Synchronized[int],
    results: multiprocessing.Queue[Any],
    gc_thresholds: tuple[int, ...],
    notation: Notation,
) -> None:
    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception), written_in(notation):
        while (position := _take(taken)) < len(jobs):
            results.put((position, work(jobs[position])))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
