"""A course's own LaTeX commands, written out before a formula is converted."""

import re
from collections.abc import Mapping

from sitegen.problems import SitegenError

type Macros = Mapping[str, str]
"""What each name stands for. #1 to #9 are its arguments."""

_MOST_USES = 2_000
_LONGEST = 100_000
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|%[^\n]*|#[1-9](?![0-9a-fA-F]{5}\})|.", re.DOTALL)
_DEFINED = re.compile(r"\\(?:(?:re)?newcommand\*?\s*\{?|def)\s*\\([a-zA-Z]+)")


def expanded(latex: str, macros: Macros) -> str:
    """The library's own macros cannot be a lone `^` or `\\left(`, and are not named in errors."""
    own = _DEFINED.findall(latex)
    bodies = {rf"\{name}": body for name, body in macros.items() if name not in own}
    waiting, done, uses = _TOKEN.findall(latex)[::-1], list[str](), 0
    while waiting:
        if (token := waiting.pop()) not in bodies:
            # "\hat" and then "y" must not become "\haty".
            follows_command = done and done[-1][0] == "\\" and done[-1][-1].isalpha()
            done.append(f" {token}" if follows_command and token.isalpha() else token)
            continue
        if (uses := uses + 1) > _MOST_USES or len(waiting) + len(done) > _LONGEST:
            raise SitegenError(f'the macro "{token}" never ends. A macro cannot use itself.')
        count = arguments_of(bodies[token])
        given = {f"#{n}": _argument(waiting, token, count) for n in range(1, count + 1)}
        for piece in reversed(_TOKEN.findall(" ".join(bodies[token].split()))):
            waiting += given.get(piece, [piece])
    return "".join(done)


def arguments_of(body: str) -> int:
    marks = (token for token in _TOKEN.findall(body) if token[0] == "#" and token[1:])
    return max((int(mark[1]) for mark in marks), default=0)


def has_paired_braces(body: str) -> bool:
    depth = 0
    for token in _TOKEN.findall(body):
        if (depth := depth + (token == "{") - (token == "}")) < 0:
            break
    return depth == 0


def _argument(waiting: list[str], macro: str, count: int) -> list[str]:
    """Takes a token, or a group without its braces. Both lists run from last to first."""
    while waiting and waiting[-1].isspace():
        waiting.pop()
    taken, depth = list[str](), 0
    while waiting and (depth or not taken):
        taken.append(waiting.pop())
        depth += (taken[-1] == "{") - (taken[-1] == "}")
        if depth < 0:
            break
    if depth or not taken or taken[0] in ("^", "_", "&", "\\\\"):
        example = macro + "{…}" * count
        raise SitegenError(f'the macro "{macro}" lacks an argument. Write it as {example}.')
    return taken[-2:0:-1] if taken[0] == "{" else taken
