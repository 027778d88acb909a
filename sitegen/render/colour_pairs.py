"""CSS's `light-dark()`, made to work in browsers that lack it, such as Safari before 17.5.

The variables that this names are switches, which base/01-tokens.css sets. One that is `initial`
gives what follows its comma, and an empty one gives nothing.
"""

import re

# A condition is matched too, to be passed over: with a variable in it, it would always be true.
_PAIR = re.compile(r"@supports[^{]*|(?<![\w-])(light-dark\()", re.IGNORECASE)
_ONE_SCHEME = re.compile(r"(?<![\w-])color-scheme:\s*(?:only )?(light|dark)(?: only)?(?=\s*[;}])")
_SWITCHES = {
    "light": "--if-light: initial; --if-dark: ",
    "dark": "--if-light: ; --if-dark: initial",
}


def with_fallbacks(css: str) -> str:
    """A browser that has the function is left to use it."""
    return _spelt_out(_ONE_SCHEME.sub(lambda found: f"{_SWITCHES[found[1]]}; {found[0]}", css))


def _spelt_out(css: str) -> str:
    pieces, done = [], 0
    for found in _PAIR.finditer(css):
        if found[1] and found.start() >= done and (pair := _arguments(css, found.end())):
            light, dark = (_spelt_out(colour.strip()) for colour in pair)
            pieces += [
                css[done : found.start()],
                f"var(--if-pairs, light-dark({light}, {dark})) ",
                f"var(--if-no-pairs, var(--if-light, {light}) var(--if-dark, {dark}))",
            ]
            done = found.end() + len(",".join(pair)) + 1
    return "".join(pieces) + css[done:]


def _arguments(css: str, start: int) -> tuple[str, str] | None:
    """None unless there are two, and a closing bracket."""
    depth, commas = 0, []
    for mark in re.compile("[(),]").finditer(css, start):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth == 0 and mark[0] == ",":
            commas.append(mark.start())
        elif depth < 0 and len(commas) == 1:
            return css[start : commas[0]], css[commas[0] + 1 : mark.start()]
        elif depth < 0:
            break
    return None
