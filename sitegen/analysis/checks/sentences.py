"""One plain sentence for each verdict, in the data's own names and units."""

from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.row_names import as_subject, row_names
from sitegen.stats.arrays import Positions
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.verdicts.findings import Finding, Verdicts
from sitegen.wording import numbers, words

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# With fewer rows, a ratio of two scatters could be out by a factor of two.
ROWS_FOR_A_RATIO = 40


class Sentences:
    def __init__(self, model: DataModel, verdicts: Verdicts) -> None:
        self.model, self.verdicts = model, verdicts
        self.single, self.line = model.has_one_x, model.noun
        self.weighted = model.sample.has_precisions
        self.scatter = "weighted scatter" if self.weighted else "scatter"

    def curvature(self) -> str:
        finding, line, y = self.verdicts.curvature, self.line, self.model.y.label
        x = self._axis(finding)
        if finding.status == "found":
            return self._bend(finding)
        match finding.reason:
            case "few_rows":
                return self._too_few("rule out a bend")
            case "few_values" if self.single:
                values = words.count(len(np.unique(self.model.predictors[0].values)), "value")
                return f"With only {values} of {x}, no bend away from the {line} could show."
            case "few_values":
                return "No predictor takes enough different numeric values for a bend to show."
            case "dwarfed":
                return "Any bend is too small to judge beside the outliers."
            case "exact":
                return f"Every point lies exactly on the {line}, so no bend is left."
            case "borderline":
                return f"There is a hint of a bend in {y} against {x}, but it could be chance."
            case "slight":
                return (
                    f"There is a slight bend in {y} against {x}, but at about "
                    f"{numbers.percent(numbers.as_shown(finding.size or 0, 1))} of the "
                    f"{self.scatter} it is too small to matter."
                )
        where = f"across the range of {x}" if self.single else "along every predictor"
        return f"The {line} follows the average of {y} {where}, with no clear bend left over."

    def _bend(self, finding: Finding) -> str:
        line, y, x = self.line, self.model.y.label, self._axis(finding)
        amount = self._y_amount(float(f"{finding.amount:.2g}"))
        by = "" if self.weighted else f", typically by {amount}"
        match finding.shape:
            case "step":
                place = self._place(finding, finding.places[0])
                return (
                    f"The level of {y} jumps where {x} is about {place}, which the {line} misses."
                )
            case "drift":
                return f"The points do not head for zero {y} at zero {x}, so the {line} misses{by}."
            case "wave":
                pattern = f"the points swing above and below the {line} in turn"
            case _:
                ends, middle = ("above", "below") if finding.shape == "bowl" else ("below", "above")
                pattern = f"points lie {ends} the {line} at the ends and {middle} it in between"
        return f"The trend of {y} against {x} bends: {pattern}{by}."

    def spread(self) -> str:
        finding, scatter = self.verdicts.unequal_spread, self.scatter
        x, ratio = self._axis(finding), finding.size or 1
        if finding.status == "found":
            times = f"about {numbers.roughly(ratio)}"
            if self.model.n < ROWS_FOR_A_RATIO and ratio > 2.5:
                times = "several" if ratio < 15 else "many"
            return f"The {scatter} is {times} times as wide {self._contrast(finding)}."
        match finding.reason:
            case "few_rows":
                return self._too_few("tell whether the scatter is even")
            case "few_values":
                return f"Too few different values of {x} have rows enough to compare their scatter."
            case "exact":
                return f"Every point lies exactly on the {self.line}, so there is no scatter."
            case "dwarfed":
                return "The scatter is too small to judge beside the outliers."
            case "two_values":
                return (
                    f"With only two values of {self.model.y.label}, the scatter is fixed by the "
                    "average and cannot be judged as a band of even width."
                )
            case "hidden":
                return "The scatter is too small beside the bend to judge until the bend is fitted."
            case "borderline":
                return (
                    f"There is a hint that the {scatter} changes with {x}, but it could be chance."
                )
            case "slight":
                return f"The {scatter} changes a little with {x}, but not by enough to matter."
        where = f"across the range of {x}" if self.single else "along any predictor"
        return f"The {scatter} of {self.model.y.label} shows no clear change in width {where}."

    def _contrast(self, finding: Finding) -> str:
        x = self._axis(finding)
        wide, narrow = (self._place(finding, place) for place in finding.places)
        return {
            "groups": f"where {x} is {wide} as where it is {narrow}",
            "rising": f"at high {x} as at low",
            "falling": f"at low {x} as at high",
            "bulge": f"at middling {x} as at the extremes",
            "bow_tie": f"at the extremes of {x} as in between",
        }[finding.shape]

    def outliers(self) -> str:
        finding, y = self.verdicts.outliers, self.model.y.label
        match finding.reason:
            case "few_rows":
                return self._too_few("rule out an outlier")
            case "exact":
                return f"Every point lies exactly on the {self.line}, so none stands apart."
            case "long_tail":
                return (
                    f"Some values of {y} lie far from the {self.line}, but they trail off "
                    "gradually, more like a long tail than separate outliers."
                )
            case "borderline":
                rows = self.model.sample.one_per_row(finding.doubtful)
                return (
                    f"{self._lying(rows)} rather far from the pattern of the others, but a long "
                    f"tail in {y} could explain that."
                )
        if finding.status != "found":
            return f"No point lies unusually far above or below the pattern of {y} in the others."
        rows, size = self.model.sample.one_per_row(finding.positions), finding.size or 0
        times = "over 100" if size > 100 else f"about {numbers.roughly(size)}"
        off = f"{times} times the usual amount"
        if not self.weighted:
            off = f"{self._y_amount(finding.amount)}, {off}"
        which = f"its {y} is off by" if len(rows) == 1 else f"their {y} is off by as much as"
        side = finding.shape or "from"
        return f"{self._lying(rows)} far {side} the pattern of the others: {which} {off}."

    def _lying(self, rows: Positions) -> str:
        return f"{as_subject(self.model, rows)} {'lies' if len(rows) == 1 else 'lie'}"

    def influence(self) -> str:
        finding, line = self.verdicts.influence, self.line
        one_per_row = self.model.sample.one_per_row
        rows = one_per_row(finding.positions)
        if finding.reason == "few_rows":
            return self._too_few(f"be sure that no one point steers the {line}")
        if finding.reason == "borderline":
            rows = one_per_row(finding.doubtful)
            hedge = "somewhat, perhaps too little to matter"
            return f"{self._tilting(rows)} the {line} {hedge}: {self._without(rows)}."
        if finding.status != "found":
            high = one_per_row(self.verdicts.high_leverage)
            if not len(high):
                return f"No single point or small group tilts the {line} by much."
            has = "has" if len(high) == 1 else "have"
            return (
                f"No single point or small group tilts the {line} by much, "
                f"though {row_names(self.model, high)} {has} high leverage."
            )
        subject = as_subject(self.model, rows)
        if finding.reason == "alone" and len(rows) > 1:
            return (
                f"{subject} lie so far out that each decides part of the {line} "
                "by itself, and the other points cannot confirm them."
            )
        if finding.reason == "alone":
            what = "the slope" if self.line == "line" else "part of the fit"
            return (
                f"{subject} lies so far out in {self._axis(finding)} that it decides "
                f"{what} by itself, and the other points cannot confirm it."
            )
        return f"{self._tilting(rows)} the {line}: {self._without(rows)}."

    def _tilting(self, rows: Positions) -> str:
        return f"{as_subject(self.model, rows)} {'tilts' if len(rows) == 1 else 'tilt'}"

    def _without(self, rows: Positions) -> str:
        return f"without {'it' if len(rows) == 1 else 'them'} {self._change(rows)}"

    def _change(self, rows: Positions) -> str:
        model, core = self.model, self.model.solution
        try:
            refit = core.without(model.sample.whole_rows(rows))
        except Unfittable:
            return "the other rows cannot determine every coefficient"
        if self.line == "curve":
            moved = refit.predict([column[rows] for column in core.x]) - core.fitted[rows]
            amount = self._y_amount(float(np.abs(moved).max()))
            return f"the fitted {model.y.label} there moves by {amount}"
        first = int(model.has_intercept)
        change = np.abs(refit.coefficients - core.coefficients) / np.maximum(core.se, 1e-300)
        place = first + int(change[first:].argmax())
        name = model.coefficients[place].label
        old, new = core.coefficients[place], refit.coefficients[place]
        figures = next((k for k in range(3, 12) if numbers.show(old, k) != numbers.show(new, k)), 3)
        what = "the slope" if self.line == "line" else f"the coefficient of {name}"
        return f"{what} is {numbers.show(new, figures)} instead of {numbers.show(old, figures)}"

    def _too_few(self, aim: str) -> str:
        terms = self.model.design.width
        share = f" for {terms} coefficients" if terms > 2 else ""
        rows = words.count(self.model.n, self.model.sample.unit)
        return f"With only {rows}{share}, there are too few to {aim}."

    def _axis(self, finding: Finding) -> str:
        if finding.axis is None and not self.single:
            return f"fitted {self.model.y.label}"
        return self.model.predictors[finding.axis or 0].label

    def _place(self, finding: Finding, value: float) -> str:
        if finding.axis is None:
            return self.model.y.amount(value)
        variable = self.model.predictors[finding.axis]
        return (
            variable.reading(value) if variable.levels or variable.dates else variable.amount(value)
        )

    def _y_amount(self, value: float) -> str:
        y = self.model.y
        return y.amount(value, 2) + (f" on the {y.scale} scale" if y.scale else "")
