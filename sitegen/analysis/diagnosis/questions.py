"""What a reader can ask of a report besides the fit: predictions, and the audit of a line."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field

from sitegen.settings.schema import Options

MOST_PREDICTIONS = 200
_NUMBER = re.compile(r"[-+]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][-+]?[0-5]?\d)?", re.ASCII)


def _as_line(given: object) -> object:
    """Kept as text, because the digits typed say how far each number was rounded."""
    parts = given if isinstance(given, list | tuple) else str(given).split(",")
    typed = [str(part).strip().replace("−", "-") for part in parts]
    if len(typed) != 2 or not all(map(_NUMBER.fullmatch, typed)):
        raise ValueError(
            "a line is two numbers, the intercept and then the slope, as in 8.9,0.076."
        )
    return typed


def _as_point(given: object) -> object:
    if isinstance(given, Mapping):
        return {str(name): str(value) for name, value in given.items()}
    return [str(value) for value in given] if isinstance(given, list | tuple) else str(given)


def _as_points(given: object) -> object:
    listed = given.tolist() if hasattr(given, "tolist") else given  # an array or a Series
    return listed if isinstance(listed, list | tuple | range) else [listed]


Line = Annotated[tuple[str, str], BeforeValidator(_as_line)]
Point = Annotated[str | tuple[str, ...] | dict[str, str], BeforeValidator(_as_point)]
"""A value for each predictor: in order, by name, or either as text with commas."""
Points = Annotated[
    tuple[Point, ...], Field(max_length=MOST_PREDICTIONS), BeforeValidator(_as_points)
]


class Questions(Options):
    predict: Points = ()
    line: Line | None = None
