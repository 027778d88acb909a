import pytest

from sitegen.lessons.plain_text import plain_text, readable_text
from sitegen.render.maths import mathml
from sitegen.render.maths_lines import fit_for_paper


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{2}", "1/2"),
        (r"b = r \frac{\SD_y}{\SD_x}", "b = r SD_y/SD_x"),
        (r"\sqrt{\frac1{n-2} \sum e^2}", "√(1/(n−2) ∑ e²)"),
        (r"\hat y = -3 + (-2)x_1", "y\u0302 = −3 + (−2)x₁"),
        (r"e^{a+bx} < 10^{-3}", "e^(a+bx) < 10⁻³"),
        (r"\frac{\Cov(x, y)}{1{,}000}", "Cov(x,y)/1,000"),
        (r"a \ln x", "a ln x"),
        (r"a &= 1 \\ b &= 2", "a = 1; b = 2"),
    ],
)
def test_a_formula_reads_as_one_line(latex, text):
    assert readable_text(mathml(latex)) == text


def test_a_teachers_broken_mathml_is_still_text():
    assert readable_text("<math></mi></mi><mfrac><mn>1</mn></math> &lt;b&gt;").endswith("<b>")


def test_a_formula_cut_for_paper_has_the_same_text():
    whole = mathml(" + ".join(rf"\frac{{x_{n}}}{{2}}" for n in range(30)))
    cut = fit_for_paper(whole)
    assert cut.count("<math") > 3
    assert (readable_text(cut), plain_text(cut)) == (readable_text(whole), plain_text(whole))
