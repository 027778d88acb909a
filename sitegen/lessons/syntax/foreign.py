"""MyST, Quarto and R Markdown, which would be published as typed, answers and all."""

import re

from sitegen.lessons.syntax.block_types import BLOCK_NAMES

# The other tools' names for our blocks, less any "callout-", "prf:" or "-start".
_SAME_BLOCK = {
    "admonition": "note",
    "answer": "solution",
    "attention": "warning",
    "caution": "warning",
    "content-hidden": "solution",
    "csv-table": "table",
    "danger": "warning",
    "def": "definition",
    "dropdown": "details",
    "error": "warning",
    "exm": "example",
    "exr": "exercise",
    "hint": "tip",
    "important": "warning",
    "list-table": "table",
    "question": "exercise",
    "seealso": "note",
    "sol": "solution",
    "tableofcontents": "contents",
    "tbl": "table",
    "toctree": "contents",
    "toggle": "details",
    "youtube": "video",
}
_VALUE = 'code is never run here. Write a value as "{{ fit.slope }}"'
_IMAGE = 'write an image as "![description](file.png)", and a chart as "/// figure | scatter".'
_LINK = 'write a link as "[text](page.md)", and a reference to a figure as "[](#id)".'
_OTHER_SPELLING = {
    "math": 'write maths between dollars: "$x$" in a line, "$$x$$" on its own.',
    **dict.fromkeys(("figure", "image", "fig"), _IMAGE),
    **dict.fromkeys(("ref", "numref", "doc", "eq", "term", "download"), _LINK),
    **dict.fromkeys(("code", "code-block"), 'to show code, open it with "```python".'),
    **dict.fromkeys(
        ("r", "python", "julia", "ojs", "sql", "bash", "stan", "code-cell", "eval", "glue"),
        _VALUE + ' and a chart as "/// figure | scatter". To show code, leave out the braces.',
    ),
    **dict.fromkeys(("html", "raw"), "HTML needs no fence. Write it as it is."),
}
_NAME = re.compile(
    r"(?:callout-|prf:)?([a-z]+(?:-(?:table|block|cell|hidden))?)", re.IGNORECASE | re.ASCII
)
ROLE = re.compile(r"\{[A-Za-z][\w:-]{0,30}\}$")
# `r squared` and `r * sd` are a statistician's own.
_INLINE_CHUNK = re.compile(
    r"\{(?:r|python|julia)\} |r (?!squared|value)[A-Za-z.][\w.]*(?:$|[($\[])"
)


def advice_for(directive: str) -> str:
    """Our spelling of `{solution}`, `{.callout-tip}`, `{r, echo=FALSE}` and their like."""
    name = _name_in(directive)
    block = _SAME_BLOCK.get(name, name if name in BLOCK_NAMES else "note")
    return _OTHER_SPELLING.get(name) or f'write this block as "/// {block}" … "///".'


def mistake(typed: str, directive: str) -> str:
    return f'"{typed[:40]}" is from another tool: {advice_for(directive)}'


def is_directive(info: str) -> bool:
    """For what follows a code fence. Pandoc's `{.python}` only names a language."""
    if not info.startswith("{") or info.startswith("{{"):
        return False
    name = _name_in(info)
    return not re.match(r"\{ *[.#]", info) or name in _SAME_BLOCK or name in BLOCK_NAMES


def in_code(code: str) -> str | None:
    if _INLINE_CHUNK.match(code):
        return f'"`{code[:40]}`" is from another tool: {_VALUE}. To show it, use two backticks.'
    return None


def _name_in(directive: str) -> str:
    found = _NAME.search(directive)
    return found[1].lower() if found else ""
