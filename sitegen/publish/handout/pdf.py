"""Printing a page through an installed browser, kept apart from the user's own and the network."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sitegen.problems import SitegenError
from sitegen.publish.handout.browser import VARIABLE

DEFAULT_PAPER = "a4"
SECONDS_ALLOWED = 300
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
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
_DATE = re.compile(rb"/(?:CreationDate|ModDate) \(D:[^()]*\)")
_ADVICE = f"Name another with {VARIABLE}, or make the handout as HTML and print that."


def print_pdf(browser: str, html: str) -> bytes:
    try:
        with TemporaryDirectory(
            prefix="sitegen-", dir=_scratch(browser), ignore_cleanup_errors=True
        ) as folder:
            pdf = _print(browser, html, Path(folder))
    except subprocess.TimeoutExpired:
        message = f'"{browser}" had not printed the PDF after {SECONDS_ALLOWED} seconds.'
        raise SitegenError(f"{message} {_ADVICE}") from None
    except OSError as error:
        raise SitegenError(f'cannot print with "{browser}": {error.strerror}. {_ADVICE}') from None
    # The same lesson gives the same bytes. Spaces keep the offsets that the file lists true.
    return _DATE.sub(lambda date: b" " * len(date[0]), pdf, count=2)


def _print(browser: str, html: str, folder: Path) -> bytes:
    page, pdf, log = folder / "handout.html", folder / "handout.pdf", folder / "log"
    page.write_bytes(html.encode())
    command = [browser, *_SWITCHES, f"--user-data-dir={folder / 'profile'}"]
    if sys.platform != "win32" and os.geteuid() == 0:
        # The browser refuses to start its sandbox as root.
        command.append("--no-sandbox")
    # Not a pipe, which the browser's children would hold open after it was stopped.
    with log.open("wb") as output:
        subprocess.run(
            [*command, f"--print-to-pdf={pdf}", page.as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            timeout=SECONDS_ALLOWED,
            check=False,
        )
    if pdf.is_file() and (content := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
        return content
    lines = log.read_text("utf-8", "replace").strip().splitlines()
    # A crash is followed by a trace, which says less.
    said = next((line for line in lines if "FATAL" in line), "".join(lines[-1:]))
    quoted = f' It said: "{said[:400]}".' if said else ""
    raise SitegenError(f'"{browser}" printed no PDF.{quoted} {_ADVICE}')


def _scratch(browser: str) -> Path | None:
    """Ubuntu's Chromium is a snap, which cannot see the usual temporary folder."""
    if Path(browser).name.startswith("chromium") and Path("/snap/bin/chromium").exists():
        folder = Path.home() / "snap/chromium/common"
        folder.mkdir(parents=True, exist_ok=True)
        return folder
    return None
