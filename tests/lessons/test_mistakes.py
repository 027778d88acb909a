"""Nothing mistyped is published, and each mistake is named once, on its own line."""

import pytest

from sitegen.lessons.render import LessonError

CASES = [
    ("a\n{{pets.n}}", 2, "{{ pets.n }}"),
    ("a\n{{ pets.n } b", 2, '"{{" is never closed'),
    ("{ pets.n }}", 1, "closes no value"),
    ("{{ }}", 1, "no expression"),
    ("{% if a %}", 1, "statements"),
    ("$y = {{pets.slope}}$", 1, "{{ pets.slope }}"),
    ("a\nb {{ pest.n }}", 2, 'Closest match: "pets"'),
    ("$$\na\n{{ pets.slop }}\n$$", 3, 'Closest match: "slope"'),
    ("- a\n  > b\n  > $\\alhpa$", 3, 'Closest match: "\\alpha"'),
    ("| a |\n|---|\n| 1 |\n| {{ no }} |", 4, 'unknown name "no"'),
    ("$$\na\n\nb", 1, '"$$" is never closed'),
    ("\\begin{align}\na", 1, "\\end{align}"),
    ("a\n$ \\hat y $", 2, "outside any formula"),
    ("$a \\label{b}$", 1, "only display maths"),
    ("a\n\n```\nb", 3, "code is never closed"),
    ("<!-- a\n\nb", 1, "-->"),
    ("a **bold ** b", 1, '"**" is never closed'),
    ("##Heading", 1, "needs a space"),
    ("a\n[b](c.md", 2, "not complete"),
    ("[b] (c.md)", 1, "not complete"),
    ("a\n[b][sorce]\n\n[source]: c.md", 2, 'Closest match: "source"'),
    ("a[^nte][^note]\n\n[^note]: b", 1, 'Closest match: "note"'),
    ("a[^n]\n\n[^n]: b\n[^n]: c", 4, "already defined"),
    ("[a](b{{ 1 }}.md)", 1, "an address cannot hold"),
    ('<div onclick="{{ 1 }}">', 1, '"onclick" cannot hold'),
    ("| a | b |\n|---|---|\n| 1 | 2 | 3 |", 3, "3 cells"),
    ("| a | b |\n|---|\n| 1 | 2 |", 1, "2 headings"),
    ("> [!NOTES]\n> a", 1, 'Closest match: "NOTE"'),
    ("It is [[ longer | shorter ]].", 1, "blank"),
    ("- [if 1 > 0] a\n- [ ] b", 1, "right choice"),
    ("- [ ] a\n- [else] b", 2, "right choice"),
    ("a\n// solution\nb", 2, '"/// solution"'),
    ("a\n/ / / figure | scatter", 2, '"/// figure"'),
    ("\\\\\\ solution", 1, '"/// solution"'),
    ("///note\na\n///", 1, '"/// note"'),
    ("/// note Title\na\n///", 1, '"/// note | Title"'),
    ("::: {.callout-note}\na", 1, '"/// note"'),
    ("!!! note\n    a", 1, '"/// note"'),
    ("a\n\n```{solution} ex-1\nIt is 4.\n```", 3, '"/// solution"'),
    ("- a\n  ~~~ {solution-start}\n  4\n  ~~~", 2, '"/// solution"'),
    ("````{dropdown} Answer\n```{r}\n4\n```\n````", 1, '"/// details"'),
    ("```{.solution}\n4\n```", 1, '"/// solution"'),
    (":::{exercise}\n:label: a\nb\n:::", 1, '"/// exercise"'),
    ("::: {#sol-one}\n4\n:::", 1, '"/// solution"'),
    ("::: {.callout-tip collapse=true}\na\n:::", 1, '"/// tip"'),
    ("```{r fit, echo=FALSE}\nlm(y ~ x)\n```", 1, "{{ fit.slope }}"),
    ("```{code-cell} ipython3\n1\n```", 1, "{{ fit.slope }}"),
    ("```{math}\nx\n```", 1, "$$x$$"),
    ("```{figure} a.png\n```", 1, "![description]"),
    ("```{margin}\na\n```", 1, '"/// note"'),
    ("a\nIt is `r round(b, 2)`.", 2, "{{ fit.slope }}"),
    ("It is `{python} b`.", 1, "{{ fit.slope }}"),
    ("See {numref}`fig-a`.", 1, "[](#id)"),
    ("{{< video https://example.org/a.mp4 >}}", 1, '"/// video"'),
    ("/// soluton\na\n///", 1, 'Closest match: "solution"'),
    ("/// scatter\n///", 1, '"/// figure | scatter"'),
    ("/// hint\na\n///", 1, "belongs directly in an exercise"),
    ("/// note\na\n\n/// tip\nb\n///", 1, '"/// note" is never closed'),
    ("/// note\n//// solution\na\n///", 2, '"//// solution" is never closed'),
    ("/// note\na\n////", 3, 'closed by "///", not "////"'),
    ("a\n///", 2, "closes no block"),
    ("/// note\n    idd: a\n///", 2, 'Closest match: "id"'),
    ("/// note\n    Some text.\n///", 2, "only options"),
    ("/// table\nfit: pets\n///", 2, "slipped"),
    ("/// table\n  fit: pets\n///", 2, "slipped"),
    ("/// table\n\n    fit: pets\n///", 3, "slipped"),
    ("/// table\n    fit: pets\nlimt: 3\n///", 3, "slipped"),
    ("/// table\n    fit: pets\nCaption\n    limit: 3\n///", 4, "slipped"),
    ("/// solution\n- a\nwithhold: true\n///", 3, "slipped"),
    ("/// solution\na\nWithold: true\n///", 3, "slipped"),
    ("![a](attachment:a.png)", 1, "beside the lesson"),
    ("![a](a.png){width=50%}", 1, "attributes in braces"),
    ("withhold: true", 1, "slipped"),
    ("/// table\n    fit: pest\n///", 2, 'there is no fit "pest". Closest match: "pets"'),
    ("/// table\n    fit: pets\n    columns: [x, residul]\n///", 3, 'Closest match: "residual"'),
    ("/// table\n    fit: pets\n    rows: [Catt]\n///", 3, 'Closest match: "Cat"'),
    ("/// table\n    fit: pets\n    limit: {{ nope }}\n///", 3, 'unknown name "nope"'),
    ("/// table\n    data: pets\n///", 1, '"columns"'),
    ("/// figure | scater\n    fit: pets\n///", 1, 'Closest match: "scatter"'),
    ("/// figure | scatter\n    id: a\n    fit: pest\n///", 3, 'Closest match: "pets"'),
    ("/// figure | scatter\n    fit: pets\n    highlight: Catt\n///", 3, 'Closest match: "Cat"'),
    ("/// figure | scatter\n    fit: pets\nhighlight: Cat\n///", 3, "slipped"),
    ("/// report | verdict\n    fit: pets\n///", 1, 'Closest match: "verdicts"'),
    ("/// video | A\n    url: javascript:go()//a.mp4\n///", 2, "https://"),
    ("/// definition\na\n///", 1, "needs a term"),
    ("## A {#b}\n$$c \\label{b}$$", 2, 'the id "b" is already used on line 6'),
    ("/// note\n" * 17 + "///\n" * 17, 17, "16 deep"),
    ("> " * 17 + "a", 1, "16 deep"),
    ("*a* " * 600, 1, "1,000 Markdown signs"),
]


@pytest.mark.parametrize(("source", "line", "words"), CASES, ids=[case[0][:30] for case in CASES])
def test_one_mistake_is_one_message(lessons, source, line, words):
    ((found_line, message),) = lessons.problems(source)
    assert words in message
    assert found_line == line


@pytest.mark.parametrize(
    ("front", "line", "words"),
    [
        ("fits:\n  f: {data: pets, x: agee, y: mass}", 3, 'Closest match: "age"'),
        ("fits:\n  f: {data: pet, x: age, y: mass}", 3, 'Closest match: "pets"'),
        ("fits:\n  f:\n    data: pets\n    degre: 2", 5, 'Closest match: "degree"'),
        ("fit:\n  f: {data: pets}", 2, 'Closest match: "fits"'),
        ("fits:\n  f: {data: pets", 3, "not valid YAML"),
        ("fits:\n  f: {from: f}", 3, "itself"),
        ("fits:\n  f: {line: [{{ nope }}, 1]}", 3, 'unknown name "nope"'),
    ],
)
def test_a_broken_fit_does_not_cascade(lessons, front, line, words):
    rest = "\nvalues:\n  v: f.slope\nexpect: [v > 0]\n---\n"
    rest += "{{ v }} ${{ f.r }}$\n/// table\n    fit: f\n///"
    ((found_line, message),) = lessons.problems(f"---\n{front}{rest}")
    assert words in message
    assert found_line == line


def test_a_flood_of_mistakes_is_cut_short(lessons):
    with pytest.raises(LessonError) as raised:
        lessons.page("{{ nope }}\n" * 1000)
    assert len(raised.value.problems) == 201
    assert "only the first 200" in raised.value.problems[-1].message


def test_one_run_shows_every_stage(lessons):
    source = """
        ---
        titel: A
        fits:
          pets: {data: pets, x: age, y: mass}
        expect:
          - pets.slope > 3
        ---
        {{x}} and
        $\\nope$
        /// tabel
        {{ pets.m }}
        ///
        /// figure | scatter
            fit: pets
            highlight: 99
        ///
    """
    assert [line for line, _ in lessons.problems(source)] == [2, 6, 8, 9, 10, 11, 15]


@pytest.mark.parametrize(
    ("claim", "facts"),
    [
        ("f.slope > f.intercept + 2", "f.slope is 2 and f.intercept + 2 is 3."),
        ("0 < f.n < 5", "f.n is 5."),
        ("f.slope > f.slope + 0.00001", "f.slope is 2 and f.slope + 0.00001 is 2.00001."),
        ("(f.slope < 0 or f.x.name == 'a > b')", 'f.slope is 2 and f.x.name is "age".'),
    ],
)
def test_a_false_claim_shows_each_side(lessons, claim, facts):
    source = f"---\nfits:\n  f: {{data: pets, x: age, y: mass}}\nexpect:\n  - {claim}\n---"
    assert lessons.problems(source) == [(5, f"the lesson expects {claim}, but {facts}")]


@pytest.mark.parametrize(
    "source", ["title: A\n---\nText", "--\ntitle: A\n--\n", "+++\ntitle = 'A'\n+++"]
)
def test_mistyped_front_matter(lessons, source):
    assert "front matter goes between" in lessons.problems(source, front="")[0][1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Let $ x $ be", "shown as it is typed"),
        ("    {{ pets.n }}", "they are code"),
        ("/// note\n\n    Text\n///", "they are code"),
        ("[^a]: b", "nothing cites"),
        ("/// video | A\n    url: a.mp4\n///", "no transcript"),
    ],
)
def test_warnings(lessons, source, words):
    (warning,) = lessons.page("Text\n\n" + source).warnings
    assert words in warning.message


@pytest.mark.parametrize(
    "source",
    [
        "/// solution\nAnswer: 5\n///",
        "/// note\nThe\nanswer\\: 5\n///",
        r"Open C:\Users\me or file:///",
        "#1 costs $5 and x**2, 0.4** is starred",
        "$\\frac{{x}_i}{2} {{n}}$",
        "// a comment",
        "`r squared`, `r * sd_y`, `r = 0.5` and ``r mean(x)``",
        "````text\n```{r}\n1\n```\n````",
        "/// table\n    fit: pets\nData: invented.\n///",
        "- a\n\n      b*c*d",
    ],
)
def test_ordinary_text_is_no_mistake(lessons, source):
    assert lessons.page(source).warnings == ()
