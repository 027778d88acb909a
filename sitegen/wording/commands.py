"""Words of a command, as a shell needs them."""

import re
import shlex


def shell_word(word: str) -> str:
    """Double quotes where they will do, since Windows' shells know them too."""
    if re.fullmatch(r"[\w./:+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!\n]', word) else f'"{word}"'
