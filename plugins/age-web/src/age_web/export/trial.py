"""Start a game with nothing but what was taken, so that the author finds what is missing, and not a player."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator

from age_core import UsageError
from age_web.export.bundles import Bundle
from age_web.export.files import unpacked

_REMEDY = "Add files with --include, and find them from __file__; add distributions with --package"
_PROGRAM = """
import json, sys
sys.path[:] = ["", *sys.path, sys.argv[1]]
import age_web.browser.driver
from age_core import Session, TextFile
setup = json.load(sys.stdin)
options = {name: TextFile(**each) if isinstance(each, dict) else each for name, each in setup["options"].items()}
start = dict(seed=int(sys.argv[2]), mods=setup["mods"], bots=setup["bots"])
print(Session(setup["game"], options=options, **start).frame())
for _, values in setup["presets"]:
    Session(setup["game"], options=options | values, **start)
"""


def try_alone(bundle: Bundle) -> Iterator[str]:
    """Refuse a game that cannot start, and warn of one that starts differently."""
    packages = (*bundle.stand_ins, *bundle.engine, *bundle.packages)
    files = {f"packages/{name}": data for package in packages for name, data in package.files.items()}
    with unpacked(files | {f"game/{name}": data for name, data in bundle.files.items()}) as root:
        (root / "game").mkdir(exist_ok=True)
        # With no site-packages, and in UTF-8, as in the page.
        command = [sys.executable, "-ISB", "-Xutf8", "-c", _PROGRAM, str(root / "packages"), str(bundle.game.seed)]
        setup = json.dumps(bundle.game.setup).encode()
        result = subprocess.run(command, input=setup, cwd=root / "game", capture_output=True, check=False)
    if result.returncode:
        lines = result.stderr.decode(errors="replace").strip().splitlines() or ["it stopped"]
        cause = next((line for line in reversed(lines) if ": " in line and not line.startswith(" ")), lines[-1])
        cause = cause.replace(f"{root / 'game'}{os.sep}", "")
        raise UsageError(f"{bundle.game.name} cannot start with only what was taken: {cause}. {_REMEDY}")
    if str(bundle.game.frame) not in result.stdout.decode(errors="replace").replace(os.linesep, "\n"):
        yield f"{bundle.game.name} shows another first frame with only what was taken. {_REMEDY}"
