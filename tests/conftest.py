"""Fixtures for the whole suite: tiny courses, the command, a real browser and R's answers."""

import errno
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sitegen.cli import main
from sitegen.problems import SitegenError
from sitegen.publish.handout.browser import find_browser

ROOT = Path(__file__).resolve().parent.parent

# A background job ignores Ctrl-C, and so would the servers and builds that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def unavailable(reason):
    """Skip on a developer's machine; CI must run everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_make_parametrize_id(val):
    """A test's name goes in an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > 1000:
        return f"{val[:40]!a}-{len(val)}"
    return None


class CannotLink(pytest.skip.Exception, Exception):
    """Skips a test, but is also an error that pytest can pass over when it makes its own links."""


@pytest.fixture(autouse=True, scope="session")
def links_where_allowed():
    """Windows lets only some users make a link, and Wine only pretends to."""
    make = Path.symlink_to

    def link(path, target):
        with suppress(OSError):
            make(path, Path(target))  # Windows cannot follow a forward slash.
        if not path.is_symlink():
            raise CannotLink("this user cannot make symbolic links")

    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "win32":
            patch.setattr(Path, "symlink_to", link)
        yield


def in_new_process(code, hash_seed):
    """What Python prints with nothing remembered: no cache in memory or on disk, no set order."""
    with TemporaryDirectory() as cache:
        own = {"PYTHONHASHSEED": str(hash_seed), "XDG_CACHE_HOME": cache}
        own["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = cache
        command = [sys.executable, "-c", code]
        return subprocess.check_output(command, cwd=ROOT, env=os.environ | own, text=True)


@pytest.fixture
def write(tmp_path):
    """Write {name: text or bytes} into a temporary folder, and return the folder."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(dedent(content).lstrip("\n").encode() if is_text else content)
        return tmp_path

    return write_files


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `sitegen` in the temporary folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, [str(w) for w in words], catch_exceptions=False)


@pytest.fixture
def hold_open(monkeypatch):
    """Make a file impossible to replace or remove, as Excel does on Windows."""
    held = []

    def guarded(action):
        def act(*paths, **options):
            if paths[-1] in held:
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[-1]))
            return action(*paths, **options)

        return act

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    monkeypatch.setattr("sitegen.storage.changes._PAUSES", ())
    return held.append


@pytest.fixture(scope="session")
def reference():
    """Published data and R's answers for it, which cannot be shipped with the project."""
    if os.environ.get("SITEGEN_REFERENCE") == "none":
        pytest.skip("SITEGEN_REFERENCE says that there is no reference data")
    folder = Path(os.environ.get("SITEGEN_REFERENCE") or ROOT.parent / "shared" / "reference")
    if not folder.is_dir():
        unavailable("the reference data is not here; SITEGEN_REFERENCE names its folder")
    return folder


@pytest.fixture(scope="session")
def browser():
    try:
        path = find_browser()
    except SitegenError:
        unavailable("no Chrome, Chromium or Edge: install one, as with `apt install chromium`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def watched_page(browser, faults, **context_options):
    """A page in a fresh context, which adds console errors and outside requests to `faults`."""

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    local = ("file:", "data:", "blob:", "http://127.0.0.1:")
    context = browser.new_context(**context_options)
    context.route(lambda to: not to.startswith(local), refuse)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    return page


@pytest.fixture
def visit(browser):
    """Open a file or a local URL. The test fails on a console error or an outside request."""
    pages, faults = [], []

    def open_page(where, **context_options):
        pages.append(watched_page(browser, faults, **context_options))
        pages[-1].goto(where.as_uri() if isinstance(where, Path) else where)
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []
