"""`/// exercise | KIND`, or `/// exercise` with parts."""

from itertools import count

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.exercise import options as schemas
from sitegen.lessons.exercise import parts
from sitegen.lessons.exercise.elements import Exercise, Version
from sitegen.lessons.exercise.points import shared_out
from sitegen.lessons.exercise.wording import wording
from sitegen.lessons.page import Content
from sitegen.lessons.syntax.tree import Block
from sitegen.problems import SitegenError
from sitegen.storage.cache import digest

_KINDS = {**schemas.QUESTIONS, **schemas.READY_MADE}


def evaluate(block: Block, lesson: Evaluator) -> Exercise:
    kind = block.argument
    if lesson.in_exercise or lesson.in_solution:
        raise SitegenError('an exercise cannot be inside an exercise or solution. Use a "part".')
    has_parts = any(isinstance(node, Block) and node.name == "part" for node in block.children)
    if kind not in _KINDS and (kind or not has_parts):
        raise parts.unknown_kind(kind, _KINDS, "exercise")
    schema = schemas.with_exercise_options(_KINDS[kind]) if kind else schemas.ExerciseOptions
    options = parts.read_options(block, schema, lesson)
    withheld = options.withholds(lesson.withhold, lesson.source.has_come)
    inside = lesson.within(in_exercise=True, reveal=False, withhold=withheld)

    lead: Content = ()
    versions: tuple[Version, ...]
    public = wording([block])
    if isinstance(options, schemas.ReadyMadeOptions):
        from sitegen.lessons.exercise.ready_made import ready_made

        lead = inside.content(block.children)
        versions, subject = ready_made(block, options, inside)
        public += subject
    elif kind:
        versions = (parts.one_question(block, options, inside),)
    else:
        versions = (parts.several_questions(block.children, inside),)
    # A part that could not be read has its own complaint, and its points are not known.
    if options.points is not None and not lesson.problems.failed:
        versions = tuple(shared_out(options.points, version) for version in versions)

    exercise = Exercise(
        lesson.number("Exercise", options.id or _default_id(public, lesson), block.line),
        inside.inline(options.title, lesson.typed(block).place_of("title").line or block.line),
        lead,
        versions,
        withheld,
        options.print_hints,
        lesson.place(block.line),
        given_away=bool(options.given_away),
    )
    lesson.exercises.append(exercise)
    return exercise


def _default_id(public: str, lesson: Evaluator) -> str:
    stem = f"ex-{digest(public)[:8]}"
    names = (f"{stem}-{repeat}" if repeat > 1 else stem for repeat in count(1))
    return next(name for name in names if name not in lesson.ids)
