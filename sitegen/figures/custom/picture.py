"""Vega's SVG cut down to the picture: nothing unseen, and nothing but shapes and text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup

from sitegen.figures.custom import guides, limits
from sitegen.figures.custom.names import restored
from sitegen.problems import SitegenError
from sitegen.wording.numbers import grouped
from sitegen.wording.xml import without_controls

_TAGS = {"g", "path", "line", "rect", "text", "tspan", "defs", "clipPath", "stop", "pattern"}
_TAGS |= {"linearGradient", "radialGradient"}
_GEOMETRY = re.compile(r"d|transform|[dcf]?[xy][12]?|f?r|width|height|offset|.*opacity")
_INHERITED = re.compile(r"(?:fill|stroke)(?:-[a-z]+)?|font-(?:size|style|weight)|text-anchor")
_OTHERS = {"id", "clip-path", "stop-color", "viewBox", "preserveAspectRatio", "gradientUnits"}
_PAINT = re.compile(r"[#\w ]*|(?:rgba?|hsla?)\([\w.,%/ -]*\)|var\(--[\w-]+\)|url\(#[\w-]+\)")
_LONG_NUMBER = re.compile(r"-?\d+\.\d{3,}(?:e-\d+)?|-?\d(?:\.\d+)?e-\d+")
_DEFAULTS = {("opacity", "1"), ("transform", "translate(0,0)"), ("font-weight", "normal")}
_WORDED = re.compile(r"role-(?:mark|title-text|title-subtitle)\b")
_GUIDE = re.compile(r"role-(?:axis|legend)(?!\S)")
_LABEL = re.compile(r"role-(?:axis|legend)-label\b")
_NAMING = re.compile(r"role-(?:axis|legend)-title\b")


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    # Everything inside the svg element.
    drawing: Markup
    marks: int
    # Its titles, its text marks and any label of an axis or legend that states a number.
    words: tuple[str, ...]
    # The titles of its axes and legends.
    names: tuple[str, ...]
    categories_along_x: frozenset[str]


def finish(svg: str, prefix: str) -> Picture:
    """Ids start with `prefix`."""
    root = fromstring(without_controls(svg))
    width, height = (float(root.attrib[side]) for side in ("width", "height"))
    if not (width <= limits.PIXELS and height <= limits.PIXELS):
        raise SitegenError(
            f"a chart is limited to {grouped(limits.PIXELS)} pixels each way, and this is "
            f'{grouped(width)} by {grouped(height)}. A number that is not given "type: '
            'quantitative" gets a row for each of its values.'
        )
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.text and restored(element.text)
    marks = sum(len(group) for group in _groups(root, re.compile("role-mark")))
    if marks > limits.MARKS:
        raise SitegenError(
            f"a chart is limited to {grouped(limits.MARKS)} marks, and this has {grouped(marks)}. "
            "Bin or aggregate its rows."
        )
    along_x = frozenset(_texts(root, re.compile(guides.ALONG_X)))
    # Before crowded labels are taken out, which may leave the rest unevenly spaced.
    ticks = {
        guide: guides.round_ticks(list(_texts(guide, re.compile(guides.TICKS))))
        for guide in _groups(root, _GUIDE)
    }
    for parent in root.iter():
        parent[:] = filter(_is_seen, parent)
    words, names = (tuple(dict.fromkeys(_texts(root, role))) for role in (_WORDED, _NAMING))
    labels = (label for g in ticks for label in _texts(g, _LABEL) if label not in ticks[g])
    words += tuple(label for label in labels if re.search(r"\d", label))
    ids = {e.attrib["id"]: f"{prefix}-{n}" for n, e in enumerate(root.iterfind(".//*[@id]"), 1)}
    drawing = "".join(tostring(part, encoding="unicode") for part in _tidied(root, ids))
    return Picture(round(width), round(height), Markup(drawing), marks, words, names, along_x)


def _groups(root: Element, role: re.Pattern[str]) -> Iterator[Element]:
    return (group for group in root.iter("g") if role.search(group.get("class", "")))


def _texts(root: Element, role: re.Pattern[str]) -> Iterator[str]:
    texts = (text for group in _groups(root, role) for text in group.iter("text"))
    return filter(None, (" ".join(text.itertext()).strip() for text in texts))


def _is_seen(element: Element) -> bool:
    if element.tag not in _TAGS or element.get("display") == "none":
        return False
    paints = {element.get("fill"), element.get("stroke")} - {None, "none", "transparent"}
    is_shape = element.tag in ("path", "text") or element.get("fill") == "transparent"
    # A path with no class and no paint may be the outline of a clip.
    is_blank = is_shape and not paints and element.keys() != ["d"]
    return element.get("opacity") != "0" and not is_blank


def _tidied(parent: Element, ids: dict[str, str]) -> Iterator[Element]:
    for element in parent:
        # Blending is the one thing that Vega sets as a style.
        blend = re.fullmatch(r"mix-blend-mode: [a-z-]+;", element.get("style", ""))
        element.attrib = dict(_attributes(element, ids)) | ({"style": blend[0]} if blend else {})
        element[:] = _tidied(element, ids)
        if element.tag != "g":
            yield element
        elif not element.attrib and len(element) < 2:
            yield from element
        elif len(element):
            _hoist(element)
            yield element


def _attributes(element: Element, ids: dict[str, str]) -> Iterator[tuple[str, str]]:
    for key, value in element.items():
        if key in ("fill", "stroke", "stop-color") and not _PAINT.fullmatch(value):
            raise SitegenError("this chart is given a colour that is not one, such as an address.")
        if key == "id":
            yield key, ids[value]
        elif value.startswith("url(#") and value[5:-1] in ids:
            yield key, f"url(#{ids[value[5:-1]]})"
        elif (key, value) in _DEFAULTS:
            continue
        elif _GEOMETRY.fullmatch(key):
            yield key, _LONG_NUMBER.sub(lambda number: f"{round(float(number[0]), 2) + 0:g}", value)
        elif _INHERITED.fullmatch(key) or key in _OTHERS:
            yield key, value


def _hoist(group: Element) -> None:
    """State once what all the children share."""
    for key, value in group[0].items():
        if _INHERITED.fullmatch(key) and all(child.get(key) == value for child in group):
            group.set(key, value)
            for child in group:
                del child.attrib[key]
