"""MkDocs hooks that bring the README, and the files that the pages link to, into the site.

The pages link to the rest of the repository by relative paths, so that they work as plain Markdown.
"""

from __future__ import annotations

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).resolve().parents[1]
_INCLUDED = ("README.md", "LICENSE", "age-*/README.md", "plugins/*/README.md", "examples/*.py")
_LINK = re.compile(r"(?<=\]\()(?!https?:|#)[^)#]+")


def _in_site(path: str) -> str:
    return "index.md" if path == "README.md" else path.removeprefix("docs/")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for path in sorted(each for pattern in _INCLUDED for each in _ROOT.glob(pattern)):
        files.append(File.generated(config, _in_site(path.relative_to(_ROOT).as_posix()), abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    folder = Path(str(page.file.abs_src_path)).parent.relative_to(_ROOT).as_posix()

    def moved(link: re.Match[str]) -> str:
        target = _in_site(posixpath.normpath(f"{folder}/{link[0]}"))
        return posixpath.relpath(target, posixpath.dirname(page.file.src_uri) or ".")

    pieces = re.split(r"(```.*?```)", markdown, flags=re.DOTALL)
    return "".join(piece if piece.startswith("```") else _LINK.sub(moved, piece) for piece in pieces)
