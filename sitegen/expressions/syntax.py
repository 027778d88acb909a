"""Parse an expression with Jinja's grammar, but with the precedence of school algebra."""

from functools import lru_cache

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from sitegen.problems import SitegenError
from sitegen.wording.numbers import grouped

LONGEST = 2_000
_HINTS = {
    "^": " Write a power as **.",
    "'='": " Write == to compare.",
    "&": " Write `and` to join conditions.",
    "“": ' Use straight quotes: "like this".',
    "‘": ' Use straight quotes: "like this".',
}


class _Algebra(Parser):
    """Jinja makes `-2**2` 4, and rounds only b in `a * b | decimals(1)`. This parser does not."""

    def parse_math1(self) -> nodes.Expr:
        filtered = self.parse_filter_expr(super().parse_math1())
        if self.stream.current.type in ("add", "sub", "mul", "div", "pow"):
            self.fail("a filter comes last, so put brackets round it to calculate with its result")
        return filtered

    def parse_pow(self) -> nodes.Expr:
        if self.stream.skip_if("sub"):
            return nodes.Neg(self.parse_pow(), lineno=1)
        base = self.parse_unary(with_filter=False)
        return nodes.Pow(base, self.parse_pow(), lineno=1) if self.stream.skip_if("pow") else base


_LEXING = Environment()


def parse(source: str) -> nodes.Expr:
    if len(source) > LONGEST:
        raise SitegenError(f"an expression is limited to {grouped(LONGEST)} characters.")
    try:
        parser = _Algebra(_LEXING, source.replace("−", "-"), state="variable")
        tree = parser.parse_expression()
        if not parser.stream.eos:
            parser.fail(f"unexpected {parser.stream.current.value!r}")
    except TemplateSyntaxError as error:
        cause = str(error.message).replace("end of template", "end of the expression").rstrip(".")
        hint = next((hint for sign, hint in _HINTS.items() if sign in cause), "")
        raise SitegenError(f"cannot read `{source.strip()}`: {cause}.{hint}") from None
    except RecursionError:
        raise SitegenError("this expression is nested too deeply.") from None
    return tree


@lru_cache(maxsize=4096)
def names_in(source: str) -> tuple[str, ...]:
    """The fits, values and functions that an expression mentions."""
    holder = nodes.List([parse(source)])
    return tuple(dict.fromkeys(name.name for name in holder.find_all(nodes.Name)))
