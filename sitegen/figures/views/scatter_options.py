"""What a scatter plot can be asked to show."""

from pydantic import Field

from sitegen.figures import styles
from sitegen.figures.options import (
    Direction,
    FitFigure,
    Intervals,
    Limits,
    Marking,
    Ranges,
    RmsWidths,
    StripCount,
    TitledFits,
)
from sitegen.settings.schema import OneOrMore


class ScatterOptions(FitFigure, Ranges, Marking):
    # For a fit with several predictors: "fitted" draws observed against fitted values.
    # A family may name a predictor instead.
    against: str | None = None
    points: bool = True
    line: bool = True
    line_label: str = ""
    equation: bool = False
    overlay: TitledFits = Field(default_factory=dict, max_length=len(styles.OVERLAYS))
    residuals: Direction = None
    residuals_for: OneOrMore[str] = ()
    squares: bool = False
    band: Intervals = ()
    level: float = Field(0.95, gt=0, lt=1)
    rms_bands: RmsWidths = ()
    sd_line: bool = False
    reverse_line: bool = False
    mean_line: bool = False
    point_of_averages: bool = False
    averages: StripCount = 0
    slice: Limits | None = None
    predict: OneOrMore[str] = ()
    standard_units: bool = False

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit, *self.overlay)

    def chosen(self, *names: str) -> list[str]:
        """Those of these options that are switched on."""
        return [name for name in names if getattr(self, name)]
