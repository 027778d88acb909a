"""Vega's SVG made small, repeatable and safe to put inline beside other charts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, fromstring, tostring

from sitegen.figures.vega.merging import Merged

# What lies just behind the layer of each name.
Paths = Mapping[str, Sequence[Merged]]

HEADINGS = "headings1"
_LAYER = re.compile(r"([a-z]+)[0-9]+(?=_marks|_pathgroup)")
_LONG_NUMBER = re.compile(r"-?\d+\.\d{2,}(?:e-\d+)?|-?\d(?:\.\d+)?e-\d+")
_GEOMETRY = {"d", "transform", "x", "y", "x2", "y2", "width", "height"}
_UNWANTED = re.compile("aria-.*|role|pointer-events|font-family|font-size|stroke-miterlimit")
_DEFAULTS = {
    ("opacity", "1"),
    ("transform", "translate(0,0)"),
    ("stroke-dasharray", ""),
    ("stroke", "none"),
    ("stroke-width", "0"),
    ("text-anchor", "start"),
    ("font-weight", "normal"),
}
_INHERITED = ("fill", "stroke", "stroke-width", "text-anchor")


def finish(svg: str, prefix: str, paths: Paths, headings: Sequence[str]) -> str:
    """The contents of the root element. Ids start with `prefix`, and count from 1."""
    root = fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    _renumber(root, prefix)
    left = dict(paths)
    for parent in list(root.iter("g")):
        for group in list(parent):
            if layer := _LAYER.search(group.get("class", "")):
                if layer[0] == HEADINGS:
                    for text, words in zip(group, headings, strict=True):
                        text.text = words
                place = list(parent).index(group)
                parent[place:place] = map(_path, left.pop(layer[0], ()))
                group.set("class", _LAYER.sub(r"\1", group.attrib["class"]))
    return "".join(tostring(part, encoding="unicode") for part in _tidy_children(root))


def _path(merged: Merged) -> Element:
    look = merged.style.fields
    names = {"width": "stroke-width", "dash": "stroke-dasharray"}
    look["dash"] = ",".join(f"{length:g}" for length in merged.style.dash)
    attributes = {
        names.get(key, key): v if isinstance(v, str) else f"{v:g}" for key, v in look.items()
    }
    attributes |= {"stroke-linecap": "round"} if merged.style.shape == "dot" else {}
    return Element("path", {"class": merged.name, "d": merged.path, **attributes, "merged": ""})


def _renumber(root: Element, prefix: str) -> None:
    """vl-convert counts ids up for as long as its process lives."""
    names: dict[str, str] = {}
    for element in root.iterfind(".//*[@id]"):
        name = f"{prefix}-{len(names) + 1}"
        names[f"url(#{element.attrib['id']})"] = f"url(#{name})"
        element.set("id", name)
    for element in root.iter():
        element.attrib = {key: names.get(value, value) for key, value in element.items()}


def _tidy_children(parent: Element) -> Iterator[Element]:
    for element in parent:
        classes = element.attrib.pop("class", "").split()
        # Vega gives every group these two, which are never seen, as is its transparent backdrop.
        if classes in (["background"], ["foreground"]) or element.get("fill") == "transparent":
            continue
        if element.tag == "text" and not (element.text or len(element)):
            continue
        _tidy_attributes(element, classes)
        element[:] = _tidy_children(element)
        if element.tag != "g":
            yield element
        elif not element.attrib:
            yield from element
        elif len(element):
            _hoist(element)
            yield element


def _tidy_attributes(element: Element, classes: list[str]) -> None:
    merged = element.attrib.pop("merged", None) is not None
    kept = {}
    for key, value in element.items():
        if key in _GEOMETRY and not merged:
            value = _LONG_NUMBER.sub(lambda number: f"{round(float(number[0]), 1) + 0:g}", value)
        if (key, value) not in _DEFAULTS and not _UNWANTED.fullmatch(key):
            kept[key] = value
    if element.tag == "g":
        classes = [name for name in classes if name.startswith("role-axis-") or "_marks" in name]
    element.attrib = {"class": " ".join(classes), **kept} if classes else kept


def _hoist(group: Element) -> None:
    """State once what all the children share."""
    for key in _INHERITED:
        value = group[0].get(key)
        if len(group) > 1 and value and all(child.get(key) == value for child in group):
            group.set(key, value)
            for child in group:
                del child.attrib[key]
