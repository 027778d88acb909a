"""How a page, an exercise or a solution says that it is withheld, and until when."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from sitegen.settings.moments import read_moment
from sitegen.settings.schema import Options


def _moment(typed: object, info: ValidationInfo) -> datetime:
    return read_moment(str(typed), str(info.field_name))


Moment = Annotated[datetime, BeforeValidator(_moment)]


class WithholdingOptions(Options):
    withhold: bool | None = None
    solutions_from: Moment | None = None

    def withholds(self, inherited: bool, has_come: Callable[[datetime], bool]) -> bool:
        if self.solutions_from:
            return not has_come(self.solutions_from)
        return inherited if self.withhold is None else self.withhold

    @property
    def inherits(self) -> bool:
        return self.withhold is None and self.solutions_from is None
