"""One figure as a file of its own."""

import json

from sitegen.figures.drawing.picture import Picture

SUFFIXES = (".svg", ".png", ".pdf", ".json")
# Sharp on a slide, and about 250 dots to the inch across a page.
_PNG_SCALE = 3


def figure_file(picture: Picture, suffix: str) -> bytes:
    if suffix == ".json":
        return (json.dumps(picture.spec(), ensure_ascii=False, indent=1) + "\n").encode()
    svg = picture.svg(picture.charts(), picture.description).strip()
    if suffix == ".svg":
        return svg.encode()
    import vl_convert

    return (
        vl_convert.svg_to_png(svg, _PNG_SCALE) if suffix == ".png" else vl_convert.svg_to_pdf(svg)
    )
