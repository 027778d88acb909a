"""A scatter plot, built up layer by layer along with its description."""

from dataclasses import replace

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Estimated, Model
from sitegen.figures import styles
from sitegen.figures.axes.frame import FULL, Frame, Size
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.fits.against import Against, read_against
from sitegen.figures.fits.outcomes import separation_note
from sitegen.figures.fits.values import Field, data_fields, fit_fields, tabulate
from sitegen.figures.fits.variables import read_value
from sitegen.figures.views import lines
from sitegen.figures.views.binned import Binned, draw_outcomes, faint
from sitegen.figures.views.lines_by_group import LinesByGroup
from sitegen.figures.views.picked import Picked
from sitegen.figures.views.scatter_checks import check_options, check_typed_numbers
from sitegen.figures.views.scatter_frame import scatter_frame
from sitegen.figures.views.scatter_marks import (
    draw_averages,
    draw_misses,
    draw_prediction,
    draw_slice,
)
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import percent, show
from sitegen.wording.words import separated


class Scatter:
    def __init__(self, options: ScatterOptions, context: FigureContext, size: Size = FULL) -> None:
        self.options, self.context = options, context
        self.model = model = options.model(context)
        self._one_x = model.has_one_x
        check_options(options, model)
        self._by_group = LinesByGroup.of(model, options)
        self.against = self._by_group.against if self._by_group else _against(model, options)
        self.picked = (
            Picked.of(model, options, context.reveal) if isinstance(model, DataModel) else None
        )
        with in_option("predict"):
            self._predict_at = np.array([read_value(x, model.x)[0] for x in options.predict])
        with in_option("overlay"):
            self._overlays = [context.model(name) for name in options.overlay]
            for other in self._overlays:
                check_typed_numbers(other)
        self._binned = binned = self._bins()
        heights = binned.heights(options.line and not self._one_x) if binned else None
        self.frame = scatter_frame(
            model, self.against, self._overlays, options, self._predict_at, size, heights
        )

    def draw(self, frame: Frame | None = None) -> tuple[Plot, str]:
        """The plot and its description."""
        plot, reveal = Plot(frame or self.frame), self.context.reveal
        self._draw_line(plot)
        said = self._draw_other_lines(plot) + self._draw_bands(plot)
        if self.picked:
            said = [*self._draw_rows(plot, self.picked), *said]
        else:
            start = (
                f"The line of {self.model.y.title} against {self.model.x.title}, with no points."
            )
            said = [
                start,
                describe.trend(self.model) if reveal and self.options.line else "",
                *said,
            ]
        with in_option("predict"):
            said += [draw_prediction(plot, self.model, x, reveal) for x in self._predict_at]
        if self.options.line or self._along_fitted:
            plot.notes.append(separation_note(self.model, reveal, self._along_fitted))
        only_the_line = [key.style for key in plot.legend] == [styles.FIT]
        if only_the_line and self._one_x and not self.options.chosen("equation", "line_label"):
            plot.legend.clear()
        return plot, describe.sentences(*said)

    def values(self) -> Values | None:
        if self._binned and self._shows_bins and self.context.reveal:
            return self._binned.values(with_fit=self.options.line)
        if self.picked is None or not self.options.points:
            return None
        model = self.picked.model
        fields = data_fields(model)
        if self.options.standard_units:
            for column in (model.x, model.y):
                z = column.in_standard_units()
                fields.append(Field(f"{column.label}, in standard units", z))
        if self.context.reveal and self.options.line:
            fields += fit_fields(model)
        return tabulate(model, fields, self.picked.named)

    def _bins(self) -> Binned | None:
        options, by_group = self.options, self._by_group
        if not (self.model.discrete and self.against):
            return None
        model, count = self.model.with_rows(), options.averages or None
        if by_group:
            x = model.predictors[by_group.group]
            return Binned.of(model, self.against, count, options.level, x.values, by_group.levels)
        return Binned.of(model, self.against, count, options.level)

    @property
    def _shows_bins(self) -> bool:
        """A family has them unless they are switched off."""
        return bool(self.options.averages) or "averages" not in self.options.model_fields_set

    @property
    def _along_fitted(self) -> bool:
        return self.against is not None and self.against.role == "fitted"

    @property
    def _by_rows(self) -> bool:
        """Whether the fit is shown by its rows' fitted values, having no one curve here."""
        return len(self.model.predictors) > 1 and not self._by_group

    def _draw_line(self, plot: Plot) -> None:
        options, model = self.options, self.model
        equation = str(model.equation) if options.equation else ""
        if equation and options.standard_units and model.is_straight and model.has_intercept:
            r = show(model.with_moments().moments.r)
            equation = f"predicted y = {r} × x, in standard units"
        if not options.line:
            plot.key(styles.Style(), equation)
            return
        key = _key(
            options.line_label or ("" if equation and not self._has_rivals else self._line_name),
            equation,
        )
        if self._by_group:
            plot.key(styles.Style(), equation)
        elif self._one_x:
            lines.draw_fit(plot, model, styles.FIT, key)
        elif self._along_fitted:
            plot.curve(plot.frame.x.along(), plot.frame.x.along(), styles.FIT, key)
        elif self._binned and self._by_rows:
            self._binned.draw_fitted(plot, key)
        else:
            heights = model.line_at([np.arange(len(model.x.levels), dtype=float)])
            plot.steps(heights, styles.FIT, key)

    @property
    def _has_rivals(self) -> bool:
        return bool(self.options.chosen("overlay", "sd_line", "reverse_line", "mean_line"))

    @property
    def _line_name(self) -> str:
        if self._along_fitted:
            return "Observed = fitted"
        if not self._one_x:
            return "Average fitted value" if self._by_rows else "Fitted value"
        if self.model.origin == "line":
            return "Given line"
        return "Regression line" if self.model.is_straight else "Fitted curve"

    def _draw_other_lines(self, plot: Plot) -> list[str]:
        options, model, reveal = self.options, self.model, self.context.reveal
        said = []
        overlays = zip(options.overlay.items(), self._overlays, styles.OVERLAYS, strict=False)
        for (name, title), other, style in overlays:
            title = title or name.replace("_", " ")
            with in_option("overlay"):
                key = _key(title, str(other.equation) if options.equation else "")
                lines.draw_overlay(plot, model, other, style, key)
            said.append(f"Also drawn: {title}{_course(other, reveal)}.")
        if options.mean_line and isinstance(model, Estimated):
            plot.level(model.y.mean, styles.REFERENCE, f"Average {model.y.label}")
            height = f", {model.y.amount(model.y.mean)}" if reveal else ""
            said.append(f"A level line marks the average {model.y.label}{height}.")
        if options.sd_line and isinstance(model, Estimated):
            sd_line = model.sd_line
            lines.draw_fit(plot, sd_line, styles.SD_LINE, "SD line")
            said.append(
                f"The SD line {describe.slope_in_words(sd_line) if reveal else 'is drawn'}."
            )
        if options.reverse_line or options.residuals == "horizontal":
            y = plot.frame.y.along()
            with in_option("reverse_line" if options.reverse_line else "residuals"):
                x = lines.reverse_x(model.with_moments().moments, y)
            purpose = f"predicting {model.x.label} from {model.y.label}"
            plot.curve(x, y, styles.REVERSE, f"Line for {purpose}")
            said.append(f"The line for {purpose} is drawn.")
        if options.point_of_averages and isinstance(model, Estimated):
            plot.marks(model.x.mean, model.y.mean, styles.CENTRE, "Point of averages")
            at = f", at ({separated(map(show, (model.x.mean, model.y.mean)))})" if reveal else ""
            said.append(f"The point of averages is marked{at}.")
        return said

    def _draw_bands(self, plot: Plot) -> list[str]:
        options, model = self.options, self.model
        said = []
        if options.band and self._one_x:
            keys = lines.draw_intervals(plot, model.with_rows(), options.band, options.level)
            said += [f"A band shows the {key}." for key in keys]
        elif options.band and self._by_group:
            said.append(self._by_group.draw_bands(plot))
        elif options.band:
            plot.notes.append("No band is drawn, since that needs one numeric predictor.")
        if options.rms_bands and isinstance(model, Estimated):
            x = plot.frame.x.along(2 if model.is_straight else lines.CURVE_STEPS)
            line = model.line_at([x]) if self._one_x else x
            lines.draw_rms_bands(plot, x, line, model.rms_error, options.rms_bands)
        return said

    def _draw_rows(self, plot: Plot, picked: Picked) -> list[str]:
        options, model, reveal = self.options, picked.model, self.context.reveal
        assert self.against is not None
        x, y, by_group = self.against.values, model.y.values, self._by_group
        along = (k for k, each in enumerate(model.predictors) if each is self.against.variable)
        said = [describe.opening(model, next(along, None))]
        if by_group:
            said += by_group.draw(plot, reveal)
        elif reveal and not options.line:
            said.append(describe.association(model))
        elif reveal:
            said += [describe.trend(model), "" if picked.named else describe.furthest(model)]
        if options.points and not by_group:
            self._draw_points(plot, model, x)
        if self._binned and self._shows_bins:
            said.append(self._binned.draw(plot, reveal))
            said.append(self._binned.agreement() if reveal and options.line else "")
        picked.draw(plot, x, y)
        said += picked.in_words(reveal and options.line)
        if options.chosen("residuals", "residuals_for", "squares"):
            said.append(draw_misses(plot, model, x, options))
        if options.averages and not self._binned:
            said.append(draw_averages(plot, model, options.averages, reveal))
        if options.slice:
            said.append(draw_slice(plot, model, options.slice, reveal))
        for width in options.rms_bands if reveal else ():
            share = percent(model.share_within(width), 0)
            said.append(f"{share} of the points lie within {lines.rms_key(width)}.")
        return said

    def _draw_points(self, plot: Plot, model: DataModel, x: Floats) -> None:
        if model.discrete:
            style = faint(styles.POINT, model) if self._shows_bins else styles.POINT
            draw_outcomes(plot, model, x, style)
        else:
            style = replace(styles.POINT, opacity=0.45) if self.options.averages else styles.POINT
            plot.cloud(x, model.y.values, style, model.sample.row_weights)


def _against(model: Model, options: ScatterOptions) -> Against | None:
    if model.discrete and model.predictors[1:] and options.against != "order":
        return read_against(model.with_rows(), options.against)
    if options.against not in (None, "fitted") or (options.against and not model.predictors[1:]):
        with in_option("against"):
            also = " or a predictor" * bool(model.discrete)
            raise SitegenError(
                f'"against" can only be "fitted"{also} here, for several predictors.'
            )
    return read_against(model, None) if isinstance(model, DataModel) else None


def _key(name: str, equation: str) -> str:
    return ": ".join(filter(None, (name, equation)))


def _course(model: Model, reveal: bool) -> str:
    return f", which {describe.slope_in_words(model)}" if reveal and model.is_straight else ""
