"""Two environments that differ only in AGE's packages: the checkout's, and those of the latest release."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = max((ROOT / "tests" / "released").glob("*.*.*"), key=lambda each: [int(n) for n in each.name.split(".")])


def install(folder: Path) -> tuple[Path, Path]:
    """Today's environment and the release's. Ours are given as files, since on an index the names could be anyone's."""
    built, today, released = folder / "wheels", folder / "new", folder / "old"
    for project in (*ROOT.glob("age-*/pyproject.toml"), *ROOT.glob("plugins/*/pyproject.toml")):
        _uv("build", "--wheel", "--out-dir", built, project.parent)
    for environment in (today, released):
        _uv("venv", "--python", sys.executable, environment)
    _uv("pip", "install", "--python", today, *built.glob("*.whl"))
    _uv("pip", "install", "--python", released, "--compile-bytecode", *RELEASE.glob("*.whl"), *_others(today))
    _uv("pip", "install", "--python", today, "--compile-bytecode", *_others(released))
    if _others(today) != _others(released):
        raise RuntimeError(f"the two sides differ: {_others(today)} and {_others(released)}")
    return today, released


def _others(environment: Path) -> list[str]:
    """The third-party packages, each with its version."""
    return [line for line in _uv("pip", "freeze", "--python", environment).splitlines() if not line.startswith("age-")]


def _uv(*words: str | Path) -> str:
    done = subprocess.run([sys.executable, "-m", "uv", *words], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"uv {words[0]} failed:\n{done.stderr}")
    return done.stdout
