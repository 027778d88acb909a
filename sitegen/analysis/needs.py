"""What a figure, a section or a question can need of a model, and the refusal if it lacks it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from sitegen.problems import SitegenError
from sitegen.wording import words

if TYPE_CHECKING:
    from sitegen.analysis.model import Model

Need = Literal[
    "rows", "moments", "one predictor", "one x", "straight", "line", "groups", "linear", "discrete",
    "unweighted", "independent",
]  # fmt: skip


def _lacks_rows(model: Model) -> str:
    return f'a fit made with "{model.origin}" has none' if model.origin in _NO_ROWS else ""


def _lacks_moments(model: Model) -> str:
    return _lacks_rows(model) if model.origin == "line" else _is_discrete(model)


def _is_discrete(model: Model) -> str:
    return f"this is a {model.discrete.title} fit" if model.discrete else ""


def _is_linear(model: Model) -> str:
    return "" if model.discrete else 'this fit is linear. Give it a "family"'


def _several(model: Model) -> str:
    names = words.listing((x.original.label for x in model.predictors), 4)
    return f"this fit has several predictors: {names}" if model.predictors[1:] else ""


def _lacks_one_x(model: Model) -> str:
    first = model.predictors[0]
    return _several(model) or (f"{first.label} holds categories" if first.levels else "")


def _bends(model: Model) -> str:
    curve = "" if model.is_straight else "this fit is a curve"
    return _is_discrete(model) or _lacks_one_x(model) or curve


def _is_no_line(model: Model) -> str:
    return _bends(model) or ("" if model.has_intercept else "this fit has no intercept")


def _lacks_groups(model: Model) -> str:
    advice = 'this fit has no groups. Give it a "group" column'
    return _lacks_rows(model) or (advice if model.with_rows().sample.groups is None else "")


def _has_weights(model: Model) -> str:
    if lack := _lacks_rows(model):
        return lack
    sample = model.with_rows().sample
    if sample.weights is None:
        return ""
    return "some of its counts are fractions" if sample.counted else "this is a fit with weights"


def _is_linked(model: Model) -> str:
    if lack := _lacks_rows(model):
        return lack
    errors = model.with_rows().errors
    return "" if errors.kind in ("plain", "robust") else f"this fit’s errors are {errors.name}"


_NO_ROWS = ("line", "from_summary")
_NEEDS: dict[Need, tuple[str, Callable[[Model], str]]] = {
    "rows": ("points", _lacks_rows),
    "moments": ("means and SDs", _lacks_moments),
    "one predictor": ("one predictor", _several),
    "one x": ("a fit with one numeric predictor", _lacks_one_x),
    "straight": ("a straight line in one predictor", _bends),
    "line": ("a straight line with an intercept", _is_no_line),
    "linear": ("a linear model", _is_discrete),
    "discrete": ("a yes-or-no outcome or a count", _is_linear),
    "unweighted": ("rows that count equally", _has_weights),
    "independent": ("independent rows", _is_linked),
    "groups": ("groups", _lacks_groups),
}


def has(model: Model, need: Need) -> bool:
    return not _NEEDS[need][1](model)


def require(model: Model, need: Need, asker: str, advice: str = "") -> None:
    wanted, lack_of = _NEEDS[need]
    if lack := lack_of(model):
        raise SitegenError(f"{asker} needs {wanted}, but {lack}. {advice}".strip())
