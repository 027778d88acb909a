"""What an element is given to render itself with. It gathers what the page holds as it goes."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from markupsafe import Markup

from sitegen.exercises.leaks import Secret, about
from sitegen.lessons.page import Content, Element, Number, Page
from sitegen.lessons.rendered import Anchor, Definition, Link, mark
from sitegen.lessons.withholding.statements import Explain, Stated
from sitegen.problems import Place, Problems, SitegenError
from sitegen.render.templates import Templates
from sitegen.storage.cache import Cache

Target = Literal["site", "handout", "quiz"]

_NOT_IN_LABEL = re.compile(
    r"<\?sitegen skip \?>.*?<\?sitegen resume \?>|<(?:/?a|img)\b(?:<\?[^<>]*>|[^<>])*>"
    r"""|<\?sitegen [^<>]*>| (?:tabindex|role|aria-label)="[^"<>]*"(?=[^<>]*>)"""
)
_NOT_IN_EXCERPT = re.compile(r'<sup class="note-mark".*?</sup>|(?<=class="equation") id="[^"<>]*"')


@dataclass(frozen=True)
class Note:
    name: str
    count: int
    id: str
    mark_id: str


# Templates are given its methods, and printing one would print all that the lesson withholds.
@dataclass(repr=False)
class Renderer:
    page: Page
    templates: Templates
    cache: Cache
    solutions: bool = False
    drafts: bool = False
    target: Target = "site"
    live: bool = True
    id_prefix: str = ""
    # Costly HTML by element, shared with the second render that checks what was withheld.
    drawn: dict[int, Any] = field(default_factory=dict)
    # The answers that this audience must not see, from anywhere in the course.
    all_secrets: Sequence[Secret] = ()
    # Whether a withholding page shows the worked example's solution that starts on a line.
    keeps_worked: Callable[[int], bool] = lambda line: False

    problems: Problems = field(default_factory=Problems)
    links: dict[Link, int] = field(default_factory=dict)
    anchors: dict[str, Anchor] = field(default_factory=dict)
    headings: list[tuple[str, int, str, str]] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    placeholders: list[str] = field(default_factory=list)
    exercise_ids: list[str] = field(default_factory=list)
    points: float = 0
    prompts: list[str] = field(default_factory=list)
    # For each piece of the page that the build wrote, where its numbers came from.
    explanations: list[Explain] = field(default_factory=list)
    has_withheld: bool = False
    # The lines that `keeps_worked` was asked about.
    worked_solutions: list[int] = field(default_factory=list)
    # Of the latest heading.
    level: int = 1

    _notes: dict[str, Note] = field(default_factory=dict)
    _cited: list[Note] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)
    _repeats: Counter[str] = field(default_factory=Counter)

    @property
    def secrets(self) -> list[Secret]:
        """Those that this page could give away."""
        own = [secret for secret in self.all_secrets if secret.file == self.page.file]
        return own + about((s for s in self.all_secrets if s not in own), self.page.topics)

    def html(self, content: Content) -> Markup:
        if self.all_secrets:
            self.explanations += [p.explain for p in content if isinstance(p, Stated) and p.explain]
        if len(content) == 1 and isinstance(content[0], Markup):
            return content[0]
        pieces: list[str] = []
        for piece in content:
            if isinstance(piece, Element):
                try:
                    pieces.append(piece.render(self))
                except SitegenError as error:
                    self.problems.found += error.at(Place(self.page.file)).problems
            else:
                pieces.append(piece)
        return Markup("".join(pieces))

    def template(self, name: str, /, **context: object) -> Markup:
        return self.templates.render(name, **context)

    def once[T](self, element: Element, draw: Callable[[Renderer], T]) -> T:
        if id(element) not in self.drawn:
            self.drawn[id(element)] = draw(self)
        kept: T = self.drawn[id(element)]
        return kept

    def place(self, line: int) -> Place:
        return Place(self.page.file, line)

    def hides(self, withheld: bool) -> bool:
        """Whether to leave something out for this audience."""
        hidden = withheld and not self.solutions
        self.has_withheld |= hidden
        return hidden

    def anchor(self, number: Number) -> str:
        """Make a numbered thing a target for links, and return its element's id."""
        name = number.id if number.named else self.unique_name(number.id)
        id = self.id_prefix + name
        self.anchors[name] = Anchor(id, str(number.label))
        if number.kind == "Exercise":
            self.exercise_ids.append(id)
        return id

    def caption_label(self, number: Number | None) -> Markup:
        """The "Figure 3.2" that starts a caption; nothing for what has no number."""
        return self.unsearched(number.label) if number and number.count else Markup()

    def named(self, name: str | None, label: Markup) -> str:
        """Make a titled thing a target for links, if it has a name, and return its element's id."""
        if not name:
            return ""
        self.anchors[name] = Anchor(self.id_prefix + name, str(self.as_label(label)))
        return self.id_prefix + name

    def link(self, kind: Literal["address", "label"], link: Link) -> Markup:
        return mark(kind, self.links.setdefault(link, len(self.links)))

    def unique_name(self, stem: str) -> str:
        """`stem`, or `stem-1` and so on if it is taken, as on GitHub."""
        name = stem
        while name in self._names or name in self.page.ids:
            self._repeats[stem] += 1
            name = f"{stem}-{self._repeats[stem]}"
        self._names.add(name)
        return name

    def unique_id(self, stem: str) -> str:
        return self.id_prefix + self.unique_name(stem)

    def unsearched(self, html: Markup) -> Markup:
        return mark("skip") + html + mark("resume")

    def as_label(self, html: Markup) -> Markup:
        """A title or heading, fit to stand inside a link on any page."""
        return Markup(_NOT_IN_LABEL.sub("", html))

    def as_excerpt(self, html: Markup) -> Markup:
        """Some of the page, fit to be shown on another: without its ids and footnote marks."""
        return Markup(_NOT_IN_EXCERPT.sub("", html))

    def footnote(self, name: str) -> tuple[Note, bool]:
        """Footnotes are numbered as they are met, so a withheld one leaves no trace."""
        is_first = name not in self._notes
        if is_first:
            count = len(self._notes) + 1
            ids = self.unique_id(f"note-{count}"), self.unique_id(f"note-mark-{count}")
            self._notes[name] = Note(name, count, *ids)
            self._cited.append(self._notes[name])
        return self._notes[name], is_first

    def footnotes(self) -> Markup:
        # A footnote may itself cite another, so the list grows as it is read.
        notes = [(note, self.html(self.page.footnotes[note.name])) for note in self._cited]
        return self.template("blocks/footnotes.html", notes=notes) if notes else Markup()
