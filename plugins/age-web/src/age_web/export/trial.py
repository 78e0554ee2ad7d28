"""Start a game with nothing but what was taken, so that the author finds what is missing, and not a player."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from age_core import UsageError
from age_web.export.bundles import Bundle

_PROGRAM = """
import json, sys
sys.path.append(sys.argv[1])
import age_web.browser.driver
from age_core import Session, TextFile
setup = json.load(sys.stdin)
options = {name: TextFile(**each) if isinstance(each, dict) else each for name, each in setup["options"].items()}
Session(setup["game"], seed=int(sys.argv[2]), options=options, mods=setup["mods"]).frame()
"""


def try_alone(bundle: Bundle) -> None:
    with tempfile.TemporaryDirectory(prefix="age-export-") as scratch:
        root = Path(scratch).resolve()
        packages = (*bundle.stand_ins, *bundle.engine, *bundle.packages)
        files = {f"packages/{name}": data for package in packages for name, data in package.files.items()}
        files |= {f"game/{name}": data for name, data in bundle.files.items()}
        (root / "game").mkdir()
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        # With no site-packages, and in UTF-8, as in the page.
        command = [sys.executable, "-ISB", "-Xutf8", "-c", _PROGRAM, str(root / "packages"), str(bundle.game.seed)]
        setup = json.dumps(bundle.game.setup).encode()
        result = subprocess.run(command, input=setup, cwd=root / "game", capture_output=True, check=False)
    if result.returncode:
        lines = result.stderr.decode(errors="replace").strip().splitlines() or ["it stopped"]
        cause = next((line for line in reversed(lines) if ": " in line and not line.startswith(" ")), lines[-1])
        cause = cause.replace(f"{root / 'game'}{os.sep}", "")
        raise UsageError(
            f"{bundle.game.name} cannot start with only what was taken: {cause}"
            ". Add files with --include, and distributions with --package"
        )
