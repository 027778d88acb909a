"""`sitegen.chart`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from sitegen.analysis.model import Model
from sitegen.api.diagnose import diagnose
from sitegen.api.tables import given_table
from sitegen.data.dataset import Dataset, load_dataset
from sitegen.figures.catalogue import option_names, picture_of, prepare_figure
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.problems import SitegenError
from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import Cache

if TYPE_CHECKING:
    import altair as alt


def chart(fit: object, kind: str = "scatter", /, **options: object) -> alt.TopLevelMixin:
    """A figure as an altair chart, which can be shown, changed and saved like any other.

    `kind` and `options` are those of a lesson's figure. `fit` may be a result of statsmodels, or
    a table for a kind that needs no fit. Where a lesson would name another fit, give that fit.
    """
    import altair as alt

    def layered(spec: dict[str, Any]) -> Any:
        layers = []
        for layer in spec.pop("layer"):
            # altair would give a selection to every layer that has a name, which Vega refuses.
            layer["description"] = layer.pop("name")
            layers.append(alt.Chart.from_dict(layer, validate=False))
        return alt.LayerChart(layer=layers, **spec)

    spec = picture_for(_subject(fit), kind, options).spec()
    del spec["$schema"]
    if "concat" not in spec:
        return cast("alt.LayerChart", layered(spec))
    return alt.ConcatChart(concat=list(map(layered, spec.pop("concat"))), **spec)


def picture_for(subject: Model | Dataset, kind: str, options: Mapping[str, object]) -> Picture:
    fits: dict[str, Model] = {}

    def named(value: Any) -> Any:
        """Fits alone, in a list, or in a mapping from their titles."""
        if isinstance(value, Model):
            name = f"fit {len(fits) + 1}"
            fits[name] = value
            return name
        if isinstance(value, Mapping) and all(isinstance(v, Model) for v in value.values()):
            return {named(fit): title for title, fit in value.items()}
        return list(map(named, value)) if isinstance(value, list | tuple) else value

    def model(name: str) -> Model:
        if name not in fits:
            raise SitegenError(f'"{name}" is not a fit.')
        return fits[name]

    def dataset(_: str) -> Dataset:
        return subject if isinstance(subject, Dataset) else subject.with_rows().sample.dataset

    known = option_names(kind)
    if isinstance(subject, Dataset):
        if "data" not in known:
            raise SitegenError(f'a "{kind}" figure needs a fit, and not just a table.')
        source = {"data": subject.name}
    else:
        source = {"fit": named(subject)} if "fit" in known else {}
    given = source | {name: named(value) for name, value in options.items()}
    context = FigureContext(model, dataset, built_in_templates(), Cache(), "figure", live=False)
    return picture_of(prepare_figure(kind, given), context)


def _subject(given: object) -> Model | Dataset:
    if isinstance(given, Model):
        return given
    if isinstance(given, str | os.PathLike | Mapping) or hasattr(given, "columns"):
        table = given_table(given)
        return load_dataset(table, shown_as=table.as_posix()) if isinstance(table, Path) else table
    return diagnose(given).model
