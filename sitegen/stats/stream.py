"""Random rows that a page can draw too. The twin is in templates/scripts/live/13-stream.js.

Each number is a hash of the seed, the draw and the row, so any draw can be had without those
before it. Answer keys rest on this stream, so it must never change.
"""

import numpy as np
from numpy.typing import NDArray

from sitegen.stats.arrays import Positions

Words = NDArray[np.uint32]
_GOLDEN = np.uint32(0x9E3779B9)


def shuffles(seed: int, draws: Positions, n: int) -> Positions:
    """For each numbered draw, an order of the n rows."""
    return np.argsort(_words(seed, draws, n), axis=1)


def resamples(seed: int, draws: Positions, n: int) -> Positions:
    """For each numbered draw, n of the rows, with replacement."""
    return (_words(seed, draws, n).astype(np.int64) * n >> 32).astype(np.intp)


def _words(seed: int, draws: Positions, n: int) -> Words:
    """No two in a draw are equal, so every way of sorting them agrees."""
    keys = _mixed(_mixed(np.array([seed], dtype=np.uint32)) + draws.astype(np.uint32))
    return _mixed(_mixed(keys[:, None] + _mixed(np.arange(n, dtype=np.uint32))))


def _mixed(words: Words) -> Words:
    """One to one. The shifts and multipliers are those that end MurmurHash3."""
    words = words + _GOLDEN
    for shift, multiplier in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
        words ^= words >> shift
        words *= np.uint32(multiplier)
    words ^= words >> 16
    return words
