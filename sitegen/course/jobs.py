"""The slow work on one lesson or dataset. Only plain data comes out, to be cached or sent."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sitegen.course.cache import RecordingCache
from sitegen.course.course import Course
from sitegen.course.inputs import Inputs
from sitegen.course.sources import page_file
from sitegen.problems import Place, Problem, Problems

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset


@dataclass(frozen=True)
class Audience:
    solutions: bool = False
    drafts: bool = False
    # False for paper, where a live figure is only its first picture.
    live: bool = True


class Job(NamedTuple):
    kind: Literal["page", "dataset"]
    name: str
    # Keeps ids apart where pages share a file.
    id_prefix: str = ""

    @property
    def input_name(self) -> str:
        return f"{self.kind}:{self.name}"


@dataclass
class Outcome:
    # A RenderedPage or a DatasetSheet as JSON; None for a draft, or for what could not be read.
    value: dict[str, Any] | None = None
    problems: list[Problem] = field(default_factory=list)
    # Fingerprints, each taken just before its file was read.
    inputs: dict[str, str] = field(default_factory=dict)
    cache_keys: list[str] = field(default_factory=list)
    draft: bool = False


@dataclass(frozen=True)
class Worker:
    course: Course
    audience: Audience
    # A name for the course's overrides, so that compiled templates outlive a build in a preview.
    overrides: str

    def __call__(self, job: Job) -> Outcome:
        outcome, cache = Outcome(), RecordingCache.over(self.course.cache)
        if job.kind == "page":
            self._page(job.name, job.id_prefix, cache, outcome)
        else:
            self._dataset(job.name, cache, outcome)
        outcome.cache_keys = sorted(cache.used)
        return outcome

    @cached_property
    def _inputs(self) -> Inputs:
        return Inputs(self.course)

    def _load(self, outcome: Outcome, name: str) -> Dataset:
        outcome.inputs[f"dataset:{name}"] = self._inputs.fingerprint(f"dataset:{name}")
        return self._inputs.datasets.load(name)

    def _page(self, path: str, id_prefix: str, cache: RecordingCache, outcome: Outcome) -> None:
        from sitegen.lessons.evaluate import evaluate
        from sitegen.lessons.parse import read_lesson
        from sitegen.lessons.render import LessonError, render

        course, audience = self.course, self.audience
        file = course.shown(course.content / path)
        with Problems(outcome.problems).catching(Place(file)):
            lesson = read_lesson(page_file(course, path), path=path, file=file)
            if lesson.front.draft and not audience.drafts:
                outcome.draft = True
                return
            settings = course.settings
            load = partial(self._load, outcome)
            page = evaluate(lesson, load, seed=settings.seed, withhold=settings.withhold)
            try:
                rendered = render(
                    page,
                    templates=course.templates(self.overrides),
                    cache=cache,
                    solutions=audience.solutions,
                    drafts=audience.drafts,
                    live=audience.live,
                    id_prefix=id_prefix,
                )
            except LessonError as error:
                outcome.value = error.page.to_json()
                raise
            outcome.value = rendered.to_json()

    def _dataset(self, name: str, cache: RecordingCache, outcome: Outcome) -> None:
        from sitegen.course.dataset_sheet import describe

        course, problems = self.course, Problems(outcome.problems)
        with problems.catching(Place(course.shown(self._inputs.datasets.tables[name][0]))):
            dataset = self._load(outcome, name)
            sheet = describe(name, dataset, course.templates(self.overrides), cache, problems)
            outcome.value = sheet.to_json() if sheet else None
