"""Printing a page through an installed browser, kept apart from the user's own and the network."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sitegen.problems import SitegenError
from sitegen.publish.handout.browser import VARIABLE

DEFAULT_PAPER = "a4"
SECONDS_ALLOWED = 300
# For a browser to go once it has printed, or to come back once it has gone without printing.
_SECONDS_OF_GRACE = 2.0
_SWITCHES = (
    "--headless",
    "--disable-gpu",
    # A container's shared memory is often too small.
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # Or a new profile asks for the user's keyring.
    "--password-store=basic",
    "--use-mock-keychain",
    # Or Edge may start itself again, and what it says would be lost.
    "--edge-skip-compat-layer-relaunch",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
_DATE = re.compile(rb"/(?:CreationDate|ModDate) \(D:[^()]*\)")
_END = re.compile(rb"startxref\s+[0-9]+\s+%%EOF\s*\Z")
_ADVICE = f"Name another with {VARIABLE}, or make the handout as HTML and print that."


def print_pdf(browser: str, html: str) -> bytes:
    try:
        with TemporaryDirectory(
            prefix="sitegen-", dir=_scratch(browser), ignore_cleanup_errors=True
        ) as folder:
            pdf = _print(browser, html, Path(folder))
    except OSError as error:
        raise SitegenError(f'cannot print with "{browser}": {error.strerror}. {_ADVICE}') from None
    # The same lesson gives the same bytes. Spaces keep the offsets that the file lists true.
    return _DATE.sub(lambda date: b" " * len(date[0]), pdf, count=2)


def _print(browser: str, html: str, folder: Path) -> bytes:
    from sitegen.publish.handout.processes import stop

    page, pdf, log = folder / "handout.html", folder / "handout.pdf", folder / "log"
    page.write_bytes(html.encode())
    profile = folder / "profile"
    command = [browser, *_SWITCHES, f"--user-data-dir={profile}"]
    if sys.platform != "win32" and os.geteuid() == 0:
        # The browser refuses to start its sandbox as root.
        command.append("--no-sandbox")
    # Not a pipe, which the browser's children would hold open after it was stopped.
    with log.open("wb") as output:
        first = subprocess.Popen(
            [*command, _order_to_print(pdf), page.as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        _wait_for(pdf, first, browser)
    finally:
        stop(first.pid if first.poll() is None else None, str(profile))
        first.poll()
    if _is_finished(pdf):
        return pdf.read_bytes()
    lines = log.read_text("utf-8", "replace").strip().splitlines()
    # A crash is followed by a trace, which says less.
    said = next((line for line in lines if "FATAL" in line), "".join(lines[-1:]))
    quoted = f' It said: "{said[:400]}".' if said else ""
    raise SitegenError(f'"{browser}" printed no PDF.{quoted} {_ADVICE}')


def _wait_for(pdf: Path, first: subprocess.Popen[bytes], browser: str) -> None:
    """Until the file is finished, or nothing is left that could finish it.

    Chrome on macOS may never end, and Edge on Windows may end once it has started itself again.
    """
    from sitegen.publish.handout.processes import started_with

    began = last_seen = time.monotonic()
    while not _is_finished(pdf):
        status, now = first.poll(), time.monotonic()
        if now - began > SECONDS_ALLOWED:
            message = f'"{browser}" had not printed the PDF after {SECONDS_ALLOWED} seconds.'
            raise SitegenError(f"{message} {_ADVICE}")
        if status is None or started_with(_order_to_print(pdf)):
            last_seen = now
        elif status != 0 or now - last_seen > _SECONDS_OF_GRACE:
            return
        time.sleep(0.05 if status is None else 0.25)
    with suppress(subprocess.TimeoutExpired):
        first.wait(_SECONDS_OF_GRACE)


def _order_to_print(pdf: Path) -> str:
    return f"--print-to-pdf={pdf}"


def _is_finished(pdf: Path) -> bool:
    try:
        return bool(_END.search(pdf.read_bytes()[-100:]))
    except OSError:  # It is not there yet, or Windows has it locked.
        return False


def _scratch(browser: str) -> Path | None:
    """Ubuntu's Chromium is a snap, which cannot see the usual temporary folder."""
    if Path(browser).name.startswith("chromium") and Path("/snap/bin/chromium").exists():
        folder = Path.home() / "snap/chromium/common"
        folder.mkdir(parents=True, exist_ok=True)
        return folder
    return None
