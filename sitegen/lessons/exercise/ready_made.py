"""Ready-made exercises: a question in the lesson language, evaluated once for each version."""

from functools import cache
from itertools import islice

from sitegen.exercises.keys import NumberKey
from sitegen.exercises.ready_made import versions_of
from sitegen.exercises.setting import Names, Setting
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.exercise.elements import Version
from sitegen.lessons.exercise.options import ReadyMadeOptions
from sitegen.lessons.exercise.parts import several_questions
from sitegen.lessons.parse import parse
from sitegen.lessons.syntax.tree import Block, Node
from sitegen.problems import SitegenError, in_option
from sitegen.storage.folders import built_in

_MOST_EXTRA_PLACES = 2
_SHARED = {"odds-ratio": "ratio", "rate-ratio": "ratio"}


def ready_made(
    block: Block, options: ReadyMadeOptions, lesson: Evaluator
) -> tuple[tuple[Version, ...], str]:
    """The versions, and words that tell this exercise from others of its kind."""
    with in_option("fit"):
        model = lesson.model(options.fit)
    at, row, term, per = (getattr(options, name, None) for name in ("at", "row", "term", "per"))
    with in_option("at"):
        first_x = None if at is None else lesson.scope.number(at)
    with in_option("per"):
        if (first_step := None if per is None else lesson.scope.number(per)) == 0:
            raise SitegenError("a ratio needs a step that is not zero.")
    seed = f"{lesson.seed} {lesson.path} {options.fit} {lesson.student}"
    wanted = 1 if lesson.withhold or lesson.student is not None else options.versions
    # Its figures go unnumbered, or those of hidden versions would leave gaps in the count.
    inside = lesson.within(generated_at=block.line, in_solution=True)
    setting = Setting(model, seed, first_x, row, term, first_step)
    versions = (
        _version(block.argument, names, inside)
        for names in islice(versions_of(block.argument, setting), wanted)
    )
    chosen = f"{at} {row}" if term is None and per is None else f"{term} {per}"
    return tuple(versions), f" {model.predictors[0].label} {model.y.label} {chosen}"


def _version(kind: str, names: Names, lesson: Evaluator) -> Version:
    """It asks for more decimals, where that keeps a wrong method from being marked right."""
    places, tried = names["places"], []
    assert isinstance(places, int)
    for more in range(_MOST_EXTRA_PLACES + 1):
        scope = lesson.scope.child(**names | {"places": places + more})
        tried.append(several_questions(_question(kind), lesson.within(scope=scope)))
        if not _cautions(tried[-1]):
            break
    return min(tried, key=_cautions)


def _cautions(version: Version) -> int:
    keys = (field.key for part in version.parts for field in part.fields)
    return sum(len(key.cautions) for key in keys if isinstance(key, NumberKey))


@cache
def _question(kind: str) -> tuple[Node, ...]:
    name = f"exercises/ready-made/{_SHARED.get(kind, kind)}.md"
    return parse((built_in("templates") / name).read_text("utf-8"), path=name, file=name).nodes
