"""Changes to a font's glyphs, so that every browser sets them alike."""

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import USE_MY_METRICS

# Those that the converter puts over one letter, and those that it stretches from no width at all.
_ACCENTS = "`¨¯´ˆˇ˘˙˚˜\u20d7"
_COMBINING = "\u0302\u0332\u20d7"
_LINE = "\u0332"
# Under an accent, in ems.
_GAP = 0.05


def use_own_widths(face: TTFont) -> None:
    """WebKit obeys a flag that makes "%" as narrow as one of its rings. Others ignore it."""
    for name in face.getGlyphOrder():
        for component in getattr(face["glyf"][name], "components", ()):
            component.flags &= ~USE_MY_METRICS


def fit_accents(face: TTFont) -> None:
    """WebKit stands an accent's baseline on the letter, where other browsers stand its ink.

    So each is brought down to its baseline. A combining mark is also given a width, without
    which it is drawn off centre and too long.
    """
    names, glyphs = face.getBestCmap(), face["glyf"]
    for sign in dict.fromkeys(_ACCENTS + _COMBINING):
        name = names[ord(sign)]
        old = glyphs[name]
        across = -old.xMin if sign in _COMBINING else 0
        up = round(_GAP * face["head"].unitsPerEm) - old.yMin if sign in _ACCENTS else 0
        outline, pen = DecomposingRecordingPen(face.getGlyphSet()), TTGlyphPen(None)
        face.getGlyphSet()[name].draw(outline)
        outline.replay(TransformPen(pen, (1, 0, 0, 1, across, up)))
        glyphs[name] = pen.glyph()
        glyphs[name].recalcBounds(glyphs)
        if sign in _COMBINING:
            face["hmtx"][name] = (old.xMax - old.xMin, 0)
    # The next size of line is twice as long. Without it, one is built to fit.
    variants = face["MATH"].table.MathVariants
    place = variants.HorizGlyphCoverage.glyphs.index(names[ord(_LINE)])
    del variants.HorizGlyphConstruction[place].MathGlyphVariantRecord[1:]
