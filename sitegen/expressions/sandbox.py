"""Jinja's sandbox, with arithmetic that cannot run away."""

import math
from collections.abc import Sized
from typing import Any

from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from sitegen.problems import SitegenError
from sitegen.wording.numbers import grouped

LONGEST_REPEAT = 10_000


class BoundedSandbox(SandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            return math.pow(left, right)
        if operator == "*":
            for items, times in ((left, right), (right, left)):
                if isinstance(items, Sized) and len(items) * times > LONGEST_REPEAT:
                    raise SitegenError(f"a repeat is limited to {grouped(LONGEST_REPEAT)} items.")
        result = super().call_binop(context, operator, left, right)
        # Whole numbers have no ceiling in Python; floats overflow at once.
        return float(result) if isinstance(result, int) and abs(result) > 2**53 else result
