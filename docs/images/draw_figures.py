"""Redraw the pictures in docs/figures.md: python docs/images/draw_figures.py"""

from functools import cache
from pathlib import Path
from typing import Any

from sitegen.analysis.model import Model
from sitegen.analysis.options import FitSpec
from sitegen.analysis.sources import make_fit
from sitegen.data.dataset import Dataset, load_dataset
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.figures.figure import FigureContext
from sitegen.render.templates import built_in_templates
from sitegen.settings.schema import validate
from sitegen.storage.cache import Cache
from sitegen.storage.folders import built_in

FITS: dict[str, dict[str, Any]] = {
    "life": {"data": "mammals", "x": "gestation", "y": "life_span", "label": "species"},
    "food": {"data": "engel", "x": "income", "y": "food"},
    "bills": {"data": "penguins", "x": "bill_length", "y": "bill_depth", "group": "species"},
    "loss": {"data": "stackloss", "x": ["air_flow", "water_temperature"], "y": "stack_loss"},
    "mass": {"data": "penguins", "model": "body_mass ~ flipper_length + species + sex"},
    "depth": {"data": "penguins", "model": "bill_depth ~ bill_length * sex"},
    "sex": {"data": "penguins", "model": "sex ~ bill_depth"},
    "sexes": {"data": "penguins", "model": "sex ~ bill_depth + body_mass"},
    "lost": {"data": "stackloss", "model": "stack_loss ~ air_flow", "family": "poisson"},
    "line": {"data": "anscombe", "x": "x1", "y": "y1"},
    "curve": {"data": "anscombe", "x": "x2", "y": "y2"},
}
FIGURES: dict[str, dict[str, Any]] = {
    "scatter": {"fit": "life", "residuals": True, "highlight": ["Cat", "Man"], "equation": True},
    "residuals": {"fit": "food", "rms_bands": True, "flagged": True},
    "histogram": {"fit": "food", "normal": True, "sd_marks": True},
    "qq": {"fit": "life", "flagged": True},
    "spread": {"fit": "food"},
    "leverage": {"fit": "life"},
    "partial": {"fit": "loss"},
    "added-variable": {"fit": "loss"},
    "coefficients": {"fit": "mass"},
    "effects": {"fit": "depth"},
    "evidence": {"fit": "bills", "check": "omitted_column"},
    "scatter-logistic": {"fit": "sex", "band": True},
    "calibration": {"fit": "sexes"},
    "counts": {"fit": "lost"},
    "ranked": {"fit": "life", "top": 5, "bottom": 5},
    "groups": {"fit": "bills"},
    "box": {"fit": "mass"},
    "bar": {"data": "penguins", "column": "species", "by": "island"},
    "means": {"fit": "mass", "split": "sex"},
    "pairs": {"fit": "loss", "correlations": True},
    "multiples": {"fits": ["line", "curve"], "shared_axes": True},
    "axes": {"x": "Income", "y": "Residual", "zero_line": True},
}


@cache
def dataset(name: str) -> Dataset:
    return load_dataset(built_in("datasets") / f"{name}.csv")


def model(name: str) -> Model:
    return make_fit(name, validate(FitSpec, FITS[name]), dataset, model)


if __name__ == "__main__":
    context = FigureContext(model, dataset, built_in_templates(), Cache(), "figure")
    for picture, options in FIGURES.items():
        kind = picture.removesuffix("-logistic")
        for number, svg in enumerate(draw_figure(prepare_figure(kind, options), context).svgs):
            name = f"{picture}-{number + 1}" if number else picture
            Path(__file__).with_name(f"figure-{name}.svg").write_bytes(svg.encode() + b"\n")
