"""The report's figures: which kinds are drawn, and what the reader should look for in each."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextvars import copy_context
from dataclasses import replace

import numpy as np

from sitegen.analysis.contrasts import contrasts
from sitegen.analysis.diagnosis.claimed_line import ClaimedLine
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.model import GivenLine, Model
from sitegen.analysis.variables import Variable
from sitegen.figures.catalogue import picture_of, prepare_figure
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.outcomes import average_noun, fitted_if_known, is_yes_or_no
from sitegen.figures.vega.chart import Chart
from sitegen.figures.views.lines_by_group import LinesByGroup
from sitegen.formulas.tree import Name
from sitegen.reports.captioned import Captioned, Parts
from sitegen.reports.section import SectionContext
from sitegen.stats.arrays import Positions
from sitegen.wording.numbers import percent


class Plots:
    """Each method gives its figures with their captions, or none where they do not apply."""

    def __init__(self, diagnosis: Diagnosis, context: SectionContext, threads: Executor) -> None:
        self.diagnosis, self.model, self.context = diagnosis, diagnosis.model, context
        self.made: list[Captioned] = []
        self._threads = threads

    def scatter(self) -> Parts:
        model, fit = self.model, self.model.noun
        if model.discrete:
            return self._outcomes()
        if LinesByGroup.suit(model):
            caption = "The data, and each group’s fitted line."
            bands = [] if model.overall.is_exact else ["confidence"]
            caption += " A band shows how far its line might be out, by chance alone." * len(bands)
            return self._draw("identify", caption, numbers=False, flagged=True, band=bands)
        if not self.model.has_one_x:
            caption = "Observed against fitted values. A perfect fit would put all on the line."
            if len(model.predictors) == 1:
                caption = f"Each row, with the fitted value for its {model.x.label}."
            return self._draw("identify", caption, numbers=False, flagged=True)
        caption, bands = f"The data and the fitted {fit}.", []
        if not model.overall.is_exact:
            bands = ["confidence"]
            caption += (
                f" The narrow band shows how far the {fit} itself might be out, by chance alone"
            )
            # With weights, a new row's scatter depends on a weight that it does not have.
            if model.sample.weights is None:
                bands.append("prediction")
                caption += f"; the wide one should hold about {percent(0.95)} of the points"
            caption += "."
        return self._draw("identify", caption, numbers=False, flagged=True, band=bands)

    def _outcomes(self) -> Parts:
        model, by_group = self.model, LinesByGroup.suit(self.model)
        dots = f"Each bold mark is the observed {average_noun(model)} among similar rows"
        bands = ["confidence"] if model.has_one_x or by_group else []
        if bands:
            curve = "each group’s fitted curve" if by_group else "the fitted curve"
            caption = (
                f"The data and {curve}. {dots}, and should lie near the curve. The band shows "
                "how far the curve itself might be out, by chance alone."
            )
        elif model.predictors[1:] and not (x := model.predictors[model.strongest(1)[0]]).levels:
            # Against the fitted values, it would repeat the calibration plot.
            caption = (
                f"The data along {x.original.label}. {dots}, and should lie near the average of "
                "their fitted values."
            )
            return self._draw("identify", caption, numbers=False, flagged=True, against=x.name)
        elif model.predictors[1:]:
            caption = f"Observed against fitted values. {dots}, and should lie near the line."
        else:
            caption = f"The observed {average_noun(model)} and the fit for each {model.x.label}."
        return self._draw("identify", caption, numbers=False, flagged=True, band=bands)

    def calibration(self) -> Parts:
        """Not where the fit has a coefficient for each different row, and so cannot miss."""
        model = self.model
        if (
            not model.discrete
            or not model.df_residual
            or (len(model.predictors) == 1 and model.x.levels)
        ):
            return []
        caption = (
            "Does what the fit expects happen? Rows with similar fitted values are put together. "
            "If the fit is right, nearly every interval crosses the line."
        )
        return self._draw("calibration", caption)

    def counts(self) -> Parts:
        if not self.model.discrete or is_yes_or_no(self.model):
            return []
        caption = (
            "How often each count occurs, and how often the fit expects it. Bars that are too "
            "tall at both ends mean overdispersion; one that is too tall at zero, excess zeros."
        )
        return self._draw("counts", caption)

    def residuals(self) -> Parts:
        checks, model = self.diagnosis.checks, self.model
        caption = (
            f"What the {model.noun} leaves over. Where it suits the data, the points form a "
            "level band of even width, and the smooth stays near zero. The smooth is a local "
            "average of every row, made apart from the verdicts. It is least sure at the ends."
        )
        if model.discrete:
            caption = (
                f"How high or low each outcome is, among those that the {model.noun} allows. "
                f"Where it suits the data, about {percent(0.95)} of the points lie between −2 and "
                "2, and the smooth stays near zero. The smooth is least sure at the ends."
            )
        marks = {"smooth": True, "flagged": True}
        first = self._draw("residuals", caption, **marks)
        if len(model.predictors) == 1:
            if model.x.levels:
                return first
            caption = "The same residuals against the fitted values."
            if model.is_straight:
                caption += " With one predictor this is the plot above, rescaled"
                caption += " and mirrored." if model.slope < 0 else "."
            return first + self._draw("residuals", caption, against="fitted", **marks)
        named = {
            check.against: check.title
            for check in (checks.unequal_spread, checks.curvature)
            if check.found
        }
        for name, title in named.items():
            if name is not None:
                caption = f"The {title.lower()} shows best here."
                first += self._draw("residuals", caption, against=name, **marks)
        return first

    def partial(self) -> Parts:
        caption = (
            "Partial residuals: each predictor’s part in the fit, with the others allowed for. "
            "A smooth that bends shows which predictor needs another shape."
        )
        if not self.model.discrete:
            return self._draw("partial", caption, smooth=True, flagged=True)
        if self.model.overall.is_separated:
            return []
        caption = (
            f"Each predictor’s part in the {self.model.discrete.link.label}, with the others "
            "allowed for. Marks that bend away from the fit show which needs another shape."
        )
        return self._draw("partial", caption)

    def effects(self) -> Parts:
        if self.model.overall.is_separated and not contrasts(self.model):
            return []
        caption = "Each predictor’s effect, with the others held at typical values."
        return self._draw("effects", caption)

    def coefficients(self) -> Parts:
        caption = f"How much each predictor changes y, with a {percent(0.95)} interval."
        if discrete := self.model.discrete:
            if not contrasts(self.model):
                return []
            caption = (
                f"Each predictor’s {discrete.ratio}, with a {percent(0.95)} interval. 1 is no "
                "change."
            )
        return self._draw("coefficients", caption)

    def added(self) -> Parts:
        if all(x.levels for x in self.model.predictors) or self.model.overall.is_separated:
            return []
        caption = (
            "Added-variable plots: what is left of y against what is left of a predictor, once "
            "the others are allowed for. A point far to one side has most say in that coefficient."
        )
        if self.model.discrete:
            caption = caption.replace("left of y", f"left of the {self.model.discrete.link.label}")
        return self._draw("added-variable", caption, flagged=True)

    def outcome(self) -> Parts:
        caption = "A line suits an outcome that spreads freely on both sides of its average."
        return (
            self._draw("histogram", caption, of="y")
            if self.diagnosis.checks.outcome.found and not self.model.discrete
            else []
        )

    def dependence(self) -> Parts:
        caption = "If rows were independent, each group’s residuals would scatter about zero."
        if self.diagnosis.checks.dependence.kind == "order":
            caption = "Independent rows cross zero often, with no long runs on one side."
            if self.model.sample.order is not None:
                return self._draw("residuals", caption, against="order", flagged=True)
        return self._evidence("dependence", caption)

    def interaction(self) -> Parts:
        return self._evidence("interaction", "With no interaction, these lines would be parallel.")

    def omitted(self) -> Parts:
        caption = "The fit runs one way over all the rows, and the other way within each set."
        return self._evidence("omitted_column", caption)

    def _evidence(self, check: str, caption: str) -> Parts:
        if getattr(self.diagnosis.checks, check).evidence is None:
            return []
        return self._draw("evidence", caption, check=check)

    def spread(self) -> Parts:
        caption = (
            "If the spread is even, each slice’s SD is near the rms error, and that one number "
            "describes the errors everywhere."
        )
        if self.model.discrete:
            caption = "If the outcome scatters as the fit assumes, each slice’s SD is near 1."
        return self._draw("spread", caption, against=self.diagnosis.checks.unequal_spread.against)

    def histogram(self) -> Parts:
        caption = "The residuals, with the normal curve that prediction intervals assume."
        if self.model.discrete:
            caption = "The residuals, with the curve that they would follow if the fit were right."
        return self._draw("histogram", caption, normal=True)

    def qq(self) -> Parts:
        caption = (
            "Normal residuals would follow the line. Ends that curl away from it mean a skew or "
            "long tails."
        )
        if self.model.discrete:
            caption = "If the fit is right, the points follow the line."
            if not is_yes_or_no(self.model):
                caption += " A steeper slope means more scatter than it allows: overdispersion."
        return self._draw("qq", caption, flagged=True)

    def leverage(self) -> Parts:
        checks = self.diagnosis.checks
        if np.isnan(fitted_if_known(self.model)).all():
            return []
        caption = (
            "An outlier is far up or down. A point far to the right has high leverage: its x is "
            "unusual, which is no fault in itself. It takes some of both to be influential."
        )
        return self._draw("leverage", caption, highlight=self._named(checks.high_leverage[:2]))

    def lineup(self) -> Parts:
        caption = (
            "One of these is the real residual plot; the rest show what chance alone would give. "
            "If you cannot pick it out, any pattern that you see in it may be chance too."
        )
        return self._draw("lineup", caption)

    def groups(self) -> Parts:
        own = f"Each group’s own {'curve' if self.model.discrete else 'line'}, and the one for all."
        caption = own if self.model.has_one_x else "The groups."
        return self._draw("groups", caption)

    def removable(self) -> Parts:
        """Only where it can be worked: as a still, it would repeat the scatter."""
        model = self.model
        # It takes out one point at a time, which for counts is only part of a row.
        is_workable = model.has("line") and not model.sample.counted
        if not (self.context.live and is_workable):
            return []
        caption = "Taking a point out here changes only this figure."
        return self._draw("remove-points", caption, flagged=True)

    def claimed(self, claim: ClaimedLine) -> Parts:
        """The claimed line's residuals, fitted on x as if they were data."""
        self.model.require("linear", "a claimed line")
        model, x = self.model, self.model.x
        about = Variable("residual", "residual from the claimed line", model.y.unit)
        misses = model.y.values - (claim.intercept + claim.slope * x.values)
        sample = replace(model.sample, y=misses, y_variable=about)
        trend = model.on(sample, model.formula.changed(response=Name(about.name)))
        return self._draw(
            "scatter",
            "A tilt means that the claimed slope is wrong; a level offset, the intercept.",
            {"fit": trend, "zero": GivenLine(0, 0, x, about)},
            line_label="Their trend",
            overlay={"zero": "Zero"},
        )

    def _named(self, positions: Sequence[int] | Positions) -> list[str]:
        return [f"row:{self.model.sample.rows[position]}" for position in positions]

    def _draw(
        self,
        kind: str,
        caption: str,
        models: Mapping[str, Model] | None = None,
        /,
        **options: object,
    ) -> Parts:
        number = len(self.made) + 1
        page, known = self.context, models or {"fit": self.model}
        figure_id = f"{page.id}-figure-{number}"
        context = FigureContext(
            known.__getitem__,
            lambda _: self.model.sample.dataset,
            page.templates,
            page.cache,
            f"{figure_id}-drawing",
            live=page.live,
        )
        request = prepare_figure(kind, {"fit": "fit", **options})

        def work_out() -> tuple[Picture, list[Chart]]:
            picture = picture_of(request, context)
            return picture, picture.charts()

        name = f"figure-{number}-{kind.replace('identify', 'scatter')}"
        drawing = self._threads.submit(copy_context().run, work_out)
        self.made.append(Captioned(drawing, figure_id, caption, name * page.has_files))
        return [self.made[-1]]
