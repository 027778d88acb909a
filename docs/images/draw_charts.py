"""Redraw the pictures in docs/charts.md: python docs/images/draw_charts.py"""

import re
from pathlib import Path

from sitegen.data.dataset import load_dataset
from sitegen.lessons.blocks.chart import LessonChart
from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.parse import parse
from sitegen.lessons.renderer import Renderer
from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import Cache
from sitegen.storage.folders import built_in

# An example, and the picture that follows it.
PICTURED = re.compile(r"```markdown\n([^`]*)```\n\n!\[.*\]\((.*)\)")

if __name__ == "__main__":
    docs = Path(__file__).parent.parent
    for lesson, picture in PICTURED.findall((docs / "charts.md").read_text("utf-8")):
        page = evaluate(parse(lesson), lambda n: load_dataset(built_in("datasets") / f"{n}.csv"))
        chart = next(part for part in page.content if isinstance(part, LessonChart))
        figure = chart.draw(Renderer(page, built_in_templates(), Cache(), live=False))
        (docs / picture).write_bytes(figure.svgs[0].encode() + b"\n")
