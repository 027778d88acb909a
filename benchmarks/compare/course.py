"""One generated course, written in the language of each tool."""

import random
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

PROJECTS = Path(__file__).parent / "projects"
ROWS = 500
# Square brackets leave braces to LaTeX and to the tools themselves.
_TEMPLATES = Environment(
    "[%",
    "%]",
    "[[",
    "]]",
    "[#",
    "#]",
    loader=FileSystemLoader(PROJECTS),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
)
_SENTENCES = (PROJECTS / "sentences.txt").read_text(encoding="utf-8").splitlines()


@dataclass(frozen=True)
class Layout:
    """Where a tool wants its files, and where it puts its pages."""

    name: str
    sources: str
    site: str
    suffix: str = ".md"
    settings: str = ""


@dataclass(frozen=True)
class Lesson:
    source: Path
    page: Path
    slope: float

    def edit(self) -> str:
        """Adds a sentence to the last paragraph, and returns it."""
        text = self.source.read_text(encoding="utf-8")
        sentence = f"This sentence follows {len(text)} characters."
        self.source.write_text(f"{text.rstrip()} {sentence}\n", encoding="utf-8")
        return sentence


def write_table(file: Path, rows: int, seed: int) -> float:
    """Returns the slope. Each table has a scale of its own, so that no two charts share axes."""
    draw = np.random.default_rng(seed)
    start, width, slope = draw.uniform(0, 500), draw.uniform(20, 400), draw.uniform(1.1, 8)
    x = draw.uniform(start, start + width, rows).round(3)
    y = (draw.normal(start, slope * width / 7, rows) + slope * x).round(3)
    file.parent.mkdir(parents=True, exist_ok=True)
    np.savetxt(file, np.column_stack([x, y]), "%.3f", ",", header="x,y", comments="")
    return float(np.polyfit(x, y, 1)[0])


def write_yes_or_no_table(file: Path, rows: int, seed: int) -> float:
    """Five predictors and a y of 0 or 1. Returns the first slope, by Newton's method."""
    draw = np.random.default_rng(seed)
    x = draw.normal(0, 0.5, (rows, 5)).round(3)
    y = draw.logistic(size=rows) < x @ [1.5, -1, 0.8, 0.5, -0.3] - 0.5
    header, formats = "x1,x2,x3,x4,x5,y", ["%.3f"] * 5 + ["%d"]
    np.savetxt(file, np.column_stack([x, y]), formats, ",", header=header, comments="")
    columns, estimates = np.column_stack([np.ones(rows), x]), np.zeros(6)
    for _ in range(8):
        chance = 1 / (1 + np.exp(-columns @ estimates))
        information = columns.T * (chance * (1 - chance)) @ columns
        estimates += np.linalg.solve(information, (y - chance) @ columns)
    return float(estimates[1])


def write_course(layout: Layout, root: Path, size: int) -> list[Lesson]:
    sources = root / layout.sources
    sources.mkdir(parents=True, exist_ok=True)
    shutil.copytree(
        PROJECTS / layout.name,
        root / layout.settings,
        ignore=shutil.ignore_patterns("lesson.md"),
        dirs_exist_ok=True,
    )
    (sources / f"index{layout.suffix}").write_text("# Regression\n\nBegin.\n", encoding="utf-8")
    return [write_lesson(layout, root, number) for number in range(1, size + 1)]


def write_lesson(layout: Layout, root: Path, number: int) -> Lesson:
    name, draw = f"lesson{number:04}", random.Random(number)
    text = _TEMPLATES.get_template(f"{layout.name}/lesson.md").render(
        name=name,
        title=f"Lesson {number}",
        sentences=lambda: " ".join(draw.sample(_SENTENCES, len(_SENTENCES))),
    )
    source = root / layout.sources / f"{name}{layout.suffix}"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(text.lstrip(), encoding="utf-8")
    slope = write_table(root / "datasets" / f"{name}.csv", ROWS, number)
    return Lesson(source, root / layout.site / f"{name}.html", slope)
