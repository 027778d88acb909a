"""What a block is given to evaluate itself with."""

import importlib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from pydantic import BaseModel

from sitegen.analysis.model import Model
from sitegen.expressions.scope import Scope
from sitegen.lessons.evaluation import prose
from sitegen.lessons.evaluation.filling import fill
from sitegen.lessons.evaluation.options import filled, refuse_slipped
from sitegen.lessons.page import MOST_PROBLEMS, Content, Element, HiddenColumn, Number
from sitegen.lessons.parse import Lesson, split_lines
from sitegen.lessons.syntax.block_types import BLOCK_NAMES, INNER, MODULES
from sitegen.lessons.syntax.lines import PLAIN, Lines
from sitegen.lessons.syntax.structure import Structure
from sitegen.lessons.syntax.tree import Block, Node
from sitegen.problems import Place, Problems, SitegenError, closest
from sitegen.settings.schema import validate
from sitegen.settings.typed import Typed

if TYPE_CHECKING:
    from sitegen.analysis.options import FitSpec
    from sitegen.data.dataset import Dataset
    from sitegen.lessons.syntax.front_matter import FrontMatter

_ID = re.compile(r"\w[\w:.-]*")


@dataclass(frozen=True)
class Evaluator:
    source: Lesson
    scope: Scope
    dataset: Callable[[str], Dataset]
    make_fit: Callable[[str, FitSpec], Model]
    seed: int | str
    student: str | None
    attempt: int
    # The title is the page's one top-level heading, so a lesson that has more moves them down.
    heading_shift: int
    sample_sd: bool

    # Where in the lesson this is. `within` changes them for a block's children.
    withhold: bool = False
    reveal: bool = True
    in_exercise: bool = False
    in_solution: bool = False
    in_example: bool = False
    in_predict: bool = False
    in_block: bool = False
    # In a prediction's answer, which is not printed: what has a number there.
    unprinted: list[Number] | None = None
    blank: Callable[[str, int], Element] | None = None
    # Generated Markdown has no lines of its own, and is blamed on this one.
    generated_at: int | None = None

    # Shared by every copy.
    problems: Problems = field(default_factory=Problems)
    exercises: list[Element] = field(default_factory=list)
    # The decimals of each table of coefficients so far, which a student may work from.
    table_decimals: set[int | None] = field(default_factory=set)
    hidden_columns: list[HiddenColumn] = field(default_factory=list)
    # Each footnote is evaluated at the end, in the setting where it was first used.
    footnote_uses: list[tuple[str, Evaluator]] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    # What a block works out once for the whole lesson.
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def front(self) -> FrontMatter:
        return self.source.front

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def has_given_up(self) -> bool:
        """Suggesting names is slow, and no one reads thousands of messages."""
        found = self.problems.found
        return len(found) > MOST_PROBLEMS and not found[-1].warning

    def place(self, line: int) -> Place:
        return Place(self.source.file, self.generated_at or line)

    def within(self, **changes: Any) -> Evaluator:
        return replace(self, **changes)

    def solution(self) -> Evaluator:
        return replace(self, reveal=True, in_solution=True, blank=None)

    def model(self, name: str) -> Model:
        """A fit by name, or by an expression such as `life.without("Man")`."""
        if name.isidentifier() and name not in self.scope and not self.scope.is_broken(name):
            advice = (
                closest(name, self.front.fits) or ' Define it under "fits" in the front matter.'
            )
            raise SitegenError(f'there is no fit "{name}".{advice}')
        model = self.scope.evaluate(name)
        if not isinstance(model, Model):
            raise SitegenError(f'"{name}" is not a fit.' + closest(name, self.front.fits))
        return model

    def number(self, kind: str, id: str | None, line: int) -> Number:
        """Count a figure, table, equation or exercise."""
        # Printed numbers would skip, so an answer numbers only what the text can refer to.
        is_aside = self.in_solution or (self.unprinted is not None and id is None)
        counted = f"{kind} in solution" if is_aside else kind
        self.counts[counted] += 1
        count = self.counts[counted]
        if id is not None:
            self.claim_id(id, line)
        automatic = f"{counted} {count}".lower().replace(" ", "-")
        number = Number(kind, None if is_aside else count, id or automatic, id is not None)
        if self.unprinted is not None and not is_aside:
            self.unprinted.append(number)
        return number

    def claim_id(self, id: str, line: int) -> None:
        if not _ID.fullmatch(id):
            message = f'"{id}" cannot be an id: use letters, digits and hyphens, with no spaces.'
            self.problems.add(message, self.place(line))
        elif id in self.ids:
            self.problems.add(
                f'the id "{id}" is already used on line {self.ids[id]}.', self.place(line)
            )
        self.ids.setdefault(id, line)

    def options[Schema: BaseModel](
        self, block: Block, schema: type[Schema], *, fill: bool = False
    ) -> Schema:
        names = [field.alias or name for name, field in schema.model_fields.items()]
        given = self.given(block, names, fill=fill)
        with self.typed(block).locating():
            return validate(schema, given)

    def given(
        self, block: Block, names: Collection[str], *, fill: bool = False
    ) -> Mapping[str, Any]:
        """A block's options, not yet validated, if none of `names` has slipped into its body."""
        if block.options is None:
            raise SitegenError()
        top = max(block.options.lines.values(), default=block.line) + 1
        refuse_slipped(block.children, names, self.source.file, top)
        with self.typed(block).locating():
            return dict(self.filled(block.options.values) if fill else block.options.values)

    def filled(self, options: Mapping[str, object]) -> Any:
        """With each `{{ }}` worked out, except in the name of a column of the data in use."""

        def is_column(text: str) -> bool:
            with suppress(SitegenError):
                if "data" in options:
                    return text in self.dataset(str(options["data"])).columns
                if fit := options.get("fit") or options.get("from"):
                    return text in self.model(str(fit)).with_rows().sample.dataset.columns
            return False

        return filled(options, self.scope, is_column)

    def typed(self, block: Block) -> Typed:
        """For placing a problem on the line of the option that it blames."""
        if block.options is None or self.generated_at:
            return Typed(self.place(block.line))
        return block.options

    @contextmanager
    def checking(self, block: Block, *option: str | int) -> Iterator[None]:
        """Record problems raised inside, on an option's line or else the block's, and carry on."""
        with self.problems.catching(), self.typed(block).locating(*option):
            yield

    def content(self, nodes: Iterable[Node], *, tight: bool = False) -> Content:
        """`tight` leaves the first paragraph bare, as in a list item or a caption."""
        pieces: list[Any] = []
        for index, node in enumerate(nodes):
            if self.has_given_up:
                break
            if isinstance(node, Block):
                pieces += self._block(node)
            else:
                pieces += prose.evaluate(node, self, bare=tight and index == 0)
        return tuple(pieces)

    def inline(self, text: str, line: int, *, markdown: bool = True) -> Content:
        if markdown and PLAIN.fullmatch(text):
            return (Markup(text.rstrip()),)
        inline = self.source.inline.read(text, line, markdown=markdown)
        for problem in inline.problems:
            at = self.place(problem.place.line or line if problem.place else line)
            self.problems.found.append(replace(problem, place=at))
        return fill(inline.parts, self)

    def markdown(self, text: str, line: int) -> Content:
        structure = Structure(self.source.file, Problems())
        nodes = structure.read(Lines(split_lines(text), line))
        self.problems.found += [
            replace(p, place=self.place(line)) for p in structure.problems.found
        ]
        return replace(self, generated_at=self.generated_at or line).content(nodes)

    def _block(self, block: Block) -> Content:
        inner = self if self.in_block else replace(self, in_block=True)
        with self.checking(block):
            if block.name in INNER:
                raise SitegenError(
                    f'a "{block.name}" block belongs directly in {INNER[block.name]}.'
                )
            if block.name not in MODULES:
                raise SitegenError(_unknown(block.name))
            module = importlib.import_module(f"sitegen.lessons.blocks.{MODULES[block.name]}")
            return (module.evaluate(block, inner),)
        # The block has failed, but mistakes in its text should show in the same run.
        inner.within(blank=lambda source, line: prose.NOTHING, in_exercise=False).proofread(block)
        return ()

    def proofread(self, block: Block) -> None:
        for node in block.children:
            if isinstance(node, Block):
                self.proofread(node)
            else:
                replace(self, ids={}).content([node])


def _unknown(name: str) -> str:
    from sitegen.figures.catalogue import kind_names

    if name in kind_names():
        return f'"{name}" is a kind of figure: write "/// figure | {name}".'
    return f'there is no block "{name}".' + closest(name, BLOCK_NAMES)
