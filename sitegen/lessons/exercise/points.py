"""What each question is worth."""

import math
from dataclasses import replace

from sitegen.lessons.exercise.elements import Part, Version
from sitegen.problems import SitegenError
from sitegen.wording import numbers


def shared_out(total: float, version: Version) -> Version:
    """The parts that state no points share equally what the others leave of the exercise's."""
    stated = [part.stated_points for part in version.parts if part.stated_points is not None]
    taken, others = math.fsum(stated), len(version.parts) - len(stated)
    if not math.isclose(taken, total) and (taken > total or not others):
        raise SitegenError(
            f"the points of the parts come to {numbers.exact(taken)}, but the exercise has "
            f'"points: {numbers.exact(total)}". Delete that line, and it is worth their sum.'
        )
    content = (
        replace(piece, stated_points=max(total - taken, 0) / others)
        if isinstance(piece, Part) and piece.stated_points is None
        else piece
        for piece in version.content
    )
    return replace(version, content=tuple(content))
