"""Moodle's embedded answers, such as `{1:NUMERICAL:=5.8:0.05}`."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from markupsafe import Markup

from sitegen.exercises.keys import NumberKey, WordsKey
from sitegen.publish.quiz.moodle_text import for_list, for_pop_up, with_tex
from sitegen.publish.quiz.numbers import Margin, right_margins
from sitegen.publish.quiz.questions import Gap, Question

_TYPES = {
    "number": "NUMERICAL",
    "words": "SHORTANSWER",
    "list": "MULTICHOICE",
    "choice": "MULTICHOICE_V",
    "true-false": "MULTICHOICE_V",
    "multiple": "MULTIRESPONSE",
}
# The importer has no escape for "~", or for a backslash at the end. In HTML an entity stands in,
# and in plain text only a wildcard can.
_IN_HTML = str.maketrans({"~": "&#126;", "\n": " "})
_IN_WORDS = str.maketrans({"~": "*", "\\": "*", "*": r"\*"})
# It then decodes entities once, and takes the backslash from these two.
_QUOTED = str.maketrans({"&": "&amp;", "#": r"\#", "}": r"\}"})


def weight_of_a_point(questions: Sequence[Question]) -> int:
    """A weight is a whole number, so this is the least that makes each gap's points whole."""
    shares = (Fraction(question.worth(1)).limit_denominator(1000) for question in questions)
    return math.lcm(*(share.denominator for share in shares))


def embedded(gap: Gap, weight: int, otherwise: Markup) -> Markup:
    """`otherwise` is the feedback for any wrong answer."""
    written = for_pop_up if gap.control in ("number", "words", "list") else with_tex
    alternatives = (
        ("=" if right else "%0%") + answer + (feedback and "#" + _html(written(feedback)))
        for right, answer, feedback in _alternatives(gap, otherwise)
    )
    return Markup(f"{{{weight}:{_TYPES[gap.control]}:{'~'.join(alternatives)}}}")


def needs_wildcard(gap: Gap) -> bool:
    return isinstance(gap.key, WordsKey) and any(s in w for w in gap.key.right for s in "~\\")


def _alternatives(gap: Gap, otherwise: Markup) -> Iterator[tuple[bool, str, str]]:
    def number(margin: Margin) -> str:
        return f"{margin.value}:{margin.tolerance}"

    if isinstance(gap.key, NumberKey):
        yield from ((True, number(margin), "") for margin in right_margins(gap.key))
        for mistake, note in gap.mistakes:
            yield from ((False, number(Margin.of(span)), str(note)) for span in mistake.ranges)
    elif isinstance(gap.key, WordsKey):
        yield from ((True, w.translate(_IN_WORDS).translate(_QUOTED), "") for w in gap.key.right)
    for option in gap.options:
        label = for_list(option.text) if gap.control == "list" else with_tex(option.html)
        feedback = option.feedback + (Markup() if option.right else otherwise)
        yield option.right, _html(label), str(feedback)
    if otherwise and not gap.options:
        yield False, "*", str(otherwise)


def _html(html: str) -> str:
    return str(html).translate(_IN_HTML).translate(_QUOTED)
