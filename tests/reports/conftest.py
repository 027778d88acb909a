"""Fixtures for the report's tests."""

import html
import json
import re

import numpy as np
import pytest

from sitegen.analysis.data_model import Setting
from sitegen.analysis.diagnosis.request import ReportOptions, diagnose_dataset
from sitegen.data.dataset import dataset_from_columns
from sitegen.render.templates import built_in_templates
from sitegen.reports.catalogue import prepare_section, render_section
from sitegen.reports.section import SectionContext
from sitegen.storage.cache import Cache
from sitegen.storage.folders import built_in


@pytest.fixture
def random():
    return np.random.default_rng(4)


@pytest.fixture(scope="session")
def shipped():
    return lambda name: built_in("datasets") / f"{name}.csv"


@pytest.fixture
def diagnosed():
    """The diagnosis of some columns; x and y are the columns of those names unless given."""

    def diagnose(columns, private=False, **options):
        given = ReportOptions(**{"x": "x", "y": "y"} | options)
        return diagnose_dataset(
            dataset_from_columns(columns), given, None, Setting(private=private)
        )

    return diagnose


@pytest.fixture
def table(tmp_path):
    """Write columns as a CSV in the folder where the command runs, and return its name."""

    def write_table(columns, name="data.csv"):
        import pandas as pd

        pd.DataFrame(columns).to_csv(tmp_path / name, index=False)
        return name

    return write_table


@pytest.fixture
def as_json(run):
    """What `sitegen report --json` prints, refusing NaN and Infinity."""

    def report(*words):
        result = run("report", *words, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout, parse_constant=pytest.fail)

    return report


@pytest.fixture
def context():
    return SectionContext(built_in_templates(), Cache(), "part", level=3)


@pytest.fixture(scope="session")
def words_of():
    """The text that a reader sees, on one line."""

    def visible(page):
        page = re.sub(r"(?s)<(style|script)\b.*?</\1>|<!--.*?-->", "", str(page))
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())

    return visible


@pytest.fixture
def section(context, words_of):
    def render(name, model, **options):
        request = prepare_section(
            name, options if "fits" in options else {"fit": "life", **options}
        )
        return words_of(render_section(request, [model] * len(request.fits), context))

    return render
