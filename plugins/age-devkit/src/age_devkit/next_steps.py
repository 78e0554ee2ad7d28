"""What to type after `age new`, worded for the environment in which `age` is running."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib.util import find_spec

from age_core import Registry

# A game that shows off each kind, and the flags that put the plugin into it.
_IN_A_GAME = {
    "movement": ("shooter", "--move enemy="),
    "response": ("shooter", "--collide ship,asteroid="),
    "spawn-rule": ("shooter", "--spawn asteroid="),
    "view": ("pig", "--view "),
    "bot": ("pig", "--bot 1="),
}


def next_steps(kind: str, name: str, distribution: str, absent: Sequence[str], registry: Registry) -> str:
    python, age = _quoted(sys.executable), _age()
    steps = []
    install = f"{python} -m pip install"
    if find_spec("pip") is None:
        if shutil.which("uv"):
            install = f"uv pip install --python {python}"
        else:
            steps.append(f"{python} -m ensurepip")
    steps.append(f"{install} --no-deps -e ./{distribution}")
    if find_spec("pytest") is None:
        steps.append(f"{install} pytest")
    steps += [f"{python} -m pytest {distribution}", f"{age} check {distribution}"]
    if kind == "game":
        steps.append(f"{age} play {name}")
    else:
        if kind not in ("view", "bot"):
            steps.append(f"{age} try {name}")
        game, flag = _IN_A_GAME[kind]
        if any(offer.name == game for offer in registry.offers("game")):
            steps.append(f"{age} play {game} {flag}{name}")
    notes = ["Keep --no-deps: AGE is not on the public index, where its packages' names could be anyone's."]
    if absent:
        notes.append(f"The game also needs {', '.join(absent)}: install from where you got AGE.")
    return "\n".join(["Type next:", *(f"  {step}" for step in steps), "", *notes])


def _age() -> str:
    """`age`, unless that would run another environment's, or nothing."""
    found, ours = shutil.which("age"), shutil.which("age", path=sysconfig.get_path("scripts"))
    return "age" if found and ours and os.path.samefile(found, ours) else f"{_quoted(sys.executable)} -m age_core"


def _quoted(path: str) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(path)
