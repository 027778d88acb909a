"""A rendered page as plain data, light enough to cache and to load with no heavy import."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from markupsafe import Markup

from sitegen.problems import Place, Problem

# What only the whole course can settle is marked, and filled in last. Escaped text has no "<",
# so data can never forge a mark.
MARK = re.compile(r"<\?sitegen (\w+) ?([\w-]*)\?>")


def mark(kind: str, detail: str | int = "") -> Markup:
    return Markup(f"<?sitegen {kind} {detail}?>")


@dataclass(frozen=True)
class Link:
    """An address as the author typed it, in a link, an image or raw HTML."""

    address: str
    line: int
    # Loaded with the page (an image, a script), not followed by a click.
    embedded: bool = False
    # Its text is empty, and comes from what it points to.
    unlabelled: bool = False


@dataclass(frozen=True)
class Anchor:
    """Somewhere that a link can point to."""

    element_id: str
    # HTML for a link with no text of its own, such as "Figure 3.2". It may hold marks.
    label: str = ""


@dataclass(frozen=True)
class Section:
    """A heading, with the text from there to the next one, as `marked_text` gives it."""

    id: str
    level: int
    html: str
    title: str
    text: str


@dataclass(frozen=True)
class Definition:
    id: str
    term: str
    term_html: str
    # It may hold marks, which belong to the page that defines the term.
    html: str
    text: str
    other_names: list[str]


@dataclass(frozen=True)
class RenderedPage:
    # Below content/, such as "lessons/a.md"; and the name that messages use.
    path: str
    file: str
    title: str
    title_html: str
    description: str
    goals: tuple[str, ...]
    # What it is in place of a lesson, such as "Exam".
    label: str
    authors: tuple[str, ...]
    date: str
    draft: bool
    numbered: bool
    # Without the title and goals. It holds marks: see CrossReferences.resolve.
    body: str
    # The text before the first heading, in the same form as a section's.
    opening_text: str
    sections: tuple[Section, ...]
    anchors: dict[str, Anchor]
    definitions: tuple[Definition, ...]
    links: tuple[Link, ...]
    # Links in withheld parts: to be checked, and never copied.
    withheld_links: tuple[Link, ...]
    withheld_anchors: tuple[str, ...]
    # Which of the course's withheld answers bear on it.
    topics: tuple[str, ...]
    # The course-wide blocks that it holds: "glossary", "contents", "datasets".
    placeholders: tuple[str, ...]
    # The names of the datasets that it read.
    datasets: tuple[str, ...]
    # Their sources and licences, for a copy that travels without the site's notices.
    credits: tuple[str, ...]
    exercise_ids: tuple[str, ...]
    # What its exercises are worth in all; 0 if it shows no points.
    points: float
    # In a student's variant, the HTML of each question, with all its marks.
    prompts: tuple[str, ...]
    warnings: tuple[Problem, ...]
    # The lines of worked solutions that it shows although it withholds others.
    worked_solutions: tuple[int, ...] = ()
    # When it comes out, in words, if that is still to come.
    release: str = ""

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [", ".join(self.authors), self.date]))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> RenderedPage:
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        for name, kind in _LISTS.items():
            fields[name] = tuple(kind(**item) for item in data[name])
        fields["anchors"] = {name: Anchor(**item) for name, item in data["anchors"].items()}
        fields["warnings"] = tuple(
            Problem(item["message"], item["place"] and Place(**item["place"]), warning=True)
            for item in data["warnings"]
        )
        return cls(**fields)


_LISTS = {"sections": Section, "definitions": Definition, "links": Link, "withheld_links": Link}
