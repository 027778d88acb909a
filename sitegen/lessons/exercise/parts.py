"""The questions of an exercise, with their hints, feedback and solutions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase

from sitegen.exercises.givens import Context
from sitegen.exercises.precision import Request
from sitegen.lessons.blocks import solution
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.exercise import fields
from sitegen.lessons.exercise import options as schemas
from sitegen.lessons.exercise.context import context_of, solved_in
from sitegen.lessons.exercise.elements import Field, Help, Part, Version
from sitegen.lessons.exercise.wording import is_choices, wording
from sitegen.lessons.page import Content
from sitegen.lessons.syntax.tree import Block, Items, Node
from sitegen.problems import Problem, SitegenError, closest
from sitegen.settings.schema import Options, validate
from sitegen.settings.typed import Typed

# These are expressions or Markdown already, so `{{ }}` in them is not filled in beforehand.
_UNFILLED = ("answer", "title", "id")


def read_options[Schema: Options](block: Block, schema: type[Schema], lesson: Evaluator) -> Schema:
    given = lesson.given(block, schema.model_fields)
    if block.argument == "sketch":
        given = {name: value for name, value in given.items() if name in schema.model_fields}
    kept = {name: value for name, value in given.items() if name in _UNFILLED}
    with lesson.typed(block).locating():
        rest = lesson.filled({n: value for n, value in given.items() if n not in kept})
        return validate(schema, rest | kept)


def unknown_kind(kind: str, known: Mapping[str, object], block: str) -> SitegenError:
    if not kind:
        return SitegenError(
            f'say what kind of question this is, as in "{block} | numeric". '
            f"The kinds are {', '.join(known)}."
        )
    return SitegenError(f'there is no kind of {block} called "{kind}".' + closest(kind, known))


def one_question(block: Block, options: Options, lesson: Evaluator) -> Version:
    return Version((_question(block, options, lesson, context_of(block.children, lesson)),))


def several_questions(nodes: Sequence[Node], lesson: Evaluator) -> Version:
    total = len(_blocks(nodes, "part"))
    if total > len(ascii_uppercase):
        raise SitegenError(f"an exercise has at most {len(ascii_uppercase)} parts.")
    context = context_of(nodes, lesson)
    letters = iter(ascii_uppercase if total > 1 else [""])
    content: Content = ()
    for node in _without(nodes, "hint", "solution"):
        if not (isinstance(node, Block) and node.name == "part"):
            content += lesson.content([node])
            continue
        letter = next(letters)
        with lesson.checking(node):
            if node.argument not in schemas.QUESTIONS:
                raise unknown_kind(node.argument, schemas.QUESTIONS, "part")
            options = read_options(node, schemas.QUESTIONS[node.argument], lesson)
            content += (replace(_question(node, options, lesson, context), letter=letter),)
    help = _help(nodes, lesson)
    served = (
        replace(piece, shared_solutions=help.solutions) if isinstance(piece, Part) else piece
        for piece in content
    )
    return Version(tuple(served), help)


def _question(block: Block, options: Options, lesson: Evaluator, context: Context) -> Part:
    assert isinstance(options, schemas.QuestionOptions)
    kind = block.argument
    if parts := _blocks(block.children, "part"):
        message = f'a "{kind}" question cannot have parts. Take "| {kind}" off line {block.line}.'
        raise SitegenError(Problem(message, lesson.place(parts[0].line)))
    nodes = _without(block.children, "hint", "solution", "feedback")
    if not nodes:
        lesson.problems.add("this question has no text.", lesson.place(block.line))
    general, foreseen = _feedback(block, lesson)
    context = solved_in(block.children, context, lesson)
    answers: list[Field] = []
    if isinstance(options, schemas.BlanksOptions):
        blanks = fields.Blanks(options, lesson, context)
        prompt, answers = lesson.within(blank=blanks).content(nodes), blanks.fields
        if not blanks.lines:
            message = "this question has no blank. Write one as [[ *right | wrong ]] or [[ = 2 ]]."
            lesson.problems.add(message, lesson.place(block.line))
    elif isinstance(options, schemas.ChoiceOptions):
        prompt, answers = _with_choices(block, nodes, options.order, lesson)
    else:
        prompt = lesson.content(nodes)
        with lesson.checking(block):
            if isinstance(options, schemas.NumericOptions):
                asked = options.model_dump(include={"decimals", "figures", "tolerance", "unit"})
                request = Request(options.answer, **asked)
                answers = [fields.number_field(request, lesson, context, block.line, foreseen)]
            elif isinstance(options, schemas.TrueFalseOptions):
                answers = [fields.true_false_field(options.answer, lesson)]
                prompt += tuple(answers)
    axes = _axes(block, options, lesson) if kind == "sketch" else ()
    help, place = _help(block.children, lesson), lesson.place(block.line)
    part = Part(kind, "", prompt, tuple(answers), help, lesson.withhold, place, options.lines)
    return replace(
        part, feedback=general, axes=axes, stated_points=options.points, wording=wording(nodes)
    )


def _with_choices(
    block: Block, nodes: Sequence[Node], order: str, lesson: Evaluator
) -> tuple[Content, list[Field]]:
    lists = [node for node in nodes if isinstance(node, Items) and is_choices(node)]
    if len(lists) != 1:
        raise SitegenError(
            'this question needs one list of choices, such as "- [x] right" and "- [ ] wrong"'
            + (f", but has {len(lists)}. Indent what belongs to a choice." if lists else ".")
        )
    at = nodes.index(lists[0])
    before, made = lesson.content(nodes[:at]), []
    with lesson.checking(block):
        several = block.argument == "multiple"
        made.append(
            fields.choices_field(lists[0], "multiple" if several else "choice", order, lesson)
        )
    return (*before, *made, *lesson.content(nodes[at + 1 :])), made


def _axes(block: Block, options: Options, lesson: Evaluator) -> Content:
    """Whatever options are not the question's own describe its axes."""
    typed = block.options or Typed(lesson.place(block.line))
    own = type(options).model_fields
    rest = replace(typed, values={n: value for n, value in typed.values.items() if n not in own})
    figure = Block("figure", block.line, "axes", rest, (), "")
    return lesson.within(in_solution=True).content([figure])


def _help(nodes: Sequence[Node], lesson: Evaluator) -> Help:
    hints, solutions = [], []
    for block in _blocks(nodes, "hint"):
        with lesson.checking(block):
            lesson.options(block, Options)
            title = lesson.inline(block.argument, block.line)
            hints.append(title + lesson.within(in_solution=True).content(block.children))
    for block in _blocks(nodes, "solution"):
        with lesson.checking(block):
            solutions.append(solution.evaluate(block, lesson))
    return Help(tuple(hints), tuple(solutions))


def _feedback(question: Block, lesson: Evaluator) -> tuple[Content, list[tuple[float, Content]]]:
    """What to say after any wrong answer, and after particular wrong numbers."""
    general: Content = ()
    foreseen = []
    for block in _blocks(question.children, "feedback"):
        with lesson.checking(block, "answer"):
            answer = lesson.options(block, schemas.FeedbackOptions).answer
            note = lesson.solution().content(block.children)
            if question.argument in ("open", "sketch"):
                raise SitegenError('this question is not marked, so use a "solution" block.')
            if answer is None:
                general += note
            elif question.argument == "numeric":
                foreseen.append((lesson.scope.number(answer), note))
            else:
                raise SitegenError('only the feedback of a "numeric" question takes an "answer".')
    return general, foreseen


def _blocks(nodes: Sequence[Node], name: str) -> list[Block]:
    return [node for node in nodes if isinstance(node, Block) and node.name == name]


def _without(nodes: Sequence[Node], *names: str) -> list[Node]:
    return [node for node in nodes if not (isinstance(node, Block) and node.name in names)]
