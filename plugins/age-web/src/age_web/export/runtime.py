"""Pyodide, the Python that runs in the page."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from age_core import UsageError
from age_web.export.files import Files, read

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": "3.14.2",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "5.0.3",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": "3.14.2",
    "python_version": "3.14",
    "sys_platform": "emscripten",
}
"""What a requirement's markers mean there."""

MISSING_MODULES = frozenset(
    ["curses", "dbm", "grp", "msvcrt", "pwd", "readline", "resource", "tkinter", "turtle", "winreg", "winsound"]
)

_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It holds CPython, whose licence follows. For the libraries within it, see https://docs.python.org/3/license.html"""

_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


@dataclass(frozen=True)
class Runtime:
    """A copy, to be bundled."""

    version: str
    files: Files

    @property
    def licence(self) -> str:
        """Python's licence must go with every copy, and the npm package does not have it."""
        return f"{_NOTICE}\n\n{read(Path(__file__).with_name('python-licence.txt')).decode().strip()}"

    @property
    def warnings(self) -> list[str]:
        return [] if self.version == VERSION else [f"the page is made for Pyodide {VERSION}, and not {self.version}"]


def read_runtime(name: str) -> Runtime:
    folder = Path(name)
    if missing := [each for each in _FILES if not (folder / each).is_file()]:
        remedy = f"`npm install pyodide@{VERSION}` puts a copy in node_modules/pyodide"
        raise UsageError(f"--runtime {name} is not Pyodide {VERSION}: it has no {missing[0]}. {remedy}")
    files = {each: read(folder / each) for each in _FILES}
    try:
        version = str(json.loads((folder / "package.json").read_bytes())["version"])
    except (OSError, ValueError, KeyError, TypeError):
        version = VERSION if VERSION.encode() in files["pyodide.mjs"] else "another version"
    return Runtime(version, files)
