"""The guest's page, which is all that the server offers. It says nothing of the game."""

from __future__ import annotations

import re
from importlib import metadata, resources
from string import Template

from websockets.datastructures import Headers
from websockets.http11 import Response

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_MENTION = re.compile(r'(?:\b(?:href|src)="|^(?:import|}).* "\./)([\w-]+\.(?:js|css|svg))"', re.MULTILINE)
_DESCRIPTION = "A friend has asked you to a game. Open the link to join it."
_HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def _licence() -> str:
    """The page is all that a guest is sent, and it is age-web's."""
    package = metadata.distribution("age-web")
    return f"age-web\n=======\n\n{package.read_text('licenses/LICENSE') or package.metadata['License-Expression']}"


class Files:
    """They are read once, so that no path that a visitor asks for ever reaches the disk.

    They are those that the page leads to. Its folder also has what only an export needs.
    """

    def __init__(self) -> None:
        folder = resources.files("age_web") / "page"
        page = Template((folder / "index.html").read_text(encoding="utf-8"))
        blanks = dict.fromkeys(["assets", "root", "screen"], "")
        text = page.substitute(blanks, title="AGE", description=_DESCRIPTION, script="guest.js", setup="{}")
        self._files = {"/": ("text/html", text.encode()), "/licences.txt": ("text/plain", _licence().encode())}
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
