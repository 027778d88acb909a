"""The pages of the shipped course, named from its sources so that tests can be listed unbuilt."""

import tomllib

from tests.conftest import ROOT

CONTENT, DATASETS = ROOT / "content", ROOT / "datasets"
SOURCES = sorted(CONTENT.rglob("*.md"))
_DESCRIBED = {p.stem: tomllib.loads(p.read_text("utf-8")) for p in sorted(DATASETS.glob("*.toml"))}

WRITTEN = [source.relative_to(CONTENT).with_suffix(".html").as_posix() for source in SOURCES]
LESSONS = [name for name in WRITTEN if name.startswith("lessons/")]
EXAM = "exam.html"
DATASET_PAGES = [f"datasets/{name}.html" for name in _DESCRIBED]
REPORTS = [f"reports/{name}.html" for name, about in _DESCRIBED.items() if "report" in about]
HANDOUTS = [f"handouts/{name}" for name in (*LESSONS, EXAM)]
PAGES = [*WRITTEN, *DATASET_PAGES, *REPORTS, "notices.html", "404.html"]

PHONE = {"width": 360, "height": 700}
DESKTOP = {"width": 1400, "height": 800}


def unfold(page):
    """Open every solution, hint and fold. Each figure's table of values stays shut."""
    page.locator("details.fold, .report-fold").evaluate_all("all => all.map(f => f.open = true)")


def wake_figures(page):
    page.evaluate(
        """() => Promise.all([...document.querySelectorAll(".live[data-kind]")].map(
             root => sitegen.live.wake(root).draw()))"""
    )
