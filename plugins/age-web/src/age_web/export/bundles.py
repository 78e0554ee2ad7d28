"""Choose what goes into a game's page."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from age_core import Offer, Registry, UsageError
from age_web.export.files import Files, read, walk
from age_web.export.games import ExportedGame
from age_web.export.installed import Environment, Installed, Package
from age_web.export.neighbours import fixed_paths, left_behind, with_neighbours
from age_web.export.runtime import MARKERS, MISSING_MODULES
from age_web.export.sources import Mentions, scan

_BEHAVIOURS: tuple[Literal["movement", "response", "spawn rule"], ...] = ("movement", "response", "spawn rule")
_WEB = Path(__file__).parents[1]
_WORD = re.compile(r"[\w-]+")

Chosen = dict[Installed, set[str]]
"""Distributions, each with the extras that are wanted of it."""


@dataclass(frozen=True)
class Bundle:
    game: ExportedGame
    files: Files
    """For the page's working folder."""
    engine: list[Package]
    """What every game needs."""
    packages: list[Package]
    stand_ins: list[Package]
    """What those need on this Python and not on the page's. They are for the trial, and are never published."""
    warnings: list[str]


class Bundler:
    def __init__(self, registry: Registry, packages: Sequence[str]) -> None:
        self._environment = Environment()
        self._asked_for = packages
        self._behaviours = [offer for kind in _BEHAVIOURS for offer in registry.offers(kind)]
        self._with_games = self._offering(registry.offers("game"))
        self._for_play = self._offering(self._behaviours) | self._with_games
        self._for_terminals = self._offering([*registry.offers("view"), *registry.offers("command")]) - self._for_play
        self._scanned: dict[Path, Mentions] = {}
        self._core = self._with({}, self._find("age-core", "the page needs"), "the page needs")
        self._web = self._find("age-web", "the page needs")
        self._engine = [*(self._package(each, set()) for each in self._core), self._web_package()]

    def _offering(self, offers: Iterable[Offer]) -> set[Installed]:
        return set(filter(None, (self._environment.find(offer.distribution) for offer in offers)))

    def _web_package(self) -> Package:
        """Only what runs in the page, and so none of what the rest requires."""
        paths = [*walk(_WEB / "browser"), _WEB / "frames.py", _WEB / "controls.py"]
        code = {path.relative_to(_WEB.parent).as_posix(): read(path) for path in paths}
        return self._web.package({"age_web/__init__.py": b"", **code}, is_a_plugin=False)

    def bundle(self, game: ExportedGame, included: Files) -> Bundle:
        files = with_neighbours(game.path, included)
        own = [scan(data, name) for name, data in files.items() if name.endswith(".py") or self._is_main(game, name)]
        strings = {each for mentions in own for each in mentions.strings}
        warnings = [
            f"{game.name} names {path.name}, which was not taken; if it reads that, add --include {path}"
            for path in (left_behind(game.path, strings, files) if game.path else ())
        ]
        warnings += [
            f"{game.name} names {path}, which a browser will not have: include the file, and name it by a relative path"
            for path in fixed_paths(strings | set(map(str, game.setup["options"].values())))
        ]
        chosen = dict(self._core)
        for name in game.distributions:
            chosen = self._with(chosen, self._find(name, f"{game.name} uses"), f"{game.name} uses")
        for name in self._asked_for:
            chosen = self._with(chosen, self._find(name, "--package names"), "--package names")
        beside = {name.partition("/")[0].removesuffix(".py") for name in files if name.endswith(".py")}
        imported: set[str] = set()
        for module, is_needed in sorted(each for mentions in own for each in mentions.imports.items()):
            if (top := module.partition(".")[0]) not in beside:
                imported.add(top)
                chosen = self._with_import(chosen, game, top, is_needed, warnings)
        data = [each.decode(errors="replace") for name, each in files.items() if not name.endswith(".py")]
        data += [*(file.text for file in game.texts.values()), *map(str, game.setup["options"].values())]
        names = _names_in(strings) | {word for text in data for word in _WORD.findall(text)}
        chosen = self._with_what_plugins_mention(chosen, game, imported, names, warnings)
        others = sorted(chosen.keys() - self._core.keys(), key=lambda each: each.key)
        packages = [self._package(each, imported) for each in others]
        return Bundle(game, files, self._engine, packages, self._stand_ins(chosen), warnings)

    @staticmethod
    def _is_main(game: ExportedGame, name: str) -> bool:
        return game.path is not None and name == game.path.name

    def _with_import(
        self, chosen: Chosen, game: ExportedGame, module: str, is_needed: bool, warnings: list[str]
    ) -> Chosen:
        if module in sys.stdlib_module_names:
            if is_needed and module in MISSING_MODULES:
                warnings.append(f"{game.name} imports {module}, which a browser's Python does not have")
            return chosen
        owners = self._environment.owners(module)
        if is_needed and not owners:
            warnings.append(f"{game.name} imports {module}, which is neither beside it nor from an installed package")
        for owner in owners:
            why = f"{game.name} imports"
            chosen = self._with(chosen, owner, why) if is_needed else self._if_able(chosen, owner, why, warnings)
        return chosen

    def _with_what_plugins_mention(
        self, chosen: Chosen, game: ExportedGame, imported: set[str], names: set[str], warnings: list[str]
    ) -> Chosen:
        """Add the plugins whose behaviours may be named later in play, and what plugins import without requiring it."""
        seen = None
        while seen != (seen := (len(chosen), len(imported))):
            for each in [each for each in chosen if each not in self._core]:
                if each in self._for_play or each.project:
                    mentions = self._mentions(each, imported)
                    if each in self._with_games:
                        names |= _names_in(mentions.strings)
                    for top in sorted({module.partition(".")[0] for module in mentions.imports} - imported):
                        imported.add(top)
                        for owner in () if top in sys.stdlib_module_names else self._environment.owners(top):
                            if owner is each or owner in self._reach(each):
                                chosen = self._if_able(chosen, owner, f"{each.name} imports", warnings)
            have = {offer.name for offer in self._behaviours if self._environment.find(offer.distribution) in chosen}
            for offer in self._behaviours:
                is_named = offer.qualified_name in names or (offer.name in names and offer.name not in have)
                if is_named and (plugin := self._environment.find(offer.distribution)):
                    why = f"{game.name} may name the {offer.kind} {offer.name} of"
                    chosen = self._if_able(chosen, plugin, why, warnings)
        return chosen

    def _mentions(self, installed: Installed, imported: set[str]) -> Mentions:
        found = Mentions()
        for name, path in installed.sources(imported).items():
            if name.endswith(".py"):
                if path not in self._scanned:
                    self._scanned[path] = scan(read(path), name)
                found.imports |= self._scanned[path].imports
                found.strings |= self._scanned[path].strings
        return found

    def _find(self, name: str, why: str) -> Installed:
        if (found := self._environment.find(name)) is None:
            raise UsageError(f"{why} {name}, which is not installed")
        return found

    def _with(self, chosen: Chosen, installed: Installed, why: str, extras: Iterable[str] = ()) -> Chosen:
        """`chosen`, with a distribution and all that it requires in a page."""
        wanted = {*chosen.get(installed, ()), *extras}
        if chosen.get(installed) == wanted or installed.key == "age-web":
            return chosen
        if compiled := installed.compiled_file:
            raise UsageError(
                f"{why} {installed.name}, which has compiled code ({compiled}) and cannot run in a browser"
            )
        chosen = {**chosen, installed: wanted}
        why = f"{why} {installed.name}, which requires"
        for requirement in installed.requirements(wanted, MARKERS):
            if (required := self._find(requirement.name, why)) not in self._for_terminals:
                chosen = self._with(chosen, required, why, requirement.extras)
        return chosen

    def _if_able(self, chosen: Chosen, installed: Installed, why: str, warnings: list[str]) -> Chosen:
        try:
            return self._with(chosen, installed, why)
        except UsageError as error:
            warnings.append(f"{error}; it is left out")
            return chosen

    def _reach(self, start: Installed, markers: Mapping[str, str] = MARKERS) -> set[Installed]:
        """All that is installed because of it, through views too."""
        found, waiting = {start}, [start]
        while waiting:
            for requirement in waiting.pop().requirements(frozenset(), markers):
                if (each := self._environment.find(requirement.name)) and each not in found:
                    found.add(each)
                    waiting.append(each)
        return found

    def _stand_ins(self, chosen: Chosen) -> list[Package]:
        found: set[Installed] = set()
        for each, extras in chosen.items():
            for requirement in each.requirements(extras, {}):
                required = self._environment.find(requirement.name)
                if requirement.marker and required and required not in chosen:
                    found |= self._reach(required, {})
        return [self._package(each, set()) for each in found - chosen.keys() - self._for_terminals]

    def _package(self, installed: Installed, imported: set[str]) -> Package:
        mine = {name for name in imported if installed.project and installed in self._environment.owners(name)}
        return installed.package({name: read(path) for name, path in installed.sources(mine).items()})


def _names_in(strings: Iterable[str]) -> set[str]:
    """What could be a behaviour's name: a whole string, or the start of one such as `chase:target=ship`."""
    return {":".join(each.split(":")[:count]) for each in strings for count in (1, 2)}
