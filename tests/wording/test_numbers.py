import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.wording import latex, numbers, words
from sitegen.wording.equations import Written, equation


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0448861, "0.0449"), (-5.8325, "−5.83"), (2347.71, "2348"), (1234567.8, "1,234,568"),
        (63.0, "63"), (4.5, "4.5"), (0.50009, "0.500"), (9.996, "10.0"), (2.675, "2.68"),
        (1 + 3e-12, "1"),
        (0.1 + 0.2, "0.3"), (-0.0, "0"), (3.161e-15, "3.16 × 10⁻¹⁵"), (2e20, "2 × 10²⁰"),
        (float("nan"), "undefined"), (None, "undefined"),
    ],
)  # fmt: skip
def test_show(value, text):
    assert numbers.show(value) == text


@given(st.floats(allow_nan=False, min_value=-1e300, max_value=1e300, allow_subnormal=False))
def test_a_shown_number_is_within_half_a_percent(value):
    assert numbers.as_shown(value) == pytest.approx(value, rel=0.005, abs=0)


def test_fixed_and_percent():
    assert [numbers.fixed(v, 2) for v in (-0.001, 0.125, 3)] == ["0.00", "0.13", "3.00"]
    assert [numbers.percent(v) for v in (0.7334, 0.99987, 1)] == ["73.3%", "99.99%", "100%"]


def test_a_half_rounds_up_however_it_was_reached():
    halves = (4.15, 22 - 17.85, 1022 - 1017.85, 100_022 - 100_017.85)
    assert {numbers.fixed(half, 1) for half in halves} == {"4.2"}
    assert {numbers.show(-half, 2) for half in halves} == {"−4.2"}
    assert numbers.fixed(4.1499999, 1) == "4.1"
    assert [numbers.roughly(ratio) for ratio in (1.25, 4.5, 25)] == ["1.5", "5", "30"]


def test_an_equation_never_adds_a_negative():
    x = Written("x", "x")
    line = equation(Written("ŷ", r"\hat{y}"), [(-12345.0, None), (-2.0, x)])
    assert (line.text, line.latex) == ("ŷ = −12,345 − 2x", r"\hat{y} = -12{,}345 - 2\,x")
    assert latex.number(numbers.show(-1e-9)) == r"-1 \times 10^{-9}"


def test_units():
    given = [("1", "days"), ("1", "miles per gallon"), ("1", "ms"), ("−3", "$"), ("5", "%")]
    assert [words.amount(*pair) for pair in given] == [
        "1 day", "1 mile per gallon", "1 ms", "−$3", "5%",
    ]  # fmt: skip
    assert words.listing("abcde", most=2) == "a, b and 3 more"
