"""Time sitegen and its peers side by side, and print the table in docs/performance.md.

    python -m benchmarks.compare                       every row
    python -m benchmarks.compare edit handout          only these
    python -m benchmarks.compare --sitegen-only --repeat 9 preview

A peer that is missing is installed first. The exit status is 1 if a tool fails or leaves out
some of its work; a missed target is shown in the table.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.compare.peers import Unavailable
from benchmarks.compare.tools import LOGISTIC, Bench, Runs
from benchmarks.measuring import Cost, Failed, compile_sitegen, print_headings, print_row, typical

# Without --repeat, a job runs this often, unless it uses up these seconds first.
MOST_RUNS, ENOUGH_SECONDS = 5, 5
Job = Callable[[], Runs]


@dataclass(frozen=True)
class Row:
    title: str
    own: Job
    peers: dict[str, Job] = field(default_factory=dict)
    target: int = 0
    in_less_memory: bool = False


def rows_of(bench: Bench) -> dict[str, Row]:
    own, mkdocs = bench.sitegen, bench.mkdocs
    return {
        "cold-10": Row(
            "Cold build, 10 lessons",
            partial(bench.cold, own, 10),
            {
                "Quarto": partial(bench.cold, bench.quarto, 10),
                "Jupyter Book": partial(bench.cold, bench.jupyter_book, 10),
            },
            target=10,
        ),
        "cold-100": Row(
            "Cold build, 100 lessons",
            partial(bench.cold, own, 100),
            {"MkDocs": partial(bench.cold, mkdocs, 100)},
            target=4,
        ),
        "unchanged": Row(
            "Rebuild of 100, nothing changed",
            partial(bench.rebuilt, own, 100, edit=False),
            {"MkDocs, `--dirty`": partial(bench.rebuilt, mkdocs, 100, edit=False)},
            target=2,
        ),
        "edit": Row(
            "Rebuild of 100, one paragraph edited",
            partial(bench.rebuilt, own, 100, edit=True),
            {"MkDocs, `--dirty`": partial(bench.rebuilt, mkdocs, 100, edit=True)},
            target=3,
        ),
        "preview": Row(
            "Save to updated page, 100 lessons",
            partial(bench.own_preview, 100),
            {
                f"Quarto, warm kernel, one file of {size}": partial(bench.quarto_preview, size)
                for size in (100, 10)
            },
            target=10,
        ),
        "report-1k": Row(
            "Report, 1,000 rows",
            partial(bench.own_report, 1000),
            {"statsmodels": partial(bench.statsmodels_report, 1000)},
            target=2,
        ),
        "report-1m": Row(
            "Report, 1 million rows",
            partial(bench.own_report, 1_000_000),
            {"statsmodels": partial(bench.statsmodels_report, 1_000_000)},
            target=3,
            in_less_memory=True,
        ),
        "logistic-1m": Row(
            "Logistic report, 1 million rows, 5 predictors",
            partial(bench.own_report, 1_000_000, LOGISTIC),
            {"statsmodels": partial(bench.statsmodels_report, 1_000_000, LOGISTIC)},
            target=3,
            in_less_memory=True,
        ),
        "handout": Row("One handout", bench.own_handout, {"Quarto": bench.quarto_handout}, 10),
        "cold-1000": Row("Cold build, 1,000 lessons", partial(bench.cold, own, 1000)),
        "first-build": Row("First run: 10 lessons", partial(bench.first_build, 10)),
        "first-report": Row("First run: report, 1,000 rows", partial(bench.first_report, 1000)),
    }


@dataclass
class Table:
    repeat: int | None
    with_peers: bool
    own_costs: dict[str, Cost] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    failed: bool = False

    def add(self, name: str, row: Row) -> None:
        peers = self._time(
            row.title, {"sitegen": row.own, **(row.peers if self.with_peers else {})}
        )
        if not (own := peers.pop("sitegen", None)):
            return
        self.own_costs[name] = own
        for peer, cost in peers.items():
            ratio = cost.wall / own.wall
            lighter = not row.in_less_memory or own.megabytes < cost.megabytes
            aim = f"{row.target}×{', in less memory' * row.in_less_memory}"
            verdict = f"{aim}: {'met' if ratio >= row.target and lighter else '**missed**'}"
            print_row(row.title, peer, *_cells(own), *_cells(cost), f"{ratio:.1f}×", verdict)
        if not peers:
            print_row(row.title, "", *_cells(own), *[""] * 4)

    def _time(self, title: str, jobs: dict[str, Job]) -> dict[str, Cost]:
        """The tools take turns, so that a machine whose speed drifts favours none of them."""
        costs: dict[str, list[Cost]] = {tool: [] for tool in jobs}
        with ExitStack() as stack:
            runs = {tool: stack.enter_context(closing(job())) for tool, job in jobs.items()}
            while waiting := [tool for tool in costs if self._wants_more(costs[tool])]:
                for tool in waiting:
                    try:
                        costs[tool].append(next(runs[tool]))
                    except (Unavailable, Failed) as error:
                        self.failed |= isinstance(error, Failed)
                        self.notes.append(f"Skipped {title}, {tool}: {error}")
                        del costs[tool]
        return {tool: typical(own) for tool, own in costs.items()}

    def _wants_more(self, costs: list[Cost]) -> bool:
        if self.repeat:
            return len(costs) < self.repeat
        return len(costs) < MOST_RUNS and sum(cost.wall for cost in costs) < ENOUGH_SECONDS


def _cells(cost: Cost) -> tuple[str, str]:
    return f"{cost.wall:.2f}", "" if cost.megabytes is None else f"{cost.megabytes:,.0f}"


def main(scratch: Path) -> bool:
    start, rows = time.perf_counter(), rows_of(Bench(scratch))
    parser = argparse.ArgumentParser(
        "python -m benchmarks.compare",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(rows))
    parser.add_argument("--sitegen-only", action="store_true", help="run no peer")
    parser.add_argument("--repeat", type=int, metavar="N", help="the median of N runs of each job")
    given = parser.parse_args()
    if unknown := set(given.rows) - set(rows):
        parser.error(f"no row is called {min(unknown)}. Choose from {', '.join(rows)}.")

    compile_sitegen()
    table = Table(given.repeat, not given.sitegen_only)
    numbers = ("sitegen, s", "sitegen, MB", "Peer, s", "Peer, MB", "Faster by", "Target")
    print_headings(("Job", "Peer"), numbers)
    for name in given.rows or rows:
        table.add(name, rows[name])
    if {"cold-100", "cold-1000"} <= table.own_costs.keys():
        growth = table.own_costs["cold-1000"].wall / table.own_costs["cold-100"].wall
        print(f"\n1,000 lessons take {growth:.1f} times as long as 100.")
    print("", *table.notes, f"This run took {time.perf_counter() - start:.0f} s.", sep="\n")
    return not table.failed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="sitegen-compare-") as folder:
        sys.exit(0 if main(Path(folder)) else 1)
