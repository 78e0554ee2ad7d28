"""The guest's page, which is all that the server offers. It says nothing of the game."""

from __future__ import annotations

from importlib import resources
from string import Template

from websockets.datastructures import Headers
from websockets.http11 import Response

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Files:
    """They are read once, so that no path that a visitor asks for ever reaches the disk."""

    def __init__(self) -> None:
        folder = resources.files("age_web") / "page"
        page = Template((folder / "index.html").read_text(encoding="utf-8"))
        text = page.substitute(title="AGE", assets="", script="guest.js", setup="{}", screen="")
        self._files = {"/": ("text/html", text.encode())}
        for file in folder.iterdir():
            if kind := _TYPES.get(file.name.rpartition(".")[2]):
                self._files[f"/{file.name}"] = kind, file.read_bytes()

    def response(self, path: str) -> Response:
        status = (200, "OK") if path in self._files else (404, "Not Found")
        kind, body = self._files.get(path, ("text/plain", b"There is nothing here.\n"))
        headers = {**_HEADERS, "Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        return Response(*status, Headers(headers), body)
