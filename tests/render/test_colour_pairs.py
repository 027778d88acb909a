import pytest

from sitegen.render.colour_pairs import with_fallbacks


def test_a_colour_may_have_commas_of_its_own():
    css = with_fallbacks("a { border: 1px solid light-dark( rgb(1, 2, 3),var(--b, red) ) }")
    assert css.endswith("var(--if-light, rgb(1, 2, 3)) var(--if-dark, var(--b, red))) }")


def test_a_course_may_keep_to_one_scheme():
    assert "--if-light: initial; --if-dark: ;" in with_fallbacks(":root { color-scheme: light }")


@pytest.mark.parametrize(
    "css",
    [
        "@supports (color: light-dark(red, red)) { a { color: red } }",
        "@media (prefers-color-scheme: dark) { a { color-scheme: light dark; } }",
        "/* light-dark() */ a { color: light-dark(red, blue",
    ],
)
def test_what_is_no_pair_of_colours_is_left_alone(css):
    assert with_fallbacks(css) == css
