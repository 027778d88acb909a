"""LaTeX as MathML, accepting what people write for GitHub, Jupyter and LaTeX itself."""

import re
from functools import cache, lru_cache

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from sitegen.problems import Place, Problem, SitegenError, closest
from sitegen.render.macros import Macros, expanded
from sitegen.wording.notation import ENGLISH, current
from sitegen.wording.numbers import grouped

LENGTH_LIMIT = 20_000
DEPTH_LIMIT = 50

_MACROS = {
    "mbox": r"\text",
    "hbox": r"\text",
    "degree": r"^\circ",
    "argmin": r"\operatorname*{arg\,min}",
    "argmax": r"\operatorname*{arg\,max}",
    **{name: rf"\operatorname{{{name}}}" for name in ("SD", "SE", "Var", "Cov", "Corr")},
}
# Equations are numbered across the page, so the environments that number themselves give way.
_ENVIRONMENTS = {
    "align": "aligned",
    "split": "aligned",
    "eqnarray": "aligned",
    "equation": "gathered",
    "gather": "gathered",
    "multline": "gathered",
    "displaymath": "gathered",
}
_COMMON = (
    "alpha approx bar begin beta cdot cdots delta dots end epsilon frac geq hat infty lambda ldots "
    "left leq log mathbf mathrm mu neq operatorname overline pm qquad quad rho right sigma sim "
    "sqrt sum text theta tilde times underbrace varepsilon widehat"
)
_ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({'|'.join(_ENVIRONMENTS)})\*?\}}")
_LAST_BREAK = re.compile(r"\\\\(?=\s*\\end\b)")
_UNNUMBERING = re.compile(r"\\no(?:number|tag)\b")
_SIGN_AND_SPACE = re.compile(r"(?<!\\)(\\[%$&#_{}]) (?![\^_])")
_MARK_IN_NUMBER = re.compile(r'</mn>(?:<mo rspace="0">(,)</mo>|<mtext>([\xa0\u202f’])</mtext>)<mn>')
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}&%]", re.S)
_TEXT_WITH_MATHS = re.compile(r"\\(?:text|mbox)\{((?:[^{}$\\]|\\.)*+(?:\$[^$]*+\$[^{}$]*+)++)\}")


def mathml(
    latex: str, *, display: bool = False, place: Place | None = None, macros: Macros | None = None
) -> Markup:
    """`place` is where the formula starts; a mistake is put on its own line within it."""
    try:
        return _in_notation(expanded(latex, macros) if macros else latex, display)
    except SitegenError as error:
        raise (error.at(place) if place else error) from None
    except _Mistake as mistake:
        message, lines_down = mistake.args
        if place and place.line:
            place = Place(place.file, place.line + lines_down)
        raise SitegenError(Problem(message, place)) from None


def _in_notation(latex: str, display: bool) -> Markup:
    """LaTeX takes the comma of 2,5 for punctuation, and the library ends a number at any mark."""
    notation = current()
    if notation == ENGLISH:
        return _convert(latex, display)
    if notation.decimal == ",":
        latex = re.sub("(?<=[0-9]),(?=[0-9])", "{,}", latex)
    return Markup(_MARK_IN_NUMBER.sub(r"\1\2", _convert(latex, display)))


def unknown_command(latex: str) -> str:
    """What is said of one, or "". A piece of a formula may have other faults and yet be sound."""
    try:
        _convert(latex, False)
    except _Mistake as mistake:
        return "".join(re.findall("unknown command.*", mistake.args[0]))
    return ""


class _Mistake(Exception):
    """A message, and how many lines into the formula it applies."""


@lru_cache(maxsize=4096)
def _convert(latex: str, display: bool) -> Markup:
    if len(latex) > LENGTH_LIMIT:
        raise _Mistake(f"this formula is over the limit of {grouped(LENGTH_LIMIT)} characters.", 0)
    latex = _TEXT_WITH_MATHS.sub(_lift_maths, _UNNUMBERING.sub(" ", latex))
    # The library would add an empty row to a matrix.
    latex = _LAST_BREAK.sub(" ", latex)
    # The library would drop the space in \text{5\% more}.
    latex = _SIGN_AND_SPACE.sub(r"\1{} ", latex)
    if r"\begin{eqnarray" in latex:
        latex = re.sub(r"&([^&\n]{1,12})&", r"&\1 ", latex)
    latex = _ENVIRONMENT.sub(lambda found: rf"\{found[1]}{{{_ENVIRONMENTS[found[2]]}}}", latex)
    if environment := _implied_environment(latex):
        latex = f"\\begin{{{environment}}}{latex}\n\\end{{{environment}}}"
    try:
        return Markup(_converter().convert_with_local_state(latex, displaystyle=display))
    except LatexError as error:
        position, _, cause = str(error).partition(": ")
        if unknown := re.match(r'Unknown command "\\(\w+)', cause):
            cause += closest(rf"\{unknown[1]}", (rf"\{name}" for name in _COMMON.split()))
        lines_down = latex.rstrip()[: int(position)].count("\n")
        raise _Mistake(f"in this formula: {cause[0].lower()}{cause[1:]}", lines_down) from None


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)


def _lift_maths(text: re.Match[str]) -> str:
    r"""`\text{a $x$ b}` becomes `\text{a }{x}\text{ b}`."""
    pieces = enumerate(re.split(r"(?<!\\)\$", text[1]))
    return "".join(f"{{{piece}}}" if index % 2 else rf"\text{{{piece}}}" for index, piece in pieces)


def _implied_environment(latex: str) -> str:
    r"""What a bare `\\` needs in order to break the line, where the library would ignore it."""
    depth, bare = 0, set()
    for token in _STRUCTURE.finditer(latex):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if depth > DEPTH_LIMIT:
            raise _Mistake(f"this formula is nested over the limit of {DEPTH_LIMIT} deep.", 0)
        if token[0] == "%" and re.search(r"(\d ?|[^\s\\])$", latex[: token.start()][-2:]):
            message = r'in a formula, "%" hides the rest of the line. Write "\%" for per cent.'
            raise _Mistake(message, latex.count("\n", 0, token.start()))
        if depth == 0:
            bare.add(token[0])
    return "" if "\\\\" not in bare else "aligned" if "&" in bare else "gathered"
