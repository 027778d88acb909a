"""The one column that a histogram or a Q-Q plot shows."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.dataset_view import column_of
from sitegen.analysis.variables import Column
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.against import plotted_residuals
from sitegen.figures.fits.describe import provenance
from sitegen.figures.fits.outcomes import RANDOMISED
from sitegen.figures.options import FigureOptions
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import rms


@dataclass(frozen=True)
class Distribution:
    column: Column
    model: DataModel | None = None
    of_residuals: bool = False
    note: str = ""

    @property
    def is_standard(self) -> bool:
        """Whether these should follow the standard normal curve, as a family's residuals should."""
        return bool(self.of_residuals and self.model and self.model.discrete)

    @property
    def centre_and_spread(self) -> tuple[float, float]:
        """Residuals are measured from the line in rms errors; all else from its mean in SDs."""
        if self.is_standard:
            return 0.0, 1.0
        return (0.0, rms(self.column.values)) if self.of_residuals else self.column.moments

    def share_within(self, spreads: float) -> float:
        centre, spread = self.centre_and_spread
        reach = spreads * spread * (1 + 1e-12)
        return self.column.share_between(centre - reach, centre + reach)

    def secret(self, context: FigureContext) -> bool:
        return self.of_residuals and not context.reveal


class ColumnFigure(FigureOptions):
    fit: str | None = None
    of: Literal["x", "y", "residual"] = "residual"
    data: str | None = None
    column: str | None = None

    @model_validator(mode="after")
    def _have_one_source(self) -> Self:
        given = {name for name in ("fit", "data", "column") if getattr(self, name)}
        given |= self.model_fields_set & {"of"}
        if given not in ({"fit"}, {"fit", "of"}, {"data", "column"}):
            raise ValueError('give either a "fit", and perhaps "of", or else "data" and "column".')
        return self

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit,) if self.fit else ()

    def distribution(self, context: FigureContext) -> Distribution:
        if not self.fit:
            with in_option("data"):
                dataset = context.dataset(self.data or "")
            with in_option("column"):
                column = column_of(dataset, self.column or "", context.sample_sd)
                if not np.abs(column.values).max() < 1e100:
                    raise SitegenError(f'the numbers in "{column.name}" are too large to draw.')
            return Distribution(column)
        with in_option("fit"):
            model = context.model(self.fit).with_rows()
        note = provenance(model, self.invented)
        if self.of == "residual":
            note = f"{note} {RANDOMISED}".strip() if model.discrete else note
            return Distribution(Column.holding(*plotted_residuals(model)), model, True, note)
        with in_option("of"):
            column = model.y if self.of == "y" else model.x
            if column.levels or (self.of == "y" and model.sample.y_variable.levels):
                raise SitegenError(f'"{column.name}" holds categories, not numbers.')
        return Distribution(column, model, note=note)
