"""A long table's blocks of rows, shared among the cores. NumPy lets go of the lock as it works."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import numpy as np

from sitegen.stats.arrays import Floats

# With more, they would mostly wait for the interpreter's lock.
_MOST_THREADS = 4
_FEWEST_BLOCKS = 6


def thread_count() -> int:
    return min(os.process_cpu_count() or 1, _MOST_THREADS)


def map_blocks[Result](
    work: Callable[[slice], Result], blocks: Iterable[slice]
) -> Iterator[Result]:
    """In order, so that no sum depends on the number of cores."""
    blocks, threads = list(blocks), thread_count()
    if len(blocks) < _FEWEST_BLOCKS or threads < 2:
        yield from map(work, blocks)
        return
    # The first fills any cache that all of them read.
    yield work(blocks[0])
    context = copy_context()
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(
            lambda rows: context.copy().run(work, rows), blocks[1:], buffersize=4 * threads
        )


def by_blocks(work: Callable[[slice], Floats], blocks: Iterable[slice], *shape: int) -> Floats:
    """An array whose last axis is the rows."""
    result = np.empty(shape)

    def fill(rows: slice) -> None:
        result[..., rows] = work(rows)

    deque(map_blocks(fill, blocks), maxlen=0)
    return result
