"""Python-Markdown, set up for the inside of one paragraph: emphasis, links, images and quotes."""

import re
import string
import threading
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

References = Mapping[str, tuple[str, str | None]]

# What stands each side of a slot's number: a letter, so that quotation marks and emphasis treat
# a value or formula as they would a word.
EDGE = "\N{LATIN LETTER ALVEOLAR CLICK}"
# Text with none of this has no Markdown in it, and skips the library.
MARKUP = re.compile(r"""[\\`*_\[\]<>&"'~]|--|\.\.\.|://|  \n""")
_BARE_ADDRESS = (
    rf"(?<![\w/\x03])https?://(?:[^\s<>()\x02{EDGE}]|\([^\s<>()]*\))+(?<![.,;:!?'\"*_~])"
)
_LEFTOVERS = re.compile(
    r"(?<![\w\]])\[(?P<text>[^\[\]]+)\]\[(?P<name>[^\[\]]*)\]"
    r"|(?P<link>\]\(|\] \((?:https?:|#|[^\s()]+\.md\b))"
    r"|(?<!\S)(?P<pair>\*\*|~~)(?=\w)"
)
_THREAD = threading.local()


class _BareAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0])
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class _Leftovers(Treeprocessor):
    """Finds syntax that nothing took up, while escaped characters and code can still be told."""

    found: list[re.Match[str]]

    def run(self, root: Element) -> None:
        text = "".join(_prose(root))
        self.found = list(_LEFTOVERS.finditer(text))


def _prose(element: Element) -> Iterator[str]:
    yield "…" if element.tag == "code" else element.text or ""
    for child in element:
        yield from _prose(child)
        yield child.tail or ""


class InlineMarkdown:
    def __init__(self) -> None:
        self._markdown = md = Markdown(extensions=["smarty"], output_format="html")
        # The scanner has found the blocks, with their lines, and the raw HTML.
        md.preprocessors.deregister("html_block")
        md.preprocessors.deregister("normalize_whitespace")
        md.inlinePatterns.deregister("html")
        md.treeprocessors.deregister("prettify")
        paragraph = md.parser.blockprocessors["paragraph"]
        md.parser.blockprocessors = type(md.parser.blockprocessors)()
        md.parser.blockprocessors.register(paragraph, "paragraph", 0)
        md.ESCAPED_CHARS = list(string.punctuation)
        md.inlinePatterns.register(_BareAddress(_BARE_ADDRESS, md), "address", 105)
        struck = SimpleTagInlineProcessor(r"(~~)(?=\S)((?:(?!~~).)+)(?<=\S)~~", "del")
        md.inlinePatterns.register(struck, "struck", 65)
        self._leftovers = _Leftovers(md)
        md.treeprocessors.register(self._leftovers, "leftovers", 15)

    @staticmethod
    def shared() -> InlineMarkdown:
        """One for each thread, because setting up costs more than a paragraph does."""
        if not hasattr(_THREAD, "markdown"):
            _THREAD.markdown = InlineMarkdown()
        shared: InlineMarkdown = _THREAD.markdown
        shared._markdown.reset()
        return shared

    def keep(self, html: str) -> str:
        """A stand-in for raw HTML, which `convert` puts back."""
        return self._markdown.htmlStash.store(html)

    def convert(self, text: str, references: References) -> tuple[str, list[re.Match[str]]]:
        """The HTML, and any syntax that would be published as it was typed."""
        self._markdown.references = references  # type: ignore[assignment]
        self._leftovers.found = []
        try:
            html = self._markdown.convert(text)
        finally:
            self._markdown.references = {}
        return re.sub(r"\A<p>|</p>\Z", "", html), self._leftovers.found
