"""Choose a sample's columns and rows from a dataset."""

from dataclasses import replace

import numpy as np

from sitegen.analysis.options import MOST_PREDICTORS, FitOptions
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.analysis.weights import is_formula, weighted
from sitegen.data.cells import VALUES, kind_of
from sitegen.data.dataset import Dataset
from sitegen.problems import Problems, SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording import words


def select(dataset: Dataset, options: FitOptions) -> Sample:
    """The rows that meet `where` and have every modelled value."""
    x_names, y_name = _roles(dataset, options)
    problems, modelled = Problems(), {}
    dataset.read_ahead(filter(None, [*x_names, y_name, options.order, options.weights]))

    def read(option: str, name: str, categories: bool | None) -> None:
        with problems.catching(), in_option(option):
            as_categories = _holds_words(dataset, name) if categories is None else categories
            modelled[option, name] = (_categories if as_categories else _numbers)(dataset, name)

    for name in x_names:
        read(
            "x",
            name,
            categories=None if len(x_names) > 1 or _is_few_words(dataset, name) else False,
        )
    read("y", y_name, categories=False)
    if options.group:
        read("group", options.group, categories=True)
    if options.order:
        read("order", options.order, categories=False)
    if options.weights:
        with problems.catching(), in_option("weights"):
            modelled["weights", options.weights] = _weights(dataset, options.weights)
    label = dataset.info.label if options.label is None else options.label
    with problems.catching(), in_option("label"):
        label = dataset.resolve(label) if label else None
    problems.raise_any()

    def optional(option: str) -> tuple[Variable, Floats] | tuple[None, None]:
        return modelled.get((option, getattr(options, option)), (None, None))

    sample = Sample(
        dataset,
        np.arange(1, dataset.n_rows + 1, dtype=np.int32),
        x_variables=tuple(modelled["x", name][0] for name in x_names),
        x=tuple(modelled["x", name][1] for name in x_names),
        y_variable=modelled["y", y_name][0],
        y=modelled["y", y_name][1],
        weights=optional("weights")[1],
        labels=dataset.text(label) if label else None,
        label_variable=Variable(label, dataset.about(label).label) if label else None,
        groups=optional("group")[1],
        group_variable=optional("group")[0],
        order=optional("order")[1],
        order_variable=optional("order")[0],
    )
    _check_distinct(sample)
    if options.where:
        sample = meeting(sample, options.where)
    notes = [dataset.categories(v.name).note for v, _ in modelled.values() if v.levels]
    notes += (dataset.gap_note(v.name) for v, _ in modelled.values() if v.name in dataset.columns)
    sample = replace(sample, notes=tuple(dict.fromkeys(filter(None, [*notes, *sample.notes]))))
    return _from_first_date(weighted(_complete(sample, list(modelled.values())), options))


def meeting(sample: Sample, where: str) -> Sample:
    """The rows for which a condition is true. Rows that a lesson added always stay."""
    from sitegen.expressions import rowwise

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


def _roles(dataset: Dataset, options: FitOptions) -> tuple[tuple[str, ...], str]:
    """x and y as given, or from the only two number columns."""
    if len(options.x) > MOST_PREDICTORS:
        raise SitegenError(f"a fit is limited to {MOST_PREDICTORS} predictors.")
    if options.x and options.y:
        return options.x, options.y
    others = (options.label or dataset.info.label, options.group, options.weights)
    taken = {dataset.resolve(name) for name in (*options.x, options.y) if name}
    taken |= {dataset.resolve(name) for name in others if name and dataset.has_column(name)}
    free = [name for name in dataset.number_columns() if name not in taken]
    if len(free) != (not options.x) + (not options.y):
        lacking = " and ".join(axis for axis in "xy" if not getattr(options, axis))
        quoted = words.listing((f'"{name}"' for name in free), most=12)
        found = f"Its number columns are {quoted}." if free else "It has no number column to use."
        raise SitegenError(f'say which column of "{dataset.name}" is {lacking}. {found}')
    return options.x or (free[0],), options.y or free[-1]


def _holds_words(dataset: Dataset, name: str) -> bool:
    """Numbers among the words, as with `<5` and `7`, are a fault to name, and not categories."""
    if dataset.is_numeric(name) or dataset.is_categorical(name):
        return dataset.is_categorical(name)
    cells = set(dataset.text(name)[:1000])
    return 2 * sum(kind_of(cell) in VALUES for cell in cells) < len(cells)


def _is_few_words(dataset: Dataset, name: str) -> bool:
    """Whether a lone x holds categories. Text that seldom repeats is likely a mistake."""
    if not dataset.has_column(name) or dataset.is_numeric(name):
        return False
    cells = dataset.text(name)[:1000]
    return dataset.is_categorical(name) or len({c.casefold() for c in cells}) <= len(cells) / 2


def _numbers(dataset: Dataset, name: str) -> tuple[Variable, Floats]:
    values = dataset.numbers(name)
    return Variable.of(dataset, name), values


def _categories(dataset: Dataset, name: str) -> tuple[Variable, Floats]:
    found = dataset.categories(name)
    label = dataset.about(name).label
    return Variable(dataset.resolve(name), label, levels=found.levels), found.places


def _weights(dataset: Dataset, weights: str) -> tuple[Variable, Floats]:
    if not is_formula(dataset, weights):
        return _numbers(dataset, weights)
    from sitegen.expressions import rowwise

    return Variable(weights, weights), rowwise.calculate(weights, dataset)


def _check_distinct(sample: Sample) -> None:
    names = [variable.name for variable in (*sample.x_variables, sample.y_variable)]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise SitegenError(f'column "{repeated}" is used twice among x and y.')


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
