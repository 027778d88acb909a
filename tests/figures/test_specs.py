"""A figure's exported spec is valid Vega-Lite, and stock Vega-Lite draws the page's picture."""

import json
import re
from collections import defaultdict
from functools import cache

import altair as alt
import jsonschema
import numpy as np
import pytest
import vl_convert
from scipy.spatial import KDTree

from sitegen.figures.catalogue import kind_names, picture_of, prepare_figure
from tests.figures.helpers import LIFE, context_for, fit_of, numbers_in, panels_of
from tests.figures.test_awkward_data import AWKWARD, GROUPS

BILLS = {"data": "penguins", "model": "bill_depth ~ bill_length * species"}
POOLED = {"data": "penguins", "x": "bill_length", "y": "bill_depth", "group": "species"}
CARS = {"data": "cars", "model": "log(mpg) ~ log(weight) + horsepower + origin"}
SEX = {"data": "penguins", "model": "sex ~ body_mass"}
COUNTS = {"data": "cars", "model": "cylinders ~ weight", "family": "poisson"}
CROWD = {"simulate": {"shape": "fan", "n": 6000}}
MARKED = {"band": ["confidence", "prediction"], "flagged": True, "squares": True, "sd_line": True}
CASES = [
    ("scatter", LIFE, MARKED),
    ("scatter", LIFE | {"log": "both"}, {"band": True, "residuals": True, "names": True}),
    ("scatter", BILLS, {"band": True}),
    ("scatter", SEX, {"band": True}),
    ("scatter", CROWD, {}),
    (
        "scatter",
        {
            "data": "pearson_lee",
            "x": "father",
            "y": "son",
            "weights": "frequency",
            "weights_are": "precisions",
        },
        {},
    ),
    ("residuals", LIFE, {"smooth": True, "rms_bands": True, "segments": True}),
    ("histogram", LIFE, {"normal": True}),
    (
        "axes",
        None,
        {"x": "Age", "y": "Height", "x_range": [0, 9], "y_range": [-1, 5], "zero_line": True},
    ),
    ("axes", None, {}),
    ("multiples", None, {"fits": ["m"], "show": "both"}),
    ("evidence", POOLED, {"check": "omitted_column"}),
    ("groups", POOLED, {}),
    ("calibration", SEX, {}),
    ("counts", COUNTS, {}),
    ("box", CARS, {"split": "cylinders"}),
    ("box", LIFE, {"of": "residual"}),
    ("bar", POOLED, {"column": "island", "show": "share"}),
    ("means", CARS, {"by": "cylinders", "split": "origin", "points": True}),
    ("pairs", CARS, {"group": "origin", "correlations": True}),
    *((kind, LIFE, {}) for kind in ("qq", "spread", "leverage", "ranked")),
    *((kind, CARS, {}) for kind in ("partial", "added-variable", "coefficients", "effects")),
    *(
        ("scatter", name, {"band": True})
        for name in ("dates", "categories", "huge", "tiny", "offset", "constant y")
    ),
]


def picture(kind, fit, options):
    if isinstance(fit, str):
        fit = fit_of(AWKWARD[fit] | {"g": GROUPS})
    request = prepare_figure(kind, {"fit": "m"} | options if fit else options)
    return picture_of(request, context_for({"m": fit or LIFE}))


@cache
def validator():
    return jsonschema.Draft7Validator(alt.load_schema())


def stock_marks(spec):
    """Each layer's items and each axis's labels, in the order of the panels."""
    found = defaultdict(list)

    def walk(mark):
        if layer := re.fullmatch(r"(?:panel(\d+)_)?([a-z]+)\d+_marks", mark.get("name", "")):
            found[int(layer[1] or 1) - 1, layer[2]] += mark["items"]
        if mark.get("role") in ("axis-label", "axis-title", "legend-label"):
            found[mark["role"]] += [item["text"] for item in mark["items"]]
        for item in mark["items"]:
            for inner in item.get("items", []):
                walk(inner)

    walk(vl_convert.vegalite_to_scenegraph(spec, allowed_base_urls=[])["scenegraph"])
    return found


def stock_places(items):
    """The corners of a rectangle, the ends of a rule, or else each item's place."""
    if "width" in items[0] and "height" in items[0] and "strokeJoin" not in items[0]:
        return [(i["x"], i["y"], i["x"] + i["width"], i["y"] + i["height"]) for i in items]
    if "x2" in items[0]:
        return [(i["x"], i["y"], i["x2"], i["y2"]) for i in items]
    return [(item["x"], item["y"]) for item in items]


def page_places(drawing, name):
    if name in ("labels", "headings"):
        return [numbers_in(t.get("transform", "0 0")) for t in drawing.group(f"{name}_marks")]
    paths = [mark.get("d") for mark in drawing.group(f"{name}_marks")]
    if name == "bars":
        return [(x, y, x + w, y + h) for x, y, w, h, _ in map(numbers_in, paths)]
    if name in ("lines", "bands"):
        edges = [np.reshape(numbers_in(path), (-1, 2)) for path in paths]
        return np.vstack([edge[: len(edge) // (1 + (name == "bands"))] for edge in edges])
    if name in ("dots", "shapes", "marked"):
        return drawing.places(name)
    return [numbers_in(mark)[:4] for mark in drawing.path(name).split("M")[1:]]


@pytest.mark.parametrize(("kind", "fit", "options"), CASES)
def test_stock_vega_lite_puts_every_mark_where_the_page_does(kind, fit, options):
    made = picture(kind, fit, options)
    spec = json.loads(json.dumps(made.spec(), allow_nan=False))
    validator().validate(spec)
    assert "var(" not in json.dumps(spec) and "params" not in spec
    stock, drawings = stock_marks(spec), panels_of(made)
    layers = {key: items for key, items in stock.items() if isinstance(key, tuple) and items}
    for (number, name), items in layers.items():
        theirs, ours = np.array(stock_places(items)), np.array(page_places(drawings[number], name))
        assert theirs.shape == ours.shape, name
        for one, other in ((theirs, ours), (ours, theirs)):
            assert KDTree(one).query(other, p=np.inf)[0].max() < 0.11, name
    for number, drawing in enumerate(drawings):
        merged = {path.get("class") for path in drawing.root.iter("path")} - {None}
        assert {(number, name) for name in merged} <= layers.keys()
    ticks = [mark.text for drawing in drawings for mark in drawing.group("role-axis-label")]
    assert sorted(filter(str.strip, stock["axis-label"])) == sorted(ticks)
    assert stock["legend-label"] == list(dict.fromkeys(key.text for key in made.legend))


def test_every_still_kind_is_tried():
    from importlib import import_module

    def is_live(kind):
        return hasattr(import_module(f"sitegen.figures.kinds.{kind.replace('-', '_')}"), "Live")

    assert {kind for kind in kind_names() if not is_live(kind)} <= {case[0] for case in CASES}


def points_of(spec):
    return [
        row for each in spec["layer"] if "dots" in each["name"] for row in each["data"]["values"]
    ]


def test_rows_are_in_the_tables_own_units_and_not_its_order():
    random = np.random.default_rng(2)
    x, y = random.lognormal(size=(2, 40)).round(3)
    rows = points_of(picture("scatter", fit_of({"x": x, "y": y}, log="both"), {}).spec())
    assert [(row["x"], row["y"]) for row in rows] == sorted(zip(x, y, strict=True))
    assert points_of(picture("scatter", "dates", {}).spec())[1]["x"].startswith("2020-02-10T")
    assert points_of(picture("scatter", "categories", {}).spec())[-1]["x_category"] == "w"


def test_a_categorys_name_stays_text_in_a_spec():
    names = ['"]+alert(1)+["', "x_ticks", "<b>\\"]
    fit = fit_of({"x": names * 4, "y": np.arange(12.0)})
    assert set(names) <= set(stock_marks(picture("scatter", fit, {}).spec())["axis-label"])
