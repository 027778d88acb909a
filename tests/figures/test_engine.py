import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sitegen.analysis.data_model import DataModel, Setting
from sitegen.figures import painter
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.figures.vega import chart
from sitegen.storage.cache import Cache
from tests.conftest import ROOT, in_new_process
from tests.figures.helpers import LIFE, context_for, draw, fit_of, table_of


def test_the_same_input_gives_the_same_bytes():
    code = "from tests.figures.helpers import draw; print(ascii(draw('scatter', band=True)))"
    first, second = (in_new_process(code, hash_seed) for hash_seed in (1, 2))
    assert "<svg" in first and first == second


@pytest.mark.parametrize("kind", ["scatter", "residuals", "ranked", "qq", "leverage"])
def test_a_course_page_holds_neither_row_numbers_nor_row_order(kind):
    random = np.random.default_rng(3)
    x, y = random.integers(0, 30, size=(2, 200))
    y[7] = 300
    pages = []
    for order in (np.arange(200), random.permutation(200)):
        fit = fit_of({"x": x[order], "y": y[order]})
        private = DataModel(fit.sample, fit.formula, fit.options, Setting(private=True))
        pages.append(draw(kind, private, **({} if kind == "ranked" else {"flagged": True})).html)
    assert pages[0] == pages[1]
    assert not re.search(r"\brow \d", pages[0])


def test_a_cut_table_keeps_the_rows_that_are_picked_out():
    rows = table_of(draw("scatter", highlight=["Cat", "Man"]))
    assert ["Cat", "63", "28", "13.7", "14.3"] in rows
    assert "Man" in [row[0] for row in rows]


def test_a_cached_chart_is_not_painted_again(tmp_path, monkeypatch):
    request = prepare_figure("scatter", {"fit": "m"})
    context = context_for({"m": LIFE}, cache=Cache(tmp_path))
    first = draw_figure(request, context)
    monkeypatch.setattr(chart, "paint", lambda spec: pytest.fail("painted again"))
    assert draw_figure(request, context) == first
    moved = draw_figure(request, replace(context, id="other"))
    assert moved.html == first.html.replace("f-chart", "other-chart")


def test_a_file_has_its_own_colours_and_legend():
    (svg,) = draw("scatter", sd_line=True).svgs
    assert "var(" not in svg
    assert ">SD line<" in svg


def test_a_second_run_needs_no_altair_and_a_helper_paints_the_same(tmp_path):
    script = (
        "import os, sys\n"
        "os.cpu_count = lambda: 2\n"
        "from sitegen.figures.painter import warm_up\n"
        "from sitegen.storage import cache\n"
        "cache.user_cache = lambda: cache.Cache(cache.Path(sys.argv[1]))\n"
        "cache.installation = lambda: 'fixed'\n"
        "warm_up()\n"
        "from tests.figures.helpers import draw\n"
        "print(cache.digest(draw('scatter').html), 'altair' in sys.modules, "
        "'vl_convert' in sys.modules)"
    )
    command = [sys.executable, "-c", script, tmp_path]
    first, second = (subprocess.check_output(command, cwd=ROOT, text=True).split() for _ in "12")
    assert first[1:] == ["True", "False"]
    assert second == [first[0], "False", "False"]


def test_a_helper_that_has_died_is_done_without(monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    dead = subprocess.Popen([sys.executable, "-c", "pass"], **pipes)
    dead.wait()
    monkeypatch.setattr(painter._helper, "running", dead)
    assert painter.paint("{}").startswith("<svg")
    assert painter._helper.running is None
