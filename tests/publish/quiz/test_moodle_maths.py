"""Formulas in a Moodle export, as its parser and MathJax read them."""

import json
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from sitegen.publish.quiz.export import export_quiz
from sitegen.render.maths import mathml
from sitegen.render.maths_tex import maths_tex
from sitegen.render.maths_tree import maths_tree
from tests.conftest import ROOT, unavailable
from tests.publish.quiz.conftest import numeric
from tests.publish.quiz.importers import formulas, read_moodle, words

TYPED = {
    r"\sqrt{1-0.644^2}": r"\sqrt{1 - 0.644^{2}}",
    r"\hat y = a + b\,\bar x_i": r"\hat{y} = a + b\,\bar{x}_{i}",
    r"\newcommand{\sq}[1]{#1^2}\def\b{\beta}\sq\b": r"\beta^{2}",
    r"\SE(b) \cdot 5\degree": r"\mathrm{SE}(b) \cdot 5{}^{\circ}",
    r"\bm x \in \R": r"\boldsymbol{x} \in \mathbb{R}",
    r"\left\{\frac{a}{b}\middle|c\right.": r"\left\lbrace\frac{a}{b}\middle|c\right.",
    r"\sum_{i=1}^n x_i'": r"\sum_{i=1}^{n}x_{i}^{\prime}",
    r"\text{a\_b 5\% \{c\}}": r"\text{a}{\_}\text{b 5}{\%}\text{ }{\lbrace}\text{c}{\rbrace}",
    r"a &= 1{,}000 \\ &< [b]": r"\begin{aligned}a & = 1{,}000 \\ & \lt [b]\end{aligned}",
    r"\boxed{\cancel x}": r"\boxed{\require{cancel}\cancel{x}}",
    r"\textcolor{red}{x}": r"\style{color:#FF0000}{x}",
}
OTHERS = [
    r"\underbrace{a+b}_{\text{fit}} \overbrace{c}^d \overset{?}{=} \underline{e} \widetilde{fg}",
    r"\begin{cases} 1 & \text{if } x \ge 0 \\ [0] & \textbf{not} \end{cases}",
    r"\begin{array}{l|r} a & b \\ \hline c & d \end{array} \begin{pmatrix} 1 \\ 2 \end{pmatrix}",
    r"\binom{n}{k} \dfrac12 \sqrt[3]{x} \Bigl[ \bigr) \|x\| \lim_{n \to \infty} \argmin_b f",
    r"\mathbf{X}^\top \boldsymbol\beta \sim \mathcal{N}(\mu, \varepsilon) \ell \Gamma \varphi",
    r"{}_a^b X \int_0^1 \sum\nolimits_i \phantom{x} a\!b\quad c\hspace{2cm}d \pmod 3 \# \$ \&",
    r"\text{1:SA:=x} \text{a\textbackslash(b} \xrightarrow{c} x''",
]


@pytest.fixture(scope="module")
def typeset():
    if not (shutil.which("node") and (ROOT / "node_modules" / "mathjax").is_dir()):
        unavailable("MathJax is not here: install it with `npm install`")

    def typeset(formulas):
        script = Path(__file__).with_name("mathjax.mjs")
        printed = subprocess.check_output(["node", script], input=json.dumps(formulas).encode())
        drawn = dict(zip(formulas, json.loads(printed), strict=True))
        assert [tex for tex, markup in drawn.items() if "<merror" in markup] == []
        return list(drawn.values())

    return typeset


def letters(node):
    own = unicodedata.normalize("NFKC", node.text if node.tag != "mo" else "")
    return "".join([*filter(str.isalnum, own), *map(letters, node.children)])


@pytest.mark.parametrize("typed", TYPED)
def test_tex_is_plain_and_has_no_macro(typed):
    assert maths_tex(mathml(typed)) == TYPED[typed]


def test_mathjax_draws_what_the_page_does(typeset):
    pages = [mathml(typed, display=True) for typed in [*TYPED, *OTHERS]]
    for page, drawn in zip(pages, typeset([maths_tex(page) for page in pages]), strict=True):
        assert letters(maths_tree(drawn)) == letters(maths_tree(page))


def test_the_shipped_course_is_typeset_and_has_what_it_cites(typeset, tmp_path):
    lessons = [*sorted((ROOT / "content" / "lessons").glob("*.md")), ROOT / "content" / "exam.md"]
    made = export_quiz(lessons, "moodle", tmp_path / "quiz.xml")
    questions = read_moodle(tmp_path / "quiz.xml")
    answers = (a for q in questions for asked in (q, *q.gaps) for a in asked.answers)
    texts = [t for q in questions for t in (q.text, q.solution, *q.hints)]
    texts += (text for answer in answers for text in (answer.text, answer.feedback))
    assert len(typeset(sorted({tex for text in texts for tex in formulas(text)}))) > 100
    assert [warning for warning in made.warnings if 'links to "#' in warning.message] == []
    by_title = {question.name.partition(": ")[2]: question.text for question in questions}
    assert by_title["Anscombe’s quartet"].count("<img") == 4
    assert "<table" in by_title["Report it both ways"]
    assert "<table" in by_title["Against the tide"]


def test_macros_values_and_the_language_reach_every_place(export):
    maths = r"$\half {{ 1234.5 * 10 | decimals(1) }}$"
    table = f"//// table\n{maths}\n\n| {maths} |\n| - |\n| {maths} |\n////"
    helps = f"//// hint\n{maths}\n////\n//// solution\n${maths}$\n////"
    text = f"/// exercise | choice\n{table}\n\n- [x] {maths}\n    > {maths}\n- [ ] no\n{helps}\n///"
    settings = "title = 'C'\nlanguage = 'de'\n[macros]\nhalf = '\\frac12'"
    (question,), _ = export("moodle", text, files={"content/course.toml": settings})
    (right,) = (answer for answer in question.answers if answer.grade)
    places = [question.text, right.text, right.feedback, *question.hints, question.solution]
    assert formulas("".join(places)) == [r"\frac{1}{2}12.345{,}0"] * 7
    assert question.solution.count(r"\[") == 1


def test_tex_survives_in_an_embedded_choice(export):
    maths = r"$\{a\} \# \sim \frac{b}{c} \begin{matrix} 1 & 2 \\ 3 & 4 \end{matrix}$"
    part = f"//// part | choice\nQ\n\n- [x] {maths}\n    > {maths}\n- [ ] no\n////\n"
    (question,), _ = export("moodle", f"/// exercise\n{part * 2}///")
    (right,) = (answer for answer in question.gaps[0].answers if answer.grade)
    assert formulas(right.text) == formulas(right.feedback) == [maths_tex(mathml(maths[1:-1]))]


def test_pop_ups_and_lists_spell_formulas_out(export):
    feedback = "///// feedback\n    answer: 2\nThat is $\\sqrt{1 - r^2}$.\n/////\n"
    number = f"//// part | numeric\n    answer: 1\nQ\n{feedback}////\n"
    blanks = "//// part | blanks\n[[ *$\\sqrt{2}$ | $\\frac{1}{2}$ | `\\(x\\)` ]]\n////\n"
    (question,), _ = export("moodle", f"/// exercise\n{number}{blanks}///")
    assert words(question.gaps[0].mark("2").feedback) == "That is √(1 − r²)."
    entries = [answer.text for answer in question.gaps[1].answers]
    assert sorted(map(words, entries)) == ["1/2", r"\(x\)", "√2"]
    assert formulas("".join(entries)) == []


def test_text_that_looks_like_tex_stays_text(export):
    code = r"\(a\) \[b\] $$c$$ \begin{d} {"
    question = f"`{code}` *and* $x^2$ ![`{code}`](dot.png)"
    (question,), _ = export("moodle", numeric(1, question), files={"content/dot.png": b"dot"})
    assert formulas(question.text) == ["x^{2}"]
    assert words(question.text).startswith(code)
    # The filter reads the HTML as it is, and escapes any tag that it finds between braces.
    assert [question.text.count(sign) for sign in (r"\(", r"\[", "$$", "{")] == [1, 0, 0, 1]
