import http.client
import re
import shutil
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sitegen.course.jobs import Audience
from sitegen.preview.state import Preview
from sitegen.storage.output_folder import content_of
from tests.sample_course import edit, write_course

PATIENCE = 60_000
COURSE = {
    "content/course.toml": 'title = "First title"',
    "content/a.md": "---\ntitle: A\nwithhold: true\n---\nThe mean is {{ data('d').x.mean }}.\n\n"
    + "More words.\n\n" * 80
    + "/// solution\nZanzibar.\n///",
    "content/handouts/week.md": "A page of the teacher's.",
    "datasets/d.csv": "x\n1\n3\n",
    "private.txt": "mine",
}


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path, COURSE)


@pytest.fixture
def serve(course):
    started = []

    def start(*options):
        command = [sys.executable, "-m", "sitegen", "serve", course, "--port", "0", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, **pipes))
        return re.search(r"http://127\.0\.0\.1:\d+/", started[-1].stdout.readline())[0]

    yield start
    for process in started:
        process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[0]


def get(url, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as reply:
        return reply.status, reply.read().decode(errors="replace")


def test_serves_only_the_site_and_writes_none(course, serve):
    url = serve("--solutions")
    assert "Zanzibar" in get(url, "/a.html")[1]
    assert get(url, "/")[0] == 200
    hidden = ["/../private.txt", "/%2e%2e/private.txt", "/a.md", "/datasets/d.csv", "/.sitegen/"]
    for path in [*hidden, "/private.txt", "/course.toml", f"/{course}/private.txt"]:
        status, text = get(url, path)
        assert (status, "Page not found" in text) == (404, True)
    assert get(url, "/a.html", Host="elsewhere.example")[0] == 403
    assert get(url, "/a.html", Host="localhost.elsewhere.example")[0] == 403
    assert not (course / "site").exists()
    assert "EventSource" in get(url, "/handouts/week.html")[1]
    assert "EventSource" not in get(url, "/handouts/a.html")[1]


def test_follows_every_kind_of_change_and_recovers_from_mistakes(course, serve, visit):
    edit(course / "content/course.toml", "title", "titel")
    page = visit(serve("--solutions") + "a.html")

    def shows(text, within="body"):
        expect(page.locator(within)).to_contain_text(text, timeout=PATIENCE)
        page.wait_for_load_state()

    shows('content/course.toml:1: unknown option "titel"', "[role=alert]")
    write_course(course, {"content/course.toml": 'title = "Second title"'})
    shows("The mean is 2.")
    page.locator("article summary").click()
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 900))")
    edit(course / "content/a.md", "The mean", "The average")
    shows("The average is 2.")
    edit(course / "content/a.md", ".mean", ".maen")
    shows("content/a.md:5: ", "[role=alert]")
    edit(course / "content/a.md", ".maen", ".max")
    shows("The average is 3.")
    expect(page.locator("[role=alert]")).to_have_count(0)
    shutil.rmtree(course / "datasets")
    shows('there is no dataset "d"', "[role=alert]")
    write_course(course, {"datasets/d.csv": "x\n1\n7\n"})
    shows("The average is 7.")
    edit(course / "datasets/d.csv", "7", "8")
    shows("The average is 8.")
    override = '{% extends "built-in/site/page.html" %}{% block footer %}Own foot{% endblock %}'
    write_course(course, {"templates/site/page.html": override})
    shows("Own foot")
    page.wait_for_function("scrollY === 900")
    expect(page.get_by_text("Zanzibar")).to_be_visible()


def test_keeps_its_place_when_a_change_comes_before_the_page_has_settled(course, serve, visit):
    page = visit(serve("--solutions") + "a.html")
    # From the next load on, the fonts arrive just as the page is leaving.
    page.add_init_script("""Object.defineProperty(document.fonts, "ready", {
        value: new Promise((resolve) => addEventListener("beforeunload", resolve)) })""")
    page.locator("article summary").click()
    for old, new in [("mean is", "average is"), ("average is", "centre is")]:
        edit(course / "content/a.md", old, new)
        expect(page.locator("body")).to_contain_text(new, timeout=PATIENCE)
        page.wait_for_load_state()
    expect(page.get_by_text("Zanzibar")).to_be_visible()


def test_a_busy_port_is_a_clear_error(course, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"port {port} is in use")


def test_the_last_good_page_outlives_a_broken_template_that_it_has_not_yet_used(course):
    override = '{% extends "built-in/site/page.html" %}{% block footer %}Own foot{% endblock %}'
    write_course(course, {"templates/site/page.html": override})
    # In another process, so that this one finds every page cached and compiles no template.
    subprocess.run([sys.executable, "-m", "sitegen", "build", course], check=True)
    preview = Preview(course, Audience())
    preview.rebuild()
    edit(course / "templates/site/page.html", "Own foot", "{{ nothing }}")
    broken = preview.rebuild()
    assert broken.problems
    assert b"Own foot" in content_of(broken.files["a.html"])
    edit(course / "templates/site/page.html", "{{ nothing }}", "Own foot")
    assert b"Own foot" in content_of(preview.rebuild().files["index.html"])


def test_a_changed_stylesheet_is_never_taken_from_the_browsers_cache(course, serve):
    def stylesheet(colour):
        write_course(course, {"templates/styles/course/own.css": f"h1 {{ color: {colour} }}"})
        url = serve()
        address = re.search(r'"(assets/course\.css\?\w+)"', get(url, "/a.html")[1])[1]
        assert colour in get(url, f"/{address}")[1]
        return address

    assert stylesheet("teal") != stylesheet("maroon")
