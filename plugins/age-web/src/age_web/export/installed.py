"""The distributions in this environment, as a page can have them."""

from __future__ import annotations

import contextlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from age_core import UsageError
from age_web.export.files import Files, is_compiled, is_litter, read, walk
from age_web.export.neighbours import with_imports

_LICENCE = re.compile(r"(?i)(licen[cs]e|copying|notice|authors)")


@dataclass(frozen=True)
class Package:
    """What is published of one distribution."""

    name: str
    version: str
    files: Files
    licence: str
    """The texts of its licences; or, with none, what its metadata says."""
    unusual: list[str]
    """What came from a working copy and that the author should look over: data, and modules that Git ignores."""


class Installed:
    """One distribution."""

    def __init__(self, distribution: metadata.Distribution) -> None:
        self._distribution = distribution
        self._metadata = distribution.metadata
        self.name: str = self._metadata["Name"]
        self.key: str = canonicalize_name(self.name)
        self.modules = self._modules()

    @cached_property
    def project(self) -> Path | None:
        """The folder of an editable install."""
        with contextlib.suppress(ValueError, KeyError, TypeError):
            origin = json.loads(self._distribution.read_text("direct_url.json") or "")
            if origin["dir_info"]["editable"]:
                return Path(url2pathname(urlsplit(origin["url"]).path)).resolve()
        return None

    @cached_property
    def _recorded(self) -> list[str]:
        """Not `files`, which for an egg lists a whole checkout, and which asks the disk about each."""
        lines = (self._distribution.read_text("RECORD") or "").splitlines()
        names = (line.rsplit(",", 2)[0].strip('"').replace("\\", "/") for line in lines if line)
        return [name for name in names if not (os.path.isabs(name) or is_litter(name))]

    @cached_property
    def _code(self) -> list[str]:
        """What a regular install put on the import path."""
        apart = re.compile(r"[^/]*\.(dist-info/|data/|pth$)")
        return [] if self.project else [name for name in self._recorded if not apart.match(name)]

    def _modules(self) -> set[str]:
        """Its top-level modules. An editable install does not list them, so there it is those that can be told."""
        if self._recorded and not self.project:
            return {name.partition("/")[0].partition(".")[0] for name in self._code}
        names = {self.key.replace("-", "_"), *(self._distribution.read_text("top_level.txt") or "").split()}
        names |= {each.module.partition(".")[0] for each in self._distribution.entry_points}
        # A project's own folder may hold anything, but its `src` holds only what is meant for a wheel.
        in_src = [path.stem for path in self.project.glob("src/*")] if self.project else []
        return set(filter(self.places_of, names)) or set(filter(self.places_of, in_src))

    def places_of(self, module: str) -> list[Path]:
        """The file or folders of a top-level module, if they are in this distribution's working copy."""
        site = self._path("").resolve()
        places = [place for place in places_of(module) if place.is_relative_to(self.project or site)]
        # A project's folder often holds the virtual environment, whose packages are not the project's.
        return [place for place in places if self.project is None or place.parent != site]

    def _path(self, name: str) -> Path:
        return Path(str(self._distribution.locate_file(name)))

    def requirements(self, extras: Set[str], markers: Mapping[str, str]) -> Iterator[Requirement]:
        for line in self._distribution.requires or ():
            try:
                requirement = Requirement(line)
            except InvalidRequirement:
                raise UsageError(f"{self.name} has a requirement that cannot be read: {line}") from None
            marker = requirement.marker
            if marker is None or any(marker.evaluate({**markers, "extra": extra}) for extra in ("", *extras)):
                yield requirement

    def sources(self, imported: Set[str] = frozenset()) -> dict[str, Path]:
        """Its code and data, by their places on the import path. `imported` adds to an editable one's `modules`."""
        if self._code:
            return {name: path for name in self._code if (path := self._path(name)).is_file()}
        found: dict[str, Path] = {}
        for module in sorted({*self.modules, *imported}):
            for place in self.places_of(module):
                if place.is_dir():
                    found |= {f"{module}/{each.relative_to(place).as_posix()}": each for each in _unignored(place)}
                else:
                    found[place.name] = place
        return found

    def package(self, code: Files, *, is_a_plugin: bool = True) -> Package:
        """`code`, with metadata that is written afresh: what an installer leaves there names this machine's folders."""
        version = self._distribution.version
        required = sorted({each.name for each in self.requirements(frozenset(), {}) if each.marker is None})
        headers = ["Metadata-Version: 2.1", f"Name: {self.name}", f"Version: {version}"]
        about = {"METADATA": "\n".join([*headers, *(f"Requires-Dist: {each}" for each in required), ""]).encode()}
        if is_a_plugin and (entry_points := self._distribution.read_text("entry_points.txt")):
            about["entry_points.txt"] = entry_points.encode()
        licences = self._licences()
        about |= {f"licenses/{name}": text for name, text in licences.items()}
        folder = f"{self.key.replace('-', '_')}-{version}.dist-info"
        declared = [each for field in ("License-Expression", "License") for each in self._metadata.get_all(field) or ()]
        declared += [each for each in self._metadata.get_all("Classifier") or () if each.startswith("License ::")]
        texts = [text.decode(errors="replace").strip() for text in licences.values()] or declared
        files = code | {f"{folder}/{name}": data for name, data in about.items()}
        return Package(self.name, version, files, "\n\n".join(texts) or "It declares no licence.", self._unusual(code))

    def _unusual(self, code: Files) -> list[str]:
        if self._code:
            return []
        tops = {name.partition("/")[0] for name in code if "/" in name}
        folders = [place for top in tops for place in self.places_of(top) if place.is_dir()]
        ignored = {each.relative_to(folder.parent).as_posix() for folder in folders for each in _ignored_in(folder)}
        return sorted(name for name in code if name in ignored or not name.endswith((".py", ".pyi", "py.typed")))

    def _licences(self) -> Files:
        found = {}
        for name in self._recorded:
            folder, _, rest = name.partition("/")
            if folder.endswith(".dist-info") and _LICENCE.match(rest) and self._path(name).is_file():
                found[rest.removeprefix("licenses/")] = read(self._path(name))
        return found


class Environment:
    """All that is installed."""

    def __init__(self) -> None:
        self._all: dict[str, Installed] = {}
        for distribution in metadata.distributions():
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # a damaged one
                each = Installed(distribution)
                self._all.setdefault(each.key, each)

    def find(self, name: str) -> Installed | None:
        return self._all.get(canonicalize_name(name))

    def owners(self, top: str) -> list[Installed]:
        """Those that provide a top-level module. Several may share a namespace."""
        owners = []
        for place in places_of(top):
            projects = [each for each in self._all.values() if each.project and place in each.places_of(top)]
            if projects:
                owners.append(max(projects, key=lambda each: len(str(each.project))))
        return owners or [each for each in self._all.values() if not each.project and top in each.modules]


def places_of(module: str) -> list[Path]:
    """Where a top-level module is, found without importing it."""
    try:
        spec = find_spec(module) if module.isidentifier() and module not in sys.stdlib_module_names else None
    except (ImportError, ValueError):
        return []
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return [Path(each).parent.resolve() / Path(each).name for each in places if os.path.exists(each)]


def _unignored(folder: Path) -> list[Path]:
    """A package's files, without those that Git ignores, as in a wheel. What a build may have made is kept: compiled
    code, and a module that the rest import, such as `_version.py`."""
    paths = set(walk(folder))
    ignored = {each for each in _ignored_in(folder) & paths if not is_compiled(each.name)}
    if any(path.suffix == ".py" for path in ignored):
        code = {path.relative_to(folder.parent).as_posix(): path for path in paths - ignored if path.suffix == ".py"}
        ignored -= set(with_imports(code, [folder.parent]).values())
    return sorted(paths - ignored)


@cache
def _ignored_in(folder: Path) -> frozenset[Path]:
    names = b"\0".join(os.fsencode(each.relative_to(folder).as_posix()) for each in [folder, *walk(folder)])
    try:
        command = ["git", "check-ignore", "-z", "--stdin"]
        answer = subprocess.run(command, input=names, cwd=folder, capture_output=True, check=False).stdout
    except OSError:  # there is no Git
        return frozenset()
    ignored = frozenset(folder / name for name in os.fsdecode(answer).split("\0") if name)
    return frozenset() if folder in ignored else ignored  # if the whole package is, that says nothing of its parts
