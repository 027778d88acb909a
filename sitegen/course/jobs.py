"""The slow work on one lesson or dataset. Only plain data comes out, to be cached or sent."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sitegen.course.cache import RecordingCache
from sitegen.course.course import Course
from sitegen.course.inputs import MOMENT, TO_COME, Inputs
from sitegen.course.sources import read_linked
from sitegen.exercises.leaks import Secret, about, fingerprint
from sitegen.problems import Place, Problem, Problems, SitegenError

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset
    from sitegen.lessons.page import Page
    from sitegen.lessons.parse import Lesson


@dataclass(frozen=True)
class Audience:
    solutions: bool = False
    drafts: bool = False
    # False for paper, where a live figure is only its first picture.
    live: bool = True
    # True for a page that is asked for by name, whatever its release date.
    unreleased: bool = False


class Job(NamedTuple):
    # "secrets" finds a page's withheld answers, which the other pages must then keep.
    kind: Literal["page", "secrets", "dataset"]
    name: str
    # Keeps ids apart where pages share a file.
    id_prefix: str = ""

    @property
    def input_name(self) -> str:
        return f"{'dataset' if self.kind == 'dataset' else 'page'}:{self.name}"


@dataclass
class Outcome:
    # A RenderedPage or a DatasetSheet as JSON; None for a draft, or for what could not be read.
    value: dict[str, Any] | None = None
    problems: list[Problem] = field(default_factory=list)
    # Fingerprints, each taken just before its file was read.
    inputs: dict[str, str] = field(default_factory=dict)
    cache_keys: list[str] = field(default_factory=list)
    draft: bool = False
    # Rendered only to be checked, and to learn what it uses.
    unreleased: bool = False
    # The fields of each Awaited.
    awaited: list[tuple[float, str, str]] = field(default_factory=list)
    # A fingerprint of the withheld answers that bore on the page.
    heeded: str = ""

    def heeding(self, secrets: Iterable[Secret]) -> str:
        return fingerprint(about(secrets, (self.value or {}).get("topics", ())))


@dataclass(frozen=True)
class Worker:
    course: Course
    audience: Audience
    # A name for the course's overrides, so that compiled templates outlive a build in a preview.
    overrides: str
    secrets: Sequence[Secret] = ()

    def __call__(self, job: Job) -> Outcome:
        outcome, cache = Outcome(), RecordingCache.over(self.course.cache)
        with self.course.writing():
            if job.kind == "page":
                self._page(job.name, job.id_prefix, cache, outcome)
            elif job.kind == "secrets":
                self._secrets(job.name, outcome)
            else:
                self._dataset(job.name, cache, outcome)
        outcome.heeded = outcome.heeding(self.secrets)
        outcome.cache_keys = sorted(cache.used)
        return outcome

    @cached_property
    def _inputs(self) -> Inputs:
        return Inputs(self.course)

    def _load(self, outcome: Outcome, name: str) -> Dataset:
        outcome.inputs[f"dataset:{name}"] = self._inputs.fingerprint(f"dataset:{name}")
        return self._inputs.datasets.load(name)

    def _file(self, outcome: Outcome, path: str, limit: int) -> bytes:
        outcome.inputs[f"file:{path}"] = self._inputs.fingerprint(f"file:{path}")
        return read_linked(self.course, path, limit)

    def _read(self, path: str, outcome: Outcome) -> Lesson:
        from sitegen.course.reading import read_lesson

        lesson = read_lesson(self.course, path, partial(self._file, outcome))
        what = "" if lesson.front.draft else f"solutions in {lesson.file}"
        return replace(lesson, has_come=partial(self._has_come, outcome, what))

    def _has_come(self, outcome: Outcome, what: str, moment: datetime) -> bool:
        """`what` is announced until then, unless it is ""."""
        calendar = self.course.calendar
        name = f"{MOMENT}{(instant := calendar.instant(moment))}"
        outcome.inputs[name] = self._inputs.fingerprint(name)
        if outcome.inputs[name] == TO_COME and what:
            outcome.awaited.append((instant, calendar.written(moment), what))
        return outcome.inputs[name] != TO_COME

    def _release(self, lesson: Lesson, outcome: Outcome) -> str:
        """When a page comes out, in words, or "" if it has."""
        release, what = lesson.front.release, "" if lesson.front.draft else lesson.file
        if release is None or self._has_come(outcome, what, release):
            return ""
        return self.course.calendar.written(release)

    def _evaluated(self, lesson: Lesson, outcome: Outcome) -> Page:
        from sitegen.lessons.evaluate import evaluate

        settings, load = self.course.settings, partial(self._load, outcome)
        return evaluate(
            lesson,
            load,
            seed=settings.seed,
            withhold=settings.withhold,
            sample_sd=settings.sd == "sample",
        )

    def _secrets(self, path: str, outcome: Outcome) -> None:
        """A mistake in the page is for whichever build publishes it to report."""
        from sitegen.lessons.withholding.secrets import secrets_of

        with suppress(SitegenError):
            found = secrets_of(self._evaluated(self._read(path, outcome), outcome))
            outcome.value = {"secrets": [asdict(secret) for secret in found]}

    def _page(self, path: str, id_prefix: str, cache: RecordingCache, outcome: Outcome) -> None:
        from sitegen.lessons.render import LessonError, render

        course, audience = self.course, self.audience
        with Problems(outcome.problems).catching(Place(course.shown(course.content / path))):
            lesson = self._read(path, outcome)
            release = self._release(lesson, outcome)
            outcome.draft = lesson.front.draft and not audience.drafts
            outcome.unreleased = bool(release) and not (audience.drafts or audience.unreleased)
            if outcome.draft and not outcome.unreleased:
                return
            page = self._evaluated(lesson, outcome)
            try:
                rendered = render(
                    page,
                    templates=course.templates(self.overrides),
                    cache=cache,
                    solutions=audience.solutions,
                    drafts=audience.drafts,
                    live=audience.live,
                    id_prefix=id_prefix,
                    # What is withheld today may be out by the time that it is.
                    secrets=() if outcome.unreleased else self.secrets,
                )
            except LessonError as error:
                outcome.value = error.page.to_json()
                raise
            if release and not page.draft:
                rendered = replace(rendered, release=release)
            outcome.value = rendered.to_json()

    def _dataset(self, name: str, cache: RecordingCache, outcome: Outcome) -> None:
        from sitegen.course.dataset_sheet import describe

        course, problems = self.course, Problems(outcome.problems)
        with problems.catching(Place(course.shown(self._inputs.datasets.tables[name][0]))):
            dataset = self._load(outcome, name)
            templates, sample_sd = course.templates(self.overrides), course.settings.sd == "sample"
            sheet = describe(name, dataset, templates, cache, problems, sample_sd)
            outcome.value = sheet.to_json() if sheet else None
