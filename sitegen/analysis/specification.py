"""The formula that a fit's options ask for, whether they give one or only name x and y."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sitegen.analysis.options import MOST_PREDICTORS, FitOptions, Form
from sitegen.data import rowwise
from sitegen.data.cells import VALUES, kind_of
from sitegen.data.dataset import Dataset
from sitegen.formulas.arithmetic import logged
from sitegen.formulas.model import Factor, Formula, read_formula
from sitegen.formulas.tree import Name, Node, columns_in
from sitegen.problems import Problems, SitegenError, in_option
from sitegen.wording import words


def formula_for(dataset: Dataset, options: FitOptions) -> Formula:
    if options.model is None:
        formula = _from_roles(dataset, options)
    else:
        with in_option("model"):
            formula = read_formula(options.model, _Table(dataset, options))
            _check_roles(dataset, formula, options)
    if len(formula.columns) > MOST_PREDICTORS:
        raise SitegenError(f"a fit is limited to {MOST_PREDICTORS} predictors.")
    return formula


def shorthand(y: str, x: Sequence[str], categories: Collection[str], form: Form) -> Formula:
    """One `log` and one `degree` go to every predictor that is an amount."""
    if len(categories) == len(x):
        for option, asked in (("degree", form.degree > 1), ("log", form.log_base_of("x"))):
            if asked:
                with in_option(option):
                    raise SitegenError(f'"{x[0]}" holds categories, so it cannot take a {option}.')

    def factor(name: str) -> Factor:
        if name in categories:
            return Factor(Name(name))
        inner = logged(Name(name), form.log_base_of("x"))
        return Factor(inner, "poly" if form.degree > 1 else "plain", form.degree)

    terms = tuple((factor(name),) for name in x)
    return Formula(logged(Name(y), form.log_base_of("y")), terms, form.intercept)


def must_repeat(predictors: Sequence[str], options: FitOptions) -> bool:
    """Whether text needs repeats to be categories. With trials, one row can be a whole group."""
    return len(predictors) == 1 and not (options.trials or options.exposure)


def holds_categories(dataset: Dataset, name: str, is_alone: bool = False) -> bool:
    """Numbers among the words, as with `<5` and `7`, are a fault to name, and not categories.

    So is text that seldom repeats, where it is the only predictor.
    """
    if dataset.is_numeric(name) or dataset.is_categorical(name):
        return dataset.is_categorical(name)
    cells = dataset.first_cells(name)
    if is_alone and len({cell.casefold() for cell in cells}) > len(cells) / 2:
        return False
    return 2 * sum(kind_of(cell) in VALUES for cell in set(cells)) < len(set(cells))


@dataclass(frozen=True)
class _Table:
    dataset: Dataset
    options: FitOptions

    def resolve(self, name: Name) -> Node:
        return rowwise.column_or_constant(name, self.dataset)

    def holds_categories(self, name: str) -> bool:
        return holds_categories(self.dataset, name)

    def predictors(self) -> list[str]:
        dataset, options = self.dataset, self.options
        roles = [options.label or dataset.info.label, options.weights, dataset.row_names]
        roles += (options.trials, options.exposure)
        taken = {dataset.resolve(name) for name in roles if name and dataset.has_column(name)}
        return [name for name in dataset.columns if name not in taken]


def _check_roles(dataset: Dataset, formula: Formula, options: FitOptions) -> None:
    """A remedy's `model` may be added to the x and y that it grew from."""
    for given, known in ((options.x, formula.columns), ([options.y], columns_in(formula.response))):
        for name in filter(None, given):
            if dataset.resolve(name) not in known:
                raise SitegenError(f'a model names its own x and y, and "{name}" is not there.')


def _from_roles(dataset: Dataset, options: FitOptions) -> Formula:
    (typed_x, typed_y), problems, names = _roles(dataset, options), Problems(), []
    for option, typed in (*(("x", name) for name in typed_x), ("y", typed_y)):
        with problems.catching(), in_option(option):
            names.append(dataset.resolve(typed))
    problems.raise_any()
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise SitegenError(f'column "{repeated}" is used twice among x and y.')
    *x, y = names
    categories = [name for name in x if holds_categories(dataset, name, must_repeat(x, options))]
    return shorthand(y, x, categories, options)


def _roles(dataset: Dataset, options: FitOptions) -> tuple[tuple[str, ...], str]:
    """x and y as given, or from the only two number columns."""
    if options.x and options.y:
        return options.x, options.y
    others = [options.label or dataset.info.label, options.group, options.weights]
    others += (options.trials, options.exposure)
    taken = {dataset.resolve(name) for name in (*options.x, options.y) if name}
    taken |= {dataset.resolve(name) for name in others if name and dataset.has_column(name)}
    free = [name for name in dataset.number_columns() if name not in taken]
    if len(free) != (not options.x) + (not options.y):
        lacking = " and ".join(axis for axis in "xy" if not getattr(options, axis))
        quoted = words.listing((f'"{name}"' for name in free), most=12)
        found = f"Its number columns are {quoted}." if free else "It has no number column to use."
        raise SitegenError(f'say which column of "{dataset.name}" is {lacking}. {found}')
    return options.x or (free[0],), options.y or free[-1]
