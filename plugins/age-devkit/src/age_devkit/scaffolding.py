"""`age new`: write a plugin's package from the templates."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import keyword
import re
import shutil
import textwrap
from pathlib import Path
from string import Template

from age_core import Registry, UsageError, __version__
from age_devkit.conformance import all_offers, normalised
from age_devkit.next_steps import next_steps

_TEMPLATES = Path(__file__).parent / "templates"
_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_LONGEST_NAME = 30
_GAME_NEEDS = ("age-art", "age-behaviours", "age-curses-view", "age-fx", "age-sound", "age-ui")
_LARGE_LETTERS_IN_A_LINE = 11


def start_plugin(kind: str, name: str, registry: Registry) -> str:
    """Write the folder `age-NAME` here, and return what to tell its author."""
    _check_form(name)
    distribution = f"age-{normalised(name)}"
    module = distribution.replace("-", "_")
    needs = _GAME_NEEDS if kind == "game" else ()
    folder = Path(distribution)
    if folder.exists() or folder.is_symlink():
        raise UsageError(f"{folder} already exists: choose another name, or move it away")
    _check_unused(kind, name, distribution, module, registry)

    blanks = {
        "name": name,
        "kind": kind.replace("-", " "),
        "distribution": distribution,
        "module": module,
        "title": r"\n".join(textwrap.wrap(re.sub(r"[-_]", " ", name).upper(), _LARGE_LETTERS_IN_A_LINE)[:3]),
        "Class": re.sub(r"[-_]", "", f"{name}-{kind}".title()),
        "dependencies": ", ".join(f'"{_requirement(each)}"' for each in ("age-core", *needs)),
    }
    templates = {
        "pyproject.toml": "package/pyproject",
        "README.md": "package/readme",
        "tests/conftest.py": "package/conftest",
        f"src/{module}/__init__.py": f"{kind}/plugin",
        f"tests/test_{module}.py": f"{kind}/tests",
    }
    files = {
        path: Template((_TEMPLATES / f"{template}.txt").read_text(encoding="utf-8")).substitute(blanks)
        for path, template in templates.items()
    }
    _write(folder, {**files, f"src/{module}/py.typed": ""})
    absent = [each for each in needs if not _is_installed(each)]
    steps = next_steps(kind, name, distribution, absent, registry)
    return f"Wrote {folder}. Its code is in {folder / 'src' / module / '__init__.py'}.\n\n{steps}"


def _check_form(name: str) -> None:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise UsageError(
            f"{name[:60]!a} cannot name a package: start with a letter, and use at most {_LONGEST_NAME} "
            "lower-case letters and digits, with '-' or '_' between words"
        )
    if keyword.iskeyword(name):
        raise UsageError(f"{name!r} is a keyword in Python: choose another name")


def _check_unused(kind: str, name: str, distribution: str, module: str, registry: Registry) -> None:
    for offer in all_offers(registry):
        if offer.kind == kind.replace("-", " ") and offer.name == name:
            raise UsageError(f"{offer.distribution} already offers the {offer.kind} {name!r}: choose another name")
    if _is_installed(distribution):
        raise UsageError(f"a distribution called {distribution} is already installed: choose another name")
    if importlib.util.find_spec(module) is not None:
        raise UsageError(f"a module called {module} is already installed: choose another name")


def _requirement(distribution: str) -> str:
    """At least the release that is installed, which the author will test with. Each package has its own numbers."""
    try:
        # An editable core's metadata keeps the version that it had when it was installed.
        version = __version__ if distribution == "age-core" else importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return distribution
    return f"{distribution}>={'.'.join(version.split('.')[:2])}"


def _is_installed(distribution: str) -> bool:
    return any(importlib.metadata.distributions(name=distribution))


def _write(folder: Path, files: dict[str, str]) -> None:
    made = False
    try:
        folder.mkdir()
        made = True
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
    except OSError as error:
        if made:  # half a package would only block the next attempt
            shutil.rmtree(folder, ignore_errors=True)
        raise UsageError(f"cannot write {folder}: {error.strerror}") from None
