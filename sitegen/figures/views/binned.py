"""A yes-or-no outcome or a count on a plot: the rows, faintly, and their bins with intervals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column, Variable
from sitegen.figures import styles
from sitegen.figures.axes.lettering import printable
from sitegen.figures.drawing.density import is_crowd
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import Values
from sitegen.figures.fits.against import Against
from sitegen.figures.fits.bins import Bins, outcome_bins
from sitegen.figures.fits.outcomes import average_noun, is_yes_or_no
from sitegen.figures.fits.values import MOST_ROWS, heading
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import as_shown, grouped, percent, show

_MOST_SAID = 12
# In the chart's own units, between the bins of groups that share an x.
_APART = 5
_WIDENED = "The intervals are widened, since the rows scatter more than the fit allows."


@dataclass(frozen=True, eq=False)
class Binned:
    model: DataModel
    against: Against
    bins: Bins
    level: float
    # Of the groups, where each has its own bins.
    names: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        model: DataModel,
        against: Against,
        count: int | None = None,
        level: float = 0.95,
        groups: Floats | None = None,
        names: Sequence[str] = (),
    ) -> Binned:
        return cls(model, against, outcome_bins(model, against, count, level, groups), level, names)

    def heights(self, with_fit: bool) -> Floats:
        """What an axis should hold. One bin with little exposure must not flatten the rest."""
        bins = self.bins
        middles = np.concatenate([bins.observed, bins.fitted if with_fit else []])
        reach = 2 * max(np.nanmax(middles), np.median(bins.high))
        return np.concatenate([middles, bins.low, np.minimum(bins.high, reach)])

    def draw(self, plot: Plot, reveal: bool) -> str:
        bins, noun = self.bins, average_noun(self.model)
        is_each = bool((bins.start == bins.end).all()) and self.against.role != "fitted"
        where = "" if is_each else " in a bin"
        interval = f"{percent(self.level)} interval"
        draw_bins(plot, bins, reveal, f"Observed {noun}{where}, with its {interval}", self.names)
        places = f"in {words.count(len(bins.n), 'bin')} of"
        said = (
            f"The observed {noun} is marked {'for each value of' if is_each else places} "
            f"{self.against.variable.label}, with its {interval}."
        )
        if reveal and not self.names and len(bins.n) <= _MOST_SAID:
            said += f" From left to right it is {words.listing(map(self._shown, bins.observed))}."
        return said

    def draw_fitted(self, plot: Plot, key: str) -> None:
        bins = self.bins
        if self.against.variable.levels:
            heights = np.full(len(self.against.variable.levels), np.nan)
            heights[bins.x.astype(np.intp)] = bins.fitted
            plot.steps(heights, styles.FIT, key)
        else:
            plot.curve(bins.x, bins.fitted, styles.FIT)
            plot.marks(bins.x, bins.fitted, styles.EXPECTED, key)

    def agreement(self) -> str:
        bins = self.bins
        inside = int(((bins.low <= bins.fitted) & (bins.fitted <= bins.high)).sum())
        known = int(np.isfinite(bins.fitted).sum())
        return f"In {inside} of {known}, the interval holds the average fitted value." * bool(known)

    def values(self, with_fit: bool) -> Values:
        bins, variable = self.bins, self.against.variable
        numbers = {
            f"Observed {average_noun(self.model)}": bins.observed,
            "Low": bins.low,
            "High": bins.high,
            **({"Fitted": bins.fitted} if with_fit else {}),
        }
        rows = []
        for k in range(min(len(bins.n), MOST_ROWS)):
            ends = dict.fromkeys(_reading(variable, end[k]) for end in (bins.start, bins.end))
            group = f"{self.names[bins.group[k]]}: " if self.names else ""
            cells = (show(column[k]) for column in numbers.values())
            rows.append([printable(group + " to ".join(ends)), grouped(bins.n[k]), *cells])
        headings = [heading(variable.original), f"{self.model.sample.unit.title()}s", *numbers]
        remark = f"The table has the first {len(rows)} of {grouped(len(bins.n))} bins."
        return Values(headings, rows, remark * (len(bins.n) > len(rows)), named=True)

    def _shown(self, value: float) -> str:
        assert self.model.discrete is not None
        return self.model.discrete.reading(value)


def draw_bins(plot: Plot, bins: Bins, reveal: bool, key: str, names: Sequence[str] = ()) -> None:
    """With `names`, each group has its own colour and shape."""
    frame, is_shared = plot.frame, len(np.unique(bins.x)) < len(bins.x)
    step = is_shared * _APART * (frame.x.high - frame.x.low) / frame.width
    for group in np.unique(bins.group).tolist():
        own, style = bins.take(bins.group == group), styles.BIN
        if names:
            look = styles.GROUPS[group]
            style = replace(style, fill=look.fill, shape=look.shape.replace("dot", "circle"))
        x = own.x + step * (group - (len(names) - 1) / 2) if names else own.x
        plot.segments(x, own.low, x, own.high, Style(style.fill, 1.5), on_top=True)
        plot.marks(x, own.observed, style)
    plot.key(replace(styles.BIN, fill=styles.MUTED) if names else styles.BIN, key)
    plot.notes += [_WIDENED] * (reveal and bins.is_widened)


def draw_outcomes(plot: Plot, model: DataModel, x: Floats, style: Style) -> None:
    """Sized by trials or exposure, or by their number where most would hide each other."""
    y, sample = model.y.values, model.sample
    if sample.sizes is not None and sample.weights is None:
        size = "trials" if model.options.trials else "exposure"
        plot.cloud(x, y, style, sample.sizes, larger=f"have more {size}")
        return
    if sample.weights is None and not is_crowd(model.n, plot.frame):
        piles, sizes = np.unique(np.column_stack([x, y]), axis=0, return_counts=True)
        if 3 * len(piles) < model.n and plot.frame.holds(x, y).all():
            plot.cloud(
                piles[:, 0],
                piles[:, 1],
                style,
                sizes * 1.0,
                larger=f"stand for more {sample.unit}s",
            )
            return
    plot.cloud(x, y, style, sample.row_weights)


def faint(style: Style, model: DataModel) -> Style:
    """Behind the bins. Rows at 0 and 1 pile up, and so are fainter still."""
    return replace(style, opacity=0.3 if is_yes_or_no(model) else 0.5, radius=0.9 * style.radius)


def _reading(variable: Variable, value: float) -> str:
    if not isinstance(variable, Column):
        return variable.reading(value) if variable.dates else show(value)
    at = effects.original(variable, value)
    is_measure = not (variable.dates or variable.levels)
    return variable.original.reading(as_shown(at, 6) if is_measure else at, with_unit=False)
