"""Finding a browser that can print: Chrome, Chromium or Edge."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from sitegen.problems import SitegenError

VARIABLE = "SITEGEN_BROWSER"
_COMMANDS = (
    *("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")


def find_browser() -> str:
    # Quotation marks stay in the value when it is set in Windows' command prompt.
    if named := os.environ.get(VARIABLE, "").strip('" '):
        if found := shutil.which(named):
            return found
        raise SitegenError(f'{VARIABLE} is "{named}", but that is not a program that can be run.')
    for candidate in (*_COMMANDS, *map(str, usual_places(sys.platform))):
        if found := shutil.which(candidate):
            return found
    raise SitegenError(
        "making a PDF needs Chrome, Chromium or Edge, and none was found. Install one, or set "
        f"{VARIABLE} to the program's path. Or make the handout as HTML, open it in any browser "
        "and print it from there."
    )


def usual_places(platform: str) -> Iterator[Path]:
    """Where installers put a browser without adding it to PATH."""
    if platform == "darwin":
        for folder in (Path("/Applications"), Path.home() / "Applications"):
            yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    elif platform == "win32":
        folders = [Path(os.environ[name]) for name in _WINDOWS_FOLDERS if name in os.environ]
        yield from (folder / program for program in _WINDOWS_PROGRAMS for folder in folders)
