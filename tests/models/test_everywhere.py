"""Every figure and section works for any model, or says why not."""

import re
from functools import cache

import numpy as np
import pytest

import sitegen
from sitegen.figures.catalogue import kind_names
from sitegen.lessons.plain_text import plain_text
from sitegen.reports.catalogue import SECTIONS, prepare_section, render_section
from sitegen.reports.section import SectionContext
from tests.conftest import ROOT
from tests.figures.helpers import context_for, draw

MODELS = [
    "bill_depth ~ bill_length * species",
    "log(body_mass) ~ log(flipper_length) * sex + factor(year)",
    "sqrt(body_mass) ~ flipper_length",
    "body_mass ~ sqrt(bill_depth)",
    "body_mass ~ ns(bill_depth, 4)",
    "body_mass ~ species * sex - 1",
    "I(bill_length / bill_depth) ~ flipper_length",
    "body_mass ~ I(bill_length / bill_depth) + I(year > 2007)",
]


@cache
def fit_of(model):
    spec = {"data": "penguins", "model": model, "group": "island", "sample": 60}
    return context_for({"m": spec}).model("m")


def shown_or_refused(make):
    try:
        words = plain_text(make())
    except sitegen.SitegenError as error:
        assert re.search(r"needs .*, but ", str(error))
    else:
        assert words and not re.search(r"\bnan\b|\bNone\b(?! \(this)", words)


@pytest.mark.parametrize("model", MODELS)
def test_every_figure(model):
    options = {"audit": {"line": [1, 2]}, "multiples": None, "luck": None, "axes": None}
    options["evidence"] = {"check": "dependence"}
    for kind in kind_names():
        if (given := options.get(kind, {})) is not None:
            shown_or_refused(lambda kind=kind, given=given: draw(kind, fit_of(model), **given).html)


@pytest.mark.parametrize("model", MODELS)
def test_every_section(model):
    fit, figures = fit_of(model), context_for({})
    context = SectionContext(figures.templates, figures.cache, "s", live=False)
    at = [
        [
            v.reading(x[0], with_unit=False)
            for v, x in zip(fit.sample.x_variables, fit.sample.x, strict=True)
        ]
    ]
    options = {"predictions": {"at": at}, "claimed-line": {"line": "1,2"}}
    for name in SECTIONS:
        given = {"fits": ["a", "b"]} if name == "models" else {"fit": "a", **options.get(name, {})}
        request = prepare_section(name, given)
        shown_or_refused(lambda r=request: render_section(r, [fit] * len(r.fits), context))


def test_each_group_gets_a_line_and_its_slope_in_words(penguins):
    fit = sitegen.fit("bill_depth ~ bill_length * species", data=penguins)
    figure, said = draw("scatter", fit), sitegen.diagnose(fit).description
    for name, rows in penguins.dropna(subset="bill_length").groupby("species"):
        slope = np.polyfit(rows.bill_length, rows.bill_depth, 1)[0]
        assert f"For {name} the line rises by about {slope:.2f}" in figure.description
        assert re.search(rf"{slope:.3f} higher [^,]*when species is {name}", said)
    assert "The effect of species depends on bill_length" in said
    assert "Observed against fitted" in draw("scatter", fit, against="fitted").description


def test_with_a_log_of_y_an_effect_is_a_percentage(penguins):
    fit = sitegen.fit("log(body_mass) ~ sex + species", data=penguins)
    rise = 100 * np.expm1(fit.coefficient("sex[male]").estimate)
    assert f"{rise:.1f}% higher where sex is male" in sitegen.diagnose(fit).description


def test_a_few_whole_values_are_said_to_be_an_amount(cars):
    (note,) = sitegen.report(cars, html=False, x="cylinders", y="mpg").to_dict()["notes"]
    assert "taken as an amount" in note
    assert sitegen.report(cars, html=False, model=note.split('"')[-2]).to_dict()["notes"] == []


def test_only_analysis_reads_the_solver():
    readers = (
        f
        for f in (ROOT / "sitegen").rglob("*.py")
        if re.search(r"(model|fit)\.solution\b", f.read_text("utf-8"))
    )
    assert {file.relative_to(ROOT).parts[1] for file in readers} == {"analysis"}
