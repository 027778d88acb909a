"""A table on the page, whether it was typed in Markdown or drawn from data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.lessons.page import Content, Element, Number
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.withholding.quiet import recorded_in
from sitegen.lessons.withholding.statements import Explain, Stated

if TYPE_CHECKING:
    from sitegen.lessons.renderer import Renderer

_NUMBER = re.compile(
    r"[-−+(]*(?:[$£€%]\s?)?[0-9.][0-9,.'’\xa0\u202f]*(?: × 10\S+)?(?:\s?[$£€%]|\))?"
)
_NO_NUMBER = ("", "?", "-", "–", "—", "…", "undefined")


@dataclass(frozen=True)
class Grid(Element):
    headings: Sequence[Content]
    rows: Sequence[Sequence[Content]]
    # "left", "center", "right", or "" to go by what the column holds.
    alignments: Sequence[str]
    totals: Sequence[Sequence[Content]] = ()
    # Whether the first cell of each row names it.
    named_rows: bool = False
    number: Number | None = None
    caption: Content = ()
    remark: str = ""
    # None for a typed table.
    explain: Explain | None = None

    def render(self, page: Renderer) -> Markup:
        id = page.anchor(self.number) if self.number else ""
        headings = [page.html(cell) for cell in self.headings]
        rows = [[page.html(cell) for cell in row] for row in self.rows]
        typed = (plain_text(cell) for row in rows for cell in row if not isinstance(cell, Stated))
        page.explanations.append(
            self.explain or partial(recorded_in, typed, page.page.fits.values())
        )
        alignments = [
            given or ("right" if _holds_numbers([row[column] for row in rows]) else "")
            for column, given in enumerate(self.alignments)
        ]
        return page.template(
            "blocks/table.html",
            id=id,
            headings=headings,
            rows=rows,
            totals=[[page.html(cell) for cell in row] for row in self.totals],
            alignments=alignments,
            named_rows=self.named_rows,
            label=page.caption_label(self.number),
            caption=page.html(self.caption),
            name=", ".join(filter(None, map(plain_text, headings)))[:120],
            remark=self.remark,
        )


def _holds_numbers(cells: Sequence[Markup]) -> bool:
    texts = [text for text in map(plain_text, cells) if text not in _NO_NUMBER]
    return bool(texts) and all(_NUMBER.fullmatch(text.lstrip("<>≈ ")) for text in texts)
