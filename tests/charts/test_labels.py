"""What a chart's axes and legends say, and how its marks fit along them."""

import re

import altair as alt
import pandas as pd
import pytest

from tests.charts.test_block import POINTS, X, Y, asking, chart, encoded, first_picture, texts

MEAN = [
    {"aggregate": [{"op": "mean", "field": "mass", "as": "m"}]},
    {"calculate": "'Mean ' + format(datum.m, '.2f')", "as": "said"},
]
M = {"field": "m", "type": "quantitative"}
HERD = {"kind": list("aabbcc"), "age": [1, 1, 2, 2, 3, 3], "mass": [1, 2, 4, 7, 8, 11]}


@pytest.mark.parametrize(
    "encoding",
    [
        {"x": {"field": "m"}},
        {"y": {"field": "said"}},
        {"color": {"field": "said"}},
        {"shape": {"field": "m"}},
        {"row": {"field": "said"}},
        {"x": M | {"scale": {"zero": False}, "axis": {"format": ".2f"}}},
        {"x": M | {"axis": {"values": [0, 7.53], "format": ".2f"}}},
        {"color": M | {"legend": {"format": ".2f"}}},
    ],
    ids=str,
)
def test_a_label_that_states_a_withheld_answer_stops_the_build(lessons, encoding):
    inside = chart({"transform": MEAN, "mark": "point", "encoding": encoding})
    [(_, said)] = lessons.problems(asking("pets.y.mean", inside))
    assert "gives away the withheld answer" in said


@pytest.mark.parametrize("channel", ["y", "size", "color"])
def test_a_round_tick_gives_nothing_away(lessons, channel):
    table = {"age": [1, 2, 3, 4], "mass": [12.31, 12.42, 12.58, 12.69]}
    spec = encoded(**{channel: Y | {"scale": {"zero": False}}})
    assert {"12.5", "12.50"} & {
        *texts(lessons.html(asking("pets.y.mean", chart(spec)), table=table))
    }


@pytest.mark.parametrize("op", ["rank", "dense_rank", "row_number", "count"])
def test_altair_may_name_no_field(lessons, op):
    ranked = alt.Chart().transform_window(id=f"{op}()", sort=[{"field": "age"}])
    spec = ranked.mark_text().encode(text="id:Q").to_dict()
    assert sorted(texts(lessons.html(chart(spec)))) == list("12345")


@pytest.mark.parametrize(("mark", "by"), [("bar", "kind"), ("point", "kind"), ("line", "age")])
def test_a_spec_saved_from_a_summary_is_refused(lessons, mark, by):
    whole = pd.DataFrame(HERD)
    means = alt.Chart(whole.groupby(by).mass.mean().reset_index(), mark=mark).encode(x=by, y="mass")
    for saved in (means, means + means.mark_text().encode(text="mass")):
        [(_, said)] = lessons.problems(chart(saved.to_dict()), table=HERD)
        assert f'one row for each "{by}"' in said and "Aggregate in the spec" in said
    assert "<svg" in lessons.html(chart(means.to_dict(), id="saved"))
    for sound in (means.encode(y="mean(mass)"), means.properties(data=whole)):
        assert "<svg" in lessons.html(chart(sound.to_dict()), table=HERD)


@pytest.mark.parametrize(("side", "other", "groups"), [("y", "x", 3), ("x", "y", 20)])
def test_boxes_do_not_overlap(lessons, side, other, groups):
    table = {"age": [n // 4 for n in range(4 * groups)], "mass": [1, 2, 3, 4] * groups}
    spec = {"mark": "boxplot", "encoding": {side: {"field": "age"}, other: Y}}
    svg = first_picture(lessons.html(chart(spec), table=table))
    found = re.findall(r'd="M([\d.]+),([\d.]+)h([\d.]+)v([\d.]+)h', svg)
    at = "xy".index(side)
    boxes = sorted({(float(box[at]), float(box[at + 2])) for box in found})
    assert len(boxes) == groups and boxes[0][0] + boxes[0][1] < boxes[1][0]


def test_there_is_no_comma_below_ten_thousand_unless_asked_for(lessons):
    table = {"age": [1870, 1900, 1970], "mass": [0, 20_000, 30_000]}
    year = X | {"scale": {"zero": False}}
    drawn = texts(lessons.html(chart(encoded(x=year, color=year)), table=table))
    assert {"1870", "5000", "10,000"} <= {*drawn} and not any(t.startswith("1,") for t in drawn)
    asked = encoded(x=year | {"axis": {"format": ",d"}})
    assert "1,870" in texts(lessons.html(chart(asked), table=table))


@pytest.mark.parametrize(
    ("step", "field", "label"),
    [
        ({"fold": ["mass"]}, "key", "mass"),
        ({"aggregate": [{"op": "count", "as": "n"}], "groupby": ["kind"]}, "kind", "b"),
    ],
)
def test_short_categories_from_a_transform_are_level(lessons, step, field, label):
    spec = POINTS | {"transform": [step], "encoding": {"x": {"field": field}}}
    svg = first_picture(lessons.html(chart(spec), table=HERD))
    assert "rotate" not in re.search(f"<text[^>]*>{label}<", svg)[0]
