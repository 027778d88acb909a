"""The datasets that wait for a page's release, because no released page has a use for them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from sitegen.course.inputs import Inputs
from sitegen.course.sources import page_text
from sitegen.lessons.references import target_of
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import SitegenError

_ABOUT_A_DATASET = re.compile(r"(?:\.\./)?(?:datasets|reports)/([^/]+?)(?:\.html|\.md)?")


def datasets_used(pages: Iterable[RenderedPage], inputs: Inputs) -> set[str]:
    """Those that the pages read, and those whose page, report or download they link to."""
    return set(inputs.datasets.known(name for page in pages for name in _names(page)))


def datasets_mentioned(paths: Collection[str], inputs: Inputs) -> set[str]:
    """For pages with mistakes, which may have stopped short of reading their data."""
    text = ""
    for path in paths:
        with suppress(SitegenError):
            text += unicodedata.normalize("NFC", page_text(inputs.course, path)) + "\n"
    return {name for name in inputs.datasets.tables if name in text}


def _names(page: RenderedPage) -> Iterator[str]:
    yield from page.datasets
    for link in (*page.links, *page.withheld_links):
        if found := _ABOUT_A_DATASET.fullmatch(target_of(page, link)[0]):
            yield found[1]
