"""The site that a preview shows, held in memory, and how it is brought up to date."""

import math
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import time as clock

from sitegen.course.calendar import AsOf
from sitegen.course.course import open_course
from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience, Job, Worker
from sitegen.figures.painter import warm_up
from sitegen.problems import Problem, SitegenError
from sitegen.publish.site.maker import SiteMaker
from sitegen.publish.site.record import Summary
from sitegen.storage.cache import digest
from sitegen.storage.output_folder import Files, fingerprint_of


@dataclass(frozen=True)
class Snapshot:
    """The last good site, and whatever has gone wrong since."""

    files: Files = field(default_factory=dict)
    summary: Summary | None = None
    problems: tuple[Problem, ...] = ()

    @cached_property
    def version(self) -> str:
        prints = {name: fingerprint_of(file) for name, file in self.files.items()}
        return digest(repr((prints, self.summary, self.problems)))


class Preview:
    def __init__(self, folder: Path, audience: Audience, as_of: AsOf = None) -> None:
        self._folder, self._audience, self._as_of = folder, audience, as_of
        self._good_until = math.inf
        self._snapshot: Snapshot | None = None
        self._changed = threading.Condition()

    def rebuild(self) -> Snapshot | None:
        """The new snapshot, or None if nothing that it shows has changed."""
        before, maker = self._snapshot or Snapshot(), None
        try:
            maker = SiteMaker(open_course(self._folder, as_of=self._as_of), self._audience)
            site = maker.make()
            after = Snapshot(site.files, site.summary)
        except SitegenError as error:
            after = Snapshot(before.files, None, error.problems)
        except Exception as error:
            # A fault of sitegen's own. The next save may get round it, so keep serving.
            traceback.print_exc()
            after = Snapshot(before.files, None, (Problem(f"sitegen failed: {error!r}."),))
        self._good_until = maker.good_until if maker and self._as_of is None else math.inf
        with self._changed:
            self._snapshot = after
            self._changed.notify_all()
        return after if after.version != before.version else None

    def is_due(self) -> bool:
        """Whether a date that the last build was waiting for has passed."""
        return clock() >= self._good_until

    def snapshot(self, other_than: str = "", timeout: float | None = None) -> Snapshot:
        """Waits for the first build, and for up to `timeout` for a version to be replaced."""
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot)
            self._changed.wait_for(lambda: self._current.version != other_than, timeout)
            return self._current

    @property
    def _current(self) -> Snapshot:
        return self._snapshot or Snapshot()

    def limber_up(self) -> None:
        """Render a lesson for nothing, so that the first save does not wait for imports."""
        warm_up()
        # Any fault will be reported by the build that meets it.
        with suppress(Exception):
            inputs = Inputs(open_course(self._folder))
            worker = Worker(inputs.course, self._audience, inputs.lesson_overrides)
            worker(Job("page", inputs.pages[len(inputs.pages) // 2]))
