"""The guest's page, which is all that the server offers. It says nothing of the game."""

from __future__ import annotations

import re
from importlib import resources
from string import Template

from websockets.datastructures import Headers
from websockets.http11 import Response

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_MENTION = re.compile(r'(?:\b(?:href|src)="|^(?:import|}).* "\./)([\w-]+\.(?:js|css|svg))"', re.MULTILINE)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Files:
    """They are read once, so that no path that a visitor asks for ever reaches the disk.

    They are those that the page leads to. Its folder also has what only an export needs.
    """

    def __init__(self) -> None:
        folder = resources.files("age_web") / "page"
        page = Template((folder / "index.html").read_text(encoding="utf-8"))
        text = page.substitute(title="AGE", assets="", script="guest.js", setup="{}", screen="")
        self._files = {"/": ("text/html", text.encode())}
        wanted = _MENTION.findall(text)
        while wanted:
            if f"/{(name := wanted.pop())}" not in self._files:
                data = (folder / name).read_bytes()
                self._files[f"/{name}"] = _TYPES[name.rpartition(".")[2]], data
                wanted += _MENTION.findall(data.decode())

    def response(self, path: str) -> Response:
        status = (200, "OK") if path in self._files else (404, "Not Found")
        kind, body = self._files.get(path, ("text/plain", b"There is nothing here.\n"))
        headers = {**_HEADERS, "Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        return Response(*status, Headers(headers), body)
