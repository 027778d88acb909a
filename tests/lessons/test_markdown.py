"""Markdown as people write it for GitHub and Jupyter."""

import re

import pytest

from sitegen.lessons.syntax.spans import scan


@pytest.mark.parametrize("indent", ["  ", "   ", "    ", "\t", "\xa0\xa0"])
@pytest.mark.parametrize(("marker", "tag"), [("-", "ul"), ("1.", "ol")])
def test_sub_lists_nest_however_they_are_indented(lessons, indent, marker, tag):
    html = lessons.html(f"Text\n{marker} a\n{indent}{marker} b\n{indent * 2}- c\n{marker} d")
    inner = f"<{tag}><li>b<ul><li>c</li></ul></li></{tag}>"
    assert html == f"<p>Text</p><{tag}><li>a{inner}</li><li>d</li></{tag}>"


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("3. a\n4) b", '<ol start="3"><li>a</li><li>b</li></ol>'),
        ("It was\n1984. Then", "<p>It was\n1984. Then</p>"),
        ("- a\n\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("- a\nb\n\nc", "<ul><li>a\nb</li></ul><p>c</p>"),
        ("- a\n1. b", "<ul><li>a</li></ul><ol><li>b</li></ol>"),
        ("> a\nb\n> - c", "<blockquote><p>a\nb</p><ul><li>c</li></ul></blockquote>"),
        ("a\n\n* * *\nb", "<p>a</p><hr><p>b</p>"),
        ("Big\n---\n## C# ##", '<h2 id="big">Big</h2><h2 id="c">C#</h2>'),
        ("# One\n## Two", '<h2 id="one">One</h2><h3 id="two">Two</h3>'),
        ("~~a~~ **b** _c_ a_b_c", "<p><del>a</del> <strong>b</strong> <em>c</em> a_b_c</p>"),
        ('"{{ 1 }}" {{ 2 }}\'s', "<p>&ldquo;1&rdquo; 2&rsquo;s</p>"),
        ("a\\\nb", "<p>a<br>b</p>"),
        (r"\$5 \*a\* \{\{ x \}\} \<b\>", "<p>$5 *a* {{ x }} &lt;b&gt;</p>"),
        ("x<y and y>z & <b>w</b>", "<p>x&lt;y and y&gt;z &amp; <b>w</b></p>"),
        (
            "See https://a.org/b_c_(d).",
            '<p>See <a href="https://a.org/b_c_(d)">https://a.org/b_c_(d)</a>.</p>',
        ),
        ("[a][B c]\n\n[b  C]: https://a.org?x&y", '<p><a href="https://a.org?x&amp;y">a</a></p>'),
        ("[[1]](b.pdf) m[i][j]", '<p><a href="b.pdf">[1]</a> m[i][j]</p>'),
        ("`{{ x }} $y$ [^z]` ``a`b``", "<p><code>{{ x }} $y$ [^z]</code> <code>a`b</code></p>"),
        ("a <!-- x\n\n/// y --> b", "<p>a  b</p>"),
        ("<div>\n*a* {{ 1 }}\n\n*b*\n\n</div>", "<div>*a* 1<p><em>b</em></p></div>"),
        ("<script>\n\nf({{a}}, `$x$`)\n</script>", "<script>\nf({{a}}, `$x$`)</script>"),
        ("![{{ 1 }} $x^2$](a.png)", '<p><img alt="1 x²" src="a.png"></p>'),
        ("*{{ 2 }}*-ish", "<p><em>2</em>-ish</p>"),
        ('<a href="b.pdf">https://a.org</a>', '<p><a href="b.pdf">https://a.org</a></p>'),
        ("ǂ0ǂ {{ 1 }}", "<p>ǂ0ǂ 1</p>"),
    ],
)
def test_prose(lessons, source, html):
    assert lessons.html(source) == html


def test_code_in_a_list_keeps_everything(lessons):
    html = lessons.html("1. a\n   ```\n   /// note\n\n     {{ x }} <b>\n   ```\n2. b")
    assert "<code>/// note\n\n  {{ x }} &lt;b&gt;</code></pre></li><li>b</li>" in html


def test_code_is_coloured_only_in_a_known_language(lessons):
    assert '<span class="k">def</span>' in lessons.html("```{.python}\ndef f(): pass\n```")
    assert ">def f()</code>" in lessons.html("~~~nonesuch\ndef f()\n~~~")


def test_a_table_under_text_with_bars_in_its_cells(lessons):
    html = lessons.html(
        "Text\n| a | b | c |\n|---|---|:-:|\n| $|r|$ \\| | {{ 2*3*-1 | decimals(1) }} | 1 |\nAfter"
    )
    assert html.startswith("<p>Text</p>") and html.endswith("<p>After</p>")
    assert '</math> |</td><td class="number">−6.0</td><td class="centred">1</td>' in html


@pytest.mark.parametrize(
    ("source", "before"),
    [
        ("_a_", "<em>a</em>"),
        ("**a.**", "<strong>a.</strong>"),
        ('"a."', "&ldquo;a.&rdquo;"),
        ("https://a.org.", "https://a.org</a>."),
    ],
)
def test_a_footnote_mark_leaves_its_neighbours_alone(lessons, source, before):
    assert f"{before}<sup" in lessons.html(f"{source}[^n]\n\n[^n]: b")


def test_alerts_are_callouts(lessons):
    html = lessons.html("> [!CAUTION]\n> Mind *this*.")
    assert (
        "callout-warning" in html and ">Caution<" in html and "<p>Mind <em>this</em>.</p>" in html
    )


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Paid $20, raised $1, range $20-$30; $r^2$ is $0.81$", ["r^2", "0.81"]),
        ("5$x$", []),
        ("$ x$ and $x $", []),
        (r"\$x$ and $a\$b$", [r"a\$b"]),
        ("$a$1", []),
        (r"\(a\) \[b\] $$c$$ $`d`$", ["a", "b", "c", "d"]),
        ("$5 or `a$b`", []),
        ("${{ a }}-${{ b }}", []),
        (r"\\(a)", []),
    ],
)
def test_what_is_maths(text, formulas):
    assert [s.text for s in scan(text, 1) if s.kind in ("maths", "display")] == formulas


@pytest.mark.parametrize(
    "maths",
    [
        "$$\na\n- b\n$$",
        "\\[\na\n- b\n\\]",
        "```math\na\n- b\n```",
        "\\begin{equation}\na\n- b\n\\end{equation}",
    ],
)
@pytest.mark.parametrize("margin", ["", "> ", "  "])
def test_display_maths_right_under_text(lessons, maths, margin):
    start = "- " if margin == "  " else margin
    html = lessons.html(start + f"Text\n{maths}\nafter".replace("\n", "\n" + margin))
    assert html.count('<math display="block">') == 1
    assert "<mi>a</mi><mo>−</mo><mi>b</mi>" in html and "after" in html


def test_maths_and_values_in_titles_and_headings(lessons):
    page = lessons.page(
        "---\ntitle: Why $R^2$ is {{ 1 + 1 }}\n---\n## On [$\\hat y$](b.md) {{ 3 }}\nWords"
    )
    assert page.title == "Why R² is 2" and "<msup>" in page.title_html
    (section,) = page.sections
    assert (section.id, section.title, section.text) == ("on-y", "On y\u0302 3", "Words")
    assert "<a" not in section.html


def test_footnotes_work_across_blocks_and_count_as_they_are_met(lessons):
    html = lessons.html(
        "[^a]: First $x$.[^c]\n\n/// note\n"
        "One[^b] two[^a] again[^b]\n\n[^b]: Second\n    line.\n///\n[^c]: Third."
    )
    assert re.findall(r'href="#note-(\d)"', html) == ["1", "2", "1", "3"]
    assert re.findall(r'<li id="note-\d">(\w+)', html) == ["Second", "First", "Third"]
    assert html.count('id="note-mark-1"') == 1


@pytest.mark.parametrize(
    ("source", "title", "rest"),
    [
        ("# The *title*\nText", "The title", "<p>Text</p>"),
        ("Text\n\n## Later", "Later", '<p>Text</p>\n<h2 id="later">Later</h2>'),
        ("Text", "My notes", "<p>Text</p>"),
        ("---\ntitle: Same\n---\n# Same\nText", "Same", "<p>Text</p>"),
    ],
)
def test_the_title(lessons, source, title, rest):
    page = lessons.page(source, front="", path="unit/my-notes.md")
    assert (page.title, page.body.strip()) == (title, rest)


@pytest.mark.parametrize("bullet", ["•\t", "• ", "\uf0b7\t"])
def test_a_list_pasted_from_a_word_processor_is_a_list(lessons, bullet):
    html = lessons.html(f"Text\n{bullet}a\n{bullet}b")
    assert html == "<p>Text</p><ul><li>a</li><li>b</li></ul>"


@pytest.mark.parametrize("mark", ["{-}", "{.unnumbered}", "{#linear -}", "{#linear .unnumbered}"])
def test_a_heading_may_be_marked_as_unnumbered(lessons, mark):
    assert lessons.html(f"## Linear {mark}") == lessons.html("## Linear")
