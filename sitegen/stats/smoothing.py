"""A local linear smooth: Cleveland's lowess, with no passes to discount far rows."""

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats

# More rows than this are pooled into narrow cells first.
MOST_EXACT = 2000
_CELLS = 400
_PLACES = 40


def share_for(n: int) -> float:
    """Of the rows, that have a say at each place. It narrows at the usual rate, as n^(−1/5)."""
    return float(np.clip(1.4 * n**-0.2, 0.2, 0.75))


def smooth(x: Floats, y: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Some of the values of x, rising, and the smooth's height at each."""
    low, reach = float(x.min()), float(np.ptp(x)) or 1.0
    place, height, count, weight = _pooled((x - low) / reach, y, weights)
    at = _spaced(place)
    offset = place - at[:, None]
    nearest = np.argsort(np.abs(offset), axis=1)
    last = (np.cumsum(count[nearest], axis=1) < int(share_for(len(x)) * len(x))).sum(axis=1)
    radius = np.abs(place[nearest[np.arange(len(at)), last]] - at)
    distance = np.minimum(np.abs(offset) / np.maximum(radius, 1e-12)[:, None], 1)
    say = weight * (1 - distance**3) ** 3
    say /= say.sum(axis=1, keepdims=True)
    centre = (say * offset).sum(axis=1)
    offset -= centre[:, None]
    variance = (say * offset**2).sum(axis=1)
    # Where all that have a say share one x, the smooth is their average.
    slope = (say * offset) @ height / np.where(variance > 1e-24, variance, np.inf)
    return low + reach * at, say @ height - slope * centre


def _pooled(x: Floats, y: Floats, weights: Floats | None) -> tuple[Floats, Floats, Floats, Floats]:
    """Each cell's x, y, rows and weight, where x runs from 0 to 1."""
    edges = np.sort(x)
    if len(x) > MOST_EXACT:
        edges = np.append(edges[:: len(x) // _CELLS], np.linspace(0, 1, _CELLS))
    cell = arrays.places(np.unique(edges), x)
    count = np.bincount(cell).astype(np.float64)
    weight = count if weights is None else np.bincount(cell, weights)
    kept = weight > 0
    place, height = (
        np.bincount(cell, each if weights is None else each * weights)[kept] / weight[kept]
        for each in (x, y)
    )
    return place, height, count[kept], np.asarray(weight[kept], dtype=np.float64)


def _spaced(places: Floats) -> Floats:
    """Evenly along x and evenly among its values, but never in a gap that has no rows."""
    along = np.searchsorted(places, np.linspace(places[0], places[-1], _PLACES))
    among = np.linspace(0, len(places) - 1, _PLACES).round().astype(np.intp)
    return places[np.union1d(along, among)]
