"""The rows of each layer of the chart, gathered as things are drawn."""

from collections import defaultdict

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing import markers
from sitegen.figures.drawing.labels import Label, place_labels
from sitegen.figures.figure import FigureContext
from sitegen.figures.styles import Style
from sitegen.figures.vega.chart import Chart, draw_chart
from sitegen.figures.vega.spec import filled
from sitegen.stats.arrays import Floats

_MOST_OBSTACLES = 20_000


class Canvas:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.labels: list[Label] = []
        self.rows: dict[str, list[dict[str, object]]] = defaultdict(list)
        self.paths: dict[str, list[dict[str, str]]] = defaultdict(list)
        self._obstacles = [np.empty((0, 2))]

    def add(self, layer: str, fields: tuple[str, ...], rows: Floats, style: Style) -> None:
        """One series of a layer that Vega draws, in the data's units."""
        look = {**style.fields, "series": len(self.rows[layer])}
        for step, row in enumerate(rows.tolist()):
            self.rows[layer].append({**dict(zip(fields, row, strict=True)), "step": step, **look})

    def merge(self, layer: str, css_class: str, path: str, style: Style) -> None:
        """A ready path, in the plotting area's units."""
        if path:
            self.rows[layer].append(style.fields)
            self.paths[layer].append({"class": css_class, "d": path})

    def avoid(self, across: Floats, down: Floats) -> None:
        """Labels will keep clear of these places if they can."""
        self._obstacles.append(np.column_stack([across, down])[:_MOST_OBSTACLES])

    def chart(self, context: FigureContext, description: str, number: int) -> Chart:
        self.set_labels()
        spec = filled(self.frame, self.rows)
        return draw_chart(spec, self.frame, context, description, number=number, paths=self.paths)

    def set_labels(self) -> None:
        """Give the waiting labels their places, clear of all that is drawn by now."""
        if not self.labels:
            return
        placed = list(place_labels(self.labels, np.vstack(self._obstacles), self.frame))
        self.labels = []
        for label in placed:
            row = {"text": label.text, "x": label.x, "y": label.y, "align": label.align}
            self.rows["labels"].append(row)
        if leaders := [label.leader for label in placed if label.leader]:
            path = markers.segment_path(*np.array(leaders).T)
            self.merge("over", "leaders", path, styles.LEADER)
