"""A spec as a teacher gives it, in a JSON file or as nested YAML, with the line of each part."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import yaml

from sitegen.figures.custom import limits
from sitegen.figures.custom.tree import Spec
from sitegen.problems import Place, Problem, SitegenError
from sitegen.settings.typed import OptionPath, Typed

_WORDS = {"true": True, "false": False, "null": None}
_NUMBER = re.compile(r"-?(?:(?:0|[1-9]\d{0,20})(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d\d?)?")
# A number typed under one of these is a name, some words or an expression.
_TEXT_KEYS = {"field", "title", "subtitle", "name", "as", "calculate", "expr", "format", "groupby"}


@dataclass(frozen=True)
class Written:
    spec: Spec
    place_of: Callable[[OptionPath], Place]
    # Ends each message about a file, which several charts may share.
    user: str = ""

    def placed(self, problem: Problem) -> Problem:
        if problem.place:
            return problem
        place = self.place_of(problem.option)
        return replace(problem, message=problem.message + self.user, place=place)

    @contextmanager
    def locating(self) -> Iterator[None]:
        try:
            yield
        except SitegenError as error:
            raise SitegenError(*map(self.placed, error.problems)) from None


def from_options(spec: Spec, typed: Typed, option: str) -> Written:
    """Options arrive as text. A spec has numbers, truths and nulls too, unless they are quoted."""

    def read(value: object, path: OptionPath) -> object:
        if isinstance(value, dict):
            return {key: read(item, (*path, key)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [read(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else None
        if not isinstance(value, str) or path in typed.quoted:
            return value
        key = next(step for step in reversed(path) if isinstance(step, str))
        if _NUMBER.fullmatch(value) and (key not in _TEXT_KEYS or "values" in path):
            return int(value) if value.lstrip("-").isdigit() else float(value)
        return _WORDS.get(value.lower(), value)

    whole = {key: read(value, (option, key)) for key, value in spec.items()}
    return Written(whole, lambda path: typed.place_of(option, *path))


def from_json(text: str, file: str, user: Place) -> Written:
    too_deep = Problem(f"this is nested over the limit of {limits.SPEC_DEPTH} deep.", Place(file))
    try:
        # pandas writes a missing value as NaN.
        spec = json.loads(text, parse_constant=lambda name: None, parse_float=_finite)
    except RecursionError:
        raise SitegenError(too_deep) from None
    except ValueError as error:
        cause, line = getattr(error, "msg", "a number is too long"), getattr(error, "lineno", None)
        message = f"this is not valid JSON: {cause[0].lower()}{cause[1:]}."
        raise SitegenError(Problem(message, Place(file, line))) from None
    if not isinstance(spec, dict):
        message = 'a spec is one object, such as {"mark": "point", "encoding": {…}}.'
        raise SitegenError(Problem(message, Place(file, 1)))
    if _is_deeper(spec, limits.SPEC_DEPTH):
        raise SitegenError(too_deep)
    return Written(spec, partial(_place_in, text, file), f" (For the chart at {user}.)")


def _finite(digits: str) -> float | None:
    return number if math.isfinite(number := float(digits)) else None


def _is_deeper(node: object, most: int) -> bool:
    if not isinstance(node, dict | list):
        return False
    inside = node.values() if isinstance(node, dict) else node
    return not most or any(_is_deeper(item, most - 1) for item in inside)


def _place_in(text: str, file: str, path: OptionPath) -> Place:
    """JSON's own reader keeps no lines. YAML's does, and reads JSON but for these few things."""
    line = 0
    text = re.sub(r"\\u[dD][89a-fA-F]\w\w|[^\n -~\xa0-\u2027]", " ", text)
    with suppress(yaml.YAMLError, LookupError):
        node = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        for step in path:
            if isinstance(node, yaml.MappingNode):
                start, node = {key.value: (key, value) for key, value in node.value}[step]
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                start = node = node.value[step]
            else:
                break
            line = start.start_mark.line
    return Place(file, line + 1)
