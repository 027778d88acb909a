"""What to fit: the options shared by reports and lessons, and the sources of a lesson's fit."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sitegen.formulas.model import MOST_DEGREE
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import OneOrMore, Options
from sitegen.stats.simulate import Shape
from sitegen.wording.words import count

MOST_PREDICTORS = 100
MOST_SIMULATED = 1_000_000
MOST_CASES = 20_000_000
BASE_WITHOUT_LOG = "a log base needs a log to go with it: say x, y or both."

_SOURCES = ("data", "simulate", "points", "from_summary", "line", "from_")
_COLUMN_ROLES = ("x", "y", "label", "group", "weights", "weights_are")
# These leave a fit's formula as it is.
OF_METHOD = ("errors", "cluster", "order", "family", "success", "trials", "exposure", "penalty")
_FAMILIES_OF = {
    "success": ("logistic",),
    "trials": ("logistic",),
    "exposure": ("poisson", "negative-binomial"),
}
_ALSO_CALLED = {
    "binomial": "logistic",
    "logit": "logistic",
    "gaussian": "linear",
}
_IN_A_MODEL = {"degree": "poly(x, 2)", "intercept": "- 1", "log": "log(x)", "log_base": "log10(x)"}
_NAMES = ("x_label", "x_unit", "y_label", "y_unit")


def _of_usable_size(value: float) -> float:
    if value and not 1e-75 < abs(value) < 1e75:
        raise ValueError(f"{value:g} is too large or too small to work with. Change its unit.")
    return value


def _family_name(given: object) -> object:
    name = re.sub("[ _]", "-", str(given).strip().casefold())
    return None if given is None else _ALSO_CALLED.get(name, name)


FamilyName = Literal["linear", "logistic", "poisson", "negative-binomial"]
Measure = Annotated[float, AfterValidator(_of_usable_size)]
Positive = Annotated[float, Field(gt=0), AfterValidator(_of_usable_size)]
Correlation = Annotated[float, Field(ge=-1, le=1)]


class Form(Options):
    """What can change while the rows stay the same: the formula, and how it is fitted."""

    family: Annotated[FamilyName | None, BeforeValidator(_family_name)] = None
    success: Annotated[str | None, BeforeValidator(lambda v: v if v is None else str(v))] = None
    trials: str | None = None
    exposure: str | None = None
    penalty: Literal["firth"] | None = None
    errors: Literal["plain", "robust", "autoregressive", "newey-west"] = "plain"
    cluster: str | None = None
    order: str | None = None
    model: str | None = None
    degree: int = Field(1, ge=1, le=MOST_DEGREE)
    intercept: bool = True
    log: Literal["x", "y", "both"] | None = None
    log_base: Annotated[float, BeforeValidator(lambda v: math.e if v == "e" else v)] = Field(
        math.e, gt=1
    )

    @model_validator(mode="after")
    def _say_it_once(self) -> Self:
        for name, instead in _IN_A_MODEL.items() if self.model is not None else ():
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(
                    f'"{name}" cannot go with "model". Write {instead} in the formula.'
                )
        return self

    def family_for(self, is_categorical: bool) -> str:
        """The one that was asked for, or else the one that y and the other options call for."""
        given = [name for name in _FAMILIES_OF if getattr(self, name) is not None]
        usual = _FAMILIES_OF[given[0]][0] if given else "logistic" if is_categorical else "linear"
        family = self.family or usual
        for name in given:
            with in_option(name):
                if family not in (suited := _FAMILIES_OF[name]):
                    raise SitegenError(f'"{name}" needs the {" or ".join(suited)} family.')
                if name != given[0]:
                    raise SitegenError(f'"{name}" cannot go with "{given[0]}".')
        return family

    def changed(self, changes: Mapping[str, object]) -> Self:
        """With another form. A new formula replaces all of the shorthand."""
        if "model" in changes:
            plain = {name: Form.model_fields[name].default for name in _IN_A_MODEL}
            changes = {**plain, **changes, "x": (), "y": None}
        elif self.model is not None and (name := min(_IN_A_MODEL.keys() & changes, default="")):
            raise SitegenError(
                f'this fit was given as a formula, so "{name}" cannot change it. Give it a new '
                f'"model", with {_IN_A_MODEL[name]}.'
            )
        return self.model_copy(update=changes)

    def log_base_of(self, axis: str) -> float | None:
        return self.log_base if self.log in (axis, "both") else None


class _Columns(Options):
    x: OneOrMore[str] = ()
    y: str | None = None
    label: str | None = None
    group: str | None = None
    weights: str | None = None  # a column, or an expression such as 1 / income ** 2
    weights_are: Literal["counts", "precisions"] | None = None


class FitOptions(Form, _Columns):
    where: str | None = None
    exclude: OneOrMore[str] = ()
    x_label: str | None = None
    x_unit: str | None = None
    y_label: str | None = None
    y_unit: str | None = None


class Simulation(Options):
    shape: Annotated[Shape, BeforeValidator(lambda v: str(v).replace("_", "-"))]
    n: int = Field(100, ge=5, le=MOST_SIMULATED)
    seed: int = Field(1, ge=0)
    r: Correlation | None = None
    mean_x: Measure = 50
    sd_x: Positive = 10
    mean_y: Measure = 50
    sd_y: Positive = 10


class Points(Options):
    x: OneOrMore[float]
    y: OneOrMore[float]
    label: OneOrMore[str] | None = None
    group: OneOrMore[str] | None = None

    @model_validator(mode="after")
    def _pair_up(self) -> Self:
        for name in ("y", "label", "group"):
            if (values := getattr(self, name)) is not None and len(values) != len(self.x):
                has = count(len(self.x), "value")
                raise ValueError(f'"x" has {has}, but "{name}" has {len(values)}.')
        return self


class FiveNumbers(Options):
    mean_x: Measure
    sd_x: Positive
    mean_y: Measure
    sd_y: Positive
    r: Correlation


def _as_points(given: object) -> object:
    """Accept `[3, 4]` and `[[3, 4], [5, 6]]` as well as `{x: …, y: …}`."""
    if not isinstance(given, list) or not given:
        return given
    pairs: list[Any] = given if isinstance(given[0], list | dict) else [given]
    if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        return {"x": [pair[0] for pair in pairs], "y": [pair[1] for pair in pairs]}
    if all(isinstance(pair, dict) for pair in pairs):
        keys = dict.fromkeys(key for pair in pairs for key in pair)
        return {key: [pair.get(key, "") for pair in pairs] for key in keys}
    return given


class FitSpec(FitOptions):
    """One entry under `fits` in a lesson."""

    data: str | None = None
    simulate: Simulation | None = None
    points: Annotated[Points | None, BeforeValidator(_as_points)] = None
    from_summary: FiveNumbers | None = None
    line: tuple[float, float] | None = None
    from_: str | None = Field(None, alias="from")
    add: Annotated[Points | None, BeforeValidator(_as_points)] = None
    sample: int | None = Field(None, ge=3)
    seed: int = Field(1, ge=0)
    vary: bool = False

    @model_validator(mode="after")
    def _suit_the_source(self) -> Self:
        sources = [name for name in _SOURCES if getattr(self, name) is not None]
        if len(sources) != 1:
            choices = ", ".join(name.rstrip("_") for name in _SOURCES)
            raise ValueError(f"a fit needs exactly one source: {choices}.")
        given = self.model_fields_set - {*sources, *_NAMES}
        if self.from_summary is None and self.line is None:
            given &= set() if self.data else set(_COLUMN_ROLES)
        if given:
            raise ValueError(f'"{min(given)}" cannot be used with "{sources[0].rstrip("_")}".')
        if self.vary and not (self.sample or self.simulate):
            raise ValueError('"vary" needs something to draw: add "sample", or use "simulate".')
        return self
