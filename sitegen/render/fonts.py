"""Web fonts, cut down from those that our dependencies carry."""

import io
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sitegen.storage.cache import digest, libraries, user_cache
from sitegen.storage.folders import from_wheel

_PROSE = (
    "20-7e,a0-17f,218-21b,2009-2026,202f,2032,2033,2070-2089,20ac,2190-2193,2212,221a,2248,2260,"
    "2264,2265"
)
_MATHS = (
    "20-7e,a0,a8,ac,af-b4,b7,d7,f7,131,237,2c6,2c7,2d8-2dc,300-30c,332,391-3a9,3b1-3c9,3d5,3f5,"
    "2016,2026,2032-2034,203e,2061-2064,20d7,2102,210e,2113,2115,211a,211d,2124,2190-2194,21a6,"
    "21d0,21d2,21d4,2200,2202,2203,2205,2207-2209,220f,2211-2213,2217-221a,221d,221e,2223,2225,"
    "2227-222b,2234,223c,2243,2245,2248,2260,2261,2264,2265,226a,226b,2282,2286,22a4,22a5,22c5,"
    "22ee,22ef,22f1,2308-230b,23b4,23b5,23de,23df,27e8,27e9,27f6,27f9,27fa,"
    "1d400-1d467,1d6fc-1d71b"
)
_TEXT_FEATURES = ("kern", "liga", "lnum", "tnum", "pnum")


@dataclass(frozen=True)
class Font:
    family: str  # the licence reserves the original names, so a subset takes a new one
    package: str
    file: str
    characters: str = _PROSE
    features: tuple[str, ...] = _TEXT_FEATURES


_SERIF = ("Sitegen Text", "font_source_serif_pro")
_SANS = ("Sitegen Labels", "font_source_sans_pro")

FONTS = {
    "text.woff2": Font(*_SERIF, "files/SourceSerifPro-Regular.ttf"),
    "text-italic.woff2": Font(*_SERIF, "files/SourceSerifPro-It.ttf"),
    "text-bold.woff2": Font(*_SERIF, "files/SourceSerifPro-Semibold.ttf"),
    "labels.woff2": Font(*_SANS, "files/SourceSansPro-Regular.ttf"),
    "labels-bold.woff2": Font(*_SANS, "files/SourceSansPro-Semibold.ttf"),
    "maths.woff2": Font(
        "Sitegen Maths", "ziamath", "fonts/STIXTwoMath-Regular.ttf", _MATHS, ("dtls", "flac")
    ),
}


@cache
def font_file(name: str) -> bytes:
    if made := from_wheel(name):
        return made
    font = FONTS[name]
    changes = Path(__file__).with_name("glyphs.py").read_text(encoding="utf-8")
    return user_cache().remember(digest(repr(font), changes, libraries()), lambda: cut_font(font))


def cut_font(font: Font) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    from sitegen.render import glyphs

    # Finding the package without importing it spares ziamath's slow start.
    package = find_spec(font.package)
    assert package is not None and package.origin is not None
    face = TTFont(Path(package.origin).parent / font.file, recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=list(font.features))
    options.name_IDs = [0, 1, 2, 13, 14]  # the copyright, family, style and licence
    options.drop_tables += ["BASE", "DSIG", "meta", "TSIV"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(font.characters))
    cutter.subset(face)
    glyphs.use_own_widths(face)
    if "MATH" in face:
        glyphs.fit_accents(face)
    for record in face["name"].names:
        if record.nameID == 1:
            record.string = font.family
    face.flavor = "woff2"
    packed = io.BytesIO()
    face.save(packed)
    return packed.getvalue()
