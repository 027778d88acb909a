"""What a report could not check, which its green lights therefore do not cover."""

from collections.abc import Iterator

from sitegen.analysis.checks import interaction
from sitegen.analysis.data_model import DataModel
from sitegen.wording import words


def unsettled(model: DataModel) -> set[str]:
    """The checks that could not tell. Categories alone have no shape to be in doubt about."""
    checks = model.checks.by_name.items()
    found = {name for name, c in checks if c.status == "cannot_tell" and not c.allowed_for}
    has_shape = any(not x.levels and x.whole_values != 2 for x in model.predictors)
    return found if has_shape else found - {"curvature"}


def unchecked(model: DataModel) -> Iterator[str]:
    checks, doubts = model.checks, unsettled(model)
    if titles := [check.title.lower() for name, check in checks.by_name.items() if name in doubts]:
        yield f"These rows cannot settle {words.listing(titles, joiner='or')}."
    yield from checks.others.limits()
    if len(model.predictors) > interaction.MOST_PREDICTORS:
        most = interaction.MOST_PREDICTORS
        yield f"Interactions were sought among the {most} strongest predictors."
    yield (
        "No check can see what the table does not hold: how the rows were chosen, whether they "
        "are linked in some other way, or what causes what."
    )
