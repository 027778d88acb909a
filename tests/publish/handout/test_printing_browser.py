"""Finding a browser, and printing through stand-ins that misbehave as real ones do."""

import json
import os
import sys
from pathlib import Path

import pytest

from sitegen.problems import SitegenError
from sitegen.publish.handout import pdf, processes
from sitegen.publish.handout.browser import find_browser, usual_places

PDF = b"%PDF-1.4\n1 0 obj (%%EOF) endobj\nstartxref\n9\n%%EOF\n"
STAND_IN = f"""
import json, os, signal, subprocess, sys, time
from pathlib import Path

given = dict(word.partition("=")[::2] for word in sys.argv[1:])
pdf, whole = Path(given["--print-to-pdf"]), {PDF!r}
os.makedirs(given["--user-data-dir"], exist_ok=True)
Path(__file__).with_name("given").write_text(json.dumps(given))

def again(*words):
    subprocess.Popen([sys.executable, __file__, "--again", *words], start_new_session=True)

is_first = "--again" not in given
"""
RELAUNCH = "if is_first: again(*sys.argv[1:]); sys.exit()\n"


@pytest.fixture
def print_with(write, tmp_path, monkeypatch):
    """Print with some Python as the browser, which must leave no process and no folder."""
    monkeypatch.setattr(pdf, "_SECONDS_OF_GRACE", 0.3)
    monkeypatch.setattr(processes, "_SECONDS_TO_END", 0.5)
    script = tmp_path / "browser.py"
    name, launcher = "browser", f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"'
    if sys.platform == "win32":
        name, launcher = "browser.cmd", f'@"{sys.executable}" "{script}" %*'

    def print_(code):
        write({script.name: STAND_IN + code, name: launcher})
        (tmp_path / name).chmod(0o755)
        return pdf.print_pdf(str(tmp_path / name), "<p>A")

    yield print_
    assert processes.started_with(str(script)) == []
    assert not Path(given_in(tmp_path)["--user-data-dir"]).parent.exists()


def given_in(folder):
    return json.loads((folder / "given").read_bytes())


@pytest.mark.parametrize(
    "code",
    [
        "pdf.write_bytes(whole)",
        "pdf.write_bytes(whole); sys.exit(1)",
        "pdf.write_bytes(whole); time.sleep(600)",
        "signal.signal(signal.SIGTERM, signal.SIG_IGN); pdf.write_bytes(whole); time.sleep(600)",
        "pdf.write_bytes(whole[:23]); time.sleep(0.8); pdf.write_bytes(whole); time.sleep(600)",
        RELAUNCH + "time.sleep(0.8); pdf.write_bytes(whole)",
        RELAUNCH + "pdf.write_bytes(whole); time.sleep(600)",
    ],
    ids=["ends", "ends badly", "stays", "deaf", "pauses", "relaunches", "relaunches and stays"],
)
def test_the_finished_file_is_taken_whatever_the_process_does(print_with, code):
    assert print_with(code) == PDF


@pytest.mark.parametrize(
    "code",
    [
        "sys.exit('out of ink')",
        "print('out of ink')",
        "pdf.write_bytes(whole[:23]); sys.exit('out of ink')",
        RELAUNCH + "sys.exit('out of ink')",
        # A helper that outlives a crash will never print.
        "if not is_first: time.sleep(600)\n"
        "again('--print-to-pdf=no', '--user-data-dir=' + given['--user-data-dir'])\n"
        "sys.exit('out of ink')",
    ],
    ids=["fails", "does nothing", "writes half", "relaunches and fails", "leaves a helper"],
)
def test_a_failure_is_reported_without_waiting_for_the_limit(print_with, code):
    with pytest.raises(SitegenError, match="printed no PDF") as caught:
        print_with(code)
    assert 'It said: "out of ink".' in str(caught.value) or RELAUNCH in code


def test_a_browser_that_hangs_is_stopped(print_with, monkeypatch):
    monkeypatch.setattr(pdf, "_is_finished", lambda file: file.exists() and limit_passes())

    def limit_passes():
        monkeypatch.setattr(pdf, "SECONDS_ALLOWED", 0)

    with pytest.raises(SitegenError, match="had not printed the PDF after 0 seconds"):
        print_with(RELAUNCH + "pdf.touch(); time.sleep(600)")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no root")
@pytest.mark.parametrize("user", [0, 1000])
def test_the_browser_is_kept_apart_and_sandboxed_unless_root(
    print_with, tmp_path, monkeypatch, user
):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    print_with("pdf.write_bytes(whole)")
    assert ("--no-sandbox" in given_in(tmp_path)) == (user == 0)
    assert "--disable-background-networking" in given_in(tmp_path)


def test_with_no_browser_it_says_what_to_do(write, run, monkeypatch):
    monkeypatch.setenv("PATH", str(write({"a.md": "# A"})))
    monkeypatch.setattr("sitegen.publish.handout.browser.usual_places", lambda platform: ())
    monkeypatch.delenv("SITEGEN_BROWSER", raising=False)
    result = run("handout", "a.md", "-o", "a.pdf")
    assert result.exit_code == 1 and "needs Chrome, Chromium or Edge" in result.stderr
    monkeypatch.setenv("SITEGEN_BROWSER", "netscape")
    with pytest.raises(SitegenError, match='SITEGEN_BROWSER is "netscape"'):
        find_browser()


def test_browsers_are_looked_for_where_installers_put_them(monkeypatch):
    monkeypatch.setenv("PROGRAMFILES(X86)", "C:/Program Files (x86)")
    edge = Path("C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe")
    chrome = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    assert edge in usual_places("win32") and chrome in usual_places("darwin")
