"""What a built site holds, and what it must not."""

import posixpath
import re
from html import unescape
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest

import sitegen
from tests.sample_course import PETS, PICTURE, SAMPLE, edit, files_in, write_course

TITLE = {"content/course.toml": 'title = "T"\n'}


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path)


def built(root, **options):
    return files_in(sitegen.build(root, **options).folder)


def problems_of(root):
    with pytest.raises(sitegen.SitegenError) as error:
        sitegen.build(root)
    return str(error.value).split("\n")


def sidebar_of(page):
    menu = re.search(r'(?s)<nav class="site-sidebar".*?</nav>', page.decode())[0]
    return [re.sub("<.*?>", "", link) for link in re.findall(r"<a .*?</a>", menu)]


def test_the_pages_of_a_site(course):
    site = built(course)
    assert {name for name in site if not name.startswith(("assets/", "."))} == {
        *("index.html", "glossary.html", "datasets.html", "notices.html", "404.html"),
        *("lessons/1-lines.html", "lessons/2-residuals.html", "datasets/pets.html"),
        *("handouts/lessons/1-lines.html", "handouts/lessons/2-residuals.html"),
        "images/sketch.svg",
    }
    assert sidebar_of(site["index.html"]) == [
        *("Home", "1 Fitting a line", "2 Residuals", "Glossary", "Datasets")
    ]
    assert re.search(r"Figure\s1\.1", site["lessons/1-lines.html"].decode())
    assert b"No rights reserved" in site["notices.html"]
    assert b"SIL OPEN FONT LICENSE" in site["notices.html"].upper()
    assert "assets/vega.js" not in site


def test_every_link_leads_somewhere(write):
    odd = {"content/a b/é#1%.md": "# Odd\n[up](../index.md) [term](../glossary.md#term-residual)"}
    site = built(write(SAMPLE | odd))
    for name in (name for name in site if name.endswith(".html")):
        for address in re.findall(r' (?:href|src)="([^"]*)"', site[name].decode()):
            url = urlsplit(unescape(address))
            if not url.scheme:
                path = posixpath.join(posixpath.dirname(name), unquote(url.path))
                target = site[posixpath.normpath(path) if url.path else name].decode()
                assert not url.fragment or f'id="{unquote(url.fragment)}"' in target


def test_nothing_private_is_published(course):
    everything = b"".join(name.encode() + data for name, data in built(course).items()).lower()
    secrets = [
        "zanzibar",
        "timbuktu",
        "unfinished",
        "gradebook",
        "owner3name",
        "55530199",
        "postcode",
    ]
    for secret in [*secrets, "unlinked", str(course).lower()]:
        assert secret.encode() not in everything


def test_a_student_build_after_an_instructors_leaves_nothing_behind(course, tmp_path_factory):
    instructor = built(course, solutions=True, drafts=True)
    assert b"Zanzibar" in instructor["lessons/2-residuals.html"]
    assert {"images/zanzibar.svg", "lessons/3-later.html"} <= instructor.keys()
    assert built(course) == built(write_course(tmp_path_factory.mktemp("clean")))


def test_a_withheld_link_is_still_checked(course):
    (course / "content/images/zanzibar.svg").unlink()
    (problem,) = problems_of(course)
    assert problem.startswith("content/lessons/2-residuals.md:17: there is no page or file")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("secnd.md", 'there is no page "secnd.md". Closest match: "second.md".'),
        ("second.md#prt", 'Closest match: "part".'),
        ("pic.sgv", 'Closest match: "pic.svg".'),
        ("draft.md", "is a draft"),
        ("../datasets/pets.csv", "is a dataset"),
        ("alias.csv", "is a dataset"),
        ("../private.txt", 'is outside the "content" folder'),
        ("%2e%2e/private.txt", 'is outside the "content" folder'),
        ("escape.txt", 'is outside the "content" folder'),
        ("course.toml", "one of the course's sources"),
        ("second.md.bak", "one of the course's sources"),
        ("source.txt", "one of the course's sources"),
        (".env", "hidden file"),
        ("a%00b", "outside"),
        ("n" * 300, "there is no page or file"),
    ],
)
def test_links_that_are_refused(write, address, cause):
    root = write(
        TITLE
        | {f"content/{name}": "# Two\n## Part" for name in ("second.md", "second.md.bak", ".env")}
        | {"content/first.md": f"# One\n\n[text]({address})", "content/pic.svg": PICTURE}
        | {"content/draft.md": "---\ndraft: true\n---", "datasets/pets.csv": PETS}
        | {"private.txt": "mine"}
    )
    (root / "content/alias.csv").symlink_to("../datasets/pets.csv")
    (root / "content/escape.txt").symlink_to("../private.txt")
    (root / "content/source.txt").symlink_to("second.md")
    (problem,) = problems_of(root)
    assert problem.startswith("content/first.md:3: ")
    assert cause in problem


def test_a_dataset_is_offered_and_reported_only_if_it_asks(course):
    edit(course / "datasets/pets.toml", "[columns]", "download = true\n[columns]")
    with (course / "datasets/pets.toml").open("a") as file:
        file.write('[report]\nx = "weight"\ny = "years"\n')
    (course / "content/z.md").write_text("# Z\n[data](../datasets/pets.csv) [](reports/pets.html)")
    site = built(course)
    assert site["datasets/pets.csv"] == PETS.encode()
    assert b'href="datasets/pets.csv"' in site["z.html"]
    assert b'href="../reports/pets.html"' in site["datasets/pets.html"]
    assert not re.search(rb"Owner\d|[Rr]ow \d", site["reports/pets.html"])


@pytest.mark.parametrize("target", ["../../far.md", "../datasets/pets.csv", "gone.md"])
def test_a_page_that_is_a_link_to_anything_else_is_refused(tmp_path, target):
    root = write_course(write_course(tmp_path, {"far.md": "# Far"}) / "course")
    (root / "content/linked.md").symlink_to(target)
    (problem,) = problems_of(root)
    assert problem.startswith("content/linked.md: this is a link to ")


def test_an_authors_page_can_hold_the_glossary_and_add_to_it(write):
    words = "# Words\n/// definition | Apex\nTop.\n///\n\n/// glossary\n///"
    site = built(write(SAMPLE | {"content/glossary.md": words}))
    ids = re.findall(r' id="(term-\w+)"', site["glossary.html"].decode())
    assert ids == ["term-apex", "term-residual"]
    assert "Glossary" not in sidebar_of(site["index.html"])


def test_a_bare_home_page_takes_the_courses_title_and_contents(write):
    home = built(write(SAMPLE | {"content/index.md": "Welcome."}))["index.html"].decode()
    assert "<h1>Lines &amp; residuals</h1>" in home
    assert home.index("Welcome.") < home.rindex("One number for the trend.")


def test_settings_for_reading_a_file_do_not_publish_it(write):
    site = built(write(SAMPLE | {"datasets/gradebook.toml": 'delimiter = "comma"'}))
    assert not any(b"gradebook" in data for data in site.values())


def test_one_run_shows_every_problem_and_keeps_the_last_site(course):
    before = built(course)
    edit(course / "content/lessons/1-lines.md", "x: weight", "x: wieght")
    edit(course / "content/lessons/2-residuals.md", "(1-lines.md)", "(1-line.md)")
    edit(course / "datasets/pets.toml", "source", "sorce")
    (course / "content/c.md").write_text("# C\n{{ nothing }}")
    assert [problem.split(": ")[0] for problem in problems_of(course)] == [
        *("content/c.md:2", "content/lessons/2-residuals.md:6", "datasets/pets.toml:2")
    ]
    assert files_in(course / "site") == before


def test_a_renamed_lesson_leaves_no_stale_page(write):
    root = write(TITLE | {"content/old/a.md": "# A"})
    built(root)
    (root / "content/old").rename(root / "content/new")
    assert [name for name in built(root) if name.endswith("/a.html")] == [
        *("handouts/new/a.html", "new/a.html")
    ]
    assert not (root / "site/old").exists()


def test_pages_go_in_counting_order_unless_they_are_listed(write):
    names = ("ten10", "ten2", "unit/b", "unit/index", "about")
    root = write(TITLE | {f"content/{name}.md": f"# {name}" for name in names})
    order = ["Home", "1 about", "2 ten2", "3 ten10", "unit/index", "4 unit/b"]
    assert sidebar_of(built(root)["index.html"]) == order
    write({"content/course.toml": 'title = "T"\npages = ["unit", "ten10.md", "about"]'})
    order = ["Home", "unit/index", "1 unit/b", "2 ten10", "3 about", "4 ten2"]
    assert sidebar_of(built(root)["index.html"]) == order
    (warning,) = sitegen.build(root).warnings
    assert warning.startswith("content/ten2.md: warning: this page is not among")


def test_a_long_courses_sidebar_does_not_grow(write, monkeypatch):
    monkeypatch.setattr("sitegen.course.navigation.SIDEBAR_LENGTH", 3)
    site = built(write(TITLE | {f"content/{n}.md": f"# L{n}" for n in range(1, 6)}))
    assert sidebar_of(site["3.html"]) == ["All pages", "2 L2", "3 L3", "4 L4"]
    assert sidebar_of(site["5.html"]) == ["All pages", "3 L3", "4 L4", "5 L5"]
    assert all(f'href="{n}.html"'.encode() in site["contents.html"] for n in range(1, 6))


def test_an_authors_page_keeps_a_name_that_the_site_would_use(write):
    site = built(write(TITLE | {"content/notices.md": "# Class notices"}))
    assert b"<h1>Class notices" in site["notices.html"]
    assert b'href="notices-2.html"' in site["index.html"]


@pytest.mark.parametrize(
    ("names", "cause"), [(("a.md", "A.md"), "ignores capitals"), (("404.md",), "two files")]
)
def test_names_that_clash(write, names, cause):
    root = write(TITLE | {f"content/{name}": "# Page" for name in names})
    if len(list((root / "content").glob("*.md"))) < len(names):
        pytest.skip("this disk ignores capitals")
    assert cause in problems_of(root)[0]


def test_settings_reach_the_pages(write):
    settings = """
        title = "</title> & <b>"
        url = "https://example.edu/~prof/stat 101"
        logo = "images/unlinked.svg"
        language = "pt-BR"
        handouts = false
    """
    site = built(write(SAMPLE | {"content/course.toml": settings}))
    page = site["lessons/1-lines.html"].decode()
    assert '<html lang="pt-BR"' in page
    assert "Fitting a line · &lt;/title&gt; &amp; &lt;b&gt;</title>" in page
    assert '<meta name="description" content="One number for the trend.">' in page
    assert 'src="../images/unlinked.svg"' in page
    assert not any(name.startswith("handouts/") for name in site)
    places = [place.text for place in ElementTree.fromstring(site["sitemap.xml"]).findall("*/*")]
    assert "https://example.edu/~prof/stat%20101/" in places
    assert "https://example.edu/~prof/stat%20101/lessons/1-lines.html" in places
    assert not any("404" in place for place in places)


def test_a_course_overrides_a_block_and_adds_styles(write):
    override = (
        '{% extends "built-in/site/page.html" %}{% block footer %}By {{ page.title }}{% endblock %}'
    )
    root = write(
        SAMPLE
        | {"templates/site/page.html": override, "templates/site/pge.html": ""}
        | {"templates/styles/course/mine.css": "h1 { color: teal }"}
    )
    site = built(root)
    assert b"By Residuals" in site["lessons/2-residuals.html"]
    assert b"assets/course.css" in site["index.html"]
    for name in ("assets/course.css", "handouts/lessons/1-lines.html", "404.html"):
        assert b"color: teal" in site[name]
    (warning,) = sitegen.build(root).warnings
    assert warning.endswith('Closest match: "site/page.html".')


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("{{ site.__class__.__init__.__globals__ }}", "templates/site/page.html:2: "),
        ('{% include "../private.txt" %}', "outside the templates folder"),
    ],
)
def test_an_override_runs_no_code_and_reads_no_other_file(write, code, message):
    root = write(TITLE | {"templates/site/page.html": f"x\n{code}", "private.txt": "mine"})
    assert message in problems_of(root)[0]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('{% extends "base.html" %}', 'there is no template "base.html". To change part'),
        ('{% extends "site/page.html" %}', 'start with {% extends "built-in/site/page.html" %}.'),
    ],
)
def test_an_override_that_extends_the_wrong_thing_is_told_what_to_write(write, code, message):
    assert message in problems_of(write(TITLE | {"templates/site/page.html": code}))[0]


def test_a_misspelt_block_is_pointed_out(write):
    override = """
        {% extends "built-in/site/page.html" %}
        {% block banner %}{% block mine %}{% endblock %}{% endblock %}
        {% block foter %}Mine{% endblock %}
    """
    assert sitegen.build(write(TITLE | {"templates/site/page.html": override})).warnings == (
        'templates/site/page.html:3: warning: there is no block "foter" to replace. '
        'Closest match: "footer".',
    )


def test_a_courses_css_carries_the_files_that_it_names(write):
    kept = """/* url(old.png) */ a { content: "url(no.png)"; fill: url(#a); top: url(data:,a) }"""
    css = f"""h1 {{ background: URL( 'art/a%20b.svg?v=2#top' ) }} {kept}"""
    sheet = {"templates/styles/course/mine.css": css}
    root = write(TITLE | sheet | {"content/a.md": "A", "templates/styles/course/art/a b.svg": "1"})
    for picture, encoded in (("1", "MQ=="), ("2", "Mg==")):
        write({"templates/styles/course/art/a b.svg": picture})
        site = built(root)
        for name in ("assets/course.css", "handouts/a.html"):
            assert f"url(data:image/svg+xml;base64,{encoded}#top) }} {kept}" in site[name].decode()
    assert sitegen.build(root).warnings == ()


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("gone.png", "templates/styles/course/a.css:2: url(gone.png) names no file"),
        (".hidden", "names no file"),
        ("../../../datasets/pets.csv", "outside the templates folder"),
    ],
)
def test_a_courses_css_reaches_no_other_file(write, address, message):
    css = f"a {{\nbackground: url({address}) }}"
    files = {"templates/styles/course/a.css": css, "templates/styles/course/.hidden": "mine"}
    assert message in problems_of(write(TITLE | files | {"datasets/pets.csv": PETS}))[0]


@pytest.mark.parametrize(("name", "address"), [("a.md~", "a.md~"), ("#a.md#", "%23a.md%23")])
def test_an_editors_copy_of_a_lesson_is_a_source_too(write, name, address):
    root = write(TITLE | {"content/a.md": f"[old]({address})", f"content/{name}": "Answers"})
    assert "one of the course's sources" in problems_of(root)[0]


def test_a_header_that_looks_like_a_value_names_its_column(write):
    lesson = """
        ---
        fits:
          f: {data: d, x: "{{ x }}", y: "{{ 2 }}"}
        ---
        Slope {{ f.slope }} on {{ f.x.name }}.

        /// table
            fit: f
            columns: ["{{ x }}"]
        ///
    """
    table = "{{ x }},{{ 2 }}\n1,3\n2,5\n3,7\n"
    site = built(write(TITLE | {"content/a.md": lesson, "datasets/d.csv": table}))
    assert b"Slope 2 on {{ x }}." in site["a.html"]


def test_a_txt_ending_added_by_an_editor_is_pointed_out(write, run):
    lesson = "---\ntitle: A\nfits:\n  f: {data: d}\n---\n{{ f.n }}\n"
    write(TITLE | {"content/a.md": lesson, "datasets/d.csv": "x,y\n1,2\n2,3\n3,5\n4,6\n"})
    assert run("build").exit_code == 0
    write({"content/b.md.txt": "# B"})
    assert "content/b.md.txt: warning: this is left out" in run("build").stderr
    write({"datasets/d.toml.txt": "missing = -999"})
    result = run("build")
    assert result.exit_code == 1 and 'Rename it "d.toml"' in result.stderr


def test_another_tools_lesson_is_named_unless_a_page_offers_it(write):
    files = {"content/a.md": "[Notes](b.docx)", "content/b.docx": b"PK", "content/~$a.md": b"\0\1"}
    root = write(TITLE | files | {"content/~$b.docx": b"\0"})
    assert sitegen.build(root).warnings == ()
    write({"content/unit/c.Rmd": "", "content/d.qmd": "", "content/e.ipynb": "{}"})
    assert [warning.split(":")[0] for warning in sitegen.build(root).warnings] == [
        *("content/d.qmd", "content/e.ipynb", "content/unit/c.Rmd")
    ]
