"""A fit's rows as points on a plot, with those that are highlighted or flagged picked out."""

from dataclasses import dataclass, field

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.figures import styles
from sitegen.figures.drawing.labels import MOST_LABELS
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.fits.describe import whereabouts
from sitegen.figures.options import Marking
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Positions
from sitegen.wording import words
from sitegen.wording.numbers import grouped

_MOST_NAMED = 5


def _none() -> Positions:
    return np.zeros(0, dtype=np.intp)


@dataclass(frozen=True)
class Picked:
    """Positions in a model's sample."""

    model: DataModel
    highlighted: list[int] = field(default_factory=list)
    outliers: Positions = field(default_factory=_none)
    influential: Positions = field(default_factory=_none)
    name_all: bool = False

    @classmethod
    def of(cls, model: DataModel, options: Marking, reveal: bool) -> Picked:
        if options.names and model.private and model.sample.labels is None:
            with in_option("names"):
                raise SitegenError('these points have no names. Give the fit a "label" column.')
        with in_option("highlight"):
            highlighted = model.positions(options.highlight) if options.highlight else []
        # A flag is a verdict.
        if not (options.flagged and reveal):
            return cls(model, highlighted, name_all=options.names)
        checks = model.checks
        flags = checks.outliers.positions, checks.influence.positions
        return cls(model, highlighted, *flags, options.names)

    @property
    def named(self) -> list[int]:
        """The few that get a label, the most important first."""
        worst = [*self.influential[:_MOST_NAMED].tolist(), *self.outliers[:_MOST_NAMED].tolist()]
        return list(
            dict.fromkeys([*self.highlighted, *list(dict.fromkeys(worst))[: _MOST_NAMED + 1]])
        )

    def draw(self, plot: Plot, x: Floats, y: Floats) -> None:
        plot.marks(x[self.outliers], y[self.outliers], styles.FLAGGED, "Outlier")
        plot.marks(
            x[self.influential], y[self.influential], styles.INFLUENTIAL, "Influential point"
        )
        plot.marks(x[self.highlighted], y[self.highlighted], styles.NAMED)
        flagged = np.concatenate([self.outliers, self.influential])
        if plot.crowded:
            plot.marks(x[flagged], y[flagged], styles.SPOT)
        named = self.named
        if self.name_all:
            # Where not all fit, those furthest from the line are the ones to name.
            rows = self.model.rows
            sizes = np.abs(rows.studentised if self.model.discrete else rows.residual)
            ranked = np.lexsort((y, x, -sizes))[:MOST_LABELS]
            named = named + [p for p in ranked.tolist() if self.model.row_label(p)]
        for position in named:
            clearance = 11 if position in flagged else 5
            plot.name([x[position]], [y[position]], [point_name(self.model, position)], clearance)

    def in_words(self, reveal: bool) -> list[str]:
        said = whereabouts(self.model, self.highlighted[: 2 * _MOST_NAMED], reveal)
        outlier = "outliers" if len(self.outliers) > 1 else "an outlier"
        for flag, positions in ((outlier, self.outliers), ("influential", self.influential)):
            names = [self.model.row_name(position) for position in positions[:_MOST_NAMED]]
            if len(positions) > len(names):
                names.append(f"{grouped(len(positions) - len(names))} more")
            if names:
                said.append(f"Marked as {flag}: {words.listing(names)}.")
        return said


def point_name(model: DataModel, position: int) -> str:
    """As short as a label on a chart should be."""
    return model.row_label(position) or model.row_name(position).removeprefix("the point ")
