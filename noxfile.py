# /// script
# requires-python = ">=3.10"
# dependencies = ["nox[uv]>=2026.12.24"]
# ///
"""Every check, each in an environment of its own. A new folder under plugins/ needs no change here.

nox                                        every default session
nox -s "package(age-core)" -- -k bounce    one package; what follows `--` goes to pytest
nox -s package --force-python 3.10 3.15    every package on other Pythons, by version or by path
nox -s soak                                the slow variants, such as more seeds, that `nox` leaves out
nox -s terminals                           press keys in real kitty and xterm
nox -s training                            run the examples that train a bot and that use Ray
nox -s wheelhouse                          fill dist/
nox -s benchmarks -- swarm drawing         measure AGE beside its peers; with no names, every part
"""

from __future__ import annotations

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nox
import uv

nox.needs_version = ">=2026.12.24"
nox.options.default_venv_backend = "uv"
nox.options.error_on_missing_interpreters = True
# Sessions start in the order of this file. `browser` and `integration` each fill the machine, so they stand far apart.
nox.options.parallel = 2

ROOT = Path(__file__).resolve().parent
WORKSPACE = nox.project.load_toml(ROOT / "pyproject.toml")
CORES = min(os.cpu_count() or 1, 8)  # more workers would cost more to start than they save
MOST_LINES_IN_THE_CORE = 15_993


@dataclass(frozen=True)
class Package:
    name: str
    folder: Path
    requires: tuple[str, ...]
    test_requires: tuple[str, ...]
    soaks: bool

    @classmethod
    def read(cls, pyproject: Path) -> Package:
        data = nox.project.load_toml(pyproject)
        project = data["project"]
        tests = nox.project.dependency_groups(data, "test")
        markers = data.get("tool", {}).get("pytest", {}).get("ini_options", {}).get("markers", ())
        soaks = any(marker.startswith("soak:") for marker in markers)
        return cls(project["name"], pyproject.parent, tuple(project.get("dependencies", ())), tests, soaks)

    @property
    def module(self) -> str:
        return self.name.replace("-", "_")

    @property
    def source(self) -> Path:
        return self.folder / "src" / self.module


PYPROJECTS = sorted([*ROOT.glob("age-*/pyproject.toml"), *ROOT.glob("plugins/*/pyproject.toml")])
PACKAGES = {package.name: package for package in map(Package.read, PYPROJECTS)}
WHEELS = ROOT / ".nox" / "our-wheels"


def scratch_folder() -> Path:
    """A folder that lasts for this run. `session.create_tmp` would move every test's files into the checkout."""
    folder = tempfile.mkdtemp(prefix="age-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def wheel(name: str) -> str:
    """The path of a package's wheel, which the session `prepare` has built."""
    return str(next(WHEELS.glob(f"{PACKAGES[name].module}-*.whl")))


def siblings(session: nox.Session, requirements: Iterable[str]) -> list[str]:
    """Those of our packages that `requirements` lead to, directly or not."""
    found = set()
    waiting = list(requirements)
    while waiting:
        name = re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", waiting.pop())[0]).lower()
        if name.startswith("age-") and name not in found:
            if name not in PACKAGES:
                session.error(f"{name} is required, but is not in this repository")
            found.add(name)
            waiting += PACKAGES[name].requires
    return sorted(found)


def install(session: nox.Session, *requirements: str) -> None:
    """Install `requirements`. Ours are given as files, since on an index those names could be anyone's."""
    session.install(*(wheel(name) for name in siblings(session, requirements)), *requirements)


def tools(group: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(WORKSPACE, group)


def run_tests(session: nox.Session, *arguments: str, **variables: str) -> None:
    """Run pytest in the current folder, with a new AGE_HOME, and with our own deprecated calls as errors."""
    # pytest sets the filters of its own process. The .pth file sets those of each `age` that a test starts.
    for site in Path(session.virtualenv.location).glob("lib/*/site-packages"):
        strict = "import warnings; warnings.filterwarnings('error', category=DeprecationWarning, module='age_')\n"
        (site / "deprecations.pth").write_text(strict)
    arguments = ("-o", "filterwarnings=error::DeprecationWarning:age_", *arguments)
    arguments = ("-o", "markers=soak\nci", *arguments)  # One `-m` then serves for packages that use neither.
    # uv installs no bytecode. If none may be written either, each `age` that a test starts compiles all it imports.
    env = {"AGE_HOME": str(scratch_folder()), "PYTHONDONTWRITEBYTECODE": None, **variables}
    session.run("pytest", "-q", "--strict-markers", *arguments, *session.posargs, env=env)


def need(session: nox.Session, *programs: str) -> None:
    """Skip the session, aloud, unless these are on PATH. With AGE_NO_SKIPS set, as it is in CI, fail it instead."""
    if missing := [program for program in programs if not shutil.which(program)]:
        reason = f"NOT CHECKED, for want of {' and '.join(missing)} on PATH"
        (session.error if os.environ.get("AGE_NO_SKIPS") else session.skip)(reason)


def in_parallel(workers: int = CORES) -> tuple[str, ...]:
    return ("--numprocesses", str(workers), "--dist", "worksteal")


def build_wheels(session: nox.Session) -> None:
    shutil.rmtree(WHEELS, ignore_errors=True)
    build_wheel = partial(session.run, uv.find_uv_bin(), "build", "-q", "--wheel", "--out-dir", WHEELS, external=True)
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(build_wheel, [package.folder for package in PACKAGES.values()]))


def fill_wheelhouse(session: nox.Session, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    wheels = [wheel(name) for name in siblings(session, PACKAGES)]
    session.run("python", "-m", "pip", "wheel", "--quiet", "--wheel-dir", folder, *wheels)


check = partial(nox.session, requires=["prepare"], allow_parallel=True)
by_name = partial(nox.session, requires=["prepare"], default=False)


@nox.session(venv_backend="none")
def prepare(session: nox.Session) -> None:
    """Build every wheel, and fetch what npm provides, once for all the sessions that follow."""
    build_wheels(session)
    installed = ROOT / "node_modules" / ".package-lock.json"
    is_stale = not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime
    if is_stale and shutil.which("npm"):
        session.run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", external=True)


@check
def browser(session: nox.Session) -> None:
    """Play games in real Chromium. Needs that, and npm to fetch Pyodide; and for a few tests nginx and Firefox."""
    need(session, "chromium", "npm")
    install(session, *tools("browser"), *(name for name in PACKAGES if name != "age-gym"))
    has_all = shutil.which("nginx") and (shutil.which("firefox") or shutil.which("firefox-esr"))
    strictness = {"AGE_NO_SKIPS": "1"} if has_all else {}
    # By file, since a file's tests share a page.
    run_tests(session, "tests/web", "-rfEs", "--numprocesses", "2", "--dist", "loadfile", **strictness)


@check
def lint(session: nox.Session) -> None:
    """Check the style and format of all code."""
    install(session, *tools("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    lines = sum(len(path.read_bytes().splitlines()) for path in Path("age-core/src").rglob("*.py"))
    if lines > MOST_LINES_IN_THE_CORE:
        session.error(f"age-core has {lines:,} lines, and may have {MOST_LINES_IN_THE_CORE:,}: remove a mechanism")


@check
def types(session: nox.Session) -> None:
    """Check the types of every package, example, benchmark and script."""
    install(session, *tools("types"), *tools("scripts"), *tools("docs"), *PACKAGES)
    session.run(
        "mypy", "--strict", *(package.source for package in PACKAGES.values()), "examples", "benchmarks", "scripts"
    )


@check(venv_backend="none")
def javascript(session: nox.Session) -> None:
    """Check the style, format and types of the page's JavaScript and CSS. Needs npm."""
    need(session, "npm")
    session.run("npm", "run", "--silent", "check", external=True)


@check
def imports(session: nox.Session) -> None:
    """Check the core's layers, and that plugins use only what it exports and have no circle of imports."""
    install(session, *tools("imports"))
    session.install("--no-deps", *(wheel(name) for name in PACKAGES))
    session.run("lint-imports", "--no-cache")
    config = scratch_folder() / "imports.toml"
    config.write_text(import_rules())
    session.run("lint-imports", "--no-cache", config)


def import_rules() -> str:
    plugins = [package.module for package in PACKAGES.values() if package.name != "age-core"]
    games = [module for module in plugins if module.startswith("age_game_")]
    libraries = ["age_art", "age_fx", "age_scenes", "age_sight", "age_sound", "age_steering", "age_ui"]
    return f"""
        [tool.importlinter]
        root_packages = {["age_core", *plugins]}

        # Here, unlike in pyproject.toml, an import that is only for a type counts too.
        [[tool.importlinter.contracts]]
        name = "The engine knows nothing of the player"
        type = "forbidden"
        source_modules = ["age_core.drawing", "age_core.engine", "age_core.plugins", "age_core.games"]
        forbidden_modules = ["age_core.timeline", "age_core.session", "age_core.local", "age_core.cli"]
        # Game.play and Board.go. The third door, Playthrough.record, leads from the timeline.
        ignored_imports = ["age_core.games.game -> age_core.local.play", "age_core.engine.board -> age_core.local.play"]

        [[tool.importlinter.contracts]]
        name = "Plugins import only the top of age_core"
        type = "forbidden"
        source_modules = {plugins}
        forbidden_modules = ["age_core.*"]
        allow_indirect_imports = true

        [[tool.importlinter.contracts]]
        name = "The core imports no plugin"
        type = "forbidden"
        source_modules = ["age_core"]
        forbidden_modules = {plugins}

        [[tool.importlinter.contracts]]
        name = "Games get their behaviours and views by name"
        type = "forbidden"
        source_modules = {games}
        forbidden_modules = {[module for module in plugins if module not in (*games, *libraries)]}

        [[tool.importlinter.contracts]]
        name = "Plugins import only the top of a library, such as age_ui"
        type = "forbidden"
        source_modules = {[module for module in plugins if module not in libraries]}
        forbidden_modules = {[f"{module}.*" for module in libraries]}
        allow_indirect_imports = true

        [[tool.importlinter.contracts]]
        name = "No plugin's modules import each other in a circle"
        type = "acyclic_siblings"
        ancestors = {plugins}
    """


@check
@nox.parametrize("name", list(PACKAGES), ids=list(PACKAGES))
def package(session: nox.Session, name: str) -> None:
    """Test one package's wheel, beside only what it declares. If that includes pytest-xdist, in parallel."""
    install(session, name, *PACKAGES[name].test_requires)
    session.run("python", "--version")
    session.chdir(PACKAGES[name].folder)
    parallel = any(each.startswith("pytest-xdist") for each in PACKAGES[name].test_requires)
    run_tests(session, *(in_parallel() if parallel else ()))


@check
def integration(session: nox.Session) -> None:
    """Test what crosses packages: installs, examples and real terminals."""
    install(session, *tools("test"), *PACKAGES)
    wheels = scratch_folder()
    fill_wheelhouse(session, wheels)
    run_tests(session, *in_parallel(2 * CORES), AGE_WHEELHOUSE=str(wheels))  # many of these only wait


@check
def docs(session: nox.Session) -> None:
    """Build the manual into site/, with every game playable. A broken link fails it."""
    install(session, *tools("docs"), *(name for name in PACKAGES if name != "age-gym"))
    session.run("mkdocs", "build", "--strict")


@check
def build(session: nox.Session) -> None:
    """Replace build/ with each package's sdist, and the wheel that is built from that; and check them."""
    install(session, *tools("build"))
    folder = ROOT / "build"
    shutil.rmtree(folder, ignore_errors=True)
    for package in PACKAGES.values():
        session.run("uv", "build", "-q", "--out-dir", folder, package.folder, external=True)
    session.run("twine", "check", "--strict", *sorted(folder.glob("age_*")))


@by_name
def soak(session: nox.Session) -> None:
    """Run the tests marked `soak`, in tests/ and in each package whose pyproject.toml declares that marker."""
    packages = [package for package in PACKAGES.values() if package.soaks]
    install(session, *tools("test"), *PACKAGES, *(each for package in packages for each in package.test_requires))
    for folder in (*(package.folder for package in packages), ROOT):
        session.chdir(folder)
        run_tests(session, "-m", "soak", *in_parallel())


@by_name
def terminals(session: nox.Session) -> None:
    """Press keys in real kitty and xterm, on five layouts. Needs those, Xvfb, xdotool and setxkbmap."""
    install(session, "pytest", "age-curses-view", "age-behaviours", "age-game-tetris")
    run_tests(session, "tests/desktop")


@by_name
def generate(session: nox.Session) -> None:
    """Rewrite the API reference and the picture, and add what is new to the snapshot of the public API."""
    install(session, *tools("scripts"), *PACKAGES)
    session.run("python", "-m", "scripts")


@by_name(allow_parallel=True)
def recordings(session: nox.Session) -> None:
    """Open what earlier releases stored, and fork every game. `integration` does too; this is for `--force-python`."""
    games = (name for name in PACKAGES if name.startswith("age-game-"))
    install(
        session,
        "pytest",
        "pytest-xdist",
        "age-steering",
        "age-devkit",
        "age-art",
        "age-fx",
        "age-scenes",
        "age-sight",
        "age-ui",
        *games,
    )
    run_tests(session, "tests/test_stored_data.py", "tests/test_digests.py", "tests/test_forks_of_games.py")


@by_name
def windows(session: nox.Session) -> None:
    """Run tests/windows and open the stored data on Windows's CPython, under Wine."""
    if missing := [program for program in ("wine", "micromamba") if not shutil.which(program)]:
        session.error(f"this needs 64-bit wine, and micromamba to fetch Python. Not on PATH: {', '.join(missing)}")
    folder = scratch_folder()
    python, version = folder / "python", "3.11"  # before 3.13, so that `monotonic` is coarse
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    session.run("micromamba", "create", "-qy", "--prefix", python, *source, f"python={version}", external=True)
    ours = ["age-curses-view", "age-text-view", "age-steering", *(name for name in PACKAGES if "-game-" in name)]
    target = ("--target", str(python / "Lib" / "site-packages"), "--python-platform", "windows")
    wheels = [wheel(name) for name in siblings(session, ours)]
    session.install(*target, "--python-version", version, "pytest", *wheels)
    env = {
        **{"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all", "WINEPATH": str(python / "Library" / "bin")},
        **dict.fromkeys(["DISPLAY", "TERM", "PYTHONDONTWRITEBYTECODE"]),
    }
    tests = ("-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/windows", "tests/test_stored_data.py")
    # Through pipes, since under Wine Python cannot start if a standard stream is a file.
    command = ("wine", python / "python.exe", *tests, *session.posargs)
    session.run("bash", "-o", "pipefail", "-c", ': | "$@" 2>&1 | cat', "bash", *command, env=env, external=True)


@nox.session(default=False)  # It replaces the wheels that other sessions install, so it must not run beside them.
def wheelhouse(session: nox.Session) -> None:
    """Replace dist/ with our wheels and all that they need, for `pip install --no-index --find-links dist`."""
    build_wheels(session)
    install(session, "pip")
    fill_wheelhouse(session, ROOT / "dist")


@by_name
def benchmarks(session: nox.Session) -> None:
    """Measure AGE's wheels beside other engines, and print a table. What follows `--` names the parts to run."""
    install(session, *PACKAGES)
    session.install("-r", str(ROOT / "benchmarks" / "requirements.txt"))
    session.run("python", "-m", "benchmarks", *session.posargs)


@by_name(venv_backend="venv")  # with pip, whose settings can choose PyTorch's small CPU build
def training(session: nox.Session) -> None:
    """Collect episodes on a local Ray, and train a bot, which must score well above random play. Takes minutes."""
    install(session, *tools("training"), "age-gym", "age-game-maze", "age-game-shooter")
    folder = scratch_folder()
    env, best = {"AGE_HOME": str(folder)}, folder / "best.age"
    session.run("python", "examples/collect_on_ray.py", env=env)
    outputs = "--record", best, "--save", folder / "maze.zip"
    session.run("python", "examples/train_ppo.py", "--at-least", "2.5", *outputs, *session.posargs, env=env)
    session.run("age", "replay", best, "--verify", env=env)
    session.run("age", "run", "maze", "--bot", f"1=examples/maze_bot.py:model={folder / 'maze.zip'}", env=env)


if __name__ == "__main__":
    nox.main()
