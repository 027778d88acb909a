"""Vertical slices of a scatter, and the graph of averages."""

from dataclasses import dataclass

import numpy as np

from sitegen.stats.arrays import Floats, Positions, places


@dataclass(frozen=True)
class Slices:
    """One entry for each slice that holds a point. A slice includes its low edge."""

    low: Floats
    high: Floats
    n: Positions
    mean_x: Floats
    mean_y: Floats
    sd_y: Floats


def slices(
    x: Floats, y: Floats, edges: Floats, weights: Floats | None = None, sample_sd: bool = False
) -> Slices:
    """Summarise y between each pair of edges, which must span x."""
    size = len(edges) - 1
    place = places(edges[1:-1], x)
    n = np.bincount(place, minlength=size)
    filled = n > 0
    total = np.where(filled, np.bincount(place, weights, size), 1)

    def average(values: Floats) -> Floats:
        weighted = values if weights is None else values * weights
        return np.asarray(np.bincount(place, weighted, size) / total)

    mean_y = average(y)
    sd_y = np.sqrt(average((y - mean_y[place]) ** 2))
    if sample_sd:
        sd_y *= np.sqrt(n / np.maximum(n - 1, 1))
    columns = (average(x), mean_y, sd_y)
    return Slices(edges[:-1][filled], edges[1:][filled], n[filled], *(c[filled] for c in columns))


def equal_width_edges(x: Floats, count: int) -> Floats:
    return np.linspace(x.min(), x.max(), count + 1)


def equal_count_edges(x: Floats, count: int) -> Floats:
    """Edges with about as many points between each pair. Tied values stay together."""
    inner = np.unique(np.quantile(x, np.linspace(0, 1, count + 1)[1:-1], method="higher"))
    return np.concatenate([[x.min()], inner[inner > x.min()], [x.max()]])


def graph_of_averages(
    x: Floats, y: Floats, count: int = 10, weights: Floats | None = None
) -> Slices:
    """The average y in strips of equal width, or at each x where x takes few values."""
    levels = np.unique(x[:1000])
    if len(levels) <= count and len(levels := np.unique(x)) <= count:
        return slices(x, y, np.append(levels, levels[-1]), weights)
    return slices(x, y, equal_width_edges(x, count), weights)
