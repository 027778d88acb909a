"""Draw a figure from fits written as a lesson would write them, and read its SVG back."""

import re
from functools import cache
from xml.etree.ElementTree import fromstring

import numpy as np
from markupsafe import Markup

from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions, FitSpec
from sitegen.analysis.sources import make_fit
from sitegen.data.dataset import dataset_from_columns, load_dataset
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.figures.figure import Figure, FigureContext
from sitegen.render.templates import built_in_templates
from sitegen.settings.schema import validate
from sitegen.storage.cache import Cache
from sitegen.storage.folders import built_in

LIFE = {"data": "mammals", "x": "gestation", "y": "life_span", "label": "species"}


@cache
def shipped(name):
    return load_dataset(built_in("datasets") / f"{name}.csv")


def fit_of(columns, **options):
    """As a report fits them, so rows are known by number."""
    options = {"x": ("x",), "y": "y", **options}
    return fit_dataset(dataset_from_columns(columns), FitOptions(**options))


def table_of(figure):
    body = str(figure.html).partition("<tbody>")[2].partition("</table>")[0].strip()
    return [row.split("<td>")[1:] for row in body.split("<tr>")[1:]]


def context_for(fits, dataset=shipped, **settings):
    """Each fit is a model, or the options of one."""

    @cache
    def model(name):
        fit = fits[name]
        if not isinstance(fit, dict):
            return fit
        return make_fit(name, validate(FitSpec, fit), dataset, model)

    settings = {"cache": Cache(), "id": "f", **settings}
    return FigureContext(model, dataset, built_in_templates(), **settings)


def draw(kind, fit=LIFE, others=None, **options):
    context = context_for({"m": fit, **(others or {})})
    return draw_figure(prepare_figure(kind, {"fit": "m", **options} if fit else options), context)


class Drawing:
    """A chart read as a person would: positions are turned into values by its tick labels."""

    def __init__(self, figure, number=0):
        self.root = fromstring(re.sub(r' xmlns="[^"]*"', "", figure.svgs[number], count=1))

    def group(self, name):
        return [mark for g in self.root.iter("g") if g.get("class") == name for mark in g]

    def texts(self, name):
        if name == "titles":
            x, y = (self.group("role-axis-title")[k::2] for k in (0, 1))
            return [line for title in (*y, *x) for line in title.itertext()]
        return [mark.text for mark in self.group(f"{name}_marks")]

    def ticks(self, axis):
        groups = [g for g in self.root.iter("g") if g.get("class") == "role-axis-label"]
        labels = groups["xy".index(axis)]
        return {t.text: numbers_in(t.get("transform"))["xy".index(axis)] for t in labels}

    def values(self, pairs):
        columns = []
        for axis, places in zip("xy", np.reshape(pairs, (-1, 2)).T, strict=True):
            ticks = self.ticks(axis)
            shown = [float(label.replace("−", "-").replace(",", "")) for label in ticks]
            columns.append(np.polyval(np.polyfit(list(ticks.values()), shown, 1), places))
        return np.column_stack(columns)

    def path(self, name):
        return "".join(p.get("d") for p in self.root.iter("path") if p.get("class") == name)

    def places(self, name="dots"):
        return np.array(re.findall(r"M([-\d.]+) ([-\d.]+)", self.path(name)), dtype=float)

    def points(self, name="dots"):
        return self.values(self.places(name))

    def segments(self):
        return self.values(numbers_in(self.path("segments"))).reshape(-1, 4)

    def lines(self, style=None, layer="lines"):
        marks = self.group(f"{layer}_marks")
        dash = style and (",".join(f"{d:g}" for d in style.dash) or None)
        chosen = [m for m in marks if style is None or m.get("stroke-dasharray") == dash]
        return [self.values(numbers_in(mark.get("d"))) for mark in chosen]


def panels_of(picture):
    """Each by itself, even those that a page shows as one chart."""
    files = tuple(picture.svg([chart], "") for chart in picture.charts())
    return [Drawing(Figure(Markup(), "", files), number) for number in range(len(files))]


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", text)]
