"""Small fits, and pages of live figures drawn from them."""

import json
import re

import numpy as np
from markupsafe import Markup

from sitegen.analysis.options import FitSpec
from sitegen.analysis.sources import make_fit
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates
from sitegen.settings.schema import validate
from tests.figures.helpers import context_for, shipped


def fit(dataset=shipped, **spec):
    return make_fit("fit", validate(FitSpec, spec), dataset, None)


def life(**more):
    return fit(data="mammals", x="gestation", y="life_span", **more)


def galton():
    return fit(data="galton", x="midparent", y="child")


def weighted():
    return fit(
        data="pearson_lee", x="father", y="son", weights="frequency", weights_are="precisions"
    )


def logged():
    return fit(data="cities", x="population", y="manufacturers", log="both", log_base=10)


def counted():
    table = dataset_from_columns({"x": [1, 2, 4], "y": [2, 1, 5], "cases": [1, 3, 2]})
    return fit(lambda _: table, data="cells", x="x", y="y", weights="cases", weights_are="counts")


def dated():
    days = np.datetime64("2024-01-01") + np.array([0, 9, 31, 70, 90]) * np.timedelta64(1, "D")
    table = dataset_from_columns({"day": days, "y": [1.0, 4, 2, 6, 5]})
    return fit(lambda _: table, data="days", x="day", y="y")


def few():
    return fit(points={"x": [1, 2, 3, 4, 6, 7, 9], "y": [2, 5, 3, 7, 6, 10, 9]})


def logistic(columns, **spec):
    table = dataset_from_columns(columns)
    return fit(lambda _: table, **{"data": "rows", "x": "x", "y": "y", "family": "logistic"} | spec)


def sexes(**more):
    return fit(data="penguins", x="body_mass", y="sex", **more)


def passes(**more):
    return logistic({"x": [1, 2, 3, 4, 6, 7, 8, 9], "y": [0, 0, 1, 0, 1, 0, 1, 1]}, **more)


def doses(**more):
    columns = {"x": [1, 2, 4, 8, 16, 32], "y": [0, 4, 9, 6, 18, 5], "n": [12, 20, 20, 10, 20, 5]}
    return logistic(columns, trials="n", **more)


def separated():
    return logistic({"x": [1, 2, 3, 4, 6, 7, 8, 9], "y": [0, 0, 0, 0, 1, 1, 1, 1]})


def figure(kind, model=None, id="f", live=True, **options):
    if model is not None:
        options["fit"] = "fit"
    context = context_for({"fit": model}, id=id, live=live)
    return draw_figure(prepare_figure(kind, options), context)


def page_html(*figures, around="{}"):
    templates = built_in_templates()
    body = "".join(templates.render("figures/figure.html", figure=one) for one in figures)
    main = f'<main class="sheet"><h1>Figures</h1>{around.format(body)}</main>'
    return standalone_page(templates, title="Figures", body=Markup(main))


def embedded(one):
    """What a figure gives its script."""
    return json.loads(re.search(r'application/json">(.*?)</script>', one.html, re.DOTALL)[1])
