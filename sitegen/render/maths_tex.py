"""A formula as TeX that MathJax 2.7, 3 and 4 all draw.

It is written from the MathML and not from what was typed, so no macro is left in it, and no
command that only the page's converter knows.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from sitegen.render.maths_tree import MathsNode, maths_tree

# MathJax takes any other sign as it is. Braces and angles have names, since HTML goes round them.
_NAMED = (
    "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa "
    "λlambda μmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi "
    "ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℓell "
    "{lbrace }rbrace <lt >gt \\backslash ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert ∣mid "
    "×times ÷div ⋅cdot ·cdot ±pm ∓mp ∘circ ≈approx ≠ne ≤le ≥ge ∼sim ~sim ≡equiv ∝propto ∈in →to "
    "⇒Rightarrow ∞infty ∂partial …ldots ⋯cdots ′prime ∑sum ∏prod ∫int ∬iint ∭iiint ∮oint ∐coprod "
    "⋃bigcup ⋂bigcap ⨁bigoplus ⨂bigotimes ⋀bigwedge ⋁bigvee"
)
_SIGNS = (
    {entry[0]: f"\\{entry[1:]} " for entry in _NAMED.split()}
    | {sign: "\\" + sign for sign in "#$%&_"}
    | {"−": "-", "∗": "*", "″": r"\prime\prime ", "‴": r"\prime\prime\prime ", "^": r"\hat{}"}
    | {",": "{,}", "’": r"\text{’}", "\xa0": r"\text{ }", "\u2009": r"\,", "\u202f": r"\,"}
    # MathJax 3 fails on a currency sign outside text.
    | {sign: rf"\text{{{sign}}}" for sign in map(chr, range(ord("₠"), ord("\u20f1")))}
    | dict.fromkeys("\u2061\u2062\u2063\u2064\ufe00\ufe01", "")
)
_FONTS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
    "MONOSPACE": "mathtt",
    "SANS-SERIF": "mathsf",
    "BOLD ITALIC": "boldsymbol",
    "BOLD": "mathbf",
    "ITALIC": "mathit",
}
_TEXT_FONTS = {"b": "textbf", "i": "textit", "em": "textit", "code": "texttt"}
_ACCENTS = {
    "mover": {"ˆ": "hat", "^": "hat", "\u0302": "widehat", "¯": "bar", "˜": "tilde"}
    | {"‾": "overline", "\u0332": "overline", "~": "widetilde", "\u20d7": "vec", "˙": "dot"}
    | {"¨": "ddot", "ˇ": "check", "˘": "breve", "´": "acute", "`": "grave", "˚": "mathring"}
    | {"→": "overrightarrow", "←": "overleftarrow", "↔": "overleftrightarrow"}
    | {"⏞": "overbrace", "\u20db": "dddot", "\u20dc": "ddddot"},
    "munder": {"\u0332": "underline", "⏟": "underbrace"},
}
_SUMS = frozenset("∑∏∐⋃⋂⨁⨂⋀⋁")
_FENCES = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉/\\\u2063")
_SIZES = {"1.2em": "big", "1.623em": "Big", "2.047em": "bigg", "2.470em": "Bigg"}
_SPACES = {0: "", 3: r"\,", 4: r"\:", 5: r"\;", 18: r"\quad ", 36: r"\qquad ", -3: r"\!"}
_STRIKES = {
    "updiagonalstrike": "cancel",
    "downdiagonalstrike": "bcancel",
    "updiagonalstrike downdiagonalstrike": "xcancel",
}
# The versions of MathJax differ on these inside \text. Moodle takes "{1:SA:" for an answer.
_NOT_TEXT = re.compile(r"([#$%&_{}\\^~<>\u2009\u202f]|:(?=[A-Z]))")
_NEEDLESS_SPACE = re.compile(r"(\\[A-Za-z]+) (?![A-Za-z])")


@lru_cache(maxsize=4096)
def maths_tex(markup: str) -> str:
    """`markup` is one `math` element."""
    return " ".join(_NEEDLESS_SPACE.sub(r"\1", _tex(maths_tree(markup))).split())


def _tex(node: MathsNode) -> str:
    tex = _element(node)
    if not node.attributes or node.tag == "mtable":
        return tex
    if colour := re.search(r"(?<![\w-])color:#\w+", node.attributes):
        tex = rf"\style{{{colour[0]}}}{{{tex}}}"
    if level := _attribute(node, "displaystyle"):
        small = {"1": "script", "2": "scriptscript"}.get(_attribute(node, "scriptlevel"), "text")
        tex = f"\\{'display' if level == 'true' else small}style {tex}"
        return tex if node.tag == "math" else f"{{{tex}}}"
    return tex


def _element(node: MathsNode) -> str:
    match node.tag, node.children:
        case "annotation" | "annotation-xml", _:
            return ""
        case "mi" | "mn", _:
            return _name(node)
        case "mo", _:
            return _operator(node)
        case "mtext", _:
            return _text(node)
        case "mspace", _:
            return _space(node, 'width="') or _space(node, "margin-left:")
        case "mfrac", [top, bottom]:
            is_bare = _attribute(node, "linethickness") in ("0", "0em", "0rem")
            return _command("genfrac{}{}{0pt}{}" if is_bare else "frac", top, bottom)
        case "mroot", [base, index]:
            return _command(f"sqrt[{{{_tex(index)}}}]", base)
        case "mover" | "munder", [base, mark] if (
            "accent" in node.attributes and mark.text in _ACCENTS[node.tag]
        ):
            return _command(_ACCENTS[node.tag][mark.text], base)
        case "msub" | "munder", [base, below]:
            return _scripted(node, base, _tex(below), "")
        case "msup" | "mover", [base, above]:
            return _scripted(node, base, "", _tex(above))
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(node, base, _tex(below), _tex(above))
        case "mmultiscripts", [base, *scripts]:
            return _multiscripted(base, scripts)
        case "mtable", rows:
            return _table(node, rows)
    return _enclosed(node, _row(node))


def _enclosed(node: MathsNode, tex: str) -> str:
    notation = _attribute(node, "notation")
    match node.tag:
        case "msqrt":
            return rf"\sqrt{{{tex}}}"
        case "mphantom":
            return rf"\phantom{{{tex}}}"
        case "menclose" if notation in _STRIKES:
            return rf"\require{{cancel}}\{_STRIKES[notation]}{{{tex}}}"
        case "menclose" if notation == "box":
            return rf"\boxed{{{tex}}}"
        case "menclose":
            return rf"\require{{enclose}}\enclose{{{notation}}}{{{tex}}}"
        case "mpadded" if _attribute(node, "width") == "0":
            return rf"\rlap{{{tex}}}"
        case "mpadded":
            return _space(node, "padding-left:") + tex + _space(node, "padding-right:")
    return tex


def _row(node: MathsNode) -> str:
    match node.children:
        case [first, *inside, last] if _stretches(first) and _stretches(last):
            middle = (_fence("middle", n) if _stretches(n) else _tex(n) for n in inside)
            return _fence("left", first) + "".join(middle) + _fence("right", last)
        # Braces keep a sign from being spaced as an operator.
        case [first, *_] if node.tag == "mrow" and first.text in ("+", "−", "±", "∓"):
            return "{" + "".join(map(_tex, node.children)) + "}"
    return "".join(map(_tex, node.children))


def _stretches(node: MathsNode) -> bool:
    is_fixed = 'stretchy="false"' in node.attributes or "minsize" in node.attributes
    return node.tag == "mo" and node.text in _FENCES and not is_fixed


def _fence(command: str, node: MathsNode) -> str:
    return f"\\{command}{_signs(node.text) or '.'}"


def _operator(node: MathsNode) -> str:
    text = node.text.strip()
    if text in _FENCES and (size := _SIZES.get(_attribute(node, "minsize"))):
        return _fence(size, node)
    if text == "\u2061":
        return _space(node, 'lspace="')
    if text == ",":
        return "{,}" if 'rspace="0"' in node.attributes else ", "
    if 'form="infix"' in node.attributes:
        return f"{{}} {_signs(text)} "
    return f" {_signs(text)} " if node.is_infix or text == ":" else _signs(text)


def _name(node: MathsNode) -> str:
    text = node.text.strip(" \n").replace("\ufe00", "").replace("\ufe01", "")
    is_upright = node.tag == "mi" and (len(text) > 1 or '"normal"' in node.attributes)
    pieces = []
    for font, letters in groupby(text, _font):
        run = "".join(letters)
        tex = _signs(unicodedata.normalize("NFKC", run) if font else run)
        # MathJax has no bold for a small Greek letter but this one.
        font = "boldsymbol" if font == "mathbf" and "\\" in tex else font
        if font := font or "mathrm" * is_upright:
            tex = rf"\{font}{{{tex}}}"
        pieces.append(tex)
    return "{:}" if text == ":" else "".join(pieces)


def _font(letter: str) -> str:
    if letter in _SIGNS or unicodedata.decomposition(letter)[:6] != "<font>":
        return ""
    return next((font for word, font in _FONTS.items() if word in unicodedata.name(letter)), "")


def _signs(text: str) -> str:
    return "".join(_SIGNS.get(sign, sign) for sign in text)


def _text(node: MathsNode) -> str:
    pieces = enumerate(_NOT_TEXT.split(node.text.replace("\xa0", " ")))
    command = _TEXT_FONTS.get(node.tag, "text")
    own = (f"{{{_signs(p)}}}" if at % 2 else rf"\{command}{{{p}}}" for at, p in pieces if p)
    return "".join([*own, *map(_text, node.children)])


def _space(node: MathsNode, before: str) -> str:
    found = re.search(rf"{before}(-?[0-9.]+)r?(em|ex)", node.attributes)
    ems = float(found[1]) / (2 if found[2] == "ex" else 1) if found else 0
    return _SPACES.get(round(18 * ems), rf"\hspace{{{ems:.2f}em}}")


def _scripted(node: MathsNode, base: MathsNode, below: str, above: str) -> str:
    tex, is_beside = _tex(base).strip(), node.tag.startswith("ms")
    if base.text in _SUMS:
        tex += r"\nolimits" if is_beside else r"\limits" * ('limits="false"' in base.attributes)
    elif not is_beside:
        tex = rf"\underset{{{below}}}{{{tex}}}" if below else tex
        return rf"\overset{{{above}}}{{{tex}}}" if above else tex
    elif not tex or not (base.tag in ("mi", "mn", "mo") or "accent" in base.attributes):
        tex = f"{{{tex}}}"
    return tex + _scripts(below, above)


def _multiscripted(base: MathsNode, scripts: Sequence[MathsNode]) -> str:
    tags = [script.tag for script in scripts]
    at = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
    after, before = (
        "".join("{}" + _scripts(*map(_tex, pair)) for pair in zip(s[::2], s[1::2], strict=False))
        for s in (scripts[:at], scripts[at + 1 :])
    )
    return before + _tex(base) + after


def _scripts(below: str, above: str) -> str:
    return (below and f"_{{{below}}}") + (above and f"^{{{above}}}") or " "


def _table(node: MathsNode, rows: Sequence[MathsNode]) -> str:
    widest = max((row.children for row in rows), key=len, default=[])
    columns = "".join(map(_column, widest))
    name = "array"
    if _attribute(node, "displaystyle") == "true":
        name = "gathered" if columns == "c" else "aligned" if columns[:1] == "r" else name
    opening = rf"\begin{{{name}}}" + (f"{{{columns}}}" if name == "array" else "")
    return opening + r" \\ ".join(map(_table_row, rows)) + rf"\end{{{name}}}"


def _column(cell: MathsNode) -> str:
    side = re.search(r"text-align: ?(l|r)", cell.attributes)
    before, after = ("|" * (f"border-{edge}" in cell.attributes) for edge in ("left", "right"))
    return before + (side[1] if side else "c") + after


def _table_row(row: MathsNode) -> str:
    tex = " & ".join(map(_row, row.children))
    # A bracket would be taken for an option of what comes before it.
    tex = "{}" + tex if tex.lstrip().startswith(("[", "*")) else tex
    return r"\hline " * any("border-top" in cell.attributes for cell in row.children) + tex


def _command(name: str, *arguments: MathsNode) -> str:
    return f"\\{name}" + "".join(f"{{{_tex(argument)}}}" for argument in arguments)


def _attribute(node: MathsNode, name: str) -> str:
    return node.attributes.partition(f' {name}="')[2].partition('"')[0]
