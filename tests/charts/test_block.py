"""The `chart` block: its data, its mistakes and what it publishes."""

import json
import math
import re
import sys
from html import unescape

import altair as alt
import pandas as pd
import pytest

from sitegen.figures.custom import engine, limits
from tests.charts.conftest import ODD, PETS
from tests.charts.gallery import block

X, Y = ({"field": name, "type": "quantitative"} for name in ("age", "mass"))
POINTS = {"mark": "point", "encoding": {"x": X, "y": Y}}
ALIVE = {"params": [{"name": "picked", "select": "point"}]}


def encoded(**channels):
    return POINTS | {"encoding": POINTS["encoding"] | channels}


def chart(spec, **options):
    return block(spec=spec, **(options or {"data": "pets"}))


def first_picture(html):
    return re.search(r"<svg.*?</svg>", html, re.S)[0]


def texts(html):
    return [unescape(text) for text in re.findall(r">([^<>]+)</text>", first_picture(html))]


def published(html):
    script = json.loads(re.search(r'application/json">(.*?)</script>', html)[1])
    return {name: dict(table["columns"]) for name, table in script["tables"].items()}


def test_it_is_counted_among_the_figures_and_can_be_linked_to(lessons):
    text = "/// figure | scatter\n    fit: pets\n///\n" + block(
        "*Pets*", id="a", fit="pets", spec=POINTS
    )
    page = lessons.page(text)
    assert re.fullmatch(r"Figure\xa0<.*>2", page.anchors["a"].label)
    assert "<em>Pets</em></figcaption>" in page.body


@pytest.mark.parametrize(
    ("options", "own", "said"),
    [
        ({}, {}, "A chart of points, showing age and mass."),
        ({}, {"description": "From the spec."}, "From the spec."),
        ({"alt": "{{ pets.n }} <pets>."}, {"description": "No."}, "5 &lt;pets&gt;."),
    ],
)
def test_its_description(lessons, options, own, said):
    text = chart(POINTS | own, data="pets", **options)
    assert f'role="img" aria-label="{said}"' in lessons.html(text)


def test_a_fit_adds_what_it_works_out_to_the_tables_own_columns(lessons):
    tips = [{"field": name} for name in ("fitted", "residual", "name")]
    front = "---\nfits:\n  m: {data: pets, model: log(mass) ~ age, where: age > 1}\n---\n"
    rows = published(lessons.html(front + chart(encoded(tooltip=tips) | ALIVE, fit="m")))
    rows = pd.DataFrame(rows["lesson_rows"])
    assert list(rows.mass) == [4.529, 7.481, 8.663, 12.617]
    assert list(rows.name[:2]) == ["Dog", "Cat"]
    assert list((rows.fitted + rows.residual).map(math.exp)) == pytest.approx(list(rows.mass))


def test_it_says_when_its_points_are_invented(lessons):
    front = "---\nfits:\n  m: {points: [[1, 2], [2, 3], [4, 4]]}\n---\n"
    spec = encoded(x={"field": "x"}, y={"field": "residual"})
    assert "Invented data." in lessons.html(front + chart(spec, fit="m"))
    assert "Invented" not in lessons.html(front + chart(spec, fit="m", invented=False))


def test_a_rank_needs_no_field_and_a_facet_may_use_what_its_panels_make(lessons):
    rank = {"window": [{"op": "rank", "field": "", "as": "rank"}], "sort": [{"field": "age"}]}
    rank["groupby"] = ["stage"]
    older = {"calculate": "datum.age > 2 ? 'old' : 'young'", "as": "stage"}
    panel = {"transform": [older, rank], "mark": "text", "encoding": {"text": {"field": "rank"}}}
    drawn = texts(lessons.html(chart({"facet": {"row": {"field": "stage"}}, "spec": panel})))
    assert sorted(drawn) == ["1", "1", "2", "2", "3", "old", "stage", "young"]


def test_nested_yaml_has_types_and_values(lessons):
    html = lessons.html(
        "/// chart\n    fit: pets\n    spec:\n      title: 2024\n"
        "      mark: {type: text, fontSize: 21, clip: true}\n      encoding:\n"
        "        x: {datum: {{ pets.x.mean }}, axis: null}\n"
        "        text: {value: '007'}\n///\n"
    )
    assert texts(html) == ["007"] * 5 + ["2024"] and 'font-size="21px"' in html


def test_a_still_is_only_its_picture(lessons):
    hidden = {"mark": {"type": "text", "opacity": 0}, "encoding": {"text": {"field": "owner"}}}
    named = {key: {"field": "owner"} for key in ("tooltip", "description", "detail")}
    spec = {"layer": [encoded(**named), hidden], "config": {"aria": True}}
    html = lessons.html(chart(spec))
    assert not re.search(r"p-one|12\.617|<script|vega", html)


@pytest.mark.parametrize("extra", [{}, ALIVE], ids=["still", "live"])
def test_the_order_of_the_rows_is_not_published(lessons, extra):
    backwards = {name: cells[::-1] for name, cells in PETS.items()}
    text = chart(POINTS | extra)
    assert lessons.html(text) == lessons.html(text, table=backwards)


def test_a_running_total_with_no_sort_follows_the_file(lessons):
    total = {"window": [{"op": "sum", "field": "age", "as": "total"}]}
    spec = {"transform": [total], "mark": "text", "encoding": {"text": {"field": "total"}}}
    assert texts(lessons.html(chart(spec))) == ["5", "7", "10", "14", "15"]


def test_a_live_chart_holds_only_the_columns_that_it_names(lessons):
    spec = POINTS | ALIVE | {"mark": {"type": "point", "tooltip": {"content": "data"}}}
    spec |= {"title": "owner", "transform": [{"filter": "datum['Sepal.Length'] > 0"}]}
    html = lessons.html(chart(spec))
    assert len(published(html)["lesson_rows"]) == 3 and "p-one" not in html
    assert "<script" not in lessons.html(chart(spec), live=False)


def test_a_spec_from_altair_has_its_data_replaced(lessons):
    theirs = pd.DataFrame({"age": [71, 72], "mass": [81, 82], "secret": ["hush", "hush"]})
    level = pd.DataFrame({"level": [6.5], "secret": ["hush"]})
    rule = alt.Chart(level).mark_rule().encode(y="level")
    points = alt.Chart(theirs).mark_point().encode(x="age", y="mass").interactive()
    html = lessons.html(chart((rule + points).to_dict()))
    tables = published(html)
    assert tables.pop("lesson_rows")["age"] == [1, 2, 3, 4, 5]
    assert list(tables.values()) == [{"level": [6.5]}] and "hush" not in html


@pytest.mark.parametrize(
    "data", [{"url": "data/cars.json", "format": {"type": "csv"}}, {"values": [{}]}, {"name": "t"}]
)
def test_a_spec_from_the_editor_has_its_data_replaced(lessons, data):
    spec = POINTS | {"data": data, "width": "container", "background": "white"}
    assert lessons.html(chart(spec)) == lessons.html(chart(POINTS))


@pytest.mark.parametrize("header", ODD)
@pytest.mark.parametrize("escaped", [False, True])
def test_an_odd_header_draws_as_a_plain_one_does(lessons, header, escaped):
    def spec(name, field):
        y = {"field": field, "type": "quantitative"}
        views = [
            {"mark": "boxplot", "encoding": {"y": y}},
            {"mark": "bar", "encoding": {"y": y | {"aggregate": "mean"}}},
            encoded(y=y) | {"transform": [{"regression": field, "on": "age"}]},
            encoded(y=y) | {"transform": [{"filter": f"datum[{json.dumps(name)}] > 2"}]},
            {"mark": "text", "encoding": {"text": {"field": "key"}}}
            | {"transform": [{"fold": [field]}]},
        ]
        return {"vconcat": views}

    field = re.sub(r"([.\[\]'\"\\])", r"\\\1", header) if escaped else header
    odd = lessons.html(chart(spec(header, field)))
    plain = lessons.html(chart(spec("plain", "plain")), table=PETS | {"plain": PETS[header]})
    assert texts(odd) == [text.replace("plain", header) for text in texts(plain)]
    assert re.findall(r'<path[^>]* d="(.*?)"', odd) == re.findall(r'<path[^>]* d="(.*?)"', plain)


def test_jitter_is_the_same_each_time_and_spread_out(lessons):
    spec = {"transform": [{"calculate": "random() + sampleNormal(0, 0.01)", "as": "chance"}]}
    spec |= {"mark": "text", "encoding": {"text": {"field": "chance"}}}
    first, second = (texts(lessons.html(chart(spec))) for _ in range(2))
    assert first == second and len(set(first)) == 5


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ("mark: pont", 1, '"mark" cannot be "pont". Closest match: "point".'),
        ("mark: scatter", 1, 'Choose from: "arc", "area", "bar", "boxplot", "circle",'),
        ("mark: {type: scatter}", 1, '"point", "rect",'),
        ("mark: bar\ntransform:\n- window: [{op: sum, field: '', as: a}]", 3, "needs a field"),
        ("mark: {type: lin}", 1, '"type" cannot be "lin". Closest match: "line".'),
        ("mark: {type: bar, colour: red}", 1, 'no "colour" in "mark". Closest match: "color".'),
        ("marks: bar", 1, 'no "marks" in the spec. Closest match: "mark".'),
        ("title: T", 0, 'the spec needs "mark".'),
        ("mark: bar\nwidth: wide", 2, '"width" cannot be "wide".'),
        ("mark: bar\nencoding: [x]", 2, '"encoding" should be a set of properties.'),
        ("mark: {type: bar, opacity: 2}", 1, '"opacity" should be at most 1.'),
        ("mark: bar\nencoding:\n  colour: {field: age}", 3, 'Closest match: "color".'),
        ("mark: bar\nencoding:\n  x: {feild: age}", 3, 'Closest match: "field".'),
        ("mark: bar\nencoding:\n  x: {field: age, type: quantative}", 3, '"quantitative".'),
        ("mark: bar\nencoding:\n  x: {field: age, aggregate: meen}", 3, 'match: "mean".'),
        ("layer:\n- mark: bar\n- mark: bar\n  encoding: {x: {scale: {zeros: 1}}}", 4, '"zero".'),
        ("mark: bar\ntransform:\n- {calculat: '1', as: a}", 3, 'Closest match: "calculate".'),
        ("mark: bar\nencoding:\n  x: {field: mas}", 3, 'no field "mas". Closest match: "mass".'),
        ("mark: bar\nencoding:\n  x: {field: age.x}", 3, 'no field "age.x". Closest match: "age"'),
        ("mark: bar\nencoding:\n  x: {field: fitted}", 3, 'It comes with "fit"'),
        ("mark: bar\ntransform:\n- filter: datum.agee > 1", 3, 'Closest match: "age".'),
        ("mark: bar\ntransform:\n- {density: age, groupby: [ownr]}", 3, 'match: "owner".'),
        ("mark: bar\ntransform: [{density: age}]\nencoding: {x: {field: age}}", 3, "left after"),
        (
            "repeat: [age, mas]\nspec: {mark: bar, encoding: {x: {field: {repeat: repeat}}}}",
            1,
            "mass",
        ),
        ("mark: bar\nparams:\n- {name: p, select: {type: point, fields: [nam]}}", 3, '"name".'),
        ("mark: bar\nencoding:\n  x: {field: owner, type: quantitative}", 3, "holds words"),
        ("mark: bar\ntransform:\n- filter: datum['a' + 'ge']", 3, "only columns that a spec names"),
        ("mark: bar\ntransform: [{filter: 1 +}]", 0, "cannot draw this chart"),
        ("mark: bar\ntransform: [{filter: datum.age.a.b}]", 0, "cannot draw this chart"),
        ("mark: bar\ntransform: [{filter: {param: none}}]", 0, "cannot draw this chart"),
        ("$schema: https://vega.github.io/schema/vega/v6.json", 1, "this is a Vega spec"),
        ("mark: bar\nselection: {a: {type: single}}", 2, "is from Vega-Lite 4"),
        ("mark: bar\ntransform:\n- age", 3, 'item 1 of "transform" should be a set'),
        ("mark: image", 1, "shows no images"),
        ("mark: bar\nencoding:\n  href: {field: name}", 3, "cannot hold links"),
        ("mark: {type: bar, fill: url(a.svg)}", 1, "cannot load a file"),
        ("layer:\n- mark: bar\n- mark: bar\n  data: {url: a.csv}", 4, "cannot load a file"),
        ("mark: bar\ntransform:\n- lookup: age\n  from: {key: a, data: {url: a.csv}}", 4, "load"),
        ("mark: bar\nparams: [{name: p, bind: {element: body}}]", 2, 'Take "element" out'),
        ("mark: bar\nencoding: {color: {field: paint, scale: null}}", 0, "colour that is not one"),
        (
            "mark: bar\nencoding: {color: {field: paint, scale: null}}\nparams: [{name: p}]",
            2,
            "a cell holds an address",
        ),
        ("mark: bar\nwidth: 5000", 0, "limited to 4,000 pixels"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(lessons, lines, line, message):
    nested = "".join(f"      {each}\n" for each in lines.split("\n"))
    [(at, said)] = lessons.problems(f"/// chart\n    data: pets\n    spec:\n{nested}///\n")
    assert message in said and at == 3 + line


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"data": "pets"}, '"spec" is required.'),
        ({"data": "pets", "spec": "bars"}, "should name a .json file"),
        ({"data": "pets", "fit": "pets", "spec": POINTS}, "and not both"),
        ({"fit": "pest", "spec": POINTS}, 'Closest match: "pets".'),
        ({"spec": POINTS}, "this chart has no rows"),
        ({"spec": POINTS | {"data": {"url": "a.csv"}}}, "which takes its place"),
    ],
)
def test_a_mistake_in_the_options(lessons, options, message):
    [(_, said)] = lessons.problems(block(**options))
    assert message in said


def test_what_vega_lite_would_pass_over_in_silence_is_a_warning(lessons):
    spec = encoded(shape={"field": "owner"}) | {"mark": "bar", "transform": [{"filter": "1 > 2"}]}
    said = " ".join(warning.message for warning in lessons.page(chart(spec)).warnings)
    assert "shape dropped" in said and "draws no marks" in said


def counting_to(stop):
    return block(spec={"data": {"sequence": {"start": 0, "stop": stop}}, "mark": "point"})


@pytest.mark.parametrize(
    ("limit", "value", "text", "message"),
    [
        ("ROWS", 4, chart(POINTS), "limited to 4 rows, and this has 5"),
        ("LIVE_ROWS", 4, chart(POINTS | ALIVE), 'with "params" is limited to 4 rows'),
        ("MARKS", 50, counting_to(51), "limited to 50 marks, and this has 51"),
        ("SVG_BYTES", 10_000, counting_to(500), "over the limit of 0.01 MB"),
        ("SECONDS", 2, counting_to(3e6), "stopped at the limit of 2 seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_limits(lessons, monkeypatch, limit, value, text, message):
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, value)
        [(_, said)] = lessons.problems(text)
    assert message in said
    assert "mass" in texts(lessons.html(chart(POINTS)))


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is the system's to enforce")
def test_a_chart_cannot_take_all_the_memory(lessons, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 1_000_000_000)
    engine._worker.stop()
    spec = POINTS | {"transform": [{"calculate": "sequence(1e8)", "as": "many"}]}
    [(_, said)] = lessons.problems(chart(spec))
    assert "stopped at the limit of 1 GB of memory" in said


def test_one_process_draws_every_chart(lessons):
    lessons.html(chart(POINTS))
    first = engine._worker.running.pid
    lessons.problems(chart(POINTS | {"mark": "bar"}) + chart(POINTS | {"mark": "pont"}))
    assert engine._worker.running.pid == first


def asking(answer, body="", more=""):
    options = f"    answer: {answer}\n    withhold: true\n{more}"
    return f"//// exercise | numeric\n{options}What is it?\n\n{body}////\n\n"


SLOPE = {
    "transform": [
        {"regression": "mass", "on": "age", "params": True},
        {"calculate": "datum.coef[1]", "as": "slope"},
    ],
    "mark": "text",
}


@pytest.mark.parametrize(
    "spec",
    [
        POINTS | {"title": "The slope is 2.06"},
        encoded(x=X | {"title": "slope 2.06"}),
        encoded(y={"datum": "{{ pets.slope }}"}),
        SLOPE | {"encoding": {"text": {"field": "slope", "type": "quantitative"}}},
        SLOPE | {"encoding": {"text": {"field": "slope", "format": ".2f", "type": "quantitative"}}},
    ],
)
def test_a_chart_that_states_a_withheld_answer_stops_the_build(lessons, spec):
    inside = chart(spec, fit="pets", alt="A chart.")
    for text in (asking("pets.slope", inside), asking("pets.slope") + inside):
        [(_, said)] = lessons.problems(text)
        assert "gives away the withheld answer" in said
    assert "<svg" in lessons.html(asking("pets.slope", inside, "    given_away: ok\n"))
    assert "<svg" in lessons.html(asking("pets.slope", inside), solutions=True)


@pytest.mark.parametrize(
    ("spec", "stays_live"),
    [
        (encoded(y={"field": "residual", "type": "quantitative"}), False),
        (POINTS | {"transform": [{"regression": "mass", "on": "age"}]}, False),
        (encoded(y=Y | {"aggregate": "mean"}, tooltip=Y | {"aggregate": "mean"}), False),
        (POINTS | {"transform": [{"calculate": "2.06*datum.age", "as": "mass"}]}, False),
        (encoded(y={"aggregate": "count"}, tooltip={"aggregate": "count"}), True),
        (encoded(text=Y, tooltip=Y) | {"mark": "text"}, True),
    ],
)
def test_a_live_chart_that_could_work_out_a_withheld_answer_is_still(lessons, spec, stays_live):
    page = lessons.page(asking("pets.slope", chart(spec | ALIVE, fit="pets")))
    assert ("lesson_rows" in page.body) == stays_live == (not page.warnings)


def test_a_chart_in_a_withheld_solution_is_checked_and_left_out(lessons):
    def solved(spec):
        return asking("pets.slope", f"///// solution\n{chart(spec)}/////\n")

    assert "<svg" not in lessons.html(solved(POINTS))
    assert "pont" in lessons.problems(solved({"mark": "pont"}))[0][1]
