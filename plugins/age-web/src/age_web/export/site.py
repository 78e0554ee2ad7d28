"""The files of a site. All that a page loads is named by its content, so that no cache can serve a stale part."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from age_core import Frame, UsageError
from age_web.export import runtime as pyodide
from age_web.export.bundles import Bundle
from age_web.export.files import Files, fingerprint, read, walk, zipped
from age_web.export.games import ExportedGame
from age_web.frames import frame_message

_PAGE = Path(__file__).parents[1] / "page"
_INDEX = Path(__file__).parent / "index"
# A browser has no use for indentation, nor for comments on lines of their own, which hold all the scripts' types.
_UNREAD = re.compile(rb"^ *(?:/\*(?:(?!\*/).)*\*/|//[^\n]*)\n|^ +", re.DOTALL | re.MULTILINE)


class Site:
    def __init__(self, bundles: Sequence[Bundle], runtime: Files, title: str | None, site_id: str | None) -> None:
        self._id = site_id
        self.files: Files = {}
        self.downloads: dict[str, int] = {}
        """The bytes that each game's page loads, without Pyodide's."""
        assets = _assets(_PAGE)
        self._assets, self._assets_size = self._add_folder("page", assets), sum(map(len, assets.values()))
        self._modules = sorted(name for name, data in assets.items() if re.search(rb"^export (?!\{\})", data, re.M))
        self._runtime = self._add_folder("pyodide", runtime) if runtime else None
        self.files["licences.txt"] = _licences(bundles, runtime).encode()
        if len(bundles) == 1:
            self._add_page(bundles[0], "", title or bundles[0].game.name)
            return
        folders = _folders([bundle.game for bundle in bundles])
        for bundle, folder in zip(bundles, folders, strict=True):
            self._add_page(bundle, f"{folder}/", bundle.game.name)
        self.files["index.html"] = _filled(
            _INDEX / "index.html",
            title=escape(title or "Games"),
            description=escape(f"Play {', '.join(bundle.game.name for bundle in bundles)} in your browser."),
            page=self._assets,
            index=self._add_folder("index", _assets(_INDEX)),
            cards="\n".join(_card(bundle.game, folder) for bundle, folder in zip(bundles, folders, strict=True)),
        )

    def _add_folder(self, name: str, files: Files) -> str:
        folder = f"assets/{name}-{fingerprint(files)}/"
        self.files |= {folder + name: data for name, data in files.items()}
        return folder

    def _add_archive(self, name: str, files: Files) -> str:
        path = f"assets/{_slug(name)}-{fingerprint(files)}.zip"
        if path not in self.files:
            self.files[path] = zipped(files)
        return path

    def _add_page(self, bundle: Bundle, folder: str, title: str) -> None:
        game, up = bundle.game, "../" if folder else ""
        engine = {name: data for package in bundle.engine for name, data in package.files.items()}
        archives = {self._add_archive("engine", engine): "/packages"}
        archives |= {self._add_archive(package.name, package.files): "/packages" for package in bundle.packages}
        if bundle.files:
            archives[self._add_archive(game.name, bundle.files)] = "/game"
        setup = {
            "name": game.name,
            "title": title,
            "summary": game.summary,
            "index": f"{up}index.html" if folder else None,
            **game.setup,
            "site": {"id": self._id, "root": up or "./", "subfolder": folder or f"{_slug(game.name)}/"},
            "runtime": up + self._runtime if self._runtime else pyodide.ADDRESS,
            "moduleSuffix": ".js" if self._runtime else ".mjs",
            "archives": [{"url": up + at, "bytes": len(self.files[at]), "into": into} for at, into in archives.items()],
            "frame": {**(frame_message(game.frame, None) or {}), "said": []},
            "layout": {"panels": [], "status": len(game.frame.status), "pace": "box"},
        }
        page = _filled(
            _PAGE / "index.html",
            title=escape(title),
            description=escape(game.summary or f"Play {title} in your browser."),
            root=up,
            assets=up + self._assets,
            script="exported.js",
            screen="\n" + escape("\n".join(game.frame.rich_lines)),  # HTML drops the first line end in a <pre>
            setup=json.dumps(setup, separators=(",", ":")).replace("<", "\\u003c"),
        )
        # A browser would otherwise learn of each script only from the one that imports it.
        early = f'<script type="module" async src="{up}{self._assets}runtime.js"></script>'
        early += "".join(f'<link rel="modulepreload" href="{up}{self._assets}{name}" />' for name in self._modules)
        self.files[f"{folder}index.html"] = page = page.replace(b"</head>", f"{early}</head>".encode(), 1)
        self.downloads[game.name] = len(page) + self._assets_size + sum(len(self.files[each]) for each in archives)


def _assets(folder: Path) -> Files:
    paths = (path for path in walk(folder) if path.suffix not in (".html", ".json", ".ts") and path.stem != "guest")
    return {path.relative_to(folder).as_posix(): _UNREAD.sub(b"", read(path)) for path in paths}


def _filled(template: Path, **values: str) -> bytes:
    return Template(read(template).decode()).substitute(values).encode(errors="replace")


def _slug(name: str) -> str:
    """Safe in an address and on any disk. Some hosts hide what begins with `_`."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "game"


def _folders(games: Sequence[ExportedGame]) -> list[str]:
    folders: list[str] = []
    for place, game in enumerate(games):
        if any(game.name == other.name for other in games[:place]):  # a browser would mix their saves
            raise UsageError(f"two of the games are called {game.name}, and one site can hold only one of them")
        folder = _slug(game.name)
        while folder in folders:
            folder += f"-{place + 1}"
        folders.append(folder)
    return folders


def _card(game: ExportedGame, folder: str) -> str:
    lines = game.frame.rich_lines
    return (
        f'<li><a href="{folder}/index.html"><div class="glass" aria-hidden="true">'
        f'<pre data-columns="{len(lines[0])}" data-rows="{len(lines)}" translate="no">\n{_coloured(game.frame)}</pre>'
        f"</div><h2>{escape(game.name)}</h2><p>{escape(game.summary)}</p></a></li>"
    )


def _coloured(frame: Frame) -> str:
    rows = []
    for line, colours in zip(frame.rich_lines, frame.rich_colours, strict=True):
        row = ""
        for colour, cells in groupby(zip(line, colours, strict=True), key=lambda cell: cell[1]):
            text = escape("".join(character for character, _ in cells))
            row += f'<span data-colour="{escape(colour)}">{text}</span>' if colour else text
        rows.append(row)
    return "\n".join(rows)


def _licences(bundles: Sequence[Bundle], runtime: Files) -> str:
    packages = (each for bundle in bundles for each in (*bundle.engine, *bundle.packages))
    texts = {f"{each.name} {each.version}": each.licence for each in packages}
    if runtime:
        texts[f"Pyodide {pyodide.version_of(runtime)}"] = read(pyodide.LICENCE).decode().strip()
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}\n" for name, text in sorted(texts.items()))
