"""Words for the screen, where figures can be worked, or for paper, where they are stills."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.lessons.page import Content, Element

if TYPE_CHECKING:
    from sitegen.lessons.renderer import Renderer


@dataclass(frozen=True)
class ForMedium(Element):
    medium: str
    content: Content
    inline: bool

    def render(self, page: Renderer) -> Markup:
        on_paper = self.medium == "paper"
        # A quiz has still figures, and no style sheet to choose with.
        if page.target == "quiz":
            return page.html(self.content) if on_paper else Markup()
        html = page.template(
            "blocks/medium.html",
            tag="span" if self.inline else "div",
            on_paper=on_paper,
            body=page.html(self.content),
        )
        return page.unsearched(html) if on_paper else html
