"""Environments that differ only in AGE's packages: the checkout's, and those of a release. A run makes each once."""

import atexit
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE, *_, RELEASE = sorted(
    (ROOT / "tests" / "released").glob("*.*.*"), key=lambda each: [int(n) for n in each.name.split(".")]
)


@cache
def today() -> Path:
    """Our packages are given as files, since on an index the names could be anyone's."""
    folder = Path(tempfile.mkdtemp(prefix="age-"))
    atexit.register(shutil.rmtree, folder)
    built, environment = folder / "wheels", folder / "today"
    for project in (*ROOT.glob("age-*/pyproject.toml"), *ROOT.glob("plugins/*/pyproject.toml")):
        _uv("build", "--wheel", "--out-dir", built, project.parent)
    _uv("venv", "--python", sys.executable, environment)
    _uv("pip", "install", "--python", environment, "--compile-bytecode", *built.glob("*.whl"))
    return environment


@cache
def released(release: Path) -> Path:
    environment = today().with_name(release.name)
    _uv("venv", "--python", sys.executable, environment)
    _uv("pip", "install", "--python", environment, "--compile-bytecode", *release.glob("*.whl"), *_others(today()))
    _uv("pip", "install", "--python", today(), "--compile-bytecode", *_others(environment))
    if _others(today()) != _others(environment):
        raise RuntimeError(f"the two sides differ: {_others(today())} and {_others(environment)}")
    return environment


def call(environment: Path, function: Callable[..., object], *arguments: object) -> Any:
    """Run one of the benchmarks' functions in a new process. It takes and returns plain data."""
    program = f"import json, {function.__module__} as m; print(json.dumps(m.{function.__name__}(*{arguments!r})))"
    return json.loads(subprocess.check_output((environment / "bin" / "python", "-c", program), cwd=ROOT))


def _others(environment: Path) -> list[str]:
    """The third-party packages, each with its version."""
    return [line for line in _uv("pip", "freeze", "--python", environment).splitlines() if not line.startswith("age-")]


def _uv(*words: str | Path) -> str:
    done = subprocess.run([sys.executable, "-m", "uv", *words], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"uv {words[0]} failed:\n{done.stderr}")
    return done.stdout
