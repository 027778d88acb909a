"""The rows that do better and worse than the fit predicts."""

from collections.abc import Sequence

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.performers import USUAL_COUNT, furthest
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.discrete import Discrete
from sitegen.reports.cells import flags, heading, row_note, row_title, signed, to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import fixed, percent, show


def render(diagnosis: Diagnosis, context: SectionContext, count: int | None = None) -> Markup:
    model, fit = diagnosis.model, diagnosis.model.noun
    if model.overall.is_exact:
        return context.panel(lead=[f"No row lies above or below the {fit}."])
    sides = {"above": 1, "below": -1}
    chosen = {name: furthest(model, side, count or USUAL_COUNT) for name, side in sides.items()}
    notes = ["A residual is observed minus predicted.", row_note(model)]
    if model.discrete:
        notes[0] = (
            "Rows are ranked by their studentised residual, which allows for their own scatter."
        )
    elif model.y.log_base:
        notes[0] = (
            "A residual is observed minus predicted on the log scale, so the ratio of the two "
            "says the same in plainer terms."
        )
    elif model.y.scale:
        notes[0] = "A residual is observed minus predicted, on the square-root scale."
    flagged = any(flags(model, [*chosen["above"], *chosen["below"]]))
    tables = [
        rows_table(model, f"Furthest {name} the {fit}", positions, flagged)
        for name, positions in chosen.items()
    ]
    return context.panel(*tables, notes=notes)


def rows_table(model: DataModel, name: str, positions: list[int], flagged: bool) -> Table:
    sample, y = model.sample, model.y
    fitted, residuals = model.rows.fitted[positions], model.rows.residual[positions]
    predicted = y.to_original_scale(fitted).tolist()
    columns: list[tuple[str, Sequence[str]]] = [
        ("Row", [row_title(model, position) for position in positions])
    ]
    observed = [*zip(sample.x_variables, sample.x, strict=True)] * (len(sample.x) == 1)
    observed.append((sample.y_variable, sample.y))
    if sample.size_variable and sample.sizes is not None:
        observed.append((sample.size_variable, sample.sizes))
    for variable, values in observed:
        cells = [variable.reading(float(value), with_unit=False) for value in values[positions]]
        columns.append((heading(variable), cells))
    if model.discrete:
        columns += _expected(model, model.discrete, positions)
    else:
        error = model.overall.rms_error
        columns += [
            ("Predicted", [to_scale(v, v if y.scale else error) for v in predicted]),
            ("Residual", [signed(to_scale(value, error)) for value in residuals.tolist()]),
        ]
    if y.log_base:
        ratios = y.to_original_scale(residuals).tolist()
        columns.append(("Ratio", [f"{to_scale(ratio, ratio)}×" for ratio in ratios]))
    worded = {len(columns)}
    if flagged:
        columns.append(("Flag", flags(model, positions)))
    headings, cells_by_column = zip(*columns, strict=True)
    return Table(name, headings, list(zip(*cells_by_column, strict=True)), worded, titled=True)


def _expected(
    model: DataModel, discrete: Discrete, positions: list[int]
) -> list[tuple[str, list[str]]]:
    fitted, sizes = model.rows.fitted[positions], model.sample.sizes
    misses = [signed(fixed(value, 1)) for value in model.rows.studentised[positions].tolist()]
    if discrete.is_chance and sizes is None:
        return [("Fitted chance", list(map(percent, fitted.tolist()))), ("Studentised", misses)]
    counts = fitted if sizes is None else fitted * sizes[positions]
    return [("Expected", list(map(show, counts.tolist()))), ("Studentised", misses)]
