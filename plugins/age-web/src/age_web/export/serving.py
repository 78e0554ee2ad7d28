"""Show a site on this machine. It is served from memory, so nothing else in its folder can be asked for."""

from __future__ import annotations

import contextlib
import mimetypes
import posixpath
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from age_core import UsageError
from age_web.export.files import Files

_USUAL_PORT = 8000  # a browser keeps saves by port
# Not left to the system, since on Windows a script may be called text/plain, which a browser will not run.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}


def serve(files: Files, port: int | None, announce: Callable[[str], None]) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self) -> None:
            self._begin()

        def do_GET(self) -> None:
            with contextlib.suppress(ConnectionError):
                self.wfile.write(self._begin())

        def _begin(self) -> bytes:
            path, mark, query = self.path.partition("?")
            name = unquote(path)
            name = (f"{name}index.html" if name.endswith("/") else name)[1:]
            if name not in files:
                is_a_game = f"{name}/index.html" in files
                self.send_response(HTTPStatus.FOUND if is_a_game else HTTPStatus.NOT_FOUND)
                if is_a_game:
                    self.send_header("Location", f"/{name}/{mark}{query}")
                self.end_headers()
                return b""
            kind = _TYPES.get(posixpath.splitext(name)[1]) or mimetypes.guess_type(name)[0]
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            return files[name]

        def log_message(self, format: str, *args: object) -> None:
            """The link should stay in sight."""

    with _listening(port, Handler) as server, contextlib.suppress(KeyboardInterrupt):
        announce(f"http://127.0.0.1:{server.server_port}/")
        server.serve_forever()


def _listening(port: int | None, handler: type[BaseHTTPRequestHandler]) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", _USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None:
            return _listening(0, handler)
        raise UsageError(f"cannot serve on port {port}: {error.strerror}") from None
