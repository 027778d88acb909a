"""A course becomes the files of its site. Work that the last build did is not done again."""

from dataclasses import dataclass

from sitegen.course.cache import prune
from sitegen.course.course import Course
from sitegen.course.inputs import OUTLINE, Inputs
from sitegen.course.jobs import Audience
from sitegen.problems import Place, Problems
from sitegen.publish.site.record import Outputs, Record, Summary
from sitegen.storage.output_folder import Files, check_names


@dataclass(frozen=True)
class Site:
    files: Files
    summary: Summary
    # Those that are shown on pages which withhold other solutions.
    worked_solutions: list[Place]


class SiteMaker:
    """One look at a course, for one audience."""

    def __init__(self, course: Course, audience: Audience) -> None:
        self._course, self._audience = course, audience
        self._inputs = Inputs(course)
        self._last = Record.recall(course, audience)

    def unchanged(self) -> Record | None:
        """The last build's record, if all that it read is as it was."""
        last = self._last
        return last if last and self._inputs.match(last.inputs) else None

    @property
    def good_until(self) -> float:
        """When time alone will change what `make` gave or raised, in seconds since 1970."""
        return self._inputs.next_moment

    def make(self) -> Site:
        """Raises with every problem in the course, or else all the files can be had."""
        with self._course.writing():
            return self._make()

    def _make(self) -> Site:
        # An unchanged build never comes here, and so never pays for these.
        from sitegen.course.rendering import render_course
        from sitegen.publish.site.assembly import Assembly

        inputs, cache = self._inputs, self._course.cache
        inputs.seen.clear()
        inputs.fingerprint(OUTLINE)
        problems = Problems([*inputs.problems.found, *inputs.datasets.orphans()])
        rendered = render_course(inputs, self._audience, problems, cold=self._last is None)
        outputs = Outputs(self._last.outputs if self._last else {})
        with problems.catching():
            pages = Assembly(inputs, rendered, self._audience, problems).add_all(outputs)
            check_names(outputs.files)
        problems.raise_any()
        summary = Summary(
            pages=pages,
            reports=sum(sheet.report is not None for sheet in rendered.datasets.values()),
            drafts_left_out=len(rendered.drafts_left_out),
            warnings=tuple(map(str, problems.in_order())),
            unreleased=len(rendered.unreleased),
            coming_next=self._course.calendar.announce(rendered.awaited),
        )
        if rendered.settled:
            record = Record(inputs.seen, outputs.recipes, summary)
            prune(cache, {record.keep(self._course, self._audience), *rendered.cache_keys})
        worked = [
            Place(p.file, line) for p in rendered.pages.values() for line in p.worked_solutions
        ]
        return Site(outputs.files, summary, worked)
