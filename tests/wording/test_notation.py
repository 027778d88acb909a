"""Numbers in other languages, and the browser's formatter against Python's."""

from decimal import Decimal

import pytest
from babel.localedata import locale_identifiers
from babel.numbers import format_decimal
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sitegen.expressions.display import as_latex
from sitegen.lessons.plain_text import plain_text
from sitegen.render import assets
from sitegen.render.maths import mathml
from sitegen.wording import numbers, words
from sitegen.wording.notation import ENGLISH, notation_of, written_in
from sitegen.wording.numerals import forms_in, numerals_in
from tests.conftest import in_new_process

# "_" is a no-break space, and "^" a narrow one.
WRITTEN = {
    "en": "−1,234,567.5 | 1200 | 1,200 rows | 7.5% | −€2.5 | < 0.0001 | 1.5, 2 and 3",
    "de": "−1.234.567,5 | 1200 | 1200 rows | 7,5_% | −2,5_€ | < 0,0001 | 1,5; 2 and 3",
    "es": "−1.234.567,5 | 1200 | 1200 rows | 7,5_% | −2,5_€ | < 0,0001 | 1,5; 2 and 3",
    "fr": "−1^234^567,5 | 1200 | 1200 rows | 7,5_% | −2,5_€ | < 0,0001 | 1,5; 2 and 3",
    "sv": "−1_234_567,5 | 1200 | 1200 rows | 7,5_% | −2,5_€ | < 0,0001 | 1,5; 2 and 3",
    "de-CH": "−1'234'567.5 | 1200 | 1200 rows | 7.5% | −€_2.5 | < 0.0001 | 1.5, 2 and 3",
    "en-IN": "−12,34,567.5 | 1200 | 1,200 rows | 7.5% | −€2.5 | < 0.0001 | 1.5, 2 and 3",
    "pt-BR": "−1.234.567,5 | 1200 | 1200 rows | 7,5% | −€_2,5 | < 0,0001 | 1,5; 2 and 3",
    "ar": "−1,234,567.5 | 1200 | 1,200 rows | 7.5% | −2.5_€ | < 0.0001 | 1.5, 2 and 3",
    "tr": "−1.234.567,5 | 1200 | 1200 rows | %7,5 | −€2,5 | < 0,0001 | 1,5; 2 and 3",
}
languages = st.sampled_from(list(WRITTEN))
values = st.builds(
    lambda digits, power: float(f"{digits}e{power}"),
    st.integers(-(10**14), 10**14) | st.integers(-9999, 9999),
    st.integers(-20, 8),
)


def language(tag):
    return written_in(notation_of(tag))


@pytest.mark.parametrize("tag", WRITTEN)
def test_each_language_has_its_own_marks(tag):
    with language(tag):
        shown = [
            numbers.exact(-1234567.5),
            numbers.show(1200),
            words.count(1200, "row"),
            numbers.percent(0.075),
            words.amount(numbers.show(-2.5), "€"),
            numbers.p_value(0),
            words.listing(map(numbers.show, [1.5, 2, 3])),
        ]
        assert numbers.plain(-1234567.5, 2) == "-1234567.50"
    assert " | ".join(shown) == WRITTEN[tag].replace("_", "\xa0").replace("^", "\u202f")


def test_a_tag_is_known_by_as_much_of_it_as_can_be():
    german = notation_of("de")
    assert [notation_of(tag) for tag in ("DE", "de-XX", "de-DE-u-co-phonebk")] == [german] * 3
    assert notation_of("en-GB-oxendict") == notation_of("en-Latn-US") == ENGLISH
    assert notation_of("xx") is None


def test_english_does_not_wait_for_babel():
    code = """if True:
        import sys
        from sitegen.wording.notation import notation_of
        notation_of("en-GB")
        print("babel" in sys.modules)"""
    assert in_new_process(code, 0) == "False\n"


@given(st.sampled_from(sorted(locale_identifiers())))
def test_a_long_number_is_as_babel_writes_it_and_reads_back(name):
    with language(name.replace("_", "-")):
        shown = numbers.exact(123456789.25)
        assert forms_in(shown) == ["123456789.25"]
    # Babel drops a pair of Swiss apostrophes, which it takes for quotation marks.
    assert shown.replace("'", "") == format_decimal(Decimal("123456789.25"), locale=name)


@settings(max_examples=200)
@given(languages, values, st.integers(0, 5))
def test_what_is_written_reads_back_from_prose_and_from_maths(tag, value, decimals):
    with language(tag):
        shown = numbers.Formatted(value, lambda: numbers.fixed(value, decimals))
        for html in (numbers.show(shown), mathml(as_latex(shown))):
            (numeral,) = numerals_in(plain_text(f"<p>It is {html}, or so.</p>"))
            assert "-" * numeral.is_negative + numeral.digits == numbers.plain(value, decimals)


@pytest.mark.parametrize(
    ("tag", "typed", "forms"),
    [
        ("de", "0,125 or 0.125, 12,5 %", ["0.125", "0.125", "12.5%"]),
        ("de", "25.000 or 25,000", ["25000", "25.000", "25.000", "25000"]),
        ("de", "1.234,5 or 1,234.5 or 1,234,567", ["1234.5", "1234.5", "1234567"]),
        ("fr", "12 345,6", ["12", "345.6", "12345.6"]),
        ("de-CH", "12’345.6 or 12'345.6", ["12345.6", "12345.6"]),
        ("en-IN", "1,23,456 or 123,456", ["123456", "123456"]),
        ("tr", "%12,5", ["12.5%"]),
        ("en", "1,5 or 1.234", ["1", "5", "1.234"]),
    ],
)
def test_a_typed_number_has_every_reading_that_a_teacher_may_mean(tag, typed, forms):
    with language(tag):
        assert forms_in(typed) == forms


def test_a_decimal_comma_is_part_of_its_number_in_maths():
    with language("fr"):
        assert "<mn>25\u202f000,5</mn>" in mathml(as_latex(numbers.Precise(25000.5, 6)))
        assert mathml("0,5") == mathml("0{,}5") == "<math><mn>0,5</mn></math>"
        assert "<mo>,</mo>" in mathml("(1, 2)")
    assert "<mo>,</mo>" in mathml("0,5")


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@settings(max_examples=60)
@given(languages, st.lists(values, min_size=30, max_size=30), st.integers(-2, 9))
@example("de", [0, -0.0, 2.675, 9.996, 999.5, 9999.5, -0.0004, 0.1 + 0.2, 1e15, 9.9996e-6], 2)
def test_the_browser_writes_what_python_does(blank_page, tag, some, decimals):
    def in_python(v):
        shown = [numbers.show(v), numbers.show(v, 2), numbers.exact(v), numbers.fixed(v, decimals)]
        counted = words.count(int(v % 1e7), "row")
        return [words.separated(shown), numbers.percent(v, 0), counted]

    with language(tag):
        blank_page.evaluate(f"() => {{ {assets.script('explorer')} }}")
        expected = list(map(in_python, some))
    written = blank_page.evaluate(
        """([values, rows, decimals]) => {
            const { count, exact, fixed, percent, separated, show } = sitegen.numbers;
            return values.map((v, at) => [
                separated([show(v), show(v, 2), exact(v), fixed(v, decimals)]),
                percent(v),
                count(rows[at], "row"),
            ]);
        }""",
        [some, [int(v % 1e7) for v in some], decimals],
    )
    assert written == expected
