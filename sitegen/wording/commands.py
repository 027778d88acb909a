"""Words of a command, written so that Command Prompt, PowerShell and POSIX shells all agree.

They share only double quotes, and no way to escape a sign inside them. So a sign that any of them
would act on is written as its code, which they all pass on, and `--escaped` has sitegen read it.
"""

import re
from collections.abc import Iterable

ESCAPED = "--escaped"
_BARE = re.compile(r"--[a-z-]+=?|-[0-9.]+(?:e[-+]?[0-9]+)?|[\w./][\w./:+-]*")
_ACTED_ON = re.compile(
    r"""["“”„`]               # PowerShell takes curly quotes for straight ones
    |\$(?![ )/,]|\Z)          # a variable
    |!(?![ =])                # a line from the history
    |%(?=[^%\s]*%)            # a variable in Command Prompt
    |\\(?!\w)|\\(?=u)         # an escape, or what would pass for a code
    |[^\S ]|[\0-\x1f\x7f]     # lost in copying""",
    re.VERBOSE,
)
_CODE = re.compile(r"\\u([0-9a-f]{4})")


def shell_words(words: Iterable[str]) -> str:
    typed = list(words)
    coded = [with_codes(word) for word in typed]
    quoted = [word if _BARE.fullmatch(word) else f'"{word}"' for word in coded]
    return " ".join(quoted + [ESCAPED] * (coded != typed))


def option_words(flag: str, value: str) -> list[str]:
    """Windows PowerShell drops an empty word."""
    return [flag, value] if value else [f"{flag}="]


def path_word(path: str) -> str:
    """So that it is taken for neither an option nor the home folder."""
    return f"./{path}" if path.startswith(("-", "~")) else path


def with_codes(word: str) -> str:
    return _ACTED_ON.sub(lambda sign: f"\\u{ord(sign[0]):04x}", word)


def without_codes(word: str) -> str:
    return _CODE.sub(lambda code: chr(int(code[1], 16)), word)
