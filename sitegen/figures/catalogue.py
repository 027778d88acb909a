"""The kinds of figure, found by name and imported on demand."""

import importlib
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np

from sitegen.figures import kinds
from sitegen.figures.figure import Figure, FigureContext
from sitegen.figures.options import FigureOptions
from sitegen.problems import SitegenError, closest
from sitegen.settings.schema import validate

if TYPE_CHECKING:
    from sitegen.figures.drawing.picture import Picture

_REFITTING = (
    "bootstrap", "drag", "explore", "explorer", "permutation", "remove-points", "resample",
    "restrict",
)  # fmt: skip


@dataclass(frozen=True)
class FigureRequest:
    kind: str
    options: FigureOptions

    @property
    def fits(self) -> tuple[str, ...]:
        return self.options.fit_names()

    @property
    def refits(self) -> bool:
        """Whether a reader can have it fit lines and show their numbers, whatever `reveal` says."""
        return self.kind in _REFITTING

    def changed(self, **options: object) -> FigureRequest:
        return replace(self, options=self.options.model_copy(update=options))


@cache
def kind_names() -> tuple[str, ...]:
    found = pkgutil.iter_modules(kinds.__path__)
    return tuple(sorted(module.name.replace("_", "-") for module in found))


def prepare_figure(kind: str, options: Mapping[str, object]) -> FigureRequest:
    """Check the options, and nothing else: no data is read."""
    return FigureRequest(kind, validate(_module(kind).Options, options))


def option_names(kind: str) -> set[str]:
    return set(_module(kind).Options.model_fields)


def draw_figure(request: FigureRequest, context: FigureContext) -> Figure:
    return picture_of(request, context).drawn()


def picture_of(request: FigureRequest, context: FigureContext) -> Picture:
    """The figure worked out, and not yet drawn."""
    context = replace(context, reveal=context.reveal and request.options.reveal)
    # A curve may overflow far beyond its data. What is not finite is simply not drawn.
    with np.errstate(over="ignore", invalid="ignore"):
        picture: Picture = _module(request.kind).draw(request.options, context)
    return picture


def _module(kind: str) -> ModuleType:
    if kind not in kind_names():
        raise SitegenError(f'there is no kind of figure "{kind}".' + closest(kind, kind_names()))
    return importlib.import_module(f"{kinds.__name__}.{kind.replace('-', '_')}")
