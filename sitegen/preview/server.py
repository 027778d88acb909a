"""Serving a preview to this computer only. Nothing but the site's own files can be asked for."""

import errno
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import quote, unquote

from sitegen.preview.state import Preview, Snapshot
from sitegen.problems import SitegenError
from sitegen.publish.site.plan import HANDOUTS, HOME_PAGE, NOT_FOUND_PAGE
from sitegen.render.fonts import FONTS
from sitegen.render.media import media_type
from sitegen.render.templates import built_in_templates
from sitegen.storage.output_folder import content_of, fingerprint_of

ADDRESS = "127.0.0.1"
EVENTS = "/.sitegen-events"
# Any other name is a web page that has pointed its own domain at this computer.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
# Seconds between messages, which is how a closed tab is noticed.
_HEARTBEAT = 15
_ASSET = re.compile(rb'<(?:link|script|img) [^<>]*?(?:href|src)="[./]*(assets/[\w.-]+)(?=")')
_OWN_FONTS = {f"assets/{name}" for name in FONTS}


def _with_stamps(page: bytes, snapshot: Snapshot) -> bytes:
    """Each asset's address names its content, so that a reload need not ask for it again."""

    def stamped(link: re.Match[bytes]) -> bytes:
        file = snapshot.files.get(link[1].decode())
        return link[0] if file is None else link[0] + b"?" + fingerprint_of(file).encode()

    return _ASSET.sub(stamped, page)


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would take over a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = "is in use, perhaps by another preview" if busy else f"failed: {error.strerror}"
            raise SitegenError(f"port {port} {cause}. Choose another with --port.") from None

    @property
    def url(self) -> str:
        return f"http://{ADDRESS}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


def _is_handout(name: str, snapshot: Snapshot) -> bool:
    """A download is served as it is. A teacher's own pages may be in a folder of the same name."""
    return name.startswith(HANDOUTS) and name.removeprefix(HANDOUTS) in snapshot.files


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open {self.server.url} instead")
        elif path == EVENTS:
            self._send_versions()
        else:
            snapshot = self.server.preview.snapshot()
            try:
                self._send_file(path.removeprefix("/"), snapshot)
            except SitegenError:
                # Files are made when asked for, and a source may have been broken since the build.
                self._send_empty(HTTPStatus.NOT_FOUND, snapshot)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is kept for the course's problems."""

    def _send_file(self, name: str, snapshot: Snapshot) -> None:
        name += HOME_PAGE if name == "" or name.endswith("/") else ""
        file = snapshot.files.get(name)
        if file is None and f"{name}/{HOME_PAGE}" in snapshot.files:
            self._reply(HTTPStatus.FOUND, name, b"", Location=quote(f"/{name}/"))
        elif not snapshot.files:
            self._send_empty(HTTPStatus.OK, snapshot)
        elif file is None:
            missing = content_of(snapshot.files[NOT_FOUND_PAGE])
            self._send_page(HTTPStatus.NOT_FOUND, missing, snapshot)
        elif name.endswith(".html") and not _is_handout(name, snapshot):
            self._send_page(HTTPStatus.OK, content_of(file), snapshot)
        elif self.headers.get("If-None-Match") == (tag := f'"{fingerprint_of(file)}"'):
            self._reply(HTTPStatus.NOT_MODIFIED, name, None, ETag=tag)
        else:
            lasting = name in _OWN_FONTS or self.path.partition("?")[2] == fingerprint_of(file)
            caching = {"Cache-Control": "max-age=600"} if lasting else {}
            self._reply(HTTPStatus.OK, name, content_of(file), ETag=tag, **caching)

    def _send_empty(self, status: HTTPStatus, snapshot: Snapshot) -> None:
        """A page that only shows the problems, and waits for them to be fixed."""
        empty = built_in_templates().render("preview/empty.html").encode()
        self._send_page(status, empty, snapshot)

    def _send_page(self, status: HTTPStatus, page: bytes, snapshot: Snapshot) -> None:
        addition = built_in_templates().render(
            "preview/addition.html",
            problems=[problem for problem in snapshot.problems if not problem.warning],
            version=snapshot.version,
            events=EVENTS,
        )
        page = _with_stamps(page, snapshot)
        self._reply(status, HOME_PAGE, page + addition.encode(errors="replace"))

    def _send_versions(self) -> None:
        self._reply(HTTPStatus.OK, "", None, **{"Content-Type": "text/event-stream"})
        version = ""
        while self.command == "GET":
            version = self.server.preview.snapshot(version, _HEARTBEAT).version
            self.wfile.write(f"retry: 500\ndata: {version}\n\n".encode())

    def _reply(self, status: HTTPStatus, name: str, body: bytes | None, **headers: str) -> None:
        usual = {
            "Content-Type": media_type(name),
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
            # No other site may load these scripts, which can hold answers, into its own pages.
            "Cross-Origin-Resource-Policy": "same-origin",
        }
        if body is not None:
            usual["Content-Length"] = str(len(body))
        self.send_response(status)
        for header, value in (usual | headers).items():
            self.send_header(header, value)
        self.end_headers()
        if body and self.command == "GET":
            self.wfile.write(body)
