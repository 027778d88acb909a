import pytest

from sitegen.problems import Place, SitegenError
from sitegen.render.maths import mathml


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\begin{bmatrix}a\\b\\ \end{bmatrix}", r"\begin{bmatrix}a\\b\end{bmatrix}"),
        (r"\mbox{a b}", r"\text{a b}"),
        (r"\SD(x)", r"\operatorname{SD}(x)"),
        (
            r"\begin{align*}a&=b\nonumber\\c&=d\end{align*}",
            r"\begin{aligned}a&=b\\c&=d\end{aligned}",
        ),
        (r"\begin{eqnarray}a&=&b\end{eqnarray}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"a \\ b", r"\begin{gathered}a\\b\end{gathered}"),
        (r"a &= b \\ &= c", r"\begin{aligned}a&=b\\&=c\end{aligned}"),
        (r"\text{SD of $x$ here}", r"\text{SD of }x\text{ here}"),
        ("a % a comment with a {\n+ b", "a + b"),
    ],
)
def test_common_latex_is_understood(typed, meant):
    assert mathml(typed, display=True) == mathml(meant, display=True)


def test_text_stays_text():
    assert "<script" not in mathml(r"\text{<script>}")


@pytest.mark.parametrize(
    ("latex", "line", "words"),
    [
        ("é ŷ ŷ ŷ ŷ ŷ\n\\frca\n{1}\n{2}", 8, r'unknown command "\frca". Closest match: "\frac".'),
        (r"\frac{a", 7, "closing token"),
        ("a\n= 95% of b", 8, "per cent"),
        ("{" * 60 + "}" * 60, 7, "50 deep"),
        ("x" * 20_001, 7, "20,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_have_their_own_line(latex, line, words):
    with pytest.raises(SitegenError) as raised:
        mathml(latex, place=Place("a.md", 7))
    assert words in raised.value.problems[0].message
    assert raised.value.problems[0].place == Place("a.md", line)
