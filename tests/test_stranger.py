"""A stranger's plugin, from `age new` to the shooter, in a fresh environment outside the checkout."""

import os
import re
import shlex
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
OURS = ["age-core", "age-curses-view", "plugins/age-behaviours", "plugins/age-devkit", "plugins/age-game-shooter"]
OURS += ["plugins/age-launcher", "plugins/age-ui", "plugins/age-text-view"]
TUTORIAL_BLOCK = re.compile(r"(?:in `(\S+)`:\n\n)?```(?:sh|python)\n(.*?)```", re.DOTALL)


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True, timeout=600)


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """Our wheels, and the tools that a stranger would fetch, so that nothing later needs an index."""
    folder = tmp_path_factory.mktemp("wheels")
    built = os.environ.get("AGE_WHEELHOUSE")
    ours = Path(built).glob("*.whl") if built else (ROOT / each for each in OURS)
    pip("wheel", "--wheel-dir", folder, *ours, "pip", "pytest", "hatchling", "editables")
    return folder


@pytest.fixture
def type_in(tmp_path, wheels):
    """Run a line as if it were typed in an empty folder, with a new environment active."""
    programs = tmp_path / "environment/bin"
    venv.create(programs.parent, symlinks=True)
    offline = ("--no-index", "--find-links", wheels)
    pip("--python", programs / "python", "install", "--no-compile", *offline, "pip", "age-devkit", "age-game-shooter")
    (tmp_path / "work").mkdir()
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "AGE_HOME": str(tmp_path / "home"),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(wheels),
    }

    def run(line):
        if line.startswith("age play "):  # there is no terminal here
            line = line.replace("play", "run", 1) + " --ticks 150 --seed 1"
        done = subprocess.run(
            shlex.split(line), cwd=tmp_path / "work", env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run


def test_what_age_new_says_to_type_puts_the_movement_in_the_shooter(type_in):
    steps = re.findall(r"^  (.+)$", type_in("age new movement zig-zag"), re.MULTILINE)
    said = {step: type_in(f"{step} --ticks 9" if step.startswith("age try") else step) for step in steps}

    assert "2 passed" in next(output for step, output in said.items() if "-m pytest" in step)
    assert re.search(r"zig-zag +age-zig-zag ", type_in("age list"))
    plain = type_in("age play shooter")
    assert plain == type_in("age play shooter")
    assert plain != said["age play shooter --move enemy=zig-zag"]


def test_the_tutorial_works_as_written(type_in, tmp_path):
    said = {}
    for path, text in TUTORIAL_BLOCK.findall((ROOT / "docs/first-plugin.md").read_text()):
        if path:
            assert (tmp_path / "work" / path).exists(), "the tutorial replaces a file that `age new` does not write"
            (tmp_path / "work" / path).write_text(text)
        else:
            said.update((line, type_in(line)) for line in text.splitlines())

    assert "2 passed" in said["python -m pytest age-swoop"]
    assert "close on the row of a target" in type_in("age list")
    assert said["age play shooter --move enemy=swoop"] != type_in("age play shooter")
