"""The styles, scripts and fonts that a page needs.

A bundle NAME is `styles/NAME/*.css` and `scripts/NAME/*.js` in the templates folder, each joined
in name order. HTML asks for bundles with `data-needs="NAME …"`.
"""

import json
import re
from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from sitegen.render.colour_pairs import with_fallbacks
from sitegen.render.fonts import FONTS, font_file
from sitegen.storage.folders import built_in
from sitegen.wording.notation import current

# Escaped text has no ">", so only a real element can match. A fixed start is quick to find.
_ASKS = re.compile(r'data-needs="([a-z -]*)"[^<>]*>')
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.M)
FONT_URL = re.compile(r'url\("([a-z-]+\.woff2)"\)')


def needs(html: str) -> list[str]:
    """The bundles that some HTML asks for, after `base`. A later one may restyle an earlier."""
    asked = {name for names in _ASKS.findall(html) for name in names.split()}
    if "<math" in html:
        asked.add("maths")
    return ["base", *sorted(name for name in asked - {"base"} if styles(name) or script(name))]


@cache
def styles(bundle: str) -> str:
    """A bundle's CSS, or "". It expects its fonts beside it."""
    return with_fallbacks(_joined("styles", bundle, "*.css"))


def script(bundle: str) -> str:
    """A bundle's JavaScript, or "". If it writes numbers, it starts with the rules for that."""
    code = _code(bundle)
    if "sitegen.numbers" not in code:
        return code
    notation = f"(window.sitegen ??= {{}}).notation = {json.dumps(current()._asdict())};"
    return "\n".join([notation, _code("numbers"), code])


def inline_styles(css: str) -> Markup:
    """A course's own CSS must not be able to end the element that holds it."""
    return Markup(css.replace("</", r"<\/"))


def fonts(bundles: Iterable[str]) -> dict[str, bytes]:
    """The font files that these bundles' styles name."""
    named = {name for bundle in bundles for name in FONT_URL.findall(styles(bundle))}
    return {name: font_file(name) for name in FONTS if name in named}


def forget() -> None:
    """Read the files afresh, for someone who previews while editing the built-in theme."""
    _joined.cache_clear()
    _code.cache_clear()
    styles.cache_clear()


def font_notice() -> str:
    return (built_in("templates") / "font-notice.txt").read_text(encoding="utf-8")


@cache
def _code(bundle: str) -> str:
    """Less its lines of comment, which are a seventh of what a reader would download."""
    return _COMMENT.sub("", _joined("scripts", bundle, "*.js"))


@cache
def _joined(kind: str, bundle: str, pattern: str) -> str:
    files = sorted((built_in("templates") / kind / bundle).glob(pattern))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
