"""Several rows named in a sentence."""

from typing import TYPE_CHECKING

from sitegen.stats.arrays import Positions
from sitegen.wording import words
from sitegen.wording.numbers import grouped

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

MOST_NAMED = 3


def row_names(model: DataModel, positions: Positions) -> str:
    """`Man and Echidna`, or `rows 4, 9, 14 and 2 more`."""
    named = positions if len(positions) <= MOST_NAMED + 1 else positions[:MOST_NAMED]
    names, numbers = [model.row_name(int(at)) for at in named], model.sample.rows[named].tolist()
    if names and names == [f"row {number}" for number in numbers]:
        first, *others = sorted(numbers)
        names = [f"{'rows' if others else 'row'} {first}", *map(str, others)]
    if len(positions) > len(named):
        names.append(f"{grouped(len(positions) - len(named))} more")
    return words.listing(names)


def as_subject(model: DataModel, positions: Positions) -> str:
    """The same, to start a sentence. A row's own label is left as it was typed."""
    labels, names = model.sample.labels, row_names(model, positions)
    return names if labels is not None and labels[positions[0]] else words.capitalised(names)
