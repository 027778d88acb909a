"""A report's figure: worked out and painted in another thread, and put in the page at the end."""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from sitegen.figures.drawing.picture import Picture
from sitegen.figures.vega.chart import Chart

# A crowd's path is in the page already. The script knows it by its length and its start.
_CROWD = re.compile(r'(?<=<path class=")([a-z]+" d=")(M[^"]{200,})')
_START = 40


@dataclass(frozen=True)
class Captioned:
    drawing: Future[tuple[Picture, list[Chart]]]
    id: str
    caption: str
    # The start of its files' names, if it can be saved.
    name: str

    def __html__(self) -> Markup:
        picture, charts = self.drawing.result()
        return picture.context.templates.render(
            "figures/figure.html",
            figure=picture.drawn(charts),
            id=self.id,
            caption=self.caption,
            file_name=self.name,
        )

    def svg(self) -> str:
        def stand_in(found: re.Match[str]) -> str:
            path = found[2].replace("h.01", "h0")
            return f"{found[1]}@{len(path)}{path[:_START]}"

        picture, charts = self.drawing.result()
        whole = picture.svg(charts, picture.description)
        return _CROWD.sub(stand_in, whole)

    def spec(self) -> dict[str, Any]:
        picture, _ = self.drawing.result()
        spec = picture.spec(exact=False)
        for layer in (layer for chart in spec.get("concat", [spec]) for layer in chart["layer"]):
            layer["data"] = {"columns": _columns(layer["data"]["values"])}
        return spec


def packed_files(figures: Sequence[Captioned]) -> str:
    """Each one's SVG file and spec, for templates/scripts/files. Like with like packs smallest."""
    files = {
        "ids": [figure.id for figure in figures],
        "svgs": [figure.svg() for figure in figures],
        "specs": [figure.spec() for figure in figures],
    }
    text = json.dumps(files, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(errors="replace"))).decode()


def _columns(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {field: [row[field] for row in rows] for field in (rows[0] if rows else ())}


type Parts = list[Markup | Captioned]
