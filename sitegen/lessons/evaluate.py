"""A parsed lesson and the course's data become a page. Mistakes are kept, for render to raise."""

from collections.abc import Callable
from pathlib import PurePosixPath

from markupsafe import escape

from sitegen.analysis import areas
from sitegen.analysis.comparing import compare
from sitegen.analysis.dataset_view import DatasetView
from sitegen.analysis.identity import topic_of
from sitegen.analysis.model import Model
from sitegen.analysis.options import FitSpec
from sitegen.analysis.sources import Draw, make_fit
from sitegen.data.dataset import Dataset
from sitegen.expressions.scope import Scope
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.evaluation.expectations import explain_failure
from sitegen.lessons.evaluation.names import define_names
from sitegen.lessons.evaluation.options import refuse_slipped
from sitegen.lessons.page import Content, Page
from sitegen.lessons.parse import Lesson
from sitegen.lessons.syntax.tree import Heading, Node, RawHtml
from sitegen.problems import Problems

_MOST_OWN_DRAWS = 100


def evaluate(
    source: Lesson,
    datasets: Callable[[str], Dataset],
    *,
    seed: int | str = 0,
    student: str | None = None,
    attempt: int = 0,
    withhold: bool = False,
    sample_sd: bool = False,
) -> Page:
    """A `student` gets their own draw of each `vary` fit. `withhold` is the course's default."""
    front, read, credits, topics = source.front, dict[str, None](), dict[str, str](), set[str]()
    unreadable = set[str]()
    draw = (
        None if student is None and not attempt else Draw(seed, source.path, student or "", attempt)
    )

    def dataset(name: str) -> Dataset:
        read[name] = None
        unreadable.add(name)
        found = datasets(name)
        unreadable.remove(name)
        topics.add(found.name)
        if found.info.source or found.info.licence:
            told = (found.info.title or found.name, found.info.source, found.info.licence)
            credits[name] = " ".join(f"{part.rstrip('.')}." for part in told if part)
        return found

    def fit(name: str, spec: FitSpec) -> Model:
        return make_fit(name, spec, dataset, lesson.model, draw, sample_sd)

    title, nodes = _take_title(source)
    scope = Scope({"data": lambda name: DatasetView(dataset(str(name)), sample_sd)})
    lesson = Evaluator(
        source,
        scope.offering({"compare": compare, **areas.FUNCTIONS}),
        dataset,
        fit,
        seed,
        student,
        attempt,
        heading_shift=any(isinstance(node, Heading) and node.level == 1 for node in nodes),
        withhold=front.withholds(withhold, source.has_come),
        sample_sd=sample_sd,
        problems=Problems(list(source.problems)),
    )
    fits, has_failed_draw = define_names(lesson)
    # A student's draw has `expect` to meet too, so it is the caller who repeats that.
    if has_failed_draw and not unreadable and student is None and attempt + 1 < _MOST_OWN_DRAWS:
        return evaluate(
            source, datasets, seed=seed, attempt=attempt + 1, withhold=withhold, sample_sd=sample_sd
        )
    topics.update(map(topic_of, fits.values()))
    broken_expectations = _check_expectations(lesson)
    with lesson.problems.catching():
        refuse_slipped(nodes, (), source.file)

    def option(text: str, *path: str | int) -> Content:
        return lesson.inline(text.strip(), source.typed.place_of(*path).line or 1)

    return Page(
        path=source.path,
        file=source.file,
        title=lesson.inline(title.text, title.line) if title else (escape(_name_of(source.path)),),
        description=option(front.description, "description"),
        goals=tuple(option(goal, "goals", index) for index, goal in enumerate(front.goals)),
        label=front.label.strip(),
        authors=front.author,
        date=front.date.strip(),
        draft=front.draft,
        numbered=front.numbered,
        content=lesson.content(nodes),
        footnotes=_footnotes(lesson),
        exercises=tuple(lesson.exercises),
        hidden_columns=tuple(lesson.hidden_columns),
        fits=fits,
        # Figures read their datasets as they are drawn, so this grows until the page is rendered.
        datasets=read.keys(),
        topics=topics,
        credits=credits.values(),
        ids=frozenset(lesson.ids),
        student=lesson.student,
        broken_expectations=broken_expectations,
        problems=tuple(lesson.problems.found),
    )


def _take_title(source: Lesson) -> tuple[Heading | None, tuple[Node, ...]]:
    """The title, and the nodes less a heading that only repeats it."""
    nodes, typed = source.nodes, (source.front.title or "").strip()
    title = Heading(typed, source.typed.place_of("title").line or 1, 1) if typed else None
    first = next((node for node in nodes if isinstance(node, Heading)), None)
    if first is None or (title and (title.text != first.text or first.level > 1)):
        return title, nodes
    at = nodes.index(first)
    opens = first.level == 1 or all(isinstance(node, RawHtml) for node in nodes[:at])
    return first, nodes[:at] + nodes[at + 1 :] if opens else nodes


def _name_of(path: str) -> str:
    words = PurePosixPath(path).stem.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _check_expectations(lesson: Evaluator) -> bool:
    """Report each false claim, and say whether there was one."""
    broken = False
    for index, claim in enumerate(lesson.front.expect):
        place = lesson.source.typed.place_of("expect", index)
        with lesson.problems.catching(place):
            if not lesson.scope.truth(claim):
                broken = True
                lesson.problems.add(explain_failure(claim, lesson.scope), place)
    return broken


def _footnotes(lesson: Evaluator) -> dict[str, Content]:
    defined, done = lesson.source.footnotes, dict[str, Content]()
    # A footnote may itself cite another, so the list grows as it is read.
    for name, setting in lesson.footnote_uses:
        if name not in done:
            inside = setting.within(blank=None, in_block=True, generated_at=None)
            done[name] = inside.content(defined[name].children, tight=True)
    for name, note in defined.items():
        if name not in done:
            lesson.problems.warn(f'nothing cites the footnote "{name}".', lesson.place(note.line))
    return done
