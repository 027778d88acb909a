"""Choose a sample's columns and rows from a dataset."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from sitegen.analysis.calculation import calculated, worded
from sitegen.analysis.options import FitOptions
from sitegen.analysis.sample import Sample, Texts
from sitegen.analysis.specification import holds_categories, must_repeat
from sitegen.analysis.variables import FEW_VALUES, Variable
from sitegen.analysis.weights import is_formula, weighted
from sitegen.data import rowwise
from sitegen.data.dataset import Dataset
from sitegen.formulas.arithmetic import log_base
from sitegen.formulas.model import Formula
from sitegen.formulas.tree import Call, Name, Node, columns_in, text_of
from sitegen.problems import Problems, SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import grouped


def select(dataset: Dataset, formula: Formula, options: FitOptions) -> Sample:
    """The rows that meet `where` and have every modelled value."""
    problems, modelled = Problems(), {}
    response = _inside(formula.response)
    y_names = columns_in(response)
    dataset.read_ahead(filter(None, [*formula.columns, *y_names, options.order, options.weights]))

    def read(role: str, name: str, categories: bool = False) -> None:
        option = "model" if options.model and role in ("x", "y") else role
        with problems.catching(), in_option(option):
            modelled[role, name] = (_categories if categories else _numbers)(dataset, name)

    for name in formula.columns:
        read("x", name, _is_category(dataset, formula, name, options))
    for name in y_names:
        read("y", name, _y_is_category(dataset, formula, name, options))
    if size_role := _size_role(options):
        read(size_role, getattr(options, size_role))
    if options.group:
        read("group", options.group, categories=True)
    if options.order:
        read("order", options.order)
    if options.cluster:
        read("cluster", options.cluster, categories=True)
    if options.weights:
        with problems.catching(), in_option("weights"):
            modelled["weights", options.weights] = _weights(dataset, options.weights)
    label = dataset.info.label if options.label is None else options.label
    with problems.catching(), in_option("label"):
        label = label and dataset.resolve(label)
    problems.raise_any()

    def optional(option: str) -> tuple[Variable, Floats] | tuple[None, None]:
        return modelled.get((option, getattr(options, option, "")), (None, None))

    label_variable, labels = _labels(dataset, label)
    y_variable, y = _response(response, dict(modelled["y", name] for name in y_names))
    sample = Sample(
        dataset,
        np.arange(1, dataset.n_rows + 1, dtype=np.int32),
        x_variables=tuple(modelled["x", name][0] for name in formula.columns),
        x=tuple(modelled["x", name][1] for name in formula.columns),
        y_variable=y_variable,
        y=y,
        weights=optional("weights")[1],
        labels=labels,
        label_variable=label_variable,
        groups=optional("group")[1],
        group_variable=optional("group")[0],
        order=optional("order")[1],
        order_variable=optional("order")[0],
        clusters=optional("cluster")[1],
        sizes=optional(size_role)[1],
        size_variable=optional(size_role)[0],
    )
    if options.where:
        sample = meeting(sample, options.where)
    sample = _noting(sample, [variable for variable, _ in modelled.values()])
    sample = _exposed(_complete(sample, list(modelled.values())))
    return _from_first_date(weighted(sample, options))


def reselect(
    sample: Sample,
    formula: Formula,
    options: FitOptions,
    roles: Mapping[str, Any] = {},
    may_drop: bool = False,
) -> Sample:
    """The same rows, with another formula's columns or other columns in some `roles`.

    It `may_drop` rows that lack one of them.
    """
    dataset, response = sample.dataset, _inside(formula.response)
    held = {v.name: (v, x) for v, x in zip(sample.x_variables, sample.x, strict=True)}
    held[sample.y_variable.name] = sample.y_variable, sample.y
    fresh: list[tuple[Variable, Floats]] = []

    def column(name: str, is_category: bool) -> tuple[Variable, Floats]:
        if name in held and bool(held[name][0].levels) == is_category:
            return held[name]
        if sample.rows[-1] > dataset.n_rows:
            raise SitegenError(f'the points added to this fit have no "{name}".')
        fresh.append((_categories if is_category else _numbers)(dataset, name))
        return fresh[-1][0], fresh[-1][1][sample.rows - 1]

    kinds = {name: _is_category(dataset, formula, name, options) for name in formula.columns}
    variables, x = zip(*(column(*pair) for pair in kinds.items()), strict=True)
    calculation = None if isinstance(response, Name) else held.get(text_of(response, str))
    y_kinds = ((n, _y_is_category(dataset, formula, n, options)) for n in columns_in(response))
    y_variable, y = calculation or _response(response, dict(column(*pair) for pair in y_kinds))
    changed = replace(sample, x_variables=variables, x=x, y_variable=y_variable, y=y)
    if name := roles.get("order"):
        variable, order = column(dataset.resolve(name), is_category=False)
        changed = replace(changed, order=order, order_variable=variable)
    if "cluster" in roles:
        name = roles["cluster"]
        changed = replace(
            changed, clusters=column(dataset.resolve(name), True)[1] if name else None
        )
    if roles.keys() & {"trials", "exposure"}:
        name = options.trials or options.exposure
        per, sizes = column(dataset.resolve(name), False) if name else (None, None)
        changed = replace(changed, sizes=sizes, size_variable=per)
    complete = _complete(_noting(changed, [variable for variable, _ in fresh]), fresh)
    if complete.n < sample.n and not may_drop:
        lacking = words.listing(f'"{v.name}"' for v, values in fresh if np.isnan(values).any())
        raise SitegenError(
            f"this must keep the very same rows, and {lacking} has a gap in "
            f"{grouped(sample.n - complete.n)} of them. Fit the larger model first, and make the "
            "smaller one from that."
        )
    return _from_first_date(_exposed(complete))


def response_variable(formula: Formula, sample: Sample) -> Variable:
    """y on the fitted scale."""
    if isinstance(node := formula.response, Call) and node.function == "sqrt":
        return sample.y_variable.rooted()
    return sample.y_variable.logged(log_base(node))


def _inside(response: Node) -> Node:
    """What predictions are of, once a log or a square root is undone."""
    is_scale = isinstance(response, Call) and (log_base(response) or response.function == "sqrt")
    return response.parts[0] if isinstance(response, Call) and is_scale else response


def _response(node: Node, columns: dict[Variable, Floats]) -> tuple[Variable, Floats]:
    if isinstance(node, Name):
        return next(iter(columns.items()))
    labels = {variable.name: variable.label for variable in columns}
    return Variable(text_of(node, str), worded(node, labels.__getitem__)), calculated(node, columns)


def _labels(dataset: Dataset, column: str | None) -> tuple[Variable, Texts] | tuple[None, None]:
    """A column's cells, or else a caller's index, if that does more than count from 0."""
    if column:
        return Variable(column, dataset.about(column).label), dataset.text(column)
    index = dataset.index
    if (
        column == ""
        or index is None
        or (index.dtype.kind == "i" and np.array_equal(index, np.arange(len(index))))
    ):
        return None, None
    name = "index" if index.name is None else str(index.name)
    texts = index.to_flat_index().map(str) if index.nlevels > 1 else index.astype(str).fillna("")
    return Variable(name, name), texts.to_numpy(object)


def _is_category(dataset: Dataset, formula: Formula, name: str, options: FitOptions) -> bool:
    is_alone = must_repeat(formula.columns, options)
    return name in formula.categories or holds_categories(dataset, name, is_alone)


def _y_is_category(dataset: Dataset, formula: Formula, name: str, options: FitOptions) -> bool:
    """Words, or TRUE and FALSE, make a yes-or-no outcome unless something else is asked for."""
    if _inside(formula.response) != Name(name):
        return holds_categories(dataset, name)
    if formula.response != Name(name) or _size_role(options):
        return False
    if options.family_for(is_categorical=True) != "logistic":
        return False
    if dataset.holds_truths(name):
        return True
    is_asked = bool(options.family or options.success)
    return holds_categories(dataset, name, not is_asked) and (
        is_asked or len(dataset.categories(name).levels) <= FEW_VALUES
    )


def _size_role(options: FitOptions) -> str:
    return "trials" if options.trials else "exposure" if options.exposure else ""


def _exposed(sample: Sample) -> Sample:
    """A row with no trials or no exposure, and so no events, has nothing to tell."""
    if sample.sizes is None or sample.size_variable is None:
        return sample
    if not len(empty := np.flatnonzero((sample.sizes == 0) & (sample.y == 0))):
        return sample
    note = f'Rows where "{sample.size_variable.name}" is zero take no part.'
    return replace(sample.excluding(empty), notes=(*sample.notes, note))


def _noting(sample: Sample, variables: list[Variable]) -> Sample:
    dataset = sample.dataset
    notes = [dataset.categories(v.name).note for v in variables if v.levels]
    notes += (dataset.gap_note(v.name) for v in variables if v.name in dataset.columns)
    return replace(sample, notes=tuple(dict.fromkeys(filter(None, [*notes, *sample.notes]))))


def meeting(sample: Sample, where: str) -> Sample:
    """The rows for which a condition is true. Rows that a lesson added always stay."""
    with in_option("where"):
        condition = rowwise.condition(where, sample.dataset)
        index = np.minimum(sample.rows - 1, sample.dataset.n_rows)
        true, undecided = (
            np.append(condition.true, True)[index],
            np.append(condition.open, False)[index],
        )
        if not true.any():
            raise SitegenError(f"no row meets the condition `{where}`.")
    return replace(
        sample.take(true),
        dropped=sample.dropped.plus(
            sample.rows[undecided], condition.columns * bool(undecided.any())
        ),
        filtered=sample.filtered + int(np.sum(~true & ~undecided)),
        notes=tuple(dict.fromkeys(filter(None, sample.notes + condition.notes))),
    )


def _numbers(dataset: Dataset, name: str) -> tuple[Variable, Floats]:
    values = dataset.numbers(name)
    if dataset.is_categorical(name):
        advice = dataset.number_advice(name)
        raise SitegenError(
            f'"{name}" is described as a category, and a number is needed here.{advice}'
        )
    return Variable.of(dataset, name), values


def _categories(dataset: Dataset, name: str) -> tuple[Variable, Floats]:
    found = dataset.categories(name)
    label = dataset.about(name).label
    return Variable(
        dataset.resolve(name), label, levels=found.levels, names=found.names
    ), found.places


def _weights(dataset: Dataset, weights: str) -> tuple[Variable, Floats]:
    if not is_formula(dataset, weights):
        return _numbers(dataset, weights)
    return Variable(weights, weights), rowwise.calculate(weights, dataset)


def _from_first_date(sample: Sample) -> Sample:
    """Pages state the date that time is counted from, so it must be one that the fit uses."""

    def counted(variable: Variable, values: Floats) -> tuple[Variable, Floats]:
        dates = variable.dates
        if not (dates and dates.has_days and len(values) and (first := values.min())):
            return variable, values
        later = replace(dates, start=float(dates.seconds(first)))
        return replace(variable, dates=later), values - first

    x_variables, x = zip(*map(counted, sample.x_variables, sample.x, strict=True), strict=True)
    y_variable, y = counted(sample.y_variable, sample.y)
    return replace(sample, x_variables=x_variables, x=x, y_variable=y_variable, y=y)


def _complete(sample: Sample, modelled: list[tuple[Variable, Floats]]) -> Sample:
    gaps = {v.name: gap for v, values in modelled if (gap := np.isnan(values)).any()}
    gaps = {name: own for name, gap in gaps.items() if (own := gap[sample.rows - 1]).any()}
    if not gaps:
        return sample
    missing = np.logical_or.reduce(list(gaps.values()))
    dropped = sample.dropped.plus(sample.rows[missing], tuple(gaps))
    return replace(sample.take(~missing), dropped=dropped)
