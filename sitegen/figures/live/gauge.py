"""A bar that fills as a student nears a goal. A kind's script gives it a new `gauge` share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gauge:
    share: float
    # The words under its two ends.
    empty: str
    full: str
