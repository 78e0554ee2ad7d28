"""MkDocs hooks that bring the README, the files that the pages link to, and the games into the site.

The pages link to the rest of the repository by relative paths, so that they work as plain Markdown.
"""

from __future__ import annotations

import posixpath
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from age_core import Registry

_ROOT = Path(__file__).resolve().parents[1]
_INCLUDED = ("README.md", "LICENSE", "age-*/README.md", "plugins/*/README.md", "examples/*.py")
_PLAY = "**[Play the games in your browser](play/index.html)**"
_LINK = re.compile(r"(?<=\]\()(?!https?:|#)[^)#]+")


def _in_site(path: str) -> str:
    return "index.md" if path == "README.md" else path.removeprefix("docs/")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for path in sorted(each for pattern in _INCLUDED for each in _ROOT.glob(pattern)):
        files.append(File.generated(config, _in_site(path.relative_to(_ROOT).as_posix()), abs_src_path=str(path)))
    for name, content in _games().items():
        files.append(File.generated(config, f"play/{name}", content=content))
    return files


def _games() -> dict[str, bytes]:
    """Every installed game and every example, as `age export` writes them."""
    installed = [offer.name for offer in Registry.discover().offers("game")]
    examples = [str(each) for each in sorted(_ROOT.glob("examples/*.py")) if "(Game):" in each.read_text("utf-8")]
    data = [f"--include={each}" for each in _ROOT.glob("examples/*.txt")]
    with tempfile.TemporaryDirectory() as out:
        words = ["export", *installed, *examples, *data, "--seed", "random", "--title", "AGE games", "--out", out]
        subprocess.run([sys.executable, "-m", "age_core", *words], check=True, stdout=subprocess.DEVNULL)
        return {each.relative_to(out).as_posix(): each.read_bytes() for each in Path(out).rglob("*") if each.is_file()}


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    folder = Path(str(page.file.abs_src_path)).parent.relative_to(_ROOT).as_posix()

    def moved(link: re.Match[str]) -> str:
        target = _in_site(posixpath.normpath(f"{folder}/{link[0]}"))
        return posixpath.relpath(target, posixpath.dirname(page.file.src_uri) or ".")

    pieces = re.split(r"(```.*?```)", markdown, flags=re.DOTALL)
    markdown = "".join(piece if piece.startswith("```") else _LINK.sub(moved, piece) for piece in pieces)
    if page.file.src_uri == "index.md":  # not in the README itself, since the games are only in the built site
        return markdown.replace("\n![", f"\n{_PLAY}\n\n![", 1)
    return markdown
