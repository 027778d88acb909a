"""What each page is called above its title: "Lesson 3", "Homework 2" or "Exam"."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from sitegen.course.sources import HOME

LESSON = "Lesson"


class Labelled(Protocol):
    @property
    def numbered(self) -> bool: ...

    @property
    def label(self) -> str: ...


@dataclass(frozen=True)
class Numbering:
    """Both are by path."""

    # The 3 of "Figure 3.2". Only one series has them, so no two figures share a number.
    chapters: dict[str, int] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)


def number_pages(pages: Mapping[str, Labelled]) -> Numbering:
    """Pages with one label are counted together, in the order given."""
    series, labels = defaultdict[str, list[str]](list), dict[str, str]()
    for path, page in pages.items():
        is_counted = page.numbered and posixpath.basename(path) != HOME
        if is_counted and not any(map(str.isdigit, page.label)):
            series[(page.label or LESSON).casefold()].append(path)
        elif page.label:
            labels[path] = page.label
    main = series.get(LESSON.casefold()) or max(
        (paths for paths in series.values() if paths[1:]), key=len, default=[]
    )
    for paths in series.values():
        for number, path in enumerate(paths, 1):
            label = pages[path].label or LESSON
            labels[path] = f"{label} {number}" if paths is main or paths[1:] else label
    return Numbering({path: number for number, path in enumerate(main, 1)}, labels)


def label_before(title: str, label: str) -> str:
    """Such as "Exam: ", unless the title already says so."""
    is_said = re.search(rf"(?<!\w){re.escape(label)}(?!\w)", title, re.IGNORECASE)
    return f"{label}: " if label and not is_said else ""
