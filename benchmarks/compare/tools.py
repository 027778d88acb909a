"""Each tool, and the jobs that it is timed on.

A job is a generator: it prepares, and then yields the cost of one checked run after another.
"""

import itertools
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from benchmarks.compare import evidence, peers
from benchmarks.compare.course import (
    PROJECTS,
    Layout,
    Lesson,
    write_course,
    write_lesson,
    write_table,
    write_yes_or_no_table,
)
from benchmarks.measuring import SITEGEN, Cost, Failed, measure, sitegen_environment
from sitegen.problems import SitegenError
from sitegen.publish.handout.browser import find_browser
from sitegen.storage.folders import PACKAGE

Runs = Iterator[Cost]
_REPORT = (*SITEGEN, "report", "table.csv", "-o", "report.html")


@dataclass(frozen=True)
class Tool:
    layout: Layout
    environment: Callable[[], Mapping[str, str]]
    build: Sequence[str]
    rebuild: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    write_table: Callable[[Path, int, int], float]
    peer_script: str
    options: Sequence[str] = ()


LINEAR = Report(write_table, "statsmodels_report.py")
LOGISTIC = Report(
    write_yes_or_no_table,
    "statsmodels_logistic.py",
    ("--model", "y ~ x1 + x2 + x3 + x4 + x5", "--family", "logistic"),
)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._built: dict[tuple[str, int], tuple[Path, list[Lesson]]] = {}
        self.sitegen = Tool(
            Layout("sitegen", "content", "site", settings="content"),
            partial(sitegen_environment, self._folder()),
            (*SITEGEN, "build"),
        )
        self.quarto = Tool(
            Layout("quarto", "", "_site", suffix=".qmd"),
            peers.quarto_environment,
            ("quarto", "render", "--no-execute-daemon"),
        )
        self.jupyter_book = Tool(
            Layout("jupyter-book", "", "_build/html"),
            partial(peers.python_environment, "jb1"),
            ("jupyter-book", "build", "."),
        )
        self.mkdocs = Tool(
            Layout("mkdocs", "docs", "site"),
            partial(peers.python_environment, "mkdocs"),
            ("mkdocs", "build"),
            ("--dirty",),
        )

    def cold(self, tool: Tool, size: int) -> Runs:
        # Every tool fills caches of its own the first time that it runs.
        self._course(tool, 1)
        while True:
            yield self._build(tool, size)

    def rebuilt(self, tool: Tool, size: int, *, edit: bool) -> Runs:
        root, (lesson, *_) = self._course(tool, size)
        while True:
            sentence = lesson.edit() if edit else ""
            cost = measure([*tool.build, *tool.rebuild], root, tool.environment())
            evidence.check_lesson(lesson.page, lesson.slope, sentence)
            yield cost

    def own_preview(self, size: int) -> Runs:
        """From the save until the browser has loaded the new page."""
        try:
            from playwright.sync_api import sync_playwright

            program = find_browser()
        except (ImportError, SitegenError) as error:
            raise peers.Unavailable(f"it needs Playwright and a browser: {error}") from None
        root, (lesson, *_) = self._course(self.sitegen, size)
        # These edits will leave its built site behind.
        del self._built[self.sitegen.layout.name, size]
        command, env = [*SITEGEN, "serve", "--port", "0"], self.sitegen.environment()
        server = subprocess.Popen(command, cwd=root, env=env, stdout=subprocess.PIPE, text=True)
        try:
            if not (address := re.search(r"http\S+", server.stdout.readline())):
                raise Failed("`sitegen serve` did not start.")
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=program).new_page()
                page.goto(address[0] + lesson.page.name)
                # Nobody edits within moments of opening the preview.
                for pause in itertools.chain([3], itertools.repeat(0.5)):
                    page.wait_for_timeout(pause * 1000)
                    with page.expect_event("load"):
                        start, sentence = time.perf_counter(), lesson.edit()
                    wall, shown = time.perf_counter() - start, lesson.page.with_stem("shown")
                    shown.write_text(page.content(), encoding="utf-8")
                    evidence.check_lesson(shown, lesson.slope, sentence)
                    yield Cost(wall)
        finally:
            server.terminate()
            server.communicate()

    def quarto_preview(self, size: int) -> Runs:
        """The kernel is outside the process tree, and ends by itself when left idle."""
        root, env = self._folder(), self.quarto.environment()
        lesson, *_ = write_course(self.quarto.layout, root, size)
        command = ["quarto", "render", lesson.source.name, "--execute-daemon", "30"]
        measure(command, root, env)
        while True:
            sentence, cost = lesson.edit(), measure(command, root, env)
            evidence.check_lesson(lesson.page, lesson.slope, sentence)
            yield Cost(cost.wall)

    def own_report(self, rows: int, kind: Report = LINEAR) -> Runs:
        command, environment = [*_REPORT, *kind.options], self.sitegen.environment
        return self._report(command, environment, rows, kind, evidence.check_own_report)

    def statsmodels_report(self, rows: int, kind: Report = LINEAR) -> Runs:
        command = ["python", PROJECTS / kind.peer_script, "table.csv", "report.html"]
        environment = partial(peers.python_environment, "statsmodels")
        return self._report(command, environment, rows, kind, evidence.check_peer_report)

    def own_handout(self) -> Runs:
        self._course(self.sitegen, 1)
        while True:
            root = self._folder()
            lesson, *_ = write_course(self.sitegen.layout, root, 1)
            command = [*SITEGEN, "handout", lesson.source, "-o", "handout.html"]
            cost = measure(command, root, self.sitegen.environment())
            evidence.check_lesson(root / "handout.html", lesson.slope)
            yield cost

    def quarto_handout(self) -> Runs:
        """Its CPU time if that is lower, so that no wait for a network counts against it."""
        self._course(self.quarto, 1)
        while True:
            lesson = write_lesson(self.quarto.layout, root := self._folder(), 1)
            options = ("--no-execute-daemon", "--embed-resources")
            command = ["quarto", "render", lesson.source.name, *options]
            cost = measure(command, root, self.quarto.environment())
            evidence.check_lesson(lesson.source.with_suffix(".html"), lesson.slope)
            yield Cost(min(cost.wall, cost.cpu), cost.cpu, cost.megabytes)

    def first_build(self, size: int) -> Runs:
        """With the user's cache empty, as it is just after installing."""
        while True:
            yield self._build(self._newly_installed(), size)

    def first_report(self, rows: int) -> Runs:
        slope = write_table((root := self._folder()) / "table.csv", rows, seed=rows)
        while True:
            cost = measure(_REPORT, root, self._newly_installed().environment())
            evidence.check_own_report(root / "report.html", slope)
            yield cost

    def _newly_installed(self) -> Tool:
        environment = sitegen_environment(self._folder()) | {"PYTHONPATH": str(self._from_a_wheel)}
        return replace(self.sitegen, environment=lambda: environment)

    @cached_property
    def _from_a_wheel(self) -> Path:
        """A wheel holds fonts and Vega ready made, which a checkout does not."""
        folder = self._folder()
        install = ["-m", "pip", "install", "-q", "--no-deps", "--target", folder, PACKAGE.parent]
        subprocess.run([sys.executable, *install], check=True)
        return folder

    def _report(
        self,
        command: Sequence[object],
        environment: Callable[[], Mapping[str, str]],
        rows: int,
        kind: Report,
        check: Callable[[Path, float], None],
    ) -> Runs:
        root = self._folder()
        kind.write_table(root / "table.csv", 100, 0)
        measure(command, root, environment())
        slope = kind.write_table(root / "table.csv", rows, rows)
        while True:
            (root / "report.html").unlink()
            cost = measure(command, root, environment())
            check(root / "report.html", slope)
            yield cost

    def _build(self, tool: Tool, size: int) -> Cost:
        env, root = tool.environment(), self._folder()
        lessons = write_course(tool.layout, root, size)
        cost = measure(tool.build, root, env)
        for lesson in lessons:
            evidence.check_lesson(lesson.page, lesson.slope)
        if earlier := self._built.get((tool.layout.name, size)):
            shutil.rmtree(earlier[0])
        self._built[tool.layout.name, size] = root, lessons
        return cost

    def _course(self, tool: Tool, size: int) -> tuple[Path, list[Lesson]]:
        """One that has been built."""
        if (tool.layout.name, size) not in self._built:
            self._build(tool, size)
        return self._built[tool.layout.name, size]

    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))
