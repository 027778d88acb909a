"""For each coefficient, the scatter plot whose slope it is."""

import numpy as np

from sitegen.analysis.added_variables import AddedVariable, added_variables, slope_columns
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import FULL, MOST_PANELS, PANEL, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot, figure_of
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import first_of, provenance, sentences
from sitegen.figures.fits.outcomes import link_variable, separation_note
from sitegen.figures.fits.values import Field, data_fields, heading, tabulate
from sitegen.figures.options import FitFigure, Marking
from sitegen.figures.views.picked import Picked
from sitegen.problems import SitegenError, in_option
from sitegen.settings.schema import OneOrMore
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import show

_MOST_TABULATED = 4


class Options(FitFigure, Marking):
    terms: OneOrMore[str] = ()


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    with in_option("terms"):
        named = [column for name in options.terms for column in _columns(model, name)]
    columns = list(dict.fromkeys(named)) or slope_columns(model)
    columns = [k for k in columns if np.isfinite(model.result.coefficients.estimate[k])]
    if not columns:
        with in_option("fit"):
            raise SitegenError("the outcome is separated, so there is no coefficient to draw.")
    picked = Picked.of(model, options, context.reveal)
    panels, fields, scale = [], [], _evening(model)
    for column, added in zip(columns, added_variables(model, columns[:MOST_PANELS]), strict=False):
        if scale is not None:
            added.x[:] *= scale
            added.y[:] *= scale
        plot = _plot(model, added, is_alone=len(columns) == 1)
        picked.draw(plot, added.x, added.y)
        said = f"Added-variable plot for {added.variable.label}."
        if context.reveal:
            said += f" The slope of its line is {show(model.coefficients[column].estimate)}."
        panels.append((plot, sentences(said)))
        fields += [
            Field(_adjusted(added.variable), added.x),
            Field(f"{_adjusted(link_variable(model))}, for {added.variable.label}", added.y),
        ]

    meaning = "Each axis shows what is left once the model’s other terms are allowed for."
    description = sentences(*(said for _, said in panels), *picked.in_words(context.reveal))
    shown = data_fields(model) + (fields[: 2 * _MOST_TABULATED] if context.reveal else [])
    notes = [
        provenance(model, options.invented),
        meaning,
        "Both are scaled by the root of the row’s weight in the fit." if model.discrete else "",
        separation_note(model, context.reveal),
        _crossed(model, columns[:MOST_PANELS]),
        first_of(MOST_PANELS, len(columns), "coefficient"),
    ]
    return figure_of(context, panels, description, tabulate(model, shown, picked.named), notes)


def _crossed(model: DataModel, columns: list[int]) -> str:
    terms = model.design.terms
    shown = (term for term in terms if set(term.columns) & set(columns))
    names = [term.label for term in shown if any(term.factors < other.factors for other in terms)]
    where = "holds only where what it is crossed with is zero or at its baseline"
    return f"The slope for {words.listing(names, 4, 'or')} {where}." if names else ""


def _evening(model: DataModel) -> Floats | None:
    """A family's working residuals are largest where they count least, until they are weighted."""
    if not model.discrete or model.rows.link_weights is None:
        return None
    return np.asarray(np.sqrt(model.rows.link_weights / model.rows.link_weights.mean()))


def _plot(model: DataModel, added: AddedVariable, is_alone: bool) -> Plot:
    x_axis = Axis(*span(added.x), _adjusted(added.variable))
    y_axis = Axis(*span(added.y), _adjusted(link_variable(model)))
    plot = Plot(Frame(x_axis, y_axis, FULL if is_alone else PANEL))
    plot.cloud(added.x, added.y, weights=None if model.discrete else model.sample.weights)
    ends = x_axis.along()
    plot.curve(ends, added.slope * ends, styles.FIT, "Line whose slope is the coefficient")
    return plot


def _adjusted(variable: Variable) -> str:
    return f"{heading(variable)}, adjusted"


def _columns(model: DataModel, name: str) -> list[int]:
    """All of a term's or a predictor's, or one coefficient by its name."""
    terms, wanted = model.design.terms, name.strip().casefold()
    own = [term for term in terms if term.name.casefold() == wanted] or [
        term
        for term in terms
        if [model.predictors[k].name.casefold() for k in term.uses] == [wanted]
    ]
    columns = [column for term in own for column in term.columns] or [model.coefficient(name).place]
    if model.has_intercept and 0 in columns:
        raise SitegenError("the intercept has no added-variable plot.")
    return columns
