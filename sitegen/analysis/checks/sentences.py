"""One plain sentence for each verdict, in the data's own names and units."""

from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks import plotted
from sitegen.analysis.checks.row_names import as_subject, row_names
from sitegen.analysis.variables import Variable
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.slices import Slices
from sitegen.stats.verdicts.findings import Finding, Verdicts
from sitegen.stats.verdicts.strays import outlier_limit
from sitegen.wording import numbers, words

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# With fewer rows, a ratio of two scatters could be out by a factor of two.
ROWS_FOR_A_RATIO = 40
# Below these, the plots would not seem to show what a sentence says.
LEAST_SHOWN_RATIO = 1.3
LEAST_SHOWN_STUDENTISED = 3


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
            case "dependent":
                return (
                    f"The points wander above and below the {line}, but no more than rows that "
                    "are alike would. There is no clear bend."
                )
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
        x = self._axis(finding)
        if finding.status == "found":
            return self._unequal(finding)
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
                said = f"The {scatter} changes a little with {x}, but not by enough to matter"
                return f"{said}{self._despite_slices(finding)}."
        where = f"across the range of {x}" if self.single else "along any predictor"
        said = f"The {scatter} of {self.model.y.label} shows no clear change in width {where}"
        return f"{said}{self._despite_slices(finding)}."

    def _unequal(self, finding: Finding) -> str:
        """In the spread plot's numbers, if it shows the same contrast."""
        smoothed = finding.size or 1
        wide, narrow = self._compared(finding)
        is_shown = wide > LEAST_SHOWN_RATIO * narrow
        ratio = wide / max(narrow, wide / 1000) if is_shown else smoothed
        times = f"about {numbers.show(ratio, 2) if is_shown else numbers.roughly(ratio)}"
        if ratio > (2.5 if self.model.n < ROWS_FOR_A_RATIO else 100):
            times = "several" if ratio < 15 else "many"
        said = f"The {self.scatter} is {times} times as wide {self._contrast(finding)}"
        if not is_shown:
            return f"{said}, by a smooth estimate; the SDs of slices {self._blurred()}."
        said += f": an SD of {numbers.show(wide)} against {self._residual_amount(narrow)}"
        if self.verdicts.outliers.status == "found" and ratio > 2 * smoothed:
            return f"{said}, with the outliers included."
        return f"{said}."

    def _compared(self, finding: Finding) -> tuple[float, float]:
        """The SDs of the slices where the scatter is said to be wide and narrow, or zeros."""
        found = self._slices(finding)
        sd = found.sd_y
        if finding.shape == "groups":
            wide, narrow = (sd[np.abs(found.mean_x - place) < 0.5] for place in finding.places)
        else:
            first, last, ends, inner = sd[:1], sd[-1:], np.append(sd[:1], sd[-1:]), sd[1:-1]
            wide, narrow = {
                "rising": (last, first),
                "falling": (first, last),
                "bulge": (inner, ends),
                "bow_tie": (ends, inner),
            }[finding.shape]
        return (float(wide.max()), float(narrow.min())) if len(wide) and len(narrow) else (0, 0)

    def _blurred(self) -> str:
        if self.verdicts.outliers.status == "found":
            return "differ from it, since they include the outliers"
        if self.verdicts.curvature.status == "found":
            return "differ from it, since they include the bend"
        return "do not show it"

    def _despite_slices(self, finding: Finding) -> str:
        found = self._slices(finding)
        if not plotted.look_unequal(found):
            return ""
        low, high = numbers.show(found.sd_y.min()), self._residual_amount(found.sd_y.max())
        cause = "an SD gives far points more say than this check does"
        if self.verdicts.outliers.status == "found":
            cause = "they include the outliers"
        elif self.verdicts.curvature.status == "found":
            cause = "they include the bend"
        return f"; the SDs of slices run from {low} to {high}, but {cause}"

    def _slices(self, finding: Finding) -> Slices:
        return plotted.spread_slices(self.model, *self._along(finding))[1]

    def _along(self, finding: Finding) -> tuple[Variable, Floats]:
        model = self.model
        if finding.axis is None and model.predictors[1:]:
            return model.y, model.rows.fitted
        x = model.predictors[finding.axis or 0]
        return x, x.values

    def _residual_amount(self, value: float) -> str:
        y = self.model.y
        if self.weighted:
            return numbers.show(value)
        return y.amount(value) + (f" on the {y.scale} scale" if y.scale else "")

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
                    f"tail in {y} could explain that{self._passed_over(rows)}."
                )
        rows = self.model.sample.one_per_row(finding.positions)
        if finding.status == "found":
            side, off = finding.shape or "from", self._how_far(finding, rows)
            said = f"{self._lying(rows)} far {side} the pattern of the others: {off}"
            return f"{said}{self._passed_over(rows)}."
        if other := self._passed_over(rows):
            return f"No point counts as an outlier{other}."
        return f"No point lies unusually far above or below the pattern of {y} in the others."

    def _how_far(self, finding: Finding, rows: Positions) -> str:
        """In the numbers of the table of rows and the leverage plot."""
        model, is_one = self.model, len(rows) == 1
        misses = model.rows.weighted_residual[rows]
        sign = {"above": 1, "below": -1}.get(finding.shape, np.sign(misses))
        worst = int(rows[np.argmax(sign * misses)])
        residual, studentised = model.rows.residual[worst], model.rows.studentised[worst]
        size = model.y.amount(residual) + f" on the {model.y.scale} scale" * bool(model.y.scale)
        said = f"{'its' if is_one else 'the largest'} residual is {size}"
        if np.max(sign * misses) < finding.amount / 2:
            return f"{said}, which understates it, since the {self.line} leaves that pattern there"
        if np.isnan(studentised):
            return said
        if abs(studentised) >= LEAST_SHOWN_STUDENTISED:
            return f"{said}, or {_studentised(studentised)} when studentised"
        included = {
            "the bend": self.verdicts.curvature.status == "found",
            "the other outliers": not is_one,
            "the wider scatter elsewhere": self.verdicts.unequal_spread.status == "found",
        }
        causes = words.listing(name for name, holds in included.items() if holds) or "every row"
        return (
            f"{said}, but only {_studentised(studentised)} when studentised, since that "
            f"yardstick includes {causes}"
        )

    def _passed_over(self, named: Positions) -> str:
        """Why a row that stands out on the leverage plot, as far as any named, is not counted."""
        model, studentised = self.model, self.model.rows.studentised
        row = plotted.furthest_out(model, named)
        if row is None or (np.abs(studentised[named]) > abs(studentised[row])).any():
            return ""
        size = _studentised(studentised[row])
        has = f"{model.row_name(row)} has a studentised residual of {size}"
        return f"; {has}, but {self._excuse(row, named)}"

    def _excuse(self, row: int, named: Positions) -> str:
        model, bend, spread = self.model, self.verdicts.curvature, self.verdicts.unequal_spread
        size = float(model.rows.studentised[row])
        if spread.size and plotted.beside(model, row, self._along(spread)[1], named)[1] > 1.2:
            return f"the {self.scatter} is wide at that {self._axis(spread)}"
        if (
            bend.size
            and np.sign(size) * plotted.beside(model, row, self._along(bend)[1], named)[0] > 0.5
        ):
            return f"the {self.line} misses the points beside it too"
        limit = float(outlier_limit(model.n, model.df_residual - 1))
        if round(abs(size), 1) < round(limit, 1):
            rows = words.count(model.n, model.sample.unit)
            return f"among {rows} this check asks for {numbers.fixed(limit, 1)} either way"
        return (
            "it does not stand clear of the rest once the local trend and scatter are allowed for"
        )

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
        if finding.reason == "coefficient":
            moves = "moves" if len(rows) == 1 else "move"
            return f"{subject} {moves} a coefficient by more than its SE: {self._without(rows)}."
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
        if self.line == "curve" and not model.discrete:
            moved = refit.predict([column[rows] for column in core.x]) - core.fitted[rows]
            amount = self._y_amount(float(np.abs(moved).max()))
            return f"the fitted {model.y.label} there moves by {amount}"
        first = int(model.has_intercept)
        change = np.abs(refit.coefficients - core.coefficients) / np.maximum(core.se, 1e-300)
        change = refit.known(core.known(change, core.to_coefficients), refit.to_coefficients)
        if np.isnan(change[first:]).any() and core.unbounded is None:
            return "the outcome is separated, and the fit has no finite estimate"
        place = first + int(np.nan_to_num(change[first:]).argmax())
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


def _studentised(value: float) -> str:
    if abs(value) > 100:
        return "over 100" if value > 0 else f"below {numbers.show(-100)}"
    return numbers.fixed(value, 1)
