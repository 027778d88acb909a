"""A fit's table of rows as it is handed over: in a CSV, or as a DataFrame."""

from typing import TYPE_CHECKING, cast

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.stats.arrays import Floats

if TYPE_CHECKING:
    from sitegen.analysis.discrete_result import DiscreteRows


def observed_columns(sample: Sample) -> dict[str, tuple[Variable, Floats]]:
    pairs = (
        *zip(sample.x_variables, sample.x, strict=True),
        (sample.y_variable, sample.y),
        (sample.size_variable, sample.sizes),
        (sample.group_variable, sample.groups),
        (sample.order_variable, sample.order),
    )
    found: dict[str, tuple[Variable, Floats]] = {}
    for variable, values in pairs:
        if variable is not None and values is not None:
            found.setdefault(variable.name, (variable, values))
    return found


def computed_columns(model: DataModel) -> dict[str, Floats]:
    found, rows = {}, model.rows
    if (weights := model.sample.row_weights) is not None:
        found["cases" if model.sample.counted else "weight"] = weights
    if model.y.scale:
        found["predicted"] = model.y.to_original_scale(rows.fitted)
    names = ("fitted", "residual", "leverage", "studentised", "cooks_distance")
    found |= {name: getattr(rows, name) for name in names}
    if not model.discrete:
        return found
    if not model.discrete.is_chance and (exposure := model.sample.sizes) is not None:
        found |= {name: found[name] * exposure for name in ("fitted", "residual")}
    pearson = cast("DiscreteRows", rows).pearson_residual
    return found | {"quantile_residual": rows.weighted_residual, "pearson_residual": pearson}
