"""The columns that a student may choose among, for the rows of a fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import Frame
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import residual_variable, variable_axis
from sitegen.figures.live.points import clipped, column_for_script, weights_for_script
from sitegen.figures.live.scene import axis_for_script
from sitegen.figures.live.suitable import MOST_HELD
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Positions


@dataclass(frozen=True)
class Table:
    variables: list[Variable]
    # As recorded, with NaN for a gap.
    columns: list[Floats]
    names: list[str]
    sample: Sample

    @classmethod
    def of(cls, model: DataModel, more: Sequence[str] = ()) -> Table:
        """The fit's own x and y come first."""
        sample, dataset = model.sample, model.sample.dataset
        variables: list[Variable] = [model.x, model.y]
        with in_option("columns"):
            chosen = dict.fromkeys(map(dataset.resolve, more))
            others = [name for name in chosen if name not in (model.x.name, model.y.name)]
            gaps = _rows_with_gaps(model) if others else sample.rows[:0]

            def read(name: str, rows: np.ndarray) -> Floats:
                # A calculated y is no column of the file. A row that a lesson added has none.
                if name not in dataset.columns:
                    return np.full(len(rows), np.nan)
                places = np.minimum(rows - 1, dataset.n_rows)
                values: Floats = np.append(dataset.numbers(name), np.nan)[places]
                return values

            own = zip(variables, (sample.x[0], sample.y), strict=True)
            columns = [np.append(values, read(v.name, gaps)) for v, values in own]
            columns += [read(name, np.append(sample.rows, gaps)) for name in others]
            variables += [Variable.of(dataset, name) for name in others]
            for variable, values in zip(variables, columns, strict=True):
                if not 0 <= np.nanmax(np.abs(values), initial=-1) < 1e60:
                    raise SitegenError(f'"{variable.name}" has no numbers that can be drawn.')
        names = [model.row_label(position) or "" for position in range(model.n)]
        label = sample.label_variable
        names += (
            dataset.text(label.name)[gaps - 1].tolist() if label and len(gaps) else [""] * len(gaps)
        )
        return cls(variables, columns, names, sample)

    @property
    def axes(self) -> list[Axis]:
        return [
            variable_axis(v, _on_scale(v, c))
            for v, c in zip(self.variables, self.columns, strict=True)
        ]

    @property
    def titles(self) -> list[str]:
        return [heading(variable) for variable in self.variables]

    @property
    def order(self) -> Positions:
        """By value, so that the file's order is not published."""
        weights = [] if self.sample.weights is None else [self.sample.weights]
        return np.lexsort([*self.columns, *weights, np.array(self.names)][::-1])

    def for_script(self) -> dict[str, object]:
        order, columns = self.order, []
        for variable, values, axis in zip(self.variables, self.columns, self.axes, strict=True):
            column = column_for_script(variable, _on_scale(variable, values)[order], values[order])
            column["axis"] = axis_for_script(axis, Frame(axis, axis).x_ticks)
            column["residual"] = heading(residual_variable(variable))
            columns.append(column)
        return {
            "columns": columns,
            "names": [clipped(self.names[row]) for row in order] if any(self.names) else None,
            **weights_for_script(self.sample, order),
        }


def _on_scale(variable: Variable, values: Floats) -> Floats:
    return (
        variable.to_fitted_scale(np.where(values > 0, values, np.nan))
        if variable.log_base
        else values
    )


def _rows_with_gaps(model: DataModel) -> np.ndarray:
    """Rows that lack the fit's x or y may still have other pairs, unless the fit chose its rows."""
    sample, options = model.sample, model.options
    accounted = sample.n + sample.dropped.count + sample.excluded.count
    is_whole = accounted == sample.dataset.n_rows <= MOST_HELD and not sample.filtered
    is_plain = not (options.where or options.weights or options.group or options.order)
    return sample.dropped.numbers if is_whole and is_plain else sample.rows[:0]
