"""A wide formula made to fit on paper, where nothing scrolls and no script can measure it.

Browsers never break a formula, so it is cut into several, which wrap as words do. A style
sheet shrinks them if the widest would still not fit.
"""

import math
import re

from markupsafe import Markup

from sitegen.render.maths_tree import MathsNode, maths_tree

# All widths are in ems. They are estimates, so the style sheet leaves some room to spare.
_ALWAYS_FITS = 30
_LEAST_PIECE = 8
_SCRIPT = 0.75
_WIDTHS = {
    letter: width
    for letters, width in (("()[]{}|,.;:′ijl \xa0", 0.36), ("mwMW%", 0.95), ("∑∏", 1.4))
    for letter in letters
}
_PRODUCTS = "×÷·⋅"
_SPACE = re.compile(r'(?:width|[lr]space)="([0-9.]+)em"')


def fit_for_paper(markup: Markup) -> Markup:
    # No element is as wide as it is long.
    if len(markup) <= 4 * _ALWAYS_FITS:
        return markup
    formula = maths_tree(markup)
    if _width(formula) <= _ALWAYS_FITS:
        return markup
    starts, widths = [formula.children[0].start], [0.0]
    for node in formula.children:
        if node.is_infix and node.text not in _PRODUCTS and widths[-1] >= _LEAST_PIECE:
            starts.append(node.start)
            widths.append(0)
        widths[-1] += _width(node)
    opening = '<math displaystyle="true">' if "block" in formula.attributes else "<math>"
    first, *rest = (
        str(markup)[start:end]
        for start, end in zip(starts, [*starts[1:], markup.rindex("</math>")], strict=True)
    )
    # At the start of a formula, an operator would be spaced as a sign is.
    pieces = [first, *(piece.replace("<mo", '<mo form="infix"', 1) for piece in rest)]
    formulas = "".join(f"{opening}{piece}</math>" for piece in pieces)
    ems = math.ceil(max(widths))
    return Markup(f'<span class="maths-pieces" style="--ems: {ems}">{formulas}</span>')


def _width(node: MathsNode) -> float:
    parts = [_width(child) for child in node.children]
    match node.tag:
        case "mfrac":
            return max(parts) + 0.3
        case "msub" | "msup" | "msubsup":
            return parts[0] + _SCRIPT * max(parts[1:])
        case "mover" if "accent" in node.attributes:
            return parts[0]
        case "munder" | "mover" | "munderover":
            return max(parts)
        case "msqrt" | "mroot":
            return sum(parts) + 1.2
        case "mtable":
            columns: dict[int, float] = {}
            for row in node.children:
                for place, cell in enumerate(row.children):
                    columns[place] = max(columns.get(place, 0), _width(cell) + 1)
            return sum(columns.values())
    spaces = sum(map(float, _SPACE.findall(node.attributes))) + 0.5 * node.is_infix
    return sum(parts) + sum(map(_letter_width, node.text)) + spaces


def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    return 0.53 if letter.islower() or letter.isdigit() else 0.78
