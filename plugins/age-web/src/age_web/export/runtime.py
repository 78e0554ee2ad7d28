"""Pyodide, the Python that runs in the page."""

from __future__ import annotations

import json
import re
from pathlib import Path

from age_core import UsageError
from age_web.export.files import Files, read

_DESCRIPTION = json.loads(read(Path(__file__).with_name("pyodide.json")))  # Pyodide's own account of itself

VERSION: str = _DESCRIPTION["version"]
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
MARKERS: dict[str, str] = _DESCRIPTION["markers"]
"""What a requirement's markers mean there."""
MODULES = frozenset(_DESCRIPTION["modules"])
"""The standard modules that can be imported there."""
LICENCE = Path(__file__).with_name("pyodide-licence.txt")
"""It must go with every copy, and the npm package does not have it."""

_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def read_runtime(name: str) -> Files:
    folder = Path(name)
    if missing := [each for each in _FILES if not (folder / each).is_file()]:
        remedy = f"`npm install pyodide@{VERSION}` puts a copy in node_modules/pyodide"
        raise UsageError(f"--runtime {name} is not Pyodide {VERSION}: it has no {missing[0]}. {remedy}")
    # A browser runs a module only if the server calls it JavaScript, and many servers have no type for `.mjs`.
    return {name.replace(".mjs", ".js"): read(folder / name) for name in _FILES}


def version_of(runtime: Files) -> str:
    """The version that a copy's loader states."""
    found = re.search(rb'"(\d+\.\d+\.\d+[\w.-]*)"', runtime["pyodide.js"])
    return found[1].decode() if found else "another version"
