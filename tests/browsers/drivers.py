"""Debian's WebKit and Firefox, which Playwright cannot drive, by their WebDriver commands."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.conftest import unavailable

# In seconds. Only a test that is about to fail waits so long.
PATIENCE = 180
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_FIREFOX_SETTINGS = {
    "marionette.port": 0,
    # The driver's own settings would let all files on a disk share their storage.
    "remote.prefs.recommended": False,
    "focusmanager.testmode": True,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "termsofuse.bypassNotification": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class DriverError(Exception):
    pass


def eventually(look, what):
    """The first true thing that `look` returns."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)
    return found


class Window:
    """What a reader does. Elements are named by CSS selectors, and are waited for."""

    def open(self, where):
        self.send("url", url=where.as_uri() if isinstance(where, Path) else where)
        self.evaluate("document.fonts.ready.then(() => true)")

    def evaluate(self, expression, *arguments):
        return self.send("execute/sync", script=f"return {expression}", args=arguments)

    def wait_for(self, expression, *arguments):
        return eventually(lambda: self.evaluate(expression, *arguments), (expression, arguments))

    def wait_for_text(self, selector, text):
        has_text = "document.querySelector(arguments[0])?.innerText.includes(arguments[1])"
        self.wait_for(has_text, selector, text)

    def find(self, selector, text=""):
        """The first element that is on show and holds the text, brought to the middle."""
        element = self.wait_for(
            """[...document.querySelectorAll(arguments[0])].find(
                one => one.getClientRects().length && one.textContent.includes(arguments[1]))""",
            selector,
            text,
        )
        self.evaluate("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector, text=""):
        self.send("element/{id}/click", id=self.find(selector, text)[_ELEMENT])

    def type(self, selector, text):
        self.send("element/{id}/value", id=self.find(selector)[_ELEMENT], text=str(text))

    def drag(self, start, end):
        first, last = (
            {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, last, up]}
        self.send("actions", actions=[mouse])


class WebKitWindow(Window):
    def __init__(self, port, program):
        self.port, self.session = port, "/session"
        options = {"binary": str(program), "args": ["--automation", "--geometry=1200x900"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self.session += "/" + self.request("POST", "", {"capabilities": wanted})["sessionId"]

    def send(self, command, id=None, **parameters):
        return self.request("POST", "/" + command.format(id=id), parameters)

    def request(self, method, path, parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, self.session + path, json.dumps(parameters))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def download(self, button):
        """This browser asks where to save, in a dialogue that no driver reaches.

        So the file is read from the link that the page clicks.
        """
        self.evaluate(
            """void (window.saved = null, HTMLAnchorElement.prototype.click = async function () {
                window.saved = await (await fetch(this.href)).text();
            })"""
        )
        self.click("button", button)
        return self.wait_for("window.saved")


class FirefoxWindow(Window):
    COMMANDS = {  # noqa: RUF012
        "url": "Navigate",
        "execute/sync": "ExecuteScript",
        "element/{id}/click": "ElementClick",
        "element/{id}/value": "ElementSendKeys",
        "actions": "PerformActions",
    }

    def __init__(self, stream, downloads):
        self.stream, self.downloads = stream, downloads
        self.receive()
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{self.COMMANDS.get(command, command)}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise DriverError(error)
        return result.get("value")

    def receive(self):
        """Marionette's messages are JSON, after their length and a colon."""
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def download(self, button):
        def finished():
            files = list(self.downloads.iterdir())
            is_whole = len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size
            return is_whole and files[0]

        self.click("button", button)
        file = eventually(finished, "a download")
        text = file.read_bytes().decode("utf-8-sig")
        file.unlink()
        return text


@contextmanager
def _running(command, home, settings=(), **options):
    """A program that keeps its files in `home`, and ends with everything that it has started."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    environment = kept | {"HOME": str(home)} | dict(settings)
    with subprocess.Popen(command, env=environment, process_group=0, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, 15)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(home):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        unavailable("no WebKit to drive: on Debian, `apt install webkit2gtk-driver xvfb`")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1200x900x24"]
        screen = stack.enter_context(_running(command, home, stdout=subprocess.PIPE))
        display = f":{int(screen.stdout.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], home, settings))
        eventually(lambda: _is_listening(port), "WebKit's driver")
        yield WebKitWindow(port, program)


@contextmanager
def firefox(home):
    if not (program := shutil.which("firefox-esr")):
        unavailable("no Firefox ESR on PATH: on Debian, `apt install firefox-esr`")
    profile, downloads = home / "profile", home / "downloads"
    profile.mkdir()
    downloads.mkdir()
    settings = _FIREFOX_SETTINGS | {"browser.download.dir": str(downloads)}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    # With this, Firefox stops sooner than connect to another machine.
    offline = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with _running(command, home, offline):
        note = profile / "MarionetteActivePort"
        port = eventually(lambda: note.exists() and note.read_text("utf-8"), "Firefox")
        connection = socket.create_connection(("127.0.0.1", int(port)), PATIENCE)
        with connection, connection.makefile("rwb") as stream:
            yield FirefoxWindow(stream, downloads)
