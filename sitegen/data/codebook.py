"""What a file of Stata's or SPSS's says about a column, and what its value labels make of it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sitegen.data.formats.cell_text import cell_text

_NO_ANSWER = r"""(?ix)\W*(?:-?\d+\W+)?(?:dk|na|n/a|iap|niu|missing|unknown|refus\w+|declined|skipped
    |(?:do(?:es)?\ ?n[o'’]?t|did\ not)\ (?:know|apply|answer)|can(?:no|['’])?t\ (?:say|choose)
    |no\ (?:answer|response|data)|prefer\ not|inapplicable
    |not\ (?:applicable|answered|asked|ascertained|available|known|stated|reported))\b"""
_LIKE_A_CODE = r"9+[5-9]|9{2,}\d|8{2,}|7{2,}"


@dataclass
class CodebookEntry:
    # The variable's label, and the same again if it would suit a sentence.
    description: str = ""
    label: str = ""
    unit: str = ""
    # By the text of the code's cell.
    value_labels: dict[str, str] = field(default_factory=dict)
    is_category: bool = False
    # Labelled numbers that seem to stand for no answer, although the file does not say so.
    doubted: dict[float, str] = field(default_factory=dict)


def code_text(code: float | str, comma: bool = False) -> str:
    return code.strip() if isinstance(code, str) else cell_text(float(code), comma)


def entry_for(
    values: Collection[Any], labels: Mapping[Any, str], missing: Collection[str]
) -> CodebookEntry:
    """`values` are the column's different values."""
    if any(isinstance(value, str) for value in values):
        return CodebookEntry(is_category=True)
    gaps = {float(word) for word in missing if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word)}
    present = set(values) - gaps
    doubted = {c: label for c, label in labels.items() if _is_no_answer(c, labels, present)}
    answers, named = present - doubted.keys(), labels.keys() - doubted.keys()
    # A few codes of a list may have been left out. A scale's labels stand apart from each other.
    is_list = any(code + 1 in named for code in named)
    unnamed = len(answers - named)
    return CodebookEntry(
        is_category=bool(present) and (not unnamed or (is_list and 3 * unnamed <= len(answers))),
        doubted={code: doubted[code] for code in sorted(doubted.keys() & present)},
    )


def _is_no_answer(code: float, labels: Mapping[float, str], present: set[float]) -> bool:
    label, text = labels[code], code_text(code)
    if re.match(_NO_ANSWER, label):
        return True
    if not (code < 0 or code in (8, 9) or re.fullmatch(_LIKE_A_CODE, text)):
        return False
    # "99 or more" is an amount.
    if re.search(rf"(?i)(?<!\d){text} ?(?:\+|or |and |years)", label):
        return False
    if code < 0:
        return -code not in labels and all(value >= 0 or value in labels for value in present)
    if code < 10:
        # They follow a scale that has ended, at 7 or before.
        is_beyond = all(value < 7 or value in labels for value in present)
        return is_beyond and (7 not in labels or (6 in present and 6 not in labels))
    # Among a long list's codes, 77 is one more.
    return not {code - 10, code - 11} <= labels.keys()
