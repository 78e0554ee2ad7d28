"""Show a site on this machine. A copy is served, so nothing else in its folder can be asked for."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from age_core import UsageError
from age_web.export.files import Files, unpacked

_USUAL_PORT = 8000  # a browser keeps saves by port


class _Handler(SimpleHTTPRequestHandler):
    # Not left to the system, since on Windows a script may be called text/plain, which a browser will not run.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the next export will be at the same address
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The link should stay in sight."""

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the tab was closed
            super().handle()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # With the usual 5, one of a browser's six connections can be dropped and wait a second.


def serve(files: Files, port: int | None, announce: Callable[[str], None]) -> None:
    with unpacked(files) as folder, _listening(port, folder) as server, contextlib.suppress(KeyboardInterrupt):
        announce(f"http://127.0.0.1:{server.server_port}/")
        server.serve_forever()


def _listening(port: int | None, folder: Path) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", _USUAL_PORT if port is None else port), partial(_Handler, directory=folder))
    except OSError as error:
        if port is None:
            return _listening(0, folder)
        raise UsageError(f"cannot serve on port {port}: {error.strerror}") from None
